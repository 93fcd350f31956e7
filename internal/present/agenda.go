package present

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/planner"
)

const (
	maxListTitle = 80
	maxListPlace = 40
)

// Line is one event in a list.
type Line struct {
	Heading    string // of the day or section that it stands under
	Text       string
	Short      string // enough to tell it from its neighbours, for a button
	Event      event.ID
	Version    int
	Occurrence event.Occurrence
	Open       bool // somebody has to answer it
}

// Agenda words the entries of a window that starts at from.
func (r Reader) Agenda(entries []planner.Entry, from time.Time) []Line {
	lines := make([]Line, len(entries))
	for i, entry := range entries {
		day, _ := entry.Span.In(r.Home.Zone)
		when := r.Clocks(entry.Span, r.Home.Zone)
		if first := from.In(r.Home.Zone); day.Before(first) && !sameDay(day, first) {
			day, when = first, r.When(entry.Span)
		}
		lines[i] = Line{
			Heading: r.heading(day), Text: r.entry(entry, when), Short: r.short(entry.Facts),
			Event: entry.Event, Version: entry.Version, Occurrence: entry.Occurrence, Open: entry.State.Open(),
		}
	}
	return lines
}

// Warning names the worst that is wrong with an entry, or is empty.
func (r Reader) Warning(entry planner.Entry) string {
	switch {
	case entry.People.NeedsCover:
		return r.Say("show.needs_cover")
	case entry.Gap:
		return r.Say("show.gap")
	case entry.Clash:
		return r.Say("show.overlaps")
	}
	return ""
}

func (r Reader) entry(entry planner.Entry, when string) string {
	warning := r.Warning(entry)
	if warning != "" {
		warning = "⚠ " + warning
	}
	text := Dotted(when, clip(r.Title(entry.Facts), maxListTitle), r.Home.Name(entry.People.Responsible),
		clip(entry.Location, maxListPlace), warning)
	switch {
	case entry.Pencilled:
		return Icon(entry.State) + " " + text
	case entry.State.Open() && !entry.People.NeedsCover:
		return "• " + Dotted(text, Icon(entry.State)+" "+r.Say("show.change_waiting"))
	}
	return "• " + text
}

func (r Reader) short(facts event.Facts) string {
	return Dotted(clip(r.Title(facts), 24), r.Starts(facts.Span))
}

// heading names a day: "Today · Sat, May 2".
func (r Reader) heading(day time.Time) string {
	switch {
	case sameDay(day, r.Now):
		return Dotted(r.Say("show.today"), r.Day(day, r.Now))
	case sameDay(day, r.Now.AddDate(0, 0, 1)):
		return Dotted(r.Say("show.tomorrow"), r.Day(day, r.Now))
	}
	return r.Day(day, r.Now)
}

// Period names the days of the window [from, to).
func (r Reader) Period(from, to time.Time) string {
	first, last := from.In(r.Home.Zone), to.Add(-time.Second).In(r.Home.Zone)
	if sameDay(first, last) {
		return r.heading(first)
	}
	return r.Say("date.from_to", "From", r.Day(first, r.Now), "To", r.Day(last, r.Now))
}

// Pending words what the household has yet to settle, with the reader's own share first.
func (r Reader) Pending(pending planner.Pending) []Line {
	me, _ := r.Home.Member(r.Member)
	var mine, others []Line
	for _, card := range pending.Open {
		if card.Event.WaitsOn(me.Person()) {
			mine = append(mine, r.unsettled("show.heading_yours", Icon(card.State), card, r.people(card)))
		} else {
			others = append(others, r.unsettled("show.heading_open", Icon(card.State), card, r.Turn(card)))
		}
	}
	for _, card := range pending.NeedsCover {
		others = append(others, r.unsettled("show.needs_cover", "⚠", card, r.forWhom(card.Facts.People)))
	}
	for _, card := range pending.NotSettled {
		others = append(others, r.unsettled("show.heading_unsettled", "⌛", card, r.people(card)))
	}
	return append(mine, others...)
}

// unsettled says what a yes would do, since Confirm all answers from this line alone.
func (r Reader) unsettled(heading, icon string, card planner.Card, who string) Line {
	var repeats string
	if card.Scope != event.One {
		repeats = r.repetition(card)
	}
	text := Dotted(clip(r.Title(card.Facts), maxListTitle), r.When(card.Facts.Span), repeats, who)
	if card.Offer != nil && card.Facts.People.NeedsCover {
		text = Dotted(text, "⚠ "+r.Say("show.needs_cover"))
	}
	line := Line{
		Heading: r.Say(heading), Text: icon + " " + clip(Dotted(append([]string{text}, r.changes(card)...)...), 400),
		Short: r.short(card.Facts), Event: card.Event.ID, Version: card.Event.Version, Open: card.Offer != nil,
	}
	if card.Scope == event.One {
		line.Occurrence = card.Occurrence
	}
	return line
}

// FreeTime words free stretches, with one line for each day that has any.
func (r Reader) FreeTime(free []event.Span) (lines []Line) {
	for _, span := range free {
		day, clocks := r.heading(span.Start.In(r.Home.Zone)), r.Clocks(span, r.Home.Zone)
		if last := len(lines) - 1; last >= 0 && lines[last].Heading == day {
			lines[last].Text = r.Say("common.list_next", "List", lines[last].Text, "Name", clocks)
		} else {
			lines = append(lines, Line{Heading: day, Text: clocks})
		}
	}
	return lines
}

// sameDay compares the dates that two times show in their own locations.
func sameDay(a, b time.Time) bool { return a.Year() == b.Year() && a.YearDay() == b.YearDay() }
