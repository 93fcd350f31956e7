package planner

import (
	"cmp"
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/member"
	"pencil/store"
)

const (
	// Free time on a whole day is looked for between these.
	dayStarts, dayEnds member.Clock = 8 * 60, 21 * 60

	slot           = 30 * time.Minute // free times start on a multiple of this
	suggestions    = 3
	suggestionDays = 14
)

// FreeQuery asks when people have time.
type FreeQuery struct {
	Window event.Span       // whole days are searched from 8:00 to 21:00
	Length time.Duration    // the shortest stretch worth listing; zero is half an hour
	People []event.MemberID // nobody: the whole household
}

// Free lists the coming stretches of the window in which none of the people has anything agreed or pencilled in.
func (p *Planner) Free(tx *store.Tx, query FreeQuery) ([]event.Span, error) {
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return nil, err
	}
	from, to := query.Window.In(w.home.Zone)
	if err := checkWindow(from, to); err != nil {
		return nil, err
	}
	busy, err := w.busy(from, to, query.People, Card{})
	if err != nil {
		return nil, err
	}
	searched := []event.Span{{Start: from, End: to}}
	if query.Window.AllDay {
		searched = nil
		for day := query.Window.Start; day.Before(query.Window.End); day = day.AddDate(0, 0, 1) {
			searched = append(searched, wakingHours(event.StartOfDay(day.UTC(), w.home.Zone)))
		}
	}
	var free []event.Span
	for _, span := range searched {
		span.Start = event.Later(span.Start, w.now.Add(slot-1).Truncate(slot))
		free = append(free, without(span, busy, cmp.Or(query.Length, slot))...)
	}
	return free, nil
}

// Suggest returns a few free times, near its present one, to which a member might move an event.
func (p *Planner) Suggest(tx *store.Tx, by event.MemberID, id event.ID, occurrence event.Occurrence) ([]event.Span, error) {
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return nil, err
	}
	e, err := tx.Event(id)
	if err != nil {
		return nil, err
	}
	card := w.bareCard(e, occurrence)
	span, people := card.Facts.Span, card.Facts.People.Attending()
	if card.Facts.People.Responsible == 0 && (len(people) > 0 || e.State == event.NeedsConfirmation) {
		people = append(slices.Clone(people), by)
	}
	start, _ := span.In(w.home.Zone)
	from := event.StartOfDay(event.Later(start, w.now), w.home.Zone)
	busy, err := w.busy(from, from.AddDate(0, 0, suggestionDays+1), people, card)
	fits := func(candidate event.Span) bool {
		begins, _ := candidate.In(w.home.Zone)
		return begins.After(w.now) && (candidate.AllDay || len(without(candidate, busy, candidate.Length())) == 1)
	}

	var found []event.Span
	for _, direction := range []time.Duration{1, -1} { // the nearest later and earlier time on the same day
		hours := wakingHours(start)
		for shift := time.Hour; !span.AllDay && shift < hours.Length(); shift += slot {
			candidate := event.Span{Start: span.Start.Add(direction * shift), End: span.End.Add(direction * shift)}
			if !candidate.Start.Before(hours.Start) && !candidate.End.After(hours.End) && fits(candidate) {
				found = append(found, candidate)
				break
			}
		}
	}
	skip := daysBetween(span, event.Span{Start: from, End: from}, w.home.Zone)
	for days := max(skip, 1); days <= skip+suggestionDays && len(found) < suggestions; days++ {
		if candidate := shiftDays(span, days, w.home.Zone); fits(candidate) {
			found = append(found, candidate)
		}
	}
	slices.SortFunc(found, func(a, b event.Span) int { return a.Start.Compare(b.Start) })
	return found, err
}

// busy lists, in order of start, the times that any of the people have given to anything but what a card shows.
func (w *work) busy(from, to time.Time, people []event.MemberID, except Card) ([]event.Span, error) {
	entries, err := w.entries(from, to)
	var busy []event.Span
	for _, entry := range entries {
		if !except.shows(entry) && blocks(entry.Facts) && entry.People.Involves(people...) {
			busy = append(busy, entry.Span)
		}
	}
	return busy, err
}

// without returns the parts of span, each at least that long, that no busy span covers.
func without(span event.Span, busy []event.Span, shortest time.Duration) (free []event.Span) {
	keep := func(end time.Time) {
		if end.Sub(span.Start) >= shortest {
			free = append(free, event.Span{Start: span.Start.UTC(), End: end.UTC()})
		}
	}
	for _, taken := range busy {
		if taken.Length() > 0 && taken.Start.Before(span.End) && taken.End.After(span.Start) {
			keep(taken.Start)
			span.Start = taken.End
		}
	}
	keep(span.End)
	return free
}

func wakingHours(day time.Time) event.Span {
	return event.Span{Start: dayStarts.On(day), End: dayEnds.On(day)}
}
