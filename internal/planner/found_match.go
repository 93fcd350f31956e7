package planner

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/ics"
)

// changeDays is how far ahead the event of a move or a cancellation is looked for when no day is named.
const changeDays = 366

// byTitle returns the dates that a draft could be about. If settled, the first of them says the same already.
func (t *taking) byTitle() (targets []finding.Target, settled bool, err error) {
	if t.Intent == finding.Announce {
		return t.onItsDay()
	}
	from, to := t.now, t.now.AddDate(0, 0, changeDays)
	if t.Was != nil {
		from, to = t.Was.In(t.home.Zone)
		from, to = event.Days(from, to.Add(-1).AddDate(0, 0, 1)).In(t.home.Zone)
	}
	from, to = event.Later(from, t.now), event.Later(to, t.now)
	entries, err := t.entries(from, to)
	if targets = t.mostAlike(entries); len(targets) > 0 || err != nil || !t.Dated() {
		return targets, false, err
	}
	// It may have been moved already, or never added.
	if targets, settled, err = t.onItsDay(); len(targets) > 0 || err != nil || t.Intent != finding.Move {
		return targets, settled, err
	}
	entries, err = t.answeredIn(from, to)
	entries = slices.DeleteFunc(entries, func(entry Entry) bool { // what was once added, or may be another event, is offered
		return !entry.Pencilled || entry.Repeats || t.Was == nil && t.likeness(t.Details.Title, entry.Title) != sameName
	})
	targets = t.mostAlike(entries)
	return targets[:min(len(targets), 1)], false, err
}

// mostAlike returns the first date of each event whose title fits the draft's best.
func (t *taking) mostAlike(entries []Entry) (targets []finding.Target) {
	title := strings.TrimPrefix(t.Details.Title, "No ") // as in "No swimming on Friday"
	best := alike
	for _, entry := range entries {
		fit := t.likeness(title, entry.Title)
		if fit == sameName && len(keywords(title)) == 1 { // "practice" may mean any practice
			fit = alike
		}
		if t.Was != nil && !t.Was.AllDay && fit >= alike && t.Was.Start.Equal(entry.Span.Start) {
			fit = sameName + 1
		}
		if fit > best {
			best, targets = fit, nil
		}
		listed := slices.ContainsFunc(targets, func(target finding.Target) bool { return target.Event == entry.Event })
		if fit == best && !listed && !slices.Contains(t.Made, entry.Event) {
			targets = append(targets, t.targetAt(entry))
		}
	}
	return targets
}

// targetAt names an entry's date, also in a series that nobody has added yet.
func (t *taking) targetAt(entry Entry) finding.Target {
	if entry.Repeats && entry.Occurrence == event.Whole {
		entry.Occurrence = event.OccurrenceAt(entry.Span.Start)
	}
	return finding.Target{Event: entry.Event, Occurrence: entry.Occurrence}
}

// onItsDay looks among the events of the draft's day. One with a like title at that time is the same
// event. One with the very title at another time is that event, at a new time.
func (t *taking) onItsDay() (targets []finding.Target, settled bool, err error) {
	span := t.Details.Span
	if next, comes := ics.Next(t.Details, t.now, t.home.Zone); comes && t.Details.Repeats() {
		span = next.Span
	}
	day, err := t.entriesOn(span)
	answered, answeredErr := t.answeredIn(t.dayOf(span))
	if err != nil || answeredErr != nil {
		return nil, false, cmp.Or(err, answeredErr)
	}
	var same []finding.Target
	for _, entry := range slices.Concat(day, answered) {
		fit, target := t.likeness(t.Details.Title, entry.Title), t.targetAt(entry)
		starts := entry.Span.Start.Equal(span.Start) && entry.Span.AllDay == span.AllDay
		overlaps := !t.Timed || entry.Span.AllDay || starts || entry.Span.Overlaps(span.Start, span.End, t.home.Zone)
		switch {
		case fit == unlike || slices.Contains(t.Made, entry.Event) || t.Details.Repeats() && !entry.Repeats:
		case starts && fit == sameName:
			return []finding.Target{target}, true, nil
		case !starts && t.Timed && t.alsoLists(entry): // a second performance
		case fit == sameName && t.Timed && (overlaps || t.UID == "") && entry.Kind != event.Feed && !entry.State.Closed() && !t.Details.Repeats():
			targets = append(targets, target)
		case overlaps || fit == sameName && t.UID == "":
			same = append(same, target)
		}
	}
	return append(same, targets...), len(same) == 1 && len(targets) == 0, nil
}

// alsoLists reports whether the source gives an entry at the very time that it has.
func (t *taking) alsoLists(entry Entry) bool {
	return slices.ContainsFunc(t.Says, func(d finding.Draft) bool {
		return d.Intent == finding.Announce && d.Timed && d.Details.Span.Start.Equal(entry.Span.Start) &&
			t.likeness(d.Details.Title, entry.Title) != unlike
	})
}

// answeredIn lists the found events of a window that were ignored, cancelled or left to expire.
func (t *taking) answeredIn(from, to time.Time) (entries []Entry, err error) {
	events, err := t.tx.EventsNear(from, to)
	for _, e := range events {
		if e.State.Closed() && e.Kind == event.Found {
			for _, entry := range t.appendDates(nil, e, from, to) {
				entry.State = e.State
				entries = append(entries, entry)
			}
		}
	}
	return entries, err
}

// likeness says how well two titles name one event.
type likeness int

const (
	unlike likeness = iota
	alike           // one says all that the other does, or they differ in little
	sameName
)

func (t *taking) likeness(a, b string) likeness {
	aFor, bFor := t.home.ChildrenIn(a), t.home.ChildrenIn(b)
	if len(aFor) > 0 && len(bFor) > 0 && !slices.ContainsFunc(aFor, func(id event.MemberID) bool { return slices.Contains(bFor, id) }) {
		return unlike
	}
	names := keywords(strings.Join(t.home.Names(slices.Concat(aFor, bFor)), " "))
	isName := func(word string) bool { return slices.Contains(names, word) }
	short, long := slices.DeleteFunc(keywords(a), isName), slices.DeleteFunc(keywords(b), isName)
	if len(short) > len(long) {
		short, long = long, short
	}
	common := shared(short, long)
	switch {
	case strings.EqualFold(a, b), common == len(long) && common > 0:
		return sameName
	case common == 0 || slices.ContainsFunc(long, func(word string) bool { return isAbout(word) && !slices.Contains(short, word) }):
		return unlike
	case common == len(short):
		return alike
	case slices.ContainsFunc(short, func(word string) bool { return unicode.IsDigit(rune(word[0])) && !slices.Contains(long, word) }):
		return unlike // Year 3's trip is not Year 4's
	case 4*common >= 3*len(long):
		return alike
	}
	return unlike
}

// isAbout reports whether a word makes a title that of something to do with an event, and not the event's own.
func isAbout(word string) bool {
	return slices.Contains([]string{"no", "due", "deadline", "rehearsal", "tickets", "payment", "form", "forms"}, word)
}
