package store

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
)

// Receipt returns what is stored under a member's idempotency key.
func (tx *Tx) Receipt(by event.MemberID, key string) (r outbox.Receipt, found bool, err error) {
	return one(tx, func(r *outbox.Receipt) []any { return []any{&r.RequestHash, &r.Answer} },
		`SELECT request_hash, answer FROM receipts WHERE member_id = ? AND key = ?`, by, key)
}

// AddReceipt stores a receipt under a member's idempotency key.
func (tx *Tx) AddReceipt(by event.MemberID, key string, r outbox.Receipt) error {
	return tx.exec(`INSERT INTO receipts VALUES (?, ?, ?, ?, ?)`, by, key, r.RequestHash, r.Answer, millis{&tx.now})
}

// PruneReceipts forgets the receipts from before a time.
func (tx *Tx) PruneReceipts(before time.Time) error {
	return tx.exec(`DELETE FROM receipts WHERE made_at < ?`, millis{&before})
}
