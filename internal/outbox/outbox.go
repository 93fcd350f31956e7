// Package outbox names what is waiting to be sent. A row holds references and is
// rendered when it goes out, so it shows the present state in its reader's locale.
// It also names the rest of what is stored about a chat: updates, cards and questions;
// and the answers that the API has given.
package outbox

import (
	"encoding/json"
	"time"

	"pencil/internal/event"
)

// Channel is the worker that drains a row.
type Channel string

// The channels.
const (
	Telegram Channel = "telegram"
	Calendar Channel = "calendar"
)

// Kind says how to render a row. Other packages declare kinds of their own.
type Kind string

// The kinds that the planner and the household queue.
const (
	Write      Kind = "write"        // make the calendar match Event
	Card       Kind = "card"         // post a card of Event at Occurrence
	CardEdit   Kind = "card_edit"    // redraw the card in Message
	Text       Kind = "text"         // a Sentence
	News       Kind = "news"         // a Notice: someone else changed Member's event, or the turn passed to them
	Nudge      Kind = "nudge"        // a Notice: Event still waits on Member
	Overruled  Kind = "overruled"    // a Notice: the calendar's value of Fields stood over Member's change
	OutOfTouch Kind = "out_of_touch" // a Notice: About, whom Event waits on, cannot be reached
	Reminder   Kind = "reminder"     // a Notice: Event's Occurrence is about to start
	Digest     Kind = "digest"       // a Notice: Member's morning digest
	WeekAhead  Kind = "week_ahead"   // a Notice: the Sunday look at the week
)

// Place is a chat, and the topic in it if it has topics. The zero Place is nowhere.
type Place struct {
	Chat   int64
	Thread int
}

// Row is one thing to send.
type Row struct {
	ID      int64
	Channel Channel // Telegram if left empty
	Kind    Kind
	Place
	Message    int            // the message to edit, or to reply to
	Member     event.MemberID // whom it is meant for, if anyone in particular
	Event      event.ID
	Occurrence event.Occurrence
	Payload    json.RawMessage // by Kind; see With
	// MergeKey, if set, folds this row into a waiting one with the same key.
	MergeKey  string
	NotBefore time.Time

	Revision int // counts the rows folded into it
	Attempts int
	QueuedAt time.Time
}

// With returns the row carrying payload, which must be plain data that JSON can hold.
func (r Row) With(payload any) Row {
	data, err := json.Marshal(payload)
	if err != nil {
		panic(err)
	}
	r.Payload = data
	return r
}

// Payload decodes what With stored. A row without a payload gives the zero value.
func Payload[T any](r Row) (payload T, err error) {
	if len(r.Payload) > 0 {
		err = json.Unmarshal(r.Payload, &payload)
	}
	return payload, err
}

// Sentence is the payload of Text: an id in the catalogue, and its placeholders
// as alternating names and values. Numbers come back from storage as float64.
type Sentence struct {
	ID   string `json:"id"`
	Args []any  `json:"args,omitempty"`
}

// Notice is the payload of the short messages that make a phone buzz.
type Notice struct {
	Record  int64          `json:"record,omitzero"` // the history row that it tells of
	Version int            `json:"version,omitzero"`
	About   event.MemberID `json:"about,omitzero"`
	Fields  []event.Field  `json:"fields,omitempty"`
	At      time.Time      `json:"at,omitzero"` // the start that a reminder is for, or when a digest fell due
}

// Bus events that wake a channel's worker after a commit that queued something for it.
type (
	// TelegramQueued wakes the bot's sender.
	TelegramQueued struct{}
	// CalendarQueued wakes the calendar's writer.
	CalendarQueued struct{}
)
