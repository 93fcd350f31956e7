package planner

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/ics"
	"pencil/internal/outbox"
	"pencil/store"
)

// continuationWait holds back the news that a calendar app ended a series,
// since that may be only the first half of a "this and following" edit.
const continuationWait = time.Minute

func endedOnCalendar(record event.Record) bool {
	return record.Source == event.FromCalendar && record.Scope == event.Rest && record.Removes
}

// CalendarContinued records that the dates which a calendar app cut off a series go on as the event
// id, which was just imported. It takes their people, who hear what changed, and not that the series ended.
func (p *Planner) CalendarContinued(tx *store.Tx, series event.ID, cutOff event.Details, id event.ID) error {
	w, was, err := p.beginFromCalendar(tx, id)
	if err != nil {
		return err
	}
	earlier, err := tx.Event(series)
	if err != nil {
		return err
	}
	if w.corrects, err = w.withdrawEnd(series); err != nil {
		return err
	}
	if first, exists := ics.At(cutOff, event.OccurrenceAt(cutOff.Span.Start)); exists && !was.Agreed.Repeats() {
		cutOff.People = first.People
	}
	merged, _ := merge(cutOff, cutOff, *was.Agreed)
	next := was.Next(w.now)
	next.Agreed, next.Kind, next.Maker = &merged, earlier.Kind, earlier.Maker
	return w.commit(was, &next, w.editRecord(cutOff, merged))
}

// withdrawEnd takes back the news that a series ended, and reports whether it had gone already.
func (w *work) withdrawEnd(series event.ID) (gone bool, err error) {
	history, err := w.tx.History(series)
	if err != nil || !endedOnCalendar(history[len(history)-1]) {
		return false, err
	}
	rows, err := w.tx.Queued(series)
	gone = true
	for _, row := range rows {
		if notice, _ := outbox.Payload[outbox.Notice](row); row.Kind == outbox.News && notice.Record == history[len(history)-1].ID {
			if err := w.tx.Discard(row); err != nil {
				return false, err
			}
			gone = false
		}
	}
	return gone, err
}
