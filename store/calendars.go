package store

import (
	"time"

	"pencil/internal/calsync"
	"pencil/internal/outbox"
)

const selectCalendars = `SELECT id, key, feed, active, body FROM calendars `

func calendarColumns(c *calsync.Calendar) []any {
	return []any{&c.ID, &c.Key, &c.Feed, &c.Active, asJSON{c}}
}

// Calendars returns every calendar and feed that is or was configured.
func (tx *Tx) Calendars() ([]calsync.Calendar, error) {
	return all(tx, calendarColumns, selectCalendars+`ORDER BY id`)
}

// Calendar returns one of them, or the zero value.
func (tx *Tx) Calendar(id calsync.CalendarID) (calsync.Calendar, error) {
	c, _, err := one(tx, calendarColumns, selectCalendars+`WHERE id = ?`, id)
	return c, err
}

// SaveCalendar stores a calendar under its key, and sets its id.
func (tx *Tx) SaveCalendar(c *calsync.Calendar) (err error) {
	c.ID, _, err = one(tx, itself[calsync.CalendarID], `
		INSERT INTO calendars (key, feed, active, body) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT (key) DO UPDATE SET active = ?3, body = ?4 RETURNING id`, c.Key, c.Feed, c.Active, asJSON{c})
	return err
}

// writesFor selects the outbox rows for calendar ?1, which takes new events if ?2.
// The earlier part of a series that was split goes where the series is.
const writesFor = `
	INDEXED BY outbox_calendar_writes WHERE channel = 'calendar' AND coalesce(
		(SELECT calendar_id FROM calendar_links l WHERE home AND l.event_id = outbox.event_id),
		(SELECT calendar_id FROM calendar_links l WHERE home AND l.event_id =
			(SELECT body ->> 'split_from' FROM events e WHERE e.id = outbox.event_id)),
		iif(?2, ?1, 0)) = ?1 `

// CalendarWrites returns up to limit of the writes that wait for a calendar, the
// soonest due first. A negative limit returns all.
func (tx *Tx) CalendarWrites(id calsync.CalendarID, takesNew bool, limit int) ([]outbox.Row, error) {
	return all(tx, outboxColumns, selectOutbox+writesFor+`ORDER BY not_before, id LIMIT ?3`, id, takesNew, limit)
}

// PostponeUnlessChanged is Postpone, but leaves a row due if another was folded into it since it was read.
func (tx *Tx) PostponeUnlessChanged(r outbox.Row, until time.Time) error {
	return tx.exec(`UPDATE outbox SET attempts = attempts + 1, not_before = ? WHERE id = ? AND revision = ?`, millis{&until}, r.ID, r.Revision)
}

// ReleaseCalendarWrites makes every postponed write due.
func (tx *Tx) ReleaseCalendarWrites() error {
	return tx.exec(`UPDATE outbox SET not_before = ?1 WHERE channel = 'calendar' AND not_before > ?1`, millis{&tx.now})
}

// SkippedObjects returns a calendar's skipped objects, by name.
func (tx *Tx) SkippedObjects(id calsync.CalendarID) ([]calsync.Skipped, error) {
	return all(tx, func(s *calsync.Skipped) []any { return []any{&s.Name, &s.ETag, &s.Problem} },
		`SELECT name, etag, problem FROM calendar_skipped WHERE calendar_id = ? ORDER BY name`, id)
}

// SetSkipped records why an object gave no event or, with nil, forgets that it was skipped.
func (tx *Tx) SetSkipped(id calsync.CalendarID, name string, s *calsync.Skipped) error {
	if s == nil {
		return tx.exec(`DELETE FROM calendar_skipped WHERE calendar_id = ? AND name = ?`, id, name)
	}
	return tx.exec(`INSERT OR REPLACE INTO calendar_skipped VALUES (?, ?, ?, ?)`, id, name, s.ETag, s.Problem)
}

// PruneCalendars drops the text kept of objects deleted before a time, and what
// is left of calendars that are no longer configured and hold no event.
func (tx *Tx) PruneCalendars(before time.Time) error {
	return tx.exec(`
		DELETE FROM calendar_links AS l WHERE phase = 'absent' AND changed_at < ?
			AND NOT EXISTS (SELECT 1 FROM outbox WHERE event_id = l.event_id AND channel = 'calendar')
			AND NOT (home AND EXISTS (SELECT 1 FROM calendar_links WHERE event_id = l.event_id AND phase != 'absent'));
		DELETE FROM calendar_skipped WHERE calendar_id IN (SELECT id FROM calendars WHERE NOT active);
		DELETE FROM calendars WHERE NOT active AND id NOT IN (SELECT calendar_id FROM calendar_links)`, millis{&before})
}
