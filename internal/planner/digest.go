package planner

import (
	"fmt"
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/store"
)

const (
	digestGrace = 3 * time.Hour // a digest that could not go in time is dropped after this long

	weekAheadAt member.Clock = 18 * 60 // on Sunday
)

func (w *work) digests(m member.Member) error {
	if !m.InReach() {
		return nil
	}
	var due time.Time
	switch {
	case !m.Prefs.Digest:
	case m.Prefs.DigestAt != nil:
		due = m.Prefs.DigestAt.On(w.now)
	default:
		due = w.Digest.Next(w.now.Add(-digestGrace), w.home.Zone).In(w.home.Zone)
	}
	if err := w.queueDigest(m, outbox.Digest, due); err != nil {
		return err
	}
	if m.Prefs.WeekAhead && w.now.Weekday() == time.Sunday {
		return w.queueDigest(m, outbox.WeekAhead, weekAheadAt.On(w.now))
	}
	return nil
}

// queueDigest keys a digest by its local date, so that no clock change doubles it.
func (w *work) queueDigest(m member.Member, kind outbox.Kind, due time.Time) error {
	if due.After(w.now) || w.now.Sub(due) > digestGrace {
		return nil
	}
	fresh, err := w.tx.MarkDone(fmt.Sprintf("%s:%s:%d", kind, due.Format(time.DateOnly), m.ID), 0)
	if err != nil || !fresh {
		return err
	}
	if digest, err := w.digest(m, kind, due); err != nil || digest.empty(w.home.Zone) {
		return err
	}
	return w.tx.Enqueue(outbox.Row{Kind: kind, Place: privateChat(m), Member: m.ID}.With(outbox.Notice{At: due}))
}

// Digest is a day or a week in brief.
type Digest struct {
	From, To time.Time
	Entries  []Entry
	Pending  // Open holds only what waits on the reader or needs cover
}

// Digest returns the contents of a Digest or WeekAhead row.
func (p *Planner) Digest(tx *store.Tx, row outbox.Row) (Digest, error) {
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return Digest{}, err
	}
	notice, err := outbox.Payload[outbox.Notice](row)
	if err != nil {
		return Digest{}, err
	}
	m, _ := w.home.Member(row.Member)
	return w.digest(m, row.Kind, notice.At.In(w.home.Zone))
}

func (w *work) digest(m member.Member, kind outbox.Kind, due time.Time) (digest Digest, err error) {
	days := event.Days(due, due.AddDate(0, 0, 1))
	if kind == outbox.WeekAhead {
		days = event.Days(due.AddDate(0, 0, 1), due.AddDate(0, 0, 8))
	}
	digest.From, digest.To = days.In(w.home.Zone)
	if digest.Entries, err = w.agenda(digest.From, digest.To); err != nil {
		return digest, err
	}
	digest.Pending, err = w.pending()
	digest.Open = slices.DeleteFunc(digest.Open, func(c Card) bool { return !c.Event.WaitsOn(m.Person()) && !c.Facts.People.NeedsCover })
	return digest, err
}

func (d Digest) empty(zone *time.Location) bool {
	return len(d.Entries) == 0 && !slices.ContainsFunc(d.NotSettled, func(c Card) bool { return c.Facts.Span.Overlaps(d.From, d.To, zone) })
}
