package calendar

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/internal/testkit/davtest"
	"pencil/store"
)

func (r *rig) wantFor(want ...event.MemberID) {
	r.Helper()
	if got := r.entries()[0].People.For; !slices.Equal(got, want) {
		r.Fatalf("it is for %v, want %v", got, want)
	}
}

func TestEventsWaitForACalendar(t *testing.T) {
	r := newRig(t)
	r.book("Vet Friday 3pm")
	phone := otherPencil(t)
	r.restart(sourceOf("Family", phone))
	r.sync()
	r.wantOn(phone, "12 15:00 Vet")
}

func TestACalendarIsMadeOnFirstUseButNotAgain(t *testing.T) {
	account := davtest.Radicale(t)
	address, _ := url.Parse(account.URL)
	server := sourceOf("Made once", account)
	server.URL = "http://" + address.Host
	r := newRig(t, server)
	r.book("Vet Friday 3pm")
	r.sync()
	state, _ := r.remotes[0].state(t.Context())
	phone := davtest.Open(t, state.Location, account.Username, account.Password)
	phone.Put("a.ics", object("a", "Swim", 16))
	r.pull()

	phone.Do(http.MethodDelete, "", "")
	r.restart(server)
	id := r.book("Choir Sunday 3pm")
	_, _ = r.tryPull(), r.tryWrite()
	r.wantTold("no longer on its server")
	r.wantTrouble(id, "An owner has to fix")
	if phone.Do("PROPFIND", "", "").Status != http.StatusNotFound {
		t.Error("the calendar was made again")
	}

	r.restart(sourceOf("Family", account))
	r.sync()
	r.wantTrouble(id, "")
	r.wantOn(account, "12 15:00 Vet", "14 15:00 Choir", "16 17:00 Swim")
	r.wantAgenda("12 15:00 Vet", "14 15:00 Choir", "16 17:00 Swim")
}

func TestMovingFromTheEmbeddedCalendarCarriesEachEventOnce(t *testing.T) {
	r := newRig(t)
	embedded, radicale := r.withEmbedded(), davtest.Radicale(t)
	vet, choir := r.book("Vet Friday 3pm"), r.book("Choir Sunday 3pm")
	embedded.Put("a.ics", object("a", "Swim", 16, alarm...))
	embedded.Put("b.ics", object("b", "Copied by hand", 17))
	r.sync()
	radicale.Put("exported.ics", embedded.Get("b.ics"))
	embedded.Put("c.ics", object("c", "Last minute", 18))
	r.messages()
	all := []string{"12 15:00 Vet", "14 15:00 Choir", "16 17:00 Swim", "17 17:00 Copied by hand", "18 17:00 Last minute"}

	r.restart(sourceOf("Home", radicale))
	r.pull()
	r.wire.once("PUT", loseReply)
	_ = r.tryWrite()
	r.restart(sourceOf("Home", radicale))
	r.sync()
	r.wantAgenda(all...)
	r.wantOn(radicale, all...)
	r.wantText(radicale.Do("GET", "", "").Body, "UID:a\r", "TRIGGER:-PT25M")
	r.wantTold()
	r.restart(sourceOf("Home", radicale))
	r.wantQuiet()

	// The way back brings the old copies up to date.
	r.move(vet, "4pm")
	r.act(choir, event.Cancel)
	r.sync()
	r.restart()
	r.sync()
	all = append([]string{"12 16:00 Vet"}, all[2:]...)
	r.wantAgenda(all...)
	r.wantOn(embedded, all...)
}

func TestANewNameForTheSameCalendarChangesNothing(t *testing.T) {
	phone := otherPencil(t)
	phone.Put("a.ics", object("a", "Swim", 16))
	r := syncedWith(t, phone)
	id := r.book("Vet Friday 3pm")
	r.sync()
	r.move(id, "4pm")
	r.restart(sourceOf("Home", phone))
	r.write()
	r.sync()
	r.wantAgenda("12 16:00 Vet", "16 17:00 Swim")
	r.wantOn(phone, "12 16:00 Vet", "16 17:00 Swim")
	r.wantTold()
}

func TestAnotherCalendarGetsOurEventsButNotTheOldOnesOwn(t *testing.T) {
	wrong, right := otherPencil(t), otherPencil(t)
	wrong.Put("a.ics", object("a", "Board meeting", 16))
	wrong.Put("b.ics", object("b", "Swim", 17))
	r := syncedWith(t, wrong)
	swim := r.entries()[1].Event
	r.request(alex, planner.Request{Event: swim, Action: event.HandOver, Ask: "Sam"})
	r.request(sam, planner.Request{Event: swim, Action: event.Yes})
	r.book("Vet Friday 3pm")
	r.sync()
	r.messages()

	r.restart(sourceOf("Family", right))
	r.wire.set(loseRequest)
	_ = r.tryPull()
	r.wantAgenda("12 15:00 Vet", "16 17:00 Board meeting", "17 17:00 Swim")
	r.wire.set(nil)
	r.sync()
	r.wantAgenda("12 15:00 Vet", "17 17:00 Swim")
	r.wantOn(right, "12 15:00 Vet", "17 17:00 Swim")
	r.wantOn(wrong, "12 15:00 Vet", "16 17:00 Board meeting", "17 17:00 Swim")
	r.wantTold()
}

func TestSeveralCalendars(t *testing.T) {
	family, school := otherPencil(t), otherPencil(t)
	school.Put("a.ics", object("a", "Piano", 16, "RRULE:FREQ=WEEKLY;COUNT=2"))
	mias := sourceOf("Mia's", school)
	mias.For = "Mia"
	r := newRig(t, sourceOf("Family", family), mias)
	r.pull()
	r.wantFor(mia)
	second := r.entries()[1]
	r.revise(planner.Request{Event: second.Event, Occurrence: second.Occurrence, Scope: event.Rest, When: "6pm"})
	r.book("Vet Friday 3pm")
	r.sync()
	r.wantOn(family, "12 15:00 Vet")
	r.wantOn(school, "16 17:00 Piano", "23 18:00 Piano")
}

func TestAnEventDraggedToAnotherCalendarIsNotCancelled(t *testing.T) {
	first, second := otherPencil(t), otherPencil(t)
	r := newRig(t, sourceOf("Family", first), sourceOf("Work", second))
	id := r.book("Vet Friday 3pm")
	r.sync()
	r.messages()
	for _, drag := range [][2]*davtest.Calendar{{first, second}, {second, first}} {
		drag[1].Put("moved.ics", drag[0].Get(r.only(drag[0])))
		drag[0].Delete(r.only(drag[0]))
		r.sync()
		r.wantTold()
		r.wantAgenda("12 15:00 Vet")
	}
	r.move(id, "4pm")
	r.write()
	r.wantOn(first, "12 16:00 Vet")
	r.wantOn(second)
}

func TestAnEventOnTwoPeoplesCalendarsIsListedOnceForBoth(t *testing.T) {
	var sources []Source
	for _, name := range []string{"Alex", "Sam"} {
		phone := otherPencil(t)
		phone.Put("a.ics", object("a", "Dinner", 16))
		source := sourceOf(name, phone)
		source.For = name
		sources = append(sources, source)
	}
	r := newRig(t, sources...)
	r.sync()
	r.wantAgenda("16 17:00 Dinner")
	r.wantFor(alex, sam)
}

func TestEventsFollowAChangedFor(t *testing.T) {
	phone := otherPencil(t)
	phone.Put("a.ics", object("a", "Swim", 16))
	r := syncedWith(t, phone)
	source := sourceOf("Family", phone)
	for _, c := range []struct {
		name string
		want []event.MemberID
	}{{"Mia", []event.MemberID{mia}}, {"Sam", []event.MemberID{sam}}, {"Nobody", nil}} {
		source.For = c.name
		r.restart(source)
		r.sync()
		r.wantFor(c.want...)
	}
	if fault := r.healthOfFirst().Fault; fault == nil || !strings.Contains(fault.Error(), "unknown_member") {
		t.Errorf("the fault is %v", fault)
	}
}

func TestPruneForgetsOnlyWhatWasDeletedLongAgo(t *testing.T) {
	r := syncedWith(t, otherPencil(t))
	kept, cancelled := r.book("Vet Friday 3pm"), r.book("Choir Sunday 3pm")
	r.sync()
	r.act(cancelled, event.Cancel)
	r.sync()
	hasLink := func(id event.ID) bool {
		r.check(r.Prune(t.Context()))
		link, err := store.Read(t.Context(), r.db, func(tx *store.Tx) (calsync.Link, error) { return tx.Link(calsync.HomeOf(id)) })
		return err == nil && link.ID != 0
	}
	if !hasLink(cancelled) {
		t.Error("the text for an Undo is gone at once")
	}
	r.clock.Advance(keepDeleted + time.Hour)
	if hasLink(cancelled) || !hasLink(kept) {
		t.Error("the wrong links are left")
	}
}

func TestFavoursFollowAChangeOfSyncCoordination(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	phone := r.withEmbedded()
	restartWith := func(favours bool) {
		r.planner = planner.New(planner.Options{ExpireAfter: 48 * time.Hour, SyncCoordination: favours})
		r.update(r.planner.FollowCoordination)
		r.restart()
		r.sync()
	}
	ask := func(words string) (id event.ID) {
		r.update(func(tx *store.Tx) error {
			outcome, err := r.planner.Propose(tx, planner.Actor{Member: alex}, planner.Proposal{Title: words, Ask: "Sam"})
			id = outcome.Event.ID
			return err
		})
		return id
	}
	r.book("Dentist Friday 3pm")
	r.request(sam, planner.Request{Event: ask("Shopping Saturday 10am"), Action: event.Yes})
	ask("Unanswered Sunday 9am")
	r.sync()
	r.wantOn(phone, "12 15:00 Dentist", "13 10:00 Shopping")

	restartWith(false)
	r.request(sam, planner.Request{Event: ask("Lift Sunday 11am"), Action: event.Yes})
	r.sync()
	r.wantOn(phone, "12 15:00 Dentist")

	restartWith(true)
	r.wantOn(phone, "12 15:00 Dentist", "13 10:00 Shopping", "14 11:00 Lift")
	r.update(r.planner.FollowCoordination)
	if waiting := r.healthOfFirst().Waiting; waiting != 0 {
		t.Errorf("a start with the same setting queued %d writes", waiting)
	}
}
