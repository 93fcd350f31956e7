package planner

import (
	"errors"
	"slices"

	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/ics"
	"pencil/internal/outbox"
	"pencil/store"
)

// StillDue reports whether a row is still worth sending. One that waited out quiet
// hours or an outage may be about something since answered, moved, deleted or past.
func (p *Planner) StillDue(tx *store.Tx, row outbox.Row) (bool, error) {
	switch row.Kind {
	case outbox.Nudge, outbox.OutOfTouch, outbox.News, outbox.Reminder, outbox.Digest, outbox.WeekAhead:
	default:
		return true, nil
	}
	notice, err := outbox.Payload[outbox.Notice](row)
	if err != nil || row.Kind == outbox.Digest || row.Kind == outbox.WeekAhead {
		return tx.Now().Sub(notice.At) <= digestGrace, err
	}
	e, err := tx.Event(row.Event)
	switch {
	case err != nil:
		return false, err
	case row.Kind == outbox.Reminder:
		facts, exists := ics.At(e.Details(), row.Occurrence)
		return e.Booked() && exists && facts.Span.Start.Equal(notice.At) && facts.People.Responsible == row.Member &&
			tx.Now().Sub(notice.At) <= reminderGrace, nil
	case row.Kind == outbox.News:
		record, _, err := tx.Record(notice.Record)
		return record.Action != event.Expiry || e.Current(notice.Version), err
	default:
		return e.Offer != nil && e.Current(notice.Version) && !slices.Contains(e.Offer.Refused, row.Member), nil
	}
}

// Delivered takes note of a row that Telegram has taken. After a nudge the event's
// cards say who was reminded, which tells the asker without making their phone buzz.
func (p *Planner) Delivered(tx *store.Tx, row outbox.Row) error {
	if row.Kind != outbox.Nudge {
		return nil
	}
	if due, err := p.StillDue(tx, row); err != nil || !due {
		return err
	}
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return err
	}
	e, err := tx.Event(row.Event)
	if err != nil || e.Offer.By == row.Member || slices.Contains(e.Reminded, row.Member) {
		return err
	}
	e.Reminded = append(e.Reminded, row.Member)
	slices.Sort(e.Reminded)
	tx.Publish(Changed{Event: e})
	_, err = w.redraw(e.ID)
	return errors.Join(err, w.save(&e))
}

// Undeliverable handles a row that Telegram refused to put in a private chat. The member is out of
// reach until they write again, and what they must answer or know goes to the group or back to the asker.
func (p *Planner) Undeliverable(tx *store.Tx, row outbox.Row) error {
	if err := household.SetReachable(tx, row.Chat, false); err != nil {
		return err
	}
	w, err := p.begin(tx, Actor{})
	if err != nil || row.Kind != outbox.Card && row.Kind != outbox.News {
		return err
	}
	e, err := tx.Event(row.Event)
	if err != nil {
		return err
	}
	m, _ := w.home.ByTelegram(row.Chat)
	if e.WaitsOn(m.Person()) && !w.anyInReach(e) {
		going, err := w.groupAwaiting(e.ID)
		if err != nil {
			return err
		}
		if err := w.reroute(e, going); err != nil {
			return err
		}
	}
	if row.Kind == outbox.News {
		return w.toGroup(row)
	}
	return nil
}

// groupAwaiting returns a group to which a card of the event is queued, or nowhere.
func (w *work) groupAwaiting(id event.ID) (outbox.Place, error) {
	rows, err := w.tx.Queued(id)
	for _, row := range rows {
		if row.Kind == outbox.Card && row.Chat < 0 {
			return row.Place, nil
		}
	}
	return outbox.Place{}, err
}
