package intake

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/store"
)

// stages each have a worker, so that a calendar file never waits behind the model.
var stages = []finding.Stage{finding.Arrived, finding.ForModel}

// maxStarts is how often a reading may begin and never end before its source is taken for the cause.
const maxStarts = 5

// Serve reads sources as they fall due, until ctx ends. It begins with what an earlier process left.
func (s *Service) Serve(ctx context.Context) error {
	var workers sync.WaitGroup
	for _, stage := range stages {
		workers.Go(func() { s.serve(ctx, stage) })
	}
	workers.Wait()
	return nil
}

func (s *Service) serve(ctx context.Context, stage finding.Stage) {
	woken := bus.Subscribe[queued](s.opts.Bus, 1)
	defer woken.Close()
	var wait time.Duration
	var err error
	for ctx.Err() == nil {
		wait, err = s.drain(ctx, stage, store.Unavailable(err))
		if err != nil && ctx.Err() == nil {
			s.opts.Log.Error("cannot read what has come in", "error", err)
			wait = retryAfter
		}
		due := time.NewTimer(wait)
		select {
		case <-ctx.Done():
		case <-woken.C:
		case <-due.C:
		}
		due.Stop()
	}
}

// drain reads a stage's due sources in order, and returns how long the next has left. It fails only when the database does.
func (s *Service) drain(ctx context.Context, stage finding.Stage, excused bool) (time.Duration, error) {
	for {
		job, wait, err := s.next(ctx, stage)
		if job == nil || err != nil {
			return wait, err
		}
		job.excused, excused = excused, false
		if err := job.begin(ctx); err != nil {
			return 0, err
		}
		if err := job.run(ctx); err != nil {
			return 0, err
		}
		if job.size > largeSource {
			debug.FreeOSMemory() // or an idle Pencil would keep it for minutes
		}
	}
}

const (
	largeSource = 1 << 20
	retryAfter  = 5 * time.Second // a failure of the database
)

func (s *Service) next(ctx context.Context, stage finding.Stage) (next *job, wait time.Duration, err error) {
	wait = time.Hour // a timer stands still while the machine sleeps, so none runs for long
	err = s.opts.DB.View(ctx, func(tx *store.Tx) error {
		unread, err := tx.UnreadSources()
		for i, source := range unread {
			if source.Stage != stage || source.Via == event.FromTelegram && s.chat.Load() == nil {
				continue
			}
			if left := source.NotBefore.Sub(tx.Now()); left > 0 {
				wait = min(wait, left)
				continue
			}
			behind := slices.ContainsFunc(unread[:i], func(earlier finding.Source) bool { return earlier.Stage == finding.ForModel })
			next = &job{Service: s, source: source, behindModel: behind}
			break
		}
		return err
	})
	return next, wait, err
}

// run reads a source. A panic ends that source, and no other.
func (j *job) run(ctx context.Context) (err error) {
	if j.source.Starts > maxStarts {
		return j.giveUp(ctx, fault.New(fault.Invalid, "intake.failed"))
	}
	defer func() {
		if cause := recover(); cause != nil {
			j.opts.Log.Error("reading a source panicked", "source", j.source.ID, "cause", fmt.Sprint(cause), "stack", debug.Stack())
			err = j.giveUp(ctx, fault.New(fault.Invalid, "intake.failed"))
		}
	}()
	return j.read(ctx)
}
