package planner

import (
	"cmp"
	"strconv"

	"pencil/internal/event"
	"pencil/store"
)

// FollowCoordination puts every agreed favour on the calendar, or takes it off, if
// Options.SyncCoordination is not what it was at the last call. It is for the program's start.
func (p *Planner) FollowCoordination(tx *store.Tx) error {
	const key, pageSize = "sync_coordination", 500
	wanted := strconv.FormatBool(p.options.SyncCoordination)
	if last, err := tx.Setting(key); err != nil || cmp.Or(last, "true") == wanted {
		return err
	}
	for before, more := event.ID(0), true; more; {
		page, err := tx.EventsIn([]event.State{event.Confirmed, event.Pending, event.NeedsConfirmation}, before, pageSize)
		if err != nil {
			return err
		}
		for _, e := range page {
			if before = e.ID; e.Kind == event.Ask && e.Booked() {
				if err := QueueWrite(tx, e.ID); err != nil {
					return err
				}
			}
		}
		more = len(page) == pageSize
	}
	return tx.SetSetting(key, wanted)
}

// QueueWrite queues a calendar write that no person waits for, so a tap goes before it.
func QueueWrite(tx *store.Tx, id event.ID) error {
	row := calendarWrite(id)
	row.NotBefore = tx.Now()
	return tx.Enqueue(row)
}
