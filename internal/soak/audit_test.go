//go:build linux

package soak

import (
	"database/sql"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	_ "github.com/mattn/go-sqlite3"

	"pencil/internal/testkit/telegramtest"
)

// audit compares the household's account with the database, the calendar and the chats.
type audit struct {
	*home
	db         *sql.DB
	complaints []string
	strays     int // copies of cards that Pencil does not know it sent
}

// openDatabase is for after the kills: a second connection would spare the program the recovery of its journal.
func (h *home) openDatabase() *sql.DB {
	db, err := sql.Open("sqlite3", filepath.Join(h.data, "pencil.db")+"?_busy_timeout=60000")
	must(h.tb, err)
	h.tb.Cleanup(func() { must(h.tb, db.Close()) })
	return db
}

// settle audits until there is no complaint, or the complaints have stopped changing.
func (h *home) settle() *audit {
	db, since := h.openDatabase(), time.Now()
	for last := (&audit{}); ; time.Sleep(5 * glance) {
		a := h.audit(db)
		if !slices.Equal(a.complaints, last.complaints) {
			last, since = a, time.Now()
		}
		if len(a.complaints) == 0 || time.Since(since) > h.patience {
			return a
		}
	}
}

func (h *home) audit(db *sql.DB) *audit {
	a := &audit{home: h, db: db}
	for _, check := range []func(){a.queues, a.events, a.runs, a.mails, a.objects, a.cards, a.integrity} {
		check()
	}
	slices.Sort(a.complaints)
	return a
}

func (a *audit) complain(format string, args ...any) {
	a.complaints = append(a.complaints, fmt.Sprintf(format, args...))
}

// column returns what a query of one column gives.
func column(h *home, db *sql.DB, query string) (values []string) {
	rows, err := db.Query(query)
	must(h.tb, err)
	defer rows.Close()
	for rows.Next() {
		var value string
		must(h.tb, rows.Scan(&value))
		values = append(values, value)
	}
	must(h.tb, rows.Err())
	return values
}

// byTitle groups texts by the story that they name.
func byTitle(texts []string) map[string][]string {
	groups := map[string][]string{}
	for _, text := range texts {
		title := titled.FindString(text)
		groups[title] = append(groups[title], text)
	}
	return groups
}

func (h *home) awaitEmptyOutbox(db *sql.DB) {
	h.until("an empty outbox", func() bool { return len(column(h, db, `SELECT id FROM outbox`)) == 0 })
}

// queues wants nothing left to do, except to give cards their buttons back ten minutes after a menu was opened.
func (a *audit) queues() {
	if left := a.telegram.Unacknowledged(); left > 0 {
		a.complain("unfinished: %d updates at Telegram", left)
	}
	for _, left := range column(a.home, a.db, `
		SELECT 'update ' || update_id || ' is ' || state || ' ' || reason FROM inbox WHERE state != 'done'
		UNION ALL SELECT kind || ' ' || id || ' is in the outbox' FROM outbox WHERE coalesce(merge_key, '') NOT LIKE 'restore:%'
		UNION ALL SELECT 'mail ' || id || ' is unread' FROM intake_sources WHERE stage != 'done'
		UNION ALL SELECT 'run ' || id || ' is ' || status FROM runs WHERE status IN ('queued', 'running', 'paused')`) {
		a.complain("unfinished: %s", left)
	}
}

func (a *audit) events() {
	stored := byTitle(column(a.home, a.db, `
		SELECT concat_ws(' | ', facts ->> 'title', state, unixepoch(facts ->> '$.span.start'), coalesce(facts ->> 'location', ''),
			(SELECT count(*) FROM json_each(e.body, '$.agreed.exceptions') WHERE value ->> 'skipped'),
			(SELECT group_concat(h.body ->> 'action', ' ' ORDER BY h.body ->> 'action') FROM history h WHERE event_id = e.id))
		FROM (SELECT id, state, body, coalesce(body -> '$.agreed.facts', body -> '$.offer.facts', body -> '$.dropped.facts') facts FROM events) e`))
	for _, s := range a.stories {
		if s.stuck != "" {
			a.complain("story: %s %s", s.title, s.stuck)
		}
		// The history is sorted, since a phone's edit and a tap may arrive in either order.
		actions := strings.Join(slices.Sorted(slices.Values(s.history)), " ")
		want := strings.Join([]string{s.title, s.state, strconv.FormatInt(s.start.Unix(), 10), s.place, strconv.Itoa(len(s.skipped)), actions}, " | ")
		if s.state != "" && s.stuck == "" && !slices.Equal(stored[s.title], []string{want}) {
			a.complain("database: has %q, want %q", stored[s.title], want)
		}
		delete(stored, s.title)
	}
	for _, extra := range stored {
		a.complain("database: has %q, which nobody made", extra)
	}
}

func (a *audit) runs() {
	const completed = `SELECT body FROM runs WHERE status = 'completed' AND conversation_id IS `
	turns, tasks := byTitle(column(a.home, a.db, completed+`NOT NULL`)), byTitle(column(a.home, a.db, completed+`NULL`))
	plans := 0
	for _, s := range a.stories {
		if plans += s.plans; s.stuck == "" && (len(turns[s.title]) != s.turns || len(tasks[s.title]) != s.tasks) {
			a.complain("runs: %s has %d turns and %d tasks, want %d and %d", s.title, len(turns[s.title]), len(tasks[s.title]), s.turns, s.tasks)
		}
	}
	if len(tasks[""]) != plans {
		a.complain("runs: %d weekly plans, want %d", len(tasks[""]), plans)
	}
	for _, id := range column(a.home, a.db, `SELECT id FROM runs r WHERE conversation_id IS NULL
		AND (SELECT count(*) FROM results WHERE run_id = r.id AND type LIKE 'text/markdown%') != 1`) {
		a.complain("runs: task %s has not exactly one report", id)
	}
}

func (a *audit) mails() {
	sources := byTitle(column(a.home, a.db, `SELECT body FROM intake_sources`))
	for _, s := range a.stories {
		if s.stuck == "" && len(sources[s.title]) != s.mails {
			a.complain("mail: %s was taken in %d times, want %d", s.title, len(sources[s.title]), s.mails)
		}
	}
}

func (a *audit) objects() {
	var texts []string
	for _, name := range a.calendar.List() {
		texts = append(texts, eventPart.FindString(a.calendar.Do("GET", name, "").Body))
	}
	objects := byTitle(texts)
	for _, s := range a.stories {
		switch found := objects[s.title]; {
		case s.stuck != "":
		case s.state != "confirmed" && len(found) > 0:
			a.complain("calendar: has %s, which is %s", s.title, s.state)
		case s.state == "confirmed" && len(found) != 1:
			a.complain("calendar: has %s %d times", s.title, len(found))
		case s.state == "confirmed" && !s.isIn(found[0]):
			a.complain("calendar: has %q, want %s in %q", found[0], s.wish(), s.place)
		}
		delete(objects, s.title)
	}
	for _, extra := range slices.Sorted(maps.Keys(objects)) {
		a.complain("calendar: has %q, which nobody made", objects[extra])
	}
}

var badges = map[string]string{
	"needs_confirmation": "❓ Needs confirmation", "pending": "⏳ Pending",
	"confirmed": "✅ Confirmed", "declined": "❌ Declined", "cancelled": "🚫 Cancelled",
}

// isOn reports whether a card shows the event as the household expects it.
func (s *story) isOn(card telegramtest.Message) bool {
	title, lines := cardLines(card)
	when := regexp.MustCompile(s.start.Format(`^Mon,? 2 Jan`) + `.* · 0?` + strconv.Itoa(s.start.Hour()) + `:00–.*` + s.place + `$`)
	return title == s.title && when.MatchString(lines[1]) && strings.HasPrefix(lines[len(lines)-1], badges[s.state])
}

// cards wants a card in each chat that should have one, and every card that the database knows to be up to date.
func (a *audit) cards() {
	known := map[string]bool{}
	for _, id := range column(a.home, a.db, `SELECT message_id FROM cards`) {
		known[id] = true
	}
	for _, chat := range slices.Concat(a.adults, a.groups) {
		live := map[string][]telegramtest.Message{}
		for _, m := range chat.Screen() {
			switch title, _ := cardLines(m); {
			case m.Shows("added it twice"):
				a.complain("chat: %s was told %q", chat.Name, m.Text)
			case known[strconv.Itoa(m.ID)]:
				live[title] = append(live[title], m)
			case title != "":
				a.strays++
			}
		}
		for _, s := range a.stories {
			if s.stuck == "" && len(live[s.title]) == 0 && slices.Contains(s.chats, chat) {
				a.complain("chat: %s has no card for %s", chat.Name, s.title)
			}
			for _, card := range live[s.title] {
				if s.stuck == "" && !s.isOn(card) {
					a.complain("chat: %s sees %q, want %s, %s, in %q", chat.Name, card.Text, s.wish(), s.state, s.place)
				}
			}
		}
	}
}

var bugInLog = regexp.MustCompile(`.*(panic|fatal error|cannot render|Telegram refused|a run failed).*`)

func (a *audit) integrity() {
	for _, finding := range column(a.home, a.db, `
		SELECT * FROM pragma_integrity_check UNION ALL SELECT 'a dangling row in ' || "table" FROM pragma_foreign_key_check`) {
		if finding != "ok" {
			a.complain("integrity: %s", finding)
		}
	}
	for _, line := range bugInLog.FindAllString(a.output(), 5) {
		a.complain("log: %s", line)
	}
}

func (a *audit) report() string {
	return fmt.Sprintf("%d complaints:\n%s", len(a.complaints), strings.Join(a.complaints[:min(len(a.complaints), 30)], "\n"))
}
