package mailbox

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/agent"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/roster"
	"pencil/internal/testkit/mailtest"
	"pencil/internal/testkit/storetest"
	"pencil/store"
)

const (
	alex, alexChat = "alex@home.example", 1001 // the owner
	sam, samChat   = "sam@home.example", 1002
	school         = "office@school.example"
	coach          = "coach@home.example" // an assistant
)

// rig is a household whose mailbox is on a real Dovecot.
type rig struct {
	*Box
	t       *testing.T
	dovecot *mailtest.Server
	clock   *storetest.Clock
	intake  *tray
}

// tray stands in for intake.
type tray struct {
	sources []finding.Source
	refusal error
}

func (in *tray) Submit(_ *store.Tx, source finding.Source, files ...finding.File) (finding.SourceID, error) {
	if strings.Contains(string(files[0].Data), "upsets the reader") {
		panic("upset")
	}
	if in.refusal == nil {
		in.sources = append(in.sources, source)
	}
	return 0, in.refusal
}

// unopened returns a rig that has yet to poll.
func unopened(t *testing.T) *rig {
	t.Helper()
	r := &rig{t: t, dovecot: mailtest.Start(t), intake: new(tray)}
	r.clock = storetest.NewClock(time.Date(2025, time.March, 10, 12, 0, 0, 0, time.UTC)) // Dovecot takes no arrival in its future
	db, events := storetest.Open(t, r.clock.Now)
	assistants := agent.New(agent.Options{DB: db, Bus: events, Planner: planner.New(planner.Options{})})
	r.Box = &Box{Options: Options{
		Account: Account{URL: r.dovecot.URL, Username: mailtest.Username, Password: mailtest.Password, CAFile: r.dovecot.CAFile},
		Senders: []string{"@School.example", "Ref@league.example"},
		DB:      db, Bus: events, Intake: r.intake, Agent: assistants, Now: r.clock.Now, Log: slog.New(slog.DiscardHandler),
	}}
	r.update(func(tx *store.Tx) error {
		return household.Seed(tx, household.Seeds{Zone: "UTC", Locale: "en-US", Members: []member.Member{
			{Name: "Alex", Role: event.Owner, TelegramID: alexChat, Email: alex}, {Name: "Sam", TelegramID: samChat, Email: sam},
		}})
	})
	r.update(func(tx *store.Tx) error {
		return roster.Seed(tx, []assist.Assistant{{Name: "coach", Email: "Coach@home.example"}})
	})
	r.restart()
	return r
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := unopened(t)
	r.reads()
	r.tells(alexChat, "I now read the mail")
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) update(work func(*store.Tx) error) {
	r.t.Helper()
	r.must(r.DB.Update(r.t.Context(), work))
}

// restart makes a new Box of the options as they stand.
func (r *rig) restart() {
	r.t.Helper()
	box, err := New(r.t.Context(), r.Options)
	r.must(err)
	r.Box = box
}

func (r *rig) mail(from, subject string, headers ...string) mailtest.Mail {
	return mailtest.Mail{From: from, Subject: subject, Body: "Sports day: Friday 14 May, 9am", Headers: headers, Sent: r.Now()}
}

func (r *rig) send(from, subject string, headers ...string) {
	r.t.Helper()
	r.dovecot.Send(r.mail(from, subject, headers...))
}

func stored(m mailtest.Mail) mailtest.Stored {
	return mailtest.Stored{Raw: m.String(), Arrived: m.Sent}
}

// reads polls, and checks that intake gets the mails with these subjects and no others.
func (r *rig) reads(subjects ...string) []finding.Source {
	r.t.Helper()
	r.intake.sources = nil
	r.must(r.Poll(r.t.Context()))
	var got []string
	for _, source := range r.intake.sources {
		got = append(got, source.Name)
	}
	if !slices.Equal(got, subjects) {
		r.t.Fatalf("read %q, want %q; health: %s", got, subjects, r.trouble())
	}
	return r.intake.sources
}

// sent empties a chat's outbox, and returns each sentence, and each list of senders as its addresses.
func (r *rig) sent(chat int64) (texts []string) {
	r.t.Helper()
	r.update(func(tx *store.Tx) error {
		rows, err := tx.DueRows(outbox.Telegram, chat, 100)
		for _, row := range rows {
			texts = append(texts, r.word(tx, row))
			r.must(tx.Sent(row))
		}
		return err
	})
	return texts
}

func (r *rig) word(tx *store.Tx, row outbox.Row) string {
	if row.Kind == outbox.Text {
		sentence, err := outbox.Payload[outbox.Sentence](row)
		r.must(err)
		return i18n.For("").Say(sentence.ID, sentence.Args...)
	}
	list, err := outbox.Payload[int](row)
	r.must(err)
	senders, err := tx.ListedSenders(list)
	r.must(err)
	text := "list:"
	for _, sender := range senders {
		text += " " + sender.Address
	}
	return text + "."
}

// tells checks that a chat has had one message for each of the parts, and no others.
func (r *rig) tells(chat int64, parts ...string) {
	r.t.Helper()
	if got := r.sent(chat); !slices.EqualFunc(got, parts, strings.Contains) {
		r.t.Fatalf("told %q, want %q", got, parts)
	}
}

func (r *rig) trouble() string {
	r.t.Helper()
	health, err := r.Health(r.t.Context())
	r.must(err)
	if health.Fault == nil {
		return ""
	}
	return i18n.For("").Explain(health.Fault)
}

func (r *rig) decide(address string, standing finding.Standing) {
	r.t.Helper()
	r.update(func(tx *store.Tx) error {
		sender, _, err := tx.SenderAt(address)
		r.must(err)
		return tx.SetStanding(sender.ID, standing)
	})
}
