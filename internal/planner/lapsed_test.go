package planner

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/store"
)

// unsettledDays lists the days of the cards under "Not settled".
func (h *home) unsettledDays() string {
	h.Helper()
	var days []string
	for _, card := range get(h, h.Pending).NotSettled {
		days = append(days, card.Facts.Span.Start.In(h.zone).Format("2"))
	}
	return strings.Join(days, " ")
}

// lapse has Alex make a request that nobody answers.
func (h *home) lapse(r Request) {
	h.Helper()
	h.act(alex, r)
	h.passTo(h.clock.Now().Add(h.options.ExpireAfter))
}

func (h *home) change(r Request, answer event.Action) {
	h.Helper()
	r.Action = event.Reschedule
	h.act(alex, r)
	h.tap(alex, r.Event, answer)
}

func (h *home) editOnPhone(id event.ID, edit func(*event.Details)) {
	h.Helper()
	base := *h.card(id).Event.Agreed
	theirs := base
	edit(&theirs)
	h.do(func(tx *store.Tx) error { return h.CalendarEdited(tx, id, base, theirs) })
}

func TestOnlyWhatAnswersAnExpiredChangeSettlesIt(t *testing.T) {
	move, handOver := Request{Action: event.Reschedule, When: "March 27"}, Request{Action: event.HandOver, Ask: "Sam"}
	rename := func(h *home, id event.ID) { h.change(Request{Event: id, Title: new("Dentist, Dr Roy")}, event.Confirm) }
	moveLater := func(h *home, id event.ID) { h.change(Request{Event: id, When: "6pm"}, event.Confirm) }
	for name, c := range map[string]struct {
		expired Request
		then    func(*home, event.ID)
		want    string
	}{
		"a move, then a new name":      {move, rename, "26"},
		"a move, then another":         {move, moveLater, ""},
		"a hand-over, then a move":     {handOver, moveLater, "26"},
		"a cancellation, then a name":  {Request{Action: event.ProposeCancel}, rename, "26"},
		"a move, then a dropped name":  {move, func(h *home, id event.ID) { h.change(Request{Event: id, Title: new("X")}, event.Keep) }, "26"},
		"a move, then the old time":    {move, func(h *home, id event.ID) { h.change(Request{Event: id, When: "6pm"}, event.Keep) }, ""},
		"a move, then an expired name": {move, func(h *home, id event.ID) { h.lapse(Request{Event: id, Action: event.Reschedule, Title: new("X")}) }, "26"},
		"a move, then Cancel":          {move, func(h *home, id event.ID) { h.tap(alex, id, event.Cancel) }, ""},
		"a move, then Cancel and Undo": {move, func(h *home, id event.ID) { h.tap(alex, id, event.Cancel); h.tap(alex, id, event.Undo) }, "26"},
		"a move, then a phone's note":  {move, func(h *home, id event.ID) { h.editOnPhone(id, func(d *event.Details) { d.Notes = "X-rays" }) }, "26"},
		"a move, then a phone's move": {move, func(h *home, id event.ID) {
			h.editOnPhone(id, func(d *event.Details) { d.Span = shiftDays(d.Span, 3, h.zone) })
		}, ""},
		"a hand-over, then a Yes": {handOver, func(h *home, id event.ID) {
			h.act(alex, Request{Event: id, Action: event.HandOver, Ask: "Robin"})
			h.tap(robin, id, event.Yes)
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			c.expired.Event = h.book(alex, "Dentist March 26 5pm")
			h.lapse(c.expired)
			h.is(h.unsettledDays(), "26")
			c.then(h, c.expired.Event)
			h.is(h.unsettledDays(), c.want)
			h.is(h.card(c.expired.Event).Expired, strconv.FormatBool(c.want != ""))
		})
	}
}

func TestAskingAgainKeepsWhatWasAgreedSince(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Dentist March 26 5pm")
	h.lapse(Request{Event: id, Action: event.HandOver, Ask: "Sam"})
	h.act(alex, Request{Event: id, Action: event.Reschedule, When: "6pm", Title: new("Orthodontist")})
	h.refuses("event.not_now", alex, Request{Event: id, Action: event.AskAgain})
	h.tap(alex, id, event.Confirm)
	h.tap(alex, id, event.AskAgain)
	h.is(h.tap(sam, id, event.Yes).Agreed.People.Responsible, "2")
	h.is([]string{h.march(26, 26), h.unsettledDays()}, "[26 18:00 Orthodontist ]")
}

func TestEachDateOfASeriesIsSettledOnItsOwn(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Piano every Tuesday at 5pm")
	for _, day := range []int{16, 30} {
		h.lapse(Request{Event: id, Occurrence: h.on(day, 17), Action: event.HandOver, Ask: "Sam"})
	}
	h.change(Request{Event: id, Occurrence: h.on(37, 17), When: "4pm"}, event.Confirm)
	h.is(h.unsettledDays(), "16 30")
	h.is(h.cardAt(id, h.on(23, 17)).Expired, "false")

	h.change(Request{Event: id, Occurrence: h.on(23, 17), Scope: event.Rest, When: "6pm"}, event.Confirm)
	h.is(h.unsettledDays(), "16 30") // one in each part of the split series
	h.tap(alex, id, event.Undo)
	h.tap(alex, id, event.Keep)
	h.is(h.unsettledDays(), "16 30")

	asked := h.act(alex, Request{Event: id, Occurrence: h.on(16, 17), Action: event.AskAgain})
	h.is([]any{asked.Offer.Occurrence == h.on(16, 17), h.unsettledDays()}, "[true 30]")
	h.tap(sam, id, event.Yes)
	h.is(h.unsettledDays(), "30")

	h.passTo(h.at(31, 9))
	h.is(h.unsettledDays(), "")
	h.change(Request{Event: id, Title: new("Organ")}, event.Confirm)
	h.is(len(h.card(id).Event.Lapsed), "0")
}

func TestAskingAgainWaitsOnWhoeverHasTheEventNow(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Dentist March 26 5pm")
	h.lapse(Request{Event: id, Action: event.Reschedule, When: "March 27"})
	h.act(alex, Request{Event: id, Action: event.HandOver, Ask: "Sam"})
	h.tap(sam, id, event.Yes)
	h.tap(alex, id, event.AskAgain)
	h.refuses("event.not_yours", alex, Request{Event: id, Action: event.Confirm})
	h.is(h.tap(sam, id, event.Confirm).Agreed.People.Responsible, "2")
}

func TestAnExpiredHandOverFollowsItsDateToAnotherDay(t *testing.T) {
	for name, c := range map[string]struct {
		move func(*home, event.ID)
		want string
	}{
		"all of the series": {func(h *home, id event.ID) { h.change(Request{Event: id, When: "Wednesday"}, event.Confirm) }, "17 31"},
		"the rest of it": {func(h *home, id event.ID) {
			h.change(Request{Event: id, Occurrence: h.on(23, 17), Scope: event.Rest, When: "Wednesday"}, event.Confirm)
		}, "16 31"},
		"on a phone": {func(h *home, id event.ID) {
			h.editOnPhone(id, func(d *event.Details) { d.Span, d.Rule = shiftDays(d.Span, 1, h.zone), "FREQ=WEEKLY;BYDAY=WE" })
		}, "17 31"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			id := h.book(alex, "Piano every Tuesday at 5pm")
			for _, day := range []int{16, 30} {
				h.lapse(Request{Event: id, Occurrence: h.on(day, 17), Action: event.HandOver, Ask: "Sam"})
			}
			c.move(h, id)
			h.is(h.unsettledDays(), c.want)
			h.act(alex, Request{Event: id, Occurrence: h.on(31, 17), Action: event.AskAgain})
			h.tap(sam, id, event.Yes)
			h.is(h.cardAt(id, h.on(31, 17)).Facts.People.Responsible, "2")
		})
	}
}

func TestAnExpiredChangeLeavesTheCardOnceItsDateIsOver(t *testing.T) {
	h := newHome(t)
	id := h.book(alex, "Piano every Tuesday at 5pm")
	for _, day := range []int{30, 16} {
		h.lapse(Request{Event: id, Occurrence: h.on(day, 17), Action: event.HandOver, Ask: "Sam"})
	}
	h.passTo(h.at(17, 9))
	h.is(h.tap(alex, id, event.AskAgain).Offer.Occurrence == h.on(30, 17), "true")
	h.passTo(h.at(31, 9))
	h.is(h.card(id).Expired, "false")
}

func TestAPauseKeepsWhatAPhoneChangedWhileItWaited(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*home, *event.Details)
		want string
	}{
		"a later date skipped": {func(h *home, d *event.Details) {
			*d = d.WithException(event.Exception{Occurrence: h.on(44, 17), Skipped: true})
		}, "16 6 20"},
		"an earlier end":            {func(_ *home, d *event.Details) { d.Rule += ";COUNT=4" }, "16 6"},
		"not in April's first week": {func(_ *home, d *event.Details) { d.Rule += ";BYMONTHDAY=13,16,20,23,30" }, "16 13 20"},
		"an end in the pause":       {func(_ *home, d *event.Details) { d.Rule += ";COUNT=3" }, "16"},
	} {
		for _, expired := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", expired: ", expired), func(t *testing.T) {
				h := newHome(t)
				id := h.book(alex, "Piano every Tuesday at 5pm")
				off := finding.Draft{Intent: finding.Cancel, Was: new(event.Days(h.at(23, 0), h.at(31, 0)))}
				off.Details.Title = "Piano"
				h.do(func(tx *store.Tx) error {
					_, err := h.Take(tx, Outside{Actor: Actor{Source: event.FromMail}}, off)
					return err
				})
				if expired {
					h.passTo(h.clock.Now().Add(h.options.ExpireAfter))
				}
				h.editOnPhone(id, func(d *event.Details) { c.edit(h, d) })
				if expired {
					h.tap(alex, id, event.AskAgain)
				}
				h.tap(alex, id, event.Confirm)
				var days []string
				for _, entry := range get(h, func(tx *store.Tx) ([]Entry, error) { return h.Agenda(tx, h.at(10, 0), h.at(52, 0)) }) {
					days = append(days, entry.Span.Start.In(h.zone).Format("2"))
				}
				h.is(strings.Join(days, " "), c.want)
			})
		}
	}
}
