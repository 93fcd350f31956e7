package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/store"
)

// How often a person may set the agent to work.
const (
	startsPerMinute = 20
	startsPerHour   = 200
)

// spend counts one start against a member's rate, or refuses it. The last hour's
// starts are kept apart from their runs, which go when a conversation is deleted.
func spend(tx *store.Tx, by event.MemberID) error {
	key := fmt.Sprintf("agent_starts:%d", by)
	stored, err := tx.Setting(key)
	if err != nil {
		return err
	}
	var starts []int64 // Unix seconds
	if err := json.Unmarshal([]byte(cmp.Or(stored, "[]")), &starts); err != nil {
		return err
	}
	within := func(period time.Duration) []int64 {
		from, now := tx.Now().Add(-period).Unix(), tx.Now().Unix()
		return slices.DeleteFunc(slices.Clone(starts), func(at int64) bool { return at <= from || at > now })
	}
	switch starts = within(time.Hour); {
	case len(starts) >= startsPerHour:
		return fault.New(fault.TooMuch, "agent.too_fast", "Limit", startsPerHour, "Period", time.Hour)
	case len(within(time.Minute)) >= startsPerMinute:
		return fault.New(fault.TooMuch, "agent.too_fast", "Limit", startsPerMinute, "Period", time.Minute)
	}
	text, err := json.Marshal(append(starts, tx.Now().Unix()))
	if err != nil {
		return err
	}
	return tx.SetSetting(key, string(text))
}
