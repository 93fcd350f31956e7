package calendar

import (
	"context"
	"fmt"
	"slices"

	"pencil/internal/calsync"
	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/store"
)

// carryOver finds a place for each event of a calendar or feed that has left the
// config. It waits until the present ones have been read, since they may hold it already.
func (s *Syncer) carryOver(ctx context.Context) error {
	known, err := store.Read(ctx, s.db, (*store.Tx).Calendars)
	if err != nil {
		return err
	}
	for _, old := range known {
		unread := func(c calsync.Calendar) bool { return c.Active && c.Feed == old.Feed && c.ListedAt.IsZero() }
		if old.Active || slices.ContainsFunc(known, unread) || !old.Feed && len(s.remotes) == 0 {
			continue
		}
		if err := s.eachHome(ctx, old.ID, func(tx *store.Tx, id event.ID) error { return s.carry(tx, old, id) }); err != nil {
			return fmt.Errorf("carry over the events of %s: %w", old.Name, err)
		}
	}
	return nil
}

// carry moves one event. What a phone put on a real server stays there and
// leaves Pencil, unless somebody has taken it on or that calendar is gone.
func (s *Syncer) carry(tx *store.Tx, old calsync.Calendar, id event.ID) error {
	link, err := tx.Link(calsync.HomeOf(id))
	if err != nil {
		return err
	}
	if moved, err := s.moveToCopy(tx, link); moved || err != nil {
		return err
	}
	e, err := tx.Event(id)
	if err != nil {
		return err
	}
	onlyHere := old.Key == embeddedKey || old.ReadFault.Kind == faultGone
	if old.Feed || e.Kind == event.Phone && !onlyHere && !hasDuties(e) {
		if err := s.planner.CalendarDropped(tx, e.ID); err != nil {
			return err
		}
		return tx.DeleteLink(link)
	}
	to := s.remotes[max(slices.IndexFunc(s.remotes, func(r *remote) bool { return r.config.Name == old.Name }), 0)]
	next := calsync.Link{Calendar: to.id, Event: e.ID, Home: true, Phase: calsync.Absent, UID: link.UID, Seed: latestText(link)}
	if err := leave(tx, link); err != nil {
		return err
	}
	if err := tx.SaveLink(&next); err != nil {
		return err
	}
	return planner.QueueWrite(tx, e.ID)
}

func hasDuties(e event.Event) bool {
	taken := func(p event.People) bool { return p.Responsible != 0 || p.NeedsCover }
	details := e.Details()
	return e.Offer != nil || taken(details.People) ||
		slices.ContainsFunc(details.Exceptions, func(x event.Exception) bool { return taken(x.Facts.People) })
}
