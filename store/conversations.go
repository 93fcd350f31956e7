package store

import (
	"time"

	"pencil/internal/assist"
	"pencil/internal/outbox"
)

const selectConversations = `SELECT id, chat_id, thread_id, body FROM conversations `

func conversationColumns(c *assist.Conversation) []any {
	return []any{&c.ID, &c.Place.Chat, &c.Place.Thread, asJSON{c}}
}

// SaveConversation updates a conversation or, if it has no id yet, adds it and sets it.
func (tx *Tx) SaveConversation(c *assist.Conversation) (err error) {
	c.UpdatedAt = tx.now.UTC()
	c.ID, _, err = one(tx, itself[assist.ConversationID], `
		INSERT INTO conversations (id, chat_id, thread_id, updated_at, body) VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5)
		ON CONFLICT (id) DO UPDATE SET updated_at = ?4, body = ?5
		RETURNING id`, c.ID, c.Place.Chat, c.Place.Thread, millis{&tx.now}, asJSON{c})
	return err
}

// Conversation returns a conversation, whoever asks.
func (tx *Tx) Conversation(id assist.ConversationID) (c assist.Conversation, found bool, err error) {
	return one(tx, conversationColumns, selectConversations+`WHERE id = ?`, id)
}

// ConversationAt returns the conversation of a chat.
func (tx *Tx) ConversationAt(place outbox.Place) (c assist.Conversation, found bool, err error) {
	return one(tx, conversationColumns, selectConversations+`WHERE chat_id != 0 AND chat_id = ? AND thread_id = ?`, place.Chat, place.Thread)
}

// Conversations returns the conversations that a filter picks.
func (tx *Tx) Conversations(f assist.ConversationFilter) ([]assist.Conversation, error) {
	return all(tx, conversationColumns, selectConversations+`
		WHERE id < iif(?1, ?1, 1 << 62) AND (?2 = 0 OR ?2 IN (SELECT value FROM json_each(body, '$.people')))
			AND ?3 IN (0, body ->> 'assistant')
		ORDER BY id DESC LIMIT iif(?4, ?4, -1)`, f.Before, f.Member, f.Assistant, f.Limit)
}

// DeleteConversation removes a conversation with its messages and turns.
func (tx *Tx) DeleteConversation(id assist.ConversationID) error {
	return tx.exec(`DELETE FROM conversations WHERE id = ?`, id)
}

const messageFields = `id, coalesce(conversation_id, 0), parent_id, run_id, body`

func messageColumns(m *assist.Message) []any {
	return []any{&m.ID, &m.Conversation, &m.Parent, &m.Run, asJSON{m}}
}

// AddMessage stores a message and sets its id.
func (tx *Tx) AddMessage(m *assist.Message) error {
	id, err := tx.insert(`INSERT INTO messages (conversation_id, parent_id, run_id, body) VALUES (nullif(?, 0), ?, ?, ?)`,
		m.Conversation, m.Parent, m.Run, asJSON{m})
	m.ID = assist.MessageID(id)
	return err
}

// Message returns one message.
func (tx *Tx) Message(id assist.MessageID) (m assist.Message, found bool, err error) {
	return one(tx, messageColumns, `SELECT `+messageFields+` FROM messages WHERE id = ?`, id)
}

// Messages returns the newest messages of a conversation, on all its branches, oldest first.
func (tx *Tx) Messages(id assist.ConversationID, limit int) ([]assist.Message, error) {
	return all(tx, messageColumns, `
		SELECT * FROM (SELECT `+messageFields+` FROM messages WHERE conversation_id = ? ORDER BY id DESC LIMIT ?) ORDER BY id`, id, limit)
}

// Branch returns the messages that lead to leaf, oldest first: at most limit, and none older than horizon.
func (tx *Tx) Branch(leaf, horizon assist.MessageID, limit int) ([]assist.Message, error) {
	return all(tx, messageColumns, `
		WITH RECURSIVE branch (id) AS (
			SELECT ?1 UNION ALL
			SELECT parent_id FROM messages JOIN branch USING (id) WHERE parent_id >= ?2 LIMIT ?3)
		SELECT `+messageFields+` FROM messages WHERE id IN branch ORDER BY id`, leaf, horizon, limit)
}

// PruneAgent forgets the conversations last used before a time, and the runs that
// were made before it and have ended, with their messages, results and activities.
func (tx *Tx) PruneAgent(before time.Time) error {
	if err := tx.exec(`DELETE FROM conversations WHERE updated_at < ?`, millis{&before}); err != nil {
		return err
	}
	if err := tx.exec(`DELETE FROM runs WHERE created_at < ? AND status NOT IN ('queued', 'running')`, millis{&before}); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM messages WHERE run_id NOT IN (SELECT id FROM runs) AND unixepoch(body ->> 'at') < ?`, before.Unix())
}
