package bot_test

import (
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
	"pencil/store"
)

func TestAnAskShowsEachPersonOnlyTheirOwnButtons(t *testing.T) {
	h := newHome(t)
	h.onPhone("Swim class", "2027-03-13 08:30")
	h.alex.In(group).Says("/ask Sam to get a_b <3 & c_d Saturday 10am")
	const card = "🗣 get a_b <3 & c_d\nSat, Mar 13 · 10:00–11:00 AM\nAlex asked Sam\n⚠ Overlaps Swim class (9:30–10:30 AM)\n❓ Needs confirmation\n"
	h.reads(h.sam.Sees("❓"), card+"[Yes][No][Counter]")
	inGroup := h.alex.In(group).Sees("❓")
	h.reads(inGroup, card+"[Yes][No][Counter]\n[Withdraw]")

	h.toasts(h.robin.In(group).Taps(inGroup, "Yes"), "waiting for Sam")
	h.toasts(h.vic.In(group).Taps(inGroup, "Yes"), "As a viewer")
	h.toasts(h.stranger.In(group).Taps(inGroup, "Yes"), "only work for one household")
	h.toasts(h.sam.In(group).Taps(inGroup, "Yes"), "Confirmed")
	h.toasts(h.sam.In(group).Taps(inGroup, "No"), "Nothing changed. As it stands: ✅ Confirmed · Sat, Mar 13")
	h.sam.Sees("✅ Confirmed", "[Can't make it][Undo]")
	h.alex.Sees("Sam said yes")
	h.later(event.UndoWindow)
	h.neverSees(h.sam, "[Undo]")
}

func TestCounterTakesAFreeTimeAndTakesBackItsQuestion(t *testing.T) {
	h := newHome(t)
	h.onPhone("Lunch", "2027-03-13 10:00")
	h.alex.Says("/ask Sam Costco run Saturday 10am")
	h.sam.Taps(h.sam.Sees("[Counter]"), "Counter")
	h.sam.Sees("When would suit")
	h.sam.Taps(h.sam.Sees("These times are free"), "Sat, Mar 13 · 12:00–1:00 PM")
	h.alex.Sees("Sam suggested Sat, Mar 13 · 12:00–1:00 PM", "[Confirm]")
	h.neverSees(h.sam, "When would suit")
	if live := h.alex.Showing("[Confirm]"); len(live) != 1 {
		t.Errorf("Alex has %d live cards", len(live))
	}
}

func TestALoneTimeAnswersCounterOnlyForTenMinutes(t *testing.T) {
	h := newHome(t)
	h.alex.Says("/ask Sam Costco run Saturday 10am")
	h.sam.Taps(h.sam.Sees("[Counter]"), "Counter")
	h.later(9 * time.Minute)
	h.sam.Asks("Haircut Friday 4pm", "Haircut", "Fri, Mar 12")
	card := h.sam.Asks("an hour later", "Costco run", "Sat, Mar 13 · 11:00 AM–12:00 PM", "waiting for Alex")

	h.sam.Taps(card, "Modify")
	question := h.sam.SeesAfter(card.ID, "When would suit")
	h.later(11 * time.Minute)
	h.neverSees(h.sam, "These times are free")
	h.sam.Says("5pm")
	h.neverSees(h.sam, "Costco run", "5:00")
	h.sam.Replies(question, "Friday")
	h.sam.Sees("Costco run", "Fri, Mar 12 · 11:00 AM–12:00 PM")
}

func TestInAGroupTheQuestionIsForOnePersonAndIsAskedAgainIfMisread(t *testing.T) {
	h := newHome(t)
	alex, sam := h.alex.In(group), h.sam.In(group)
	sam.Taps(alex.Asks("/ask@pencil_bot Sam Garden centre Saturday 10am", "[Counter]"), "Counter")
	question := sam.Sees("Sam: When would suit")
	if !question.Prompt {
		t.Error("the question is not a ForceReply, so privacy mode would hide its answer")
	}
	h.settle()
	alex.SeesAfter(alex.Replies(question, "3pm"), "I asked Sam that one")
	again := sam.SeesAfter(sam.Replies(question, "February 30"), "no such date")
	sam.SeesAfter(sam.Replies(again, "4pm"), "Sat, Mar 13 · 4:00–5:00 PM", "waiting for Alex")
}

func TestReplyingToACardIsTheSameAsItsButtons(t *testing.T) {
	h := newHome(t)
	h.alex.Says("/ask Sam Pickup Friday 3pm")
	seen := h.sam.Sees("Pickup")
	h.alex.Replies(h.alex.Sees("Pickup"), "4pm")
	current := h.sam.Sees("4:00–5:00 PM", "[Yes]")
	h.sam.SeesAfter(h.sam.Replies(seen, "yes"), "Nothing changed")
	h.sam.SeesAfter(h.sam.Replies(current, "Sure!"), "✅ Confirmed")

	h.alex.Replies(h.alex.Sees("Pickup", "[Reschedule]"), "/ask Robin")
	h.robin.Replies(h.robin.Sees("Alex asked Robin", "Taking over from Sam"), "不行")
	h.robin.Sees("Left as it was")
}

func TestAMoveShowsTheOldTimeAndCanBeDropped(t *testing.T) {
	h := newHome(t)
	h.alex.Taps(h.book(h.alex, "Piano tuning", "Friday 3pm"), "Reschedule")
	card := h.alex.SeesAfter(h.alex.Replies(h.alex.Sees("When would suit"), "Monday"), "⏳")
	h.reads(card, "📅 Piano tuning\nMon, Mar 15 · 3:00–4:00 PM\nAlex\nInstead of Fri, Mar 12 · 3:00–4:00 PM\n⏳ Pending · waiting for you\n[Confirm][Modify]\n[Keep old time]")
	h.toasts(h.alex.Taps(card, "Keep old time"), "Left as it was")
	h.alex.Taps(h.alex.Sees("Fri, Mar 12", "[Cancel]"), "Cancel")
	if cancelled := h.alex.Sees("🚫 Cancelled", "[Undo]"); cancelled.HTML[:len("📅 <s>")] != "📅 <s>" {
		t.Errorf("not struck through: %s", cancelled.HTML)
	}
}

func TestModifyChangesTitlePlaceAndWhomItIsFor(t *testing.T) {
	h := newHome(t)
	modify := func(field string) {
		h.settle()
		h.alex.Taps(h.alex.Sees("[Modify]"), "Modify")
		h.alex.Taps(h.alex.Sees("[Who for]"), field)
	}
	h.alex.Asks("/add Swim Friday 3pm", "[Modify]")
	modify("Title")
	h.alex.Replies(h.alex.Sees("be called?"), "Swim gala")
	modify("Place")
	h.alex.Replies(h.alex.Sees("Where is"), "Northgate")
	modify("Who for")
	h.alex.Taps(h.alex.Sees("Who is it for?"), "Mia")
	h.alex.Sees("📅 Swim gala\nFri, Mar 12 · 3:00–4:00 PM · Northgate\nAlex · For Mia\n", "[Confirm]")
}

func TestASeriesAsksWhichDates(t *testing.T) {
	for choice, want := range map[string][2]bool{"This one": {true, true}, "This and the rest": {true, false}, "All of them": {false, false}} {
		t.Run(choice, func(t *testing.T) {
			h := newHome(t)
			h.book(h.alex, "Piano", "every Tuesday at 5pm")
			h.alex.Taps(h.alex.Asks("/week March 23", "Piano"), "Piano")
			h.alex.Taps(h.alex.Sees("📅 Piano\nTue, Mar 23"), "Cancel")
			h.alex.Taps(h.alex.Sees("Cancel this one, or all?", "[This one (Tue, Mar 23)]"), choice)
			h.alex.Asks("/week March 23", "Nothing on")
			got := [2]bool{h.alex.Asks("/week March 16").Shows("Piano"), h.alex.Asks("/week March 30").Shows("Piano")}
			if got != want {
				t.Errorf("the lessons before and after: %v, want %v", got, want)
			}
		})
	}
}

func TestASeriesCardDoesNotHideThatItsNextDateMoved(t *testing.T) {
	h := newHome(t)
	h.alex.Replies(h.book(h.alex, "Piano", "every Tuesday at 5pm"), "6pm")
	h.settle()
	h.alex.Taps(h.alex.Sees("this date only", "[Confirm]"), "Confirm")
	h.alex.Sees("5:00–6:00 PM", "Just for that date: Tue, Mar 16 · 6:00–7:00 PM")
}

func TestAnEventFromAPhoneIsOpenedFromTheAgendaAndHandedOver(t *testing.T) {
	h := newHome(t)
	h.onPhone("Vet", "2027-03-11 14:00")
	h.alex.Taps(h.alex.Asks("/tomorrow", "Vet"), "Vet")
	h.alex.Taps(h.alex.Sees("📅 Vet"), "More…")
	h.alex.Taps(h.alex.Sees("[Hand over]"), "Hand over")
	h.alex.Taps(h.alex.Sees("Who should take it?", "[Me][Sam][Robin]\n[Ask anyone]"), "Sam")
	h.sam.Taps(h.sam.Sees("🗣 Vet", "Alex asked Sam"), "Yes")
	h.alex.Asks("/tomorrow", "Vet · Sam")
}

func TestTheOtherReadingOfADateIsOneTapAway(t *testing.T) {
	h := newHome(t)
	h.later(15*time.Hour + 2*time.Minute) // two minutes past midnight on the 11th
	h.alex.Taps(h.alex.Asks("/add Dentist tomorrow 9am", "Fri, Mar 12"), "I meant Thu, Mar 11 · 9:00 AM")
	h.alex.Sees("Dentist\nThu, Mar 11", "[Confirm]")
}

func TestAnExpiredAskThatHasPassedNeedsANewTime(t *testing.T) {
	h := newHome(t)
	h.alex.Says("/ask Sam Bake sale today 11am")
	h.later(3 * time.Hour)
	h.alex.Sees("got no answer in time")
	h.alex.Taps(h.alex.Sees("Expired", "[Ask again]"), "Ask again")
	h.alex.Replies(h.alex.Sees("When would suit"), "Friday")
	h.sam.Sees("Fri, Mar 12 · 11:00 AM", "[Yes]")
}

func TestACardShowsWhyTheCalendarLacksItAndAGapInCover(t *testing.T) {
	h := newHome(t)
	h.book(h.alex, "Meeting", "Friday 3pm")
	h.alex.Asks("/add Mia swim Friday 3pm", "⚠ Overlaps Meeting", "⚠ Alex is busy then, so Mia may need someone else")
	h.update(func(tx *store.Tx) error {
		return h.options.Planner.SetSyncTrouble(tx, 1, &outbox.Sentence{ID: "common.failed"})
	})
	h.alex.Sees("📅 Meeting", "⚠ Something went wrong")
}

func TestACommandThatLacksSomethingAsksForJustThat(t *testing.T) {
	for _, c := range []struct{ command, question, answer, card string }{
		{"/add", "What, and when?", "Dentist Friday 3pm", "Dentist\nFri, Mar 12 · 3:00"},
		{"/add Dentist", "When is it?", "Friday 3pm", "Dentist\nFri, Mar 12 · 3:00"},
		{"/add Friday 3pm", "What should I call it?", "Dentist", "Dentist\nFri, Mar 12 · 3:00"},
		{"/add Dentist next week", "Which day?", "Tuesday 3pm", "Dentist\nTue, Mar 16 · 3:00"},
		{"/add Dentist February 30", "no such date", "March 30", "Dentist\nTue, Mar 30"},
		{"/ask Sam Dentst", "When is it?", "Dentist Friday 3pm", "Dentist\nFri, Mar 12 · 3:00–4:00 PM\nAlex asked Sam"},
		{"/hold", "keep free?", "Sunday afternoon", "Keep free\nSun, Mar 14 · 12:00–"},
	} {
		t.Run(c.command, func(t *testing.T) {
			h := newHome(t)
			h.alex.Replies(h.alex.Asks(c.command, c.question), c.answer)
			h.alex.Sees(c.card)
		})
	}
}

func TestRefusalsGiveTheirReason(t *testing.T) {
	h := newHome(t)
	h.alex.Asks("/ask Mia Swim Friday 3pm", "Mia is a child")
	h.alex.Asks("/ask @bob Swim Friday 3pm", "anyone called “bob”")
	h.vic.Asks("/add", "Your role doesn't let you add events")
	h.alex.Asks("/frobnicate", "/help")
	h.book(h.alex, "Choir", "Friday 7pm")
	h.alex.Asks("/add Choir Friday 7pm", "there already")
}

func TestEditingACommandMendsItsCardUntilItIsAnswered(t *testing.T) {
	h := newHome(t)
	said := h.alex.Says("/add Dentst Friday 3pm")
	first := h.alex.Sees("Dentst")
	h.settle()
	h.alex.Edits(said, "/add Dentist Friday 4pm")
	card := h.alex.Sees("Dentist", "4:00–5:00 PM")
	if card.ID != first.ID {
		t.Error("the edit made a second card")
	}
	h.alex.Taps(card, "Confirm")
	h.alex.Edits(said, "/add Dentist Friday 5pm")
	h.alex.Sees("the edit changed nothing")
	h.neverSees(h.alex, "5:00–6:00")
}
