package planner

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/outbox"
	"pencil/store"
)

// TestMain seeds the property test. Flags on the command line override this.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "30"), flag.Set("rapid.steps", "50"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var everyAction = []event.Action{
	event.Yes, event.No, event.Counter, event.Confirm, event.Decline, event.Modify, event.Keep, event.Withdraw,
	event.Reschedule, event.Cancel, event.HandBack, event.HandOver, event.ProposeCancel, event.AskAgain, event.Undo,
}

// game plays a household at random, and keeps its own account of what must be true.
type game struct {
	*home
	t         *rapid.T
	events    event.ID // how many there are
	keys      int
	offeredBy map[event.ID]offered
	calendar  map[event.ID]event.Details // what a writer that drains the outbox has stored
}

// offered is who last put terms forward, and whether someone else had to answer them.
type offered struct {
	by        event.MemberID
	toAnother bool
}

func TestRandomHouseholds(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		g := &game{home: newHome(t), t: rt, offeredBy: map[event.ID]offered{}, calendar: map[event.ID]event.Details{}}
		g.add(rt)
		rt.Repeat(map[string]func(*rapid.T){"add": g.add, "tap": g.tapButton, "tap again": g.tapButton, "tap more": g.tapButton, "try": g.tryAnything, "wait": g.wait, "": g.check})
	})
}

func choose[T any](g *game, label string, from ...T) T {
	return rapid.SampledFrom(from).Draw(g.t, label)
}

func (g *game) actor(who event.MemberID) Actor {
	g.keys++
	actor := as(who)
	actor.Key = fmt.Sprint(g.keys)
	return actor
}

func (g *game) add(*rapid.T) {
	if g.events > 3 {
		g.t.Skip()
	}
	who := choose(g, "maker", alex, sam)
	outcome, err := g.tryPropose(g.actor(who), Proposal{
		Title: fmt.Sprintf("Errand%04d", g.keys), Ask: choose(g, "ask", "", "Sam", "Gran", Anyone),
		When: choose(g, "when", "tomorrow 3pm", "in 9 days at 10am", "every Tuesday 5pm", "in 3 days"),
	})
	g.ok(err)
	g.events = outcome.Event.ID
	g.offeredBy[g.events] = offered{who, outcome.Event.Offer.WaitsOn != who}
}

func (g *game) wait(*rapid.T) {
	g.passTo(g.clock.Now().Add(choose(g, "wait", time.Minute, time.Minute, 11*time.Minute, 25*time.Hour, 49*time.Hour)))
}

func (g *game) anyCard() Card {
	return g.card(event.ID(rapid.Int64Range(1, int64(g.events)).Draw(g.t, "event")))
}

// tapButton takes an action that the card allows someone, so that stories go deep.
func (g *game) tapButton(*rapid.T) {
	card := g.anyCard()
	var moves []func()
	for _, m := range card.Home.Members {
		for _, action := range everyAction {
			if card.Allows(m, action) {
				moves = append(moves, func() { g.play(card, m.ID, action) })
			}
		}
	}
	if len(moves) == 0 {
		g.t.Skip()
	}
	moves[rapid.IntRange(0, len(moves)-1).Draw(g.t, "move")]()
}

func (g *game) tryAnything(*rapid.T) {
	g.play(g.anyCard(), choose(g, "who", alex, sam, robin, gran, vic, mia), choose(g, "action", everyAction...))
}

func (g *game) play(card Card, who event.MemberID, action event.Action) {
	was, actor := card.Event, g.actor(who)
	request := Request{Event: was.ID, Version: was.Version, Action: action, Occurrence: card.Occurrence, Scope: choose(g, "scope", event.One, event.Rest, event.All)}
	if slices.Contains([]event.Action{event.Counter, event.Modify, event.Reschedule}, action) {
		request.When = choose(g, "to", "in 4 days at 4pm", "in 5 days at 9am", "in 6 days at 1pm")
	}
	request.Ask = choose(g, "hand to", "", "Alex", "Sam", "Gran")
	g.t.Logf("member %d: %+v", who, request)
	before := g.snapshot()
	outcome, err := g.try(actor, request)
	if err != nil {
		if fault.As(err) == nil || g.snapshot() != before {
			g.t.Fatalf("the refusal %v is a failure, or changed something", err)
		}
		return
	}
	g.judge(was, outcome.Event, who, action)

	after := g.snapshot()
	if again, err := g.try(actor, request); err != nil || !again.Repeated || g.snapshot() != after {
		g.t.Fatalf("the same command again changed something (%v)", err)
	}
	if _, err := g.try(g.actor(who), request); fault.As(err) == nil || g.snapshot() != after {
		g.t.Fatalf("a second tap on the old card changed something (%v)", err)
	}
}

func (g *game) judge(was, now event.Event, who event.MemberID, action event.Action) {
	if who == vic || who == mia {
		g.t.Fatalf("member %d may only look, and did %s", who, action)
	}
	switch last := g.offeredBy[was.ID]; action {
	case event.Yes, event.Confirm:
		if was.Offer != nil && last.by == who && last.toAnother {
			g.t.Fatalf("member %d accepted their own offer", who)
		}
	case event.Counter, event.Modify, event.Reschedule, event.HandOver, event.HandBack, event.ProposeCancel:
		if people := now.Offer.Facts.People; people.Pair() && now.Offer.WaitsOn == who {
			g.t.Fatalf("member %d may accept their own change to a two-person event", who)
		}
		g.offeredBy[was.ID] = offered{who, now.Offer.WaitsOn != who}
	case event.Undo:
		if now.Offer != nil {
			g.offeredBy[was.ID] = offered{now.Offer.By, now.Offer.WaitsOn != now.Offer.By}
		}
	}
	agrees := slices.Contains([]event.Action{event.Yes, event.Confirm, event.Cancel, event.HandBack, event.Undo}, action)
	if !agrees && (was.Booked() != now.Booked() || now.Booked() && !was.Agreed.Equal(*now.Agreed)) {
		g.t.Fatalf("%s changed what was agreed", action)
	}
}

// check drains the calendar's outbox, and compares the result and the history with each event.
func (g *game) check(*rapid.T) {
	g.do(func(tx *store.Tx) error {
		rows, err := tx.DueRows(outbox.Calendar, 0, 99)
		for _, row := range rows {
			e, belongs, err := g.ForCalendar(tx, row.Event)
			g.ok(errors.Join(err, tx.Sent(row)))
			if delete(g.calendar, e.ID); belongs {
				g.calendar[e.ID] = *e.Agreed
			}
			g.events = max(g.events, e.ID)
		}
		return err
	})
	for id := event.ID(1); id <= g.events; id++ {
		e := get(g.home, func(tx *store.Tx) (event.Event, error) { return tx.Event(id) })
		stored, onCalendar := g.calendar[id]
		if onCalendar != e.Booked() || onCalendar && !stored.Equal(*e.Agreed) || e.State.Open() != (e.Offer != nil) {
			g.t.Fatalf("the calendar has %+v (%v) for %+v", stored, onCalendar, e)
		}
		state, version, agreed := event.State(""), 0, false
		for _, r := range get(g.home, func(tx *store.Tx) ([]event.Record, error) { return tx.History(id) }) {
			if r.From != state || r.Version != version+1 && r.Action != event.Archive {
				g.t.Fatalf("%+v does not follow %s at version %d", r, state, version)
			}
			state, version = r.To, r.Version
			agreed = agreed || r.Action == event.Yes || r.Action == event.Confirm || r.Action == event.Split
		}
		if state != e.State || version != e.Version || onCalendar && !agreed {
			g.t.Fatalf("history ends at %s, version %d, agreed %v, for %+v", state, version, agreed, e)
		}
	}
}

// snapshot is every event, the newest history and what is queued.
func (g *game) snapshot() string {
	return get(g.home, func(tx *store.Tx) (string, error) {
		history, err := tx.RecentHistory(0, 1)
		state := []any{history}
		for id := event.ID(1); id <= g.events; id++ {
			e, readErr := tx.Event(id)
			rows, queueErr := tx.Queued(id)
			state, err = append(state, e, rows), errors.Join(err, readErr, queueErr)
		}
		text, encodeErr := json.Marshal(state)
		return string(text), errors.Join(err, encodeErr)
	})
}
