package bot

import (
	"cmp"
	"fmt"

	"pencil/internal/finding"
	"pencil/internal/outbox"
	"pencil/internal/telegram"
	"pencil/store"
)

// render turns the first of a chat's due rows into what to send, from the state as it is now.
func (b *Bot) render(tx *store.Tx, due []outbox.Row) (parcel, error) {
	s, err := b.sceneAt(tx, due[0].Place)
	if err != nil {
		return parcel{}, err
	}
	p, err := s.render(due)
	var fitted []telegram.Message
	for _, m := range p.messages {
		fitted = append(fitted, fit(m)...)
	}
	if p.messages = fitted; len(fitted) != 1 {
		p.edit = 0 // it has outgrown the message that it was to replace
	}
	return p, err
}

func (s *scene) render(due []outbox.Row) (parcel, error) {
	row := due[0]
	switch row.Kind {
	case outbox.Card:
		return s.postCard(row, "")
	case outbox.CardEdit:
		return s.editCard(row)
	case finding.Listed:
		return s.renderList(row)
	case kindRetired:
		return s.retireCard(row)
	case kindPrompt:
		return s.renderPrompt(row)
	case outbox.MailSenders:
		return s.renderSenders(row)
	case kindRemove:
		return parcel{remove: row.Message}, nil
	case kindReply:
		m, err := outbox.Payload[telegram.Message](row)
		m.ReplyTo = row.Message
		return parcel{messages: []telegram.Message{m}}, err
	case kindScreen:
		m, err := outbox.Payload[telegram.Message](row)
		return parcel{edit: row.Message, messages: []telegram.Message{m}}, err
	}
	if isNotice(row) {
		return s.renderNotices(due)
	}
	p, known, err := s.renderAgent(row)
	if !known {
		err = cmp.Or(err, fmt.Errorf("no way to render a row of kind %q", row.Kind))
	}
	return p, err
}

// fit splits a message that is too long. The first part is the reply, and the last has the buttons.
func fit(m telegram.Message) []telegram.Message {
	parts := telegram.Split(m.HTML)
	messages := make([]telegram.Message, len(parts))
	for i, html := range parts {
		messages[i] = telegram.Message{HTML: html, Silent: m.Silent || i > 0}
	}
	if last := len(parts) - 1; last >= 0 {
		messages[0].ReplyTo = m.ReplyTo
		messages[last].Keyboard, messages[last].Placeholder = m.Keyboard, m.Placeholder
	}
	return messages
}
