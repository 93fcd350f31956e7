package planner

import (
	"cmp"
	"fmt"
	"time"

	"pencil/internal/event"
	"pencil/internal/ics"
	"pencil/internal/outbox"
)

// forever stands for the end of a series that has none.
var forever = time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)

// commit stores a change with all that follows from it. For a new event, was is the zero Event.
func (w *work) commit(was event.Event, next *event.Event, record event.Record) error {
	if record.Action != event.Expiry {
		next.Lapsed = w.stillLapsed(*next)
	}
	if err := w.save(next); err != nil {
		return err
	}
	record.Event, record.Version, record.From, record.To = next.ID, next.Version, was.State, next.State
	record.At, record.By, record.Source = w.now.UTC(), w.actor.Member, w.actor.Source
	if err := w.tx.AddRecord(&record); err != nil {
		return err
	}
	w.tx.Publish(Changed{Event: *next, Record: record})
	if w.actor.Source != event.FromCalendar && w.calendarDiffers(was, *next) {
		if err := w.tx.Enqueue(calendarWrite(next.ID)); err != nil {
			return err
		}
	}
	if record.Action == event.Archive || record.Action == event.Import || record.Action == event.Split && !record.Removes {
		return nil
	}
	return w.announce(was, *next, record)
}

// save stores an event with the index that the store's queries need.
func (w *work) save(e *event.Event) error {
	index := event.Index{Watched: e.Offer != nil || e.Undo != nil || e.State.Closed() && !e.Archived}
	index.First, index.Last = extent(e.Details())
	if offer := cmp.Or(e.Offer, e.Dropped); offer != nil {
		first, last := extent(offer.Details())
		index.First, index.Last = event.Earlier(index.First, first), event.Later(index.Last, last)
	}
	for _, offer := range e.AllUnanswered() {
		index.UnsettledUntil = event.Later(index.UnsettledUntil, w.lastToSettle(offer))
	}
	if e.Booked() {
		if e.Agreed.People.NeedsCover {
			index.UnsettledUntil = event.Later(index.UnsettledUntil, index.Last.AddDate(0, 0, 1))
		}
		for _, x := range e.Agreed.Exceptions {
			if _, end := x.Facts.Span.In(w.home.Zone); x.Facts.People.NeedsCover {
				index.UnsettledUntil = event.Later(index.UnsettledUntil, end)
			}
		}
	}
	return w.tx.SaveEvent(e, index)
}

func (w *work) calendarDiffers(was, next event.Event) bool {
	before, after := w.belongsOnCalendar(was), w.belongsOnCalendar(next)
	return before != after || after && !was.Agreed.Equal(*next.Agreed)
}

func (o Options) belongsOnCalendar(e event.Event) bool {
	return e.Booked() && e.Kind != event.Feed && (o.SyncCoordination || e.Kind != event.Ask)
}

// about starts the history row of something done to an offer.
func about(action event.Action, offer event.Offer) event.Record {
	record := event.Record{Action: action, Occurrence: offer.Occurrence, Scope: offer.Scope, Facts: offer.Facts, Removes: offer.Removes}
	if !offer.Was.Span.Start.IsZero() && !offer.Was.Equal(offer.Facts) {
		record.Was = &offer.Was
	}
	return record
}

// recordOf is the history row of a person's action.
func (w *work) recordOf(command event.Command, was, next event.Event) event.Record {
	offer := event.Offer{Occurrence: command.Occurrence, Scope: command.Scope, Was: command.Facts, Facts: command.Facts}
	offer.Removes = command.Action == event.Cancel
	if open := cmp.Or(next.Offer, was.Offer); open != nil {
		offer = *open
	}
	if (command.Action == event.Yes || command.Action == event.Confirm) && offer.Facts.People.Responsible == 0 && next.Booked() {
		if s, exists := w.situation(next, offer.Occurrence, offer.Scope); exists {
			offer.Facts.People = s.Facts.People
		}
	}
	return about(command.Action, offer)
}

// shownAt is the occurrence at which a card shows the change.
func shownAt(record event.Record) event.Occurrence {
	if record.Scope == event.One {
		return record.Occurrence
	}
	return event.Whole
}

func extent(details event.Details) (first, last time.Time) {
	first, last, endless := ics.Extent(details)
	if endless {
		last = forever
	}
	return first, last
}

// calendarWrite is the row that brings an event's object up to date. An event has one at most.
func calendarWrite(id event.ID) outbox.Row {
	return outbox.Row{Channel: outbox.Calendar, Kind: outbox.Write, Event: id, MergeKey: fmt.Sprintf("write:%d", id)}
}
