package eval

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/i18n"
	"pencil/internal/ics"
	"pencil/internal/planner"
	"pencil/store"
)

// laterDates is how many dates of a series, after its first, can be checked.
const laterDates = 5

// proposals returns every open offer in the household.
func (h *home) proposals(tx *store.Tx) (found []proposal, err error) {
	pending, err := h.planner.Pending(tx)
	for _, card := range pending.Open {
		found = append(found, h.proposal(card.Event))
	}
	return found, err
}

func (h *home) proposal(e event.Event) proposal {
	offer := e.Offer
	p := proposal{Hold: e.Kind == event.Hold, Cancel: offer.Removes}
	if e.Agreed != nil {
		p.Event = e.Agreed.Title
		if e.Agreed.Repeats() && offer.Scope == event.One {
			p.Occurrence, _ = h.wallTimes(offer.Was.Span)
		}
	}
	if offer.Removes {
		return p
	}
	if offer.Asks {
		p.Ask = cmp.Or(h.Name(offer.WaitsOn), planner.Anyone)
	}
	if offer.Facts.Title != offer.Was.Title {
		p.Title = offer.Facts.Title
	}
	if offer.Facts.Location != offer.Was.Location {
		p.Location = offer.Facts.Location
	}
	if !slices.Equal(offer.Facts.People.For, offer.Was.People.For) {
		p.For = strings.Join(h.Names(offer.Facts.People.For), ", ")
	}
	if !offer.Facts.Span.Equal(offer.Was.Span) {
		p.Start, p.End = h.wallTimes(offer.Facts.Span)
	}
	for last := offer.Facts.Span; offer.Series != nil && len(p.Then) < laterDates; {
		_, end := last.In(h.Zone)
		next, more := ics.Next(offer.Details(), end, h.Zone)
		if !more {
			break
		}
		start, _ := h.wallTimes(next.Span)
		p.Then, last = append(p.Then, start), next.Span
	}
	return p
}

// wallTimes writes a span as a case does: all-day spans as their first and last dates.
func (h *home) wallTimes(span event.Span) (start, end string) {
	from, to := span.In(h.Zone)
	if span.AllDay {
		return from.Format(time.DateOnly), to.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	return from.Format(wallLayout), to.Format(wallLayout)
}

// reply returns the answer to a turn as its reader sees it, with the cards and lists drawn in.
func (h *home) reply(tx *store.Tx, turn assist.Run) (string, error) {
	messages, err := tx.Messages(turn.Conversation, assist.MaxMessages)
	if err != nil {
		return "", err
	}
	var lines []string
	for _, message := range messages {
		if message.Run != turn.ID || message.Role != assist.FromAssistant {
			continue
		}
		lines = append(lines, message.Text)
		for _, exhibit := range message.Exhibits {
			shown, err := h.shown(tx, exhibit)
			if err != nil {
				return "", err
			}
			for _, facts := range shown {
				span := i18n.For(h.Locale).Span(facts.Span, h.Zone, tx.Now())
				lines = append(lines, strings.TrimSpace(facts.Title+" "+span+" "+facts.Location))
			}
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n")), nil
}

func (h *home) shown(tx *store.Tx, x assist.Exhibit) (shown []event.Facts, err error) {
	switch x.Kind {
	case assist.Agenda:
		entries, err := h.planner.Agenda(tx, x.From, x.To)
		for _, entry := range entries {
			shown = append(shown, entry.Facts)
		}
		return shown, err
	case assist.FreeTime:
		spans, err := h.planner.Free(tx, planner.FreeQuery{Window: x.Window(h.Zone), Length: x.Length, People: x.People})
		for _, span := range spans {
			shown = append(shown, event.Facts{Span: span})
		}
		return shown, err
	default:
		card, err := h.planner.Card(tx, x.Event, x.Occurrence)
		return []event.Facts{card.Facts}, err
	}
}
