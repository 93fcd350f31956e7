package store

import (
	"time"

	"pencil/internal/outbox"
)

// Receive adds an update to the inbox, unless it has been there before.
func (tx *Tx) Receive(u outbox.Incoming) error {
	return tx.exec(`INSERT OR IGNORE INTO inbox (bot_id, update_id, lane, body, received_at) VALUES (?, ?, ?, ?, ?)`,
		u.BotID, u.UpdateID, u.Lane, u.Body, millis{&tx.now})
}

// WaitingLanes returns the lanes that have an update to apply, the longest waiting first.
func (tx *Tx) WaitingLanes() ([]string, error) {
	return all(tx, itself[string], `SELECT lane FROM inbox WHERE state = 'waiting' GROUP BY lane ORDER BY min(id)`)
}

// CountWaiting counts the updates that have yet to be applied.
func (tx *Tx) CountWaiting() (int, error) {
	count, _, err := one(tx, itself[int], `SELECT count(*) FROM inbox WHERE state = 'waiting'`)
	return count, err
}

// NextIncoming returns the oldest update that waits in a lane.
func (tx *Tx) NextIncoming(lane string) (update outbox.Incoming, found bool, err error) {
	return one(tx, func(u *outbox.Incoming) []any { return []any{&u.ID, &u.BotID, &u.UpdateID, &u.Lane, &u.Body} },
		`SELECT id, bot_id, update_id, lane, body FROM inbox WHERE state = 'waiting' AND lane = ? ORDER BY id LIMIT 1`, lane)
}

// keptUpdates bounds what strangers can add to the inbox. Telegram repeats only its last batch, of 100 at most.
const keptUpdates = 10_000

// FinishIncoming marks an update as applied and drops its text. It forgets those applied long before.
func (tx *Tx) FinishIncoming(id int64) error {
	if err := tx.exec(`UPDATE inbox SET state = 'done', body = NULL WHERE id = ?`, id); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM inbox WHERE id <= ? AND state = 'done'`, id-keptUpdates)
}

// ParkIncoming sets aside an update that cannot be applied, so that it blocks no other.
func (tx *Tx) ParkIncoming(id int64, reason string) error {
	return tx.exec(`UPDATE inbox SET state = 'parked', reason = ? WHERE id = ?`, reason, id)
}

// PruneInbox forgets the updates received before a time, except those still waiting.
func (tx *Tx) PruneInbox(before time.Time) error {
	return tx.exec(`DELETE FROM inbox WHERE state != 'waiting' AND received_at < ?`, millis{&before})
}

// SetDone is MarkDone for a key that stands for a message, whose result changes when that is edited.
func (tx *Tx) SetDone(key string, result int64) error {
	return tx.exec(`INSERT OR REPLACE INTO done (key, result, at) VALUES (?, ?, ?)`, key, result, millis{&tx.now})
}
