package agent

import (
	"context"
	"slices"
	"sync"
	"time"

	"pencil/internal/assist"
	"pencil/internal/bus"
	"pencil/store"
)

const (
	maxTurnsAtOnce = 3
	// troubleWait is the pause after the database has failed.
	troubleWait = 2 * time.Second
)

// dispatcher keeps a worker on each run that may go on. All that it knows is in the database.
type dispatcher struct {
	*Service
	workers map[assist.RunID]worker
	ended   chan assist.RunID
	group   sync.WaitGroup
}

type worker struct {
	stop       context.CancelFunc
	background bool
}

// Serve does the agent's work until ctx ends. It first takes up whatever was unfinished when the last process stopped.
func (s *Service) Serve(ctx context.Context) error {
	changes := bus.Subscribe[assist.RunEvent](s.bus, 1)
	defer changes.Close()
	d := &dispatcher{Service: s, workers: map[assist.RunID]worker{}, ended: make(chan assist.RunID, maxTurnsAtOnce+1)}
	defer d.group.Wait()
	d.group.Go(func() { s.relayChanges(ctx) })
	for {
		var again <-chan time.Time
		if err := d.reconcile(ctx); err != nil && ctx.Err() == nil {
			s.log.Error("cannot read the agent's runs", "error", err)
			again = time.After(troubleWait)
		}
		select {
		case <-ctx.Done():
			return nil
		case id := <-d.ended:
			d.workers[id].stop()
			delete(d.workers, id)
		case <-changes.C:
		case <-again:
		}
	}
}

// reconcile stops the workers whose run has ended, which closes their stream from the
// model, and starts those that there is room for. A task goes on only while nobody is being answered.
func (d *dispatcher) reconcile(ctx context.Context) error {
	open, err := store.Read(ctx, d.db, openRuns)
	if err != nil {
		return err
	}
	turns := 0
	for id, w := range d.workers {
		if !slices.ContainsFunc(open, func(r assist.Run) bool { return r.ID == id }) {
			w.stop()
		}
		if !w.background {
			turns++
		}
	}
	for _, run := range open {
		if _, working := d.workers[run.ID]; !working && !run.Background() && mayGoOn(run) && turns < maxTurnsAtOnce {
			d.startWorker(ctx, run)
			turns++
		}
	}
	for _, w := range d.workers {
		if w.background && turns > 0 {
			w.stop() // a local server answers one request at a time; the task asks again later
		}
	}
	if at := slices.IndexFunc(open, mayGoOn); at >= 0 && len(d.workers) == 0 {
		d.startWorker(ctx, open[at])
	}
	return nil
}

// mayGoOn reports whether a run has work to do now. A paused task finishes its step.
func mayGoOn(run assist.Run) bool {
	switch run.Status {
	case assist.Running:
		return true
	case assist.Queued:
		return run.Background()
	case assist.Paused:
		return run.Background() && run.Turn.Leaf != 0
	default:
		return false
	}
}

func (d *dispatcher) startWorker(ctx context.Context, run assist.Run) {
	ctx, stop := context.WithCancel(ctx)
	d.workers[run.ID] = worker{stop: stop, background: run.Background()}
	d.group.Go(func() {
		d.drive(ctx, run)
		d.ended <- run.ID
	})
}
