package planner

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/when"
	"pencil/store"
)

// maxTextLength bounds a title or a place, in characters.
const maxTextLength = 200

// Anyone is the name that puts an ask to every other adult.
const Anyone = "anyone"

// Proposal is a request for a new event, in people's own words.
type Proposal struct {
	Title    string // with no When, the words for the time are found in here
	When     string
	Location string
	Ask      string // a member's name, Anyone, or empty for one's own event
	For      string // members' names; children named in the title count too
	Hold     bool
}

// Propose pencils in an event. If the same one is there already, that is shown instead.
// Asking someone to take an event that exists proposes them as its responsible adult.
func (p *Planner) Propose(tx *store.Tx, actor Actor, proposal Proposal) (Outcome, error) {
	return p.command(tx, actor, func(w *work, by event.Person) (Outcome, error) {
		if !by.Role.Edits() {
			return Outcome{}, fault.New(fault.Forbidden, "event.cannot_add")
		}
		asked, err := w.asked(proposal.Ask)
		if err != nil {
			return Outcome{}, err
		}
		offer, read, err := w.draft(proposal)
		if err != nil {
			return Outcome{}, err
		}
		day, err := w.entriesOn(offer.Facts.Span)
		if err != nil {
			return Outcome{}, err
		}
		switch entry, found := w.meantByAsk(day, offer, read); {
		case !found || proposal.Ask == "":
		case entry.Kind == event.Feed:
			offer = entry.asFavour(offer)
			day = slices.DeleteFunc(day, func(other Entry) bool { return other.Kind == event.Feed })
		case entry.Pencilled || entry.takenBy(asked):
			return w.showDuplicate(entry)
		default:
			request := Request{Event: entry.Event, Occurrence: entry.Occurrence, Action: event.HandOver, Ask: proposal.Ask}
			if offer.Series != nil {
				request.Scope = event.Rest
			}
			return w.act(by, request)
		}
		if at := slices.IndexFunc(day, func(entry Entry) bool { return entry.duplicates(offer) }); at >= 0 {
			return w.showDuplicate(day[at])
		}
		kind := event.Own
		offer.By, offer.WaitsOn, offer.Facts.People.Responsible = by.ID, by.ID, by.ID
		switch {
		case proposal.Ask != "" && asked != by.ID:
			kind, offer.Asks, offer.WaitsOn = event.Ask, true, asked
			offer.Facts.People.Responsible, offer.Facts.People.Asker = asked, by.ID
		case proposal.Hold:
			kind = event.Hold
		}
		return w.create(event.New(kind, by.ID, offer, w.now))
	})
}

// create commits the first version of a proposed event.
func (w *work) create(e event.Event) (Outcome, error) {
	if e.Stranded(w.home.Adults()) {
		return Outcome{}, fault.New(fault.Invalid, "event.nobody_to_ask")
	}
	err := w.commit(event.Event{}, &e, about(event.Proposed, *e.Offer))
	return Outcome{Event: e}, err
}

func (w *work) showDuplicate(entry Entry) (Outcome, error) {
	e, err := w.tx.Event(entry.Event)
	if err == nil && w.actor.Place.Chat != 0 {
		err = w.tx.QueueCard(w.actor.Place, e.ID, entry.Occurrence, w.actor.Member)
	}
	return Outcome{Event: e, Occurrence: entry.Occurrence, Duplicate: true}, err
}

// draft reads a proposal's words into an offer that has no adults in it yet.
func (w *work) draft(proposal Proposal) (offer event.Offer, read when.Result, err error) {
	title := proposal.Title
	if proposal.When == "" {
		read, err = when.Find(title, w.reading(""))
		title = read.Title
	} else {
		read, err = when.Parse(proposal.When, w.reading(title))
	}
	if err != nil {
		return offer, read, err
	}
	if proposal.Hold && strings.TrimSpace(title) == "" {
		title = i18n.For(w.home.Locale).Say("event.hold_title")
	}
	if proposal.Hold && read.PartOfDay && !read.HasEnd && read.Length == 0 && read.Rule == "" && read.Window.Start.After(w.now) {
		read.Span = read.Window // "Sunday afternoon" keeps all of it free
	}
	change, err := w.retimed(event.Facts{}, read)
	if err != nil {
		return offer, read, err
	}
	offer = event.Offer{Scope: event.All, Facts: *change.Facts, Series: change.Series, Other: change.Other}
	err = w.describe(&offer.Facts, &title, &proposal.Location, &proposal.For)
	return offer, read, err
}

// retimed is the change that gives facts the time that was read.
func (w *work) retimed(facts event.Facts, read when.Result) (event.Change, error) {
	if read.Period {
		return event.Change{}, fault.New(fault.Invalid, "event.which_day")
	}
	facts.Span = inUTC(read.Span)
	change := event.Change{Facts: &facts}
	if read.Rule != "" {
		change.Series = &event.Details{Rule: read.Rule, Zone: cmp.Or(read.Zone, w.home.Zone.String())}
	}
	if read.Other != nil {
		change.Other = &event.Reading{Span: inUTC(read.Other.Span), Rule: read.Other.Rule}
	}
	return change, nil
}

// describe sets those of the title, the place and whom it is for that are not nil.
func (w *work) describe(facts *event.Facts, title, location, forWhom *string) (err error) {
	if forWhom != nil {
		if facts.People.For, err = w.home.Listed(*forWhom); err != nil {
			return err
		}
	}
	if location != nil {
		if facts.Location, err = oneLine(*location); err != nil {
			return err
		}
	}
	if title == nil {
		return nil
	}
	named := w.home.ChildrenIn(facts.Title)
	if facts.Title, err = oneLine(*title); err != nil {
		return err
	}
	if facts.Title == "" {
		return fault.New(fault.Invalid, "event.no_title")
	}
	if forWhom != nil {
		named = nil
	}
	facts.People.For = w.withChildren(facts.People.For, named, facts.Title)
	return nil
}

// withChildren swaps the children whom an old title named for those in the new one.
func (w *work) withChildren(people, named []event.MemberID, title string) []event.MemberID {
	people = slices.DeleteFunc(slices.Clone(people), func(id event.MemberID) bool { return slices.Contains(named, id) })
	people = append(people, w.home.ChildrenIn(title)...)
	slices.Sort(people)
	return slices.Compact(people)
}

// asked returns the member whom a name asks, or nobody for Anyone.
func (w *work) asked(name string) (event.MemberID, error) {
	if name == "" || strings.EqualFold(name, Anyone) {
		return 0, nil
	}
	m, err := w.home.Named(name)
	switch {
	case err != nil:
		return 0, err
	case m.Role == event.Child:
		return 0, fault.New(fault.Invalid, "event.asked_child", "Name", m.Name)
	case !m.Role.Answers():
		return 0, fault.New(fault.Invalid, "event.asked_viewer", "Name", m.Name)
	}
	return m.ID, nil
}

// oneLine tidies a title or a place, and refuses one that is too long.
func oneLine(text string) (string, error) {
	if text = event.OneLine(text); utf8.RuneCountInString(text) > maxTextLength {
		return "", fault.New(fault.TooMuch, "event.too_long", "Limit", maxTextLength)
	}
	return text, nil
}

func inUTC(span event.Span) event.Span {
	span.Start, span.End = span.Start.UTC(), span.End.UTC()
	return span
}
