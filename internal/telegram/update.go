package telegram

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/go-telegram/bot/models"
)

// Kind says what happened in an update.
type Kind int

// The kinds of update.
const (
	Other    Kind = iota // nothing that Pencil acts on
	Said                 // a message
	Edited               // a message was changed
	Tapped               // a button
	Joined               // the bot was added to a group, or unblocked
	Promoted             // the bot was made an admin of a group that it was in
	Left                 // the bot was removed from a group, or blocked
	Migrated             // the group Place.Chat became the supergroup MovedTo
	Stopped              // the Stop button of a draft
)

// User is a Telegram account.
type User struct {
	ID       int64
	Name     string
	Language string // as their app reports it, such as "zh-hans"
}

// Update is one thing that happened. Fields that its kind has no use for are zero.
type Update struct {
	ID      int64
	Kind    Kind
	Place   Place
	From    User      // zero for an anonymous admin or a channel
	Message int       // the message said, edited or tapped
	Sent    time.Time // when its text was written: for a forward, the original

	Text      string // or the caption
	Forwarded bool
	Attached  bool   // a photo, file, voice note or the like came with it
	File      *File  // what came with it, if that can be read
	Album     string // the same for the messages of one album
	ReplyTo   int    // the message that it answers
	ReplyUser int64
	ReplyText string

	TapID   string
	Data    string   // of the button tapped
	Buttons []string // the data of every button on the message tapped or answered

	Admin   bool // with Joined: as an admin, which hears everything
	MovedTo int64
	Draft   int
}

// Parse reads a raw update. On failure the update still has its id, if that could be read.
func Parse(raw []byte) (Update, error) {
	var wire models.Update
	if err := json.Unmarshal(raw, &wire); err != nil {
		var head struct {
			ID int64 `json:"update_id"`
		}
		_ = json.Unmarshal(raw, &head) // without an id, zero will do
		return Update{ID: head.ID}, fmt.Errorf("telegram: decode update: %w", err)
	}
	var u Update
	switch {
	case wire.Message != nil:
		u = fromMessage(wire.Message)
	case wire.EditedMessage != nil:
		if u = fromMessage(wire.EditedMessage); u.Kind == Said {
			u.Kind = Edited
		}
	case wire.CallbackQuery != nil:
		u = fromTap(wire.CallbackQuery)
	case wire.MyChatMember != nil:
		u = fromMembership(wire.MyChatMember)
	case wire.StoppedMessageGeneration != nil:
		stop := wire.StoppedMessageGeneration
		u = Update{Kind: Stopped, Place: Place{stop.Chat.ID, stop.MessageThreadID}, From: User{ID: stop.Chat.ID}, Draft: stop.DraftID}
	}
	u.ID = wire.ID
	return u, nil
}

func fromMessage(m *models.Message) Update {
	switch {
	case m.MigrateToChatID != 0:
		return Update{Kind: Migrated, Place: Place{Chat: m.Chat.ID}, MovedTo: m.MigrateToChatID}
	case m.MigrateFromChatID != 0:
		return Update{Kind: Migrated, Place: Place{Chat: m.MigrateFromChatID}, MovedTo: m.Chat.ID}
	}
	u := Update{Place: placeOf(m), Message: m.ID, Text: strings.TrimSpace(cmp.Or(m.Text, m.Caption))}
	if u.Text == "" && m.RichMessage != nil {
		u.Text = strings.TrimSpace(richText(m.RichMessage))
	}
	u.Attached = m.Photo != nil || m.Document != nil || m.Voice != nil || m.Audio != nil || m.Video != nil ||
		m.VideoNote != nil || m.RichMessage != nil
	if u.Text != "" || u.Attached {
		u.Kind = Said
	}
	if m.From != nil && m.SenderChat == nil {
		u.From = userOf(*m.From)
	}
	u.File, u.Album = fileOf(m), m.MediaGroupID
	u.Forwarded = m.ForwardOrigin != nil
	u.Sent = time.Unix(int64(cmp.Or(originDate(m.ForwardOrigin), m.Date)), 0)
	// In a forum, every message answers the one that opened its topic.
	if r := m.ReplyToMessage; r != nil && r.From != nil && r.ForumTopicCreated == nil {
		u.ReplyTo, u.ReplyUser, u.ReplyText, u.Buttons = r.ID, r.From.ID, cmp.Or(r.Text, r.Caption), buttonsOn(r)
	}
	return u
}

func originDate(o *models.MessageOrigin) int {
	switch {
	case o == nil:
	case o.MessageOriginUser != nil:
		return o.MessageOriginUser.Date
	case o.MessageOriginHiddenUser != nil:
		return o.MessageOriginHiddenUser.Date
	case o.MessageOriginChat != nil:
		return o.MessageOriginChat.Date
	case o.MessageOriginChannel != nil:
		return o.MessageOriginChannel.Date
	}
	return 0
}

func fromTap(tap *models.CallbackQuery) Update {
	u := Update{Kind: Tapped, From: userOf(tap.From), TapID: tap.ID, Data: tap.Data, Place: Place{Chat: tap.From.ID}}
	if m := tap.Message.Message; m != nil {
		u.Place, u.Message, u.Buttons = placeOf(m), m.ID, buttonsOn(m)
	} else if old := tap.Message.InaccessibleMessage; old != nil {
		u.Place, u.Message = Place{Chat: old.Chat.ID}, old.MessageID
	}
	return u
}

func fromMembership(change *models.ChatMemberUpdated) Update {
	u := Update{Place: Place{Chat: change.Chat.ID}, From: userOf(change.From)}
	u.Admin = change.NewChatMember.Type == models.ChatMemberTypeAdministrator
	switch {
	case change.Chat.Type == models.ChatTypeChannel:
	case isOut(change.NewChatMember):
		u.Kind = Left
	case isOut(change.OldChatMember):
		u.Kind = Joined
	case u.Admin && change.OldChatMember.Type != models.ChatMemberTypeAdministrator:
		u.Kind = Promoted
	}
	return u
}

func isOut(m models.ChatMember) bool {
	return m.Type == models.ChatMemberTypeLeft || m.Type == models.ChatMemberTypeBanned
}

// placeOf ignores the thread of an ordinary chain of replies, which cannot be sent to.
func placeOf(m *models.Message) Place {
	if m.IsTopicMessage {
		return Place{m.Chat.ID, m.MessageThreadID}
	}
	return Place{Chat: m.Chat.ID}
}

func userOf(u models.User) User {
	return User{ID: u.ID, Name: u.FirstName, Language: u.LanguageCode}
}

func buttonsOn(m *models.Message) (data []string) {
	if m.ReplyMarkup == nil {
		return nil
	}
	for _, row := range m.ReplyMarkup.InlineKeyboard {
		for _, button := range row {
			data = append(data, button.CallbackData)
		}
	}
	return data
}
