package bot

import (
	"cmp"
	"slices"
	"strings"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/present"
)

// tappedEvent handles a button that is about one event.
func (t *turn) tappedEvent(p press) error {
	card, err := t.planner.Card(t.tx, p.event(), p.Occurrence)
	if err = cmp.Or(err, t.lookAt(p)); err != nil {
		return err
	}
	if p.Verb == verbOpen {
		return t.tx.QueueCard(t.place, p.event(), p.Occurrence, t.me.ID)
	}
	posted, err := t.adopt(p)
	if err != nil {
		return err
	}
	aboutIt := func(q question) bool { return q.Press.aboutEvent() && q.Press.ID == p.ID }
	err = t.tx.Try(func() error { return cmp.Or(t.dropQuestions(aboutIt), t.pressCard(posted, card, p)) })
	if fault.As(err) == nil {
		return err
	}
	t.toast, t.alert = t.whyNot(card, err), true
	if fault.Is(err, fault.Forbidden) {
		return nil
	}
	return t.tx.QueueCardEdit(posted)
}

// adopt returns the card that was tapped. One that the database does not know,
// such as a copy sent just before a crash, is kept up to date from now on.
func (t *turn) adopt(p press) (outbox.Posted, error) {
	posted, known, err := t.tx.CardAt(t.place.Chat, t.Message)
	if err != nil || known {
		return posted, err
	}
	posted = outbox.Posted{Place: t.place, Message: t.Message, Event: p.event(), Occurrence: p.shownAt()}
	return posted, cmp.Or(t.tx.SaveCard(posted), t.tx.QueueCardEdit(posted))
}

// whyNot explains a refusal, and says what stands now.
func (t *turn) whyNot(card planner.Card, refusal error) string {
	words := t.own()
	switch id := fault.As(refusal).ID; {
	case id == "event.not_yours" && !t.me.Role.Answers():
		return words.Say("bot.only_looking")
	case id == "event.not_yours" && card.Offer != nil && card.Offer.WaitsOn != 0 && card.Offer.WaitsOn != t.me.ID:
		return words.Say("bot.not_your_turn", "Who", t.home.Name(card.Offer.WaitsOn))
	case id == "event.not_yours" && !t.me.Role.Edits() && card.Offer == nil:
		return words.Say("bot.only_answering")
	case id == "event.stale", id == "event.not_now":
		return words.Say("bot.as_it_stands", "Status", present.Dotted(words.Status(card), words.When(card.Facts.Span)))
	}
	return words.Explain(refusal)
}

// pressCard carries out a tap, or asks for what it still lacks.
func (t *turn) pressCard(posted outbox.Posted, card planner.Card, p press) error {
	switch p.Verb {
	case verbBack:
		return t.tx.QueueCardEdit(posted)
	case verbHistory:
		return cmp.Or(t.tx.QueueCardEdit(posted), t.historyOf(p.event()))
	}
	request := p.request(card, t.me)
	if err := t.planner.Check(t.tx, t.actor(), request); err != nil {
		return err
	}
	if p.Scope != "" { // the card goes on to show the dates that were chosen
		posted.Occurrence = p.shownAt()
		if err := t.tx.SaveCard(posted); err != nil {
			return err
		}
	}
	switch kind := p.needs(card); {
	case kind == menuTime:
		return cmp.Or(t.openMenu(posted, kind, p), t.askTime(posted, card, p))
	case kind != "":
		return t.openMenu(posted, kind, p)
	case p.Verb == verbField:
		asked := question{Kind: askField, Press: p}
		return cmp.Or(t.tx.QueueCardEdit(posted), t.prompt(asked, posted.Message, "field_"+p.Arg, "Title", t.words.Title(card.Facts)))
	}
	if err := t.complete(&request, card, p); err != nil {
		return err
	}
	outcome, err := t.planner.Act(t.tx, t.actor(), request)
	if err != nil {
		return err
	}
	t.toast, err = t.receipt(request, outcome)
	return err
}

// request is the press as the planner takes it, without any new terms.
// A change of field is made by whichever action lets that person give new terms.
func (p press) request(card planner.Card, by member.Member) planner.Request {
	request := planner.Request{Event: p.event(), Version: p.Version, Action: p.action(), Occurrence: p.Occurrence, Scope: p.Scope}
	switch p.Verb {
	case verbMore:
		request.Action = event.HandOver
	case verbOther:
		request.Action = event.Modify
	case verbField, verbFor:
		request.Action = cmp.Or(card.ChangeAction(by), event.Modify)
	}
	return request
}

// needs returns the menu that has to be answered before the press can be carried out, if any.
func (p press) needs(card planner.Card) menuKind {
	action := p.action()
	changesDates := p.Verb == verbField ||
		slices.Contains([]event.Action{event.Reschedule, event.Cancel, event.HandBack, event.HandOver}, action)
	switch {
	case p.Verb == verbMore:
		return menuMore
	case changesDates && card.Series && card.Offer == nil && p.Scope == "":
		return menuDates
	case p.Verb == verbField && p.Arg == fieldFor:
		return menuFor
	case p.Arg != "":
		return ""
	case action == event.HandOver:
		return menuWho
	case action == event.Counter, action == event.Modify, action == event.Reschedule, action == event.AskAgain && card.Passed:
		return menuTime
	}
	return ""
}

// shownAt is the occurrence of the card that shows what a press is about.
func (p press) shownAt() event.Occurrence {
	if p.Scope == event.All || p.Scope == event.Rest {
		return event.Whole
	}
	return p.Occurrence
}

// complete adds the terms that a menu's choice holds.
func (t *turn) complete(request *planner.Request, card planner.Card, p press) (err error) {
	number, _ := fromBase36(p.Arg)
	chosen := event.MemberID(number)
	switch {
	case p.Verb == verbOther:
		request.OtherReading = true
	case p.Arg == "" || p.Arg == argAnyone:
	case p.Verb == verbFor:
		people := slices.DeleteFunc(slices.Clone(card.Facts.People.For), func(id event.MemberID) bool {
			_, here := t.home.Member(id)
			return id == chosen || !here
		})
		if !slices.Contains(card.Facts.People.For, chosen) {
			people = append(people, chosen)
		}
		request.For = new(strings.Join(t.home.Names(people), ", "))
	case p.action() == event.HandOver:
		taker, err := t.home.Require(chosen)
		request.Ask = taker.Name
		return err
	default:
		request.Span, err = readSpanArg(p.Arg)
	}
	return err
}

// receipt is the few words that say how an event stands after an action.
func (t *turn) receipt(request planner.Request, outcome planner.Outcome) (string, error) {
	words := t.own()
	card, err := t.planner.Card(t.tx, outcome.Event.ID, outcome.Occurrence)
	switch {
	case err != nil:
		return "", err
	case request.Action == event.Cancel:
		return present.Icon(event.Cancelled) + " " + words.Say("show.state_cancelled"), nil
	case request.Action == event.No && card.State.Open():
		return words.Say("bot.noted_no"), nil
	case request.Action == event.Undo:
		return words.Say("bot.undone"), nil
	case card.State == event.Confirmed && slices.Contains([]event.Action{event.No, event.Decline, event.Keep, event.Withdraw}, request.Action):
		return words.Say("bot.left_as_it_was"), nil
	case card.State == event.NeedsConfirmation:
		return present.Dotted(words.Status(card), words.Turn(card)), nil
	}
	return words.Status(card), nil
}
