package agent

import (
	"context"
	"slices"
	"time"

	"pencil/internal/assist"
	"pencil/internal/cronspec"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/member"
	"pencil/internal/roster"
	"pencil/store"
)

const (
	// scheduleGrace is how late a scheduled task may start, after downtime.
	scheduleGrace = 12 * time.Hour
	// longestStepBack is how long a schedule waits for a clock that was put back. Past that, the clock had been wrong.
	longestStepBack = 24 * time.Hour
)

// Tick does what has fallen due. It starts the task of each assistant whose schedule has fired
// since the last call, once however often it fired, and tries again a mail that waits for the model.
func (s *Service) Tick(ctx context.Context) error {
	assistants, err := store.Read(ctx, s.db, (*store.Tx).Assistants)
	if err != nil {
		return err
	}
	for _, a := range assistants {
		if a.Schedule == "" {
			continue
		}
		if err := s.db.Update(ctx, func(tx *store.Tx) error { return s.startIfDue(tx, a.ID) }); err != nil && fault.As(err) == nil {
			return err
		}
	}
	return s.db.Update(ctx, s.resumeMail)
}

func (s *Service) startIfDue(tx *store.Tx, id assist.AssistantID) error {
	a, err := roster.Stored(tx, id)
	if err != nil {
		return err
	}
	members, err := tx.Members()
	if err != nil {
		return err
	}
	seat, err := s.seat(tx, patron(members, a.Maker))
	if err != nil {
		return err
	}
	if a.ScheduledUntil.Sub(tx.Now()) > longestStepBack {
		a.ScheduledUntil = tx.Now()
		return tx.SaveAssistant(&a)
	}
	since := tx.Now().Add(-scheduleGrace)
	if a.ScheduledUntil.After(since) {
		since = a.ScheduledUntil
	}
	if spec, err := cronspec.Parse(a.Schedule); err != nil || !spec.FiredBetween(since, tx.Now(), seat.Zone) {
		return nil
	}
	a.ScheduledUntil = tx.Now()
	if err := tx.SaveAssistant(&a); err != nil {
		return err
	}
	if free, err := makeWay(tx, id); err != nil || !free {
		return err
	}
	_, err = s.queueStandingTask(tx, seat.Speaker.ID, a, event.FromScheduler)
	return err
}

// makeWay cancels an assistant's scheduled task that was left paused, since the next one
// takes its place. It reports false if one is still at work, and so stands for the next.
func makeWay(tx *store.Tx, id assist.AssistantID) (free bool, err error) {
	open, err := tx.Runs(assist.RunFilter{Assistant: id, TasksOnly: true, Open: true})
	open = slices.DeleteFunc(open, func(r assist.Run) bool { return r.Trigger != assist.BySchedule })
	if slices.ContainsFunc(open, func(r assist.Run) bool { return r.Status != assist.Paused }) {
		return false, nil
	}
	for i := 0; i < len(open) && err == nil; i++ {
		err = endRun(tx, &open[i], assist.Cancelled)
	}
	return true, err
}

// patron is the member for whom a scheduled task works: whoever set it up or, failing that, the first owner.
func patron(members []member.Member, maker event.MemberID) (id event.MemberID) {
	for _, m := range members {
		switch {
		case m.Removed:
		case m.ID == maker && m.Role.Edits():
			return maker
		case id == 0 && m.Role == event.Owner:
			id = m.ID
		}
	}
	return id
}
