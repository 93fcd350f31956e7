package bot

import (
	"cmp"
	"fmt"
	"slices"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/present"
	"pencil/internal/telegram"
	"pencil/store"
)

// turn is one update being applied.
type turn struct {
	telegram.Update
	*scene
	me member.Member // who sent it; zero for a stranger

	toast string // the answer to a tap, sent once the turn has committed
	alert bool   // the toast stays until it is dismissed
}

// handle applies an update. A refusal is undone and explained; any other error is the caller's.
func (b *Bot) handle(tx *store.Tx, t *turn) (err error) {
	if t.Kind == telegram.Other {
		return nil
	}
	place := outbox.Place{Chat: t.Place.Chat, Thread: t.Place.Topic}
	if t.Place.Private() {
		if err := household.SetReachable(tx, place.Chat, t.Kind != telegram.Left); err != nil {
			return err
		}
	}
	if t.scene, err = b.sceneAt(tx, place); err != nil {
		return err
	}
	t.me, _ = t.home.ByTelegram(t.From.ID)
	if err = tx.Try(t.route); fault.As(err) != nil {
		return t.refuse(err)
	}
	return err
}

func (t *turn) route() error {
	switch t.Kind {
	case telegram.Migrated:
		return t.bot.followGroup(t.tx, t.place.Chat, t.MovedTo)
	case telegram.Joined, telegram.Promoted, telegram.Left:
		return t.membershipChanged()
	}
	groups, err := t.tx.Groups()
	if err != nil {
		return err
	}
	served := t.private() || slices.Contains(groups, t.place.Chat)
	switch {
	case t.Kind == telegram.Said:
		return t.said(served)
	case t.Kind == telegram.Tapped && t.me.ID == 0:
		return fault.New(fault.Forbidden, "bot.stranger")
	case t.Kind == telegram.Tapped && !served:
		return fault.New(fault.Forbidden, "bot.group_unknown")
	case t.Kind == telegram.Tapped:
		return t.tapped()
	case t.me.ID == 0 || !served:
		return nil
	case t.Kind == telegram.Edited:
		return t.edited()
	case t.Kind == telegram.Stopped:
		return t.stopDraft()
	}
	return nil
}

func (t *turn) said(served bool) error {
	to := t.address()
	if to.OtherBot || !t.private() && to.Command == "" && !to.Mentioned && t.ReplyUser != t.bot.me.ID {
		return nil
	}
	command, known := commandNamed(to.Command)
	switch {
	case to.Command != "" && !known && !t.private() && !to.Mentioned: // it may be another bot's
		return nil
	case to.Command == "start" && (t.private() || t.me.Role.Edits()):
		return t.start(to.Rest)
	case !served:
		return t.once("group", t.place.Chat, "bot.group_unknown")
	case t.From.ID == 0:
		return t.tell("bot.anonymous")
	case t.me.ID == 0:
		return t.once("stranger", t.From.ID, "bot.stranger")
	case to.Command == "":
		return t.wrote(to.Rest)
	case !known:
		return t.tell("bot.unknown_command")
	}
	if _, err := t.noteText(); err != nil {
		return err
	}
	return t.run(command, to.Rest)
}

// address reads the message's text. A forwarded command is only text.
func (t *turn) address() telegram.Address {
	if t.Forwarded {
		return telegram.Address{Rest: t.Text}
	}
	return telegram.Addressed(t.Text, t.bot.me.Username)
}

func (t *turn) tapped() error {
	p, readable := readPress(t.Data)
	if readable && p.aboutEvent() {
		return t.tappedEvent(p)
	}
	handle := tapHandler(p.Verb)
	if !readable || handle == nil {
		return errOldButton
	}
	return handle(t, p)
}

var errOldButton = fault.New(fault.Conflict, "bot.old_button")

func tapHandler(v verb) func(*turn, press) error {
	return map[verb]func(*turn, press) error{
		verbAgenda: (*turn).turnAgenda, verbPick: (*turn).turnAgenda, verbChoose: (*turn).turnAgenda,
		verbPending: (*turn).turnPending, verbAll: (*turn).answerAll, verbOlder: (*turn).olderHistory,
		verbSetting: (*turn).tappedSetting, verbMember: (*turn).tappedMember, verbInvite: (*turn).tappedInvite,
		verbAssist: (*turn).chooseAssistant, verbQuick: (*turn).quickAction, verbRetry: (*turn).retry,
		verbTask: (*turn).answerTask, verbControl: (*turn).controlRun, verbFound: (*turn).tappedList,
		verbSender: (*turn).decideSender, verbSenderPage: (*turn).turnSenders, verbWhom: (*turn).tappedWhom,
	}[v]
}

// actor is the sender, for the planner.
func (t *turn) actor() planner.Actor {
	return planner.Actor{Member: t.me.ID, Source: event.FromTelegram, Key: t.key(), Place: t.place, SentAt: t.Sent}
}

func (t *turn) key() string { return fmt.Sprintf("telegram:%d:%d", t.bot.me.ID, t.ID) }

// own is the sender as a reader, for what only they see. A stranger reads in their app's language.
func (t *turn) own() present.Reader {
	reader := present.For(t.home, t.me.ID, t.tx.Now())
	if t.me.ID == 0 {
		reader.Printer = i18n.For(cmp.Or(t.From.Language, t.home.Locale))
	}
	return reader
}

// reload takes up a change that the turn made to the household.
func (t *turn) reload() error {
	fresh, err := t.bot.sceneAt(t.tx, t.place)
	if err == nil {
		t.scene = fresh
		t.me, _ = t.home.ByTelegram(t.From.ID)
	}
	return err
}

// show answers a tap by replacing the message tapped, and anything else with a new message.
func (t *turn) show(m telegram.Message, err error) error {
	switch {
	case err != nil:
		return err
	case t.Kind == telegram.Tapped:
		return t.replace(t.Message, m)
	}
	return t.post(m)
}

// tell answers with one sentence.
func (t *turn) tell(id string, args ...any) error { return t.answer(t.own().Say(id, args...)) }

// answer gives plain text to the sender: as a toast for a tap, and in a group as a reply.
func (t *turn) answer(text string) error {
	if t.Kind == telegram.Tapped {
		t.toast = text
		return nil
	}
	m := telegram.Message{HTML: telegram.Escape(text)}
	if !t.private() {
		m.ReplyTo = t.Message
	}
	return t.post(m)
}

func (t *turn) refuse(reason error) error {
	t.alert = true
	return t.answer(t.own().Explain(reason))
}

// once says a sentence to an outsider the first time, and nothing after that. A crowd of them gets silence.
func (t *turn) once(kind string, id int64, sentence string) error {
	key := fmt.Sprintf("refused:%s:%d", kind, id)
	if _, said, err := t.tx.Done(key); err != nil || said || !t.bot.refusals.AllowN(t.tx.Now(), 1) {
		return err
	}
	if _, err := t.tx.MarkDone(key, 0); err != nil {
		return err
	}
	return t.tell(sentence)
}
