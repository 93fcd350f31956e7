package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pencil/internal/assist"
	"pencil/internal/calsync"
	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/internal/testkit/davtest"
	"pencil/internal/testkit/modeltest"
	"pencil/internal/testkit/storetest"
	"pencil/internal/testkit/telegramtest"
	"pencil/store"
)

var fixtureFolder = flag.String("fixture", "", "the folder in which TestMakeFixture writes the database of today's format")

// TestMakeFixture plays a household's morning, and saves the database that store's tests open.
func TestMakeFixture(t *testing.T) {
	if *fixtureFolder == "" {
		t.Skip("run make fixture")
	}
	dir, clock := t.TempDir(), storetest.NewClock(time.Date(2027, time.March, 10, 15, 0, 0, 0, time.UTC))
	chat := telegramtest.New(t)
	chat.Now = clock.Now
	model := modeltest.New(t, modeltest.Call("propose_event", "title", "Costco run", "when", "Saturday 10am", "ask", "Sam"))
	settings := fmt.Sprintf(`
telegram: {token: %q, api_url: %q, groups: [-100]}
model: {base_url: %q, name: scripted}
members: [{name: Alex, telegram_id: 1, role: owner, email: alex@example.org}, {name: Sam, telegram_id: 2}, {name: Mia}]
assistants: [{name: coach, instructions: Prefer mornings.}]
embedded_calendar: {username: home, password: fixture-password}`, telegramtest.Token, chat.URL, model.URL)
	p := boot(t, dir, settings, clock.Now)
	playMorning(t, p, chat)
	if err := p.stop(); err != nil {
		t.Fatal(err)
	}

	p = prepare(t, dir, settings, clock.Now)
	err := p.db.Update(t.Context(), func(tx *store.Tx) error { return errors.Join(leaveWorkUnderWay(tx), leaveMailHalfRead(tx)) })
	if err != nil {
		t.Fatal(err)
	}
	summary, err := store.Inspect(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(*fixtureFolder, fmt.Sprintf("format-%d.db", summary.Format))
	if _, err := store.Backup(t.Context(), dir, file); err != nil || os.Chmod(file, 0o644) != nil {
		t.Fatal("cannot write", file, err)
	}
}

func playMorning(t *testing.T, p *program, chat *telegramtest.Server) {
	alex, sam := chat.Person("Alex", 1), chat.Person("Sam", 2)
	login, _ := p.calendarLogin()
	phone := davtest.Open(t, login.Calendar, login.Username, login.Password)

	alex.Says("could Sam do the Costco run on Saturday at 10?")
	sam.Taps(sam.Sees("Costco run", "[Yes]"), "Yes")
	alex.Taps(alex.Asks("/add Mia swim every Tuesday 4pm", "swim", "[Confirm]"), "Confirm")
	alex.Asks("/add Dentist Friday 3pm", "Dentist", "[Confirm]")
	chat.Poll("both events on the calendar", func() bool { return len(phone.List()) == 2 })
	phone.Put("trip.ics", davtest.Object("trip", "SUMMARY:春游 & picnic", "DTSTART;VALUE=DATE:20270320", "DTEND;VALUE=DATE:20270322", "X-KEPT:yes"))
	awaitBooked(t, p, "Costco run", "Mia swim", "春游 & picnic")
}

// leaveWorkUnderWay stores the rows that a running Pencil holds only for a while.
func leaveWorkUnderWay(tx *store.Tx) error {
	later := tx.Now().Add(time.Hour)
	_, prompt := tx.AddPrompt(outbox.Prompt{Chat: 2, Member: 2, Question: []byte(`{}`)})
	_, listing := tx.AddListing(map[event.ID]int{3: 1})
	return errors.Join(prompt, listing,
		tx.AddInvite([]byte("invite"), member.Invite{Role: event.Viewer, By: 1, Expires: later}),
		tx.Receive(outbox.Incoming{BotID: telegramtest.BotID, UpdateID: 900, Lane: "2", Body: []byte(`{"update_id":900}`)}),
		tx.QueueCard(outbox.Place{Chat: -100}, 3, 0, 0),
		tx.SetSkipped(1, "task.ics", &calsync.Skipped{ETag: `"1"`}),
		tx.PutSignInLink([]byte("link"), member.SignInLink{Member: 2, Expires: later}),
		tx.AddSignIn([]byte("browser"), &member.SignIn{Member: 1, Wall: true, Device: "Kitchen"}, 1),
		tx.AddReceipt(1, "key", outbox.Receipt{RequestHash: []byte("hash"), Answer: []byte(`{"id":3}`)}),
		tx.AddResult(&assist.Result{Run: 1, Name: "week.md", Type: "text/markdown", Content: []byte("# Week")}),
		tx.AddActivity(assist.Activity{Kind: assist.FileMade, At: tx.Now(), Run: 1, Result: 1, Subject: "week.md"}))
}

func leaveMailHalfRead(tx *store.Tx) error {
	source := finding.Source{Via: event.FromMail, Name: "Newsletter", Stage: finding.ForModel}
	if err := tx.SaveSource(&source); err != nil {
		return err
	}
	dentist, err := tx.Event(3)
	found := finding.Finding{Draft: finding.Draft{Details: dentist.Details()}, Outcome: finding.Known}
	found.Event = dentist.ID
	return errors.Join(err,
		tx.AddSourceFile(source.ID, finding.File{Name: "news.txt", Data: []byte("Dentist on Friday"), Written: tx.Now()}),
		tx.SaveSourceAnswer(source.ID, []byte("question"), `{"events":[]}`),
		tx.SaveFinding(source.ID, found),
		tx.SaveList(finding.PostedList{Page: finding.Page{Source: source.ID}, Place: outbox.Place{Chat: 1}, Message: 70}),
		tx.SetMark("mark", finding.Mark{Target: found.Target, Sequence: 2}),
		tx.MarkMailSeen("fingerprint"),
		tx.HoldMail(7, "tutor@music.example", "Recital"))
}
