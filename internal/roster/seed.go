package roster

import (
	"encoding/json"
	"slices"
	"strings"

	"pencil/internal/assist"
	"pencil/store"
)

// shipped names the assistants that need no set-up, the default first.
var shipped = []string{assist.DefaultAssistant, assist.PlannerAssistant}

// Seed adds the shipped assistants and applies those of the config. An entry is applied
// when it is new or has changed, so what people edit or remove afterwards stands.
func Seed(tx *store.Tx, configured []assist.Assistant) error {
	for _, name := range shipped {
		if err := seed(tx, "shipped_assistant:", assist.Assistant{Name: name}); err != nil {
			return err
		}
	}
	for _, a := range configured {
		a.Name = strings.ToLower(a.Name)
		if err := seed(tx, "configured_assistant:", a); err != nil {
			return err
		}
	}
	return nil
}

func seed(tx *store.Tx, keyPrefix string, a assist.Assistant) error {
	entry, err := json.Marshal(a)
	if err != nil {
		return err
	}
	if applied, err := tx.Setting(keyPrefix + a.Name); err != nil || applied == string(entry) {
		return err
	}
	all, err := tx.Assistants()
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(all, func(stored assist.Assistant) bool { return stored.Name == a.Name }); at >= 0 {
		a.ID = all[at].ID
	}
	a.Shipped, a.ScheduledUntil = slices.Contains(shipped, a.Name), tx.Now()
	if err := save(tx, &a); err != nil {
		return err
	}
	return tx.SetSetting(keyPrefix+a.Name, string(entry))
}
