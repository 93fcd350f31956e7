package planner

import (
	"slices"
	"strings"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/store"
)

// Rewording is what an edited message now proposes.
type Rewording struct {
	Proposal
	// Whole says that the message gave the place and whom it is for. Otherwise the event keeps its own.
	Whole bool
}

// Unheard reports whether an event is still only a proposal on which nobody but its maker has had a say.
// Only then does it follow an edit of the message that made it.
func Unheard(tx *store.Tx, e event.Event, maker event.MemberID) (bool, error) {
	history, err := tx.History(e.ID)
	byOther := func(r event.Record) bool { return r.By != 0 && r.By != maker }
	return err == nil && e.Agreed == nil && e.Offer != nil && !slices.ContainsFunc(history, byOther), err
}

// Fits reports whether Reword can make an open event into the proposal: it must
// ask the same people, be as tentative, and repeat only if the event does.
func (p Proposal) Fits(e event.Event, home household.Household, repeats bool) bool {
	switch {
	case repeats != (e.Offer.Series != nil):
		return false
	case p.Ask == "":
		return !e.Offer.Asks && e.Offer.WaitsOn == e.Offer.By && p.Hold == (e.Kind == event.Hold)
	}
	asked, err := home.Named(p.Ask)
	return (err == nil || strings.EqualFold(p.Ask, Anyone)) && asked.ID == e.Offer.WaitsOn
}

// Reword is a Modify that gives an open event the terms that Propose would read. It is no error if they are the same.
func (p *Planner) Reword(tx *store.Tx, actor Actor, id event.ID, words Rewording) error {
	_, err := p.command(tx, actor, func(w *work, by event.Person) (Outcome, error) {
		offer, read, err := w.draft(words.Proposal)
		if err != nil {
			return Outcome{}, err
		}
		request := Request{Event: id, Action: event.Modify, Title: &offer.Facts.Title, read: &read}
		if words.Whole {
			request.Location, request.For = &words.Location, &words.For
		}
		return w.act(by, request)
	})
	if refusal := fault.As(err); refusal != nil && refusal.ID == "event.no_change" {
		return nil
	}
	return err
}
