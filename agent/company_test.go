package agent_test

import (
	"strings"
	"testing"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/testkit/modeltest"
	"pencil/store"
)

// inGroup moves the talk to a chat that Alex, Sam and Vic share.
func (h *home) inGroup() *home {
	for _, who := range []event.MemberID{alex, sam, vic} {
		h.chat = get(h, func(tx *store.Tx) (assist.Conversation, error) { return h.Open(tx, who, outbox.Place{Chat: -500}, 0) }).ID
	}
	return h
}

func (h *home) sendAs(who event.MemberID, text string) assist.Run {
	h.Helper()
	return get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: who, Text: text})
	})
}

func (h *home) refusesTo(sentence string, work func(*store.Tx) error) {
	h.Helper()
	refuses(h, sentence, func(tx *store.Tx) (any, error) { return nil, work(tx) })
}

func TestOnePersonsTaskLeavesOthersTalkAlone(t *testing.T) {
	h := withoutModel(t).inGroup()
	proposal := h.ended(h.request(assist.Request{Text: "what's on tomorrow?", AsTask: true}))
	h.ended(h.sendAs(sam, "dentist Friday 3pm"))
	h.ended(h.sendAs(vic, "what's on today?"))
	expect(h, "offers", h.offers(), "Dentist 03-12 15:00")
	h.refusesTo("assistant.not_allowed", func(tx *store.Tx) error { _, err := h.SettleTask(tx, vic, h.chat, 0, false); return err })
	expect(h, "steps", strings.Join(h.confirm(proposal.ID).Steps, "|"), "what's on tomorrow?")
}

func TestAViewerCannotBeginATask(t *testing.T) {
	h := withoutModel(t).inGroup()
	refuses(h, "assistant.not_allowed", func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: vic, Text: "plan a party", AsTask: true})
	})
	h.must(func(tx *store.Tx) error { return h.Change(tx, alex, h.chat, assist.Change{Assistant: plannerID}) })
	refuses(h, "assistant.not_allowed", func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: vic, QuickAction: new(0)})
	})
	expect(h, "the next message", len(h.answer(h.sendAs(vic, "what's on today?")).Exhibits), 1)
}

func TestATaskThatIsBeingChangedWaitsForTheChange(t *testing.T) {
	release := make(chan struct{})
	h := withModel(t, modeltest.Call("propose_task", "name", "Party", "steps", []string{"Theme"}),
		modeltest.Call("propose_task", "name", "Party", "steps", []string{"Theme", "Cake"}).Until(release))
	first := h.ended(h.request(assist.Request{Text: "plan a party", AsTask: true}))
	second := h.send("and a cake")
	refuses(h, "agent.busy", func(tx *store.Tx) (assist.Run, error) { return h.SettleTask(tx, alex, h.chat, first.ID, true) })
	h.refusesTo("agent.busy", func(tx *store.Tx) error { _, err := h.SettleTask(tx, alex, h.chat, 0, false); return err })
	close(release)
	expect(h, "steps", len(h.confirm(h.ended(second).ID).Steps), 2)
}

func TestAViewerStopsOnlyTheirOwnTurns(t *testing.T) {
	h := withoutModel(t).inGroup()
	h.stop()
	h.sendAs(vic, "what's on today?")
	h.must(func(tx *store.Tx) error { return h.Abort(tx, vic, h.chat) })
	h.sendAs(vic, "what's on tomorrow?")
	waiting := h.sendAs(sam, "dentist Friday 3pm")
	h.refusesTo("agent.not_yours_to_stop", func(tx *store.Tx) error { return h.Abort(tx, vic, h.chat) })
	h.refusesTo("agent.not_yours_to_stop", func(tx *store.Tx) error { return h.Change(tx, vic, h.chat, assist.Change{Assistant: plannerID}) })
	h.start()
	h.ended(waiting)
	expect(h, "offers", h.offers(), "Dentist 03-12 15:00")
	h.refusesTo("agent.not_yours_to_clear", func(tx *store.Tx) error { return h.Reset(tx, vic, h.chat) })
	h.refusesTo("agent.not_yours_to_clear", func(tx *store.Tx) error { return h.DeleteConversation(tx, vic, h.chat) })
}

func TestNoMessageIsDroppedWithoutAWord(t *testing.T) {
	for name, moveOn := range map[string]func(*home, *store.Tx) error{
		"reset": func(h *home, tx *store.Tx) error { return h.Reset(tx, alex, h.chat) },
		"another assistant": func(h *home, tx *store.Tx) error {
			return h.Change(tx, alex, h.chat, assist.Change{Assistant: plannerID})
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := withoutModel(t)
			h.stop()
			run := h.send("vet Friday 3pm")
			h.send("dentist Friday 5pm")
			h.must(func(tx *store.Tx) error { return moveOn(h, tx) })
			h.contains(h.answer(run).Text, "Stopped.", "dropped the message")
			expect(h, "outbox", h.sent(), "agent_queued agent_reply")
		})
	}
}

func TestEachPersonAnswersTheQuestionThatTheyWereAsked(t *testing.T) {
	for name, script := range map[string][]modeltest.Step{
		"by code":      {propose("Haircut", ""), propose("Vet", "")},
		"by the model": {modeltest.Text("When is the haircut?"), modeltest.Text("When is the vet?"), modeltest.Text("Fine."), modeltest.Text("Fine.")},
	} {
		t.Run(name, func(t *testing.T) {
			h := withModel(t, script...).inGroup()
			h.say("book a haircut")
			h.ended(h.sendAs(sam, "book the vet"))
			h.say("Friday 3pm")
			expect(h, "Alex's", h.offers(), "Haircut 03-12 15:00")
			h.ended(h.sendAs(sam, "Saturday 10am"))
			expect(h, "and Sam's", h.offers(), "Haircut 03-12 15:00; Vet 03-13 10:00")
		})
	}
}

func TestAQueuedMessageKeepsTheViewThatItWasSentWith(t *testing.T) {
	h := withoutModel(t)
	swim, choir := h.book("Swim Friday 3pm"), h.book("Choir Saturday 3pm")
	lookAt := func(id event.ID) {
		h.must(func(tx *store.Tx) error { return h.Change(tx, alex, h.chat, assist.Change{View: new(viewOf(id))}) })
	}
	h.stop()
	h.send("hello")
	lookAt(swim)
	queued := h.send("move this to 5pm")
	lookAt(choir)
	h.start()
	h.ended(queued)
	expect(h, "offers", h.offers(), "Swim 03-12 17:00")
}

func TestRemovingSomeoneEndsTheirTurnsQuietly(t *testing.T) {
	h := withoutModel(t).inGroup()
	h.stop()
	running, queued := h.sendAs(sam, "vet Friday 3pm"), h.sendAs(sam, "choir Friday 7pm")
	next := h.send("dentist Friday 5pm")
	h.must(func(tx *store.Tx) error { return h.planner.RemoveMember(tx, planner.Actor{Member: alex}, sam) })
	h.start()
	h.ended(next)
	expect(h, "offers", h.offers(), "Dentist 03-12 17:00")
	expect(h, "their turns", [2]assist.Status{h.ended(running).Status, h.ended(queued).Status}, [2]assist.Status{assist.Cancelled, assist.Cancelled})
}

func TestAMailOutlivesItsAssistantAndIsNoTalkOfATask(t *testing.T) {
	h := withoutModel(t)
	h.ended(h.request(assist.Request{Text: "what's on tomorrow?", AsTask: true}))
	h.stop()
	mail := get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Mail(tx, plannerID, assist.Request{Speaker: alex, Text: "dentist Friday 3pm"})
	})
	h.must(func(tx *store.Tx) error { return h.DeleteAssistant(tx, sam, plannerID) })
	h.start()
	h.ended(mail)
	expect(h, "state", h.state().State, assist.Success)
	expect(h, "the heir's runs", len(get(h, func(tx *store.Tx) ([]assist.Run, error) { return tx.Runs(assist.RunFilter{Assistant: 1}) })), 2)
	expect(h, "offers", h.offers(), "Dentist 03-12 15:00")
}

func TestSomeoneMadeAViewerIsNoLongerRefining(t *testing.T) {
	h := withoutModel(t).inGroup()
	h.ended(get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: sam, Text: "plan a party", AsTask: true})
	}))
	h.must(func(tx *store.Tx) error { return h.planner.SetRole(tx, planner.Actor{Member: alex}, sam, event.Viewer) })
	expect(h, "agendas", len(h.answer(h.sendAs(sam, "what's on today?")).Exhibits), 1)
}
