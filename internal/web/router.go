package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"pencil/internal/fault"
	"pencil/internal/outbox"
)

const (
	maxBody     = 64 << 10
	bodyTimeout = 30 * time.Second

	idempotencyHeader = "Idempotency-Key"
	maxKey            = 200
	keepReceipts      = 24 * time.Hour
)

// router is the operations under /v1.
type router struct {
	huma.API
	server *Server
	mux    *http.ServeMux
}

func (s *Server) routes() *router {
	config := huma.DefaultConfig("Pencil", s.opts.Version)
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Transformers = []huma.Transformer{wordMisfit}
	config.Info.Description = "A household's events, members and assistants. Text follows `?locale=` or `Accept-Language`."
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		return strings.TrimSuffix(huma.DefaultSchemaNamer(t, hint), "JSON")
	})
	config.Security = []map[string][]string{{"token": {}}, {"cookie": {}}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":  {Type: "http", Scheme: "bearer", Description: "The setting api.token. It acts as the first owner."},
		"cookie": {Type: "apiKey", In: "cookie", Name: cookieName, Description: "Set by POST " + signInPath + "."},
	}
	r := &router{server: s, mux: http.NewServeMux()}
	r.API = humago.New(r.mux, config)
	r.mux.HandleFunc("/", r.unrouted)
	for _, add := range []func(){
		r.eventRoutes, r.agendaRoutes, r.memberRoutes, r.settingsRoutes, r.signInRoutes, r.healthRoutes, r.conversationRoutes,
		r.assistantRoutes, r.runRoutes, r.resultRoutes, r.activityRoutes, r.streamRoutes, r.intakeRoutes,
	} {
		add()
	}
	return r
}

// unrouted refuses a request that no operation takes, and names the methods that its path does have.
func (r *router) unrouted(w http.ResponseWriter, request *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if _, pattern := r.mux.Handler(&http.Request{Method: method, URL: request.URL}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	refusal := errNoSuchPath
	if len(allowed) > 0 {
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		refusal = fault.New(fault.Invalid, "api.wrong_method", "Methods", allowed)
	}
	r.server.refuse(visitorOf(request.Context()), refusal)
}

// trait is something that sets a route apart.
type trait int

const (
	forWalls trait = 1 << iota // a wall may use it
	creates                    // it answers 201
	secret                     // its answer must not be stored, so it takes no idempotency key
)

// route describes an operation.
type route struct {
	pattern string // the method and the path
	id      string
	summary string
	traits  trait
}

func (r *router) operation(at route) huma.Operation {
	method, path, _ := strings.Cut(at.pattern, " ")
	op := huma.Operation{
		Method: method, Path: path, OperationID: at.id, Summary: at.summary, Tags: strings.Split(path, "/")[2:3],
		MaxBodyBytes: maxBody, BodyReadTimeout: bodyTimeout,
	}
	if at.traits&creates != 0 {
		op.DefaultStatus = http.StatusCreated
	}
	if at.traits&forWalls == 0 {
		op.Middlewares = huma.Middlewares{r.barWalls}
	}
	return op
}

func (r *router) barWalls(ctx huma.Context, next func(huma.Context)) {
	if v := visitorOf(ctx.Context()); v.wall {
		r.server.refuse(v, errOnlyLooks)
		return
	}
	next(ctx)
}

// register adds an operation whose errors are worded for the visitor.
func register[I, O any](r *router, op huma.Operation, handler func(*visitor, *I) (*O, error)) {
	huma.Register(r.API, op, func(ctx context.Context, in *I) (*O, error) {
		v := visitorOf(ctx)
		out, err := handler(v, in)
		if err != nil {
			return nil, r.server.problem(v, err)
		}
		return out, nil
	})
}

type body[T any] struct{ Body T }

// nothing is the input of an operation that takes none.
type nothing struct{}

// handle adds an operation that is one transaction, and answers with JSON.
func handle[I, O any](r *router, at route, handler func(*call, *I) (O, error)) {
	register(r, r.transactional(at), func(v *visitor, in *I) (*body[O], error) {
		out := new(body[O])
		return out, r.server.transact(v, at, in, &out.Body, func(c *call) (err error) {
			out.Body, err = handler(c, in)
			return err
		})
	})
}

// perform is handle for an operation that answers 204.
func perform[I any](r *router, at route, handler func(*call, *I) error) {
	register(r, r.transactional(at), func(v *visitor, in *I) (*nothing, error) {
		out := new(nothing)
		return out, r.server.transact(v, at, in, out, func(c *call) error { return handler(c, in) })
	})
}

func (r *router) transactional(at route) huma.Operation {
	op := r.operation(at)
	if op.Method != http.MethodGet && at.traits&secret == 0 {
		op.Parameters = []*huma.Param{{
			Name: idempotencyHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(maxKey)},
			Description: "Sent again within a day, it gives the first answer and changes nothing.",
		}}
	}
	return op
}

// transact runs work, which fills out. A command with a key that was used before fills it from its receipt instead.
func (s *Server) transact(v *visitor, at route, in, out any, work func(*call) error) error {
	key := v.request.Header.Get(idempotencyHeader)
	switch {
	case strings.HasPrefix(at.pattern, http.MethodGet):
		return s.within(s.opts.DB.View, v, work)
	case key == "" || at.traits&secret != 0:
		return s.within(s.opts.DB.Update, v, work)
	case len(key) > maxKey:
		return fault.New(fault.TooMuch, "api.key_too_long", "Limit", maxKey)
	}
	request, err := json.Marshal([]any{at.id, in})
	if err != nil {
		return err
	}
	hash := sha256.Sum256(request)
	return s.within(s.opts.DB.Update, v, func(c *call) error {
		receipt, found, err := c.tx.Receipt(c.me.ID, key)
		switch {
		case err != nil:
			return err
		case found && !bytes.Equal(receipt.RequestHash, hash[:]):
			return fault.New(fault.Invalid, "api.key_reused")
		case found:
			return json.Unmarshal(receipt.Answer, out)
		}
		if err := work(c); err != nil {
			return err
		}
		answer, err := json.Marshal(out)
		if err != nil {
			return err
		}
		return c.tx.AddReceipt(c.me.ID, key, outbox.Receipt{RequestHash: hash[:], Answer: answer})
	})
}
