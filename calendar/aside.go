package calendar

import (
	"context"
	"errors"
	"strconv"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/store"
)

// setAside keeps, during one pull, the list of a source's objects that gave no event.
type setAside struct {
	*source

	printer *i18n.Printer
	known   map[string]calsync.Skipped
	fresh   []calsync.Skipped // the problems that are new in this pull
}

func (s *source) loadSetAside(tx *store.Tx, home household.Household) (setAside, error) {
	aside := setAside{source: s, printer: i18n.For(home.Locale), known: map[string]calsync.Skipped{}}
	list, err := tx.SkippedObjects(s.id)
	for _, skipped := range list {
		aside.known[skipped.Name] = skipped
	}
	return aside, err
}

func (a *setAside) add(tx *store.Tx, name, etag string, cause error) error {
	skipped := calsync.Skipped{Name: name, ETag: etag, Problem: a.explain(cause)}
	before, known := a.known[name]
	if known && before == skipped {
		return nil
	}
	if skipped.Problem != "" && before.Problem == "" {
		a.log.Warn("set an object aside", "object", name, "problem", skipped.Problem, "error", cause)
		a.fresh = append(a.fresh, skipped)
	}
	a.known[name] = skipped
	return tx.SetSkipped(a.id, name, &skipped)
}

func (a *setAside) clear(tx *store.Tx, name string) error {
	if _, known := a.known[name]; !known {
		return nil
	}
	delete(a.known, name)
	return tx.SetSkipped(a.id, name, nil)
}

func (a *setAside) explain(cause error) string {
	switch {
	case errors.Is(cause, errNoEvent):
		return ""
	case errors.Is(cause, davclient.ErrTooLarge):
		return a.printer.Say("calendar.object_too_large", "Limit", davclient.MaxObject>>20)
	case davclient.Status(cause) != 0:
		return a.printer.Say("calendar.object_withheld", "Status", davclient.Status(cause))
	case fault.As(cause) != nil:
		return a.printer.Explain(cause)
	}
	return a.printer.Say("calendar.object_unreadable")
}

// report tells the owners of the new problems in one message. A first sync tells nobody.
func (a *setAside) report(ctx context.Context, before calsync.Calendar) error {
	if len(a.fresh) == 0 || before.ListedAt.IsZero() {
		return nil
	}
	id := "calendar.set_aside_one"
	if len(a.fresh) > 1 {
		id = "calendar.set_aside_many"
	}
	return a.db.Update(ctx, func(tx *store.Tx) error {
		return household.TellOwners(tx, id, "Calendar", a.config.Name, "Number", strconv.Itoa(len(a.fresh)),
			"Object", shorten(a.fresh[0].Name), "Problem", a.fresh[0].Problem)
	})
}

// shorten cuts text that a server supplied to a length that suits a message.
func shorten(text string) string {
	const longest = 120
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
