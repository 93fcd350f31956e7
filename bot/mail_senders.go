package bot

import (
	"slices"

	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/outbox"
	"pencil/internal/present"
	"pencil/internal/telegram"
)

const sendersPerPage = 10

// renderSenders is the daily list of unknown senders.
func (s *scene) renderSenders(row outbox.Row) (parcel, error) {
	list, err := outbox.Payload[int](row)
	if reader, _ := s.home.Member(row.Member); err != nil || reader.Role != event.Owner {
		return parcel{}, err
	}
	senders, err := s.tx.ListedSenders(list)
	if err != nil || len(senders) == 0 {
		return parcel{}, err
	}
	m := s.senderList("mail.unknown_senders", senders, list)
	m.Silent = true
	return parcel{messages: []telegram.Message{m}}, nil
}

func (s *scene) senderList(heading string, senders []finding.MailSender, list int) telegram.Message {
	m := telegram.Message{HTML: s.say(heading)}
	for _, sender := range senders {
		// A stranger chose these words. As code, Telegram makes no link or command of them.
		status := s.words.Say("mail.sender_" + string(sender.Standing))
		if sender.Waiting > 0 && sender.Standing == finding.SenderUnknown {
			status = s.words.Say("mail.waiting", "Count", sender.Waiting)
		}
		entry := present.Dotted(code(sender.Address), telegram.Escape(status))
		if sender.Subject != "" && sender.Standing == finding.SenderUnknown {
			entry = lines(entry, code(sender.Subject))
		}
		m.HTML = paragraphs(m.HTML, entry)

		decide, address := press{ID: sender.ID, Version: list}, telegram.Shorten(sender.Address, 40)
		allow, ignore := decide.as(verbSender, string(finding.SenderAllowed)), decide.as(verbSender, string(finding.SenderIgnored))
		row := []telegram.Button{s.button(allow, "mail.allow", "Address", address)}
		switch sender.Standing {
		case finding.SenderUnknown:
			row = append(row, s.button(ignore, "mail.ignore"))
		case finding.SenderAllowed:
			row[0] = s.button(ignore, "mail.stop", "Address", address)
		case finding.SenderIgnored:
		}
		m.Keyboard = append(m.Keyboard, row)
	}
	return m
}

// mail lists the senders who are allowed, waiting or ignored.
func (t *turn) mail(string) error { return t.turnSenders(press{}) }

func (t *turn) turnSenders(p press) error {
	if t.me.Role != event.Owner {
		return errOwnersOnly
	}
	page := int(p.ID)
	senders, err := t.tx.SenderPage(page*sendersPerPage, sendersPerPage+1)
	if err != nil || len(senders) == 0 {
		return t.show(telegram.Message{HTML: t.say("mail.no_senders")}, err)
	}
	m := t.senderList("mail.senders", senders[:min(len(senders), sendersPerPage)], -1-page)
	var turns []telegram.Button
	if page > 0 {
		turns = append(turns, t.button(press{Verb: verbSenderPage, ID: p.ID - 1}, "mail.previous"))
	}
	if len(senders) > sendersPerPage {
		turns = append(turns, t.button(press{Verb: verbSenderPage, ID: p.ID + 1}, "mail.next"))
	}
	if turns != nil {
		m.Keyboard = append(m.Keyboard, turns)
	}
	return t.show(m, nil)
}

func (t *turn) decideSender(p press) error {
	if t.me.Role != event.Owner {
		return errOwnersOnly
	}
	standing := finding.Standing(p.Arg)
	sender, found, err := t.tx.MailSender(p.ID)
	if err != nil {
		return err
	} else if !found || standing != finding.SenderAllowed && standing != finding.SenderIgnored {
		return errOldButton
	}
	if err := t.tx.SetStanding(sender.ID, standing); err != nil {
		return err
	}
	sender.Standing, t.toast = standing, t.own().Say("mail.now_"+p.Arg)
	if p.Version < 0 {
		return t.turnSenders(press{ID: int64(-1 - p.Version)})
	}
	senders, err := t.tx.ListedSenders(p.Version)
	if !slices.Contains(senders, sender) { // a later list has them now
		senders = append(senders, sender)
	}
	return t.show(t.senderList("mail.unknown_senders", senders, p.Version), err)
}
