package store

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/finding"
)

// SaveFinding adds a finding to a source, or replaces the one with its index.
func (tx *Tx) SaveFinding(id finding.SourceID, f finding.Finding) error {
	return tx.exec(`INSERT OR REPLACE INTO intake_findings VALUES (?, ?, ?, ?, ?)`,
		id, f.Index, f.Event, f.Outcome, asJSON{f})
}

// Findings returns a source's findings in order.
func (tx *Tx) Findings(id finding.SourceID) ([]finding.Finding, error) {
	return all(tx, func(f *finding.Finding) []any { return []any{&f.Index, asJSON{f}} },
		`SELECT position, body FROM intake_findings WHERE source_id = ? ORDER BY position`, id)
}

// CalledOff reports whether the last news from outside about an event is that it is cancelled.
func (tx *Tx) CalledOff(id event.ID) (bool, error) {
	outcome, _, err := one(tx, itself[finding.Outcome],
		`SELECT outcome FROM intake_findings WHERE event_id = ? AND outcome != ? ORDER BY source_id DESC`, id, finding.Known)
	return outcome == finding.CalledOff, err
}

const selectLists = `SELECT DISTINCT source_id, page, chat_id, thread_id, message_id FROM intake_lists `

func listColumns(l *finding.PostedList) []any {
	return []any{&l.Source, &l.Number, &l.Chat, &l.Thread, &l.Message}
}

// SaveList records that a message shows a page of a list.
func (tx *Tx) SaveList(l finding.PostedList) error {
	return tx.exec(`INSERT OR REPLACE INTO intake_lists VALUES (?, ?, ?, ?, ?)`, l.Source, l.Chat, l.Thread, l.Message, l.Number)
}

// ForgetList stops redrawing a message.
func (tx *Tx) ForgetList(l finding.PostedList) error {
	return tx.exec(`DELETE FROM intake_lists WHERE source_id = ? AND chat_id = ? AND message_id = ?`, l.Source, l.Chat, l.Message)
}

// ListsOf returns the lists that show a source.
func (tx *Tx) ListsOf(id finding.SourceID) ([]finding.PostedList, error) {
	return all(tx, listColumns, selectLists+`WHERE source_id = ?`, id)
}

// ListsWith returns the lists that show an event.
func (tx *Tx) ListsWith(id event.ID) ([]finding.PostedList, error) {
	return all(tx, listColumns, selectLists+`JOIN intake_findings USING (source_id) WHERE event_id = ?`, id)
}

// Mark returns what was stored under a key.
func (tx *Tx) Mark(key string) (mark finding.Mark, found bool, err error) {
	return one(tx, func(m *finding.Mark) []any { return []any{&m.Event, &m.Occurrence, &m.Sequence} },
		`SELECT event_id, occurrence, sequence FROM intake_marks WHERE key = ?`, key)
}

// SetMark stores a mark under a key.
func (tx *Tx) SetMark(key string, mark finding.Mark) error {
	return tx.exec(`INSERT OR REPLACE INTO intake_marks VALUES (?, ?, ?, ?, ?)`,
		key, mark.Event, mark.Sequence, millis{&tx.now}, mark.Occurrence)
}

// PruneMarks forgets the marks made before a time, unless their event has a date after it.
func (tx *Tx) PruneMarks(before time.Time) error {
	return tx.exec(`DELETE FROM intake_marks WHERE marked_at < ?
		AND coalesce((SELECT last_hour FROM event_extents WHERE id = event_id), 0) < ?`,
		millis{&before}, hour(before))
}

// EventWithUID returns the event that a calendar or a feed holds under a UID, or zero.
func (tx *Tx) EventWithUID(uid string) (event.ID, error) {
	id, _, err := one(tx, itself[event.ID],
		`SELECT event_id FROM calendar_links WHERE uid = ? AND phase != 'absent' ORDER BY home DESC, id DESC`, uid)
	return id, err
}
