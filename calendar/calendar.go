// Package calendar keeps Pencil's events in step with CalDAV calendars, and
// takes in read-only feeds.
//
// Each calendar has a writer, which drains the outbox, and a reader, which pulls
// what changed; each feed has a reader. None waits for another. A write is
// recorded before it is sent, so after a crash or a lost reply the writer looks
// at what the server has and goes on from there.
package calendar

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"pencil/internal/bus"
	"pencil/internal/calsync"
	"pencil/internal/davdata"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/store"
)

// keepDeleted is how long the text of a deleted object is kept, for an Undo or a restore.
const keepDeleted = 30 * 24 * time.Hour

// Source is a calendar or a feed, as configured.
type Source struct {
	Name     string
	URL      string
	Username string // of a calendar
	Password string // of a calendar
	For      string // the member whom its events count for; empty: everyone

	Transport http.RoundTripper // nil: the network
}

// Options is what a Syncer works with.
type Options struct {
	DB      *store.DB
	Bus     *bus.Bus
	Planner *planner.Planner
	Now     func() time.Time
	Log     *slog.Logger

	Calendars []Source // the first takes new events
	Feeds     []Source
	// Embedded is Pencil's own calendar. It is used while there are no Calendars,
	// and its events are carried over once there are. Without a URL there is none.
	Embedded Source
}

// Syncer syncs every calendar and feed.
type Syncer struct {
	db      *store.DB
	bus     *bus.Bus
	planner *planner.Planner
	now     func() time.Time
	log     *slog.Logger

	remotes []*remote
	feeds   []*feed
	leaving *remote // the embedded calendar, on the first start without it
}

// New records which calendars and feeds are configured. It sends no request.
func New(ctx context.Context, options Options) (*Syncer, error) {
	s := &Syncer{db: options.DB, bus: options.Bus, planner: options.Planner, now: options.Now, log: options.Log}
	if err := s.db.Update(ctx, func(tx *store.Tx) error { return s.configure(tx, options) }); err != nil {
		return nil, fmt.Errorf("record the calendars: %w", err)
	}
	return s, nil
}

// Run syncs until ctx ends. It pulls once at the start, and then on each Pull.
func (s *Syncer) Run(ctx context.Context) error {
	queued := bus.Subscribe[outbox.CalendarQueued](s.bus, 1)
	defer queued.Close()
	embeddedChanged := bus.Subscribe[davdata.Changed](s.bus, 1)
	defer embeddedChanged.Close()
	if err := s.start(ctx); err != nil {
		return err
	}

	var workers sync.WaitGroup
	defer workers.Wait()
	for _, r := range s.remotes {
		workers.Go(func() { r.writeForEver(ctx) })
		workers.Go(func() { r.readForEver(ctx, r.pull) })
	}
	for _, f := range s.feeds {
		workers.Go(func() { f.readForEver(ctx, f.pullIfDue) })
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-queued.C:
			for _, r := range s.remotes {
				r.toWrite.raise()
			}
		case <-embeddedChanged.C:
			if len(s.remotes) > 0 && s.remotes[0].embedded {
				s.remotes[0].toRead.raise()
			}
		}
	}
}

// Pull has Run look for changes in every calendar, and in the feeds that are due. It does not wait.
func (s *Syncer) Pull() {
	for _, source := range s.sources() {
		source.toRead.raise()
	}
}

// Prune forgets objects that were deleted long ago.
func (s *Syncer) Prune(ctx context.Context) error {
	return s.db.Update(ctx, func(tx *store.Tx) error { return tx.PruneCalendars(tx.Now().Add(-keepDeleted)) })
}

func (s *Syncer) start(ctx context.Context) error {
	if s.leaving != nil { // a phone may have written to it just before the last stop
		if err := s.leaving.takeIn(ctx); err != nil {
			s.leaving.log.Warn("cannot read the embedded calendar a last time", "error", err)
		}
	}
	healths, err := s.Health(ctx)
	for _, health := range healths {
		if fault.Is(health.Fault, fault.Invalid) {
			s.log.Warn(i18n.For("").Explain(health.Fault))
		}
	}
	return errors.Join(err, s.carryOver(ctx))
}

func (s *Syncer) sources() []*source {
	var sources []*source
	for _, r := range s.remotes {
		sources = append(sources, r.source)
	}
	for _, f := range s.feeds {
		sources = append(sources, f.source)
	}
	return sources
}

// remoteWithID returns nil for a calendar that is not configured.
func (s *Syncer) remoteWithID(id calsync.CalendarID) *remote {
	for _, r := range s.remotes {
		if r.id == id {
			return r
		}
	}
	return nil
}

// signal wakes one worker. Raised twice, it wakes once.
type signal chan struct{}

func raisedSignal() signal {
	s := make(signal, 1)
	s.raise()
	return s
}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// safely turns a panic into an error, so that one object cannot stop the others.
func safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
