package event

import (
	"cmp"
	"slices"

	"pencil/internal/fault"
)

// effect turns next, a copy of was in the row's next state, into the outcome of c.
type effect func(next *Event, was Event, c Command) error

func accept(next *Event, was Event, c Command) error {
	offer := *was.Offer
	if offer.Asks || was.Agreed == nil && offer.Facts.People.Responsible == 0 {
		offer.Facts.People = offer.Facts.People.takenBy(c.By.ID)
	}
	next.Offer = nil
	if was.Agreed == nil {
		next.Agreed = new(offer.Details())
		return nil
	}
	return next.revise(offer, c)
}

// refuse drops the ask, unless there is someone left who may yet say Yes.
func refuse(next *Event, was Event, c Command) error {
	offer := *was.Offer
	offer.Refused = append(slices.Clone(offer.Refused), c.By.ID)
	next.Offer = &offer
	if offer.WaitsOn == 0 && next.hasTaker(c.Adults) {
		next.State, next.Unchanged = NeedsConfirmation, was.Unchanged+1
		return nil
	}
	next.dropOffer()
	return nil
}

func drop(next *Event, _ Event, _ Command) error {
	next.dropOffer()
	return nil
}

// counter changes the terms of an open offer and passes the turn on.
func counter(next *Event, was Event, c Command) error {
	offer := was.Offer.changed(c.Change)
	if offer.Asks {
		offer.Facts.People = offer.Facts.People.takenBy(c.By.ID)
	}
	offer.By, offer.Asks, offer.Refused = c.By.ID, false, nil
	if offer.Facts.People.Pair() || was.Agreed != nil {
		offer.WaitsOn = offer.turn()
	}
	next.Offer = &offer
	return nil
}

// correct lets the asker mend an ask. Those who said No are asked afresh.
func correct(next *Event, was Event, c Command) error {
	offer := was.Offer.changed(c.Change)
	offer.Refused = nil
	next.Offer = &offer
	return nil
}

func propose(next *Event, _ Event, c Command) error {
	next.Offer = new(c.offer().changed(c.Change))
	return nil
}

func proposeCancel(next *Event, _ Event, c Command) error {
	offer := c.offer()
	offer.Removes, offer.Quote = true, c.Change.Quote
	next.Offer = &offer
	return nil
}

func cancel(next *Event, _ Event, c Command) error {
	offer := c.offer()
	offer.Removes = true
	return next.revise(offer, c)
}

func cover(next *Event, _ Event, c Command) error {
	offer := c.offer()
	offer.Facts.People = offer.Facts.People.takenBy(c.By.ID)
	return next.revise(offer, c)
}

// handOver asks for a new responsible adult. Taking it on oneself is an ordinary change.
func handOver(next *Event, _ Event, c Command) error {
	offer := c.offer().changed(c.Change)
	people := offer.Facts.People
	if c.Change.Ask == c.By.ID {
		people.Asker = 0
		next.State = Pending
	} else {
		people.Asker = c.By.ID
		offer.Asks, offer.WaitsOn = true, c.Change.Ask
	}
	people.Responsible, people.NeedsCover = c.Change.Ask, false
	offer.Facts.People = people
	next.Offer = &offer
	if offer.Asks && !next.hasTaker(c.Adults) {
		return fault.New(fault.Invalid, "event.nobody_to_ask")
	}
	return nil
}

// handBack takes effect at once, and then asks the other adults.
func handBack(next *Event, _ Event, c Command) error {
	offer := c.offer()
	people := &offer.Facts.People
	people.Responsible, people.Asker, people.NeedsCover = 0, cmp.Or(people.Asker, c.By.ID), true
	if err := next.revise(offer, c); err != nil {
		return err
	}
	offer.Was, offer.Asks, offer.WaitsOn = offer.Facts, true, 0
	next.State, next.Offer = NeedsConfirmation, &offer
	return nil
}

func askAgain(next *Event, was Event, c Command) error {
	offer := *was.Unanswered(c.Card)
	if i := was.lapsedAt(c.Card); i >= 0 {
		next.Lapsed = slices.Delete(slices.Clone(was.Lapsed), i, i+1)
		if !offer.Asks { // the event may have changed hands since
			offer.WaitsOn = offer.turn()
		}
	}
	if c.Change.Facts != nil {
		// New terms are the offer of whoever gives them, so they go to the other side.
		offer = offer.changed(c.Change)
		if offer.Asks && offer.WaitsOn == 0 && offer.By != c.By.ID && offer.Facts.People.Asker != c.By.ID {
			offer.WaitsOn, offer.Facts.People = c.By.ID, offer.Facts.People.takenBy(c.By.ID) // as with Counter
		}
		if people := offer.Facts.People; people.Pair() && offer.WaitsOn == c.By.ID {
			offer.By, offer.WaitsOn, offer.Asks = c.By.ID, people.turnAfter(c.By.ID), c.By.ID == people.Asker
		}
	}
	offer.Refused = nil
	next.Offer, next.Dropped, next.Expired, next.State = &offer, nil, false, offer.state()
	if !next.hasTaker(c.Adults) {
		return fault.New(fault.Invalid, "event.nobody_to_ask")
	}
	return nil
}

func undo(next *Event, was Event, _ Command) error {
	before := was.Undo.Before
	next.State, next.Agreed, next.Offer = before.State, before.Agreed, before.Offer
	next.Dropped, next.Expired, next.Lapsed = before.Dropped, before.Expired, before.Lapsed
	return nil
}

// offer starts a change to the date in question that alters nothing yet.
func (c Command) offer() Offer {
	return Offer{
		By: c.By.ID, WaitsOn: c.Facts.People.turnAfter(c.By.ID),
		Occurrence: c.Occurrence, Scope: c.Scope, Was: c.Facts, Facts: c.Facts,
	}
}

func (o Offer) changed(c Change) Offer {
	if c.Facts != nil {
		if !c.Facts.Span.Equal(o.Facts.Span) {
			o.Other = c.Other
		}
		o.Facts = *c.Facts
	}
	if c.Series != nil && o.Occurrence != Whole { // a new rule is never for one date, nor for those that have been
		o.Scope = Rest
	}
	o.Series, o.Quote = cmp.Or(c.Series, o.Series), cmp.Or(c.Quote, o.Quote)
	return o
}

// turn is whom new terms wait on: the other of the two that they would have or, failing that, that the event has.
func (o Offer) turn() MemberID {
	if o.Facts.People.Pair() {
		return o.Facts.People.turnAfter(o.By)
	}
	return o.Was.People.turnAfter(o.By)
}

func (o Offer) state() State {
	if o.Asks {
		return NeedsConfirmation
	}
	return Pending
}

// revise applies an offer to the agreed version. A cancelled event keeps its last one.
func (e *Event) revise(o Offer, c Command) error {
	agreed, err := c.Revise(*e.Agreed, o)
	switch {
	case err != nil:
		return err
	case agreed == nil:
		e.State = Cancelled
	default:
		e.State, e.Agreed = Confirmed, agreed
	}
	return nil
}

// dropOffer leaves the event as it was agreed, if it ever was.
func (e *Event) dropOffer() {
	if e.Agreed == nil {
		e.Dropped = e.Offer
	} else {
		e.State = Confirmed
	}
	e.Offer = nil
}

// hasTaker reports whether the open offer waits on any of the adults.
func (e Event) hasTaker(adults []Person) bool { return slices.ContainsFunc(adults, e.WaitsOn) }
