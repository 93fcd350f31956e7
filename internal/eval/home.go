package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"pencil/agent"
	"pencil/internal/assist"
	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/llm"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/roster"
	"pencil/internal/when"
	"pencil/store"
)

// home is a scratch household in a temporary folder, whose clock stands still.
type home struct {
	household.Household
	db      *store.DB
	bus     *bus.Bus
	planner *planner.Planner
	agent   *agent.Service
	events  map[string]event.ID // those agreed at the start, by title
}

// visit builds the suite's household, lets work use it, and removes it.
func (s *Suite) visit(ctx context.Context, model llm.Model, locale string, work func(*home) error) (err error) {
	dir, err := os.MkdirTemp("", "pencil-eval-")
	if err != nil {
		return fmt.Errorf("make a scratch folder: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	h := &home{bus: new(bus.Bus), planner: planner.New(planner.Options{ExpireAfter: 48 * time.Hour}), events: map[string]event.ID{}}
	if h.db, err = store.Open(ctx, dir, func() time.Time { return s.now }, h.bus); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.db.Close()) }()
	h.agent = agent.New(agent.Options{DB: h.db, Bus: h.bus, Planner: h.planner, Model: model, Log: slog.New(slog.DiscardHandler)})
	if err := h.db.Update(ctx, func(tx *store.Tx) error { return h.seed(tx, s, cmp.Or(locale, "en-US")) }); err != nil {
		return err
	}
	serving, stop := context.WithCancel(ctx)
	stopped := make(chan error)
	go func() { stopped <- h.agent.Serve(serving) }()
	err = work(h)
	stop()
	return errors.Join(err, <-stopped)
}

func (h *home) seed(tx *store.Tx, s *Suite, locale string) (err error) {
	seeds := household.Seeds{Zone: s.Timezone, Locale: locale}
	for i, name := range s.Adults {
		seeds.Members = append(seeds.Members, member.Member{Name: name, Role: event.Owner, TelegramID: int64(i + 1)})
	}
	for _, name := range s.Children {
		seeds.Members = append(seeds.Members, member.Member{Name: name, Role: event.Child})
	}
	if err := household.Seed(tx, seeds); err != nil {
		return err
	}
	if h.Household, err = household.Load(tx); err != nil {
		return err
	}
	for _, e := range s.Events {
		details, err := s.details(e)
		if err != nil {
			return err
		}
		details.People.Responsible = h.Members[0].ID
		if details.People.For, err = h.Listed(e.For); err != nil {
			return err
		}
		if h.events[e.Title], err = h.planner.Import(tx, planner.Origin{Name: "Family"}, details); err != nil {
			return err
		}
	}
	return roster.Seed(tx, nil)
}

func (s *Suite) details(e agreed) (event.Details, error) {
	read, err := when.Parse(e.When, when.Options{Now: s.now, Locale: "en-US"})
	facts := event.Facts{Title: e.Title, Location: e.Location, Notes: e.Notes, Span: read.Span}
	return event.Details{Facts: facts, Rule: read.Rule, Zone: s.Timezone}, err
}

// converse says each message in turn, and returns the finished turns.
func (h *home) converse(ctx context.Context, c Conversation) (turns []assist.Run, err error) {
	speaker, err := h.Named(cmp.Or(c.From, h.Members[0].Name))
	if err != nil {
		return nil, err
	}
	var chat assist.Conversation
	err = h.db.Update(ctx, func(tx *store.Tx) (err error) {
		if chat, err = h.agent.Open(tx, speaker.ID, outbox.Place{}, 0); err != nil || c.Viewing == "" {
			return err
		}
		return h.agent.Change(tx, speaker.ID, chat.ID, assist.Change{View: new(assist.View{Name: assist.EventView, Event: h.events[c.Viewing]})})
	})
	for i := 0; i < len(c.Says) && err == nil; i++ {
		var turn assist.Run
		turn, err = h.say(ctx, chat.ID, assist.Request{Speaker: speaker.ID, Source: event.FromWeb, Text: c.Says[i]})
		turns = append(turns, turn)
	}
	return turns, err
}

func (h *home) say(ctx context.Context, chat assist.ConversationID, request assist.Request) (turn assist.Run, err error) {
	changes := bus.Subscribe[assist.RunEvent](h.bus, 1)
	defer changes.Close()
	err = h.db.Update(ctx, func(tx *store.Tx) (err error) {
		turn, err = h.agent.Send(tx, chat, request)
		return err
	})
	for err == nil && !turn.Status.Over() {
		select {
		case <-ctx.Done():
			return turn, ctx.Err()
		case <-changes.C:
		}
		err = h.db.View(ctx, func(tx *store.Tx) (err error) {
			turn, _, err = tx.Run(turn.ID)
			return err
		})
	}
	return turn, err
}
