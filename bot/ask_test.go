package bot_test

import (
	"testing"
	"time"
)

func TestAnAskToAnUnknownNameWaitsUntilItsSenderSaysWho(t *testing.T) {
	h := newHome(t)
	alex := h.alex.In(group)
	said := alex.Says("/ask Bob Costco run tomorrow 10am")
	question := alex.Sees("Bob")
	h.reads(question, "Alex: I don't know anyone called “Bob”, so I haven't asked yet. Who should I ask?\n"+
		"[Sam][Robin]\n[“Bob” isn't a name: ask anyone]")
	h.neverSees(h.sam, "Costco")
	h.toasts(h.sam.In(group).Taps(question, "Robin"), "I asked Alex that one")

	h.later(20 * time.Hour) // tomorrow still counts from the command
	alex.Taps(question, "Sam")
	h.sam.Sees("🗣 Costco run\nThu, Mar 11", "Alex asked Sam")
	h.neverSees(alex, "Who should I ask?")
	h.toasts(alex.Taps(question, "Robin"), "out of date")
	h.neverSees(h.robin, "Costco")
	alex.Edits(said, "/ask Sam Costco run tomorrow 11am")
	h.sam.Sees("11:00 AM–12:00 PM")
}

func TestWhatReadsAsANameCanBeKeptInTheTitleOrReplacedByTyping(t *testing.T) {
	h := newHome(t)
	h.alex.Taps(h.alex.Asks("/ask Home Depot run Saturday 10am", "called “Home”"), "ask anyone")
	h.robin.Sees("🗣 Home Depot run", "Alex asked Sam and Robin")
	question := h.alex.Asks("/ask Robyn to walk the dog Sunday 9am", "called “Robyn”")
	h.settle()
	h.alex.SeesAfter(h.alex.Replies(question, "Rob"), "called “Rob”")
	h.alex.Says("robin")
	h.robin.Sees("🗣 walk the dog", "Alex asked Robin")
	h.alex.Asks("/ask Bob, bins Friday 8pm", "called “Bob”")
}

func TestAnAskWithNoNameGoesStraightToEveryoneAndSaysSo(t *testing.T) {
	h := newHome(t)
	for words, title := range map[string]string{
		"Costco run Saturday 10am":        "Costco run",
		"Pickup Friday 3pm":               "Pickup",
		"Take Mia swimming Monday 5pm":    "Take Mia swimming",
		"Fetch Mia's bike Monday 7pm":     "Fetch Mia's bike",
		"Tuesday Aldi run 4pm":            "Aldi run",
		"everyone School Play Sunday 2pm": "School Play",
	} {
		h.alex.Asks("/ask "+words, "🗣 "+title+"\n", "Alex asked Sam and Robin · the first yes takes it")
	}
}

func TestAHandOverToAnUnknownNameListsTheKnownOnes(t *testing.T) {
	h := newHome(t)
	h.alex.Replies(h.book(h.alex, "Choir", "Friday 7pm"), "/ask Bob")
	h.alex.Sees("called “Bob”", "Sam")
}
