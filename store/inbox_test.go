package store

import (
	"testing"

	"pencil/internal/outbox"
)

func TestAFloodOfUpdatesLeavesOnlyTheLatestAndTheWaiting(t *testing.T) {
	noError(t, openEmpty(t).Update(t.Context(), func(tx *Tx) error {
		noError(t, tx.Receive(outbox.Incoming{UpdateID: 1, Lane: "family"}))
		for id := int64(2); id < keptUpdates+50; id++ {
			noError(t, tx.Receive(outbox.Incoming{UpdateID: id, Lane: "stranger"}))
			noError(t, tx.FinishIncoming(id))
		}
		rows, _, err := one(tx, itself[int], `SELECT count(*) FROM inbox`)
		if _, waits, _ := tx.NextIncoming("family"); rows != keptUpdates+1 || !waits {
			t.Errorf("%d rows are left, and the family's update waits: %v", rows, waits)
		}
		return err
	}))
}
