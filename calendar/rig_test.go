package calendar

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pencil/internal/bus"
	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/davserver"
	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/testkit/davtest"
	"pencil/internal/testkit/storetest"
	"pencil/store"
)

func TestMain(m *testing.M) { davtest.Main(m) }

const (
	alex, sam, mia event.MemberID = 1, 2, 3
	alexsChat                     = 1001
)

// rig is a household in Berlin on Wednesday 10 March 2027 at 09:00. Alex owns it.
// A test drives its syncer step by step, or lets it run.
type rig struct {
	testing.TB
	*Syncer

	clock    *storetest.Clock
	zone     *time.Location
	wire     *wire
	embedded Source
}

func newRig(tb testing.TB, calendars ...Source) *rig {
	clock := storetest.NewClock(time.Date(2027, time.March, 10, 8, 0, 0, 0, time.UTC))
	db, events := storetest.Open(tb, clock.Now)
	rules := planner.New(planner.Options{ExpireAfter: 48 * time.Hour, ArchiveAfter: 168 * time.Hour, SyncCoordination: true})
	r := &rig{TB: tb, clock: clock, wire: &wire{network: davclient.NewTransport()}, Syncer: &Syncer{db: db, bus: events, planner: rules}}
	r.zone, _ = time.LoadLocation("Europe/Berlin")
	r.update(func(tx *store.Tx) error {
		return household.Seed(tx, household.Seeds{Zone: "Europe/Berlin", Locale: "en-GB", Members: []member.Member{
			{Name: "Alex", Role: event.Owner, TelegramID: alexsChat}, {Name: "Sam", TelegramID: 1002}, {Name: "Mia"},
		}})
	})
	r.restart(calendars...)
	return r
}

// restart is a new process on the same database. Sources whose URL ends in .ics are feeds.
func (r *rig) restart(sources ...Source) {
	r.Helper()
	options := Options{DB: r.db, Bus: r.bus, Planner: r.planner, Now: r.clock.Now, Log: slog.New(slog.DiscardHandler), Embedded: r.embedded}
	for _, source := range sources {
		if source.Transport = r.wire; strings.HasSuffix(source.URL, ".ics") {
			options.Feeds = append(options.Feeds, source)
		} else {
			options.Calendars = append(options.Calendars, source)
		}
	}
	var err error
	r.Syncer, err = New(r.Context(), options)
	r.check(err)
	r.check(r.start(r.Context()))
}

// withEmbedded starts the household's own calendar, and returns a phone's view of it.
func (r *rig) withEmbedded() *davtest.Calendar {
	server, phone := serveEmbedded(r.TB, r.db)
	r.embedded = Source{Name: "Family", URL: davserver.LocalURL, Transport: server.Transport()}
	r.restart()
	return phone
}

func serveEmbedded(tb testing.TB, db *store.DB) (*davserver.Server, *davtest.Calendar) {
	server, err := davserver.New(tb.Context(), db, davserver.Options{Username: "home", Password: "secret"})
	if err != nil {
		tb.Fatal(err)
	}
	listening := httptest.NewServer(server)
	tb.Cleanup(listening.Close)
	return server, davtest.Open(tb, listening.URL+davserver.CalendarPath, "home", "secret")
}

// otherPencil is the embedded server of another process, reached as any other server is.
func otherPencil(tb testing.TB) *davtest.Calendar {
	db, _ := storetest.Open(tb, time.Now)
	_, phone := serveEmbedded(tb, db)
	return phone
}

func sourceOf(name string, phone *davtest.Calendar) Source {
	return Source{Name: name, URL: phone.URL, Username: phone.Username, Password: phone.Password}
}

// syncedWith returns a household that has had its first sync with a calendar.
func syncedWith(tb testing.TB, phone *davtest.Calendar) *rig {
	r := newRig(tb, sourceOf("Family", phone))
	r.sync()
	r.wire.take()
	return r
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) update(work func(*store.Tx) error) {
	r.Helper()
	r.check(r.db.Update(r.Context(), work))
}

func (r *rig) tryWrite() (err error) {
	for _, remote := range r.remotes {
		_, failure := remote.drain(r.Context())
		err = errors.Join(err, failure)
	}
	return err
}

func (r *rig) tryPull() (err error) {
	for _, remote := range r.remotes {
		err = errors.Join(err, remote.pull(r.Context()))
	}
	for _, feed := range r.feeds {
		err = errors.Join(err, feed.read(r.Context(), feed.takeIn))
	}
	return err
}

func (r *rig) write() { r.Helper(); r.check(r.tryWrite()) }
func (r *rig) pull()  { r.Helper(); r.check(r.tryPull()) }
func (r *rig) sync()  { r.Helper(); r.pull(); r.write(); r.pull() }

// run lets the syncer work by itself until the test ends.
func (r *rig) run() {
	ctx, stop := context.WithCancel(r.Context())
	stopped := make(chan error)
	go func() { stopped <- r.Run(ctx) }()
	r.Cleanup(func() { stop(); r.check(<-stopped) })
}

func (r *rig) eventually(what string, holds func() bool) {
	r.Helper()
	ticks, deadline := time.Tick(5*time.Millisecond), time.After(30*time.Second)
	for !holds() {
		select {
		case <-ticks:
		case <-deadline:
			r.Fatalf("waited in vain for %s", what)
		}
	}
}

// book has Alex add and confirm an event, with a card in Alex's chat.
func (r *rig) book(words string) (id event.ID) {
	r.Helper()
	r.update(func(tx *store.Tx) error {
		outcome, err := r.planner.Propose(tx, planner.Actor{Member: alex}, planner.Proposal{Title: words})
		id = outcome.Event.ID
		return errors.Join(err, tx.SaveCard(outbox.Posted{Place: outbox.Place{Chat: alexsChat}, Message: int(id), Event: id}))
	})
	r.act(id, event.Confirm)
	return id
}

func (r *rig) request(by event.MemberID, request planner.Request) {
	r.Helper()
	r.update(func(tx *store.Tx) error {
		_, err := r.planner.Act(tx, planner.Actor{Member: by, Source: event.FromTelegram}, request)
		return err
	})
}

func (r *rig) act(id event.ID, action event.Action) {
	r.Helper()
	r.request(alex, planner.Request{Event: id, Action: action})
}

// revise has Alex propose a change and confirm it.
func (r *rig) revise(request planner.Request) {
	r.Helper()
	request.Action = event.Reschedule
	r.request(alex, request)
	r.act(request.Event, event.Confirm)
}

func (r *rig) move(id event.ID, when string) {
	r.Helper()
	r.revise(planner.Request{Event: id, When: when})
}

func (r *rig) event(id event.ID) event.Event {
	r.Helper()
	e, err := store.Read(r.Context(), r.db, func(tx *store.Tx) (event.Event, error) { return tx.Event(id) })
	r.check(err)
	return e
}

// entries is the agenda for March.
func (r *rig) entries() []planner.Entry {
	r.Helper()
	from := time.Date(2027, time.March, 1, 0, 0, 0, 0, r.zone)
	entries, err := store.Read(r.Context(), r.db, func(tx *store.Tx) ([]planner.Entry, error) {
		return r.planner.Agenda(tx, from, from.AddDate(0, 1, 0))
	})
	r.check(err)
	return entries
}

func (r *rig) agenda() (lines []string) {
	r.Helper()
	for _, entry := range r.entries() {
		lines = append(lines, entry.Span.Start.In(r.zone).Format("02 15:04 ")+entry.Title)
	}
	return slices.Sorted(slices.Values(lines))
}

func (r *rig) wantAgenda(want ...string) {
	r.Helper()
	if got := r.agenda(); !slices.Equal(got, want) {
		r.Fatalf("the agenda is %q, want %q", got, want)
	}
}

// wantOn checks a calendar by what a new household would see in it.
func (r *rig) wantOn(phone *davtest.Calendar, want ...string) {
	r.Helper()
	syncedWith(r.TB, phone).wantAgenda(want...)
}

// messages takes what is queued for Telegram: sentences in English, and other rows by kind.
func (r *rig) messages() (texts []string) {
	r.Helper()
	r.update(func(tx *store.Tx) error {
		chats, err := tx.DueChats()
		for _, chat := range chats {
			rows, rowsErr := tx.DueRows(outbox.Telegram, chat, 1000)
			for _, row := range rows {
				text := string(row.Kind)
				if sentence, _ := outbox.Payload[outbox.Sentence](row); row.Kind == outbox.Text {
					text = i18n.For("en-US").Say(sentence.ID, sentence.Args...)
				}
				notice, _ := outbox.Payload[outbox.Notice](row)
				if _, found, _ := tx.Record(notice.Record); row.Kind == outbox.News && !found {
					r.Errorf("the news for member %d names no row of history, so it has no words", row.Member)
				}
				texts, err = append(texts, text), errors.Join(err, rowsErr, tx.Discard(row))
			}
		}
		return err
	})
	return texts
}

// wantTold checks that one message holds each phrase, and that there is no other. Card edits do not count.
func (r *rig) wantTold(phrases ...string) {
	r.Helper()
	told := slices.DeleteFunc(r.messages(), func(text string) bool { return text == string(outbox.CardEdit) })
	if !slices.EqualFunc(told, phrases, strings.Contains) {
		r.Fatalf("told %q, want %q", told, phrases)
	}
}

// wantTrouble checks what an event's card says of its calendar; for an empty phrase, nothing.
func (r *rig) wantTrouble(id event.ID, phrase string) {
	r.Helper()
	trouble, err := store.Read(r.Context(), r.db, func(tx *store.Tx) (*outbox.Sentence, error) { return tx.SyncTrouble(id) })
	r.check(err)
	var shown string
	if trouble != nil {
		shown = i18n.For("en-US").Say(trouble.ID, trouble.Args...)
	}
	if !strings.Contains(shown, phrase) || phrase == "" && shown != "" {
		r.Fatalf("the card says %q, want %q", shown, phrase)
	}
}

func (r *rig) healthOfFirst() calsync.Health {
	r.Helper()
	health, err := r.Health(r.Context())
	r.check(err)
	return health[0]
}

// wantQuiet checks that another sync writes nothing and changes no event.
func (r *rig) wantQuiet() {
	r.Helper()
	changed := bus.Subscribe[planner.Changed](r.bus, 1)
	defer changed.Close()
	r.wire.take()
	r.sync()
	if methods := r.wire.take(); slices.Contains(methods, "PUT") || slices.Contains(methods, "DELETE") || len(changed.C) > 0 {
		r.Fatalf("another sync sent %q and changed %d events", methods, len(changed.C))
	}
}

// wire records the syncer's requests, and lets a test come between it and the server.
type wire struct {
	network http.RoundTripper

	mu      sync.Mutex
	methods []string
	hook    hook
}

type hook func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error)

func (w *wire) RoundTrip(req *http.Request) (*http.Response, error) {
	w.mu.Lock()
	w.methods = append(w.methods, req.Method)
	hook := w.hook
	w.mu.Unlock()
	pass := func() (*http.Response, error) { return w.network.RoundTrip(req) }
	if hook == nil {
		return pass()
	}
	return hook(req, pass)
}

func (w *wire) take() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	methods := w.methods
	w.methods = nil
	return methods
}

func (w *wire) set(h hook) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hook = h
}

// once applies a hook to the next request with that method.
func (w *wire) once(method string, h hook) {
	w.set(func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		if req.Method != method {
			return pass()
		}
		w.set(nil)
		return h(req, pass)
	})
}

var errCut = errors.New("the connection was cut")

func loseRequest(*http.Request, func() (*http.Response, error)) (*http.Response, error) {
	return nil, errCut
}

func loseReply(_ *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
	resp, err := pass()
	if err == nil {
		err = resp.Body.Close()
	}
	return nil, errors.Join(errCut, err)
}

// answer gives that status to requests with one of the methods, or to all if none is named.
func answer(status int, methods ...string) hook {
	return func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		if len(methods) > 0 && !slices.Contains(methods, req.Method) {
			return pass()
		}
		return &http.Response{StatusCode: status, Header: http.Header{}, Body: http.NoBody}, nil
	}
}

// object is an hour's event from a phone, at 17:00 in Berlin on that day of March.
func object(uid, title string, day int, lines ...string) string {
	return davtest.Object(uid, append([]string{
		"SUMMARY:" + title, fmt.Sprintf("DTSTART;TZID=Europe/Berlin:202703%02dT170000", day), fmt.Sprintf("DTEND;TZID=Europe/Berlin:202703%02dT180000", day),
	}, lines...)...)
}

var alarm = []string{"BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:Leave now", "TRIGGER:-PT25M", "END:VALARM"}

// only returns the name of a calendar's one object.
func (r *rig) only(phone *davtest.Calendar) string {
	r.Helper()
	names := phone.List()
	if len(names) != 1 {
		r.Fatalf("the calendar holds %q, want one object", names)
	}
	return names[0]
}

// edit changes a calendar's one object, as a phone would.
func (r *rig) edit(phone *davtest.Calendar, oldAndNew ...string) {
	r.Helper()
	name := r.only(phone)
	before := phone.Get(name)
	after := strings.NewReplacer(oldAndNew...).Replace(before)
	if after == before {
		r.Fatalf("%q is not in\n%s", oldAndNew, before)
	}
	phone.Put(name, after)
}

func (r *rig) wantText(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Fatalf("%q is not in\n%s", part, text)
		}
	}
}

func uidIn(text string) string {
	_, rest, _ := strings.Cut(text, "\nUID:")
	uid, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(uid)
}
