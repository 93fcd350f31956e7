package store

import (
	"fmt"

	"pencil/internal/calsync"
)

const selectLinks = `SELECT id, calendar_id, event_id, home, phase, name, uid, etag`

func linkColumns(l *calsync.Link) []any {
	return []any{&l.ID, &l.Calendar, &l.Event, &l.Home, &l.Phase, &l.Name, &l.UID, &l.ETag}
}

// Link returns the first of those links, whole, or the zero value.
func (tx *Tx) Link(which calsync.Which) (calsync.Link, error) {
	where, args := linksWhere(which)
	link, _, err := one(tx, func(l *calsync.Link) []any { return append(linkColumns(l), &l.Refused, &l.Text, &l.Sent, &l.Seed) },
		selectLinks+`, refused, text, sent, seed FROM calendar_links WHERE `+where, args...)
	return link, err
}

// Links lists those links without their texts and Refused, so they are not for SaveLink.
func (tx *Tx) Links(which calsync.Which) ([]calsync.Link, error) {
	where, args := linksWhere(which)
	return all(tx, linkColumns, selectLinks+` FROM calendar_links WHERE `+where, args...)
}

// A plus sign keeps SQLite from choosing the index on calendar_id, which narrows little.
func linksWhere(which calsync.Which) (where string, args []any) {
	switch w := which.(type) {
	case calsync.HomeOf:
		return `home AND event_id = ?`, []any{w}
	case calsync.CopyOf:
		return `event_id = ? AND NOT home AND phase != 'absent' AND +calendar_id IN (SELECT id FROM calendars WHERE active)`, []any{w}
	case calsync.HomeWithUID:
		return `uid = ? AND home AND +calendar_id IN (SELECT id FROM calendars WHERE NOT feed) ORDER BY phase = 'absent', id DESC`, []any{w}
	case calsync.Named:
		return `calendar_id = ? AND name = ? AND name != ''`, []any{w.Calendar, w.Name}
	case calsync.InFeed:
		return `uid = ? AND +calendar_id IN (SELECT id FROM calendars WHERE id = ? OR feed AND NOT active)`, []any{w.UID, w.Feed}
	case calsync.HomesIn:
		return `calendar_id = ? AND home AND id > ? ORDER BY id LIMIT ?`, []any{w.Calendar, w.After, w.Limit}
	case calsync.ObjectsIn:
		return `calendar_id = ? AND name != ''`, []any{w}
	case calsync.UnreadIn:
		return `calendar_id = ? AND phase = 'unread' AND home`, []any{w}
	case calsync.RefusedIn:
		return `calendar_id = ? AND refused AND home`, []any{w}
	}
	panic(fmt.Sprintf("no query for %T", which))
}

// SaveLink updates a link or, if it has no id yet, adds it and sets it.
func (tx *Tx) SaveLink(l *calsync.Link) (err error) {
	l.ID, _, err = one(tx, itself[int64], `
		INSERT INTO calendar_links (id, calendar_id, event_id, home, phase, name, uid, etag, refused, text, sent, seed, changed_at)
		VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
		ON CONFLICT (id) DO UPDATE SET
			calendar_id = ?2, home = ?4, phase = ?5, name = ?6, uid = ?7, etag = ?8, refused = ?9,
			text = ?10, sent = ?11, seed = ?12, changed_at = ?13
		RETURNING id`,
		l.ID, l.Calendar, l.Event, l.Home, l.Phase, l.Name, l.UID, l.ETag, l.Refused, l.Text, l.Sent, l.Seed, millis{&tx.now})
	return err
}

// DeleteLink removes a link.
func (tx *Tx) DeleteLink(l calsync.Link) error {
	return tx.exec(`DELETE FROM calendar_links WHERE id = ?`, l.ID)
}
