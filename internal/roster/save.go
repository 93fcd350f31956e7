package roster

import (
	"cmp"
	"net/mail"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pencil/internal/assist"
	"pencil/internal/cronspec"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/store"
)

// The limits on assistants. Lengths are in characters.
const (
	maxAssistants   = 20
	maxQuickActions = 8
	maxName         = 40
	maxLine         = 300
	maxInstructions = 2000
)

// Save replaces an assistant's profile or, if it has no id, adds it. Owners and members may.
func Save(tx *store.Tx, by event.MemberID, a assist.Assistant, words *i18n.Printer) (assist.Assistant, error) {
	home, err := household.Load(tx)
	if err != nil {
		return a, err
	}
	if editor, err := home.Require(by); err != nil || !editor.Role.Edits() {
		return a, cmp.Or(err, fault.New(fault.Forbidden, "assistant.not_allowed"))
	}
	old := assist.Assistant{Maker: by}
	if a.ID != 0 {
		if old, err = Stored(tx, a.ID); err != nil {
			return a, err
		}
	}
	a.Name, a.Shipped, a.Maker, a.ScheduledUntil = strings.ToLower(strings.TrimSpace(a.Name)), old.Shipped, old.Maker, old.ScheduledUntil
	if old.Shipped {
		a.Name = old.Name
	}
	if a.Schedule != old.Schedule {
		a.Maker, a.ScheduledUntil = by, tx.Now()
	}
	a = a.Unsaid(words)
	if err := save(tx, &a); err != nil {
		return a, err
	}
	a, err = Get(tx, a.ID, words)
	tx.Publish(assist.AssistantStatus{Assistant: a.ID, Status: a.Status})
	return a, err
}

func save(tx *store.Tx, a *assist.Assistant) error {
	if err := check(*a); err != nil {
		return err
	}
	all, err := tx.Assistants()
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(all, func(other assist.Assistant) bool { return other.Name == a.Name && other.ID != a.ID }):
		return fault.New(fault.Conflict, "assistant.name_taken", "Name", a.Name)
	case a.ID == 0 && len(all) >= maxAssistants:
		return fault.New(fault.TooMuch, "assistant.too_many", "Limit", maxAssistants)
	}
	return tx.SaveAssistant(a)
}

func check(a assist.Assistant) error {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_ ", r)
	}
	if a.Name == "" || strings.ContainsFunc(a.Name, odd) {
		return fault.New(fault.Invalid, "assistant.bad_name", "Name", a.Name)
	}
	type field struct {
		name, value string
		limit       int
	}
	fields := []field{
		{"name", a.Name, maxName}, {"display_name", a.DisplayName, maxName}, {"description", a.Description, maxLine},
		{"instructions", a.Instructions, maxInstructions}, {"model", a.Model, maxLine}, {"email", a.Email, maxLine},
	}
	for _, action := range a.QuickActions {
		if strings.TrimSpace(action.Label) == "" || strings.TrimSpace(action.Prompt) == "" || len(a.QuickActions) > maxQuickActions {
			return fault.New(fault.Invalid, "assistant.bad_quick_actions", "Name", a.Name, "Limit", maxQuickActions)
		}
		fields = append(fields, field{"label", action.Label, maxName}, field{"prompt", action.Prompt, maxInstructions})
	}
	for _, f := range fields {
		if utf8.RuneCountInString(f.value) > f.limit {
			return fault.New(fault.TooMuch, "assistant.too_long", "Name", a.Name, "Field", f.name, "Limit", f.limit)
		}
	}
	if parsed, err := mail.ParseAddress(a.Email); a.Email != "" && (err != nil || parsed.Address != a.Email) {
		return fault.New(fault.Invalid, "assistant.bad_email", "Email", a.Email)
	}
	if _, err := cronspec.Parse(a.Schedule); a.Schedule != "" && err != nil {
		return fault.New(fault.Invalid, "assistant.bad_schedule", "Schedule", a.Schedule)
	}
	return nil
}
