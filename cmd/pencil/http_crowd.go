package main

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"sync"

	"pencil/internal/i18n"
)

const (
	maxAnswering = 512 // requests at once, of which streams may be only half
	maxWaiting   = 512 // connections beside theirs
)

// crowd bounds a server's connections, yet always accepts one more: it closes the
// one that has been quiet for longest. So idle connections can keep nobody out.
type crowd struct {
	mu        sync.Mutex
	answering int
	waiting   []net.Conn // longest first
}

type connKey struct{}

// limit applies the bounds to a server that has its handler.
func (c *crowd) limit(server *http.Server) {
	next := server.Handler
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		c.wait(conn)
		return context.WithValue(ctx, connKey{}, conn)
	}
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateClosed {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.forget(conn)
		}
	}
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := r.Context().Value(connKey{}).(net.Conn)
		switch {
		case r.URL.Path == healthPath: // a busy Pencil is not one to restart
			c.wait(conn)
			next.ServeHTTP(w, r)
		case c.enter(conn):
			defer c.leave(conn)
			next.ServeHTTP(w, r)
		default:
			refuseAsBusy(w, r)
		}
	})
}

// wait puts a connection at the end of the line.
func (c *crowd) wait(conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forget(conn)
	if len(c.waiting) == maxWaiting {
		_ = c.waiting[0].Close() // its client may have done so already
		c.forget(c.waiting[0])
	}
	c.waiting = append(c.waiting, conn)
}

// forget needs the lock.
func (c *crowd) forget(conn net.Conn) {
	c.waiting = slices.DeleteFunc(c.waiting, func(other net.Conn) bool { return other == conn })
}

func (c *crowd) enter(conn net.Conn) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.answering == maxAnswering {
		return false
	}
	c.answering++
	c.forget(conn)
	return true
}

func (c *crowd) leave(conn net.Conn) {
	c.wait(conn)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answering--
}

// refuseAsBusy answers as the API does, without waiting for the request's body.
func refuseAsBusy(w http.ResponseWriter, r *http.Request) {
	const id, status = "api.busy", http.StatusServiceUnavailable
	w.Header().Set("Connection", "close")
	w.Header().Set("Retry-After", "10")
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{ // it fails only if the client has gone
		"type": "urn:pencil:problem:" + id, "title": http.StatusText(status), "status": status,
		"detail": i18n.For(r.Header.Get("Accept-Language")).Say(id),
	})
}
