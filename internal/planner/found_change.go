package planner

import (
	"cmp"
	"reflect"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/ics"
	"pencil/internal/when"
)

// applyTo proposes what a draft says of an event, where that is news.
func (t *taking) applyTo(target finding.Target) (f finding.Finding, err error) {
	e, err := t.tx.Event(target.Event)
	if err != nil {
		return f, err
	}
	if e.Expired && e.Agreed == nil && t.Intent != finding.Cancel { // it comes back, with its new terms
		change, err := t.changeTo(e.Dropped.Details(), event.Whole)
		if err != nil {
			return f, err
		}
		return t.do(e, event.Command{Situation: t.nobody(), Action: event.AskAgain, Change: change})
	}
	switch {
	case e.State.Closed():
		f = finding.Finding{Outcome: finding.Known, Target: target}
	case e.Agreed == nil:
		f, err = t.amend(e, target.Occurrence)
	default:
		f, err = t.proposeChange(e, target.Occurrence)
	}
	if f.Event == 0 {
		f.Target = target
	}
	return f, err
}

// amend changes an event that nobody has added yet.
func (t *taking) amend(e event.Event, occurrence event.Occurrence) (finding.Finding, error) {
	details := e.Offer.Details()
	change, err := t.changeTo(details, occurrence)
	switch {
	case err != nil:
		return finding.Finding{}, err
	case t.Intent != finding.Cancel && change.Series == nil && change.Facts.Equal(details.Facts):
		return finding.Finding{Outcome: finding.Known}, nil
	case e.Kind != event.Found:
		return finding.Finding{}, fault.New(fault.Conflict, "event.change_open", "Title", details.Title)
	case details.Repeats() && occurrence != event.Whole && t.Intent != finding.Cancel:
		change.Facts, change.Series = nil, seriesOf(ics.Except(details, event.Exception{Occurrence: occurrence, Facts: *change.Facts}))
	case details.Repeats() && occurrence != event.Whole && t.leavesDates(details, occurrence):
		change.Facts, change.Series = nil, seriesOf(t.withoutDates(details, occurrence))
	case t.Intent == finding.Cancel: // dropping it is still for a person to do, but its card tells why
		f, err := t.do(e, event.Command{Situation: t.nobody(), Action: event.Modify, Change: event.Change{Quote: change.Quote}})
		f.Outcome = finding.CalledOff
		return f, err
	}
	return t.do(e, event.Command{Situation: t.nobody(), Action: event.Modify, Change: change})
}

// proposeChange offers a change to an agreed event. It takes the place of one that came from outside too.
func (t *taking) proposeChange(e event.Event, occurrence event.Occurrence) (f finding.Finding, err error) {
	command := event.Command{Action: event.Reschedule}
	if command.Scope, err = scopeOf(e, Request{Occurrence: occurrence}); err != nil {
		return f, err
	}
	var exists bool
	command.Situation, exists = t.situation(e, occurrence, command.Scope)
	command.By = t.nobody().By
	if !exists {
		return finding.Finding{Outcome: finding.Known}, nil // that date is gone already
	}
	if command.Change, err = t.changeTo(*e.Agreed, occurrence); err != nil {
		return f, err
	}
	removes := t.Intent == finding.Cancel
	if removes {
		command.Action, command.Change.Facts = event.ProposeCancel, &command.Facts
		if len(t.datesOff(*e.Agreed)) > 1 {
			if command, err = t.pause(*e.Agreed, command); err != nil {
				return f, err
			}
			removes = command.Action == event.ProposeCancel
		}
	}
	open := e.Offer
	switch {
	case !removes && command.Change.Series == nil && t.saysTheSame(*e.Agreed, occurrence, *command.Change.Facts),
		open != nil && open.Removes == removes && open.Occurrence == command.Occurrence && open.Scope == command.Scope &&
			open.Facts.Equal(*command.Change.Facts):
		return finding.Finding{Outcome: finding.Known}, nil
	case open != nil && (open.By != 0 || !open.Concerns(occurrence)):
		return f, fault.New(fault.Conflict, "event.change_open", "Title", e.Agreed.Title)
	case open != nil:
		withdrawn := e.Abandon(t.now)
		if err := t.commit(e, &withdrawn, about(event.Withdraw, *open)); err != nil {
			return f, err
		}
		e = withdrawn
	}
	if command.Change.Series == nil && e.Agreed.Repeats() && occurrence == event.Whole { // the offer speaks of the next date
		command.Change.Facts.Span = command.Facts.Span
	}
	if err := t.checkApplies(e, command, command.Change); err != nil {
		return f, err
	}
	return t.do(e, command)
}

func (t *taking) saysTheSame(agreed event.Details, occurrence event.Occurrence, facts event.Facts) bool {
	now, _ := ics.At(agreed, occurrence)
	return now.Equal(facts)
}

// changeTo returns one date of an event, or all of it, as the draft would have it.
// The household's own title, notes and people stay.
func (t *taking) changeTo(details event.Details, occurrence event.Occurrence) (event.Change, error) {
	facts, exists := ics.At(details, occurrence)
	if !exists {
		facts = details.Facts
	}
	change := event.Change{Facts: &facts, Quote: cmp.Or(t.Quote, t.Origin)}
	if t.Intent == finding.Cancel {
		return change, nil
	}
	facts.Location = cmp.Or(t.Details.Location, facts.Location)
	if t.Words != "" {
		read, err := when.Move(t.Words, facts.Span, when.Options{Now: t.Written.In(t.home.Zone), Locale: t.home.Locale, Hint: facts.Title})
		facts.Span = inUTC(read.Span)
		return change, err
	}
	if occurrence != event.Whole || !t.Details.Repeats() && !details.Repeats() {
		facts.Span = t.Details.Span
		return change, nil
	}
	if sameDates(details, t.Details) {
		return change, nil
	}
	// A new rule speaks only for dates to come, and the earlier ones stay as they were.
	series := t.Details
	if next, comes := ics.Next(series, t.now, t.home.Zone); comes && series.Repeats() && !ics.IsFirst(series, next.Occurrence) {
		_, rest, err := ics.Split(series, next.Occurrence)
		if err != nil {
			return change, err
		}
		series = rest
	}
	facts.Span, series.Facts = series.Span, event.Facts{}
	change.Series = &series
	return change, nil
}

// sameDates reports whether two series have the same rule, start and exceptions.
func sameDates(a, b event.Details) bool {
	dates := func(d event.Details) []any {
		d = ics.Canonical(d)
		list := []any{d.Rule, d.Span.Start.Unix(), d.Span.End.Unix(), len(d.Extra)}
		for _, x := range d.Exceptions {
			list = append(list, x.Occurrence, x.Skipped, x.Facts.Span.Start.Unix(), x.Facts.Span.End.Unix())
		}
		return list
	}
	return reflect.DeepEqual(dates(a), dates(b))
}
