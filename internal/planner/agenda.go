package planner

import (
	"cmp"
	"log/slog"
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/ics"
	"pencil/store"
)

// maxWindowDays bounds an agenda or a search for free time.
const maxWindowDays = 370

// Entry is one date of an event in an agenda.
type Entry struct {
	Event      event.ID
	Version    int
	Occurrence event.Occurrence // Whole unless it is a date of an agreed series
	Kind       event.Kind
	State      event.State // Confirmed, unless an open offer concerns this date
	Origin     string
	event.Facts

	Repeats   bool
	Pencilled bool // not agreed: a new event, or the proposed time of a move, whose old time is listed too
	Clash     bool // it overlaps another entry for one of its people
	Gap       bool // it is for a child, and no free adult is responsible
}

// Agenda lists what is agreed or pencilled in for the window [from, to), in order, all-day entries first.
func (p *Planner) Agenda(tx *store.Tx, from, to time.Time) ([]Entry, error) {
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return nil, err
	}
	if err := checkWindow(from, to); err != nil {
		return nil, err
	}
	return w.agenda(from, to)
}

func checkWindow(from, to time.Time) error {
	if to.Before(from) || to.After(from.AddDate(0, 0, maxWindowDays)) {
		return fault.New(fault.TooMuch, "event.window", "Limit", maxWindowDays)
	}
	return nil
}

func (w *work) agenda(from, to time.Time) ([]Entry, error) {
	entries, err := w.entries(from, to)
	var running []*Entry // those that have begun and not ended
	for i := range entries {
		entry := &entries[i]
		if !blocks(entry.Facts) {
			continue
		}
		entry.Gap = !entry.Pencilled && w.gap(entry.Facts, nil)
		running = slices.DeleteFunc(running, func(other *Entry) bool { return !other.Span.End.After(entry.Span.Start) })
		for _, other := range running {
			w.markClash(entry, other)
			w.markClash(other, entry)
		}
		running = append(running, entry)
	}
	return entries, err
}

func (w *work) markClash(entry, other *Entry) {
	if entry.Event != other.Event && clash(entry.Facts, other.Facts) {
		entry.Clash = true
		entry.Gap = entry.Gap || !entry.Pencilled && w.gap(entry.Facts, []Entry{*other})
	}
}

// entriesOn lists the entries of the day on which a span starts.
func (w *work) entriesOn(span event.Span) ([]Entry, error) {
	return w.entries(w.dayOf(span))
}

// dayOf is the day on which a span starts.
func (w *work) dayOf(span event.Span) (from, to time.Time) {
	start, _ := span.In(w.home.Zone)
	return event.Days(start, start.AddDate(0, 0, 1)).In(w.home.Zone)
}

// entries is an agenda without its warnings.
func (w *work) entries(from, to time.Time) ([]Entry, error) {
	events, err := w.tx.EventsNear(from, to)
	var entries []Entry
	for _, e := range events {
		if !e.State.Closed() {
			entries = w.appendDates(entries, e, from, to)
		}
	}
	favours := slices.DeleteFunc(slices.Clone(entries), func(entry Entry) bool { return entry.Kind != event.Ask })
	entries = slices.DeleteFunc(entries, func(entry Entry) bool {
		return entry.Kind == event.Feed && slices.ContainsFunc(favours, func(favour Entry) bool { return favour.standsIn(entry.Facts) })
	})
	slices.SortFunc(entries, func(a, b Entry) int {
		aStart, aEnd := a.Span.In(w.home.Zone)
		bStart, bEnd := b.Span.In(w.home.Zone)
		return cmp.Or(aStart.Compare(bStart), bEnd.Compare(aEnd), cmp.Compare(a.Event, b.Event))
	})
	return entries, err
}

func (w *work) appendDates(entries []Entry, e event.Event, from, to time.Time) []Entry {
	details := e.Details()
	entry := Entry{Event: e.ID, Version: e.Version, Kind: e.Kind, Origin: e.Origin, Repeats: details.Repeats(), Pencilled: e.Agreed == nil}
	for _, date := range w.expand(e.ID, details, from, to) {
		entry.Facts, entry.State = date.Facts, event.Confirmed
		if e.Agreed != nil {
			entry.Occurrence = date.Occurrence
		}
		if e.Offer != nil && e.Offer.Concerns(entry.Occurrence) {
			entry.State = e.State
		}
		entries = append(entries, entry)
	}
	if o := e.Offer; o != nil && e.Agreed != nil && !o.Facts.Span.Equal(o.Was.Span) && o.Facts.Span.Overlaps(from, to, w.home.Zone) {
		entry.Facts, entry.State, entry.Occurrence, entry.Pencilled = o.Facts, e.State, o.Occurrence, true
		entries = append(entries, entry)
	}
	return entries
}

// expand never fails: one series that cannot be expanded must not hide the others.
func (w *work) expand(id event.ID, details event.Details, from, to time.Time) []ics.Instance {
	dates, err := ics.Expand(details, from, to, w.home.Zone)
	if err != nil {
		slog.Warn("a series is missing dates", "event", id, "error", err)
	}
	return dates
}

// blocks reports whether an event takes up its people's time.
func blocks(f event.Facts) bool { return !f.Span.AllDay && !f.Transparent }

func clash(a, b event.Facts) bool {
	return blocks(a) && blocks(b) && a.Span.Start.Before(b.Span.End) && b.Span.Start.Before(a.Span.End) &&
		b.People.Involves(a.People.Attending()...)
}

// gap reports whether an event is for a child and has no responsible adult, or one who is busy with a clash.
func (w *work) gap(f event.Facts, clashes []Entry) bool {
	if !blocks(f) || !slices.ContainsFunc(f.People.For, w.home.IsChild) {
		return false
	}
	return f.People.Responsible == 0 || slices.ContainsFunc(clashes, func(other Entry) bool {
		return !other.Pencilled && other.People.Involves(f.People.Responsible)
	})
}
