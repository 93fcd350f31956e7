package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"time"

	"github.com/alecthomas/kong"

	"pencil/internal/i18n"
)

type serveCmd struct{ configFlag }

func (c *serveCmd) Run(ctx context.Context, stdout io.Writer, cli *kong.Context) error {
	go keepHeapsSmall(ctx)
	cfg, err := c.load()
	if err != nil {
		return err
	}
	a := newApp(cfg, time.Now, stdout, cli.Stderr)
	slog.SetDefault(a.log) // so that what libraries log is scrubbed too

	// A signal does not break off the start, which is short and may be migrating.
	if err = a.open(context.WithoutCancel(ctx)); err == nil {
		err = a.run(ctx)
	}
	if err = errors.Join(err, a.close()); err != nil {
		return errors.New(a.secrets.Scrub(describe(i18n.For(cfg.Locale), err)))
	}
	return nil
}
