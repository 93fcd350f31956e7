package planner

import (
	"pencil/internal/event"
	"pencil/internal/ics"
)

// datesOff lists the coming dates of a series in the days that a cancellation names, as "until 20 May" does.
func (t *taking) datesOff(series event.Details) []ics.Instance {
	if t.Was == nil || !t.Was.AllDay || t.UID != "" || !series.Repeats() {
		return nil
	}
	from, to := t.Was.In(t.home.Zone)
	from = event.Later(from, t.now)
	dates := t.expand(0, series, from, event.Later(from, event.Earlier(to, from.AddDate(0, 0, changeDays))))
	return dates[:min(len(dates), changeDays)]
}

// pause widens the cancellation of an agreed series' date to all its datesOff. An event has one offer at most,
// so that is for the rest of the series: to go on from the first date after them or, with none, to end.
func (t *taking) pause(series event.Details, command event.Command) (event.Command, error) {
	off := t.datesOff(series)
	_, end := off[len(off)-1].Span.In(t.home.Zone)
	command.Scope = event.Rest
	back, comes := ics.Next(series, end, t.home.Zone)
	if !comes {
		return command, nil
	}
	_, rest, err := ics.Split(series, back.Occurrence)
	facts := command.Facts
	facts.Span, rest.Facts = rest.Span, event.Facts{}
	command.Action, command.Change.Facts, command.Change.Series = event.Reschedule, &facts, &rest
	return command, err
}

// withoutDates skips one date of a series, and all its datesOff.
func (t *taking) withoutDates(series event.Details, first event.Occurrence) event.Details {
	off := t.datesOff(series)
	series = ics.Except(series, event.Exception{Occurrence: first, Skipped: true})
	for _, date := range off {
		series = ics.Except(series, event.Exception{Occurrence: date.Occurrence, Skipped: true})
	}
	return series
}

func (t *taking) leavesDates(series event.Details, first event.Occurrence) bool {
	_, comes := ics.Next(t.withoutDates(series, first), t.now, t.home.Zone)
	return comes
}
