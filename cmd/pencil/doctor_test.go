package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pencil/internal/config"
	"pencil/internal/i18n"
	"pencil/internal/testkit/davtest"
	"pencil/internal/testkit/mailtest"
	"pencil/internal/testkit/modeltest"
	"pencil/internal/testkit/telegramtest"
)

// diagnose runs the doctor, and wants that many failures and each of the phrases.
func diagnose(t *testing.T, cfg *config.Config, failures int, phrases ...string) {
	t.Helper()
	var out strings.Builder
	err := examine(t.Context(), cfg, &out)
	t.Log("\n", out.String())
	if got := strings.Count(out.String(), string(failed)); got != failures || (err != nil) != (failures > 0) {
		t.Errorf("%d failures and the error %v, want %d", got, err, failures)
	}
	for _, phrase := range phrases {
		if !strings.Contains(out.String(), phrase) {
			t.Errorf("it does not say %q", phrase)
		}
	}
	for _, secret := range cfg.Secrets() {
		if strings.Contains(out.String(), secret) {
			t.Errorf("it shows the secret %q", secret)
		}
	}
}

// patient opens Pencil, so that its folder is held, and answers for it at its address.
func patient(t *testing.T, yaml string) *program {
	p := prepare(t, t.TempDir(), yaml, time.Now)
	server := httptest.NewServer(p.mux)
	t.Cleanup(server.Close)
	p.cfg.Listen = server.Listener.Addr().String()
	return p
}

func TestDoctorPassesASoundSetUpAndChangesNothing(t *testing.T) {
	chat, family, dovecot := telegramtest.New(t), davtest.StartRadicale(t).NewCalendar(t), mailtest.Start(t)
	model := modeltest.New(t, modeltest.Call("propose_event", "title", "Dentist", "when", "Friday 3pm"))
	feed := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, davtest.Object("term", "SUMMARY:Term", "DTSTART:20270310T090000Z"))
	}))
	defer feed.Close()
	putOnPhone(family, "a", "Art")
	chat.Person("Alex", 1).In(-1).PromotesBot()
	chat.Person("Alex", 1).In(-2).AddsBot()
	unmade := strings.TrimSuffix(family.URL, "/") + "-unmade/"
	p := patient(t, fmt.Sprintf(`
telegram: {token: %q, api_url: %q, groups: [-1, -2]}
calendars: [{name: Family, url: %q, username: %[5]q, password: %[6]q}, {name: Work, url: %[4]q, username: %[5]q, password: %[6]q}]
feeds: [{name: School, url: %[7]q}]
model: {base_url: %q, name: scripted}
mail: {url: %q, username: %q, password: %q, ca_file: %q}
backup: {schedule: "@daily"}`, telegramtest.Token, chat.URL, family.URL, unmade, family.Username, family.Password,
		feed.URL+"/term.ics", model.URL, dovecot.URL, mailtest.Username, mailtest.Password, dovecot.CAFile))
	if err := p.backUpIfDue(t.Context()); err != nil {
		t.Fatal(err)
	}
	p.cfg.Telegram.Groups = append(p.cfg.Telegram.Groups, -3) // since the start

	diagnose(t, p.cfg, 0, "! The bot is not in the group -3", "✓ The database is sound", "✓ Pencil answers", "✓ Telegram accepts", "✓ In the group -1", "! In the group -2",
		"has 1 object.", "! The Work calendar is not on its server", "✓ The School feed", "✓ The mailbox opens", "✓ The model scripted called")
	if len(chat.Calls("getUpdates"))+len(chat.Calls("deleteWebhook"))+len(chat.Calls("sendMessage")) > 0 {
		t.Error("it disturbed the bot")
	}
	if status := davtest.Open(t, unmade, family.Username, family.Password).Do("PROPFIND", "", "").Status; status != http.StatusNotFound {
		t.Errorf("the missing calendar now answers %d", status)
	}
}

func TestDoctorNamesTheFixOfEachFailure(t *testing.T) {
	chat, family, dovecot := telegramtest.New(t), davtest.StartRadicale(t).NewCalendar(t), mailtest.Start(t)
	model := modeltest.New(t, modeltest.Text("Noted!"), modeltest.Fail(http.StatusUnauthorized))
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/healthz" { // which other programs have too
			http.NotFound(w, r)
		}
	}))
	defer other.Close()
	chat.Refuse("getMe", 0, telegramtest.Refusal{Code: http.StatusUnauthorized, Description: "Unauthorized"})
	p := patient(t, fmt.Sprintf(`
telegram: {token: %q, api_url: %q, groups: [-5]}
calendars: [{name: Family, url: %q, username: %q, password: mistyped-1}]
feeds: [{name: School, url: %q}]
model: {base_url: %q, name: scripted}
mail: {url: %q, username: %q, password: mistyped-2}`, telegramtest.Token, chat.URL, family.URL, family.Username,
		other.URL+"/term.ics", model.URL, dovecot.URL, mailtest.Username))
	diagnose(t, p.cfg, 5, "@BotFather", "refused my username or password", "Get a new link", "✗ I can't trust the mail", "no usable tool call", "backup.schedule")

	p.cfg.Calendars, p.cfg.Feeds, p.cfg.Mail.URL = nil, nil, ""
	p.cfg.Listen, p.cfg.DataDir = other.Listener.Addr().String(), t.TempDir()
	if err := os.WriteFile(filepath.Join(p.cfg.DataDir, "pencil.db"), []byte("what a failing card left of it"), 0o600); err != nil {
		t.Fatal(err)
	}
	diagnose(t, p.cfg, 4, "pencil restore", "a free port", "not in the group -5", "model.api_key")
}

func TestDoctorBeforeTheFirstStartMakesNothing(t *testing.T) {
	cfg, parent := patient(t, "").cfg, t.TempDir()
	cfg.DataDir = filepath.Join(parent, "share", "pencil")
	diagnose(t, cfg, 0, "no database yet", "@BotFather")
	if made, _ := os.ReadDir(parent); len(made) > 0 {
		t.Errorf("it made %v", made)
	}
}

func TestDoctorMindsAReadableFileOnlyIfItHasSecrets(t *testing.T) {
	for yaml, want := range map[string]bool{"locale: en-GB": false, "model: {base_url: 'http://127.0.0.1:1', name: m, api_key: in-the-file}": true} {
		file := filepath.Join(t.TempDir(), "config.yaml")
		if err := errors.Join(os.WriteFile(file, []byte(yaml), 0o600), os.Chmod(file, 0o644)); err != nil {
			t.Fatal(err)
		}
		cfg, err := config.Load(file, []string{"TZ=UTC", "PENCIL_DATA_DIR=data", "PENCIL_TELEGRAM_TOKEN=1:in-a-variable"})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		(&doctor{cfg: cfg, words: i18n.For(""), out: &out}).checkConfig(t.Context())
		if strings.Contains(out.String(), "chmod") != want {
			t.Errorf("of %q it says %q", yaml, &out)
		}
	}
}

func TestDoctorNoticesThatARunningPencilMakesNoBackups(t *testing.T) {
	folder := t.TempDir()
	cfg := patient(t, fmt.Sprintf(`backup: {schedule: "@daily", dir: %q}`, folder)).cfg
	leaveBackup := func(daysAgo int) {
		if err := os.WriteFile(filepath.Join(folder, time.Now().UTC().AddDate(0, 0, -daysAgo).Format(scheduledName)), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	diagnose(t, cfg, 1, "ReadWritePaths")
	leaveBackup(3)
	diagnose(t, cfg, 1, "ReadWritePaths")
	leaveBackup(1)
	diagnose(t, cfg, 0, "The last scheduled backup")
}
