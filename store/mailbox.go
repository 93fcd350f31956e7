package store

import (
	"errors"
	"time"

	"pencil/internal/finding"
)

const selectSenders = `
	SELECT id, address, standing, subject, listed, (SELECT count(*) FROM mail_waiting WHERE sender_id = id) AS waiting
	FROM mail_senders `

func senderColumns(s *finding.MailSender) []any {
	return []any{&s.ID, &s.Address, &s.Standing, &s.Subject, &s.Listed, &s.Waiting}
}

// MailSender returns a sender by id.
func (tx *Tx) MailSender(id int64) (finding.MailSender, bool, error) {
	return one(tx, senderColumns, selectSenders+`WHERE id = ?`, id)
}

// SenderAt returns the sender with that address, in lower case.
func (tx *Tx) SenderAt(address string) (finding.MailSender, bool, error) {
	return one(tx, senderColumns, selectSenders+`WHERE address = ?`, address)
}

// WaitingSenders returns those who have mail waiting, the most mail first and then the latest.
func (tx *Tx) WaitingSenders() ([]finding.MailSender, error) {
	return all(tx, senderColumns, selectSenders+`WHERE waiting > 0 ORDER BY waiting DESC, wrote_at DESC, id`)
}

// SenderPage returns some of the senders: the allowed, the unknown and then the ignored.
func (tx *Tx) SenderPage(offset, limit int) ([]finding.MailSender, error) {
	return all(tx, senderColumns, selectSenders+`ORDER BY standing = 'ignored', standing = 'unknown', id DESC LIMIT ? OFFSET ?`, limit, offset)
}

// ListedSenders returns those who were last shown in a daily list.
func (tx *Tx) ListedSenders(list int) ([]finding.MailSender, error) {
	return all(tx, senderColumns, selectSenders+`WHERE list = ? ORDER BY id`, list)
}

// SetStanding records an owner's word on a sender.
func (tx *Tx) SetStanding(id int64, standing finding.Standing) error {
	tx.Publish(finding.SenderDecided{})
	return tx.exec(`UPDATE mail_senders SET standing = ? WHERE id = ?`, standing, id)
}

// MarkListed records that a daily list shows a sender's latest mail.
func (tx *Tx) MarkListed(id int64, list int) error {
	return tx.exec(`UPDATE mail_senders SET listed = 1, list = ? WHERE id = ?`, list, id)
}

// HoldMail notes a mail as waiting for its sender to be allowed.
func (tx *Tx) HoldMail(uid uint32, address, subject string) error {
	id, _, err := one(tx, itself[int64], `
		INSERT INTO mail_senders (address, subject, wrote_at, listed) VALUES (?1, ?2, ?3, 0)
		ON CONFLICT (address) DO UPDATE SET subject = ?2, wrote_at = ?3, listed = 0
		RETURNING id`, address, subject, millis{&tx.now})
	if err != nil {
		return err
	}
	return tx.exec(`INSERT OR IGNORE INTO mail_waiting (uid, sender_id, arrived_at) VALUES (?, ?, ?)`, uid, id, millis{&tx.now})
}

// HeldMail returns the UIDs of a sender's waiting mail.
func (tx *Tx) HeldMail(sender int64) ([]uint32, error) {
	return all(tx, itself[uint32], `SELECT uid FROM mail_waiting WHERE sender_id = ? ORDER BY uid`, sender)
}

// ReleaseMail takes a mail off the waiting list, if it is there.
func (tx *Tx) ReleaseMail(uid uint32) error {
	return tx.exec(`DELETE FROM mail_waiting WHERE uid = ?`, uid)
}

// ReleaseAllMail empties the waiting list, for when its UIDs have lost their meaning.
func (tx *Tx) ReleaseAllMail() error { return tx.exec(`DELETE FROM mail_waiting`) }

// MailSeen reports whether MarkMailSeen has had that fingerprint.
func (tx *Tx) MailSeen(fingerprint string) (bool, error) {
	_, seen, err := one(tx, itself[int], `SELECT 1 FROM mail_seen WHERE fingerprint = ?`, fingerprint)
	return seen, err
}

// MarkMailSeen records that a mail has been dealt with for good.
func (tx *Tx) MarkMailSeen(fingerprint string) error {
	return tx.exec(`INSERT OR REPLACE INTO mail_seen (fingerprint, seen_at) VALUES (?, ?)`, fingerprint, millis{&tx.now})
}

// MailboxState reads into state what SaveMailboxState stored, if anything.
func (tx *Tx) MailboxState(state any) error {
	_, _, err := one(tx, func(*struct{}) []any { return []any{asJSON{state}} }, `SELECT value FROM settings WHERE key = 'mailbox'`)
	return err
}

// SaveMailboxState stores the mailbox's place, which must be plain data that JSON can hold.
func (tx *Tx) SaveMailboxState(state any) error {
	return tx.exec(`INSERT OR REPLACE INTO settings (key, value) VALUES ('mailbox', ?)`, asJSON{state})
}

// PruneMail forgets the mail seen before one time, and the mail and unknown senders waiting since before another.
func (tx *Tx) PruneMail(seenBefore, waitingBefore time.Time) error {
	return errors.Join(
		tx.exec(`DELETE FROM mail_seen WHERE seen_at < ?`, millis{&seenBefore}),
		tx.exec(`DELETE FROM mail_waiting WHERE arrived_at < ?`, millis{&waitingBefore}),
		tx.exec(`DELETE FROM mail_senders WHERE standing = 'unknown' AND wrote_at < ?`, millis{&waitingBefore}),
	)
}
