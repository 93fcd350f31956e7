package planner

import (
	"errors"
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
	"pencil/store"
)

const (
	// keepKeys outlasts anything that could be delivered again: Telegram gives up on an update after a day.
	keepKeys   = 30 * 24 * time.Hour
	keepUnsent = 14 * 24 * time.Hour
	keepCards  = 90 * 24 * time.Hour // after an event's last date
)

// Tick nudges, expires and archives whatever is due, and takes Undo off the cards whose
// time for it is over. It goes by stored state alone, so it can run at any time, however late.
func (p *Planner) Tick(tx *store.Tx) error {
	w, err := p.begin(tx, Actor{Source: event.FromScheduler})
	if err != nil {
		return err
	}
	events, err := tx.WatchedEvents()
	for _, e := range events {
		if err := w.tick(e); err != nil {
			return err
		}
	}
	return err
}

func (w *work) tick(e event.Event) error {
	if e.Undo != nil && !w.now.Before(e.ChangedAt.Add(event.UndoWindow)) {
		e.Undo = nil
		if _, err := w.redraw(e.ID); err != nil {
			return err
		}
		if err := w.save(&e); err != nil {
			return err
		}
	}
	if e.State.Closed() && !e.Archived && !w.now.Before(e.ChangedAt.Add(w.ArchiveAfter)) {
		archived := e
		archived.Archived = true
		return w.commit(e, &archived, event.Record{Action: event.Archive, Scope: event.All, Facts: e.Details().Facts})
	}
	if e.Offer == nil {
		return nil
	}
	switch deadline := e.Deadline(w.ExpireAfter, w.home.Zone); {
	case !w.now.Before(deadline):
		return w.commit(e, new(e.Expire(w.now)), about(event.Expiry, *e.Offer))
	case !e.Nudged && !w.now.Before(e.ChangedAt.Add(deadline.Sub(e.ChangedAt)/2)):
		return w.nudge(e)
	}
	return nil
}

func (w *work) nudge(e event.Event) error {
	record := about("", *e.Offer)
	record.Event, record.Version = e.ID, e.Version
	for _, m := range w.home.Members {
		// What any owner or member may settle is left to the one who brought it in.
		theirs := e.Offer.Asks || e.Offer.WaitsOn != 0 || e.Maker == 0 || e.Maker == m.ID
		if theirs && e.WaitsOn(m.Person()) {
			if err := w.notify(m, outbox.Nudge, record, outbox.Notice{}); err != nil {
				return err
			}
		}
	}
	e.Nudged = true
	return w.save(&e)
}

// Prune drops the bookkeeping that has served its purpose. Events and their history stay.
func (p *Planner) Prune(tx *store.Tx) error {
	now := tx.Now()
	return errors.Join(
		tx.PruneDone(now.Add(-keepKeys)),
		tx.PruneInbox(now.Add(-keepKeys)),
		tx.PruneOutbox(now.Add(-keepUnsent)),
		tx.PruneCards(now.Add(-keepCards)),
	)
}
