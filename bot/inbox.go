package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strconv"
	"time"

	"pencil/internal/fault"
	"pencil/internal/outbox"
	"pencil/internal/telegram"
	"pencil/store"
)

// These hold a flood back without dropping any of it.
const (
	// maxUnsent is how many messages can be due in a chat before its updates wait, and so go at the pace of their answers.
	maxUnsent = 100
	// maxWaiting is how many updates can wait in all before further ones are left with Telegram. Its queue
	// is one for all chats, so that stops every chat: it must be far more than a person can type.
	maxWaiting = 20_000
)

var errBehind = fault.New(fault.TooMuch, "bot.health_behind", "Limit", maxWaiting)

// inbox stores each update before Telegram is told that it arrived, and then
// applies it. Applying one is a single transaction with no network call in it,
// so a tap waits for no model, and a crash leaves it either done or still waiting.
type inbox struct {
	bot   *Bot
	lanes *lanes[string] // one for each chat
	// unkept is why the poll under way failed, if that was not Telegram's doing.
	unkept error
}

func newInbox(ctx context.Context, b *Bot) *inbox {
	in := &inbox{bot: b}
	in.lanes = newLanes(func(lane string) { in.drain(ctx, lane) })
	return in
}

// run polls until ctx ends, after taking up what an earlier process left waiting.
func (in *inbox) run(ctx context.Context) error {
	defer in.lanes.running.Wait()
	waiting, err := store.Read(ctx, in.bot.opts.DB, (*store.Tx).WaitingLanes)
	if err != nil {
		return err
	}
	in.lanes.wake(waiting...)
	return in.bot.client.Poll(ctx, in)
}

// Keep implements telegram.Receiver.
func (in *inbox) Keep(ctx context.Context, updates []json.RawMessage) error {
	var woken []string
	if len(updates) > 0 {
		err := in.bot.opts.DB.Update(ctx, func(tx *store.Tx) error {
			if waiting, err := tx.CountWaiting(); err != nil || waiting+len(updates) > maxWaiting {
				return cmp.Or(err, errBehind)
			}
			for _, raw := range updates {
				u, _ := telegram.Parse(raw) // one that cannot be read is stored all the same, and parked in its turn
				lane := strconv.FormatInt(u.Place.Chat, 10)
				woken = append(woken, lane)
				if err := tx.Receive(outbox.Incoming{BotID: in.bot.me.ID, UpdateID: u.ID, Lane: lane, Body: raw}); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			in.unkept = err
			return err
		}
	}
	in.bot.health.report(nil)
	in.lanes.wake(woken...)
	return nil
}

// PollFailed implements telegram.Receiver.
func (in *inbox) PollFailed(err error) {
	in.bot.health.report(cmp.Or(in.unkept, err))
	in.unkept = nil
}

func (in *inbox) drain(ctx context.Context, lane string) {
	chat, _ := strconv.ParseInt(lane, 10, 64) // Keep wrote it
	pauses := newPatience()
	for ctx.Err() == nil {
		var next outbox.Incoming
		var found bool
		var unsent []outbox.Row
		err := in.bot.opts.DB.View(ctx, func(tx *store.Tx) (err error) {
			if next, found, err = tx.NextIncoming(lane); found {
				unsent, err = tx.DueRows(outbox.Telegram, chat, maxUnsent)
			}
			return err
		})
		switch {
		case err != nil:
		case !found:
			return
		case len(unsent) == maxUnsent:
			in.bot.opts.Wait(ctx, time.Second)
		default:
			err = in.apply(ctx, next)
		}
		if err != nil && ctx.Err() == nil {
			in.bot.opts.Log.Error("cannot use the inbox", "error", err)
			in.bot.opts.Wait(ctx, pauses.after(err))
		}
	}
}

// apply fails only when the database does. The update then stays first in its lane.
func (in *inbox) apply(ctx context.Context, incoming outbox.Incoming) error {
	u, unreadable := telegram.Parse(incoming.Body)
	t := &turn{Update: u}
	err := in.bot.opts.DB.Update(ctx, func(tx *store.Tx) error {
		if unreadable != nil {
			in.bot.opts.Log.Warn("parked an update that cannot be read", "update", incoming.UpdateID)
			return tx.ParkIncoming(incoming.ID, unreadable.Error())
		}
		failure := tx.Try(func() error { return guarded(func() error { return in.bot.handle(tx, t) }) })
		if failure == nil {
			return tx.FinishIncoming(incoming.ID)
		}
		if store.Unavailable(failure) {
			return failure
		}
		in.bot.opts.Log.Error("parked an update", "update", incoming.UpdateID, "error", failure)
		if err := tx.ParkIncoming(incoming.ID, failure.Error()); err != nil || t.scene == nil {
			return err
		}
		return t.refuse(failure)
	})
	if err == nil && u.Kind == telegram.Tapped {
		in.lanes.running.Go(func() {
			if err := in.bot.client.Answer(ctx, u.TapID, t.toast, t.alert); err != nil && ctx.Err() == nil {
				in.bot.opts.Log.Warn("cannot answer a tap", "error", err)
			}
		})
	}
	return err
}

// guarded turns a panic into an error, so that one update or row cannot stop the rest.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
