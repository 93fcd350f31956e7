package planner

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/ics"
)

// stillLapsed returns those of an event's expired changes that its new version leaves
// unsettled, each on top of what is agreed now, so that it can be asked again.
func (w *work) stillLapsed(e event.Event) (lapsed []event.Offer) {
	if !e.Booked() {
		return nil
	}
	for _, old := range e.Lapsed {
		old.Occurrence = w.dateOnDayOf(*e.Agreed, old)
		offer, stands := w.rebased(e, old)
		replaced := e.Offer != nil && e.Offer.Replaces(offer)
		if stands && !replaced && !old.AnsweredBy(offer.Was) && w.lastToSettle(offer).After(w.now) {
			lapsed = append(lapsed, offer)
		}
	}
	return lapsed
}

// dateOnDayOf finds an offer's date in a series whose hour may have changed since.
func (w *work) dateOnDayOf(series event.Details, offer event.Offer) event.Occurrence {
	if _, exists := ics.At(series, offer.Occurrence); exists {
		return offer.Occurrence
	}
	from, to := w.dayOf(offer.Was.Span)
	if dates := w.expand(0, series, from, to); len(dates) == 1 {
		return dates[0].Occurrence
	}
	return offer.Occurrence
}

// lastToSettle is the end of the last date that an offer was about.
func (w *work) lastToSettle(offer event.Offer) time.Time {
	_, old := offer.Was.Span.In(w.home.Zone)
	_, proposed := offer.Facts.Span.In(w.home.Zone)
	return event.Later(old, proposed)
}
