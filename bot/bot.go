// Package bot is Pencil's face on Telegram: updates in, cards out. It parses and
// renders; every rule lives in the planner, the household or the agent.
package bot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"pencil/agent"
	"pencil/internal/bus"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/intake"
	"pencil/internal/planner"
	"pencil/internal/present"
	"pencil/internal/telegram"
	"pencil/store"
)

// refusalsAnHour keeps outsiders from filling the database, or using up what Telegram lets a bot send.
const refusalsAnHour = 20

// Options is what a Bot is made of. Only the last two may be left out.
type Options struct {
	Token, APIURL string
	DB            *store.DB
	Bus           *bus.Bus
	Planner       *planner.Planner
	Agent         *agent.Service
	Intake        *intake.Service
	HasModel      bool
	Log           *slog.Logger
	Locale        string    // of what is logged and printed
	Terminal      io.Writer // where the first owner's link is printed
	// DashboardURL gives the address at which people reach Pencil, and whether only this machine can.
	DashboardURL func() (root string, loopback bool)

	// CalendarLogin gives the embedded calendar's account, and false when it is not in use.
	CalendarLogin func() (present.CalendarLogin, bool)
	// Wait passes the time between paced or failed calls, and returns early when its context ends.
	Wait func(context.Context, time.Duration)
}

// Bot serves one household through one Telegram bot.
type Bot struct {
	opts     Options
	client   *telegram.Client
	me       telegram.Identity // set before any update is applied or row rendered
	ready    atomic.Bool       // me is set
	health   *health
	previews *previews
	refusals *rate.Limiter // to all outsiders together
}

// New returns a bot. It makes no call until Run.
func New(opts Options) (*Bot, error) {
	client, err := telegram.New(opts.Token, opts.APIURL)
	if err != nil {
		return nil, err
	}
	if opts.Wait == nil {
		opts.Wait = sleep
	}
	b := &Bot{opts: opts, client: client, health: &health{log: opts.Log, explain: i18n.For(opts.Locale).Explain}}
	b.previews, b.refusals = newPreviews(b), rate.NewLimiter(rate.Every(time.Hour/refusalsAnHour), refusalsAnHour)
	return b, nil
}

// Run serves until ctx ends. It waits out any trouble with Telegram, which Health describes.
func (b *Bot) Run(ctx context.Context) error {
	if !b.connect(ctx) {
		return nil
	}
	b.ready.Store(true)
	b.opts.Log.Info("connected to Telegram", "bot", "@"+b.me.Username, "privacy_mode", !b.me.HearsAll)
	b.persist(ctx, func() error { return b.printOwnerLink(ctx) })
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	workers.Go(func() { b.registerMenus(ctx) })
	workers.Go(func() { b.followIntake(ctx) })
	workers.Go(func() { b.previews.run(ctx) })
	workers.Go(func() { newSender(ctx, b).run(ctx) })
	return newInbox(ctx, b).run(ctx)
}

// Health returns nil while Telegram answers, and otherwise a refusal that names the fault and its fix.
func (b *Bot) Health() error { return b.health.current() }

// connect reports false if ctx ended first.
func (b *Bot) connect(ctx context.Context) bool {
	return b.persist(ctx, func() (err error) {
		if b.me, err = b.client.Identify(ctx); err == nil {
			err = b.client.ClearWebhook(ctx)
		}
		if ctx.Err() == nil {
			b.health.report(err)
		}
		return err
	})
}

// persist repeats a call until it succeeds, and reports false if ctx ended first.
func (b *Bot) persist(ctx context.Context, call func() error) bool {
	for pauses := newPatience(); ctx.Err() == nil; {
		err := call()
		if err == nil {
			return true
		}
		b.opts.Wait(ctx, pauses.after(err))
	}
	return false
}

func (b *Bot) printOwnerLink(ctx context.Context) error {
	code, err := store.Write(ctx, b.opts.DB, household.OwnerInvite)
	if err != nil && ctx.Err() == nil {
		b.health.report(err)
	} else if err == nil && code != "" {
		fmt.Fprintf(b.opts.Terminal, "\n%s\n\n    %s\n\n", i18n.For(b.opts.Locale).Say("bot.owner_link"), b.StartLink(code))
	}
	return err
}

// StartLink opens a private chat with the bot, whose Start button sends "/start word".
// It is empty until Telegram has said what the bot is called.
func (b *Bot) StartLink(word string) string {
	if !b.ready.Load() {
		return ""
	}
	return "https://t.me/" + b.me.Username + "?start=" + word
}

// registerMenus gives Telegram the command menu in each language, and in the first for everyone else.
func (b *Bot) registerMenus(ctx context.Context) {
	locales := i18n.Locales()
	languages := map[string]string{"": locales[0]}
	for _, locale := range locales {
		if language, _, _ := strings.Cut(locale, "-"); !strings.HasPrefix(locales[0], language) {
			languages[language] = locale
		}
	}
	for language, locale := range languages {
		b.persist(ctx, func() error {
			err := b.client.SetMenu(ctx, language, menuIn(i18n.For(locale)))
			if telegram.AsError(err).Trouble == telegram.Rejected {
				b.opts.Log.Warn("Telegram refused the command menu", "error", err)
				return nil
			}
			return err
		})
	}
}
