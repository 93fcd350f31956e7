package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"syscall"
	"time"

	"pencil/internal/fault"
)

const healthPath = "/healthz"

// requestGrace is how long a stop waits for the requests that are being answered.
const requestGrace = 3 * time.Second

func (a *app) openHTTP(ctx context.Context) (err error) {
	a.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", a.cfg.Listen)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return fault.New(fault.Conflict, "serve.port_in_use", "Address", a.cfg.Listen)
	case err != nil:
		return fault.New(fault.Invalid, "serve.cannot_listen", "Address", a.cfg.Listen, "Cause", errors.Unwrap(err))
	}
	a.onClose(func() error {
		_ = a.listener.Close() // the server has closed it already, if it ran
		return nil
	})
	a.mux.HandleFunc("GET "+healthPath, a.health)
	a.addWorker("http", a.serveHTTP)
	return nil
}

// health depends on the database alone: restarting Pencil mends no other server.
func (a *app) health(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if err := a.db.Ping(r.Context()); err != nil {
		a.log.Error("health check failed", "error", err)
		http.Error(w, "database unavailable", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

func (a *app) serveHTTP(ctx context.Context) error {
	server := &http.Server{
		Handler:           a.mux,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      10 * time.Minute, // longer than an upload may take; streams set their own
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(a.log.Handler(), slog.LevelWarn),
	}
	new(crowd).limit(server)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(a.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
