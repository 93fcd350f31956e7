package planner

import (
	"cmp"
	"slices"

	"pencil/internal/event"
	"pencil/internal/member"
	"pencil/internal/outbox"
)

// announce redraws an event's cards after a change. An edit makes no phone buzz, so it also
// sends something new to those whose turn it has become and to those whose plans changed.
func (w *work) announce(was, next event.Event, record event.Record) error {
	cards, err := w.redraw(next.ID)
	if err != nil {
		return err
	}
	shows := func(chat int64) bool {
		return slices.ContainsFunc(cards, func(c outbox.Posted) bool {
			return c.Chat == chat && (c.Occurrence == event.Whole || record.Scope != event.One || c.Occurrence == record.Occurrence)
		})
	}
	if place := w.actor.Place; place.Chat != 0 && !shows(place.Chat) && record.Action != event.Split {
		if err := w.tx.QueueCard(place, next.ID, shownAt(record), w.actor.Member); err != nil {
			return err
		}
	}
	told := w.toTell(was, next, record)
	turn := w.newTurn(next, record)
	for _, m := range w.home.Members {
		switch {
		case m.ID == w.actor.Member:
		case slices.Contains(turn, m.ID) && !m.InReach():
		case slices.Contains(turn, m.ID) && (!shows(m.TelegramID) || asksAfresh(record.Action)):
			err = w.tx.QueueCard(privateChat(m), next.ID, shownAt(record), m.ID)
		case slices.Contains(turn, m.ID), slices.Contains(told, m.ID):
			err = w.notify(m, outbox.News, record, outbox.Notice{})
		}
		if err != nil {
			return err
		}
	}
	if len(turn) > 0 && !w.anyInReach(next) {
		return w.reroute(next, w.actor.Place)
	}
	return nil
}

// asksAfresh reports whether an action puts a new question, which deserves a new card.
func asksAfresh(action event.Action) bool {
	return action == event.HandOver || action == event.HandBack || action == event.AskAgain
}

func (w *work) redraw(id event.ID) ([]outbox.Posted, error) {
	cards, err := w.tx.Cards(id)
	for _, card := range cards {
		if err := w.tx.QueueCardEdit(card); err != nil {
			return nil, err
		}
	}
	return cards, err
}

// newTurn lists those, other than the actor, who have new terms to answer.
func (w *work) newTurn(next event.Event, record event.Record) (turn []event.MemberID) {
	if next.Offer == nil || next.Unchanged > 0 || slices.Contains([]event.Action{event.Undo, event.Edit, event.Release}, record.Action) {
		return nil
	}
	// What any owner or member may settle stays with the one who brought it in.
	if next.Offer.WaitsOn == 0 && !next.Offer.Asks && (w.actor.Member != 0 || w.listed) {
		return nil
	}
	for _, adult := range w.home.Adults() {
		if adult.ID != w.actor.Member && next.WaitsOn(adult) {
			turn = append(turn, adult.ID)
		}
	}
	return turn
}

// toTell lists those who should hear of a change although it does not wait on them.
func (w *work) toTell(was, next event.Event, record event.Record) (told []event.MemberID) {
	switch {
	case record.Action == event.Expiry:
		told = append(told, cmp.Or(was.Offer.By, was.Offer.WaitsOn, was.Maker))
		if was.Agreed == nil || record.Facts.People.NeedsCover || was.Offer.Was.People.NeedsCover { // they are left with nobody
			told = append(told, record.Facts.People.Asker)
		}
		return told
	case record.Action == event.Split:
		return nil
	case record.Action == event.Undo && next.Offer != nil:
		told = append(told, next.Offer.By, next.Offer.WaitsOn)
	case record.Action == event.No, was.Offer != nil && next.Offer == nil:
		told = append(told, was.Offer.By, was.Offer.WaitsOn)
	}
	if w.plansChanged(was, next, record) {
		for _, facts := range []*event.Facts{&record.Facts, cmp.Or(record.Was, &record.Facts)} {
			told = append(append(told, facts.People.Asker), facts.People.Attending()...)
		}
		if displaces(record) || w.corrects {
			told = slices.Concat(told, w.standIns(was.Details(), record), w.standIns(next.Details(), record))
		}
	}
	return told
}

// plansChanged reports whether what was agreed is now different in a way that people must act on.
func (w *work) plansChanged(was, next event.Event, record event.Record) bool {
	switch {
	case w.corrects:
		return true
	case w.actor.Source != event.FromCalendar:
		return was.Booked() != next.Booked() || next.Booked() && !was.Agreed.Equal(*next.Agreed)
	default:
		return displaces(record) && event.Later(cmp.Or(record.Was, &record.Facts).Span.End, record.Facts.Span.End).After(w.now)
	}
}

// displaces reports whether a change is to whether, when or where something takes place.
func displaces(record event.Record) bool {
	was := cmp.Or(record.Was, &record.Facts)
	return record.Removes || !was.Span.Equal(record.Facts.Span) || was.Location != record.Facts.Location
}

// standIns lists the people of the coming dates that depart from a series, where a change to many dates reaches those.
func (w *work) standIns(series event.Details, record event.Record) (people []event.MemberID) {
	for _, x := range series.Exceptions {
		reached := record.Scope == event.All || record.Scope == event.Rest && x.Occurrence >= record.Occurrence
		if reached && !x.Skipped && x.Facts.Span.End.After(w.now) {
			people = append(people, x.Facts.People.Attending()...)
		}
	}
	return people
}

// notify sends a member a notice about a row of history: privately or, if Telegram refuses that, in the group.
func (w *work) notify(m member.Member, kind outbox.Kind, record event.Record, notice outbox.Notice) error {
	if m.TelegramID == 0 {
		return nil
	}
	notice.Record, notice.Version = record.ID, record.Version
	row := outbox.Row{Kind: kind, Place: privateChat(m), Member: m.ID, Event: record.Event, Occurrence: shownAt(record)}.With(notice)
	if kind == outbox.Nudge || record.Action == event.Expiry {
		row.NotBefore = m.Prefs.AfterQuiet(w.now)
	} else if kind == outbox.News && endedOnCalendar(record) {
		row.NotBefore = w.now.Add(continuationWait)
	}
	if m.InReach() {
		return w.tx.Enqueue(row)
	}
	return w.toGroup(row)
}

// toGroup sends a notice to the household's first group, if it has one.
func (w *work) toGroup(row outbox.Row) error {
	groups, err := w.tx.Groups()
	if err != nil || len(groups) == 0 {
		return err
	}
	row.Place, row.Message = outbox.Place{Chat: groups[0]}, 0
	return w.tx.Enqueue(row)
}

func (w *work) anyInReach(e event.Event) bool {
	return slices.ContainsFunc(w.home.Members, func(m member.Member) bool { return m.InReach() && e.WaitsOn(m.Person()) })
}

// reroute takes an offer that reaches nobody in private to the group or, without one, tells whoever made it.
// The card is on its way to the place given, if any.
func (w *work) reroute(e event.Event, going outbox.Place) error {
	groups, err := w.tx.Groups()
	if err != nil {
		return err
	}
	record := about("", *e.Offer)
	record.Event, record.Version = e.ID, e.Version
	if len(groups) == 0 {
		asker, _ := w.home.Member(e.Offer.By)
		return w.notify(asker, outbox.OutOfTouch, record, outbox.Notice{About: e.Offer.WaitsOn})
	}
	cards, err := w.tx.Cards(e.ID)
	inGroup := func(card outbox.Posted) bool { return slices.Contains(groups, card.Chat) }
	if err != nil || slices.Contains(groups, going.Chat) || slices.ContainsFunc(cards, inGroup) {
		return err
	}
	return w.tx.QueueCard(outbox.Place{Chat: groups[0]}, e.ID, shownAt(record), e.Offer.WaitsOn)
}

func privateChat(m member.Member) outbox.Place { return outbox.Place{Chat: m.TelegramID} }
