package bot_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/fault"
	"pencil/internal/outbox"
	"pencil/internal/present"
	"pencil/internal/testkit/telegramtest"
	"pencil/store"
)

func TestTelegramsErrorsDelayAChatInOrderAndLoseNothing(t *testing.T) {
	h := newHome(t)
	h.telegram.Refuse("sendMessage", h.alex.ID, telegramtest.Refusal{Code: 429, RetryAfter: 77}, telegramtest.Refusal{Code: 502})
	h.alex.Says("/add Choir Friday 3pm")
	h.alex.Says("/add Judo Saturday 3pm")
	h.settle()
	if screen := h.alex.Screen(); len(screen) != 2 || !screen[0].Shows("Choir") || !screen[1].Shows("Judo") {
		t.Errorf("Alex sees %v", screen)
	}
	h.stop()
	if !slices.Contains(h.waits, 77*time.Second) {
		t.Errorf("retry_after is not among the waits %v", h.waits)
	}
}

func TestAThrottledChatHoldsUpNeitherOtherChatsNorItsOwnTaps(t *testing.T) {
	h := newHome(t, func(h *home) { h.options.Wait = nil })
	card := h.alex.Asks("/add Choir Friday 7pm", "[Confirm]")
	h.telegram.Refuse("sendMessage", h.alex.ID, telegramtest.Refusal{Code: 429, RetryAfter: 3600})
	h.alex.Says("/today")
	h.toasts(h.alex.Taps(card, "Confirm"), "Confirmed")
	h.sam.Asks("/week", "• 7:00–8:00 PM · Choir")
}

func TestWhatWasStoredButNotAppliedIsAppliedOnceAfterARestart(t *testing.T) {
	h := newHome(t)
	h.stop()
	update := map[string]any{"message": map[string]any{
		"message_id": 1, "date": h.clock.Now().Unix(), "text": "/today", "from": map[string]any{"id": h.alex.ID}, "chat": map[string]any{"id": h.alex.ID},
	}}
	h.telegram.Push(update) // not acknowledged, so it comes again as well
	body, err := json.Marshal(update)
	h.must(err)
	h.update(func(tx *store.Tx) error {
		return tx.Receive(outbox.Incoming{BotID: telegramtest.BotID, UpdateID: int64(update["update_id"].(int)), Lane: "101", Body: body})
	})
	h.start()
	h.settle()
	if screen := h.alex.Screen(); len(screen) != 1 {
		t.Errorf("Alex sees %v", screen)
	}
}

func TestABadUpdateAPanicAndABadRowBlockNothing(t *testing.T) {
	h := newHome(t, func(h *home) { h.options.CalendarLogin = func() (present.CalendarLogin, bool) { panic("a bug") } })
	h.telegram.Push(map[string]any{"message": "private words"})
	h.update(func(tx *store.Tx) error {
		return tx.Enqueue(outbox.Row{Kind: "unheard_of", Place: outbox.Place{Chat: h.alex.ID}})
	})
	h.alex.Asks("/calendar", "Something went wrong")
	h.alex.Asks("/today", "Nothing on")
	h.settle()
	if log := h.printed(); strings.Count(log, "parked") != 2 || strings.Contains(log, "private words") {
		t.Errorf("the log:\n%s", log)
	}
}

func TestACopyOfACardThatTheDatabaseNeverHeardOfIsAdopted(t *testing.T) {
	h := newHome(t)
	h.alex.Says("/ask Sam Chimney sweep Friday 3pm")
	card := h.sam.Sees("[Yes]")
	h.settle()
	h.update(func(tx *store.Tx) error { return tx.ForgetCard(h.sam.ID, card.ID) })
	h.sam.Taps(card, "Yes")
	h.alex.Taps(h.alex.Sees("[Cancel]"), "Cancel")
	if now := h.sam.Sees("🚫 Cancelled"); now.ID != card.ID {
		t.Error("the copy was not kept up to date")
	}
}

func TestADeletedCardComesBackWhenThereIsSomethingToAnswer(t *testing.T) {
	h := newHome(t)
	card := h.alex.Asks("/ask Pickup Friday 3pm", "Pickup")
	h.settle()
	h.alex.Deletes(card)
	h.sam.Taps(h.sam.Sees("[No]"), "No")
	h.alex.Sees("🗣 Pickup", "Sam said no", "[Withdraw]")
}

func TestAnAskToSomeoneOutOfReachGoesToTheGroupOrBackToTheAsker(t *testing.T) {
	t.Run("group", func(t *testing.T) {
		h := newHome(t)
		h.telegram.Refuse("sendMessage", h.sam.ID, telegramtest.Refusal{Code: 403})
		h.alex.Says("/ask Sam Pickup Friday 3pm")
		h.sam.In(group).Sees("Pickup", "[Yes]")
	})
	t.Run("asker", func(t *testing.T) {
		h := newHome(t, func(h *home) { h.seeds.Groups = nil })
		h.sam.BlocksBot()
		h.settle()
		h.alex.Asks("/ask Sam Pickup Friday 3pm", "I can't reach Sam")
		h.sam.AddsBot()
		h.sam.Asks("/start", "Waiting for you", "Pickup")
	})
}

func TestAGroupIsFollowedWhenItBecomesASupergroup(t *testing.T) {
	for name, announced := range map[string]bool{"announced": true, "found out": false} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.alex.In(group).Asks("/ask Sam Pickup Friday 3pm", "Pickup")
			h.settle()
			alex := h.alex.In(group).UpgradesGroup(-1009000000001, announced)
			h.sam.Taps(h.sam.Sees("[Yes]"), "Yes")
			alex.Sees("Pickup", "✅ Confirmed")
			alex.Asks("/week", "Pickup")
			if cards := alex.Showing("🗣 Pickup", "Confirmed"); len(cards) != 1 {
				t.Errorf("%d live cards", len(cards))
			}
		})
	}
}

func TestHealthNamesEachFaultAndItsFixOnce(t *testing.T) {
	for id, c := range map[string]struct {
		code int
		fix  string
	}{
		"bot.health_token":     {401, "@BotFather into telegram.token"},
		"bot.health_contested": {409, "Another program"},
		"bot.health_outage":    {502, "check the network"},
	} {
		t.Run(id, func(t *testing.T) {
			seen := make(chan error, 3)
			h := newHome(t, func(h *home) {
				refusal := telegramtest.Refusal{Code: c.code, Description: "at /bot" + telegramtest.Token}
				h.telegram.Refuse("getMe", 0, refusal, refusal, refusal)
				h.options.Wait = func(context.Context, time.Duration) { seen <- h.bot.Health() }
			})
			if problem := fault.As(<-seen); problem == nil || problem.ID != id {
				t.Errorf("health is %v", problem)
			}
			h.alex.Asks("/today", "Nothing on")
			if log := h.printed(); h.bot.Health() != nil || strings.Count(log, c.fix) != 1 || strings.Contains(log, telegramtest.Token) {
				t.Errorf("health is %v, and the log:\n%s", h.bot.Health(), log)
			}
		})
	}
}
