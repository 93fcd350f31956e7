package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"pencil/store"
)

func (d *doctor) checkConfig(context.Context) {
	if d.cfg.File == "" {
		d.say(unused, "doctor.no_config")
	} else {
		d.say(passed, "doctor.config", "File", d.cfg.File)
	}
	for _, warning := range d.cfg.Warnings {
		d.print(noted, warning)
	}
	if info, err := os.Stat(d.cfg.File); err == nil && info.Mode().Perm()&0o004 != 0 && d.cfg.FileHasSecrets {
		d.say(noted, "doctor.public", "Path", d.cfg.File)
	}
}

func (d *doctor) checkFolder(context.Context) {
	if err := cmp.Or(tryWriting(d.cfg.DataDir), checkAccess(d.cfg.DataDir)); err != nil {
		d.fail(dataFolderProblem(d.cfg.DataDir, err))
		return
	}
	d.say(passed, "doctor.folder", "Folder", d.cfg.DataDir)
	if err := refuseRoot(d.cfg.DataDir); err != nil {
		d.print(noted, d.words.Explain(err))
	}
}

// tryWriting writes and removes a file in folder or, if that has yet to be made, in its nearest parent.
func tryWriting(folder string) error {
	file, err := os.CreateTemp(folder, ".pencil-doctor-*")
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && parent != folder {
		return tryWriting(parent)
	} else if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, 1<<20))
	return cmp.Or(err, file.Sync(), file.Close(), os.Remove(file.Name()))
}

// checkAccess finds a file of Pencil's that another user has left in folder, as by a copy with sudo.
func checkAccess(folder string) error {
	entries, _ := os.ReadDir(folder) // tryWriting reports a folder that cannot be used
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if err := syscall.Access(path, mayRead|mayWrite); strings.HasPrefix(entry.Name(), "pencil.") && errors.Is(err, fs.ErrPermission) {
			return &fs.PathError{Op: "access", Path: path, Err: err}
		}
	}
	return nil
}

func (d *doctor) checkDatabase(ctx context.Context) {
	switch stored, err := store.Inspect(ctx, d.cfg.DataDir); {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		d.say(unused, "doctor.no_database")
	case err != nil:
		d.fail(dataFolderProblem(d.cfg.DataDir, err))
	default:
		d.stored = stored
		d.say(passed, "doctor.database", "Count", stored.Events)
	}
}

// checkPort asks instead of listening, which could take the port from a Pencil that is starting.
func (d *doctor) checkPort(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+d.cfg.Listen+healthPath, http.NoBody)
	if err != nil {
		d.fail(err)
		return
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if errors.Is(err, syscall.ECONNREFUSED) {
		d.say(unused, "doctor.not_running", "Address", d.cfg.Listen)
		return
	} else if err != nil {
		d.say(failed, "doctor.port", "Address", d.cfg.Listen, "Cause", err.Error())
		return
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(io.LimitReader(response.Body, 16)); response.StatusCode != http.StatusOK || string(body) != "ok\n" {
		d.say(failed, "doctor.port", "Address", d.cfg.Listen, "Cause", response.Status)
		return
	}
	d.running = true
	d.say(passed, "doctor.running", "Address", d.cfg.Listen)
}

// checkBackups also asks whether a running Pencil makes them, since a service may not write where its user can.
func (d *doctor) checkBackups(context.Context) {
	schedule, folder, now := d.cfg.Backup.Schedule, backupFolder(d.cfg), time.Now()
	if schedule.IsZero() {
		d.say(noted, "doctor.no_backups")
		return
	}
	made := scheduledBackups(folder, now)
	// A day's grace covers a household whose zone is no longer the configured one.
	overdue := len(made) == 0 || backupDue(schedule, made[0], now.AddDate(0, 0, -1), d.cfg.Timezone)
	switch err := tryWriting(folder); {
	case err != nil:
		d.say(failed, "doctor.backup_folder", "Folder", folder, "Cause", err.Error())
	case overdue && d.running:
		d.say(failed, "doctor.backup_overdue", "Folder", folder)
	case len(made) == 0:
		d.say(passed, "doctor.first_backup", "Folder", folder)
	default:
		d.say(passed, "doctor.last_backup", "File", filepath.Join(folder, made[0].Format(scheduledName)))
	}
}
