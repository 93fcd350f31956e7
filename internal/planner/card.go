package planner

import (
	"cmp"
	"slices"

	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/ics"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/store"
)

// seriesClashDays is how far ahead the dates of a proposed series are checked for clashes.
const seriesClashDays = 8 * 7

// Card is all that is shown of an event, or of one date of a series. It comes from stored state alone.
type Card struct {
	Event event.Event
	Home  household.Household
	// State is the event's, except that a skipped date is Cancelled, and a date
	// that the open offer does not concern is Confirmed.
	State event.State
	// Offer is the open offer, if it concerns this date.
	Offer *event.Offer
	// Facts are as proposed while Offer is set, and otherwise as agreed or last proposed.
	// For a whole series they are those of its next date.
	Facts event.Facts
	Was   *event.Facts // as agreed, while Offer would change them
	// Occurrence is the date of an agreed series that Facts describe. Scope is One
	// when the card, or its offer, is about that date alone.
	Occurrence event.Occurrence
	Scope      event.Scope
	Series     bool   // it is agreed and repeats, so a change must say which dates it is for
	Rule       string // the RRULE to describe, if any

	Expired bool // an offer here got no answer, and nothing has settled it
	Passed  bool // what expired is past, so AskAgain needs a new time
	Blocked bool // another date of the series has a change waiting, so this one has no buttons

	Clashes []Entry
	Gap     bool             // it is for a child, and no free adult is responsible
	Trouble *outbox.Sentence // why the calendar does not have it yet

	situation event.Situation
}

// Buttons lists the actions that the card offers to any of its readers: one in a private chat, all in a group.
func (c Card) Buttons(readers ...member.Member) []event.Action {
	if c.Blocked {
		return nil
	}
	people := make([]event.Person, len(readers))
	for i, m := range readers {
		people[i] = m.Person()
	}
	return slices.DeleteFunc(c.Event.Buttons(c.situation, people...), func(action event.Action) bool {
		return action == event.AskAgain && !c.Expired || c.State != c.Event.State && action != event.Undo
	})
}

// Allows reports whether a member may take an action, whether or not it has a button.
func (c Card) Allows(m member.Member, action event.Action) bool {
	c.situation.By = m.Person()
	return c.State == c.Event.State && c.Event.Check(action, c.situation) == nil
}

// ChangeAction is the action by which a member gives new terms as things stand, or "" if they cannot.
func (c Card) ChangeAction(m member.Member) event.Action {
	for _, action := range []event.Action{event.Counter, event.Modify, event.Reschedule, event.AskAgain} {
		if c.Allows(m, action) {
			return action
		}
	}
	return ""
}

// shows reports whether an entry is among the dates that the card is about.
func (c Card) shows(entry Entry) bool {
	return entry.Event == c.Event.ID && (c.Scope != event.One || entry.Occurrence == c.Occurrence)
}

// Card returns what is shown of an event; with an occurrence, of that date of a series.
func (p *Planner) Card(tx *store.Tx, id event.ID, occurrence event.Occurrence) (Card, error) {
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return Card{}, err
	}
	e, err := tx.Event(id)
	if err != nil {
		return Card{}, err
	}
	return w.card(e, occurrence)
}

func (w *work) card(e event.Event, occurrence event.Occurrence) (card Card, err error) {
	card = w.bareCard(e, occurrence)
	if card.Trouble, err = w.tx.SyncTrouble(e.ID); err != nil {
		return card, err
	}
	if card.State.Closed() || card.Offer != nil && card.Offer.Removes || !card.Facts.Span.End.After(w.now) {
		return card, nil
	}
	err = w.warn(&card)
	return card, err
}

// bareCard is a card without its warnings, which need other events to be read.
func (w *work) bareCard(e event.Event, occurrence event.Occurrence) Card {
	e = w.withoutBygones(e)
	details := e.Details()
	card := Card{Event: e, Home: w.home, State: e.State, Scope: event.All, Rule: details.Rule, Series: e.Agreed != nil && details.Repeats()}
	skipped, _ := details.Exception(occurrence)
	if _, exists := ics.At(details, occurrence); card.Series && occurrence != event.Whole && (exists || skipped.Skipped) {
		card.Scope = event.One
	} else { // the series has moved since the card was posted
		occurrence = event.Whole
	}
	if skipped.Skipped && card.Scope == event.One {
		card.situation, _ = w.situation(e, occurrence, event.All)
		card.State = event.Cancelled
	} else {
		card.situation, _ = w.situation(e, occurrence, card.Scope)
	}
	card.Facts, card.Occurrence = card.situation.Facts, card.situation.Occurrence

	switch offer := cmp.Or(e.Offer, e.Unanswered(occurrence)); {
	case offer == nil || card.State != e.State:
	case e.Offer == nil:
		card.Expired, card.Passed = true, !offer.Facts.Span.Due(w.home.Zone).After(w.now)
	case offer.Concerns(occurrence):
		card.Offer, card.Facts, card.Was = offer, offer.Facts, about("", *offer).Was
		card.Occurrence, card.Scope = offer.Occurrence, offer.Scope
		card.Rule = cmp.Or(offer.Details().Rule, card.Rule)
	default:
		if plain, had := e.WithoutCoverCall(); had {
			return w.bareCard(plain, occurrence)
		}
		card.State, card.Blocked, card.Expired = event.Confirmed, true, e.Unanswered(occurrence) != nil
	}
	return card
}

// warn finds a card's clashes and its gap in cover.
func (w *work) warn(card *Card) error {
	dates := []ics.Instance{{Facts: card.Facts}}
	from, to := card.Facts.Span.In(w.home.Zone)
	if card.Offer != nil && card.Offer.Series != nil {
		to = from.AddDate(0, 0, seriesClashDays)
		dates = w.expand(card.Event.ID, card.Offer.Details(), from, to)
	}
	if !blocks(card.Facts) {
		return nil
	}
	others, err := w.entries(from, event.Earlier(to, from.AddDate(0, 0, seriesClashDays)))
	for _, other := range others {
		if card.Event.Kind == event.Feed && other.standsIn(card.Facts) {
			card.Clashes, card.Gap = nil, other.Pencilled && w.gap(card.Facts, nil)
			return err
		}
		clashes := func(date ics.Instance) bool { return clash(date.Facts, other.Facts) }
		known := func(seen Entry) bool { return seen.Event == other.Event }
		if !card.shows(other) && slices.ContainsFunc(dates, clashes) && !slices.ContainsFunc(card.Clashes, known) {
			card.Clashes = append(card.Clashes, other)
		}
	}
	awaitsTaker := card.Offer != nil && card.Facts.People.Responsible == 0
	card.Gap = !awaitsTaker && w.gap(card.Facts, card.Clashes)
	return err
}
