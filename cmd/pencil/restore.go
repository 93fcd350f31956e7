package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/store"
)

type restoreCmd struct {
	configFlag
	File string `arg:"" help:"The backup."`
}

func (c *restoreCmd) Run(ctx context.Context, stdout io.Writer) error {
	cfg, err := c.load()
	if err != nil {
		return err
	}
	words := i18n.For(cfg.Locale)
	if err := refuseRoot(cfg.DataDir); err != nil {
		return err
	}
	if err := checkBackupFile(c.File); err != nil {
		return err
	}
	summary, kept, err := store.Restore(ctx, cfg.DataDir, c.File, time.Now())
	if err != nil {
		return errors.New(words.Say("backup.not_restored", "Cause", describe(words, err)))
	}
	fmt.Fprintln(stdout, words.Say("backup.restored", "File", c.File, "Folder", cfg.DataDir, "Count", summary.Events))
	if kept != "" {
		fmt.Fprintln(stdout, words.Say("backup.kept", "File", kept))
	}
	return nil
}

// checkBackupFile names the slips in a path, which SQLite would report as a failing disk.
func checkBackupFile(path string) error {
	if err := syscall.Access(path, mayRead); err != nil {
		return fault.New(fault.Invalid, "backup.unreadable", "File", path, "Cause", err.Error())
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fault.New(fault.Invalid, "backup.is_folder", "File", path)
	}
	return nil
}
