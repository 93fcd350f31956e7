package planner

import (
	"fmt"
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
	"pencil/store"
)

// reminderGrace is how long after its event starts a reminder that could not go in time is dropped.
const reminderGrace = 10 * time.Minute

// Remind queues the reminders, digests and Sunday looks that are due, each once.
func (p *Planner) Remind(tx *store.Tx) error {
	w, err := p.begin(tx, Actor{Source: event.FromScheduler})
	if err != nil {
		return err
	}
	longest := 0
	for _, m := range w.home.Members {
		longest = max(longest, m.Prefs.ReminderMinutes)
		if err := w.digests(m); err != nil {
			return err
		}
	}
	entries, err := w.entries(w.now.Add(-reminderGrace), w.now.Add(time.Duration(longest)*time.Minute+time.Second))
	for _, entry := range entries {
		if err := w.remind(entry); err != nil {
			return err
		}
	}
	return err
}

func (w *work) remind(entry Entry) error {
	m, _ := w.home.Member(entry.People.Responsible)
	start := entry.Span.Start
	due := start.Add(-time.Duration(m.Prefs.ReminderMinutes) * time.Minute)
	if entry.Pencilled || entry.Span.AllDay || !m.InReach() || !due.Before(start) || due.After(w.now) || w.now.Sub(start) > reminderGrace {
		return nil
	}
	key := func(id event.ID) string { return fmt.Sprintf("reminder:%d:%d:%d", id, start.Unix(), m.ID) }
	fresh, err := w.tx.MarkDone(key(entry.Event), 0)
	if err != nil || !fresh {
		return err
	}
	e, err := w.tx.Event(entry.Event)
	if err != nil || e.Undo != nil && e.Undo.By == m.ID && e.ChangedAt.After(due) { // they have only just agreed to it
		return err
	}
	if _, sent, err := w.tx.Done(key(e.SplitFrom)); err != nil || sent { // before the date left its series
		return err
	}
	row := outbox.Row{Kind: outbox.Reminder, Place: privateChat(m), Member: m.ID, Event: entry.Event, Occurrence: entry.Occurrence}
	return w.tx.Enqueue(row.With(outbox.Notice{At: start}))
}
