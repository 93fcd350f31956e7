package planner

import (
	"cmp"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/ics"
	"pencil/internal/when"
)

// terms reads the new terms in a request, for the actions that take any.
func (w *work) terms(e event.Event, command event.Command, request Request) (change event.Change, err error) {
	base := event.Offer{Facts: command.Facts}
	switch request.Action {
	case event.Counter, event.Modify:
		base = *e.Offer
	case event.AskAgain:
		base = *e.Unanswered(command.Card)
	case event.Reschedule, event.HandOver:
	default:
		return event.Change{}, nil
	}
	if change, err = w.newTime(base, request); err != nil {
		return change, err
	}
	if change.Ask, err = w.asked(request.Ask); err != nil {
		return change, err
	}
	if err := w.describe(change.Facts, request.Title, request.Location, request.For); err != nil {
		return change, err
	}
	if request.Action == event.AskAgain {
		again, err := w.arrangedAgain(e, event.Offer{Facts: *change.Facts, Series: base.Series})
		if err != nil || again {
			return change, cmp.Or[error](err, fault.New(fault.Conflict, "event.there_already", "Title", change.Facts.Title))
		}
	}
	unchanged := change.Facts.Equal(base.Facts) && change.Series == nil
	switch {
	case request.Action == event.AskAgain && !change.Facts.Span.Due(w.home.Zone).After(w.now):
		return change, fault.New(fault.Invalid, "event.passed")
	case request.Action == event.HandOver && change.Ask != 0 && change.Ask == base.Facts.People.Responsible:
		return change, fault.New(fault.Conflict, "event.already_responsible", "Name", w.home.Name(change.Ask))
	case unchanged && (request.Action == event.AskAgain || request.Action == event.HandOver):
		change.Facts = nil
	case unchanged:
		return change, fault.New(fault.Invalid, "event.no_change")
	}
	return change, w.checkApplies(e, command, change)
}

func (w *work) newTime(base event.Offer, request Request) (event.Change, error) {
	switch {
	case request.read != nil:
		return w.keepingRule(base, *request.read)
	case request.When != "":
		read, err := when.Move(request.When, base.Facts.Span, w.reading(base.Facts.Title))
		if err != nil {
			return event.Change{}, err
		}
		return w.keepingRule(base, read)
	case request.Span != nil && (request.Span.Length() < 0 || !request.Span.Due(w.home.Zone).After(w.now)):
		return event.Change{}, fault.New(fault.Invalid, "event.passed")
	case request.Span != nil:
		return w.keepingRule(base, when.Result{Reading: when.Reading{Span: *request.Span}})
	case request.OtherReading && base.Other == nil:
		return event.Change{}, fault.New(fault.Conflict, "event.not_now")
	case request.OtherReading:
		read := when.Result{Reading: when.Reading{Span: base.Other.Span, Rule: base.Other.Rule}}
		read.Other = &when.Reading{Span: base.Facts.Span, Rule: base.Details().Rule}
		if base.Series != nil {
			read.Zone = base.Series.Zone
		}
		return w.keepingRule(base, read)
	}
	return event.Change{Facts: &base.Facts}, nil
}

// keepingRule is retimed, and lets the rule of a proposed series follow its first date.
func (w *work) keepingRule(base event.Offer, read when.Result) (event.Change, error) {
	change, err := w.retimed(base.Facts, read)
	if err != nil || base.Series == nil || change.Series != nil || change.Facts.Span.Equal(base.Facts.Span) {
		return change, err
	}
	moved, err := ics.Reschedule(base.Details(), change.Facts.Span)
	moved.Facts = event.Facts{}
	change.Series = &moved
	return change, err
}

// checkApplies refuses at once a change that could not be carried out when it is accepted.
func (w *work) checkApplies(e event.Event, command event.Command, change event.Change) error {
	if e.Agreed == nil || change.Facts == nil {
		return nil
	}
	offer := event.Offer{Occurrence: command.Occurrence, Scope: command.Scope, Was: command.Facts}
	if command.Action == event.AskAgain {
		offer = *e.Unanswered(command.Card)
	} else if e.Offer != nil {
		offer = *e.Offer
	}
	offer.Facts, offer.Series = *change.Facts, cmp.Or(change.Series, offer.Series)
	_, _, err := w.revise(*e.Agreed, offer)
	return err
}
