package calendar

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/internal/testkit/davtest"
)

// piano is Mia's lesson on Tuesdays from the 16th, which is Alex's but for the 30th, which Sam has taken.
type piano struct {
	*rig

	phone *davtest.Calendar
	name  string
}

const pianoByline = "DESCRIPTION:✎ For Mia · Responsible: Alex"

func newPiano(t *testing.T) piano {
	t.Parallel()
	r := newRig(t)
	phone := r.withEmbedded()
	id := r.book("Mia's piano every Tuesday at 5pm")
	r.request(alex, planner.Request{Event: id, Occurrence: r.entries()[2].Occurrence, Action: event.HandOver, Ask: "Sam"})
	r.request(sam, planner.Request{Event: id, Action: event.Yes})
	r.sync()
	r.messages()
	p := piano{r, phone, r.only(phone)}
	r.wantText(phone.Get(p.name), pianoByline)
	return p
}

func (p piano) uid() string { return uidIn(p.phone.Get(p.name)) }

// end is the half of a phone's "this and following" on the 23rd that changes the old object.
func (p piano) end(lines ...string) {
	p.phone.Put(p.name, object(p.uid(), "Mia's piano", 16, append(lines, pianoByline, "RRULE:FREQ=WEEKLY;BYDAY=TU;UNTIL=20270323T155959Z")...))
}

func (p piano) wantFor(want string) {
	p.Helper()
	var got []string
	for _, entry := range p.entries() {
		got = append(got, fmt.Sprint(entry.People.For))
	}
	if strings.Join(got, " ") != want {
		p.Fatalf("the dates are for %v, want %s", got, want)
	}
}

// wantNews checks what people hear, now and in the next minutes.
func (p piano) wantNews(count int) {
	p.Helper()
	p.clock.Advance(5 * time.Minute)
	if told := slices.DeleteFunc(p.messages(), func(kind string) bool { return kind != "news" }); len(told) != count {
		p.Fatalf("%d messages, want %d", len(told), count)
	}
}

func TestThisAndFollowingKeepsItsPeopleInAnyOrder(t *testing.T) {
	end := func(p piano) { p.end() }
	pull := func(p piano) { p.pull() }
	restart := func(p piano) { p.restart() }
	wednesdays := func(name string) func(piano) {
		return func(p piano) { p.phone.Put(name, object("later", "Mia's piano", 24, "RRULE:FREQ=WEEKLY")) }
	}
	for name, steps := range map[string][]func(piano){
		"one pull, the new object first": {end, wednesdays("!.ics")},
		"one pull, the old object first": {end, wednesdays("z.ics")},
		"the new object a pull earlier":  {wednesdays("z.ics"), pull, restart, end},
		"the new object a pull later":    {end, pull, restart, wednesdays("z.ics")},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPiano(t)
			for _, step := range steps {
				step(p)
			}
			p.sync()
			p.wantDuties("16 17:00 1, 24 17:00 1, 31 17:00 2")
			p.wantFor("[3] [3] [3]")
			p.wantNews(2) // Alex and Sam hear that it moved, and not that it was deleted
			p.wantQuiet()
		})
	}
}

func TestWhatCountsAsTheRestOfASeries(t *testing.T) {
	const weekly, set = "RRULE:FREQ=WEEKLY", "RELATED-TO;RELTYPE=X-CALENDARSERVER-RECURRENCE-SET:7"
	const kept, lost = "16 17:00 1, 23 17:00 1, 30 17:00 2", "16 17:00 1, 23 17:00 0, 30 17:00 0"
	for _, c := range []struct {
		name, title string
		lines       []string
		after       time.Duration
		duties      string
		news        int
	}{
		{"renamed, with the byline", "Organ", []string{weekly, pianoByline}, 0, kept, 0},
		{"renamed, in the same set", "Organ", []string{weekly, set}, 0, kept, 0},
		{"renamed, related to its UID", "Organ", []string{weekly, "RELATED-TO:OLD"}, 0, kept, 0},
		{"no longer repeating", "Mia's piano", []string{pianoByline}, 0, "16 17:00 1, 23 17:00 1", 2},
		{"after the news of its end went out", "Mia's piano", []string{weekly}, time.Hour, kept, 2},
		{"another series", "Organ", []string{weekly}, 0, lost, 2},
		{"a copy of someone else's", "Mia's piano", []string{weekly, "DESCRIPTION:✎ Responsible: Sam"}, 0, lost, 2},
		{"one date of the same name", "Mia's piano", nil, 0, "16 17:00 1, 23 17:00 0", 2},
		{"days later", "Mia's piano", []string{weekly}, 48 * time.Hour, lost, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newPiano(t)
			p.end(set)
			p.pull()
			p.clock.Advance(c.after)
			p.messages()
			p.phone.Put("later.ics", strings.Replace(object("later", c.title, 23, c.lines...), ":OLD", ":"+p.uid(), 1))
			p.sync()
			p.wantDuties(c.duties)
			p.wantNews(c.news)
		})
	}
}

func TestOnlyTheNearestNewSeriesContinuesOne(t *testing.T) {
	p := newPiano(t)
	p.phone.Put("a.ics", object("a", "Mia's piano", 27, "RRULE:FREQ=WEEKLY"))
	p.phone.Put("b.ics", object("b", "Mia's piano", 24, "RRULE:FREQ=WEEKLY"))
	p.pull()
	p.end()
	p.pull()
	p.phone.Put("c.ics", object("c", "Mia's piano", 26, "RRULE:FREQ=WEEKLY"))
	p.pull()
	p.wantDuties("16 17:00 1, 24 17:00 1, 26 17:00 0, 27 17:00 0, 31 17:00 2")
}

func TestASingleDateThatContinuesASeriesStaysWithWhoeverTookIt(t *testing.T) {
	p := newPiano(t)
	p.phone.Put(p.name, object(p.uid(), "Mia's piano", 16, pianoByline, "RRULE:FREQ=WEEKLY;BYDAY=TU;UNTIL=20270330T145959Z"))
	p.phone.Put("later.ics", object("later", "Mia's piano", 31, pianoByline))
	p.sync()
	p.wantDuties("16 17:00 1, 23 17:00 1, 31 17:00 2")
}
