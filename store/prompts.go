package store

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
)

// AddPrompt stores a question and returns its id.
func (tx *Tx) AddPrompt(p outbox.Prompt) (int64, error) {
	return tx.insert(`INSERT INTO prompts (chat_id, member_id, question, asked_at) VALUES (?, ?, ?, ?)`,
		p.Chat, p.Member, p.Question, millis{&tx.now})
}

// SetPromptMessage records which message asks a question. It reports false if that is no longer open.
func (tx *Tx) SetPromptMessage(id int64, message int) (open bool, err error) {
	rows, err := tx.affect(`UPDATE prompts SET message_id = ? WHERE id = ?`, message, id)
	return rows > 0, err
}

// Prompts returns the open questions in a chat, newest first.
func (tx *Tx) Prompts(chat int64) ([]outbox.Prompt, error) {
	return all(tx, func(p *outbox.Prompt) []any {
		return []any{&p.ID, &p.Chat, &p.Member, &p.Message, &p.Question, millis{&p.AskedAt}}
	},
		`SELECT id, chat_id, member_id, message_id, question, asked_at FROM prompts WHERE chat_id = ? ORDER BY id DESC`, chat)
}

// ClosePrompt stops waiting for an answer.
func (tx *Tx) ClosePrompt(id int64) error { return tx.exec(`DELETE FROM prompts WHERE id = ?`, id) }

// AddListing stores the version at which a list shows each event, and returns its id.
func (tx *Tx) AddListing(versions map[event.ID]int) (int64, error) {
	return tx.insert(`INSERT INTO listings (versions, shown_at) VALUES (?, ?)`, asJSON{versions}, millis{&tx.now})
}

// Listing returns what AddListing stored, or nothing once it is pruned.
func (tx *Tx) Listing(id int64) (map[event.ID]int, error) {
	versions, _, err := one(tx, func(v *map[event.ID]int) []any { return []any{asJSON{v}} },
		`SELECT versions FROM listings WHERE id = ?`, id)
	return versions, err
}

// PrunePrompts forgets the questions and listings from before a time.
func (tx *Tx) PrunePrompts(before time.Time) error {
	return tx.exec(`DELETE FROM prompts WHERE asked_at < ?; DELETE FROM listings WHERE shown_at < ?`, millis{&before}, millis{&before})
}
