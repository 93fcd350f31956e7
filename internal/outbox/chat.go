package outbox

import (
	"time"

	"pencil/internal/event"
)

// Incoming is a Telegram update as it arrived.
type Incoming struct {
	ID       int64
	BotID    int64
	UpdateID int64
	Lane     string // updates in one lane are applied in order
	Body     []byte
}

// Posted is a card on show in a chat.
type Posted struct {
	Place
	Message    int
	Event      event.ID
	Occurrence event.Occurrence
}

// Prompt is a question in a chat that waits for one member's typed answer.
type Prompt struct {
	ID       int64
	Chat     int64
	Member   event.MemberID
	Message  int    // zero until it is sent
	Question []byte // what was asked, in the bot's own encoding
	AskedAt  time.Time
}

// MailSenders is the outbox kind of a daily list of senders. Its payload is the list's number.
const MailSenders Kind = "mail_senders"
