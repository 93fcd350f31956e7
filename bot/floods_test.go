package bot_test

import (
	"cmp"
	"context"
	"testing"
	"time"

	"pencil/internal/fault"
	"pencil/internal/outbox"
	"pencil/internal/testkit/telegramtest"
	"pencil/store"
)

func TestACrowdOfStrangersGetsOnlySoManyRefusals(t *testing.T) {
	h := newHome(t)
	for id := range int64(25) {
		h.telegram.Person("Kim", 5000+id).Says("hello")
	}
	h.settle()
	if sent := len(h.telegram.Calls("sendMessage")); sent != 20 {
		t.Errorf("25 strangers got %d refusals", sent)
	}
	h.alex.Asks("/add Dentist Friday 3pm", "Dentist")
	h.later(time.Hour)
	h.stranger.Asks("hello", "only work for one household")
}

func TestAMembersFloodWaitsForItsAnswersAndLosesNothing(t *testing.T) {
	const answers, waiting = 100, 20_000
	thawed := make(chan struct{})
	held, hold := context.WithCancel(t.Context())
	defer hold()
	h := newHome(t, func(h *home) {
		h.options.Wait = func(ctx context.Context, pause time.Duration) {
			if pause == time.Second {
				hold()
			}
			select {
			case <-thawed:
			case <-ctx.Done():
			}
		}
	})
	h.telegram.Refuse("sendMessage", h.alex.ID, telegramtest.Refusal{Code: 429, RetryAfter: 60})
	for range answers + 1 {
		h.alex.Says("/today")
	}
	h.telegram.Poll("the lane to pause", func() bool { return held.Err() != nil })
	h.sam.Asks("/today", "Nothing on")
	if count, err := store.Read(t.Context(), h.options.DB, (*store.Tx).CountWaiting); count != 1 {
		t.Fatalf("%d updates wait: %v", count, err)
	}

	pileUp := func(from, to int64) { // nothing wakes this lane
		h.update(func(tx *store.Tx) (err error) {
			for id := from; id < to; id++ {
				err = cmp.Or(err, tx.Receive(outbox.Incoming{UpdateID: id, Lane: "7"}))
			}
			return err
		})
	}
	const anHoursTyping = 3600
	pileUp(1, anHoursTyping)
	h.sam.Asks("/tomorrow", "Nothing on")
	pileUp(anHoursTyping, waiting)
	h.alex.Says("/today")
	h.telegram.Poll("health to say so", func() bool { return fault.Is(h.bot.Health(), fault.TooMuch) })
	if left := h.telegram.Unacknowledged(); left != 1 {
		t.Errorf("%d updates are left with Telegram", left)
	}
	h.update(func(tx *store.Tx) error {
		for {
			next, found, err := tx.NextIncoming("7")
			if !found {
				return err
			}
			h.must(tx.FinishIncoming(next.ID))
		}
	})
	close(thawed)
	if h.settle(); len(h.alex.Screen()) != answers+2 || h.bot.Health() != nil {
		t.Errorf("%d answers, and health is %v", len(h.alex.Screen()), h.bot.Health())
	}
}
