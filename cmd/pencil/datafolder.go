package main

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"pencil/internal/cronspec"
	"pencil/internal/fault"
	"pencil/store"
)

// SQLite needs some room even to read, and a start writes a few pages. The reserve
// holds that room while Pencil runs, so that it can start again on a full disk.
const (
	reserveFile = "pencil.reserve"
	reserveSize = 256 << 10
)

// The modes of syscall.Access.
const mayRead, mayWrite = 4, 2

func (a *app) openDataFolder(ctx context.Context) (err error) {
	folder := a.cfg.DataDir
	if err := refuseRoot(folder); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(folder, reserveFile)) // Open reports a folder that cannot be used
	a.onClose(func() error {
		_ = a.fillReserve(ctx) // a start that fails runs no job, and may have taken a running Pencil's reserve
		return nil
	})
	if a.db, err = store.Open(ctx, folder, a.now, a.bus); err != nil {
		return dataFolderProblem(folder, err)
	}
	a.onClose(a.db.Close)
	a.addJob("reserve", cronspec.Every(time.Hour), a.fillReserve)
	return nil
}

// fillReserve adds what the reserve lacks, in bytes that no file system can compress.
func (a *app) fillReserve(context.Context) error {
	file, err := os.OpenFile(filepath.Join(a.cfg.DataDir, reserveFile), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil && size < reserveSize {
		_, err = io.CopyN(file, rand.Reader, reserveSize-size)
	}
	return errors.Join(err, file.Close())
}

// refuseRoot keeps root from leaving files in another user's data folder, which that user could not open.
func refuseRoot(folder string) error {
	if info, err := os.Stat(folder); err == nil && os.Geteuid() == 0 {
		if owner, ok := info.Sys().(*syscall.Stat_t); ok && owner.Uid != 0 {
			return fault.New(fault.Forbidden, "serve.as_root", "Folder", folder)
		}
	}
	return nil
}

// dataFolderProblem turns a failure to use the folder or its database into a refusal that names the fix.
func dataFolderProblem(folder string, err error) error {
	switch file, isFile := errors.AsType[*fs.PathError](err); {
	case fault.As(err) != nil:
		return err
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fault.New(fault.Invalid, "serve.disk_full", "Folder", folder)
	case isFile:
		return fault.New(fault.Invalid, "serve.folder_unwritable", "Folder", folder, "Cause", file.Err.Error())
	case store.Unavailable(err):
		return fault.New(fault.Invalid, "serve.database_unavailable", "Folder", folder, "Cause", err.Error())
	}
	return fault.New(fault.Invalid, "serve.database_failed", "Folder", folder, "Cause", err.Error())
}
