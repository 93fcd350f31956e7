package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/ics"
)

// maxListed bounds the memory that a wide window over a large file can take.
const maxListed = 500_000

type expandCmd struct {
	File   string `arg:"" help:"An iCalendar (.ics) file, or - for standard input."`
	From   string `placeholder:"DATE" help:"The first day, as 2027-03-10. Default: today."`
	To     string `placeholder:"DATE" help:"The day after the last. Default: a year after the first."`
	Zone   string `placeholder:"ZONE" env:"PENCIL_TIMEZONE" help:"The zone of the window and of times that name none. Default: the machine's."`
	Locale string `placeholder:"LOCALE" env:"PENCIL_LOCALE" help:"The language of the list, such as en-GB."`
	JSON   bool   `help:"Print one JSON object for each occurrence."`
}

// listing is the occurrences of one file within a window.
type listing struct {
	from, to time.Time
	zone     *time.Location
	speaker  *i18n.Printer
	rows     []listedInstance
}

type listedInstance struct {
	uid string
	ics.Instance
}

func (c *expandCmd) Run(cli *kong.Context) error {
	list, err := c.window(time.Now())
	if err != nil {
		return err
	}
	data, err := readLimited(c.File, ics.MaxBytes+1) // one byte more is enough for ics to refuse it
	if err != nil {
		return err
	}
	file, readErr := ics.Read(data, list.zone) // a file that is cut short still has events to show
	if readErr != nil && len(file.Entries) == 0 {
		return readErr
	}
	if err := list.fill(file, cli.Stderr); err != nil {
		return err
	}
	out := bufio.NewWriter(cli.Stdout)
	if c.JSON {
		err = list.writeJSON(out)
	} else {
		list.writeText(out)
	}
	return cmp.Or(err, out.Flush(), readErr)
}

func (c *expandCmd) window(now time.Time) (*listing, error) {
	zone, err := time.LoadLocation(cmp.Or(c.Zone, "Local"))
	if err != nil {
		return nil, fault.New(fault.Invalid, "ics.expand_bad_zone", "Value", c.Zone)
	}
	from, err := time.Parse(time.DateOnly, cmp.Or(c.From, now.In(zone).Format(time.DateOnly)))
	if err != nil {
		return nil, fault.New(fault.Invalid, "ics.expand_bad_date", "Flag", "--from", "Value", c.From)
	}
	to := from.AddDate(1, 0, 0)
	if c.To != "" {
		if to, err = time.Parse(time.DateOnly, c.To); err != nil {
			return nil, fault.New(fault.Invalid, "ics.expand_bad_date", "Flag", "--to", "Value", c.To)
		}
	}
	if !to.After(from) {
		return nil, fault.New(fault.Invalid, "ics.expand_backwards")
	}
	return &listing{from: event.StartOfDay(from, zone), to: event.StartOfDay(to, zone), zone: zone, speaker: i18n.For(c.Locale)}, nil
}

// fill expands the file's events, and tells notes what it set aside or assumed.
func (l *listing) fill(file ics.File, notes io.Writer) error {
	note := func(id, name string, reason error, line int) {
		fmt.Fprintln(notes, "pencil:", l.speaker.Say(id, "Event", name, "Line", line, "Reason", l.speaker.Explain(reason)))
	}
	for _, problem := range file.Problems {
		note("ics.expand_set_aside", cmp.Or(problem.Title, problem.UID), problem.Err, problem.Line)
	}
	for _, entry := range file.Entries {
		if entry.Cancelled {
			continue
		}
		name := cmp.Or(entry.Details.Title, entry.UID)
		for _, warning := range entry.Warnings {
			note("ics.expand_warning", name, warning, 0)
		}
		instances, err := ics.Expand(entry.Details, l.from, l.to, l.zone)
		if err != nil {
			note("ics.expand_not_listed", name, err, 0)
		}
		for _, instance := range instances {
			l.rows = append(l.rows, listedInstance{entry.UID, instance})
		}
		if len(l.rows) > maxListed {
			return fault.New(fault.TooMuch, "ics.expand_too_many", "Limit", maxListed)
		}
	}
	slices.SortStableFunc(l.rows, func(a, b listedInstance) int {
		startA, _ := a.Span.In(l.zone)
		startB, _ := b.Span.In(l.zone)
		return startA.Compare(startB)
	})
	return nil
}

func (l *listing) writeJSON(out io.Writer) error {
	type record struct {
		UID      string `json:"uid"`
		Title    string `json:"title"`
		Start    string `json:"start"`
		End      string `json:"end"`
		Location string `json:"location,omitempty"`
	}
	encoder := newEncoder(out)
	for _, row := range l.rows {
		layout, zone := time.RFC3339, l.zone
		if row.Span.AllDay {
			layout, zone = time.DateOnly, time.UTC
		}
		start, end := row.Span.Start.In(zone).Format(layout), row.Span.End.In(zone).Format(layout)
		if err := encoder.Encode(record{row.uid, row.Title, start, end, row.Location}); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) writeText(out io.Writer) {
	if len(l.rows) == 0 {
		fmt.Fprintln(out, l.speaker.Say("ics.expand_nothing",
			"From", l.speaker.Day(l.from, l.from), "To", l.speaker.Day(l.to.Add(-time.Second), l.from)))
	}
	for _, row := range l.rows {
		text := cmp.Or(row.Title, l.speaker.Say("ics.expand_untitled"))
		if row.Location != "" {
			text += " · " + row.Location
		}
		fmt.Fprintf(out, "%s  %s\n", l.speaker.Span(row.Span, l.zone, l.from), strings.Join(strings.Fields(text), " "))
	}
}
