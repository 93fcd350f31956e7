package bot

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/planner"
	"pencil/internal/telegram"
	"pencil/internal/when"
)

// wrote handles a message that is not a command. What the bot can read by itself never costs a model call.
func (t *turn) wrote(text string) error {
	switch {
	case t.File != nil || t.Forwarded && text != "":
		return t.takeIn()
	case text == "" && t.Attached:
		return fault.New(fault.Invalid, "intake.unknown_kind")
	}
	if q, found, err := t.questionAnswered(text); err != nil {
		return err
	} else if found {
		return t.answerQuestion(q, text)
	}
	about, isCard, err := t.repliedTo()
	if err != nil {
		return err
	}
	if yes, plain := readYesNo(text); isCard && plain {
		return t.typedAnswer(about, yes)
	}
	if onlyTime, err := t.isOnlyATime(text); err != nil {
		return err
	} else if isCard && onlyTime && !strings.ContainsAny(text, "?？") {
		return t.typedTime(about, text)
	}
	return t.converse(text)
}

// repliedTo returns the event, as its reader saw it, of the card or notice that a message replies to.
func (t *turn) repliedTo() (about press, found bool, err error) {
	if t.ReplyUser != t.bot.me.ID {
		return about, false, nil
	}
	for _, data := range t.Buttons {
		p, readable := readPress(data)
		if !readable || !p.aboutEvent() || found && p.ID != about.ID {
			return press{}, false, nil // a list
		}
		about, found = press{ID: p.ID, Version: p.Version, Occurrence: p.shownAt()}, true
	}
	posted, known, err := t.tx.CardAt(t.place.Chat, t.ReplyTo)
	if known {
		about.ID, about.Occurrence = int64(posted.Event), posted.Occurrence
	}
	return about, found || known, err
}

// readYesNo reports whether text is just a yes or a no, in any language that Pencil speaks.
func readYesNo(text string) (yes, plain bool) {
	text = strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".!。！", r) }))
	text = strings.NewReplacer("’", "'", ",", "").Replace(text)
	for _, locale := range i18n.Locales() {
		for _, answer := range []string{"yes", "no"} {
			if slices.Contains(strings.Split(i18n.For(locale).Say("bot.words_for_"+answer), "|"), text) {
				return answer == "yes", true
			}
		}
	}
	return false, false
}

func (t *turn) isOnlyATime(text string) (bool, error) {
	options, err := t.planner.Reading(t.tx, t.actor())
	if err != nil {
		return false, err
	}
	_, err = when.Parse(text, options)
	return err == nil || fault.As(err) != nil && fault.As(err).ID == "when.nothing_to_move", nil // as in "an hour later"
}

// typedAnswer is a yes or no in words, which does what the button does.
func (t *turn) typedAnswer(about press, yes bool) error {
	card, err := t.planner.Card(t.tx, about.event(), about.Occurrence)
	if err != nil {
		return err
	}
	request := about.as(verb(card.Event.Answer(yes)), "").request(card, t.me)
	outcome, err := t.planner.Act(t.tx, t.actor(), request)
	if fault.As(err) != nil {
		return t.answer(t.whyNot(card, err))
	} else if err != nil {
		return err
	}
	receipt, err := t.receipt(request, outcome)
	return cmp.Or(err, t.answer(receipt), t.lookAt(about))
}

// typedTime gives an event a new time. With no verb, the press gets the action that is open to the sender.
func (t *turn) typedTime(p press, text string) error {
	card, err := t.planner.Card(t.tx, p.event(), p.Occurrence)
	if err != nil {
		return err
	}
	if p.Verb == "" {
		refused := event.Modify // where none is, the one whose refusal says why
		if card.State == event.Confirmed {
			refused = event.Reschedule
		}
		p.Verb = verb(cmp.Or(card.ChangeAction(t.me), refused))
		if card.Series && card.Offer == nil { // unasked, a series changes only on the date shown
			p.Occurrence = card.Occurrence
		}
	}
	request := p.request(card, t.me)
	request.When = text
	err = t.change(card, request)
	switch {
	case isUnreadable(err) && t.needsTranslating(text):
		return t.translateTime(p, text)
	case fault.Is(err, fault.Invalid):
		again := telegram.Message{HTML: telegram.Escape(t.words.Explain(err)), Placeholder: t.words.Say("bot.hint_time")}
		return t.promptWith(question{Kind: askTime, Press: p}, t.Message, again)
	}
	return err
}

func (t *turn) typedField(p press, text string) error {
	card, err := t.planner.Card(t.tx, p.event(), p.Occurrence)
	if err != nil {
		return err
	}
	request := p.request(card, t.me)
	switch {
	case p.Arg == fieldTitle:
		request.Title = &text
	case text == "-":
		request.Location = new("")
	default:
		request.Location = &text
	}
	return t.change(card, request)
}

// change makes a change that was typed, and brings the card down to where its sender is looking.
// If the event has moved on or is not theirs to change, it says so.
func (t *turn) change(card planner.Card, request planner.Request) error {
	outcome, err := t.planner.Act(t.tx, t.actor(), request)
	switch {
	case fault.Is(err, fault.Conflict), fault.Is(err, fault.Forbidden):
		return t.answer(t.whyNot(card, err))
	case err != nil:
		return err
	}
	shown := press{ID: int64(request.Event), Occurrence: outcome.Occurrence}
	return cmp.Or(t.tx.QueueCard(t.place, request.Event, outcome.Occurrence, t.me.ID), t.lookAt(shown))
}

// isUnreadable reports whether a refusal is of the words for a time.
func isUnreadable(err error) bool {
	refusal := fault.As(err)
	return refusal != nil && strings.HasPrefix(refusal.ID, "when.")
}

// needsTranslating reports whether a model could help with words that the English grammar did not read.
func (t *turn) needsTranslating(text string) bool {
	foreign := strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
	return t.bot.opts.HasModel && (foreign || !strings.HasPrefix(t.own().Locale(), "en"))
}
