package planner

import (
	"slices"

	"pencil/internal/event"
	"pencil/internal/member"
	"pencil/store"
)

// Pending is everything that the household has yet to settle, each list soonest first.
// Its cards carry no warnings of clashes.
type Pending struct {
	Open       []Card // somebody has to answer
	NeedsCover []Card // handed back, and nobody is being asked any more
	NotSettled []Card // expired, with its date still to come
}

// WaitingOn returns the open cards that it is a member's turn to answer.
func (p Pending) WaitingOn(m member.Member) []Card {
	return slices.DeleteFunc(slices.Clone(p.Open), func(c Card) bool { return !c.Event.WaitsOn(m.Person()) })
}

// Pending lists what is open, expired or without cover.
func (p *Planner) Pending(tx *store.Tx) (Pending, error) {
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return Pending{}, err
	}
	return w.pending()
}

func (w *work) pending() (pending Pending, err error) {
	watched, err := w.tx.WatchedEvents()
	if err != nil {
		return pending, err
	}
	for _, e := range watched {
		if e.Offer != nil {
			pending.Open = append(pending.Open, w.bareCard(e, e.Offer.ShownAt()))
		}
		pending.NeedsCover = append(pending.NeedsCover, w.uncovered(e)...)
		unsettled, err := w.notSettled(e)
		if err != nil {
			return pending, err
		}
		pending.NotSettled = append(pending.NotSettled, unsettled...)
	}
	for _, cards := range [][]Card{pending.Open, pending.NeedsCover, pending.NotSettled} {
		slices.SortStableFunc(cards, func(a, b Card) int { return a.Facts.Span.Start.Compare(b.Facts.Span.Start) })
	}
	return pending, nil
}

// notSettled returns a card for the event, or for each of its dates, on which an offer expired and none is open.
func (w *work) notSettled(e event.Event) (cards []Card, err error) {
	listed := map[event.Occurrence]bool{}
	for _, offer := range e.AllUnanswered() {
		if listed[offer.ShownAt()] || offer.Was.People.NeedsCover || !w.lastToSettle(offer).After(w.now) {
			continue
		}
		again, err := w.arrangedAgain(e, offer)
		if err != nil {
			return nil, err
		}
		if card := w.bareCard(e, offer.ShownAt()); card.Expired && !again {
			cards, listed[offer.ShownAt()] = append(cards, card), true
		}
	}
	return cards, nil
}

// arrangedAgain reports whether another event holds what was offered for one that was never agreed.
func (w *work) arrangedAgain(e event.Event, offer event.Offer) (bool, error) {
	if e.Agreed != nil {
		return false, nil
	}
	day, err := w.entriesOn(offer.Facts.Span)
	return slices.ContainsFunc(day, func(entry Entry) bool { return entry.Kind != event.Feed && entry.duplicates(offer) }), err
}

// uncovered returns a card for the event, or for each of its dates, that needs cover and is not being asked about.
func (w *work) uncovered(e event.Event) (cards []Card) {
	if !e.Booked() {
		return nil
	}
	occurrences := []event.Occurrence{event.Whole}
	if !e.Agreed.People.NeedsCover {
		for _, x := range e.Agreed.Exceptions {
			if x.Facts.People.NeedsCover {
				occurrences = append(occurrences, x.Occurrence)
			}
		}
	}
	for _, occurrence := range occurrences {
		card := w.bareCard(e, occurrence)
		if _, end := card.Facts.Span.In(w.home.Zone); card.Offer == nil && card.Facts.People.NeedsCover && end.After(w.now) {
			cards = append(cards, card)
		}
	}
	return cards
}
