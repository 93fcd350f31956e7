package event

import (
	"slices"
	"time"
)

// New returns the first version of a proposed event.
func New(kind Kind, maker MemberID, offer Offer, now time.Time) Event {
	return Event{Version: 1, Kind: kind, Maker: maker, State: offer.state(), Offer: &offer, ChangedAt: now.UTC()}
}

// Imported returns the first version of an event that is already on a calendar.
func Imported(kind Kind, origin string, details Details, now time.Time) Event {
	return Event{Version: 1, Kind: kind, Origin: origin, State: Confirmed, Agreed: &details, ChangedAt: now.UTC()}
}

// Deadline is when the open offer expires: after the wait, or when the old or
// the new time arrives if that is sooner. A time that had passed already at the
// last change does not count, so an event under way can still be changed.
func (e Event) Deadline(wait time.Duration, zone *time.Location) time.Time {
	deadline := e.ChangedAt.Add(wait)
	for _, span := range []Span{e.Offer.Was.Span, e.Offer.Facts.Span} {
		if due := span.Due(zone); due.After(e.ChangedAt) && due.Before(deadline) {
			deadline = due
		}
	}
	return deadline
}

// Due is the last moment for agreeing on a span: its start, or the end of an all-day one.
func (s Span) Due(zone *time.Location) time.Time {
	start, end := s.In(zone)
	if s.AllDay {
		return end
	}
	return start
}

// Expire drops the open offer for lack of an answer.
func (e Event) Expire(now time.Time) Event {
	next := e.Abandon(now)
	if e.Agreed == nil {
		next.Expired = true
	} else {
		next.Lapsed = append(slices.Clone(e.Lapsed), *e.Offer)
	}
	return next
}

// Abandon drops the open offer because it can no longer be answered.
func (e Event) Abandon(now time.Time) Event {
	next := e.Next(now)
	next.State = Cancelled
	if e.State == NeedsConfirmation {
		next.State = Declined
	}
	next.dropOffer()
	return next
}

// WithoutCoverCall returns the event with its open offer set aside, if that only asks who
// can cover. Nothing is lost by that: the date needs cover, and takes a Yes, either way.
func (e Event) WithoutCoverCall() (_ Event, had bool) {
	if o := e.Offer; o == nil || e.Agreed == nil || !o.Asks || !o.Facts.People.NeedsCover {
		return e, false
	}
	e.State, e.Offer, e.Undo = Confirmed, nil, nil
	return e, true
}

// Stranded reports whether an offer is open that none of the adults can answer.
func (e Event) Stranded(adults []Person) bool { return e.Offer != nil && !e.hasTaker(adults) }

// Index is what the store needs to find an event again without reading them all.
type Index struct {
	First, Last    time.Time // no date of it, agreed or proposed, lies outside
	Watched        bool      // the clock has yet to nudge, expire or archive it, or to end its Undo
	UnsettledUntil time.Time // the end of its last date that expired or needs cover
}
