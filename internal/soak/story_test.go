//go:build linux

package soak

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"time"

	"pencil/internal/testkit/telegramtest"
)

var titled = regexp.MustCompile(`Errand Z[a-z]{4}`)

// story is the life of one event. The household writes down what must come of each
// thing that it does, and never copies that from the program.
type story struct {
	*home
	number int
	dice   *rand.Rand
	adult  *telegramtest.Person // whose story it is
	id     int64                // the event's, once it has been seen
	stuck  string               // what never came; after that, no step does anything

	lastQuestion int // no message up to this one still asks for a time

	title    string
	state    string // empty while there is no event
	start    time.Time
	place    string // only phones set one, together with a property that Pencil does not know
	weekly   bool
	skipped  []string               // the dates of a series that do not take place
	history  []string               // the actions, one for each version
	answerer *telegramtest.Person   // who has to agree; nil for the owner
	pair     bool                   // it was asked of the answerer
	chats    []*telegramtest.Person // those with a card
	turns    int                    // messages for the agent
	tasks    int
	mails    int
	plans    int // weekly plans, which belong to no event
}

func newStory(h *home, number int, adult *telegramtest.Person) *story {
	name := []byte("Errand Z....")
	for at, rest := len(name)-1, number; name[at] == '.'; at, rest = at-1, rest/18 {
		name[at] = "bcdfghjklmnpqrstvw"[rest%18]
	}
	year, month, day := h.firstDay.Date()
	return &story{
		home: h, number: number, dice: rand.New(rand.NewPCG(*seed, uint64(number))), adult: adult, title: string(name),
		start: time.Date(year, month, day+number/4, 7+4*(number%4), 0, 0, 0, h.firstDay.Location()), // a slot with room for two moves
	}
}

// openings are the ways in which a story begins. Stories take them in turn, so even a short soak has them all.
var openings = []func(*story){
	(*story).add, (*story).ask, (*story).chat, (*story).makeOnPhone, (*story).post, (*story).task, (*story).plan,
	(*story).mailList, (*story).mailProse, (*story).add, (*story).ask, (*story).chat, (*story).makeOnPhone, (*story).post,
	(*story).add, (*story).askInGroup, (*story).chat, (*story).series, (*story).askAnyone,
}

func (s *story) play() {
	openings[s.number%len(openings)](s)
	switch luck := s.dice.IntN(10); {
	case s.state == "" || s.state != "confirmed" && luck == 0: // nobody answers
		return
	case s.state != "confirmed" && luck == 1:
		s.answer(false)
		return
	case s.state != "confirmed":
		s.answer(true)
	}
	changes := []func(){s.move, s.editOnPhone, s.moveWhileEdited, s.awaitCalendar}
	if s.weekly {
		changes = []func(){s.editOnPhone}
	}
	for range s.dice.IntN(3) {
		changes[s.dice.IntN(len(changes))]()
	}
	// Most events go again, since each request to Radicale takes longer with every object that it holds.
	switch luck := s.dice.IntN(10); {
	case luck == 0 || s.number < len(openings) && luck < 6:
	case luck%2 == 0 && s.place != "":
		s.deleteOnPhone()
	default:
		s.cancel()
	}
}

// expect writes down the next version of the event.
func (s *story) expect(action, state string) {
	s.history, s.state = append(s.history, action), state
}

func (s *story) when() string { return s.start.Format("2 January 2006 at 15:04") }

func (s *story) wish() string { return s.title + " on " + s.when() }

// await waits, through any number of kills, until something has come about.
func (s *story) await(what string, came func() bool) {
	for s.stuck == "" && !came() {
		if !pause(s.hope.Done(), glance) {
			s.stuck = fmt.Sprintf("never came: %s, after %v", what, s.history)
		}
	}
	s.moved.Add(1)
}

func (s *story) add() {
	s.say("/add " + s.wish())
	s.proposed("pending", s.adult)
}

func (s *story) chat() {
	s.say("Please add " + s.wish())
	s.turns++
	s.proposed("pending", s.adult)
}

// task has the model work out a task, whose one step proposes the event.
func (s *story) task() {
	asked := s.say("/task Add " + s.wish())
	s.turns++
	s.tap(s.adult, s.awaitTask(asked), "Confirm")
	s.count("tasks")
	s.tasks++
	s.proposed("pending", s.adult)
	s.awaitMessage("the task's file", func(m telegramtest.Message) bool { return m.ID > asked && m.File != nil })
}

// plan starts a run that nothing but its idempotency key keeps from being started twice.
func (s *story) plan() {
	s.command("/v1/assistants/1/trigger", "{}")
	s.count("tasks")
	s.plans++
}

func (s *story) post() {
	s.id = s.command("/v1/events", fmt.Sprintf(`{"title": %q, "when": %q}`, s.title, s.when()))
	s.expect("propose", "pending")
}

func (s *story) proposed(state string, answerer *telegramtest.Person) {
	s.expect("propose", state)
	s.answerer, s.chats = answerer, append(s.chats, answerer)
	s.awaitCard(answerer)
}

func (s *story) answer(yes bool) {
	switch {
	case s.state == "needs_confirmation" && yes:
		s.act(s.answerer, "yes", "confirmed")
	case s.state == "needs_confirmation":
		s.act(s.answerer, "no", "declined")
	case yes:
		s.act(s.answerer, "confirm", "confirmed")
	default:
		s.act(s.answerer, "decline", "cancelled")
	}
}

func (s *story) cancel() { s.act(s.answerer, "cancel", "cancelled") }

// act taps a card's button or, with nobody, has the owner call the API.
func (s *story) act(by *telegramtest.Person, action, state string) {
	if by == nil {
		s.command(fmt.Sprintf("/v1/events/%d/%s", s.id, action), `{"scope": "all"}`)
		s.expect(action, state)
		return
	}
	s.tapAction(by, s.awaitCard(by), action)
	s.expect(action, state)
	s.awaitVersion()
}

// move puts the event an hour later: in the chat if it is one person's own, and otherwise through the API.
func (s *story) move() {
	if s.answerer == nil || s.pair {
		s.offerMove()
	} else {
		s.typeMove()
	}
	s.answer(true)
}

func (s *story) offerMove() {
	s.start = s.start.Add(time.Hour)
	s.command(fmt.Sprintf("/v1/events/%d/reschedule", s.id), fmt.Sprintf(`{"when": %q}`, s.when()))
	s.expect("reschedule", "pending")
}

// moveWhileEdited lets a phone change the object just as Pencil is about to replace it. Both changes must stand.
func (s *story) moveWhileEdited() {
	if s.pair { // its Confirm is a tap, which the edit could make stale
		s.editOnPhone()
		return
	}
	s.awaitCalendar()
	s.offerMove()
	s.putPlace()
	s.act(nil, "confirm", "confirmed")
	s.awaitVersion()
}
