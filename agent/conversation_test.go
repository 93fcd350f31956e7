package agent_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/assist"
	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/testkit/modeltest"
	"pencil/store"
)

func (h *home) lastRequest() modeltest.Request {
	requests := h.model.Requests()
	return requests[len(requests)-1]
}

func (h *home) edit(ref int, text string) bool {
	h.Helper()
	edited := get(h, func(tx *store.Tx) (bool, error) {
		return h.Edit(tx, h.chat, assist.Request{Speaker: alex, Ref: ref, Text: text})
	})
	h.ended(assist.Run{ID: h.state().Run})
	return edited
}

func TestATurnStreamsItsEventsInOrder(t *testing.T) {
	h := withModel(t, modeltest.Call("show_event", "event", "Swim"), modeltest.Text("A towel and goggles."))
	h.book("Swim Friday 3pm")
	events := bus.Subscribe[assist.ChatEvent](h.bus, 100)
	run := h.send("what do we bring to swim?")
	var names []string
	for !slices.Contains(names, "agent_end") {
		if e := <-events.C; e.Name() != "state_update" {
			names = append(names, e.Name())
			expect(h, "run of "+e.Name(), e.From().Run, run.ID)
		}
	}
	expect(h, "events", strings.Join(slices.Compact(names), " "),
		"agent_start message_end tool_execution_start tool_execution_end context_panel_update message_start message_update message_end agent_end")
	state := h.state()
	expect(h, "state", state.State, assist.Success)
	expect(h, "context usage", state.Tokens > 0 && state.ContextWindow == 4096, true)
}

func TestMessagesQueueAndADoubleSendIsOneTurn(t *testing.T) {
	release := make(chan struct{})
	h := withModel(t, modeltest.Text("First answer here.").Until(release), modeltest.Text("Second."))
	drafts := bus.Subscribe[assist.MessageUpdate](h.bus, 1)
	first := h.request(assist.Request{Text: "one", Key: "a"})
	<-drafts.C
	expect(h, "a double send", h.request(assist.Request{Text: " one ", Key: "b"}).ID, first.ID)
	second := h.send("two")
	state := h.state()
	expect(h, "state", fmt.Sprint(state.State, " ", state.Phase, " ", len(state.Queue)), "streaming waiting_model 1")
	h.contains(state.Partial, "First")

	close(release)
	expect(h, "second reply", h.answer(second).Text, "Second.")
	expect(h, "it follows the first", h.lastRequest().Mentions("First answer"), true)
	expect(h, "a repeated key", h.request(assist.Request{Text: "one", Key: "b"}).ID, first.ID)
	expect(h, "outbox", h.sent(), "agent_queued agent_reply agent_reply")
}

func TestAbortClosesTheStreamAndSaysWhatWasDone(t *testing.T) {
	h := withModel(t, propose("Vet", "Friday 3pm").AndCall("nonsense"), modeltest.Text("Well").Until(nil))
	run := h.send("I think the vet is Friday 3pm")
	h.model.WaitForRequest(2)
	queued := h.send("and another thing")
	h.must(func(tx *store.Tx) error { return h.Abort(tx, alex, h.chat) })
	h.model.WaitForHangUp()
	h.contains(h.answer(run).Text, "Already pencilled in: Vet.", "dropped the message")
	expect(h, "the queued turn", h.ended(queued).Status, assist.Cancelled)
	expect(h, "state", h.state().State, assist.Idle)
	refuses(h, "agent.nothing_to_stop", func(tx *store.Tx) (any, error) { return nil, h.Abort(tx, alex, h.chat) })
}

func TestALateAnswerStaysOut(t *testing.T) {
	for name, moveOn := range map[string]func(*home, *store.Tx) error{
		"reset":             func(h *home, tx *store.Tx) error { return h.Reset(tx, alex, h.chat) },
		"another assistant": func(h *home, tx *store.Tx) error { return h.Change(tx, alex, h.chat, assist.Change{Assistant: 2}) },
	} {
		t.Run(name, func(t *testing.T) {
			release := make(chan struct{})
			h := withModel(t, propose("Vet", "Friday 3pm").Until(release), modeltest.Text("Hello."))
			run := h.send("vet Friday 3pm")
			h.model.WaitForRequest(1)
			h.must(func(tx *store.Tx) error { close(release); return moveOn(h, tx) })
			expect(h, "status", h.ended(run).Status, assist.Cancelled)
			h.say("hello")
			expect(h, "offers", h.offers(), "")
			expect(h, "remembered", h.lastRequest().Mentions("vet"), name != "reset")
			expect(h, "its quick actions", h.state().QuickActions[0].Label == "Plan next week", name != "reset")
		})
	}
}

func TestAFailureCanBeRetriedOnce(t *testing.T) {
	h := withModel(t, modeltest.Fail(401), modeltest.Text("Back again."))
	failed := h.ended(h.send("how is the garden?"))
	state := h.state()
	expect(h, "state", fmt.Sprint(state.State, " ", state.CanRetry, " ", state.Failure.ID), "error true model.bad_key")
	expect(h, "outbox", h.sent(), "agent_failure")
	tried, err := h.ModelHealth()
	expect(h, "health", tried && err != nil, true)
	retry := func(tx *store.Tx) (assist.Run, error) { return h.Retry(tx, alex, h.chat, failed.ID) }
	expect(h, "reply", h.answer(get(h, retry)).Text, "Back again.")
	expect(h, "times asked", strings.Count(string(h.lastRequest().Body), "garden"), 1)
	refuses(h, "agent.nothing_to_retry", retry)
}

func TestARestartRepeatsNoEffect(t *testing.T) {
	h := withModel(t, propose("Vet", "Friday 3pm").AndCall("nonsense"), modeltest.Text("Well").Until(nil), modeltest.Text("There."))
	run := h.send("I think the vet is Friday 3pm")
	h.model.WaitForRequest(2)
	h.stop()
	h.start()
	expect(h, "status", h.ended(run).Status, assist.Completed)
	expect(h, "the saved step", string(h.lastRequest().Body), string(h.model.Requests()[1].Body))
	expect(h, "offers", h.offers(), "Vet 03-12 15:00")
	expect(h, "outbox", h.sent(), "card")
}

func TestAnEditUpdatesTheSameCardOnABranch(t *testing.T) {
	h := withModel(t, propose("Vet", "Friday 3pm"), propose("Dentist", "Saturday"), propose("Dentist", "Saturday", "ask", "Sam"))
	id := h.answer(h.request(assist.Request{Text: "vet Friday 3pm", Ref: 7})).Exhibits[0].Event
	expect(h, "an older message", h.edit(6, "dentist Saturday"), false)
	expect(h, "the latest", h.edit(7, "dentist Saturday"), true)
	expect(h, "offers", h.offers(), "Dentist 03-13")
	expect(h, "the event", get(h, h.planner.Pending).Open[0].Event.ID, id)
	expect(h, "the old words", h.lastRequest().Mentions("vet Friday"), false)

	h.edit(7, "can Sam do the dentist Saturday")
	expect(h, "offers", h.offers(), "Dentist 03-13 asks Sam")
	h.must(func(tx *store.Tx) error {
		_, err := h.planner.Act(tx, planner.Actor{Member: sam}, planner.Request{Event: id + 1, Action: event.Yes})
		return err
	})
	expect(h, "once it is settled", h.edit(7, "dentist Sunday"), false)
}

func TestAnEditDoesNotUndoANegotiatedTime(t *testing.T) {
	h := withoutModel(t)
	id := h.answer(h.request(assist.Request{Text: "can Sam do the Cosco run Saturday 10am", Ref: 7})).Exhibits[0].Event
	h.must(func(tx *store.Tx) error {
		_, err := h.planner.Act(tx, planner.Actor{Member: sam}, planner.Request{Event: id, Action: event.Counter, When: "2pm"})
		_, again := h.planner.Act(tx, planner.Actor{Member: alex}, planner.Request{Event: id, Action: event.Modify, When: "1pm"})
		return errors.Join(err, again)
	})
	before := h.offers()
	expect(h, "taken up", h.edit(7, "can Sam do the Costco run Saturday 10am"), false)
	expect(h, "offers", h.offers(), before)
}

func TestAnEditIsReadAsANewMessageWouldBe(t *testing.T) {
	for _, c := range []struct{ first, edited string }{
		{"keep Saturday afternoon free for now", "keep Sunday afternoon free for now"},
		{"swim every Tuesday 4-6pm", "swim every Thursday 5pm"},
		{"picnic Sunday 2pm", "keep Sunday afternoon free for now"},
	} {
		h, fresh := withoutModel(t), withoutModel(t)
		h.ended(h.request(assist.Request{Text: c.first, Ref: 7}))
		h.edit(7, c.edited)
		fresh.say(c.edited)
		expect(h, c.edited, h.offers(), fresh.offers())
		expect(h, "its length", get(h, h.planner.Pending).Open[0].Facts.Span.Length(), get(fresh, fresh.planner.Pending).Open[0].Facts.Span.Length())
	}
}

func TestAnEditReplacesATurnUnderWay(t *testing.T) {
	h := withModel(t, modeltest.Text("Hmm").Until(nil), propose("Vet", "Saturday 4pm"))
	first := h.request(assist.Request{Text: "vet Friday 3pm", Ref: 7})
	h.model.WaitForRequest(1)
	h.edit(7, "vet Saturday 4pm")
	expect(h, "the first turn", h.ended(first).Status, assist.Cancelled)
	expect(h, "offers", h.offers(), "Vet 03-13 16:00")
}

func TestForkAndNavigate(t *testing.T) {
	h := withModel(t, modeltest.Text("Apples."), modeltest.Text("Pears."), modeltest.Text("Plums."), modeltest.Text("Figs."))
	apples, pears := h.say("hello"), h.say("more")
	fork := get(h, func(tx *store.Tx) (assist.Conversation, error) { return h.Fork(tx, alex, h.chat, pears.ID) })
	h.must(func(tx *store.Tx) error { return h.Change(tx, alex, h.chat, assist.Change{Leaf: &apples.ID}) })
	h.say("other")
	expect(h, "the branch", h.lastRequest().Mentions("Apples") && !h.lastRequest().Mentions("Pears"), true)
	tree := get(h, func(tx *store.Tx) ([]assist.Message, error) { return tx.Messages(h.chat, assist.MaxMessages) })
	expect(h, "two children", tree[2].Parent == apples.ID && tree[4].Parent == apples.ID, true)
	refuses(h, "agent.no_message", func(tx *store.Tx) (any, error) {
		return nil, h.Change(tx, alex, h.chat, assist.Change{Leaf: &fork.Leaf})
	})

	h.must(func(tx *store.Tx) error { return h.DeleteConversation(tx, alex, h.chat) })
	h.chat = fork.ID
	h.sent()
	h.say("on the fork")
	expect(h, "the fork", h.lastRequest().Mentions("Pears") && !h.lastRequest().Mentions("Plums"), true)
	expect(h, "outbox", h.sent(), "")
}

func TestAConversationIsPrivateToItsPeople(t *testing.T) {
	h := withoutModel(t)
	run := h.ended(h.send("a secret"))
	refuses(h, "agent.no_conversation", func(tx *store.Tx) (any, error) { return h.State(tx, sam, h.chat, english) })
	refuses(h, "agent.no_conversation", func(tx *store.Tx) (any, error) { return h.Send(tx, h.chat, assist.Request{Speaker: sam, Text: "hi"}) })
	refuses(h, "task.unknown", func(tx *store.Tx) (any, error) { return h.Service.Run(tx, sam, run.ID) })
	for who, want := range map[event.MemberID]int{alex: 1, sam: 0} {
		conversations := get(h, func(tx *store.Tx) ([]assist.Conversation, error) {
			return tx.Conversations(assist.ConversationFilter{Member: who})
		})
		runs := get(h, func(tx *store.Tx) ([]assist.Run, error) { return tx.Runs(assist.RunFilter{Reader: who}) })
		expect(h, "listed", [2]int{len(conversations), len(runs)}, [2]int{want, want})
	}
}

func TestHistoryIsTrimmedByWholeTurnsAndOnOverflow(t *testing.T) {
	h := withModel(t)
	for n := range 8 {
		h.model.Script(modeltest.Text("Noted."))
		h.say(fmt.Sprintf("story%c %s", 'a'+n, strings.Repeat("la ", 600)))
		request := h.lastRequest()
		expect(h, "within the window", len(request.Body) < 4096*7/2, true)
		expect(h, "the first after the system's", request.Messages[1].Role, "user")
		expect(h, "the system message", request.Messages[0], h.model.Requests()[0].Messages[0])
	}
	expect(h, "kept and dropped", h.lastRequest().Mentions("storyg") && !h.lastRequest().Mentions("storya"), true)
	h.model.Script(modeltest.Overflow(), modeltest.Text("It fits."))
	expect(h, "reply", h.say("and so").Text, "It fits.")
	expect(h, "messages", len(h.lastRequest().Messages), 2)
}

func TestLimits(t *testing.T) {
	h := withoutModel(t)
	sending := func(request assist.Request) func(*store.Tx) (assist.Run, error) {
		request.Speaker = alex
		return func(tx *store.Tx) (assist.Run, error) { return h.Send(tx, h.chat, request) }
	}
	refuses(h, "agent.empty", sending(assist.Request{Text: " \n"}))
	refuses(h, "agent.too_long", sending(assist.Request{Text: strings.Repeat("x", 4097)}))
	refuses(h, "agent.bad_view", sending(assist.Request{Text: "hi", View: assist.View{Name: "attic"}}))
	for range 20 {
		h.say("hi")
	}
	refuses(h, "agent.too_fast", sending(assist.Request{Text: "hi"}))
	h.clock.Advance(time.Minute)
	h.stop()
	for n := range 11 {
		h.send(fmt.Sprint("hi ", n))
	}
	refuses(h, "agent.queue_full", sending(assist.Request{Text: "hi"}))
}

func TestOldTalkIsPruned(t *testing.T) {
	h := withoutModel(t)
	h.say("old")
	task := h.ended(get(h, func(tx *store.Tx) (assist.Run, error) { return h.Trigger(tx, alex, 2) }))
	idle := get(h, func(tx *store.Tx) (assist.Conversation, error) { return h.Open(tx, alex, outbox.Place{}, 0) })
	h.clock.Advance(91 * 24 * time.Hour)
	h.say("new")
	h.must(func(tx *store.Tx) error { return tx.PruneAgent(tx.Now().Add(-assist.KeepFor)) })
	expect(h, "messages", len(get(h, func(tx *store.Tx) ([]assist.Message, error) { return tx.Messages(h.chat, assist.MaxMessages) })), 2)
	expect(h, "transcript", len(get(h, func(tx *store.Tx) ([]assist.Message, error) { return tx.Branch(task.Turn.Leaf, 0, 9) })), 0)
	expect(h, "results", len(h.results(0)), 0)
	refuses(h, "agent.no_conversation", func(tx *store.Tx) (any, error) { return h.State(tx, alex, idle.ID, english) })
	expect(h, "it goes on", h.ended(h.send("still here")).Status, assist.Completed)
}

func TestAnEditKeepsEachEventOnItsOwnCard(t *testing.T) {
	h := withModel(t, propose("Dentist", "Friday 3pm").AndCall("propose_event", "title", "Vet", "when", "Saturday 4pm"), propose("Vet", "Saturday 5pm"))
	h.ended(h.request(assist.Request{Text: "dentist Friday 3pm and vet Saturday 4pm", Ref: 7}))
	h.edit(7, "vet Saturday 5pm")
	expect(h, "offers", h.offers(), "Vet 03-13 17:00")
}

func TestAnEventThatTheModelOverlooksInAnEditStays(t *testing.T) {
	h := withModel(t, propose("Dentist", "Friday 3pm").AndCall("propose_event", "title", "Vet", "when", "Saturday 4pm"), propose("Vet", "Saturday 5pm"))
	h.ended(h.request(assist.Request{Text: "dentist Friday 3pm and vet Saturday 4pm", Ref: 7}))
	h.edit(7, "dentist Friday 3pm and vet Saturday 5pm")
	expect(h, "offers", h.offers(), "Dentist 03-12 15:00; Vet 03-13 17:00")
}

func TestEditingAChangeDoesNotOverwriteAnEarlierCard(t *testing.T) {
	h := withoutModel(t)
	h.say("dentist Friday 3pm")
	h.ended(h.request(assist.Request{Text: "move it to 4pm", Ref: 7}))
	h.edit(7, "vet Saturday 5pm")
	expect(h, "offers", h.offers(), "Dentist 03-12 16:00; Vet 03-13 17:00")
}

func TestAFailureAfterALookShowsTheCardAndOffersRetry(t *testing.T) {
	look := modeltest.Call("show_event", "event", "Swim")
	h := withModel(t, look, modeltest.Fail(401), look, modeltest.Text("A towel."))
	h.book("Swim Friday 3pm")
	h.sent()
	expect(h, "cards", len(h.say("what do we bring to swim?").Exhibits), 1)
	expect(h, "outbox", h.sent(), "card agent_failure")
	again := get(h, func(tx *store.Tx) (assist.Run, error) { return h.Retry(tx, alex, h.chat, 0) })
	expect(h, "reply", h.answer(again).Text, "A towel.")
}

func TestAFailureAfterAProposalOffersNoRetry(t *testing.T) {
	h := withModel(t, modeltest.Call("change_event", "event", "Swim", "when", "an hour later").AndCall("nonsense"), modeltest.Fail(401))
	h.book("Swim Friday 3pm")
	h.contains(h.say("make swim an hour later").Text, "API key")
	expect(h, "it could be moved twice", h.state().CanRetry, false)
}

func TestTheRateOutlastsAConversationAndCountsForks(t *testing.T) {
	h := withoutModel(t)
	for range 19 {
		h.say("hi")
	}
	fork := get(h, func(tx *store.Tx) (assist.Conversation, error) { return h.Fork(tx, alex, h.chat, 0) })
	h.must(func(tx *store.Tx) error { return h.DeleteConversation(tx, alex, h.chat) })
	h.chat = fork.ID
	send := func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: alex, Text: "hi"})
	}
	refuses(h, "agent.too_fast", send)
	h.chat = get(h, func(tx *store.Tx) (assist.Conversation, error) { return h.Open(tx, alex, alexChat, 0) }).ID
	h.clock.Advance(time.Minute)
	for range 180 {
		h.clock.Advance(10 * time.Second)
		h.must(func(tx *store.Tx) error { _, err := h.Fork(tx, alex, h.chat, 0); return err })
	}
	h.clock.Advance(time.Minute)
	refuses(h, "agent.too_fast", send)
	h.clock.Advance(30 * time.Minute)
	get(h, send)
}
