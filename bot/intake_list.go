package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/intake"
	"pencil/internal/outbox"
	"pencil/internal/present"
	"pencil/internal/telegram"
	"pencil/store"
)

// What a button of a list asks for is the first letter of its arg, and the number after it says of what:
//
//	p  the page to show
//	a  add all; version: the list's digest
//	y  say yes to the item; n: say no; m: change it; version: its event's
//	c  answer the item's question; version: the choice
const (
	listPage   = 'p'
	listAll    = 'a'
	listYes    = 'y'
	listNo     = 'n'
	listChange = 'm'
	listChoose = 'c'
)

// A page of a list fits one message, however long its titles and quotes are.
const (
	listItems = 8
	listField = 90
)

func listPress(id finding.SourceID, what byte, number, version int) press {
	return press{Verb: verbFound, ID: int64(id), Version: version, Arg: string(what) + strconv.Itoa(number)}
}

// renderList posts a source's list, or redraws one.
func (s *scene) renderList(row outbox.Row) (parcel, error) {
	page, err := outbox.Payload[finding.Page](row)
	if err != nil {
		return parcel{}, err
	}
	list, err := s.bot.opts.Intake.List(s.tx, page.Source)
	if fault.Is(err, fault.NotFound) {
		return parcel{}, nil
	} else if err != nil {
		return parcel{}, err
	}
	m, posted := s.drawList(list, page.Number), finding.PostedList{Page: page, Place: row.Place, Message: row.Message}
	if row.Message != 0 {
		return parcel{edit: row.Message, messages: []telegram.Message{m}, gone: func(tx *store.Tx) error { return tx.ForgetList(posted) }}, nil
	}
	m.ReplyTo = list.Message
	return parcel{messages: []telegram.Message{m}, sent: func(tx *store.Tx, id int) error {
		posted.Message = id
		return s.bot.listPosted(tx, posted, m)
	}}, nil
}

// listPosted starts to keep a list up to date. It takes the place of an earlier one, which said that more was to come.
func (b *Bot) listPosted(tx *store.Tx, posted finding.PostedList, drawn telegram.Message) error {
	list, err := b.opts.Intake.List(tx, posted.Source)
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	older, olderErr := tx.ListsOf(posted.Source)
	s, sceneErr := b.sceneAt(tx, posted.Place)
	if err = cmp.Or(err, olderErr, sceneErr); err != nil {
		return err
	}
	for _, old := range older {
		switch {
		case old.Place != posted.Place:
		case old.Message == posted.Message: // a tap overtook this note of its sending, and may have turned its page
			posted = old
		default:
			err = cmp.Or(err, tx.ForgetList(old), tx.Enqueue(outbox.Row{Kind: kindRemove, Place: old.Place, Message: old.Message}))
		}
	}
	if !s.drawList(list, posted.Number).Equal(drawn) { // it changed on its way
		err = cmp.Or(err, intake.Redraw(tx, posted))
	}
	return cmp.Or(err, tx.SaveList(posted))
}

func (s *scene) drawList(list intake.List, number int) (m telegram.Message) {
	pages := max((len(list.Items)+listItems-1)/listItems, 1)
	number = min(max(number, 0), pages-1)
	if list.Name != "" {
		m.HTML = "📨 " + bold(telegram.Escape(list.Name))
	}
	m.HTML = lines(m.HTML, telegram.Escape(list.Summary(s.words)))
	for _, item := range list.Items[number*listItems : min((number+1)*listItems, len(list.Items))] {
		m.HTML, m.Keyboard = paragraphs(m.HTML, s.itemHTML(item)), append(m.Keyboard, s.itemButtons(list.ID, item)...)
	}
	if number == pages-1 {
		for _, remark := range list.Remarks(s.words) {
			m.HTML = paragraphs(m.HTML, "⚠ "+telegram.Escape(remark))
		}
	}
	if pages > 1 {
		var turns []telegram.Button
		if number > 0 {
			turns = append(turns, s.button(listPress(list.ID, listPage, number-1, 0), "bot.previous"))
		}
		if number+1 < pages {
			turns = append(turns, s.button(listPress(list.ID, listPage, number+1, 0), "bot.next"))
		}
		m.HTML, m.Keyboard = paragraphs(m.HTML, "<i>"+s.say("bot.page", "Number", number+1, "Of", pages)+"</i>"), append(m.Keyboard, turns)
	}
	if count := len(list.Addable()); count > 1 {
		all := listPress(list.ID, listAll, number, list.Digest()).button("✅ " + s.words.Say("intake.add_all", "Count", count))
		all.Style = telegram.Green
		m.Keyboard = append(m.Keyboard, []telegram.Button{all})
	}
	return m
}

func (s *scene) itemHTML(item intake.Item) string {
	short := func(text string) string { return telegram.Escape(telegram.Shorten(text, listField)) }
	html := lines(fmt.Sprintf("%d. %s", item.Index+1, bold(short(s.words.Title(item.Facts())))), short(item.When(s.words)))
	if item.Draft.Quote != "" {
		html = lines(html, "<i>"+s.say("show.quote", "Quote", telegram.Shorten(item.Draft.Quote, listField))+"</i>")
	}
	return lines(html, telegram.Escape(telegram.Shorten(item.Status(s.words), 2*listField)))
}

// itemButtons offers what the item's card does, in one row, or the answers to its question.
func (s *scene) itemButtons(id finding.SourceID, item intake.Item) (keyboard telegram.Keyboard) {
	numbered := func(icon, label string) string { return fmt.Sprintf("%s %d. %s", icon, item.Index+1, label) }
	for _, choice := range item.Answers(s.words) {
		label := numbered("❓", telegram.Shorten(choice.Label, listField/2))
		keyboard = append(keyboard, []telegram.Button{listPress(id, listChoose, item.Index, choice.Index).button(label)})
	}
	card := item.Card
	if card == nil || card.Offer == nil || item.Outcome == finding.Refused {
		return keyboard
	}
	var row []telegram.Button
	actions := card.Buttons(s.audience()...)
	for _, offered := range []struct {
		action event.Action
		what   byte
	}{{event.Confirm, listYes}, {event.Modify, listChange}, {event.Decline, listNo}, {event.Keep, listNo}} {
		if slices.Contains(actions, offered.action) {
			label := numbered(actionLooks[offered.action].icon, s.words.Label(*card, offered.action))
			if offered.action == event.Confirm && card.Event.Agreed == nil {
				label = numbered(actionLooks[offered.action].icon, s.words.Say("intake.add"))
			}
			row = append(row, listPress(id, offered.what, item.Index, card.Event.Version).button(label))
		}
	}
	return append(keyboard, row)
}

// tappedList handles a button of a list, and redraws that list whatever comes of it.
func (t *turn) tappedList(p press) error {
	list, err := t.bot.opts.Intake.List(t.tx, finding.SourceID(p.ID))
	if err != nil || p.Arg == "" {
		return cmp.Or(err, errOldButton)
	}
	what, at := p.Arg[0], number(p.Arg[1:])
	posted := finding.PostedList{Page: finding.Page{Source: list.ID, Number: at / listItems}, Place: t.place, Message: t.Message}
	if what == listPage || what == listAll {
		posted.Number = at
	}
	err = t.tx.Try(func() error { return t.pressList(list, what, at, p.Version) })
	if fault.As(err) != nil {
		err = t.refuse(err)
	}
	return cmp.Or(err, t.tx.SaveList(posted), intake.Redraw(t.tx, posted))
}

func (t *turn) pressList(list intake.List, what byte, at, version int) error {
	actor := t.actor()
	actor.Place = outbox.Place{} // the list shows the outcome, so no card is posted
	switch {
	case what == listPage:
		return nil
	case what == listAll:
		added, err := t.bot.opts.Intake.AddAll(t.tx, actor, list.ID, version)
		t.toast = t.own().Say("intake.added", "Count", added)
		return err
	case what == listChoose:
		_, err := t.bot.opts.Intake.Settle(t.tx, actor, list.ID, at, version)
		return err
	case at < 0 || at >= len(list.Items) || list.Items[at].Card == nil:
		return errOldButton
	}
	item := list.Items[at]
	about := press{ID: int64(item.Event), Version: version, Occurrence: item.Occurrence}
	if what == listChange { // its card has every way to change it
		return cmp.Or(t.tx.QueueCard(t.place, item.Event, item.Occurrence, t.me.ID), t.lookAt(about))
	}
	request := about.as(verb(item.Card.Event.Answer(what == listYes)), "").request(*item.Card, t.me)
	outcome, err := t.planner.Act(t.tx, actor, request)
	if err != nil {
		return err
	}
	receipt, err := t.receipt(request, outcome)
	if what == listNo && outcome.Event.Agreed == nil {
		receipt = t.own().Say("intake.ignored")
	}
	t.toast = present.Dotted(t.own().Title(item.Facts()), receipt)
	return err
}
