package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/testkit/davtest"
	"pencil/internal/testkit/storetest"
	"pencil/store"
)

// operate runs a command on the data in dir, and wants its exit status and some of its output.
func operate(t *testing.T, dir string, status int, want string, args ...string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(file, fmt.Appendf(nil, "data_dir: %q\ntimezone: UTC", dir), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if got := execute(t.Context(), append(args, "--config", file), &out, &out); got != status || !strings.Contains(out.String(), want) {
		t.Fatalf("%v: status %d, and %q; want %d, and %q", args, got, out.String(), status, want)
	}
}

// awaitBooked waits until the confirmed events are those with these titles, in the alphabet's order.
func awaitBooked(t *testing.T, p *program, want ...string) {
	t.Helper()
	var titles []string
	for deadline := time.After(time.Minute); !slices.Equal(titles, want); {
		select {
		case <-deadline:
			t.Fatalf("booked %v, want %v", titles, want)
		case <-time.After(10 * time.Millisecond):
		}
		events, _ := store.Read(t.Context(), p.db, func(tx *store.Tx) ([]event.Event, error) {
			return tx.EventsIn([]event.State{event.Confirmed}, 0, 100)
		})
		titles = nil
		for _, e := range events {
			titles = append(titles, e.Details().Title)
		}
		slices.Sort(titles)
	}
}

func putOnPhone(phone *davtest.Calendar, uid, title string) {
	phone.Put(uid+".ics", davtest.Object(uid, "SUMMARY:"+title, "DTSTART:20270310T090000Z", "DTEND:20270310T100000Z"))
}

func TestBackupAndRestoreSayWhatIsWrong(t *testing.T) {
	dir, folder := t.TempDir(), t.TempDir()
	operate(t, dir, 1, "There is no database in "+dir, "backup")
	if made, _ := os.ReadDir(dir); len(made) > 0 {
		t.Errorf("with nothing to copy, it made %v", made)
	}
	prepare(t, dir, "", time.Now)
	operate(t, dir, 0, "0 events to "+filepath.Join(dir, "backups", "pencil-"), "backup")
	operate(t, dir, 0, filepath.Join(folder, "pencil-"), "backup", folder)
	operate(t, dir, 1, "already exists", "backup", filepath.Join(dir, "pencil.db"))
	operate(t, dir, 1, "No backup was made", "backup", filepath.Join(dir, "pencil.db", "copy.db"))
	operate(t, dir, 1, "Check its path", "restore", filepath.Join(folder, "missing.db"))
	operate(t, dir, 1, "is a folder", "restore", folder)
}

func TestAfterARestoreARealServersNewerEditsWin(t *testing.T) {
	dir, backup, phone := t.TempDir(), filepath.Join(t.TempDir(), "copy.db"), davtest.StartRadicale(t).NewCalendar(t)
	settings := fmt.Sprintf("calendars: [{name: Family, url: %q, username: %q, password: %q}]", phone.URL, phone.Username, phone.Password)
	putOnPhone(phone, "a", "Art")
	putOnPhone(phone, "b", "Ballet")
	p := boot(t, dir, settings, time.Now)
	awaitBooked(t, p, "Art", "Ballet")
	operate(t, dir, 0, "2 events", "backup", backup)
	putOnPhone(phone, "a", "Archery")
	phone.Delete("b.ics")
	putOnPhone(phone, "c", "Chess")
	p.calendars.Pull()
	awaitBooked(t, p, "Archery", "Chess")

	operate(t, dir, 1, "Stop it first", "restore", backup)
	if err := p.stop(); err != nil {
		t.Fatal(err)
	}
	operate(t, dir, 0, "is kept as", "restore", backup)
	awaitBooked(t, boot(t, dir, settings, time.Now), "Archery", "Chess")
	if names := phone.List(); len(names) != 2 || !strings.Contains(phone.Get("a.ics"), "Archery") {
		t.Errorf("the server has %v", names)
	}
}

func TestAfterARestoreAPhoneMustSyncTheEmbeddedCalendarAnew(t *testing.T) {
	dir, backup := t.TempDir(), filepath.Join(t.TempDir(), "copy.db")
	connect := func(p *program) *davtest.Calendar {
		login, _ := p.calendarLogin()
		return davtest.Open(t, login.Calendar, login.Username, login.Password)
	}
	syncFrom := func(phone *davtest.Calendar, token string) davtest.Response {
		return phone.Do("REPORT", "", `<sync-collection xmlns="DAV:"><sync-token>`+token+`</sync-token><sync-level>1</sync-level><prop><getetag/></prop></sync-collection>`)
	}
	p := boot(t, dir, "", time.Now)
	putOnPhone(connect(p), "a", "Art")
	operate(t, dir, 0, "Backed up", "backup", backup)
	putOnPhone(connect(p), "b", "Ballet")
	token := regexp.MustCompile(`data:,[-.\d]+`).FindString(syncFrom(connect(p), "").Body)
	if err := p.stop(); err != nil {
		t.Fatal(err)
	}

	operate(t, dir, 0, "Restored", "restore", backup)
	p = boot(t, dir, "", time.Now)
	putOnPhone(connect(p), "c", "Chess") // takes the revision that the token names
	if answer := syncFrom(connect(p), token); !strings.Contains(answer.Body, "valid-sync-token") {
		t.Errorf("the token %q from the lost history got %d %s", token, answer.Status, answer.Body)
	}
	awaitBooked(t, p, "Art", "Chess")
}

func TestScheduledBackupsKeepTheNewestAndSurviveRestarts(t *testing.T) {
	for schedule, want := range map[string]string{
		"0 3 * * *":  "scheduled-2027-03-04T120000Z.db scheduled-2027-03-05T120000Z.db",
		"@every 48h": "scheduled-2027-03-03T120000Z.db scheduled-2027-03-05T120000Z.db",
	} {
		clock, folder := storetest.NewClock(time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)), t.TempDir()
		p := prepare(t, t.TempDir(), fmt.Sprintf("backup: {schedule: %q, keep: 2, dir: %q}", schedule, folder), clock.Now)
		if err := os.WriteFile(filepath.Join(folder, "mine.db"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		for range 5 {
			for _, wait := range []time.Duration{time.Hour, 23 * time.Hour} {
				if err := p.backUpIfDue(t.Context()); err != nil {
					t.Fatal(err)
				}
				clock.Advance(wait)
			}
		}
		files, _ := filepath.Glob(filepath.Join(folder, "*"))
		if got := strings.ReplaceAll(strings.Join(files, " "), folder+"/", ""); got != "mine.db "+want {
			t.Errorf("%s left %s", schedule, got)
		}
	}
}
