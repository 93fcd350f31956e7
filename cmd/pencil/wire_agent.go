package main

import (
	"context"
	"log/slog"

	"pencil/agent"
	"pencil/internal/assist"
	"pencil/internal/config"
	"pencil/internal/llm"
	"pencil/internal/roster"
	"pencil/store"
)

func (a *app) wireAgent(ctx context.Context) error {
	options := agent.Options{DB: a.db, Bus: a.bus, Planner: a.planner, ReasoningEffort: a.cfg.Model.ReasoningEffort, Log: a.log}
	if a.cfg.Model.BaseURL != "" {
		client, err := newModel(a.cfg.Model, a.log)
		if err != nil {
			return err
		}
		options.Model = client
	}
	a.agent = agent.New(options)
	if err := a.db.Update(ctx, func(tx *store.Tx) error { return roster.Seed(tx, assistantSeeds(a.cfg.Assistants)) }); err != nil {
		return err
	}
	a.addWorker("agent", a.agent.Serve)
	a.addJob("scheduled tasks", a.cfg.Schedule.Expire, a.agent.Tick)
	a.addPruneJob("conversations", a.inUpdate(func(tx *store.Tx) error { return tx.PruneAgent(tx.Now().Add(-assist.KeepFor)) }))
	return nil
}

func newModel(m config.Model, log *slog.Logger) (*llm.Client, error) {
	return llm.New(llm.Settings{
		BaseURL: m.BaseURL, Model: m.Name, APIKey: m.APIKey.Reveal(), Provider: m.Provider, Timeout: m.Timeout,
		ContextTokens: m.ContextTokens, ReasoningEffort: m.ReasoningEffort, Vision: m.Vision, Log: log,
	})
}

func assistantSeeds(configured []config.Assistant) (seeds []assist.Assistant) {
	for _, c := range configured {
		seed := assist.Assistant{
			Name: c.Name, DisplayName: c.DisplayName, Description: c.Description, Instructions: c.Instructions,
			Model: c.Model, Email: c.Email, Schedule: c.Schedule.String(),
		}
		for _, action := range c.QuickActions {
			seed.QuickActions = append(seed.QuickActions, assist.QuickAction(action))
		}
		seeds = append(seeds, seed)
	}
	return seeds
}
