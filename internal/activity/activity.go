// Package activity reads the household's feed, which merges the changes to events with what tasks did.
package activity

import (
	"slices"

	"pencil/internal/assist"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/present"
	"pencil/store"
)

// Page returns a page of the feed, newest first. The last line's Cursor gives the next page.
func Page(tx *store.Tx, after assist.ActivityCursor, limit int, words *i18n.Printer) ([]assist.Activity, error) {
	lines, err := tx.Activities(after.Activity, limit)
	if err != nil {
		return nil, err
	}
	records, err := tx.RecentHistory(after.Record, limit)
	if err != nil {
		return nil, err
	}
	var page []assist.Activity
	for len(page) < limit && len(lines)+len(records) > 0 {
		var next assist.Activity
		if len(records) == 0 || len(lines) > 0 && !lines[0].At.Before(records[0].At) {
			next, after.Activity, lines = lines[0], lines[0].Cursor.Activity, lines[1:]
		} else {
			next, after.Record, records = assist.ActivityOf(records[0]), records[0].ID, records[1:]
		}
		next.Cursor = after
		page = append(page, next)
	}
	return page, Word(tx, page, words)
}

// Word sets the Text of each activity, in the reader's language.
func Word(tx *store.Tx, activities []assist.Activity, words *i18n.Printer) error {
	home, err := household.Load(tx)
	if err != nil {
		return err
	}
	reader := present.Reader{Printer: words, Home: home, Now: tx.Now().In(home.Zone)}
	assistants, err := tx.Assistants()
	for i, a := range activities {
		if a.Record != nil {
			activities[i].Text = reader.Record(*a.Record)
			continue
		}
		who := words.Say("activity.gone")
		if at := slices.IndexFunc(assistants, func(other assist.Assistant) bool { return other.ID == a.Assistant }); at >= 0 {
			who = assistants[at].In(words).DisplayName
		}
		if a.Routine != "" {
			a.Subject = a.Routine.Task(words).Name
		}
		activities[i].Text = words.Say("activity."+string(a.Kind), "Who", who, "What", a.Subject)
	}
	return err
}
