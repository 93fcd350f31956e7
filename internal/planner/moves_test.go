package planner

import (
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/store"
)

// series imports an hour's lesson that repeats, as a phone would write it.
func (h *home) series(first time.Time, zone, rule string) (id event.ID) {
	h.Helper()
	facts := event.Facts{Title: "Piano", Span: inUTC(event.Span{Start: first, End: first.Add(time.Hour)})}
	h.do(func(tx *store.Tx) (err error) {
		id, err = h.Import(tx, Origin{Name: "Family"}, event.Details{Facts: facts, Zone: zone, Rule: rule})
		return err
	})
	return id
}

func (h *home) moveAll(id event.ID, words string) {
	h.Helper()
	h.act(alex, Request{Event: id, Action: event.Reschedule, When: words})
	h.tap(alex, id, event.Confirm)
}

func TestMovingAllDatesGivesTheDateThatWasConfirmed(t *testing.T) {
	for name, c := range map[string]struct {
		first          int // a day of March, which may be zero or less
		rule, to, want string
	}{
		"past a short month":       {-13, "FREQ=MONTHLY", "March 30", "30 17:00 Piano"},
		"into another week":        {-27, "FREQ=MONTHLY;BYDAY=1MO", "April 8", "1 17:00 Piano, 8 17:00 Piano"},
		"yesterday's is not again": {2, "FREQ=WEEKLY", "March 18", "2 17:00 Piano, 9 17:00 Piano, 18 17:00 Piano, 25 17:00 Piano, 1 17:00 Piano, 8 17:00 Piano"},
		"after a break":            {2, "FREQ=WEEKLY", "April 6", "2 17:00 Piano, 9 17:00 Piano, 6 17:00 Piano"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.moveAll(h.series(h.at(c.first, 17), "Europe/Berlin", c.rule), c.to)
			h.is(h.march(1, 40), c.want)
		})
	}
}

func TestAnHourChosenHereFollowsTheHouseholdsClock(t *testing.T) {
	h := newHome(t)
	h.moveAll(h.series(h.at(16, 17), "", "FREQ=WEEKLY"), "6pm")
	h.is(h.march(20, 31), "23 18:00 Piano, 30 18:00 Piano")

	h = newHome(t)
	id := h.series(h.at(16, 17), "America/New_York", "FREQ=WEEKLY")
	h.moveAll(id, "March 17") // only its day changes, so it stays with New York
	h.is(h.march(20, 31), "24 17:00 Piano, 31 18:00 Piano")

	h = newHome(t)
	id = h.book(alex, "Piano every Tuesday at 5pm")
	h.do(func(tx *store.Tx) (err error) { return household.SetZone(tx, alex, "America/Chicago") })
	h.zone, _ = household.LoadZone("America/Chicago")
	h.moveAll(id, "8pm")
	h.is(h.march(20, 31), "23 20:00 Piano, 30 20:00 Piano")
}

func TestANewRuleSaysThatItIsForLaterDatesToo(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Piano every Tuesday at 5pm")
	h.act(alex, Request{Event: id, Occurrence: h.on(23, 17), Action: event.Reschedule, When: "every Friday at 4pm"})
	h.is(h.card(id).Scope, "rest")
}

func TestASeriesThatIsOverShowsItsLastDate(t *testing.T) {
	h := newHome(t)
	id := h.series(h.at(-12, 17), "Europe/Berlin", "FREQ=WEEKLY")
	h.act(alex, Request{Event: id, Occurrence: h.on(16, 17), Scope: event.Rest, Action: event.Cancel})
	card := h.card(id)
	h.is([]any{card.Facts.Span.Start.Day(), card.Occurrence == h.on(9, 17)}, "[9 true]")
	h.moveAll(id, "April 6") // the lessons that were held stay where they were
	h.is(h.march(1, 40), "2 17:00 Piano, 6 17:00 Piano")
}

func TestADateIsNotMovedOntoAnotherOfItsSeriesUnawares(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Swim every day at 5pm")
	for _, span := range get(h, func(tx *store.Tx) ([]event.Span, error) { return h.Suggest(tx, alex, id, h.on(11, 17)) }) {
		if span.Start.In(h.zone).Hour() == 17 {
			t.Errorf("%v is offered as free", span.Start)
		}
	}
	h.act(alex, Request{Event: id, Occurrence: h.on(11, 17), Action: event.Reschedule, When: "Friday"})
	h.is(len(h.card(id).Clashes), "1")
}

func TestASplitRepeatsNoReminder(t *testing.T) {
	h := newHome(t).quiet()
	id := h.book(alex, "Swim every day at 5pm")
	h.deliver()
	h.passTo(h.at(10, 17).Add(-30 * time.Minute))
	h.is(h.deliver(), "reminder>1")
	h.act(alex, Request{Event: id, Occurrence: h.on(12, 17), Scope: event.Rest, Action: event.Reschedule, When: "6pm"})
	h.tap(alex, id, event.Confirm)
	h.passTo(h.at(10, 17).Add(-20 * time.Minute))
	h.is(h.deliver(), "write write")
}

func TestAnHourAloneKeepsSeveralDays(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Camp March 15-17")
	h.is(h.act(alex, Request{Event: id, Action: event.Reschedule, When: "4pm"}).Offer.Facts.Span.Length(), "72h0m0s")
	h.act(alex, Request{Event: id, Action: event.Modify, OtherReading: true})
	span := h.tap(alex, id, event.Confirm).Agreed.Span
	h.is(span.Equal(event.Span{Start: h.at(15, 16), End: h.at(18, 0)}), "true")
}
