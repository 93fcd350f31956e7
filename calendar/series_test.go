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

// lessons is a household whose Tuesday piano, from the 16th, is Alex's but for the 23rd, which Sam is asked to take.
func lessons(t *testing.T) (*rig, *davtest.Calendar, event.ID) {
	t.Parallel()
	phone := davtest.Radicale(t)
	r := syncedWith(t, phone)
	id := r.book("Piano every Tuesday at 5pm")
	r.sync()
	r.request(alex, planner.Request{Event: id, Occurrence: r.entries()[1].Occurrence, Action: event.HandOver, Ask: "Sam"})
	return r, phone, id
}

func (r *rig) wantDuties(want string) {
	r.Helper()
	var duties []string
	for _, entry := range r.entries() {
		duties = append(duties, fmt.Sprint(entry.Span.Start.In(r.zone).Format("02 15:04 "), entry.People.Responsible))
	}
	if got := strings.Join(duties, ", "); got != want {
		r.Fatalf("the duties are %s, want %s", got, want)
	}
}

// rewrite replaces the one object with a series that has no overrides, as some phones do when all its dates change.
func (r *rig) rewrite(phone *davtest.Calendar, day int, rule string) {
	name := r.only(phone)
	phone.Put(name, object(uidIn(phone.Get(name)), "Piano", day, rule))
}

func TestAHandOverFollowsASeriesThatAPhoneMoves(t *testing.T) {
	anHourLater := func(r *rig, phone *davtest.Calendar) { r.edit(phone, "T180000", "T190000", "T170000", "T180000") }
	const later = "16 18:00 1, 23 18:00 2, 30 18:00 1"
	t.Run("with its overrides", func(t *testing.T) {
		r, phone, id := lessons(t)
		r.request(sam, planner.Request{Event: id, Action: event.Yes})
		r.sync()
		anHourLater(r, phone)
		r.sync()
		r.wantDuties(later)
		r.wantQuiet()
	})
	t.Run("dropping its overrides", func(t *testing.T) {
		r, phone, id := lessons(t)
		r.request(sam, planner.Request{Event: id, Action: event.Yes})
		r.sync()
		r.rewrite(phone, 17, "RRULE:FREQ=WEEKLY")
		r.sync()
		r.wantDuties("17 17:00 1, 24 17:00 2, 31 17:00 1")
		r.wantQuiet()
	})
	t.Run("before it is written", func(t *testing.T) {
		r, phone, id := lessons(t)
		r.request(sam, planner.Request{Event: id, Action: event.Yes})
		anHourLater(r, phone)
		r.sync()
		r.wantDuties(later)
		r.wantOn(phone, "16 18:00 Piano", "23 18:00 Piano", "30 18:00 Piano")
	})
	t.Run("before it is answered", func(t *testing.T) {
		r, phone, id := lessons(t)
		anHourLater(r, phone)
		r.sync()
		r.request(sam, planner.Request{Event: id, Action: event.Yes})
		r.wantDuties(later)
	})
}

func TestASeriesEndedOnAPhoneKeepsNoLaterDateAndIsNews(t *testing.T) {
	r, phone, id := lessons(t)
	r.request(sam, planner.Request{Event: id, Action: event.Yes})
	r.messages()
	r.rewrite(phone, 16, "RRULE:FREQ=WEEKLY;BYDAY=TU;UNTIL=20270320T000000Z")
	r.sync()
	r.wantDuties("16 17:00 1")
	r.clock.Advance(time.Minute)
	if told := r.messages(); !slices.Contains(told, "news") {
		t.Errorf("told %q, want news of it", told)
	}
}

func TestASeriesInUTCKeepsTheHourChosenHere(t *testing.T) {
	t.Parallel()
	phone := davtest.Radicale(t)
	phone.Put("piano.ics", davtest.Object("piano", "SUMMARY:Piano", "DTSTART:20270316T160000Z", "DTEND:20270316T170000Z", "RRULE:FREQ=WEEKLY", "EXDATE:20270323T160000Z"))
	r := syncedWith(t, phone)
	r.move(r.entries()[0].Event, "6pm")
	r.sync()
	r.wantOn(phone, "16 18:00 Piano", "30 18:00 Piano")
	r.wantQuiet()
}
