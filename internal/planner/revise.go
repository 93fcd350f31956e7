package planner

import (
	"cmp"
	"slices"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/ics"
)

// revise applies an offer to the agreed version; revised is nil if nothing is left of it.
// A change to the rest of a series also returns the earlier dates, as a series of their own.
func (w *work) revise(agreed event.Details, offer event.Offer) (revised, earlier *event.Details, err error) {
	if agreed.Repeats() && offer.Scope == event.One && offer.Series == nil {
		revised, err = w.reviseOne(agreed, offer)
		return revised, nil, err
	}
	// A new rule cannot speak for dates that have been.
	fromThen := offer.Scope == event.Rest || offer.Series != nil
	if !fromThen {
		return w.reviseEvery(agreed, offer)
	}
	return w.reviseFrom(agreed, offer.Occurrence, offer)
}

// reviseEvery changes all the dates of a series. Where moving them all would miss the date
// that was offered, or bring back one that has been, the earlier dates stay as they are.
func (w *work) reviseEvery(agreed event.Details, offer event.Offer) (revised, earlier *event.Details, err error) {
	revised, earlier, err = w.reviseFrom(agreed, event.Whole, offer)
	if !agreed.Repeats() || offer.Facts.Span.Equal(offer.Was.Span) {
		return revised, earlier, err
	}
	next, _ := ics.Next(plain(agreed), w.now, w.home.Zone)
	for _, cut := range []event.Occurrence{next.Occurrence, offer.Occurrence} {
		if err == nil && (revised == nil || w.movedAsOffered(agreed, *revised, offer)) {
			break
		}
		revised, earlier, err = w.reviseFrom(agreed, cut, offer)
	}
	return revised, earlier, err
}

// movedAsOffered reports whether a moved series has the offered date, and no more dates to come ahead of it than before.
func (w *work) movedAsOffered(was, moved event.Details, offer event.Offer) bool {
	ahead := func(series event.Details, date event.Span) int {
		start, _ := date.In(w.home.Zone)
		return len(w.expand(0, plain(series), w.now, event.Later(start, w.now)))
	}
	_, has := ics.At(plain(moved), event.OccurrenceAt(offer.Facts.Span.Start))
	return has && ahead(moved, offer.Facts.Span) <= ahead(was, offer.Was.Span)
}

// reviseFrom applies an offer to the dates from cut on, or with Whole to all.
func (w *work) reviseFrom(agreed event.Details, cut event.Occurrence, offer event.Offer) (revised, earlier *event.Details, err error) {
	if agreed.Repeats() && !ics.IsFirst(agreed, cut) {
		before, rest, err := ics.Split(agreed, cut)
		if err != nil || offer.Removes {
			return &before, nil, err
		}
		agreed, earlier = rest, &before
	}
	if offer.Removes {
		return nil, nil, nil
	}
	agreed, err = w.reviseAll(agreed, offer)
	return &agreed, earlier, err
}

func (w *work) reviseOne(agreed event.Details, offer event.Offer) (*event.Details, error) {
	facts, exists := ics.At(agreed, offer.Occurrence)
	if !exists {
		return nil, fault.New(fault.Conflict, "event.no_such_date")
	}
	x := event.Exception{Occurrence: offer.Occurrence, Facts: facts.Overlay(offer.Was, offer.Facts)}
	if offer.Removes {
		x = event.Exception{Occurrence: offer.Occurrence, Skipped: true}
	}
	agreed = ics.Except(agreed, x)
	first, _, _ := ics.Extent(agreed)
	if _, left := ics.Next(agreed, first, w.home.Zone); !left {
		return nil, nil
	}
	return &agreed, nil
}

func (w *work) reviseAll(agreed event.Details, offer event.Offer) (event.Details, error) {
	old := agreed.Facts
	agreed.Facts = old.Overlay(offer.Was, offer.Facts)
	if offer.Series != nil {
		agreed.Span = offer.Facts.Span
		offer.Facts = agreed.Facts
		return offer.Details(), nil
	}
	if !agreed.Repeats() {
		return agreed, nil
	}
	agreed.Span = old.Span
	agreed.Exceptions = slices.Clone(agreed.Exceptions)
	for i, x := range agreed.Exceptions {
		if !x.Skipped { // it keeps what set it apart, and follows the series in all else
			agreed.Exceptions[i].Facts = agreed.Facts.Overlay(old, x.Facts)
			agreed.Exceptions[i].Facts.Span = x.Facts.Span
		}
	}
	if offer.Facts.Span.Equal(offer.Was.Span) {
		return agreed, nil
	}
	return w.moveSeries(agreed, offer.Was.Span, offer.Facts.Span)
}

// moveSeries moves every date as one of them moves. An hour chosen here
// follows the household's clock; a change of day leaves the series in its zone.
func (w *work) moveSeries(series event.Details, from, to event.Span) (event.Details, error) {
	own, err := household.LoadZone(cmp.Or(series.Zone, "UTC"))
	if err != nil || from.AllDay { // a zone with no name is taken to change its clocks with the household's
		own = w.home.Zone
	}
	days := daysBetween(from, series.Span, own)
	sameHour := shiftDays(from, daysBetween(from, to, w.home.Zone), w.home.Zone).Start.Equal(to.Start)
	if to.AllDay || !from.AllDay && sameHour {
		return ics.Reschedule(series, shiftDays(to, days, own))
	}
	return ics.RescheduleIn(series, shiftDays(to, days, w.home.Zone), w.home.Zone.String())
}

// settled is a newly agreed version in the form in which a calendar gives it back,
// so that the next sync finds no difference. A time set here follows the household's clock.
func (w *work) settled(was *event.Details, agreed event.Details) *event.Details {
	if agreed.Zone == "" && (was == nil || was.Span.AllDay) {
		agreed.Zone = w.home.Zone.String()
	}
	return new(ics.Canonical(agreed))
}

// restOf is a series without the earlier dates that were split off it, if any.
func (w *work) restOf(series event.Details, earlier *event.Details) event.Details {
	if earlier != nil {
		series, _ = ics.CutOff(series, *earlier, w.home.Zone)
	}
	return series
}

// splitOff keeps the earlier dates of a series as an event of their own.
func (w *work) splitOff(series event.Event, earlier event.Details) (event.ID, error) {
	part := event.Imported(series.Kind, series.Origin, ics.Canonical(earlier), w.now)
	part.Maker, part.SplitFrom = series.Maker, series.ID
	part.Lapsed = slices.DeleteFunc(slices.Clone(series.Lapsed), func(o event.Offer) bool { return o.Scope == event.All })
	err := w.commit(event.Event{}, &part, event.Record{Action: event.Split, Scope: event.All, Facts: earlier.Facts})
	return part.ID, err
}

// rejoin takes away a split-off part, whose dates an Undo has given back to its series.
func (w *work) rejoin(id event.ID) error {
	part, err := w.tx.Event(id)
	if err != nil {
		return err
	}
	if part.Version > 1 {
		return fault.New(fault.Conflict, "event.not_now")
	}
	gone := part.Next(w.now)
	gone.State, gone.Archived = event.Cancelled, true
	return w.commit(part, &gone, event.Record{Action: event.Split, Scope: event.All, Facts: part.Agreed.Facts, Removes: true})
}
