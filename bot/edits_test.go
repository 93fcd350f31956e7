package bot_test

import (
	"testing"

	"pencil/internal/testkit/modeltest"
	"pencil/internal/testkit/telegramtest"
)

func TestEditingAnAskChangesWhoIsAsked(t *testing.T) {
	h := newHome(t)
	said := h.alex.Says("/ask Sam Costco run Saturday 10am")
	h.sam.Sees("Costco run", "[Yes]")
	h.alex.Edits(said, "/ask @nobody Costco run Saturday 10am")
	h.alex.Sees("nobody")
	h.settle()
	h.sam.Sees("Costco run", "[Yes]")

	h.alex.Edits(said, "/ask Robin Costco run Saturday 10am")
	first := h.robin.Sees("Costco run", "[Yes]")
	h.neverSees(h.sam, "[Yes]")
	h.alex.Edits(said, "/ask Robin Aldi run Saturday 10am")
	h.robin.Sees("Aldi run", "[Yes]")
	h.neverSees(h.robin, first.Text)
	h.neverSees(h.robin, "Costco run", "🚫")

	h.alex.Edits(said, "/add Aldi run Saturday 10am")
	h.alex.Sees("Aldi run", "[Confirm]")
	h.neverSees(h.robin, "[Yes]")
}

func TestEditingACommandThatTheModelTranslatedUpdatesItsCard(t *testing.T) {
	h := newHome(t, withModel(
		modeltest.Call("propose_event", "title", "看牙", "when", "Friday 3pm"),
		modeltest.Call("propose_event", "title", "看牙", "when", "Friday 4pm"),
	))
	said := h.alex.Says("/add 周五下午三点看牙")
	first := h.alex.Sees("3:00–4:00 PM")
	h.settle()
	h.alex.Edits(said, "/add 周五下午四点看牙")
	if card := h.alex.Sees("4:00–5:00 PM"); card.ID != first.ID {
		t.Error("the edit made a second card")
	}
}

func TestEditingTheEventOutOfACommandTakesItsCardBack(t *testing.T) {
	for _, edited := range []string{"never mind", "/ask Sam never mind", "/ask", "/today"} {
		t.Run(edited, func(t *testing.T) {
			h := newHome(t)
			said := h.alex.Says("/ask Sam Costco run Saturday 10am")
			h.sam.Sees("Costco run", "[Yes]")
			h.alex.Edits(said, edited)
			h.alex.Sees("I've taken back “Costco run”")
			h.alex.Sees("🚫 Cancelled", "[Undo]")
			h.neverSees(h.sam, "[Yes]")
			h.alex.Edits(said, "/ask Sam Aldi run Sunday 10am")
			h.sam.Sees("Aldi run", "[Yes]")
		})
	}
}

func TestEditingACommandThatDidNotWorkRunsIt(t *testing.T) {
	for command, answer := range map[string]string{
		"/ask Sam Swim":                 "When is it?",
		"/ask Mia Swim Friday 3pm":      "is a child",
		"/ask Bob Swim gala Friday 3pm": "Who should I ask?",
	} {
		t.Run(command, func(t *testing.T) {
			h := newHome(t)
			said := h.alex.Says(command)
			h.alex.Sees(answer)
			h.alex.Edits(said, "/ask Sam Swim Friday 3pm")
			h.sam.Sees("Swim", "[Yes]")
			h.neverSees(h.alex, "?")
		})
	}
}

func TestEditingHalfOfACommandThatAnAnswerCompletedChangesNothing(t *testing.T) {
	h := newHome(t)
	said := h.alex.Says("/add Dentst")
	h.settle() // a question that is answered before it is noted as sent gets deleted
	answer := h.alex.Replies(h.alex.Sees("When is it?"), "Friday 3pm")
	h.alex.Sees("Dentst", "[Confirm]")
	h.alex.Edits(said, "/add Dentist")
	h.alex.Edits(answer, "Friday 3 pm")
	if h.settle(); len(h.alex.Screen()) != 2 || len(h.alex.Showing("Dentst", "[Confirm]")) != 1 {
		t.Errorf("the chat has:\n%s", h.telegram.Transcript())
	}
}

func TestAnEditThatLeavesTheTextDoesNotUndoALaterChange(t *testing.T) {
	h := newHome(t)
	said := h.alex.Says("/add Dentist Friday 3pm")
	h.alex.Replies(h.alex.Sees("Dentist"), "5pm")
	h.alex.Sees("5:00–6:00 PM")
	h.alex.Edits(said, "/add Dentist Friday 3pm")
	h.neverSees(h.alex, "3:00–4:00 PM", "[Confirm]")
}

func TestEditingTheEventOutOfAPlainMessageTakesItsCardBack(t *testing.T) {
	h := newHome(t)
	said := h.alex.Says("can Sam do the Costco run Saturday 10am?")
	h.sam.Sees("Costco run", "[Yes]")
	h.alex.Asks("/today", "Nothing on")
	h.alex.Edits(said, "never mind")
	h.alex.Sees("Costco run” is no longer in your message")
	h.neverSees(h.sam, "[Yes]")
}

func TestAnEditDoesNotUndoWhatWasNegotiated(t *testing.T) {
	h := newHome(t)
	said := h.alex.Says("/ask Sam Cosco run Saturday 10am")
	h.sam.Replies(h.sam.Sees("Cosco run", "[Yes]"), "2pm")
	h.alex.Replies(h.alex.Sees("2:00–3:00 PM", "[Confirm]"), "3pm")
	h.sam.Sees("3:00–4:00 PM", "[Confirm]")
	h.alex.Edits(said, "/ask Sam Costco run Saturday 10am")
	h.neverSees(h.sam, "Costco run")
}

func TestAnEditedCommandIsReadAsANewOneWouldBe(t *testing.T) {
	for _, c := range [][3]string{
		{"/hold Saturday afternoon", "/hold Sunday afternoon", "Sun, Mar 14 · 12:00–6:00 PM"},
		{"/add Piano every Tuesday 5-7pm", "/add Piano every Tuesday 4pm", "4:00–5:00 PM"},
		{"/add Dentist Friday 3pm", "/add Dentist Friday at 7", "I meant"},
		{"/ask Sam Swim Friday 3pm", "/ask Sam and Robin Swim Friday 3pm", "one person"},
	} {
		t.Run(c[1], func(t *testing.T) {
			h := newHome(t)
			said := h.alex.Says(c[0])
			h.settle()
			h.alex.Edits(said, c[1])
			h.alex.Sees(c[2])
		})
	}
}

func TestEditingARefusedHandOverHandsOver(t *testing.T) {
	h := newHome(t)
	card := h.book(h.alex, "Swim", "Friday 3pm")
	said := h.alex.Replies(card, "/ask Mia")
	h.alex.Sees("is a child")
	type object = map[string]any
	chat := object{"id": h.alex.ID, "type": "private"}
	h.telegram.Push(object{"edited_message": object{
		"message_id": said, "date": h.telegram.Now().Unix(), "from": object{"id": h.alex.ID}, "chat": chat, "text": "/ask Sam",
		"reply_to_message": object{"message_id": card.ID, "from": object{"id": telegramtest.BotID}, "chat": chat},
	}})
	h.sam.Sees("Swim", "[Yes]")
}
