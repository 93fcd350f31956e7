package store

import (
	"time"

	"pencil/internal/davdata"
)

const selectDAVObjects = `SELECT id, name, uid, etag, modified_at, length(data)`

func davObjectColumns(o *davdata.Object) []any {
	return []any{&o.ID, &o.Name, &o.UID, &o.ETag, millis{&o.Modified}, &o.Size}
}

func davChangeColumns(c *davdata.Change) []any { return []any{&c.Revision, &c.Nonce, &c.Name} }

// DAVObject returns the embedded calendar's object of that name, with its data.
func (tx *Tx) DAVObject(name string) (davdata.Object, bool, error) {
	return one(tx, func(o *davdata.Object) []any { return append(davObjectColumns(o), &o.Data) },
		selectDAVObjects+`, data FROM dav_objects WHERE name = ?`, name)
}

// DAVObjects lists objects without their data, in order of id.
func (tx *Tx) DAVObjects(f davdata.Filter) ([]davdata.Object, error) {
	list := func(where string, args ...any) ([]davdata.Object, error) {
		return all(tx, davObjectColumns, selectDAVObjects+` FROM dav_objects WHERE `+where+` ORDER BY id`, args...)
	}
	switch {
	case f.Name != "":
		return list(`name = ?`, f.Name)
	case f.UID != "":
		return list(`uid = ?`, f.UID)
	case !f.To.IsZero():
		return list(`id IN (SELECT id FROM dav_extents WHERE last_day >= ? AND first_day <= ?)`, davDay(f.From)-1, davDay(f.To)+1)
	}
	return list(`id > ?`, f.After)
}

func davDay(t time.Time) int64 { return t.Unix() / (24 * 60 * 60) }

// PutDAVObject creates or replaces the object named o.Name, whose occurrences
// lie between first and last, and logs the change.
func (tx *Tx) PutDAVObject(o davdata.Object, first, last time.Time) error {
	id, _, err := one(tx, itself[int64], `
		INSERT INTO dav_objects (name, uid, etag, modified_at, data) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (name) DO UPDATE SET
			uid = excluded.uid, etag = excluded.etag, modified_at = excluded.modified_at, data = excluded.data
		RETURNING id`, o.Name, o.UID, o.ETag, millis{&tx.now}, o.Data)
	if err != nil {
		return err
	}
	if err := tx.exec(`INSERT OR REPLACE INTO dav_extents VALUES (?, ?, ?)`, id, davDay(first), davDay(last)); err != nil {
		return err
	}
	return tx.logDAVChange(o.Name)
}

// DeleteDAVObject removes a stored object, and logs the change.
func (tx *Tx) DeleteDAVObject(o davdata.Object) error {
	if err := tx.exec(`DELETE FROM dav_objects WHERE id = ?`, o.ID); err != nil {
		return err
	}
	if err := tx.exec(`DELETE FROM dav_extents WHERE id = ?`, o.ID); err != nil {
		return err
	}
	return tx.logDAVChange(o.Name)
}

func (tx *Tx) logDAVChange(name string) error {
	revision, err := tx.insert(`INSERT INTO dav_changes (name) VALUES (?)`, name)
	if err != nil {
		return err
	}
	return tx.exec(`DELETE FROM dav_changes WHERE revision <= ?`, revision-davdata.KeptChanges)
}

// DAVChange returns the log's row with that revision, or the zero value if it is not
// kept. Revision 0 asks for the newest, and the log is never empty.
func (tx *Tx) DAVChange(revision int64) (davdata.Change, error) {
	change, _, err := one(tx, davChangeColumns, `
		SELECT revision, nonce, name FROM dav_changes
		WHERE revision = coalesce(nullif(?, 0), (SELECT max(revision) FROM dav_changes))`, revision)
	return change, err
}

// DAVChanges returns the last change to each object since a revision, oldest first.
func (tx *Tx) DAVChanges(since int64) ([]davdata.Change, error) {
	// Beside max(), SQLite takes the other columns from the row that holds the maximum.
	return all(tx, davChangeColumns,
		`SELECT max(revision), nonce, name FROM dav_changes WHERE revision > ? GROUP BY name ORDER BY 1`, since)
}
