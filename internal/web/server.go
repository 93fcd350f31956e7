// Package web serves the API under /v1, its OpenAPI document, and the dashboard.
// It parses and renders; every rule lives in the planner, the household or the agent.
package web

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"pencil/agent"
	"pencil/internal/bus"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/intake"
	"pencil/internal/planner"
	"pencil/store"
)

// The content policies. Each starts by denying everything.
const (
	dataPolicy = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	pagePolicy = dataPolicy + "; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
		"connect-src 'self'; manifest-src 'self'"
)

// Options is what a Server is made of.
type Options struct {
	DB        *store.DB
	Bus       *bus.Bus
	Planner   *planner.Planner
	Agent     *agent.Service
	Intake    *intake.Service
	Now       func() time.Time
	Log       *slog.Logger
	Version   string
	Dashboard fs.FS // with index.html at its root

	Token     string // acts as the first owner; empty for none
	PublicURL string // empty for none
	HasModel  bool

	// Root gives the address at which people reach Pencil, and whether only this machine can.
	Root func() (address string, loopback bool)
	// TelegramLink turns an invite's code into a link, or "" while the bot's name is unknown. It is nil with no bot.
	TelegramLink func(code string) string
	// CalendarLogin gives the embedded calendar's account, and false when that is not in use.
	CalendarLogin func() (CalendarLogin, bool)
	// Health reports on the servers that Pencil relies on.
	Health func(context.Context) ([]Part, error)
}

// Server is an http.Handler for every path that nothing else serves.
type Server struct {
	opts     Options
	mux      *http.ServeMux
	origins  *http.CrossOriginProtection
	attempts attempts
	pace     pace
	streams  *quota
	uploads  *quota
	journal  *journal
	files    sync.Map // of *file, by name
	// api is built on first use, so that a household which keeps to Telegram never holds its schemas in memory.
	api func() *router
}

// New returns a server. Its streams are fed while Run runs.
func New(opts Options) (*Server, error) {
	s := &Server{
		opts: opts, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(), journal: newJournal(opts.Bus),
		streams: newQuota(maxStreams, maxAllStreams, "api.too_many_streams"),
		uploads: newQuota(maxUploads, maxAllUploads, "api.too_many_uploads"),
	}
	if public, err := url.Parse(opts.PublicURL); err == nil && public.Host != "" { // a proxy may rewrite Host
		if err := s.origins.AddTrustedOrigin(public.Scheme + "://" + public.Host); err != nil {
			return nil, err
		}
	}
	s.attempts.failures = map[netip.Prefix]*rate.Limiter{}
	s.api = sync.OnceValue(s.routes)
	s.mux.HandleFunc("/v1/", s.serveAPI)
	s.mux.HandleFunc("GET /openapi.json", s.serveOpenAPI)
	s.mux.HandleFunc("GET /sentences.json", s.serveSentences)
	s.mux.HandleFunc("/", s.serveDashboard)
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", dataPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin") // with no-referrer, browsers send "Origin: null" over plain HTTP
	header.Set("Cache-Control", "no-store")
	s.mux.ServeHTTP(w, r)
}

// Run feeds the streams until ctx ends, and then ends them.
func (s *Server) Run(ctx context.Context) error {
	s.journal.run(ctx)
	return nil
}

// Prune forgets the sign-ins, links and idempotency keys that have run out.
func (s *Server) Prune(tx *store.Tx) error {
	if err := household.PruneSignIns(tx); err != nil {
		return err
	}
	return tx.PruneReceipts(tx.Now().Add(-keepReceipts))
}

// serveAPI turns strangers and other sites away before anything of their request is read.
func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	v := &visitor{request: r, response: w}
	var err error
	if r.Method != http.MethodPost || r.URL.Path != signInPath {
		err = s.admit(v)
	}
	if err == nil && s.origins.Check(r) != nil {
		err = fault.New(fault.Forbidden, "api.cross_site")
	}
	if err == nil {
		err = checkQuery(r.URL.Query())
	}
	if err != nil {
		s.refuse(v, err)
		return
	}
	s.api().mux.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitorKey{}, v)))
}

// checkQuery refuses a parameter that is given twice, of which huma would silently take the first.
func checkQuery(query url.Values) error {
	for name, values := range query {
		if len(values) > 1 {
			return fault.New(fault.Invalid, "api.given_twice", "Name", name)
		}
	}
	return nil
}
