package web

import (
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/planner"
)

func (r *router) eventRoutes() {
	handle(r, route{"GET /v1/events", "listEvents", "List events, newest first", forWalls}, (*call).listEvents)
	handle(r, route{"POST /v1/events", "proposeEvent", "Pencil in an event, or ask someone", creates}, (*call).proposeEvent)
	handle(r, route{"POST /v1/events/bulk", "answerEvents", "Confirm or decline several events", 0}, (*call).answerEvents)
	handle(r, route{"GET /v1/events/{id}", "getEvent", "Get an event, or one date of a series", forWalls}, (*call).getEvent)
	handle(r, route{"GET /v1/events/{id}/history", "getHistory", "List an event's changes, oldest first", forWalls}, (*call).getHistory)
	handle(r, route{"GET /v1/events/{id}/suggestions", "suggestTimes", "Suggest free times to move to", 0}, (*call).suggestTimes)
	handle(r, route{"POST /v1/events/{id}/{action}", "actOnEvent", "Answer or change an event", 0}, (*call).actOnEvent)
	handle(r, route{"GET /v1/pending", "getPending", "List all that is yet to be settled", forWalls}, (*call).getPending)
}

type listEventsInput struct {
	Paging
	States []event.State  `query:"state" enum:"needs_confirmation,pending,confirmed,declined,cancelled" doc:"Default: the first three"`
	Member event.MemberID `query:"member_id" doc:"Only what takes this member's time"`
}

type eventList struct {
	Events []eventJSON `json:"events" nullable:"false"`
	Next   string      `json:"next_cursor,omitzero"`
}

func (c *call) listEvents(in *listEventsInput) (out eventList, err error) {
	if _, err := c.Home.Require(in.Member); in.Member != 0 && err != nil {
		return out, err
	}
	if len(in.States) == 0 {
		in.States = []event.State{event.NeedsConfirmation, event.Pending, event.Confirmed}
	}
	var found []event.Event
	for before := event.ID(in.Cursor); len(found) < in.probe(); {
		batch, err := c.tx.EventsIn(in.States, before, in.probe())
		if err != nil {
			return out, err
		}
		for _, e := range batch {
			if before = e.ID; in.Member == 0 || e.Details().People.Involves(in.Member) {
				found = append(found, e)
			}
		}
		if len(batch) < in.probe() {
			break
		}
	}
	found, out.Next = page(in.Paging, found, func(e event.Event) event.ID { return e.ID })
	out.Events, err = eachOrFail(found, func(e event.Event) (eventJSON, error) { return c.event(e.ID, event.Whole) })
	return out, err
}

type proposal struct {
	Title    string `json:"title,omitzero" doc:"With no when, the words for the time are found in here" example:"Dentist"`
	When     string `json:"when,omitzero" example:"Friday 3pm"`
	Location string `json:"location,omitzero"`
	Ask      string `json:"ask,omitzero" doc:"A member's name, or anyone"`
	For      string `json:"for,omitzero" doc:"Members' names" example:"Mia and Leo"`
	Hold     bool   `json:"hold,omitzero" doc:"Keep the time free for now"`
}

func (c *call) proposeEvent(in *body[proposal]) (eventJSON, error) {
	return c.outcome(c.opts.Planner.Propose(c.tx, c.actor(), planner.Proposal(in.Body)))
}

func (c *call) outcome(outcome planner.Outcome, err error) (eventJSON, error) {
	if err != nil {
		return eventJSON{}, err
	}
	e, err := c.event(outcome.Event.ID, outcome.Occurrence)
	e.Duplicate = outcome.Duplicate
	return e, err
}

type eventInput struct {
	ID         event.ID         `path:"id"`
	Occurrence event.Occurrence `query:"occurrence" doc:"One date of a series, as an agenda gives it"`
}

func (c *call) getEvent(in *eventInput) (eventJSON, error) { return c.event(in.ID, in.Occurrence) }

type byID[ID ~int64] struct {
	ID ID `path:"id" minimum:"1"`
}

type historyList struct {
	History []recordJSON `json:"history" nullable:"false"`
}

func (c *call) getHistory(in *byID[event.ID]) (historyList, error) {
	if _, err := c.tx.Event(in.ID); err != nil {
		return historyList{}, err
	}
	records, err := c.tx.History(in.ID)
	return historyList{each(records, c.record)}, err
}

type suggestionList struct {
	Suggestions []Span `json:"suggestions" nullable:"false"`
}

func (c *call) suggestTimes(in *eventInput) (suggestionList, error) {
	spans, err := c.opts.Planner.Suggest(c.tx, c.me.ID, in.ID, in.Occurrence)
	return suggestionList{each(spans, c.span)}, err
}

// eventActions are those of actInput.
var eventActions = []event.Action{
	event.Yes, event.No, event.Counter, event.Confirm, event.Decline, event.Modify, event.Keep, event.Withdraw,
	event.Reschedule, event.Cancel, event.HandBack, event.HandOver, event.AskAgain, event.Undo,
}

type actInput struct {
	ID     event.ID     `path:"id"`
	Action event.Action `path:"action" enum:"yes,no,counter,confirm,decline,modify,keep,withdraw,reschedule,cancel,hand_back,hand_over,ask_again,undo"` //nolint:lll // a tag cannot be split
	Body   *terms
}

type terms struct {
	Version      int              `json:"version,omitzero" doc:"As the person saw it. A stale one is refused."`
	Occurrence   event.Occurrence `json:"occurrence,omitzero" doc:"Alone, it means only that date of a series"`
	Scope        event.Scope      `json:"scope,omitzero" enum:"one,rest,all"`
	When         string           `json:"when,omitzero" doc:"4pm keeps the day, and Friday the hour"`
	Span         *chosenSpan      `json:"span,omitzero" doc:"In place of when, such as one of the suggestions"`
	OtherReading bool             `json:"other_reading,omitzero" doc:"In place of when"`
	Title        *string          `json:"title,omitzero"`
	Location     *string          `json:"location,omitzero"`
	For          *string          `json:"for,omitzero" doc:"Members' names"`
	Ask          string           `json:"ask,omitzero" doc:"For hand_over: a member's name. Default: anyone"`
}

type chosenSpan struct {
	_      struct{}  `additionalProperties:"true"` // so that a Span can be sent back whole
	Start  time.Time `json:"start"`
	End    time.Time `json:"end"`
	AllDay bool      `json:"all_day,omitzero"`
}

const maxYearsAhead = 20

func (s chosenSpan) stored() event.Span {
	if s.AllDay {
		return event.Days(s.Start, s.End)
	}
	return event.Span{Start: s.Start.Truncate(time.Second).UTC(), End: s.End.Truncate(time.Second).UTC()}
}

func (c *call) actOnEvent(in *actInput) (eventJSON, error) {
	t := given(in.Body)
	request := planner.Request{
		Event: in.ID, Version: t.Version, Action: in.Action, Occurrence: t.Occurrence, Scope: t.Scope,
		When: t.When, OtherReading: t.OtherReading, Title: t.Title, Location: t.Location, For: t.For, Ask: t.Ask,
	}
	if t.Span != nil {
		span := t.Span.stored()
		if span.Length() <= 0 || span.End.After(span.Start.AddDate(1, 0, 0)) || span.Start.After(c.Now.AddDate(maxYearsAhead, 0, 0)) {
			return eventJSON{}, fault.New(fault.Invalid, "api.bad_span", "Limit", maxYearsAhead)
		}
		request.Span = &span
	}
	return c.outcome(c.opts.Planner.Act(c.tx, c.actor(), request))
}

type bulkAnswer struct {
	Action   event.Action `json:"action" enum:"confirm,decline,yes,no" doc:"Either word of a pair answers both asks and pending events"`
	IDs      []event.ID   `json:"ids" minItems:"1" maxItems:"100" uniqueItems:"true" nullable:"false"`
	Versions []int        `json:"versions,omitempty" doc:"One for each id, as the person saw it"`
}

type outcomeJSON struct {
	ID     event.ID   `json:"id"`
	OK     bool       `json:"ok"`
	Status int        `json:"status" doc:"As the single action would have answered"`
	Type   string     `json:"type,omitzero"`
	Detail string     `json:"detail,omitzero" doc:"Why it was refused"`
	Event  *eventJSON `json:"event,omitzero" doc:"As it stands now"`
}

type outcomeList struct {
	Outcomes []outcomeJSON `json:"outcomes" nullable:"false"`
}

func (c *call) answerEvents(in *body[bulkAnswer]) (out outcomeList, err error) {
	asked := in.Body
	if asked.Versions != nil && len(asked.Versions) != len(asked.IDs) {
		return out, fault.New(fault.Invalid, "api.versions_mismatch")
	}
	seen := each(asked.IDs, func(id event.ID) planner.Seen { return planner.Seen{Event: id} })
	for i, version := range asked.Versions {
		seen[i].Version = version
	}
	refusals, err := c.opts.Planner.AnswerAll(c.tx, c.actor(), seen, asked.Action == event.Confirm || asked.Action == event.Yes)
	if err != nil {
		return out, err
	}
	for i, id := range asked.IDs {
		outcome := outcomeJSON{ID: id, OK: true, Status: 200}
		if refusal := fault.As(refusals[i]); refusal != nil {
			outcome = outcomeJSON{ID: id, Status: statusOf(refusal), Type: problemType(refusal), Detail: c.Explain(refusal)}
		}
		if e, err := c.event(id, event.Whole); err == nil {
			outcome.Event = &e
		} else if !fault.Is(err, fault.NotFound) {
			return out, err
		}
		out.Outcomes = append(out.Outcomes, outcome)
	}
	return out, nil
}

type pendingJSON struct {
	Open       []eventJSON `json:"open" nullable:"false" doc:"Somebody has to answer; see waits_on_me"`
	NeedsCover []eventJSON `json:"needs_cover" nullable:"false" doc:"Handed back, and nobody is being asked any more"`
	NotSettled []eventJSON `json:"not_settled" nullable:"false" doc:"Expired, with its date still to come"`
	Undoable   []eventJSON `json:"undoable" nullable:"false" doc:"The reader's decisions that can still be taken back"`
}

func (c *call) getPending(*nothing) (out pendingJSON, err error) {
	pending, err := c.opts.Planner.Pending(c.tx)
	if err != nil {
		return out, err
	}
	for list, cards := range map[*[]eventJSON][]planner.Card{
		&out.Open: pending.Open, &out.NeedsCover: pending.NeedsCover, &out.NotSettled: pending.NotSettled,
	} {
		if *list, err = eachOrFail(cards, c.waiting); err != nil {
			return out, err
		}
	}
	decided, err := c.tx.WatchedEvents()
	if err != nil {
		return out, err
	}
	decided = slices.DeleteFunc(decided, func(e event.Event) bool { return e.Undo == nil || e.Undo.By != c.me.ID })
	out.Undoable, err = eachOrFail(decided, func(e event.Event) (eventJSON, error) { return c.event(e.ID, event.Whole) })
	out.Undoable = slices.DeleteFunc(out.Undoable, func(e eventJSON) bool { return e.UndoUntil.IsZero() })
	return out, err
}

// waiting describes a whole series, unless only one of its dates waits.
func (c *call) waiting(card planner.Card) (eventJSON, error) {
	if card.Scope != event.One {
		card.Occurrence = event.Whole
	}
	return c.event(card.Event.ID, card.Occurrence)
}
