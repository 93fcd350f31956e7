package main

import (
	"context"

	"pencil/internal/config"
	"pencil/internal/mailbox"
	"pencil/internal/web"
)

func (a *app) wireMail(ctx context.Context) (err error) {
	if a.cfg.Mail.URL == "" {
		return nil
	}
	a.mailbox, err = mailbox.New(ctx, mailbox.Options{
		Account: mailAccount(a.cfg), Senders: a.cfg.Mail.Senders,
		DB: a.db, Bus: a.bus, Intake: a.intake, Agent: a.agent, Now: a.now, Log: a.log,
	})
	if err != nil {
		return err
	}
	a.addWorker("mail", a.mailbox.Run)
	a.addJob("mail", a.cfg.Schedule.Mail, a.mailbox.Poll)
	a.addPruneJob("mail", a.inUpdate(a.mailbox.Prune))
	return nil
}

func mailAccount(cfg *config.Config) mailbox.Account {
	return mailbox.Account{
		URL: cfg.Mail.URL, Username: cfg.Mail.Username, Password: cfg.Mail.Password.Reveal(), CAFile: cfg.Mail.CAFile,
	}
}

func (a *app) mailHealth(ctx context.Context) (web.Part, error) {
	if a.mailbox == nil {
		return web.Part{Kind: "mail", Off: true}, nil
	}
	health, err := a.mailbox.Health(ctx)
	return web.Part{Kind: "mail", Untried: !health.Tried, Fault: health.Fault, Since: health.Since}, err
}
