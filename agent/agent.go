// Package agent holds conversations with Pencil, and runs its assistants' tasks.
// It knows no front door: they call it inside their own transactions, read its
// events from the bus, and render the outbox rows that it queues. It can only
// propose events, and it works without a model as far as plain requests go.
//
// A method's by is the member on whose word it acts. A refusal is a fault, and has changed nothing.
package agent

import (
	"cmp"
	"log/slog"
	"sync"
	"sync/atomic"

	"pencil/agent/internal/tools"
	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/llm"
	"pencil/internal/planner"
	"pencil/store"
)

// Options is what a Service is made of.
type Options struct {
	DB              *store.DB
	Bus             *bus.Bus // the one that DB publishes on
	Planner         *planner.Planner
	Model           llm.Model    // nil for none
	ReasoningEffort string       // as configured, to be reported in a conversation's state
	Log             *slog.Logger // nil for the default
}

// Service is the agent. It is safe for concurrent use.
type Service struct {
	db      *store.DB
	bus     *bus.Bus
	planner *planner.Planner
	model   llm.Model
	effort  string
	log     *slog.Logger
	drafts  sync.Map              // the words so far of each reply that is streaming, by run
	health  atomic.Pointer[error] // how the last call to the model ended
}

// New returns an agent. Serve sets it to work, once the roster has been seeded.
func New(o Options) *Service {
	return &Service{db: o.DB, bus: o.Bus, planner: o.Planner, model: o.Model, effort: o.ReasoningEffort, log: cmp.Or(o.Log, slog.Default())}
}

// ModelHealth reports whether a call to the model has ended yet, and how the last one failed, if it did.
func (s *Service) ModelHealth() (tried bool, err error) {
	if last := s.health.Load(); last != nil {
		return true, *last
	}
	return false, nil
}

// seat returns a member's place in the household. For someone who has left, it is usable despite the refusal.
func (s *Service) seat(tx *store.Tx, id event.MemberID) (tools.Seat, error) {
	home, err := household.Load(tx)
	if err != nil {
		return tools.Seat{}, err
	}
	speaker, err := home.Require(id)
	return tools.Seat{Household: home, Speaker: speaker, Words: i18n.For(home.LocaleOf(id))}, err
}

// editor is seat for what only owners and members may do.
func (s *Service) editor(tx *store.Tx, id event.MemberID) (tools.Seat, error) {
	seat, err := s.seat(tx, id)
	if err == nil && !seat.Speaker.Role.Edits() {
		err = fault.New(fault.Forbidden, "assistant.not_allowed")
	}
	return seat, err
}
