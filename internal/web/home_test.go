package web

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"pencil/agent"
	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/intake"
	"pencil/internal/member"
	"pencil/internal/planner"
	"pencil/internal/roster"
	"pencil/internal/testkit/modeltest"
	"pencil/internal/testkit/storetest"
	"pencil/store"
)

const token = "a-token-for-the-tests"

// The household. Alex is the owner, Sam a member, Robin a responder, Vic a viewer and Mia a child.
const (
	alex event.MemberID = iota + 1
	sam
	robin
	vic
	mia
)

// home is a server with the real planner, agent and database behind it. It is Wednesday 10 March 2027, 9:00 in Berlin.
type home struct {
	*testing.T
	options Options
	seeds   []member.Member
	clock   *storetest.Clock
	model   *modeltest.Server
	server  *Server
	url     string
	stop    func()
}

func newHome(t *testing.T, changes ...func(*home)) *home {
	t.Parallel()
	h := prepareHome(t, changes...)
	h.start()
	return h
}

func prepareHome(t *testing.T, changes ...func(*home)) *home {
	h := &home{T: t, clock: storetest.NewClock(time.Date(2027, time.March, 10, 8, 0, 0, 0, time.UTC))}
	h.seeds = []member.Member{
		{Name: "Alex", Role: event.Owner, TelegramID: 101, Email: "alex@example.org"}, {Name: "Sam", Role: event.Member, TelegramID: 102},
		{Name: "Robin", Role: event.Responder, TelegramID: 103}, {Name: "Vic", Role: event.Viewer, TelegramID: 104}, {Name: "Mia"},
	}
	db, events := storetest.Open(t, h.clock.Now)
	h.options = Options{
		DB: db, Bus: events, Now: h.clock.Now, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Version: "test", Token: token,
		Planner:       planner.New(planner.Options{ExpireAfter: 48 * time.Hour, ArchiveAfter: 168 * time.Hour}),
		Dashboard:     fstest.MapFS{"index.html": {Data: []byte("<title>Pencil</title>")}, "js/app.js": {Data: []byte(strings.Repeat("draw();\n", 200))}},
		Root:          func() (string, bool) { return "http://192.168.1.20:8484", false },
		TelegramLink:  func(code string) string { return "https://t.me/pencil_bot?start=" + code },
		CalendarLogin: func() (CalendarLogin, bool) { return CalendarLogin{Username: "home", Password: "sesame"}, true },
		Health:        func(context.Context) ([]Part, error) { return nil, nil },
	}
	for _, change := range changes {
		change(h)
	}
	agentOptions := agent.Options{DB: db, Bus: events, Planner: h.options.Planner, Log: h.options.Log}
	if h.model != nil {
		agentOptions.Model = h.model.Client()
	}
	h.options.Agent = agent.New(agentOptions)
	h.options.Intake = intake.New(intake.Options{DB: db, Bus: events, Planner: h.options.Planner, Log: h.options.Log})
	h.update(func(tx *store.Tx) error {
		return cmp.Or(household.Seed(tx, household.Seeds{Zone: "Europe/Berlin", Locale: "en-US", Members: h.seeds}), roster.Seed(tx, nil))
	})
	return h
}

func withModel(script ...modeltest.Step) func(*home) {
	return func(h *home) { h.model = modeltest.New(h.T, script...) }
}

// run starts the workers, and returns what stops them.
func (h *home) run() (stop func()) {
	var err error
	h.server, err = New(h.options)
	h.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, work := range []func(context.Context) error{h.server.Run, h.options.Agent.Serve, h.options.Intake.Serve} {
		running.Go(func() {
			if err := work(ctx); err != nil && ctx.Err() == nil {
				h.Error(err)
			}
		})
	}
	return func() { cancel(); running.Wait() }
}

func (h *home) start() {
	stopWorkers := h.run()
	listening := httptest.NewServer(h.server)
	h.url, h.stop = listening.URL, sync.OnceFunc(func() { stopWorkers(); listening.Close() })
	h.Cleanup(h.stop)
}

func (h *home) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *home) update(work func(*store.Tx) error) {
	h.Helper()
	h.must(h.options.DB.Update(h.Context(), work))
}

// client sends requests with some headers, as alternating names and values.
type client struct {
	*home
	headers []string
}

func (h *home) stranger() client { return client{home: h} }
func (h *home) owner() client    { return h.stranger().with("Authorization", "Bearer "+token) }

func (c client) with(headers ...string) client {
	return client{c.home, append(append([]string{}, c.headers...), headers...)}
}

// link makes a sign-in link as the bot would, and returns its code.
func (h *home) link(issue func(*store.Tx) (household.Link, error)) string {
	h.Helper()
	link, err := store.Write(h.Context(), h.options.DB, issue)
	h.must(err)
	return link.Code
}

func (h *home) linkFor(id event.MemberID) string {
	return h.link(func(tx *store.Tx) (household.Link, error) { return household.SignInLink(tx, id, id) })
}

func (h *home) as(id event.MemberID) client { return h.stranger().signIn(h.linkFor(id)) }

func (h *home) wall() client {
	return h.stranger().signIn(h.link(func(tx *store.Tx) (household.Link, error) { return household.WallLink(tx, sam) }))
}

func (c client) signIn(code string) client {
	c.Helper()
	return c.withCookieOf(c.do("POST /v1/sign-in", `{"code":%q}`, code).is(200))
}

func (c client) withCookieOf(a answer) client {
	cookie, _, _ := strings.Cut(a.header.Get("Set-Cookie"), ";")
	return c.with("Cookie", cookie)
}

func (c client) send(request, body string) *http.Response {
	c.Helper()
	method, path, _ := strings.Cut(request, " ")
	ctx, cancel := context.WithTimeout(c.Context(), time.Minute)
	c.Cleanup(cancel)
	r, err := http.NewRequestWithContext(ctx, method, c.url+path, strings.NewReader(body))
	c.must(err)
	if body != "" {
		r.Header.Set("Content-Type", "application/json")
	}
	for i := 0; i < len(c.headers); i += 2 {
		r.Header.Set(c.headers[i], c.headers[i+1])
	}
	response, err := http.DefaultClient.Do(r)
	c.must(err)
	c.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func (c client) get(path string, args ...any) answer {
	c.Helper()
	return c.do("GET "+fmt.Sprintf(path, args...), "")
}

// unworded finds a sentence that the catalogue lacks, or a value that its sentence did not get.
var unworded = regexp.MustCompile(`"(api|sign_in|show|event|household|agent|activity)\.[a-z_]+"|no value`)

// do sends "METHOD /path" with a body.
func (c client) do(request, body string, args ...any) answer {
	c.Helper()
	response := c.send(request, fmt.Sprintf(body, args...))
	text, err := io.ReadAll(response.Body)
	c.must(err)
	if raw := unworded.Find(text); raw != nil {
		c.Errorf("%s showed %s", request, raw)
	}
	return answer{t: c.T, name: request, status: response.StatusCode, header: response.Header, text: string(text)}
}

// propose pencils in an event and returns its path.
func (c client) propose(body string) string {
	c.Helper()
	return "/v1/events/" + c.do("POST /v1/events", "%s", body).is(201).at("id")
}

func (c client) converse() string {
	c.Helper()
	return "/v1/conversations/" + c.do("POST /v1/conversations", "").is(201).at("id")
}

// answer is a response, or one event of a stream.
type answer struct {
	t          *testing.T
	name, text string
	status     int
	header     http.Header
	id         string
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s answered %d, want %d: %s", a.name, a.status, status, a.text)
	}
	return a
}

// at returns the JSON value at a path such as "events.0.title". A # counts a list, and a * goes through it.
func (a answer) at(path string) string {
	a.t.Helper()
	var value any
	decoder := json.NewDecoder(strings.NewReader(a.text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		a.t.Fatalf("%s: %v in %q", a.name, err, a.text)
	}
	return fmt.Sprint(cmp.Or(dig(value, strings.Split(path, ".")), any("")))
}

func dig(value any, path []string) any {
	if len(path) == 0 {
		if list, isList := value.([]any); isList {
			return fmt.Sprint(list)
		}
		return value
	}
	list, isList := value.([]any)
	switch index, err := strconv.Atoi(path[0]); {
	case !isList:
		object, _ := value.(map[string]any)
		return dig(object[path[0]], path[1:])
	case path[0] == "#":
		return len(list)
	case path[0] == "*":
		return fmt.Sprint(each(list, func(item any) any { return dig(item, path[1:]) }))
	case err == nil && index < len(list):
		return dig(list[index], path[1:])
	}
	return nil
}

// has checks alternating paths and values.
func (a answer) has(pathsAndValues ...string) answer {
	a.t.Helper()
	for i := 0; i < len(pathsAndValues); i += 2 {
		if got := a.at(pathsAndValues[i]); got != pathsAndValues[i+1] {
			a.t.Errorf("%s: %s is %q, want %q in %s", a.name, pathsAndValues[i], got, pathsAndValues[i+1], a.text)
		}
	}
	return a
}

func (a answer) refuses(status int, id string) answer {
	a.t.Helper()
	return a.is(status).has("type", "urn:pencil:problem:"+id, "status", strconv.Itoa(status)).carries("Content-Type", "application/problem+json")
}

func (a answer) carries(header, part string) answer {
	a.t.Helper()
	if got := a.header.Get(header); !strings.Contains(got, part) {
		a.t.Errorf("%s: %s is %q, want %q in it", a.name, header, got, part)
	}
	return a
}

// listener reads a stream.
type listener struct {
	t     *testing.T
	lines *bufio.Scanner
	seen  []string
}

func (c client) listen(path string) *listener { c.Helper(); return c.stream("GET "+path, "") }

func (c client) stream(request, body string) *listener {
	c.Helper()
	response := c.send(request, body)
	answer{t: c.T, name: request, status: response.StatusCode, header: response.Header}.is(200).carries("Content-Type", "text/event-stream")
	return &listener{t: c.T, lines: bufio.NewScanner(response.Body)}
}

// next has no name at the stream's end.
func (l *listener) next() answer {
	l.t.Helper()
	fields := map[string]string{}
	for l.lines.Scan() && l.lines.Text() != "" {
		name, value, _ := strings.Cut(l.lines.Text(), ": ")
		fields[name] = value
	}
	if err := l.lines.Err(); err != nil {
		l.t.Fatalf("after %v: %v", l.seen, err)
	}
	l.seen = append(l.seen, fields["event"])
	return answer{t: l.t, name: fields["event"], text: fields["data"], id: fields["id"]}
}

// until skips to the next event with a name or, with "", to the end.
func (l *listener) until(name string) answer {
	l.t.Helper()
	for {
		if got := l.next(); got.name == name {
			return got
		} else if got.name == "" {
			l.t.Fatalf("the stream ended with no %s, after %v", name, l.seen)
		}
	}
}
