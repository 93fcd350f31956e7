package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"pencil/internal/config"
	"pencil/internal/i18n"
	"pencil/internal/logging"
	"pencil/store"
)

type doctorCmd struct{ configFlag }

func (c *doctorCmd) Run(ctx context.Context, stdout io.Writer) error {
	cfg, err := c.load()
	if err != nil {
		return err
	}
	return examine(ctx, cfg, stdout)
}

// doctor only reads, takes no lock and asks for no updates, so Pencil may be running.
type doctor struct {
	cfg      *config.Config
	words    *i18n.Printer
	out      io.Writer
	secrets  logging.Scrubber
	stored   store.Summary // empty unless the database is sound
	running  bool
	failures int
}

// A verdict starts each line. A note is about something that works, but could be better.
type verdict string

const (
	passed verdict = "✓"
	noted  verdict = "!"
	failed verdict = "✗"
	unused verdict = "-"
)

// examine prints a line for each finding, and fails if any check does.
func examine(ctx context.Context, cfg *config.Config, out io.Writer) error {
	d := &doctor{cfg: cfg, words: i18n.For(cfg.Locale), out: out}
	d.secrets.Add(cfg.Secrets()...)
	for _, check := range []func(context.Context){
		d.checkConfig, d.checkFolder, d.checkDatabase, d.checkPort, d.checkBackups,
		d.checkTelegram, d.checkCalendars, d.checkMailbox, d.checkModel,
	} {
		if check(ctx); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if d.failures > 0 {
		return errors.New(d.words.Say("doctor.failures", "Count", d.failures))
	}
	return nil
}

func (d *doctor) print(v verdict, sentence string) {
	if v == failed {
		d.failures++
	}
	fmt.Fprintln(d.out, v, d.secrets.Scrub(sentence))
}

func (d *doctor) say(v verdict, id string, namesAndValues ...any) {
	d.print(v, d.words.Say(id, namesAndValues...))
}

// fail drops the sign that a fault has as a message in a chat, since the verdict takes its place.
func (d *doctor) fail(err error) { d.print(failed, strings.TrimPrefix(describe(d.words, err), "⚠ ")) }
