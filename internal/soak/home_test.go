//go:build linux

package soak

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pencil/internal/testkit/davtest"
	"pencil/internal/testkit/mailtest"
	"pencil/internal/testkit/telegramtest"
)

const (
	apiToken     = "soak-token-0123456789abcdef"
	zoneName     = "Europe/Berlin"
	firstAdultID = 2                      // as a member; the owner is 1
	glance       = 100 * time.Millisecond // between two looks at something that is awaited
)

// There are many adults because Telegram takes only one message a second in a chat.
var adultNames = strings.Fields("Alex Sam Robin Kim Noor Jules Toni Remy Yuki Lou Dana Ira")

// home is a household with the program, the servers around it, and its own account of all that it did.
type home struct {
	*program
	data     string
	telegram *telegramtest.Server
	calendar *davtest.Calendar // as a phone reaches it, past the proxy
	mailbox  *mailtest.Server  // nil until openMailbox
	proxy    *proxy
	adults   []*telegramtest.Person
	groups   []*telegramtest.Person // the same people, each in a group
	firstDay time.Time

	// patience is how long nothing at all may move before what is awaited counts as lost.
	patience time.Duration
	moved    atomic.Int64 // counts what was awaited and came
	hope     context.Context
	giveUp   context.CancelFunc

	accounts sync.Mutex
	stories  []*story
	deeds    map[string]int
}

func newHome(tb testing.TB, binary string) *home {
	dir := tb.TempDir()
	zone, err := time.LoadLocation(zoneName)
	must(tb, err)
	year, month, day := time.Now().Date()
	h := &home{
		program: &program{tb: tb, binary: binary, config: filepath.Join(dir, "config.yaml")}, data: filepath.Join(dir, "data"),
		telegram: telegramtest.New(tb), calendar: davtest.Radicale(tb), deeds: map[string]int{},
		firstDay: time.Date(year, month, day+30, 0, 0, 0, 0, zone), patience: 2 * time.Minute,
	}
	h.hope, h.giveUp = context.WithCancel(tb.Context())
	h.proxy = newProxy(tb, h.telegram.URL, h.calendar.URL, newModel(tb))
	members := "  - {name: Olive, role: owner}\n" // she uses the API and no chat
	var groups []string
	for i, name := range adultNames {
		h.adults = append(h.adults, h.telegram.Person(name, int64(101+i)))
		h.groups, groups = append(h.groups, h.adults[i].In(groupOf(i))), append(groups, fmt.Sprint(groupOf(i)))
		members += fmt.Sprintf("  - {name: %s, telegram_id: %d, role: member, email: %s}\n", name, 101+i, addressOf(name))
	}
	settings := fmt.Sprintf(`
data_dir: %q
listen: 127.0.0.1:0
timezone: %s
locale: en-GB
api: {token: %s}
telegram: {token: %q, api_url: %q, groups: [%[10]s]}
model: {base_url: "%[5]s/v1", name: scripted, timeout: 3s}
calendars: [{name: Family, url: "%[5]s/home/%s/", username: %q, password: %q}]
# mail: see openMailbox
schedule: {sync: "@every 1s", expire: "@every 1s", mail: "@every 1s"}
members:
%s`, h.data, zoneName, apiToken, telegramtest.Token, h.proxy.URL, filepath.Base(h.calendar.URL), h.calendar.Username, h.calendar.Password, members,
		strings.Join(groups, ", "))
	must(tb, os.WriteFile(h.config, []byte(settings), 0o600))
	tb.Cleanup(h.leaveLog)
	return h
}

// configure replaces the line of the settings that has that key.
func (h *home) configure(key, line string) {
	settings, err := os.ReadFile(h.config)
	must(h.tb, err)
	must(h.tb, os.WriteFile(h.config, regexp.MustCompile(`(?m)^`+key+`:.*`).ReplaceAllLiteral(settings, []byte(line)), 0o600))
}

func (h *home) leaveLog() {
	if h.tb.Failed() {
		h.tb.Logf("seed %d; the end of Pencil's log:\n%s", *seed, h.lastLines(30))
	}
	if *logTo != "" {
		must(h.tb, os.WriteFile(*logTo, []byte(h.output()+h.telegram.Transcript()), 0o600))
	}
}

// play has every adult live one story after another, for as long as more allows one with that number.
// The channel is closed when all have ended.
func (h *home) play(more func(number int) bool) <-chan struct{} {
	var adults sync.WaitGroup
	for _, adult := range h.adults {
		adults.Go(func() {
			for s := h.nextStory(adult, more); s != nil; s = h.nextStory(adult, more) {
				s.play()
			}
		})
	}
	over := make(chan struct{})
	go func() { adults.Wait(); close(over) }()
	h.tb.Cleanup(func() { <-over })
	return over
}

func (h *home) nextStory(adult *telegramtest.Person, more func(number int) bool) *story {
	h.accounts.Lock()
	defer h.accounts.Unlock()
	if h.hope.Err() != nil || !more(len(h.stories)) {
		return nil
	}
	h.stories = append(h.stories, newStory(h, len(h.stories), adult))
	return h.stories[len(h.stories)-1]
}

// finish waits for the stories that are under way, and gives up on them once all stand still.
func (h *home) finish(over <-chan struct{}) {
	for before := h.moved.Load(); pause(over, h.patience); before = h.moved.Load() {
		if h.moved.Load() == before {
			h.giveUp()
		}
	}
}

func (h *home) count(deed string) {
	h.accounts.Lock()
	defer h.accounts.Unlock()
	h.deeds[deed]++
}

// request calls the program once, and returns its status, or zero if no whole answer came.
func (h *home) request(method, path, key, body string, answer any) int {
	address := h.listensAt()
	if address == "" {
		return 0
	}
	request, err := http.NewRequestWithContext(h.hope, method, "http://"+address+path, strings.NewReader(body))
	must(h.tb, err)
	request.Close = true
	request.Header = http.Header{"Authorization": {"Bearer " + apiToken}, "Content-Type": {"application/json"}, "Idempotency-Key": {key}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || answer != nil && json.Unmarshal(text, answer) != nil {
		return 0
	}
	return response.StatusCode
}
