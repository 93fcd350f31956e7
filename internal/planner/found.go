package planner

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/store"
)

// Outside is the source that a draft comes from.
type Outside struct {
	Actor  // who brought it in, if anyone; its Place and Key are not used
	Origin string
	// Made are the events that it has pencilled in so far. Its other drafts are not repeats of them.
	Made []event.ID
	// Says is all of its drafts. An event whose own time is among them has not moved.
	Says []finding.Draft
}

// taking is one draft being held against the calendar.
type taking struct {
	*work
	Outside
	finding.Draft
}

func (p *Planner) taking(tx *store.Tx, from Outside, draft finding.Draft) (*taking, error) {
	w, err := p.begin(tx, Actor{Member: from.Member, Source: from.Source})
	if err != nil {
		return nil, err
	}
	w.listed = true
	return &taking{w, from, draft}, nil
}

// Take pencils in what outside text says: a new event, or a proposed change to one. It never
// changes what is agreed. It posts no card except to an adult whose own turn it becomes: the caller shows the rest.
func (p *Planner) Take(tx *store.Tx, from Outside, draft finding.Draft) (finding.Finding, error) {
	t, err := p.taking(tx, from, draft)
	if err != nil {
		return finding.Finding{}, err
	}
	return t.conclude(t.take)
}

// Settle answers an Unsure finding with an index of its Choices, finding.AddAsNew or finding.Ignore.
func (p *Planner) Settle(tx *store.Tx, from Outside, unsure finding.Finding, choice int) (finding.Finding, error) {
	t, err := p.taking(tx, from, unsure.Draft)
	if err != nil {
		return unsure, err
	}
	switch m, _ := t.home.Member(from.Member); {
	case !m.Role.Edits():
		return unsure, fault.New(fault.Forbidden, "event.cannot_add")
	case unsure.Outcome != finding.Unsure:
		return unsure, fault.New(fault.Conflict, "event.stale")
	case choice < finding.Ignore || choice >= len(unsure.Choices) || choice == finding.AddAsNew && !t.Dated():
		return unsure, fault.New(fault.Invalid, "intake.no_such_choice")
	}
	settled, err := t.conclude(func() (finding.Finding, error) {
		switch choice {
		case finding.Ignore:
			return finding.Finding{Outcome: finding.Dismissed}, nil
		case finding.AddAsNew:
			return t.pencil()
		}
		return t.applyTo(unsure.Choices[choice])
	})
	settled.Index = unsure.Index
	return settled, err
}

// conclude runs a decision, turns its refusal into an outcome, and remembers what the draft led to.
func (t *taking) conclude(decide func() (finding.Finding, error)) (f finding.Finding, err error) {
	err = t.tx.Try(func() (err error) {
		f, err = decide()
		return err
	})
	if f.Draft = t.Draft; fault.As(err) != nil {
		f.Outcome, f.Reason = finding.Refused, new(finding.Note(err))
		return f, nil
	}
	if err != nil || f.Outcome == finding.Unsure {
		return f, err
	}
	if f.Outcome != finding.Unmatched {
		err = t.tx.SetMark(t.digest(), finding.Mark{Target: f.Target})
	}
	if f.Outcome == finding.Known && t.Intent == finding.Move && t.Dated() && err == nil { // so is a reminder of its new day
		reminder := *t
		reminder.Intent, reminder.Was = finding.Announce, nil
		err = t.tx.SetMark(reminder.digest(), finding.Mark{Target: f.Target})
	}
	if t.UID == "" || err != nil {
		return f, err
	}
	last, _, err := t.tx.Mark(t.uidKey(t.Occurrence))
	last.Event, last.Sequence = cmp.Or(f.Event, last.Event), max(t.Sequence, last.Sequence)
	return f, cmp.Or(err, t.tx.SetMark(t.uidKey(t.Occurrence), last))
}

func (t *taking) uidKey(occurrence event.Occurrence) string {
	return fmt.Sprintf("uid:%d:%s", occurrence, t.UID)
}

// digest is the same for drafts that say the same, so that one is known again after its event was renamed or moved.
func (t *taking) digest() string {
	d := t.Details
	said := []any{t.Intent, t.UID, t.Sequence, t.Occurrence, keywords(d.Title), d.Span.Start.Unix(), d.Span.End.Unix(), d.Rule}
	if t.Was != nil {
		said = append(said, t.Was.Start.Unix())
	}
	if t.UID != "" {
		said = append(said, d.Location, len(d.Exceptions))
	} else if !t.Dated() && t.Was == nil { // "practice is cancelled" is news again on another day
		said = append(said, t.Written.In(t.home.Zone).Format(time.DateOnly), t.Words)
	}
	return fmt.Sprintf("said:%x", sha256.Sum256(fmt.Append(nil, said)))
}

func (t *taking) take() (finding.Finding, error) {
	if mark, said, err := t.tx.Mark(t.digest()); err != nil || said {
		return t.again(mark.Target, err)
	}
	if t.UID != "" {
		if f, decided, err := t.byUID(); decided || err != nil {
			return f, err
		}
	}
	targets, settled, err := t.byTitle()
	switch {
	case err != nil:
		return finding.Finding{}, err
	case settled:
		return t.again(targets[0], nil)
	case len(targets) == 1:
		return t.applyTo(targets[0])
	case len(targets) > 1:
		return finding.Finding{Outcome: finding.Unsure, Choices: targets[:min(len(targets), maxChoices)]}, nil
	case t.Dated():
		return t.pencil()
	}
	return finding.Finding{Outcome: finding.Unmatched}, nil
}

// maxChoices is the most events that a question offers.
const maxChoices = 5

// byUID decides for a draft whose UID has been seen, in outside text or on a calendar.
func (t *taking) byUID() (f finding.Finding, decided bool, err error) {
	own, seen, ownErr := t.tx.Mark(t.uidKey(t.Occurrence))
	series, _, seriesErr := t.tx.Mark(t.uidKey(event.Whole))
	synced, err := t.tx.EventWithUID(t.UID)
	target := finding.Target{Event: cmp.Or(own.Event, series.Event, synced), Occurrence: t.Occurrence}
	switch {
	case cmp.Or(err, ownErr, seriesErr) != nil:
		return f, false, cmp.Or(err, ownErr, seriesErr)
	case seen && (t.Sequence < own.Sequence || t.Sequence == own.Sequence && own.Event == 0): // overtaken, or its cancellation came first
		return finding.Finding{Outcome: finding.Known, Target: target}, true, nil
	case target.Event == 0:
		return f, false, nil
	}
	f, err = t.applyTo(target)
	return f, true, err
}

// again is the finding for what was said before. Silence settles nothing, so what had expired is asked afresh.
func (t *taking) again(target finding.Target, err error) (finding.Finding, error) {
	known := finding.Finding{Outcome: finding.Known, Target: target}
	if err != nil || target.Event == 0 {
		return known, err
	}
	e, err := t.tx.Event(target.Event)
	offer := e.Unanswered(target.Occurrence)
	if err != nil || offer == nil || e.Offer != nil || e.Kind != event.Found && offer.By != 0 ||
		t.Intent == finding.Cancel && e.Agreed == nil || !offer.Facts.Span.Due(t.home.Zone).After(t.now) {
		return known, err
	}
	command := event.Command{Situation: t.nobody(), Action: event.AskAgain}
	command.Card = target.Occurrence
	return t.do(e, command)
}

// nobody is outside text as the rules see it: it may propose, and no turn is ever its own.
func (t *taking) nobody() event.Situation {
	return event.Situation{By: event.Person{Role: event.Member}, Now: t.now, Adults: t.home.Adults()}
}

func (t *taking) pencil() (finding.Finding, error) {
	offer := event.Offer{Scope: event.All, Facts: t.Details.Facts, Series: seriesOf(t.Details), Other: t.Other, Quote: t.Quote}
	offer.Facts.People = event.People{For: t.home.ChildrenIn(offer.Facts.Title)}
	slices.Sort(offer.Facts.People.For)
	e := event.New(event.Found, t.Member, offer, t.now)
	e.Origin = t.Origin
	outcome, err := t.create(e)
	return finding.Finding{Outcome: finding.Pencilled, Target: finding.Target{Event: outcome.Event.ID}}, err
}

// seriesOf is the repetition of an event, as an offer holds it.
func seriesOf(details event.Details) *event.Details {
	if !details.Repeats() {
		return nil
	}
	details.Facts = event.Facts{}
	return &details
}

// do commits a command that only proposes.
func (t *taking) do(was event.Event, command event.Command) (finding.Finding, error) {
	next, err := was.Do(command)
	if err != nil {
		return finding.Finding{Target: finding.Target{Event: was.ID}}, err
	}
	record := about(command.Action, *next.Offer)
	f := finding.Finding{Outcome: finding.Changed, Target: finding.Target{Event: was.ID, Occurrence: shownAt(record)}}
	if next.Agreed == nil && command.Action == event.AskAgain {
		f.Outcome = finding.Pencilled
	}
	return f, t.commit(was, &next, record)
}
