package agent

import (
	"context"

	"pencil/internal/assist"
	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/store"
)

func addActivity(tx *store.Tx, run assist.Run, line assist.Activity) error {
	line.At, line.Assistant, line.Run = tx.Now().UTC(), run.Assistant, run.ID
	tx.Publish(assist.ActivityAdded{Activity: line})
	return tx.AddActivity(line)
}

// relayChanges publishes the planner's changes as lines of the feed, until ctx ends.
func (s *Service) relayChanges(ctx context.Context) {
	changes := bus.Subscribe[planner.Changed](s.bus, 32)
	defer changes.Close()
	for {
		select {
		case <-ctx.Done():
			return
		case change := <-changes.C:
			if change.Record.ID != 0 && change.Record.Action != event.Import {
				s.bus.Publish(assist.ActivityAdded{Activity: assist.ActivityOf(change.Record)})
			}
		}
	}
}
