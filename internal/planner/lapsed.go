package planner

import (
	"slices"
	"time"

	"pencil/internal/event"
)

// stillLapsed returns those of an event's expired changes that its new version leaves
// unsettled, each on top of what is agreed now, so that it can be asked again.
func (w *work) stillLapsed(e event.Event) (lapsed []event.Offer) {
	if !e.Booked() {
		return nil
	}
	for _, old := range e.Lapsed {
		offer, stands := w.rebased(e, old)
		replaced := e.Offer != nil && e.Offer.Replaces(offer)
		if stands && !replaced && !old.AnsweredBy(offer.Was) && w.lastToSettle(offer).After(w.now) {
			lapsed = append(lapsed, offer)
		}
	}
	return lapsed
}

// withoutBygones returns a series without the expired changes whose dates are over, which would hide those to come.
func (w *work) withoutBygones(e event.Event) event.Event {
	if len(e.Lapsed) > 0 && e.Agreed.Repeats() {
		e.Lapsed = slices.DeleteFunc(slices.Clone(e.Lapsed), func(o event.Offer) bool { return !w.lastToSettle(o).After(w.now) })
	}
	return e
}

// lastToSettle is the end of the last date that an offer was about.
func (w *work) lastToSettle(offer event.Offer) time.Time {
	_, old := offer.Was.Span.In(w.home.Zone)
	_, proposed := offer.Facts.Span.In(w.home.Zone)
	return event.Later(old, proposed)
}
