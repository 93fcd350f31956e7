package agent_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"pencil/agent"
	"pencil/internal/assist"
	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/roster"
	"pencil/internal/testkit/modeltest"
	"pencil/internal/testkit/storetest"
	"pencil/store"
)

// The household, by the ids that seeding gives.
const (
	alex event.MemberID = iota + 1
	sam
	vic
	mia
)

var (
	alexChat = outbox.Place{Chat: 1001}
	english  = i18n.For("en-US")
)

// home is a household in Berlin at 09:00 on Wednesday 2027-03-10, with Alex's private chat.
type home struct {
	*testing.T
	*agent.Service
	db      *store.DB
	bus     *bus.Bus
	clock   *storetest.Clock
	planner *planner.Planner
	model   *modeltest.Server // nil with no model
	chat    assist.ConversationID
	zone    *time.Location
	stop    func()
}

func withModel(t *testing.T, script ...modeltest.Step) *home {
	return newHome(t, modeltest.New(t, script...))
}

func withoutModel(t *testing.T) *home { return newHome(t, nil) }

func newHome(t *testing.T, model *modeltest.Server) *home {
	h := &home{T: t, model: model, planner: planner.New(planner.Options{ExpireAfter: 48 * time.Hour, ArchiveAfter: 168 * time.Hour})}
	h.zone, _ = time.LoadLocation("Europe/Berlin")
	h.clock = storetest.NewClock(time.Date(2027, 3, 10, 9, 0, 0, 0, h.zone))
	h.db, h.bus = storetest.Open(t, h.clock.Now)
	h.must(func(tx *store.Tx) error {
		return household.Seed(tx, household.Seeds{Zone: "Europe/Berlin", Locale: "en-US", Members: []member.Member{
			{Name: "Alex", Role: event.Owner, TelegramID: 1001}, {Name: "Sam", Role: event.Member, TelegramID: 1002},
			{Name: "Vic", Role: event.Viewer, TelegramID: 1003}, {Name: "Mia", Role: event.Child},
		}})
	})
	h.start()
	t.Cleanup(func() { h.stop() })
	h.chat = get(h, func(tx *store.Tx) (assist.Conversation, error) { return h.Open(tx, alex, alexChat, 0) }).ID
	return h
}

// start runs a new agent on the database, as a new process would.
func (h *home) start() {
	options := agent.Options{DB: h.db, Bus: h.bus, Planner: h.planner, Log: slog.New(slog.DiscardHandler)}
	if h.model != nil {
		options.Model = h.model.Client()
	}
	h.Service = agent.New(options)
	h.must(func(tx *store.Tx) error { return roster.Seed(tx, nil) })
	ctx, cancel := context.WithCancel(context.Background())
	done, serve := make(chan struct{}), h.Serve
	go func() { _ = serve(ctx); close(done) }()
	h.stop = func() { cancel(); <-done }
}

func (h *home) must(work func(*store.Tx) error) {
	h.Helper()
	if err := h.db.Update(h.Context(), work); err != nil {
		h.Fatal(err)
	}
}

func get[T any](h *home, work func(*store.Tx) (T, error)) (value T) {
	h.Helper()
	h.must(func(tx *store.Tx) (err error) { value, err = work(tx); return err })
	return value
}

// refuses expects work to be refused with that sentence.
func refuses[T any](h *home, sentence string, work func(*store.Tx) (T, error)) {
	h.Helper()
	if _, err := store.Write(h.Context(), h.db, work); fault.As(err) == nil || fault.As(err).ID != sentence {
		h.Errorf("got %v, want the refusal %s", err, sentence)
	}
}

func expect[T comparable](h *home, what string, got, want T) {
	h.Helper()
	if got != want {
		h.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func (h *home) contains(text string, parts ...string) {
	h.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			h.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func (h *home) request(request assist.Request) assist.Run {
	h.Helper()
	request.Speaker, request.Source = alex, event.FromTelegram
	return get(h, func(tx *store.Tx) (assist.Run, error) { return h.Send(tx, h.chat, request) })
}

func (h *home) send(text string) assist.Run { h.Helper(); return h.request(assist.Request{Text: text}) }

// say sends a message and returns the last message of its turn.
func (h *home) say(text string) assist.Message { h.Helper(); return h.answer(h.send(text)) }

func (h *home) answer(run assist.Run) assist.Message {
	h.Helper()
	leaf := h.ended(run).Turn.Leaf
	return get(h, func(tx *store.Tx) (assist.Message, error) { m, _, err := tx.Message(leaf); return m, err })
}

func (h *home) ended(run assist.Run) assist.Run {
	h.Helper()
	return h.until(run, func(r assist.Run) bool { return r.Status.Over() })
}

func (h *home) until(run assist.Run, holds func(assist.Run) bool) assist.Run {
	h.Helper()
	changes := bus.Subscribe[assist.RunEvent](h.bus, 1)
	defer changes.Close()
	for {
		if run = get(h, func(tx *store.Tx) (assist.Run, error) { r, _, err := tx.Run(run.ID); return r, err }); holds(run) {
			return run
		}
		select {
		case <-changes.C:
		case <-time.After(30 * time.Second):
			h.Fatalf("the run is stuck: %+v", run)
		}
	}
}

func (h *home) state() assist.Snapshot {
	h.Helper()
	return get(h, func(tx *store.Tx) (assist.Snapshot, error) { return h.State(tx, alex, h.chat, english) })
}

// book adds a confirmed event of Alex's.
func (h *home) book(text string) event.ID {
	h.Helper()
	return get(h, func(tx *store.Tx) (event.ID, error) {
		actor := planner.Actor{Member: alex, Source: event.FromWeb}
		made, err := h.planner.Propose(tx, actor, planner.Proposal{Title: text})
		if err == nil {
			_, err = h.planner.Act(tx, actor, planner.Request{Event: made.Event.ID, Action: event.Confirm})
		}
		return made.Event.ID, err
	})
}

// offers describes everything that waits for an answer.
func (h *home) offers() string {
	h.Helper()
	var lines []string
	for _, card := range get(h, h.planner.Pending).Open {
		start, _ := card.Facts.Span.In(h.zone)
		line := fmt.Sprintf("%s %s", card.Facts.Title, strings.TrimSuffix(start.Format("01-02 15:04"), " 00:00"))
		for _, part := range []struct {
			holds bool
			text  string
		}{
			{card.Facts.Location != "", "at " + card.Facts.Location},
			{card.Offer.Asks, strings.TrimSpace("asks " + card.Home.Name(card.Offer.WaitsOn))},
			{card.Event.Kind == event.Hold, "hold"},
			{card.Offer.Series != nil, "repeats"},
			{card.Offer.Removes, "off"},
			{card.Series, string(card.Scope) + " of " + card.Offer.Was.Span.Start.Format("01-02")},
		} {
			if part.holds {
				line += " " + part.text
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

// sent empties Alex's outbox, and returns the kinds of row that were in it.
func (h *home) sent() string {
	h.Helper()
	var kinds []string
	h.must(func(tx *store.Tx) error {
		rows, err := tx.DueRows(outbox.Telegram, alexChat.Chat, 100)
		for _, row := range rows {
			kinds = append(kinds, string(row.Kind))
			if err := tx.Discard(row); err != nil {
				return err
			}
		}
		return err
	})
	return strings.Join(kinds, " ")
}

func viewOf(id event.ID) assist.View { return assist.View{Name: assist.EventView, Event: id} }

// propose is the model calling propose_event.
func propose(title, when string, more ...any) modeltest.Step {
	return modeltest.Call("propose_event", append([]any{"title", title, "when", when}, more...)...)
}
