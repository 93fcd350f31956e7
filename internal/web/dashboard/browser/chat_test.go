package browser_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"pencil/internal/testkit/modeltest"
)

const patchView = "PATCH /v1/conversations/1/state"

func (b *tab) says(text string) {
	b.t.Helper()
	b.enters(".chat textarea", text)
}

// talks says something and waits for the whole answer.
func (b *tab) talks(text, answer string) {
	b.t.Helper()
	b.says(text)
	b.sees(".log[aria-busy=false] .assistant-message", answer)
}

func TestARefreshMidReplyKeepsTheReplyTheQueueAndTheView(t *testing.T) {
	release := make(chan struct{})
	h := newHome(t, modeltest.Text("Here is the first half ").Until(release), modeltest.Text("And the second answer."))
	b := h.open(t)
	b.goes("#/month?date=2031-05-02&member=3")
	b.says("hello there")
	b.sees(".working .prose", "Here is the first")
	b.says("and another thing")
	b.sees(".message.pending", "Number 1 in the queue")

	b.do(chromedp.Reload())
	b.sees(".working .prose", "Here is the first")
	b.sees(".message.pending", "and another thing")
	b.sees("h1", "May 2031")
	b.inspect("mid-reply")
	close(release)
	b.sees(".assistant-message", "And the second answer.")
	b.until(`all(".message").length === 4 && !all(".working, .message.pending").length`)

	b.opens("") // with no page in the address, the conversation's view is restored
	b.sees("h1", "May 2031")
	b.sees(".chip[aria-pressed=true]", "Mia")
}

func TestALostEndNeverLeavesItSpinning(t *testing.T) {
	for name, nudge := range map[string]string{
		"every 15 seconds": `intervals.filter(({every}) => every === 15000).forEach(({run}) => run())`,
		"back online":      `dispatchEvent(new Event("online"))`,
		"back in view":     `document.dispatchEvent(new Event("visibilitychange"))`,
	} {
		t.Run(name, func(t *testing.T) {
			release := make(chan struct{})
			h := newHome(t, modeltest.Text("All is well today.").Until(release))
			b := h.open(t)
			b.says("hello there")
			b.sees(".working .prose", "All is")
			b.loseEvents("agent_end message_end state_update")
			close(release)
			eventually(func() bool { return h.api("GET", "conversations/1/state", nil)["status"] == "success" })
			b.run(nudge)
			b.sees(".assistant-message", "All is well today.")
			b.seesNo(".working", "")
		})
	}
}

func TestTheViewIsFlushedBeforeAMessageAndNeverEchoed(t *testing.T) {
	h := newHome(t, modeltest.Text("Hello."), modeltest.Call("list_events", "when", "May 2031"))
	h.add(fields{"title": "Eye test tomorrow 9am"})
	b := h.open(t)
	b.talks("hello there", "Hello.")
	b.clicks(".card-title button", "Eye test")
	b.says("is anything near this?")
	if asked := h.model.WaitForRequest(2).Last(); !strings.Contains(asked, "Eye test") {
		t.Errorf("the model was not told what is on screen: %s", asked)
	}
	b.sees("h1", "May 2031")
	b.seesNo(".working", "")

	// A message flushes whatever is waiting, so an echo would show by now.
	before := len(b.sent(patchView))
	b.says("thank you")
	h.model.WaitForRequest(3)
	if patches := b.sent(patchView); len(patches) != before || strings.Contains(strings.Join(patches, ""), "2031") {
		t.Errorf("the agent's view came back: %q", patches)
	}

	b.clicks("button", "Later")
	if !eventually(func() bool {
		return h.api("GET", "conversations/1/state", nil)["view"].(fields)["date"] == "2031-06-01"
	}) {
		t.Errorf("the person's own move was not sent: %q", b.sent(patchView))
	}
}

func TestAViewThatTheStreamMissedIsShown(t *testing.T) {
	const stream = "/v1/conversations/1/stream"
	h := newHome(t, modeltest.Call("list_events", "when", "May 2031"), modeltest.Call("list_events", "when", "June 2032"))
	b := h.open(t)
	asksUnheard := func(month string) {
		t.Helper()
		b.says("is anything on in " + month + ", I wonder?")
		b.until(script(`(intervals.forEach(({run, every}) => every === 15000 && run()), all(".exhibit h3", %s).length)`, month[len(month)-4:]))
		b.seesNo("h1", month)
		b.refuse("")
		b.sees("h1", month)
	}
	b.refuse(stream) // the answer comes before the stream has ever opened
	asksUnheard("May 2031")

	b.refuse(stream) // and this one while it is cut
	b.CloseClientConnections()
	asksUnheard("June 2032")
}

func TestStopRetryBranchForkAndReset(t *testing.T) {
	h := newHome(t, modeltest.Text("One."), modeltest.Text("A long ramble ").Until(nil), modeltest.FailWith(http.StatusUnauthorized, "{}"), modeltest.Text("Two."))
	b := h.open(t)
	b.talks("first question", "One.")
	b.says("second question")
	b.sees(".working .prose", "A long")
	b.clicks("button", "Stop")
	b.clicks("button", "Retry")
	b.sees(".message-foot", "2 / 2")
	b.clicks(".log[aria-busy=false] button", "Retry")
	b.sees(".log[aria-busy=false]", "Two.")
	b.sees(".usage", "% of context")

	b.clicks("button", "Earlier branch")
	b.sees(".message-foot", "2 / 3")
	b.seesNo(".message", "Two.")
	b.inspect("branches")
	b.clicksIn(".message", "One.", "new branch")
	b.seesNo(".message", "second question")
	b.clicks("button", "Back to the latest")
	b.sees(".message", "Two.")

	b.clicksIn(".message", "One.", "Fork")
	b.seesNo(".message", "Two.")
	if !eventually(func() bool { return b.isOpen("/v1/conversations/2/stream") && !b.isOpen("/v1/conversations/1/stream") }) {
		t.Error("leaving a conversation did not close its stream")
	}
	b.clicks("button", "afresh")
	b.sees(".chat .empty", "")
	b.clicks("button", "Conversations")
	b.clicks(".conversation button", "first question")
	b.sees(".message", "Two.")

	h.api("DELETE", "conversations/1", nil)
	b.do(chromedp.Reload())
	b.sees(".chat .empty", "Ask about the week")
}

func TestCardsInTheChatStayLiveAndUnsentWordsComeBack(t *testing.T) {
	h := newHome(t, modeltest.Call("propose_event", "title", "Haircut", "when", "tomorrow 4pm"))
	b := h.open(t)
	b.talks("I need a haircut tomorrow at 4pm", "Haircut")
	h.api("POST", "events/1/confirm", nil)
	b.sees(".chat .card[data-state=confirmed]", "Haircut")
	b.clicks(".quick-actions button", "Free tomorrow")
	b.sees(".exhibit", "Free time")

	b.setDown(true)
	b.says("are you there?")
	b.sees(".composer [role=alert]", "Can't reach Pencil")
	b.sees(".composer textarea", "are you there?")
}
