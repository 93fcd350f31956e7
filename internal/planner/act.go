package planner

import (
	"cmp"
	"fmt"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/when"
	"pencil/store"
)

// Request is an action on an event.
type Request struct {
	Event   event.ID
	Version int // as the person saw it; zero: whatever stands
	Action  event.Action
	// Occurrence and Scope choose dates of a series. An Occurrence alone means
	// that one, and neither means all. An open offer keeps those that it was made with.
	Occurrence event.Occurrence
	Scope      event.Scope

	// The new terms of Counter, Modify, Reschedule, HandOver and AskAgain. At most one of the first three gives the time.
	When         string      // "4pm" keeps the day, and "Friday" the hour
	Span         *event.Span // such as a free time that was offered
	OtherReading bool        // the second reading of the words that gave the open offer its time
	Title        *string
	Location     *string
	For          *string // members' names
	Ask          string  // for HandOver: a member's name; empty or Anyone asks all the others

	read *when.Result // the time of a Reword, which keeps nothing of the old one
}

// Act does what the state machine says of a request. A stale version or an action
// that is not possible now is a Conflict; one that is someone else's is Forbidden.
func (p *Planner) Act(tx *store.Tx, actor Actor, request Request) (Outcome, error) {
	return p.command(tx, actor, func(w *work, by event.Person) (Outcome, error) { return w.act(by, request) })
}

// Check returns the refusal that Act would give before looking at any new terms.
// It tells whether to ask a person for them.
func (p *Planner) Check(tx *store.Tx, actor Actor, request Request) error {
	actor.Key = ""
	_, err := p.command(tx, actor, func(w *work, by event.Person) (Outcome, error) {
		e, err := tx.Event(request.Event)
		if err == nil {
			_, _, err = w.prepare(by, e, request)
		}
		return Outcome{}, err
	})
	return err
}

// Seen is an event at the version that a list showed.
type Seen struct {
	Event   event.ID `json:"event"`
	Version int      `json:"version"`
}

// AnswerAll says yes or no to each listed version, and returns a refusal or nil for each.
func (p *Planner) AnswerAll(tx *store.Tx, actor Actor, listed []Seen, yes bool) ([]error, error) {
	refusals := make([]error, len(listed))
	for i, seen := range listed {
		each := Actor{Member: actor.Member, Source: actor.Source}
		if actor.Key != "" {
			each.Key = fmt.Sprintf("%s:%d", actor.Key, seen.Event)
		}
		e, err := tx.Event(seen.Event)
		if err == nil && !e.State.Open() {
			err = fault.New(fault.Conflict, "event.not_now")
		}
		if err == nil {
			_, err = p.Act(tx, each, Request{Event: seen.Event, Version: seen.Version, Action: e.Answer(yes)})
		}
		if err != nil && fault.As(err) == nil {
			return nil, err
		}
		refusals[i] = err
	}
	return refusals, nil
}

func (w *work) act(by event.Person, request Request) (Outcome, error) {
	stored, err := w.tx.Event(request.Event)
	if err != nil {
		return Outcome{}, err
	}
	was, command, err := w.prepare(by, stored, request)
	if err != nil {
		return Outcome{}, err
	}
	if command.Change, err = w.terms(was, command, request); err != nil {
		return Outcome{}, err
	}
	var earlier *event.Details
	command.Revise = func(agreed event.Details, offer event.Offer) (revised *event.Details, err error) {
		revised, earlier, err = w.revise(agreed, offer)
		return revised, err
	}
	next, err := was.Do(command)
	if err != nil {
		return Outcome{}, err
	}
	if next.Agreed != nil && next.Agreed != was.Agreed && request.Action != event.Undo {
		next.Agreed = w.settled(was.Agreed, *next.Agreed)
		next.Lapsed = followOffers(next.Lapsed, w.restOf(was.Details(), earlier), *next.Agreed)
	}
	if earlier != nil {
		if next.Undo.SplitTo, err = w.splitOff(was, *earlier); err != nil {
			return Outcome{}, err
		}
	}
	if request.Action == event.Undo && was.Undo.SplitTo != 0 {
		if err := w.rejoin(was.Undo.SplitTo); err != nil {
			return Outcome{}, err
		}
	}
	record := w.recordOf(command, was, next)
	if err := w.commit(stored, &next, record); err != nil {
		return Outcome{}, err
	}
	if request.Action == event.Undo { // it may have brought back someone who has left since
		next, err = w.release(next)
	}
	return Outcome{Event: next, Occurrence: shownAt(record)}, err
}

// prepare finds the date in question, and checks that the action is open to the person.
// It returns the event to act on, since a call for cover gives way to any other change.
func (w *work) prepare(by event.Person, e event.Event, request Request) (_ event.Event, command event.Command, err error) {
	e, command.Action = w.withoutBygones(e), request.Action
	if plain, had := e.WithoutCoverCall(); had && request.Action != event.Undo && startsChange(e, request) {
		e = plain
	}
	switch {
	case request.Version != 0 && !e.Current(request.Version):
		return e, command, fault.New(fault.Conflict, "event.stale")
	case e.Offer != nil && !w.now.Before(e.Deadline(w.ExpireAfter, w.home.Zone)):
		return e, command, fault.New(fault.Conflict, "event.too_late")
	case e.Offer != nil && e.Agreed != nil && request.Action != event.Undo && startsChange(e, request):
		return e, command, fault.New(fault.Conflict, "event.change_open", "Title", e.Agreed.Title)
	}
	var exists bool
	if command.Scope, err = scopeOf(e, request); err != nil {
		return e, command, err
	}
	command.Situation, exists = w.situation(e, request.Occurrence, command.Scope)
	command.By = by
	if !exists && e.Offer == nil && request.Action != event.Undo && request.Action != event.AskAgain {
		return e, command, fault.New(fault.Conflict, "event.no_such_date")
	}
	return e, command, e.Check(request.Action, command.Situation)
}

// startsChange reports whether a request is for something other than the open offer.
func startsChange(e event.Event, request Request) bool {
	switch request.Action {
	case event.Reschedule, event.Cancel, event.HandBack, event.HandOver, event.ProposeCancel:
		return true
	default:
		return !e.Offer.Concerns(request.Occurrence)
	}
}

func scopeOf(e event.Event, request Request) (event.Scope, error) {
	switch {
	case request.Scope != "" && request.Scope != event.All && request.Scope != event.One && request.Scope != event.Rest:
		return "", fault.New(fault.Invalid, "event.bad_scope", "Scope", string(request.Scope))
	case e.Agreed == nil || !e.Agreed.Repeats():
		return event.All, nil
	case request.Occurrence == event.Whole:
		return cmp.Or(request.Scope, event.All), nil
	default:
		return cmp.Or(request.Scope, event.One), nil
	}
}
