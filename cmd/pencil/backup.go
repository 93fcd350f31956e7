package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"pencil/internal/config"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/store"
)

// These layouts of a time in UTC name backups. Only the scheduled ones are ever deleted.
const (
	manualName    = "pencil-2006-01-02T150405Z.db"
	scheduledName = "scheduled-2006-01-02T150405Z.db"
)

func backupFolder(cfg *config.Config) string {
	return cmp.Or(cfg.Backup.Dir, filepath.Join(cfg.DataDir, store.BackupFolder))
}

type backupCmd struct {
	configFlag
	File string `arg:"" optional:"" help:"A new file, or a folder for it. Default: the configured backup folder."`
}

func (c *backupCmd) Run(ctx context.Context, stdout io.Writer) error {
	cfg, err := c.load()
	if err != nil {
		return err
	}
	words := i18n.For(cfg.Locale)
	target, err := c.target(cfg)
	if err != nil {
		return err
	}
	summary, err := store.Backup(ctx, cfg.DataDir, target)
	if missing, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) && filepath.Dir(missing.Path) == cfg.DataDir {
		return fault.New(fault.Invalid, "backup.no_database", "Folder", cfg.DataDir)
	} else if err != nil {
		return errors.New(words.Say("backup.failed", "File", target, "Cause", describe(words, err)))
	}
	fmt.Fprintln(stdout, words.Say("backup.done", "File", target, "Count", summary.Events))
	return nil
}

func (c *backupCmd) target(cfg *config.Config) (string, error) {
	name := time.Now().UTC().Format(manualName)
	if c.File == "" {
		return filepath.Join(backupFolder(cfg), name), refuseRoot(cfg.DataDir)
	}
	switch info, err := os.Stat(c.File); {
	case err == nil && info.IsDir(), os.IsPathSeparator(c.File[len(c.File)-1]):
		return filepath.Join(c.File, name), nil
	case err == nil:
		return "", fault.New(fault.Conflict, "backup.exists", "File", c.File)
	}
	return c.File, nil
}
