package bot_test

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"pencil/agent"
	"pencil/bot"
	"pencil/internal/cronspec"
	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/intake"
	"pencil/internal/llm"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/roster"
	"pencil/internal/testkit/modeltest"
	"pencil/internal/testkit/storetest"
	"pencil/internal/testkit/telegramtest"
	"pencil/store"
)

const group = -500

// unworded finds a sentence that the catalogue lacks, or a value that its sentence did not get.
var unworded = regexp.MustCompile(`\b(bot|show|event|household|intake)\.[a-z_]+|<no value>`)

// home is a bot with the real planner, agent and database behind it. It is Wednesday
// 10 March 2027, 9:00 in Berlin. Alex is the owner, Sam and Robin are members,
// Vic is a viewer and Mia is a child.
type home struct {
	t        *testing.T
	telegram *telegramtest.Server
	model    *modeltest.Server
	clock    *storetest.Clock
	options  bot.Options
	seeds    household.Seeds
	bot      *bot.Bot
	stop     func()

	alex, sam, robin, vic, stranger *telegramtest.Person

	mu     sync.Mutex
	waits  []time.Duration
	output strings.Builder // the log and the terminal
}

// newHome starts a home, after any changes to how it is set up.
func newHome(t *testing.T, changes ...func(*home)) *home {
	t.Parallel()
	h := &home{t: t, telegram: telegramtest.New(t), clock: storetest.NewClock(time.Date(2027, time.March, 10, 8, 0, 0, 0, time.UTC))}
	h.telegram.Now = h.clock.Now
	h.seeds = household.Seeds{Zone: "Europe/Berlin", Locale: "en-US", Groups: []int64{group}}
	h.alex, h.sam = h.join("Alex", event.Owner), h.join("Sam", event.Member)
	h.robin, h.vic = h.join("Robin", event.Member), h.join("Vic", event.Viewer)
	h.seeds.Members = append(h.seeds.Members, member.Member{Name: "Mia"})
	h.stranger = h.telegram.Person("Kim", 999)
	h.alex.In(group)

	db, events := storetest.Open(t, h.clock.Now)
	digest, err := cronspec.Parse("0 7 * * *")
	h.must(err)
	h.options = bot.Options{
		Token: telegramtest.Token, APIURL: h.telegram.URL, DB: db, Bus: events, Log: slog.New(slog.NewTextHandler(h, nil)), Terminal: h,
		Planner: planner.New(planner.Options{ExpireAfter: 48 * time.Hour, ArchiveAfter: 168 * time.Hour, Digest: digest}), Wait: h.wait,
		DashboardURL: func() (string, bool) { return "http://192.168.1.20:8484", false },
	}
	for _, change := range changes {
		change(h)
	}
	agentOptions := agent.Options{DB: db, Bus: events, Planner: h.options.Planner, Log: h.options.Log}
	intakeOptions := intake.Options{DB: db, Bus: events, Planner: h.options.Planner, Log: h.options.Log}
	if h.model != nil {
		agentOptions.Model, h.options.HasModel = h.model.Client(), true
		settings := h.model.Settings()
		settings.Vision = true
		intakeOptions.Model, err = llm.New(settings)
		h.must(err)
		intakeOptions.Transcriber, err = llm.NewTranscriber(settings)
		h.must(err)
	}
	h.options.Intake = intake.New(intakeOptions)
	h.options.Agent = agent.New(agentOptions)
	h.update(func(tx *store.Tx) error { return household.Seed(tx, h.seeds) })
	h.update(func(tx *store.Tx) error { return roster.Seed(tx, nil) })
	h.start()
	t.Cleanup(func() {
		h.stop()
		if raw := unworded.FindString(h.telegram.Transcript()); raw != "" {
			t.Errorf("someone was shown %q", raw)
		}
	})
	return h
}

func withModel(script ...modeltest.Step) func(*home) {
	return func(h *home) { h.model = modeltest.New(h.t, script...) }
}

func (h *home) join(name string, role event.Role) *telegramtest.Person {
	id := int64(101 + len(h.seeds.Members))
	h.seeds.Members = append(h.seeds.Members, member.Member{Name: name, Role: role, TelegramID: id})
	return h.telegram.Person(name, id)
}

func (h *home) start() {
	var err error
	h.bot, err = bot.New(h.options)
	h.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, run := range []func(context.Context) error{h.bot.Run, h.options.Agent.Serve, h.options.Intake.Serve} {
		running.Go(func() {
			if err := run(ctx); err != nil && ctx.Err() == nil {
				h.t.Error(err)
			}
		})
	}
	h.stop = func() {
		cancel()
		running.Wait()
	}
}

// wait notes a pause instead of making it.
func (h *home) wait(_ context.Context, pause time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waits = append(h.waits, pause)
}

func (h *home) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.output.Write(p)
}

func (h *home) printed() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.output.String()
}

func (h *home) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *home) update(work func(*store.Tx) error) {
	h.t.Helper()
	h.must(h.options.DB.Update(h.t.Context(), work))
}

// settle waits until every update so far is applied and all that is due has been sent.
func (h *home) settle() {
	h.t.Helper()
	h.telegram.Poll("the bot to fall quiet", func() bool {
		if h.telegram.Unacknowledged() > 0 {
			return false
		}
		quiet, err := store.Read(h.t.Context(), h.options.DB, func(tx *store.Tx) (bool, error) {
			lanes, _ := tx.WaitingLanes()
			chats, err := tx.DueChats()
			return len(lanes)+len(chats) == 0, err
		})
		return err == nil && quiet
	})
}

// later moves the clock on, and runs the timed jobs.
func (h *home) later(step time.Duration) {
	h.t.Helper()
	h.settle()
	h.clock.Advance(step)
	h.update(func(tx *store.Tx) error {
		tx.Publish(outbox.TelegramQueued{})
		if err := h.options.Planner.Tick(tx); err != nil {
			return err
		}
		return h.options.Planner.Remind(tx)
	})
	h.settle()
}

// book has someone add an event and confirm it, and returns its card.
func (h *home) book(who *telegramtest.Person, title, words string) telegramtest.Message {
	h.t.Helper()
	who.Taps(who.Asks(fmt.Sprintf("/add %s %s", title, words), title, "[Confirm]"), "Confirm")
	return who.Sees(title, "✅ Confirmed", "[Cancel]")
}

// onPhone adds an hour-long event as a calendar app would. Its start is in UTC.
func (h *home) onPhone(title, start string) {
	h.t.Helper()
	at, err := time.Parse("2006-01-02 15:04", start)
	h.must(err)
	details := event.Details{Facts: event.Facts{Title: title, Span: event.Span{Start: at, End: at.Add(time.Hour)}}}
	h.update(func(tx *store.Tx) error {
		_, err := h.options.Planner.Import(tx, planner.Origin{Name: "Family"}, details)
		return err
	})
}

// neverSees fails if, once the bot is quiet, a message on someone's screen shows all the parts.
func (h *home) neverSees(who *telegramtest.Person, parts ...string) {
	h.t.Helper()
	h.settle()
	if showing := who.Showing(parts...); len(showing) > 0 {
		h.t.Errorf("%s sees:\n%s", who.Name, showing[0])
	}
}

func (h *home) toasts(got telegramtest.Toast, want string) {
	h.t.Helper()
	if !strings.Contains(got.Text, want) {
		h.t.Errorf("the toast is %q, want %q in it", got.Text, want)
	}
}

func (h *home) reads(got telegramtest.Message, want string) {
	h.t.Helper()
	if got.String() != want {
		h.t.Errorf("the message reads:\n%s\nwant:\n%s", got, want)
	}
}
