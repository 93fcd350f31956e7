package calendar

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"pencil/internal/calsync"
	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/planner"
	"pencil/store"
)

// batchSize is how many objects share a request and a transaction. A tap waits for at most one such.
const batchSize = 100

// source is what a calendar and a feed have in common.
type source struct {
	*Syncer

	config Source
	id     calsync.CalendarID
	key    string
	isFeed bool
	log    *slog.Logger
	toRead signal
	pause  pause
}

func (s *source) readForEver(ctx context.Context, pull func(context.Context) error) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.toRead:
			if err := safely(func() error { return pull(ctx) }); err != nil && ctx.Err() == nil {
				s.log.Debug("pull failed", "error", err)
			}
		}
	}
}

// read runs one pull, and keeps the source's health.
func (s *source) read(ctx context.Context, pull func(context.Context) error) error {
	if err := s.pause.check(s.now()); err != nil {
		return err
	}
	first, err := s.state(ctx)
	if err != nil {
		return err
	}
	err = safely(func() error { return errors.Join(s.followMember(ctx, first), pull(ctx)) })
	if err == nil && first.ListedAt.IsZero() {
		err = s.carryOver(ctx)
	}
	return errors.Join(err, s.report(ctx, reading, err))
}

// setting is how things stood when a pull began.
type setting struct {
	home   household.Household
	before calsync.Calendar
	aside  setAside
}

func (s *source) begin(tx *store.Tx) (start *setting, err error) {
	start = new(setting)
	if start.before, err = tx.Calendar(s.id); err != nil {
		return nil, err
	}
	if start.home, err = household.Load(tx); err != nil {
		return nil, err
	}
	start.aside, err = s.loadSetAside(tx, start.home)
	return start, err
}

func (s *source) state(ctx context.Context) (calsync.Calendar, error) {
	return store.Read(ctx, s.db, func(tx *store.Tx) (calsync.Calendar, error) { return tx.Calendar(s.id) })
}

func (s *source) linkNamed(tx *store.Tx, name string) (calsync.Link, error) {
	return tx.Link(calsync.Named{Calendar: s.id, Name: name})
}

// change stores what edit does to the state. If that is nothing, the disk is left alone.
func (s *source) change(tx *store.Tx, edit func(*calsync.Calendar)) error {
	state, err := tx.Calendar(s.id)
	before := state
	if edit(&state); err != nil || state == before {
		return err
	}
	return tx.SaveCalendar(&state)
}

func (s *source) origin() planner.Origin {
	return planner.Origin{Name: s.config.Name, Feed: s.isFeed, For: s.config.For}
}

// member returns whom the source is for: nobody, if its name is not a member's.
func (s *source) member(tx *store.Tx) (event.MemberID, error) {
	home, err := household.Load(tx)
	m, _ := home.Named(s.config.For)
	return m.ID, err
}

// inBatches does work for each item, a batch to a transaction.
func inBatches[T any](ctx context.Context, db *store.DB, items []T, work func(*store.Tx, T) error) error {
	for batch := range slices.Chunk(items, batchSize) {
		err := db.Update(ctx, func(tx *store.Tx) error {
			for _, item := range batch {
				if err := work(tx, item); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
