package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"pencil/internal/fault"
	"pencil/internal/household"
)

const (
	heartbeatEvery = 20 * time.Second
	writeTimeout   = 10 * time.Second // after which a client that reads nothing is dropped
)

type streamed = huma.StreamResponse

// frame is one event on a stream. One with no name is not sent.
type frame struct {
	name string
	data any
}

// topic is what one stream tells of.
type topic struct {
	hello connectedJSON
	// covers says cheaply whether a note belongs to the topic.
	covers func(what any) bool
	// check refuses a reader who may not listen, or no longer may. It can be nil.
	check func(*call) error
	// ending gives the last frame once there is one, for a stream that has an end. It can be nil.
	// In doubt, the note that told of the end may have been missed.
	ending func(c *call, inDoubt bool) (*frame, error)
}

// streaming describes an operation that answers with the named events, and those that every stream has.
func (r *router) streaming(at route, events map[string]any) huma.Operation {
	maps.Copy(events, map[string]any{"connected": connectedJSON{}, "heartbeat": clockJSON{}, "reload": clockJSON{}})
	kinds := each(slices.Sorted(maps.Keys(events)), func(name string) *huma.Schema {
		return &huma.Schema{Title: name, Type: huma.TypeObject, Required: []string{"event", "data"}, Properties: map[string]*huma.Schema{
			"id":    {Type: huma.TypeString},
			"event": {Type: huma.TypeString, Enum: []any{name}},
			"data":  r.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(events[name]), true, name),
		}}
	})
	op, schema := r.transactional(at), &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{OneOf: kinds}}
	op.Middlewares = append(op.Middlewares, r.counted(r.server.streams))
	op.Responses = map[string]*huma.Response{"200": {
		Description: "Server-sent events",
		Content:     map[string]*huma.MediaType{"text/event-stream": {Schema: schema}},
	}}
	return op
}

// Resume says where a stream goes on.
type Resume struct {
	Header string `header:"Last-Event-ID"`
	Query  string `query:"last_event_id" doc:"For a client that cannot set the header"`
}

func (s *Server) resume(v *visitor, in Resume, t topic) (*streamed, error) {
	return s.open(v, s.journal.find(cmp.Or(in.Header, in.Query)), t)
}

// open refuses a stream while a status can still be sent, and otherwise returns it.
func (s *Server) open(v *visitor, from position, t topic) (*streamed, error) {
	if t.check != nil {
		if err := s.within(s.opts.DB.View, v, t.check); err != nil {
			return nil, err
		}
	}
	return &streamed{Body: func(huma.Context) { (&stream{Server: s, visitor: v, topic: t, at: from}).serve() }}, nil
}

type stream struct {
	*Server
	topic
	visitor *visitor
	at      position // all up to here is dealt with
	pending bytes.Buffer
	over    bool
}

func (s *stream) serve() {
	header := s.visitor.response.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	if s.visitor.request.Method == http.MethodHead {
		return
	}
	heartbeat := time.NewTicker(heartbeatEvery)
	defer heartbeat.Stop()
	for occasion := (&frame{"connected", s.hello}); ; {
		news := s.journal.since(s.at)
		if err := s.compose(news, occasion); err != nil {
			s.logFailure(err)
			return
		}
		if s.flush() != nil || s.over {
			return
		}
		select {
		case <-news.grown:
			occasion = nil
		case <-heartbeat.C:
			occasion = &frame{"heartbeat", clockJSON{s.opts.Now()}}
		case <-s.journal.closed:
			return
		case <-s.visitor.request.Context().Done():
			return
		}
	}
}

func (s *stream) logFailure(err error) {
	if fault.As(err) == nil && s.visitor.request.Context().Err() == nil {
		s.opts.Log.Error("stream failed", "path", s.visitor.request.URL.Path, "error", err)
	}
}

// compose writes the frames that are due into the buffer, so that no transaction waits for a client.
// It fails if the reader has lost the right to listen.
func (s *stream) compose(news excerpt, occasion *frame) error {
	from := s.at
	s.at = news.last
	if news.whole && occasion == nil && !slices.ContainsFunc(news.notes, s.matters) {
		return nil
	}
	return s.within(s.opts.DB.View, s.visitor, func(c *call) (err error) {
		if s.check != nil {
			err = s.check(c)
		}
		if err == nil && occasion != nil {
			err = s.write(from, occasion)
		}
		if err == nil && !news.whole {
			err = s.write(news.last, &frame{"reload", clockJSON{c.Now}})
		}
		if err != nil {
			return err
		}
		return s.tell(c, news, !news.whole || occasion != nil && occasion.name == "heartbeat")
	})
}

// matters reports whether a note is for this stream, or may end it.
func (s *stream) matters(n note) bool {
	switch n.what.(type) {
	case household.Changed, household.SignedOut:
		return true
	}
	return s.covers(n.what)
}

func (s *stream) tell(c *call, news excerpt, inDoubt bool) error {
	for _, n := range news.notes {
		if !s.covers(n.what) {
			continue
		}
		f, err := c.frame(n.what)
		if err == nil {
			err = s.write(n.at, f)
		}
		if err != nil { // were the stream to end here, it would resume at the same note
			s.logFailure(err)
			_ = s.write(n.at, &frame{"reload", clockJSON{c.Now}}) // the time can always be written
		}
	}
	if s.ending == nil {
		return nil
	}
	last, err := s.ending(c, inDoubt)
	s.over = last != nil
	return cmp.Or(err, s.write(news.last, last))
}

func (s *stream) write(at position, f *frame) error {
	if f == nil || f.name == "" {
		return nil
	}
	data, err := json.Marshal(f.data)
	if err != nil {
		return err
	}
	if at != lost {
		fmt.Fprintf(&s.pending, "id: %s\n", s.journal.id(at))
	}
	fmt.Fprintf(&s.pending, "event: %s\ndata: %s\n\n", f.name, data)
	return nil
}

func (s *stream) flush() error {
	if s.pending.Len() == 0 {
		return nil
	}
	defer func() { s.pending = bytes.Buffer{} }()
	connection := http.NewResponseController(s.visitor.response)
	if err := connection.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	if _, err := s.pending.WriteTo(s.visitor.response); err != nil {
		return err
	}
	return cmp.Or(connection.Flush(), connection.SetWriteDeadline(time.Time{}))
}
