package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"
	"time"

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
		return worded(words, err)
	}
	if err := syscall.Access(c.File, mayRead); err != nil {
		return errors.New(words.Say("backup.unreadable", "File", c.File, "Cause", err.Error()))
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
