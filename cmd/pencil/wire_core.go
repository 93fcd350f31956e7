package main

import (
	"context"
	"time"

	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/internal/planner"
	"pencil/store"
)

// wireCore seeds the household, and builds the planner with its timed jobs.
func (a *app) wireCore(ctx context.Context) error {
	if err := a.db.Update(ctx, a.seedHousehold); err != nil {
		return err
	}
	a.planner = planner.New(planner.Options{
		ExpireAfter:      a.cfg.Expiry.After,
		ArchiveAfter:     a.cfg.Expiry.ArchiveAfter,
		SyncCoordination: a.cfg.Events.SyncCoordination,
		Digest:           a.cfg.Schedule.Digest,
	})
	if err := a.db.Update(ctx, a.planner.FollowCoordination); err != nil {
		return err
	}
	a.addJob("expire", a.cfg.Schedule.Expire, a.inUpdate(a.planner.Tick))
	a.addJob("remind", a.cfg.Schedule.Expire, a.inUpdate(a.planner.Remind))
	a.addPruneJob("planner", a.inUpdate(a.planner.Prune))
	if !a.cfg.Telegram.Token.IsSet() {
		a.log.Warn(i18n.For(a.cfg.Locale).Say("serve.no_token"))
	}
	return nil
}

func (a *app) seedHousehold(tx *store.Tx) error {
	zone, err := a.zoneToSeed(tx)
	if err != nil {
		return err
	}
	seeds := household.Seeds{Zone: zone, Locale: a.cfg.Locale, Groups: a.cfg.Telegram.Groups}
	for _, m := range a.cfg.Members {
		seeds.Members = append(seeds.Members, member.Member{Name: m.Name, Role: event.Role(m.Role), TelegramID: m.TelegramID, Email: m.Email})
	}
	return household.Seed(tx, seeds)
}

// zoneToSeed takes the machine's zone only at the first start, so that neither a
// laptop on a journey nor a move to a server on UTC shifts the household.
func (a *app) zoneToSeed(tx *store.Tx) (string, error) {
	const key = "configured_timezone"
	last, err := tx.Setting(key)
	if err != nil || last == a.cfg.Timezone.String() || last != "" && a.cfg.ZoneIsMachines {
		return last, err
	}
	return a.cfg.Timezone.String(), tx.SetSetting(key, a.cfg.Timezone.String())
}

// zone is the household's time zone as it stands, or the configured one while the database fails.
func (a *app) zone() *time.Location {
	home, err := store.Read(context.Background(), a.db, household.Load)
	if err != nil {
		return a.cfg.Timezone
	}
	return home.Zone
}
