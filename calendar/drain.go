package calendar

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/household"
	"pencil/internal/outbox"
	"pencil/store"
)

const (
	firstRetry   = time.Second
	slowestRetry = time.Minute
	// showDelayAfter is how long a write waits out an outage before its card says so.
	showDelayAfter = 30 * time.Second
)

func (r *remote) writeForEver(ctx context.Context) {
	retries := backoff.NewExponentialBackOff()
	retries.InitialInterval, retries.MaxInterval = firstRetry, slowestRetry
	retries.Reset()
	var due <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.toWrite:
		case <-due:
		}
		switch next, err := r.drain(ctx); {
		case err != nil:
			r.log.Debug("write failed", "error", err)
			due = time.After(retries.NextBackOff())
		case next.IsZero():
			retries.Reset()
			due = nil
		default:
			retries.Reset()
			due = time.After(next.Sub(r.now()))
		}
	}
}

// drain writes the rows that are due, until one meets a fault of the calendar.
// It returns when the next of the others is due, or the zero time.
func (r *remote) drain(ctx context.Context) (next time.Time, err error) {
	for {
		if err := r.followClockBack(ctx); err != nil {
			return next, err
		}
		rows, err := store.Read(ctx, r.db, func(tx *store.Tx) ([]outbox.Row, error) { return tx.CalendarWrites(r.id, r.takesNew, 1) })
		switch {
		case err != nil:
			return next, err
		case len(rows) == 0:
			return next, r.report(ctx, writing, nil)
		case rows[0].NotBefore.After(r.now()):
			return rows[0].NotBefore, r.report(ctx, writing, nil)
		}
		if err := r.attempt(ctx, rows[0]); err != nil {
			return next, err
		}
	}
}

// followClockBack releases the writes that were put off before the machine's clock was put back.
func (r *remote) followClockBack(ctx context.Context) error {
	now := r.now().Round(0) // by the wall clock, as the outbox has it
	if now.Before(r.drainedAt) {
		if err := r.db.Update(ctx, (*store.Tx).ReleaseCalendarWrites); err != nil {
			return err
		}
	}
	r.drainedAt = now
	return nil
}

func (r *remote) attempt(ctx context.Context, row outbox.Row) error {
	if paused := r.pause.check(r.now()); paused != nil {
		return errors.Join(paused, r.db.Update(ctx, func(tx *store.Tx) error { return r.showDelay(tx, paused) }))
	}
	failure := safely(func() error {
		return r.use(ctx, func(client *davclient.Calendar) error { return r.write(ctx, client, row) })
	})
	if failure == nil || ctx.Err() != nil {
		return failure
	}
	if refusal, ok := errors.AsType[unwritable](failure); ok {
		return r.db.Update(ctx, func(tx *store.Tx) error { return r.refuse(tx, row, refusal) })
	}
	err := r.db.Update(ctx, func(tx *store.Tx) error {
		// To the back of the queue, in case the fault goes with this one event.
		return errors.Join(tx.Postpone(row, tx.Now()), r.showDelay(tx, failure))
	})
	return errors.Join(failure, err, r.report(ctx, writing, failure))
}

// showDelay marks the cards of the events that wait: at once if it takes a person to mend the fault.
func (r *remote) showDelay(tx *store.Tx, failure error) error {
	urgent := isUrgent(classify(failure, false).Kind)
	trouble := &outbox.Sentence{ID: "calendar.card_delayed", Args: []any{"Calendar", r.config.Name}}
	if urgent {
		trouble.ID = "calendar.card_blocked"
	}
	rows, err := tx.CalendarWrites(r.id, r.takesNew, -1)
	for _, row := range rows {
		if !row.NotBefore.After(tx.Now()) && (urgent || tx.Now().Sub(row.QueuedAt) >= showDelayAfter) {
			if err := r.planner.SetSyncTrouble(tx, row.Event, trouble); err != nil {
				return err
			}
		}
	}
	return err
}

// refuse shows on the card that one event cannot be written. Its row stays, since
// rights and quotas change, but is tried seldom. The owners hear of a calendar's first refusal.
func (r *remote) refuse(tx *store.Tx, row outbox.Row, refusal unwritable) error {
	r.log.Warn("cannot write an event", "event", row.Event, "error", refusal)
	status := davclient.Status(refusal)
	trouble := outbox.Sentence{ID: "calendar.card_refused", Args: []any{"Calendar", r.config.Name, "Status", strconv.Itoa(status)}}
	wait := 24 * time.Hour
	switch status {
	case 0:
		trouble.ID = "calendar.card_unreadable"
	case http.StatusForbidden, http.StatusMethodNotAllowed:
		trouble.ID, wait = "calendar.card_forbidden", min(time.Minute<<min(row.Attempts, 6), time.Hour)
	case http.StatusInsufficientStorage:
		trouble.ID, wait = "calendar.card_full", time.Hour
	}
	if err := r.markRefused(tx, row, trouble); err != nil {
		return err
	}
	if err := r.planner.SetSyncTrouble(tx, row.Event, &trouble); err != nil {
		return err
	}
	return tx.PostponeUnlessChanged(row, tx.Now().Add(wait))
}

func (r *remote) markRefused(tx *store.Tx, row outbox.Row, trouble outbox.Sentence) error {
	earlier, err := tx.Link(calsync.RefusedIn(r.id))
	if err != nil {
		return err
	}
	link, err := r.linkOf(tx, row.Event)
	if err != nil {
		return err
	}
	if link.Phase == calsync.Creating {
		link.Phase = calsync.Absent
	} else if link.Phase.InDoubt() {
		link.Phase, link.Sent = calsync.Synced, ""
	}
	link.Refused = true
	if err := tx.SaveLink(&link); err != nil || earlier.ID != 0 {
		return err
	}
	e, err := tx.Event(row.Event)
	if err != nil {
		return err
	}
	return household.TellOwners(tx, "calendar.refused", append([]any{"Title", shorten(e.Details().Title)}, trouble.Args...)...)
}
