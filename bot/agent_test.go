package bot_test

import (
	"slices"
	"strings"
	"testing"

	"pencil/internal/testkit/modeltest"
)

func TestAReplyStreamsAsADraftAndStopEndsItWhileTapsGoOn(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("Once upon a **time** there was").Until(nil)))
	card := h.alex.Asks("/add Choir Friday 7pm", "[Confirm]")
	h.alex.Says("tell me a story")
	h.telegram.Await("a draft", func() bool {
		return slices.ContainsFunc(h.alex.Drafts(), func(draft string) bool { return strings.HasPrefix(draft, "Once upon a time") })
	})
	h.toasts(h.alex.Taps(card, "Confirm"), "Confirmed")
	h.alex.Asks("and another", "as soon as I've finished")
	h.alex.StopsDraft()
	h.model.WaitForHangUp()
	h.alex.Sees("Stopped")
}

func TestAGroupSeesTypingAndNewResetsInMidReply(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("Let me think").Until(nil)))
	alex := h.alex.In(group)
	alex.Replies(alex.Asks("/today"), "any ideas for the day?")
	h.telegram.Await("typing", func() bool { return len(h.telegram.Calls("sendChatAction")) > 0 })
	alex.Asks("/new", "Fresh start")
	h.model.WaitForHangUp()
	h.neverSees(alex, "Let me think")
}

func TestALongAnswerIsSplitWithNothingLost(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("**"+strings.Repeat("marmalade<jam> ", 400)+"end**")))
	h.alex.Asks("tell me about jam", "end")
	var shown string
	for _, m := range h.alex.Screen() {
		shown += m.Text
	}
	if strings.Count(shown, "marmalade<jam>") != 400 || strings.Contains(shown, "**") || len(h.alex.Screen()) < 2 {
		t.Errorf("%d messages with %d bytes", len(h.alex.Screen()), len(shown))
	}
}

func TestALastingFailureOffersRetryOnce(t *testing.T) {
	h := newHome(t, withModel(modeltest.Fail(401), modeltest.Text("Back again.")))
	failure := h.alex.Asks("how is the garden?", "[Retry]")
	h.alex.Taps(failure, "Retry")
	h.alex.Sees("Back again.")
	h.alex.Taps(failure, "Retry")
	h.neverSees(h.alex, "[Retry]")
	if calls := len(h.model.Requests()); calls != 2 {
		t.Errorf("%d model calls", calls)
	}
}

func TestTheViewIsTheCardRepliedToOrLastTouched(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("Gloves."), modeltest.Text("The retainer.")))
	first := h.book(h.alex, "Orthodontist", "Friday 3pm")
	h.book(h.alex, "Recycling", "Saturday 3pm")
	h.alex.Asks("what do we bring?", "Gloves")
	h.alex.Replies(first, "and to this?")
	for n, want := range []string{"Recycling", "Orthodontist"} {
		_, view, _ := strings.Cut(h.model.WaitForRequest(n+1).Last(), "<visual_context>")
		if !strings.Contains(view, want) {
			t.Errorf("request %d has the view %q, want %s", n+1, view, want)
		}
	}
}

func TestInAGroupThisIsEachPersonsOwnLastCard(t *testing.T) {
	h := newHome(t, func(h *home) { h.telegram.TurnPrivacyOff() })
	alex, sam := h.alex.In(group), h.sam.In(group)
	alex.Asks("/add Dentist Friday 3pm", "Dentist")
	sam.Asks("/add Choir Saturday 7pm", "Choir")
	alex.Asks("@pencil_bot move this to 4pm", "Dentist", "4:00–5:00 PM")
	sam.Asks("@pencil_bot move it to 8pm", "Choir", "8:00–9:00 PM")
	h.robin.In(group).Asks("@pencil_bot move this to 9pm", "Which")
	h.neverSees(alex, "9:00–10:00 PM")
}

func TestEditingAMessageUpdatesTheSameCard(t *testing.T) {
	h := newHome(t, withModel(
		modeltest.Call("propose_event", "title", "Dentist", "when", "Friday 3pm"),
		modeltest.Call("propose_event", "title", "Dentist", "when", "Friday 4pm"),
	))
	said := h.alex.Says("dentist Friday 3pm")
	first := h.alex.Sees("3:00–4:00 PM")
	h.settle()
	h.alex.Edits(said, "dentist Friday 4pm")
	if card := h.alex.Sees("4:00–5:00 PM"); card.ID != first.ID {
		t.Error("the edit made a second card")
	}
}

func TestChineseWordsAfterCounterGoThroughTheModel(t *testing.T) {
	h := newHome(t, withModel(modeltest.Call("change_event", "when", "4pm")))
	h.alex.Says("/ask Sam Costco run Saturday 10am")
	h.sam.Taps(h.sam.Sees("[Counter]"), "Counter")
	h.sam.Replies(h.sam.Sees("When would suit"), "下午四点")
	h.alex.Sees("Sam suggested Sat, Mar 13 · 4:00–5:00 PM")
}

func TestTheWeeklyPlanStartsOnConfirmAndEndsInFiles(t *testing.T) {
	h := newHome(t)
	h.book(h.alex, "Choir", "March 17 7pm")
	h.alex.Taps(h.alex.Asks("/assistant", "talking to Pencil"), "Switch to Weekly planner")
	planner := h.alex.Sees("talking to Weekly planner")
	h.alex.Taps(planner, planner.Buttons[0][0].Label)
	proposal := h.alex.Sees("Shall I start?")
	h.neverSees(h.alex, "Done")
	h.alex.Taps(proposal, "Confirm")
	h.alex.Sees("📋", "Done")
	if file := h.alex.Sees("<file", ".ics").File; !strings.Contains(string(file.Content), "Choir") {
		t.Errorf("the file has:\n%s", file.Content)
	}
	h.toasts(h.alex.Taps(proposal, "Confirm"), "out of date")
	t.Log("\n" + h.telegram.Transcript())
}

func TestATaskIsSteeredFromItsProgressMessage(t *testing.T) {
	release := make(chan struct{})
	h := newHome(t, withModel(
		modeltest.Call("propose_task", "name", "Party", "steps", []string{"Pick a theme", "List the food"}),
		modeltest.Text("Pirates.").Until(release),
		modeltest.Text("Cake.").Until(nil),
	))
	h.alex.Taps(h.alex.Asks("/task plan a party", "1. Pick a theme"), "Confirm")
	progress := h.alex.Sees("Working on: Pick a theme")
	h.alex.Taps(progress, "Guide")
	h.alex.SeesAfter(h.alex.Replies(h.alex.Sees("keep in mind"), "no nuts"), "Noted")
	h.alex.Taps(progress, "Pause")
	close(release)
	h.alex.Taps(h.alex.Sees("✓ Pick a theme", "Paused"), "Resume")
	if !h.model.WaitForRequest(3).Mentions("no nuts") {
		t.Error("the guidance did not reach the next step")
	}
	h.alex.Taps(h.alex.Sees("Working on: List the food"), "Cancel")
	if ended := h.alex.Sees("Cancelled", "[Retry]"); ended.ID != progress.ID {
		t.Error("progress moved to another message")
	}
}

func TestAGroupKeepsItsAssistantAsASupergroup(t *testing.T) {
	h := newHome(t)
	alex := h.alex.In(group)
	alex.Taps(alex.Asks("/assistant", "talking to Pencil"), "Switch to Weekly planner")
	h.settle()
	alex = alex.UpgradesGroup(-1000500, true)
	h.settle()
	alex.Asks("/assistant", "talking to Weekly planner")
}

func TestARepeatedProposalPostsItsCardOnce(t *testing.T) {
	vet := modeltest.Call("propose_event", "title", "Vet", "when", "Friday 3pm")
	release := make(chan struct{})
	h := newHome(t, withModel(
		vet.AndCall("propose_event", "title", "Vet", "when", "Friday 3pm"), modeltest.Text("Hello."),
		vet.AndCall("nonsense"), modeltest.Text("Well.").Until(release),
	))
	first := h.alex.Asks("vet Friday 3pm", "[Confirm]")
	h.alex.Asks("hello", "Hello.")
	h.neverSees(h.alex, "already there")
	second := h.alex.Asks("the vet is Friday 3pm", "[Confirm]")
	close(release)
	h.alex.Sees("already there")
	h.settle()
	if cards := h.alex.Showing("Vet"); len(cards) != 2 || cards[0].ID != first.ID || cards[1].ID != second.ID {
		t.Errorf("the chat has:\n%s", h.telegram.Transcript())
	}
}
