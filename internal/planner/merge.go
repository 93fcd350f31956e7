package planner

import (
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/ics"
)

// merge is event.Merge for series whose dates may have changed on the calendar. What
// was arranged for one date goes with that date when it moves, and ends when it is gone.
func merge(base, ours, theirs event.Details) (event.Details, []event.Field) {
	if ours.Span.Equal(base.Span) {
		movedBase, baseMoved := follow(base, theirs)
		if movedOurs, moved := follow(ours, theirs); moved && baseMoved {
			base, ours = movedBase, movedOurs
		}
	}
	merged, conflicts := event.Merge(base, ours, theirs)
	merged.Exceptions = slices.DeleteFunc(merged.Exceptions, func(x event.Exception) bool {
		_, onCalendar := theirs.Exception(x.Occurrence)
		_, had := ics.At(plain(ours), x.Occurrence)
		_, has := ics.At(plain(merged), x.Occurrence)
		return !onCalendar && had && !has
	})
	// A calendar app that drops an override knows nothing of who had taken that date.
	for _, x := range ours.Exceptions {
		if x.Skipped || x.Facts.People.Equal(ours.People) || !merged.Repeats() {
			continue
		}
		if facts, exists := ics.At(merged, x.Occurrence); exists && !facts.People.Equal(x.Facts.People) {
			facts.People = x.Facts.People
			merged = merged.WithException(event.Exception{Occurrence: x.Occurrence, Facts: facts})
		}
	}
	return merged, conflicts
}

// follow moves a series to where another version of it starts. One that
// only starts with a later of the same dates has not moved.
func follow(series, to event.Details) (moved event.Details, ok bool) {
	if !series.Repeats() || !to.Repeats() {
		return series, false
	}
	if _, sameDates := ics.At(plain(series), event.OccurrenceAt(to.Span.Start)); sameDates {
		return series, false
	}
	moved, err := ics.RescheduleIn(series, to.Span, to.Zone)
	return moved, err == nil
}

// followOffer keeps an offer with its dates when a series, or the rest of one, has changed.
func followOffer(offer event.Offer, series, to event.Details) event.Offer {
	if _, exists := ics.At(series, offer.Occurrence); !exists {
		return offer
	}
	offer.Occurrence = followDate(series, to, offer.Occurrence)
	if offer.Series == nil {
		return offer
	}
	// A pause holds a copy of the dates after it, which would overwrite what has changed in them.
	back := event.OccurrenceAt(offer.Facts.Span.Start)
	if _, copied, err := ics.Split(series, back); err != nil || !seriesOf(copied).Equal(*offer.Series) {
		return offer
	}
	if next, comes := ics.Next(plain(to), followDate(series, to, back).Start(), time.UTC); !comes {
		offer.Series, offer.Facts.Span, offer.Removes = nil, offer.Was.Span, true
	} else if _, rest, err := ics.Split(to, next.Occurrence); err == nil {
		offer.Series, offer.Facts.Span = seriesOf(rest), rest.Span
	}
	return offer
}

// followOffers is followOffer for each.
func followOffers(offers []event.Offer, series, to event.Details) (followed []event.Offer) {
	for _, offer := range offers {
		followed = append(followed, followOffer(offer, series, to))
	}
	return followed
}

// followDate returns the name that a date of a series has in a version that may have moved.
func followDate(series, to event.Details, date event.Occurrence) event.Occurrence {
	series.Exceptions = []event.Exception{{Occurrence: date, Skipped: true}}
	if moved, ok := follow(series, to); ok && date != event.Whole {
		return moved.Exceptions[0].Occurrence
	}
	return date
}
