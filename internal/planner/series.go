package planner

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/ics"
)

// situation finds the date of an event that an action or a card is about. For a series
// with no occurrence given that is the next one, or else its last. A wider scope than One
// speaks of the series, so it gets the facts that the series gives that date, whatever its exception says.
func (w *work) situation(e event.Event, occurrence event.Occurrence, scope event.Scope) (s event.Situation, exists bool) {
	details := e.Details()
	s = event.Situation{Now: w.now, Adults: w.home.Adults(), Facts: details.Facts, Card: occurrence}
	if e.Agreed == nil || !details.Repeats() {
		return s, true
	}
	if occurrence == event.Whole {
		next, found := ics.Next(details, w.now, w.home.Zone)
		if !found {
			next, found = ics.Last(details, w.home.Zone)
		}
		if !found {
			return s, scope == event.All
		}
		occurrence = next.Occurrence
	}
	facts, exists := factsAt(details, occurrence, scope)
	if exists {
		s.Occurrence, s.Facts = occurrence, facts
	}
	return s, exists
}

func factsAt(details event.Details, occurrence event.Occurrence, scope event.Scope) (event.Facts, bool) {
	if scope != event.One {
		if facts, exists := ics.At(plain(details), occurrence); exists {
			return facts, true
		}
	}
	return ics.At(details, occurrence)
}

// plain is a series as its rule gives it.
func plain(details event.Details) event.Details {
	details.Exceptions = nil
	return details
}

// daysBetween counts calendar days from the start of one span to the start of another.
func daysBetween(from, to event.Span, zone *time.Location) int {
	first, _ := from.In(zone)
	second, _ := to.In(zone)
	return int(event.Days(first, second).Length() / (24 * time.Hour))
}

// shiftDays moves a span by calendar days, keeping its time of day and its length.
func shiftDays(span event.Span, days int, zone *time.Location) event.Span {
	if span.AllDay {
		zone = time.UTC
	}
	start := span.Start.In(zone).AddDate(0, 0, days)
	return event.Span{Start: start, End: start.Add(span.Length()), AllDay: span.AllDay}
}
