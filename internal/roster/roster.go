// Package roster keeps the household's assistants: their profiles, and what each is doing.
package roster

import (
	"slices"

	"pencil/internal/assist"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/store"
)

// List returns every assistant with its status, in the reader's language. The default is first.
func List(tx *store.Tx, words *i18n.Printer) ([]assist.Assistant, error) {
	all, err := tx.Assistants()
	for i := 0; i < len(all) && err == nil; i++ {
		all[i] = all[i].In(words)
		all[i].Status, err = Status(tx, all[i].ID)
	}
	return all, err
}

// Get returns one of List. Zero is the default.
func Get(tx *store.Tx, id assist.AssistantID, words *i18n.Printer) (assist.Assistant, error) {
	a, err := Stored(tx, id)
	if err != nil {
		return a, err
	}
	a.Status, err = Status(tx, a.ID)
	return a.In(words), err
}

// Stored returns an assistant as it is stored, with no status and in no language. Zero is the default.
func Stored(tx *store.Tx, id assist.AssistantID) (assist.Assistant, error) {
	all, err := tx.Assistants()
	if err != nil {
		return assist.Assistant{}, err
	}
	at := slices.IndexFunc(all, func(a assist.Assistant) bool { return a.ID == id || id == 0 && a.Name == assist.DefaultAssistant })
	if at < 0 {
		return assist.Assistant{}, fault.New(fault.NotFound, "assistant.unknown")
	}
	return all[at], nil
}

// Status says what an assistant is doing, going by its runs.
func Status(tx *store.Tx, id assist.AssistantID) (assist.Activeness, error) {
	open, err := tx.Runs(assist.RunFilter{Assistant: id, Open: true})
	switch {
	case err != nil:
		return "", err
	case slices.ContainsFunc(open, func(r assist.Run) bool { return r.Status != assist.Paused }):
		return assist.AssistantWorking, nil
	case len(open) > 0:
		return assist.AssistantPaused, nil
	}
	last, err := tx.Runs(assist.RunFilter{Assistant: id, TasksOnly: true, Limit: 1})
	if len(last) > 0 && last[0].Status == assist.Failed {
		return assist.AssistantError, nil
	}
	return assist.AssistantIdle, err
}
