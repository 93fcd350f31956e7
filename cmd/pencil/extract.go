package main

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"path/filepath"
	"strings"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/i18n"
	"pencil/internal/intake/document"
	"pencil/internal/intake/extract"
	"pencil/internal/present"
)

type extractCmd struct {
	configFlag
	scene
	Files   []string `arg:"" name:"file" help:"Mail (.eml), calendars, PDF, Word, text, photos or recordings. With -, standard input."`
	JSON    bool     `help:"Print a line of JSON for each file."`
	NoModel bool     `help:"Show only what code finds, even if a model is configured."`
}

// extracted is what one file says. Times are on the household's wall clock, and all-day spans are dates.
type extracted struct {
	File   string           `json:"file"`
	Events []extractedEvent `json:"events"`
	Past   int              `json:"past,omitzero"`
	Notes  []string         `json:"notes,omitempty"`
	Error  string           `json:"error,omitempty"`
}

type extractedEvent struct {
	Intent   finding.Intent `json:"intent"`
	Title    string         `json:"title"`
	Start    string         `json:"start,omitempty"`
	End      string         `json:"end,omitempty"`
	Rule     string         `json:"rrule,omitempty"`
	Location string         `json:"location,omitempty"`
	Was      string         `json:"was,omitempty"`   // the day that a change is about
	Words    string         `json:"words,omitempty"` // for a move's new time
	UID      string         `json:"uid,omitempty"`
	By       finding.Method `json:"by"`
	Quote    string         `json:"quote,omitempty"`
	finding.Where

	draft finding.Draft
}

func (c *extractCmd) Run(ctx context.Context, stdout io.Writer) error {
	reader, err := c.reader()
	if err != nil {
		return err
	}
	words, failed := i18n.For(reader.Locale), 0
	encoder := newEncoder(stdout)
	for _, path := range c.Files {
		result := extractFile(ctx, reader, path, words)
		if result.Error != "" {
			failed++
		}
		if c.JSON {
			err = encoder.Encode(result)
		} else {
			_, err = io.WriteString(stdout, result.text(words, reader.Now))
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fault.New(fault.Invalid, "intake.command_failed", "Count", failed)
	}
	return nil
}

func (c *extractCmd) reader() (reader extract.Reader, err error) {
	cfg, err := c.load()
	if err != nil {
		return reader, err
	}
	s := c.or(configuredScene(cfg))
	now, err := s.moment()
	if err == nil && !c.NoModel {
		reader, err = newReader(cfg, slog.New(slog.DiscardHandler))
	}
	reader.Now, reader.Locale = now, s.Locale
	return reader, err
}

func extractFile(ctx context.Context, reader extract.Reader, path string, words *i18n.Printer) extracted {
	var reading extract.Reading
	data, err := readLimited(path, document.MaxBytes+1)
	if err == nil {
		reading, err = reader.Read(ctx, finding.File{Name: filepath.Base(path), Data: data})
	}
	if err == nil && reading.Unreadable {
		err, reading.Notes = reading.Notes[0], reading.Notes[1:]
	}
	result := extracted{File: path, Events: []extractedEvent{}, Past: reading.Past}
	if err != nil {
		result.Error = describe(words, err)
	}
	for _, note := range reading.Notes {
		result.Notes = append(result.Notes, words.Explain(note))
	}
	for _, d := range reading.Drafts {
		e := extractedEvent{
			Intent: d.Intent, Title: d.Details.Title, Rule: d.Details.Rule, Location: d.Details.Location,
			Words: d.Words, UID: d.UID, By: d.By, Quote: d.Quote, Where: d.Where, draft: d,
		}
		if d.Dated() {
			e.Start, e.End = onTheWall(d.Details.Span, reader.Now.Location())
		}
		if d.Was != nil {
			e.Was, _ = onTheWall(*d.Was, reader.Now.Location())
		}
		result.Events = append(result.Events, e)
	}
	return result
}

func onTheWall(span event.Span, zone *time.Location) (start, end string) {
	layout := wallLayout
	if span.AllDay {
		layout = time.DateOnly
	}
	from, to := span.In(zone)
	return from.Format(layout), to.Format(layout)
}

func (x extracted) text(words *i18n.Printer, now time.Time) string {
	lines := []string{x.File}
	for _, e := range x.Events {
		lines = append(lines, "  "+e.headline(words, now), "    "+e.source(words))
	}
	switch {
	case x.Error != "":
		lines = append(lines, "  ⚠ "+x.Error)
	case len(x.Events) == 0 && x.Past > 0:
		lines = append(lines, "  "+words.Say("intake.all_past"))
	case len(x.Events) == 0:
		lines = append(lines, "  "+words.Say("intake.none"))
	}
	for _, note := range x.Notes {
		lines = append(lines, "  ⚠ "+note)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (e extractedEvent) headline(words *i18n.Printer, now time.Time) string {
	title, when, zone := e.Title, e.Words, now.Location()
	if e.Intent != finding.Announce {
		title = words.Say("intake.command_"+string(e.Intent), "Title", title)
	}
	if d := e.draft; d.Dated() {
		when = present.Dotted(words.Span(d.Details.Span, zone, now), words.Repeat(d.Details, zone, now))
	} else if d.Was != nil && when == "" {
		when = words.Span(*d.Was, zone, now)
	}
	return present.Dotted(title, when, e.Location)
}

// source says where an event was found, how, and in which words.
func (e extractedEvent) source(words *i18n.Printer) string {
	parts := []string{e.Part}
	if e.Page > 0 {
		parts = append(parts, words.Say("intake.command_page", "Number", e.Page))
	}
	if e.Line > 0 {
		parts = append(parts, words.Say("intake.command_line", "Number", e.Line))
	}
	if e.By != finding.ByLine {
		parts = append(parts, string(e.By))
	}
	if e.Quote != "" {
		parts = append(parts, words.Say("show.quote", "Quote", e.Quote))
	}
	return present.Dotted(parts...)
}
