package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"pencil/internal/bus"
	"pencil/internal/config"
	"pencil/internal/cronspec"
	"pencil/internal/logging"
	"pencil/scheduler"
	"pencil/store"
)

// app is the whole program: newApp, then open, run and close.
type app struct {
	cfg     *config.Config
	log     *slog.Logger
	secrets *logging.Scrubber
	now     func() time.Time
	stdout  io.Writer // for what is shown to whoever starts Pencil, and is not logged
	bus     *bus.Bus
	mux     *http.ServeMux

	// Set by open, before it calls wire.
	db       *store.DB
	listener net.Listener

	parts // set by wire

	workers []worker
	jobs    []scheduler.Job
	closers []func() error
}

type worker struct {
	name string
	run  func(context.Context) error
}

func newApp(cfg *config.Config, now func() time.Time, stdout, logTo io.Writer) *app {
	secrets := new(logging.Scrubber)
	secrets.Add(cfg.Secrets()...)
	var level slog.Level
	_ = level.UnmarshalText([]byte(cfg.LogLevel)) // config has checked it
	return &app{
		cfg: cfg, log: logging.New(logTo, level, secrets), secrets: secrets,
		now: now, stdout: stdout, bus: new(bus.Bus), mux: http.NewServeMux(),
	}
}

// addWorker adds work that lasts until its context ends. If it returns sooner, Pencil stops with its error.
func (a *app) addWorker(name string, run func(context.Context) error) {
	a.workers = append(a.workers, worker{name, run})
}

// addJob adds work that runs at the start and then on a schedule.
func (a *app) addJob(name string, spec cronspec.Spec, run func(context.Context) error) {
	a.jobs = append(a.jobs, scheduler.Job{Name: name, Spec: spec, Run: run})
}

// addPruneJob adds an hourly job that deletes what is no longer needed.
func (a *app) addPruneJob(name string, run func(context.Context) error) {
	a.addJob("prune "+name, cronspec.Every(time.Hour), run)
}

// inUpdate makes a job of work that is one transaction.
func (a *app) inUpdate(work func(*store.Tx) error) func(context.Context) error {
	return func(ctx context.Context) error { return a.db.Update(ctx, work) }
}

// onClose adds a step to close. The last one added goes first.
func (a *app) onClose(release func() error) { a.closers = append(a.closers, release) }

// open takes the data folder and the port, and builds the parts. It reaches no
// other server, so Pencil starts while they are down. Call close even if it fails.
func (a *app) open(ctx context.Context) error {
	for _, warning := range a.cfg.Warnings {
		a.log.Warn(warning)
	}
	if err := a.openDataFolder(ctx); err != nil {
		return err
	}
	if err := a.openHTTP(ctx); err != nil {
		return err
	}
	err := a.wire(ctx)
	if store.Unavailable(err) {
		return dataFolderProblem(a.cfg.DataDir, err)
	}
	return err
}

// run returns nil once ctx has ended and all work has stopped.
func (a *app) run(ctx context.Context) error {
	a.log.Info("started", "version", version(), "listen", a.listener.Addr(), "data_dir", a.cfg.DataDir,
		"config", a.cfg.File, "timezone", a.zone())
	group, ctx := errgroup.WithContext(ctx)
	for _, w := range a.workers {
		group.Go(func() error { return a.supervise(ctx, w) })
	}
	scheduler.Run(ctx, a.log, a.zone, a.jobs)
	if err := group.Wait(); err != nil {
		return err
	}
	a.log.Info("stopped")
	return nil
}

// supervise fails if the worker ends before ctx does: a Pencil that looks
// healthy with a part missing is worse than one that is restarted.
func (a *app) supervise(ctx context.Context, w worker) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			a.log.Error("worker panicked", "worker", w.name, "stack", debug.Stack())
			err = fmt.Errorf("%s: panic: %v", w.name, cause)
		}
	}()
	err = w.run(ctx)
	switch {
	case ctx.Err() == nil && err == nil:
		return fmt.Errorf("%s: ended unasked", w.name)
	case ctx.Err() == nil:
		return fmt.Errorf("%s: %w", w.name, err)
	case err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, context.Cause(ctx)):
		a.log.Warn("worker failed while stopping", "worker", w.name, "error", err)
	}
	return nil
}

func (a *app) close() error {
	var errs []error
	for _, release := range slices.Backward(a.closers) {
		errs = append(errs, release())
	}
	a.closers = nil
	return errors.Join(errs...)
}
