package main

import (
	"context"
	"time"

	"pencil/bot"
	"pencil/internal/present"
	"pencil/store"
)

// keepPrompts is how long a question or a list's Confirm all can still be answered.
const keepPrompts = 7 * 24 * time.Hour

func (a *app) wireTelegram(context.Context) (err error) {
	if !a.cfg.Telegram.Token.IsSet() {
		return nil
	}
	a.bot, err = bot.New(bot.Options{
		Token: a.cfg.Telegram.Token.Reveal(), APIURL: a.cfg.Telegram.APIURL,
		DB: a.db, Bus: a.bus, Planner: a.planner, Agent: a.agent, Intake: a.intake, HasModel: a.cfg.Model.BaseURL != "",
		Log: a.log, Locale: a.cfg.Locale, Terminal: a.stdout, DashboardURL: a.rootURL,
		CalendarLogin: func() (present.CalendarLogin, bool) {
			login, served := a.calendarLogin()
			return present.CalendarLogin(login), served
		},
	})
	if err != nil {
		return err
	}
	a.addWorker("telegram", a.bot.Run)
	a.addPruneJob("prompts", a.inUpdate(func(tx *store.Tx) error { return tx.PrunePrompts(tx.Now().Add(-keepPrompts)) }))
	return nil
}
