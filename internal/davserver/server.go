// Package davserver is the embedded CalDAV server: one calendar, kept in the
// store, behind one password. It holds calendar objects and knows nothing of events.
//
// Writes and the well-known redirect go through go-webdav's handler. Reads are
// answered in front of it, because it re-encodes objects and has no ctag,
// sync-collection or PROPPATCH.
package davserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"pencil/store"
)

// Limits, which docs/phones.md repeats.
const (
	maxObjectBytes = 1 << 20
	maxXMLBytes    = 4 << 20  // a multiget of some 40,000 objects
	maxMarkup      = 100_000  // tags and attributes, each of which takes far more memory than its text
	maxNameBytes   = 255      // of an object, or of a property with its namespace
	maxValueBytes  = 64 << 10 // of a property that a client sets
	maxProperties  = 200      // in one request
	maxFilters     = 50       // in one query
)

// Options configures a Server.
type Options struct {
	// Username and Password are what clients sign in with. The name defaults to
	// "home", and the password to a random one that is kept in the database.
	Username, Password string
	// Zone places all-day and floating events in a time range. The default is UTC.
	Zone func() *time.Location
	// Now is the clock that limits wrong passwords. The default is time.Now.
	Now func() time.Time
	// Log hears of failures and wrong passwords. The default is slog.Default.
	Log *slog.Logger
}

// Server serves the calendar under [Prefix]. For discovery it also answers [WellKnownPath] and a PROPFIND of "/".
type Server struct {
	db    *store.DB
	zone  func() *time.Location
	log   *slog.Logger
	guard *guard
}

// New returns the server of the calendar in db.
func New(ctx context.Context, db *store.DB, opts Options) (*Server, error) {
	if opts.Username == "" {
		opts.Username = defaultUsername
	}
	if opts.Password == "" {
		var err error
		if opts.Password, err = store.Write(ctx, db, keptPassword); err != nil {
			return nil, fmt.Errorf("embedded calendar's password: %w", err)
		}
	}
	if opts.Zone == nil {
		opts.Zone = func() *time.Location { return time.UTC }
	}
	if opts.Now == nil {
		opts.Now = time.Now
	}
	opts.Log = cmp.Or(opts.Log, slog.Default())
	return &Server{db: db, zone: opts.Zone, log: opts.Log, guard: newGuard(opts)}, nil
}

// Password returns the password in force, so that it can be kept out of logs.
func (s *Server) Password() string { return s.guard.password }

// ServeHTTP answers a request from the network. Only the well-known redirect needs no password.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if strings.TrimSuffix(r.URL.Path, "/") == WellKnownPath {
		redirectToPrincipal(w, r)
	} else if s.guard.admit(w, r) {
		s.serve(w, r, fromNetwork)
	}
}

// origin says where a request came from.
type origin bool

const (
	fromNetwork origin = true
	fromPencil  origin = false
)

// request is an admitted request, with its body read.
type request struct {
	*http.Request
	target resource
	body   []byte
	origin origin
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, from origin) {
	w.Header().Set("DAV", "1, 3, calendar-access")
	// A proxy that compresses an answer changes its ETag, and then every If-Match fails.
	w.Header().Set("Cache-Control", "private, no-cache, no-transform")
	req, err := readRequest(w, r, from)
	if err == nil {
		err = s.route(w, req)
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		refused.send(w)
	} else if err != nil {
		s.logFailure(r.Context(), err)
		http.Error(w, "the calendar's database failed; try again later", http.StatusInternalServerError)
	}
}

func (s *Server) logFailure(ctx context.Context, err error) {
	if ctx.Err() == nil {
		s.log.Error("embedded calendar failed", "error", err)
	}
}

// abort drops the connection, so that no client takes half an answer for the whole.
func (s *Server) abort(r *request, err error) {
	s.logFailure(r.Context(), err)
	panic(http.ErrAbortHandler)
}

func readRequest(w http.ResponseWriter, r *http.Request, from origin) (*request, error) {
	if r.Method == "MKCALENDAR" || r.Method == "MKCOL" {
		return nil, violates("D:need-privileges", "there is one calendar here, at %s", CalendarPath)
	}
	target, err := resolve(r.URL.Path)
	if err != nil {
		return nil, err
	}
	limit, tooLarge := int64(maxXMLBytes), refuse(http.StatusRequestEntityTooLarge, "a request may have at most %d bytes", maxXMLBytes)
	if r.Method == http.MethodPut {
		limit = maxObjectBytes
		tooLarge = refuse(http.StatusRequestEntityTooLarge, "an object may have at most %d bytes", limit).because("C:max-resource-size")
	}
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "the request was cut short")
	}
	return &request{Request: r, target: target, body: body, origin: from}, nil
}

func (s *Server) route(w http.ResponseWriter, r *request) error {
	isObject := r.target.kind == objectKind
	switch method := r.Method; {
	case method == http.MethodOptions:
		w.Header().Set("Allow", r.target.methods())
		return nil
	case method == "PROPFIND":
		return s.propfind(w, r)
	case method == "PROPPATCH":
		return s.proppatch(w, r)
	case method == "REPORT":
		return s.report(w, r)
	case isObject && (method == http.MethodGet || method == http.MethodHead):
		return s.get(w, r)
	case isObject && (method == http.MethodPut || method == http.MethodDelete):
		return s.write(w, r)
	case method == http.MethodDelete:
		return refuse(http.StatusForbidden, "the household's calendar cannot be deleted")
	default:
		w.Header().Set("Allow", r.target.methods())
		return refuse(http.StatusMethodNotAllowed, "this is a CalDAV address: add it to a calendar app. It allows %s", r.target.methods())
	}
}
