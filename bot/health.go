package bot

import (
	"errors"
	"log/slog"
	"sync"

	"pencil/internal/fault"
	"pencil/internal/telegram"
	"pencil/store"
)

// health is how the link to Telegram stands. It logs each change once.
type health struct {
	log     *slog.Logger
	explain func(error) string

	mu      sync.Mutex
	problem error
}

// report takes the outcome of a call that connects or polls.
func (h *health) report(failure error) {
	problem := problemIn(failure)
	h.mu.Lock()
	defer h.mu.Unlock()
	was := h.problem
	h.problem = problem
	switch {
	case problem == nil && was != nil:
		h.log.Info("receiving from Telegram again")
	case problem != nil && (was == nil || fault.As(was).ID != fault.As(problem).ID):
		h.log.Error(h.explain(problem), "cause", failure)
	}
}

func (h *health) current() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.problem
}

func problemIn(failure error) error {
	switch trouble := telegram.AsError(failure).Trouble; {
	case failure == nil:
		return nil
	case errors.Is(failure, errBehind):
		return errBehind
	case store.Unavailable(failure):
		return fault.New(fault.Conflict, "store.unavailable")
	case trouble == telegram.BadToken:
		return fault.New(fault.Forbidden, "bot.health_token")
	case trouble == telegram.Contested:
		return fault.New(fault.Conflict, "bot.health_contested")
	}
	return fault.New(fault.Conflict, "bot.health_outage")
}
