package planner

import (
	"strings"
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/outbox"
	"pencil/store"
)

func TestAnAskWaitsOnTheOneAsked(t *testing.T) {
	h := newHome(t)
	id := h.propose(alex, Proposal{Title: "Costco run Saturday 10am", Ask: "sam"})
	h.is(h.deliver(), "card>1 card>2")
	h.is(h.buttons(id, sam), "[yes no counter]")
	h.is(h.buttons(id, alex), "[withdraw]")
	h.is(h.buttons(id, robin), "[]")
	for _, who := range []event.MemberID{alex, robin, gran, vic} {
		h.refuses("event.not_yours", who, Request{Event: id, Action: event.Yes})
	}
	h.is(h.tap(sam, id, event.Yes).State, "confirmed")
	h.is(h.deliver(), "news>1 write")
	h.is(h.buttons(id, sam), "[reschedule cancel hand_back undo]")
	h.is(h.buttons(id, gran), "[]")
	h.refuses("event.not_now", sam, Request{Event: id, Action: event.No})
	h.refuses("event.stale", sam, Request{Event: id, Version: 1, Action: event.Cancel})
}

func TestRefusedProposals(t *testing.T) {
	h := newHome(t)
	for id, p := range map[string]Proposal{
		"event.asked_child":      {Title: "Dishes Friday 6pm", Ask: "Mia"},
		"event.asked_viewer":     {Title: "Dishes Friday 6pm", Ask: "Vic"},
		"household.unknown_name": {Title: "Dishes Friday 6pm", Ask: "Zed"},
		"event.which_day":        {Title: "Dentist next week"},
		"event.no_title":         {Title: "Friday 6pm"},
		"event.too_long":         {Title: strings.Repeat("a", 201), When: "Friday 6pm"},
	} {
		_, err := h.tryPropose(as(alex), p)
		h.refused(id, err)
	}
	_, err := h.tryPropose(as(gran), Proposal{Title: "Bingo Friday 6pm"})
	h.refused("event.cannot_add", err)
	h.is(h.deliver(), "")
}

func TestAnAskToAnyoneGoesToTheFirstYes(t *testing.T) {
	h := newHome(t)
	id := h.propose(alex, Proposal{Title: "Pick up Mia Friday 3pm", Ask: Anyone})
	h.is(h.deliver(), "card>1 card>2 card>3 card>4")
	h.act(sam, Request{Event: id, Version: 1, Action: event.No})
	h.refuses("event.not_yours", sam, Request{Event: id, Version: 1, Action: event.Yes})
	e := h.act(gran, Request{Event: id, Version: 1, Action: event.Yes}) // tapped before her card was redrawn
	h.is(e.Agreed.People, "{4 1 [6] false}")
	h.refuses("event.stale", robin, Request{Event: id, Version: 1, Action: event.Yes})

	id = h.propose(alex, Proposal{Title: "Bins Friday 7pm", Ask: Anyone})
	h.tap(sam, id, event.No)
	h.is(h.tap(robin, id, event.No).State, "needs_confirmation")
	h.is(h.tap(gran, id, event.No).State, "declined")
}

func TestCounterHandsTheTurnBackAndForth(t *testing.T) {
	h := newHome(t)
	id := h.propose(alex, Proposal{Title: "Garden centre Saturday 10-11:30am", Ask: "Sam"})
	h.deliver()
	h.act(sam, Request{Event: id, Action: event.Counter, When: "4pm"})
	h.is(h.deliver(), "news>1")
	h.is(h.buttons(id, alex), "[confirm decline modify]")
	h.is(h.buttons(id, sam), "[modify]")
	h.refuses("event.not_yours", sam, Request{Event: id, Action: event.Confirm})
	h.refuses("event.no_change", alex, Request{Event: id, Action: event.Modify, When: "4pm"})
	h.act(alex, Request{Event: id, Action: event.Modify, When: "Sunday", Location: new("Dehner")})
	h.refuses("event.not_yours", alex, Request{Event: id, Action: event.Confirm})
	e := h.tap(sam, id, event.Confirm)
	h.is(h.march(10, 20), "14 16:00 Garden centre")
	h.is(e.Agreed.Span.Length(), "1h30m0s")
}

func TestWhomAChangeWaitsOn(t *testing.T) {
	h := newHome(t)
	pair, own := h.agree("Costco Saturday 10am"), h.book(alex, "Dentist Friday 3pm")
	for _, c := range []struct {
		id       event.ID
		by, turn event.MemberID
	}{{pair, alex, sam}, {pair, sam, alex}, {pair, robin, sam}, {own, alex, alex}, {own, robin, robin}} {
		e := h.act(c.by, Request{Event: c.id, Action: event.Reschedule, When: "5pm"})
		if e.Offer.WaitsOn != c.turn {
			t.Errorf("a move of %q by %d waits on %d, want %d", e.Agreed.Title, c.by, e.Offer.WaitsOn, c.turn)
		}
		h.is(h.tap(c.by, c.id, event.Keep).State, "confirmed")
	}
}

func TestAMoveIsNotALoss(t *testing.T) {
	h := newHome(t).quiet()
	id := h.book(alex, "Dentist March 20 3pm")
	h.deliver()
	h.act(alex, Request{Event: id, Action: event.Reschedule, When: "March 22"})
	h.is(h.buttons(id, alex), "[confirm modify keep]")
	h.is(h.march(10, 30), "20 15:00 Dentist, 22 15:00 Dentist?")
	h.refuses("event.change_open", sam, Request{Event: id, Action: event.Cancel})
	h.passTo(h.at(12, 9))
	h.is(h.deliver(), "news>1")
	h.is(h.card(id).State, "confirmed")
	h.is(h.march(10, 30), "20 15:00 Dentist")
	h.tap(alex, id, event.AskAgain)
	h.tap(alex, id, event.Confirm)
	h.is(h.march(10, 30), "22 15:00 Dentist")
	h.is(h.deliver(), "write")
}

func TestAProposedCancellationNeedsAPerson(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Dentist Friday 3pm")
	h.deliver()
	h.tap(alex, id, event.ProposeCancel)
	h.is(h.deliver(), "")
	h.is(h.buttons(id, alex), "[confirm keep]")
	h.is(h.tap(alex, id, event.Confirm).State, "cancelled")
	h.is(h.deliver(), "write")
}

func TestUndo(t *testing.T) {
	h := newHome(t)
	id := h.agree("Costco Saturday 10am")
	h.deliver()
	h.tap(robin, id, event.Cancel)
	h.is(h.deliver(), "card>3 news>1 news>2 write")
	h.refuses("event.not_yours", alex, Request{Event: id, Action: event.Undo})
	h.is(h.tap(robin, id, event.Undo).Agreed.People, "{2 1 [] false}")
	h.is(h.deliver(), "news>1 news>2 write")
	h.refuses("event.not_now", robin, Request{Event: id, Action: event.Undo})

	h.tap(robin, id, event.Cancel)
	h.clock.Advance(event.UndoWindow)
	h.refuses("event.not_now", robin, Request{Event: id, Action: event.Undo})
}

func TestHandingOver(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Mia swim class Thursday 5pm")
	h.deliver()
	h.is(h.propose(alex, Proposal{Title: "take Thursday's swim", Ask: "Sam"}), "1")
	h.is(h.deliver(), "card>2")
	h.is(h.tap(sam, id, event.No).Agreed.People, "{1 0 [6] false}")
	h.propose(alex, Proposal{Title: "swimming", When: "Thursday", Ask: "Gran"})
	h.is(h.tap(gran, id, event.Yes).Agreed.People, "{4 1 [6] false}")
	h.is(h.propose(alex, Proposal{Title: "buy swim goggles Thursday", Ask: "Sam"}), "2")
}

func TestCantMakeItNeedsCoverUntilSomeoneSaysYes(t *testing.T) {
	h := newHome(t)
	id := h.agree("Pick up Mia March 20 3pm")
	h.deliver()
	h.tap(sam, id, event.HandBack)
	h.is(h.deliver(), "card>1 card>3 card>4 write")
	h.is(h.march(20, 20), "20 15:00 Pick up Mia")
	h.refuses("event.not_yours", sam, Request{Event: id, Action: event.Yes})
	h.passTo(h.at(13, 9))
	pending := get(h, h.Pending)
	h.is([]int{len(pending.Open), len(pending.NeedsCover), len(pending.NotSettled)}, "[0 1 0]")
	h.is(h.card(id).Gap, "true")
	h.is(h.tap(alex, id, event.Yes).Agreed.People, "{1 0 [6] false}")
	h.is(len(get(h, h.Pending).NeedsCover), "0")
}

func TestARepeatedCommandAndARepeatedEventAreOne(t *testing.T) {
	h := newHome(t)
	actor := as(alex)
	actor.Key = "update 1"
	first, _ := h.tryPropose(actor, Proposal{Title: "Dentist Friday 3pm"})
	again, _ := h.tryPropose(actor, Proposal{Title: "Other Friday 4pm"})
	same, _ := h.tryPropose(as(sam), Proposal{Title: "the dentist", When: "March 12 at 15:00"})
	h.is([]any{first.Event.ID, again.Event.ID, again.Repeated, same.Event.ID, same.Duplicate}, "[1 1 true 1 true]")
}

func TestTomorrowCountsFromWhenItWasSaid(t *testing.T) {
	h := newHome(t)
	actor := as(alex)
	actor.SentAt = h.clock.Now().Add(-12 * time.Hour)
	_, err := h.tryPropose(actor, Proposal{Title: "Dentist tomorrow 3pm"})
	h.ok(err)
	h.is(h.march(10, 20), "10 15:00 Dentist?")
}

func TestTheOtherReadingIsATapAway(t *testing.T) {
	h := newHome(t)
	h.clock.Advance(15*time.Hour + 2*time.Minute)
	id := h.propose(alex, Proposal{Title: "dentist tomorrow 9am", Ask: "Sam"})
	h.is(h.march(10, 20), "12 09:00 dentist?")
	h.is(h.act(alex, Request{Event: id, Action: event.Modify, OtherReading: true}).State, "needs_confirmation")
	h.is(h.march(10, 20), "11 09:00 dentist?")
}

func TestAnswerAllCoversOnlyWhatWasListedAndWaitsOnTheTapper(t *testing.T) {
	h := newHome(t)
	own, asked := h.propose(sam, Proposal{Title: "Gym Friday 6pm"}), h.propose(alex, Proposal{Title: "Bins Friday 8pm", Ask: "Sam"})
	changed, others := h.propose(sam, Proposal{Title: "Run Sunday 9am"}), h.propose(alex, Proposal{Title: "Choir Monday 7pm"})
	h.act(sam, Request{Event: changed, Action: event.Modify, When: "10am"})
	h.do(func(tx *store.Tx) error {
		refusals, err := h.AnswerAll(tx, as(sam), []Seen{{own, 1}, {asked, 1}, {changed, 1}, {others, 1}}, true)
		h.is(refusals, "[<nil> <nil> refused: event.stale refused: event.not_yours]")
		return err
	})
}

func TestAnAskThatReachesNobody(t *testing.T) {
	h := newHome(t)
	id := h.propose(alex, Proposal{Title: "Costco Saturday 10am", Ask: "Sam"})
	h.deliver()
	h.do(func(tx *store.Tx) error {
		return h.Undeliverable(tx, outbox.Row{Kind: outbox.Card, Place: outbox.Place{Chat: 2}, Event: id})
	})
	h.is(h.deliver(), "out_of_touch>1")
	h.do(func(tx *store.Tx) error { return tx.AddGroup(group) })
	h.propose(alex, Proposal{Title: "Bins Friday 8pm", Ask: "Sam"})
	h.is(h.deliver(), "card>-5 card>1")
	h.do(func(tx *store.Tx) error { return household.SetReachable(tx, 2, true) })
	h.propose(alex, Proposal{Title: "Lawn Sunday 2pm", Ask: "Sam"})
	h.is(h.deliver(), "card>1 card>2")
}

func TestRemovingSomeoneReturnsTheirAsksAndFlagsTheirDuties(t *testing.T) {
	h := newHome(t)
	past := h.agree("Lunch today 12pm")
	duty, ask := h.agree("Pick up Mia Friday 3pm"), h.propose(robin, Proposal{Title: "Bins Friday 8pm", Ask: "Sam"})
	h.clock.Advance(24 * time.Hour)
	h.deliver()
	h.do(func(tx *store.Tx) error { return h.RemoveMember(tx, as(alex), sam) })
	h.is(h.deliver(), "news>3 write")
	h.is([]any{h.card(ask).State, h.card(duty).Facts.People, h.card(past).Facts.People}, "[declined {0 1 [6] true} {2 1 [] false}]")
	h.is(len(get(h, h.Pending).NeedsCover), "1")
}

func TestFavoursCanStayOffTheCalendar(t *testing.T) {
	h := newHome(t)
	h.options.SyncCoordination = false
	h.agree("Costco Saturday 10am")
	h.is(h.deliver(), "card>1 card>2 news>1")
	h.book(alex, "Dentist Friday 3pm")
	h.is(h.deliver(), "card>1 write")
}

func TestASearchHasTheLimitOfAnAgenda(t *testing.T) {
	h := newHome(t)
	h.refused("event.window", h.db.View(h.Context(), func(tx *store.Tx) error {
		_, err := h.Search(tx, "swim", new(event.Days(h.at(10, 0), h.at(10+maxWindowDays+1, 0))))
		return err
	}))
}
