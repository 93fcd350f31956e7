package bot

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/intake"
	"pencil/internal/planner"
	"pencil/internal/telegram"
	"pencil/store"
)

const (
	maxVoiceMinutes = 5
	typingLasts     = 4 * time.Second
)

// takeIn hands a forward, a file, a photo or a voice note to intake, which answers once it has read it.
func (t *turn) takeIn() error {
	source := finding.Source{Key: t.key(), Via: event.FromTelegram, Member: t.me.ID, Place: t.place, Message: t.Message}
	var files []finding.File
	if t.Forwarded {
		source.Name = t.words.Say("intake.name_forward")
	}
	if f := t.File; f != nil {
		switch {
		case f.Size > telegram.MaxDownload:
			return errTooBig
		case f.Length > maxVoiceMinutes*time.Minute:
			return fault.New(fault.TooMuch, "intake.too_long_voice", "Limit", maxVoiceMinutes)
		}
		if source.Name = cmp.Or(f.Name, source.Name, t.words.Say("intake.name_photo")); f.Voice {
			source.Name = t.words.Say("intake.name_voice")
		}
		source.Spoken = f.Voice && !t.Forwarded // someone else's voice is outside text
		files = append(files, finding.File{Name: source.Name, Remote: f.ID, Written: t.Sent})
	}
	if t.Text != "" {
		files = append(files, finding.File{Data: []byte(t.Text), Written: t.Sent})
	}
	if t.Album != "" {
		source.Group = fmt.Sprintf("%d:%s", t.place.Chat, t.Album)
	}
	if t.ReplyUser == t.bot.me.ID {
		source.ReplyTo = t.ReplyTo
	}
	_, err := t.bot.opts.Intake.Submit(t.tx, source, files...)
	return err
}

var errTooBig = fault.New(fault.TooMuch, "intake.too_big_for_chat", "Limit", telegram.MaxDownload>>20)

// intakeChat is the bot as intake sees it.
type intakeChat struct{ *Bot }

func (c intakeChat) Fetch(ctx context.Context, remote string) ([]byte, error) {
	content, err := c.client.Download(ctx, remote)
	switch {
	case len(content) > telegram.MaxDownload:
		return nil, errTooBig
	case telegram.AsError(err).Trouble == telegram.Rejected:
		return nil, fault.New(fault.Invalid, "intake.not_fetched")
	}
	return content, err
}

// Heard shows a transcript, since a misheard word is plain to see, and then handles it as if it had been typed.
func (c intakeChat) Heard(tx *store.Tx, source finding.Source, words string, spoken time.Time) (err error) {
	t := &turn{Update: telegram.Update{
		ID: -int64(source.ID), Kind: telegram.Said, Message: source.Message, Sent: spoken, Text: words, ReplyTo: source.ReplyTo,
	}}
	if t.scene, err = c.sceneAt(tx, source.Place); err != nil {
		return err
	}
	if t.me, _ = t.home.Member(source.Member); t.me.ID == 0 {
		return nil
	}
	if t.ReplyTo != 0 {
		t.ReplyUser = c.me.ID
	}
	if err := t.post(telegram.Message{HTML: t.say("intake.heard", "Words", words), ReplyTo: source.Message, Silent: true}); err != nil {
		return err
	}
	if err = tx.Try(func() error { return t.wrote(words) }); fault.As(err) != nil {
		return t.refuse(err)
	}
	return err
}

// followIntake lets intake use the chat, keeps its lists in step with their events, and shows "typing…" while it reads.
func (b *Bot) followIntake(ctx context.Context) {
	changes, updates := bus.Subscribe[planner.Changed](b.opts.Bus, 256), bus.Subscribe[finding.Updated](b.opts.Bus, 1)
	defer changes.Close()
	defer updates.Close()
	b.opts.Intake.Connect(intakeChat{b})
	var again <-chan time.Time
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case change := <-changes.C:
			if err := b.redrawListsWith(ctx, change.Event.ID); err != nil && ctx.Err() == nil {
				b.opts.Log.Warn("cannot redraw a list", "error", err) // its next tap will
			}
		case <-updates.C:
			again = b.showReading(ctx)
		case <-again:
			again = b.showReading(ctx)
		}
	}
}

func (b *Bot) redrawListsWith(ctx context.Context, id event.ID) error {
	lists, err := store.Read(ctx, b.opts.DB, func(tx *store.Tx) ([]finding.PostedList, error) { return tx.ListsWith(id) })
	if err != nil || len(lists) == 0 {
		return err
	}
	return b.opts.DB.Update(ctx, func(tx *store.Tx) error { return intake.Redraw(tx, lists...) })
}

// showReading returns when to call it again, or nil once nothing from a chat is with the model.
func (b *Bot) showReading(ctx context.Context) (again <-chan time.Time) {
	unread, _ := store.Read(ctx, b.opts.DB, (*store.Tx).UnreadSources) // it is only a courtesy
	shown := map[int64]bool{0: true}
	for _, source := range unread {
		if source.Stage == finding.ForModel && source.Waiting == nil && !shown[source.Place.Chat] {
			_ = b.client.Typing(ctx, telegram.Place{Chat: source.Place.Chat, Topic: source.Place.Thread})
			shown[source.Place.Chat], again = true, time.After(typingLasts)
		}
	}
	return again
}
