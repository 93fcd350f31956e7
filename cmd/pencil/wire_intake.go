package main

import (
	"context"
	"log/slog"

	"pencil/internal/config"
	"pencil/internal/intake"
	"pencil/internal/intake/extract"
	"pencil/internal/llm"
)

func (a *app) wireIntake(context.Context) error {
	reader, err := newReader(a.cfg, a.log)
	if err != nil {
		return err
	}
	a.intake = intake.New(intake.Options{
		DB: a.db, Bus: a.bus, Planner: a.planner, Model: reader.Model, Transcriber: reader.Transcriber, Log: a.log,
	})
	a.addWorker("intake", a.intake.Serve)
	a.addPruneJob("intake", a.inUpdate(a.intake.Prune))
	return nil
}

// newReader returns a reader with those of the model and the transcription server that are configured.
func newReader(cfg *config.Config, log *slog.Logger) (reader extract.Reader, err error) {
	if cfg.Model.BaseURL != "" {
		if reader.Model, err = newModel(cfg.Model, log); err != nil {
			return reader, err
		}
	}
	if t := cfg.Transcription; t.BaseURL != "" {
		reader.Transcriber, err = llm.NewTranscriber(llm.Settings{
			BaseURL: t.BaseURL, Model: t.Name, APIKey: t.APIKey.Reveal(), Timeout: cfg.Model.Timeout, Log: log,
		})
	}
	return reader, err
}
