package planner

import (
	"slices"

	"pencil/internal/event"
	"pencil/internal/ics"
	"pencil/internal/outbox"
	"pencil/store"
)

// Origin is the calendar or feed on which an event was first seen.
type Origin struct {
	Name string
	Feed bool
	For  string // the name of the member whose events it holds, if it is one person's
}

// ForCalendar returns an event, and whether its agreed version belongs on a calendar.
func (p *Planner) ForCalendar(tx *store.Tx, id event.ID) (e event.Event, belongs bool, err error) {
	e, err = tx.Event(id)
	return e, err == nil && p.options.belongsOnCalendar(e), err
}

// Import adds an event that was made elsewhere, as confirmed. Nobody is told.
func (p *Planner) Import(tx *store.Tx, origin Origin, details event.Details) (event.ID, error) {
	w, err := p.begin(tx, Actor{Source: event.FromCalendar})
	if err != nil {
		return 0, err
	}
	var people event.People
	if m, err := w.home.Named(origin.For); err == nil {
		people.For = []event.MemberID{m.ID}
	}
	details.People = people
	details.Exceptions = slices.Clone(details.Exceptions)
	for i, x := range details.Exceptions {
		if !x.Skipped {
			details.Exceptions[i].Facts.People = people
		}
	}
	kind := event.Phone
	if origin.Feed {
		kind = event.Feed
	}
	e := event.Imported(kind, origin.Name, details, w.now)
	err = w.commit(event.Event{}, &e, event.Record{Action: event.Import, Scope: event.All, Facts: details.Facts})
	return e.ID, err
}

// CalendarEdited takes in what the calendar changed since base, the version last in step with it.
// Changes of ours that it has yet to get are kept, unless it changed the same field: then its value
// stands and the person is told. A Cancel that it has yet to get stands too. Nothing is written back.
func (p *Planner) CalendarEdited(tx *store.Tx, id event.ID, base, theirs event.Details) error {
	w, err := p.begin(tx, Actor{Source: event.FromCalendar})
	if err != nil {
		return err
	}
	was, err := tx.Event(id)
	if err != nil || was.Agreed == nil {
		return err
	}
	history, err := tx.History(id)
	if err != nil {
		return err
	}
	history = slices.DeleteFunc(history, func(r event.Record) bool { return r.Action == event.Archive })
	restored := history[len(history)-1].Action == event.Delete
	merged, conflicts := merge(base, *was.Agreed, theirs)
	if !restored && (was.State.Closed() || merged.Equal(*was.Agreed)) {
		return nil
	}
	next := was.Next(w.now)
	next.Agreed, next.Lapsed = &merged, followOffers(was.Lapsed, *was.Agreed, merged)
	if restored {
		next.State = event.Confirmed
	}
	if was.Offer != nil {
		next.Offer = new(followOffer(*was.Offer, *was.Agreed, merged))
		w.rebase(&next)
	}
	record := w.editRecord(*was.Agreed, merged)
	if err := w.commit(was, &next, record); err != nil || len(conflicts) == 0 {
		return err
	}
	for _, change := range slices.Backward(history) {
		if m, found := w.home.Member(change.By); found {
			record.Event, record.Version = id, next.Version
			return w.notify(m, outbox.Overruled, record, outbox.Notice{Fields: conflicts})
		}
	}
	return nil
}

// rebase keeps the open offer on top of a newly edited agreed version, or drops it if it no longer stands.
func (w *work) rebase(e *event.Event) {
	if offer, stands := w.rebased(*e, *e.Offer); stands {
		e.Offer = &offer
	} else {
		e.State, e.Offer = event.Confirmed, nil
	}
}

// rebased is an offer's own changes on top of what is agreed now. It stands
// unless its date is gone, or it has nothing left to change.
func (w *work) rebased(e event.Event, offer event.Offer) (_ event.Offer, stands bool) {
	if !e.Agreed.Repeats() {
		offer.Occurrence, offer.Scope = event.Whole, event.All
	}
	s, exists := w.situation(e, offer.Occurrence, offer.Scope)
	if !exists && offer.Scope == event.All {
		s, exists = w.situation(e, event.Whole, event.All)
	}
	offer.Occurrence, offer.Was, offer.Facts = s.Occurrence, s.Facts, s.Facts.Overlay(offer.Was, offer.Facts)
	return offer, exists && (!offer.Facts.Equal(offer.Was) || offer.Removes || offer.Asks || offer.Series != nil)
}

// editRecord describes an edit by the first coming date that it changed or, failing that, by the event as a whole.
func (w *work) editRecord(was, now event.Details) event.Record {
	if last, ends := ics.Last(now, w.home.Zone); ends && was.Rule != now.Rule && was.Span.Equal(now.Span) {
		_, end := last.Span.In(w.home.Zone)
		if lost, found := ics.Next(was, event.Later(end, w.now), w.home.Zone); found {
			return about(event.Edit, event.Offer{Occurrence: lost.Occurrence, Scope: event.Rest, Facts: lost.Facts, Removes: true})
		}
	}
	for _, x := range slices.Concat(now.Exceptions, was.Exceptions) {
		before, existed := factsAt(was, x.Occurrence, event.One)
		after, exists := factsAt(now, x.Occurrence, event.One)
		if !was.Facts.Equal(now.Facts) || !event.Later(before.Span.End, after.Span.End).After(w.now) || before.Equal(after) {
			continue
		}
		offer := event.Offer{Occurrence: x.Occurrence, Scope: event.One, Was: before, Facts: after}
		if existed && !exists {
			offer.Facts, offer.Removes = before, true
		}
		return about(event.Edit, offer)
	}
	before, _ := w.situation(event.Event{Agreed: &was}, event.Whole, event.All)
	after, _ := w.situation(event.Event{Agreed: &now}, event.Whole, event.All)
	return about(event.Edit, event.Offer{Scope: event.All, Was: before.Facts, Facts: after.Facts})
}

// CalendarDeleted cancels an event that was deleted on its calendar.
func (p *Planner) CalendarDeleted(tx *store.Tx, id event.ID) error {
	w, err := p.begin(tx, Actor{Source: event.FromCalendar})
	if err != nil {
		return err
	}
	was, err := tx.Event(id)
	if err != nil || !was.Booked() {
		return err
	}
	if _, err := tx.SetSyncTrouble(id, nil); err != nil {
		return err
	}
	next := was.Next(w.now)
	next.State, next.Offer = event.Cancelled, nil
	s, _ := w.situation(was, event.Whole, event.All)
	return w.commit(was, &next, event.Record{Action: event.Delete, Scope: event.All, Facts: s.Facts, Removes: true})
}

// SetSyncTrouble shows on an event's cards why the calendar does not have it yet; nil clears that.
func (p *Planner) SetSyncTrouble(tx *store.Tx, id event.ID, trouble *outbox.Sentence) error {
	if changed, err := tx.SetSyncTrouble(id, trouble); err != nil || !changed {
		return err
	}
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return err
	}
	e, err := tx.Event(id)
	if err != nil {
		return err
	}
	tx.Publish(Changed{Event: e})
	_, err = w.redraw(id)
	return err
}
