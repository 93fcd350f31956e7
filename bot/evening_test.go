package bot_test

import (
	"testing"
	"time"
)

// TestAFamilysEvening goes through the product as a household would. With -v it prints the whole exchange.
func TestAFamilysEvening(t *testing.T) {
	h := newHome(t)

	alex, sam, together := h.alex, h.sam, h.alex.In(group)
	h.onPhone("Swim class", "2027-03-13 08:30")
	h.later(10 * time.Hour)

	alex.Asks("/start", "Hi Alex", "Europe/Berlin")
	alex.Asks("/help", "sees every event")
	alex.Says("/ask Sam Costco run Saturday 10am")
	h.settle()
	sam.Taps(sam.Sees("Costco run", "Overlaps Swim class", "[Counter]"), "Counter")
	sam.Replies(sam.Sees("When would suit"), "2pm")
	h.settle()
	alex.Taps(alex.Sees("Sam suggested", "[Confirm]"), "Confirm")
	sam.Sees("Alex confirmed")

	piano := h.book(alex, "Mia piano", "every Tuesday at 5pm")
	alex.Taps(piano, "Can't make it")
	alex.Taps(alex.Sees("Which dates"), "This one")
	h.robin.Taps(h.robin.Sees("Mia piano", "Needs cover", "[No]"), "No")
	h.settle()

	together.Asks("/ask Take the bins out tomorrow 7:30am", "Alex asked Sam and Robin")
	sam.In(group).Taps(together.Sees("bins", "[Yes]"), "Yes")
	h.settle()
	alex.Replies(alex.Asks("/add Dentist", "When is it?"), "Friday 3pm")
	alex.Sees("Dentist", "Fri, Mar 12")
	alex.Asks("/hold Sunday afternoon", "[Release]")
	alex.Asks("/pending", "Waiting for you", "[Confirm all]")
	alex.Asks("/week", "Swim class", "Needs cover")
	sam.Asks("/free Sam and Alex Saturday", "Free time for Sam and Alex")
	sam.Asks("what's on tomorrow?", "bins")
	sam.Asks("/history", "Alex asked Sam")
	alex.Asks("/settings", "Quiet hours")
	alex.Asks("/members", "Mia · Child")
	alex.Asks("/invite", "?start=")
	alex.Asks("/assistant", "You're talking to")

	h.later(12 * time.Hour)
	sam.Sees("Good morning, Sam", "starts in 30 minutes")
	h.later(24 * time.Hour)
	h.later(24 * time.Hour)
	alex.Sees("Dentist", "got no answer in time")
	t.Log("\n" + h.telegram.Transcript())
}
