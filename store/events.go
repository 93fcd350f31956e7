package store

import (
	"math"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/outbox"
)

func eventColumns(e *event.Event) []any { return []any{&e.ID, asJSON{e}} }

// SaveEvent updates an event or, if it has no id yet, adds it and sets it.
func (tx *Tx) SaveEvent(e *event.Event, index event.Index) (err error) {
	e.ID, _, err = one(tx, itself[event.ID], `
		INSERT INTO events (id, state, archived, watched, unsettled, body) VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT (id) DO UPDATE SET state = ?2, archived = ?3, watched = ?4, unsettled = ?5, body = ?6
		RETURNING id`,
		e.ID, e.State, e.Archived, index.Watched, millis{&index.UnsettledUntil}, asJSON{e})
	if err != nil {
		return err
	}
	return tx.exec(`INSERT OR REPLACE INTO event_extents VALUES (?, ?, ?)`, e.ID, hour(index.First), hour(index.Last))
}

// hour is a time as event_extents holds it.
func hour(t time.Time) int64 { return min(max(t.Unix()/3600, math.MinInt32), math.MaxInt32) }

// Event returns an event, or a refusal if there is none with that id.
func (tx *Tx) Event(id event.ID) (event.Event, error) {
	e, found, err := one(tx, eventColumns, `SELECT id, body FROM events WHERE id = ?`, id)
	if err == nil && !found {
		err = fault.New(fault.NotFound, "event.unknown")
	}
	return e, err
}

// EventsNear returns the events that may have a date in a window, whatever their
// state. It reads a day to either side, since all-day dates have no zone.
func (tx *Tx) EventsNear(from, to time.Time) ([]event.Event, error) {
	return all(tx, eventColumns, `
		SELECT e.id, e.body FROM event_extents x CROSS JOIN events e ON e.id = x.id
		WHERE x.last_hour >= ? AND x.first_hour <= ?`, hour(from)-24, hour(to)+24)
}

// WatchedEvents returns, oldest first, the events on which the clock has yet to act, every open
// one among them, and those with a coming date that expired or needs cover.
func (tx *Tx) WatchedEvents() ([]event.Event, error) {
	return all(tx, eventColumns, `
		SELECT id, body FROM events WHERE id IN (
			SELECT id FROM events WHERE watched UNION ALL SELECT id FROM events WHERE unsettled > 0 AND unsettled > ?)
		ORDER BY id`, millis{&tx.now})
}

// EventsIn returns a page of the unarchived events in those states, newest first,
// from below the id before. Zero starts at the newest.
func (tx *Tx) EventsIn(states []event.State, before event.ID, limit int) ([]event.Event, error) {
	return all(tx, eventColumns, `
		SELECT id, body FROM events
		WHERE NOT archived AND state IN (SELECT value FROM json_each(?1)) AND id < iif(?2, ?2, 1 << 62)
		ORDER BY id DESC LIMIT ?3`, asJSON{states}, before, limit)
}

// SyncTrouble returns why the calendar lacks an event's agreed version, or nil.
func (tx *Tx) SyncTrouble(id event.ID) (*outbox.Sentence, error) {
	trouble, _, err := one(tx, func(s **outbox.Sentence) []any { return []any{asJSON{s}} },
		`SELECT trouble FROM events WHERE id = ?`, id)
	return trouble, err
}

// SetSyncTrouble stores that reason, or clears it with nil, and reports whether it differs from the last.
func (tx *Tx) SetSyncTrouble(id event.ID, trouble *outbox.Sentence) (changed bool, err error) {
	rows, err := tx.affect(`UPDATE events SET trouble = nullif(?1, 'null') WHERE id = ?2 AND trouble IS NOT nullif(?1, 'null')`,
		asJSON{trouble}, id)
	return rows > 0, err
}
