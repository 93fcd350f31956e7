package event

import (
	"slices"
	"time"

	"pencil/internal/fault"
)

// Action is something that a person does to an event.
type Action string

// The actions. Their names are in callback data, routes and history.
const (
	Yes           Action = "yes"
	No            Action = "no"
	Counter       Action = "counter"
	Confirm       Action = "confirm"
	Decline       Action = "decline"
	Modify        Action = "modify"
	Keep          Action = "keep"
	Withdraw      Action = "withdraw"
	Reschedule    Action = "reschedule"
	Cancel        Action = "cancel"
	HandBack      Action = "hand_back"
	HandOver      Action = "hand_over"      // ask someone else to be responsible
	ProposeCancel Action = "propose_cancel" // all that a model or a mail can do toward Cancel
	AskAgain      Action = "ask_again"
	Undo          Action = "undo"
)

// transition is one row of the state machine.
type transition struct {
	from   State
	action Action
	to     State // an event with an agreed version returns to Confirmed when an offer is dropped
	may    guard
	effect effect
	button guard // when the card shows it; otherwise it is reached by words
}

// anyState marks the rows whose guard alone decides, and whose effect sets the next state.
const anyState State = ""

var transitions = []transition{
	{NeedsConfirmation, Yes, Confirmed, theirTurn, accept, always},
	{NeedsConfirmation, No, Declined, theirTurn, refuse, always},
	{NeedsConfirmation, Counter, Pending, theirTurn, counter, always},
	{NeedsConfirmation, Modify, NeedsConfirmation, theirOffer, correct, never},
	{NeedsConfirmation, Withdraw, Cancelled, theirOffer, drop, always},

	{Pending, Confirm, Confirmed, theirTurn, accept, always},
	{Pending, Decline, Cancelled, theirTurn, drop, isNew},
	{Pending, Modify, Pending, mayModify, counter, always},
	{Pending, Keep, Confirmed, mayKeep, drop, always},
	{Pending, Withdraw, Cancelled, mayWithdraw, drop, isNew},

	{Confirmed, Yes, Confirmed, mayCover, cover, always},
	{Confirmed, Reschedule, Pending, mayEdit, propose, always},
	{Confirmed, Cancel, Cancelled, mayEdit, cancel, always},
	{Confirmed, HandBack, NeedsConfirmation, mayHandBack, handBack, always},
	{Confirmed, HandOver, NeedsConfirmation, mayEdit, handOver, never},
	{Confirmed, ProposeCancel, Pending, mayEdit, proposeCancel, never},

	{anyState, AskAgain, anyState, mayAskAgain, askAgain, always},
	{anyState, Undo, anyState, mayUndo, undo, always},
}

// Situation is who is acting on which date of an event, and when.
type Situation struct {
	By  Person
	Now time.Time
	// Occurrence and Facts are the date in question, as agreed. They matter only while no offer is open.
	Occurrence Occurrence
	Facts      Facts
	// Card is the occurrence that was named. Unlike Occurrence, it is Whole for all of a series.
	Card Occurrence
	// Adults are all who can be asked.
	Adults []Person
}

// Command is an action with what it needs.
type Command struct {
	Situation
	Action Action
	Scope  Scope
	Change Change
	// Revise returns the agreed version with an accepted offer applied, or nil
	// when nothing of it is left. It is passed in since it has to expand a series.
	Revise func(Details, Offer) (*Details, error)
}

// Change is the new terms of a Counter, Modify, Reschedule or HandOver.
type Change struct {
	Facts  *Facts   // in place of the present ones
	Series *Details // a new rule, if any
	Other  *Reading
	Quote  string
	Ask    MemberID // for HandOver; nobody means anyone
}

// Buttons lists, in the card's order, the actions that it offers to any of its readers.
func (e Event) Buttons(s Situation, readers ...Person) []Action {
	var actions []Action
	for _, t := range transitions {
		if t.leaves(e) && t.button(e, s) && t.heldByAny(e, s, readers) {
			actions = append(actions, t.action)
		}
	}
	return actions
}

// Check returns the refusal that an action would meet, or nil if it is allowed.
func (e Event) Check(action Action, s Situation) error {
	_, err := e.find(action, s)
	return err
}

// Do returns the event after a command, or the reason why it is refused.
func (e Event) Do(c Command) (Event, error) {
	t, err := e.find(c.Action, c.Situation)
	if err != nil {
		return e, err
	}
	next := e.Next(c.Now)
	next.State = t.to
	if err := t.effect(&next, e, c); err != nil {
		return e, err
	}
	if slices.Contains(decisions, c.Action) {
		e.Undo = nil
		next.Undo = &Decision{By: c.By.ID, Before: e}
	}
	return next, nil
}

// decisions are the actions that Undo takes back.
var decisions = []Action{Yes, No, Confirm, Decline, Keep, Withdraw, Cancel, HandBack}

// Next starts the following version. It makes the buttons of earlier ones stale.
func (e Event) Next(now time.Time) Event {
	e.Version++
	e.ChangedAt = now.UTC()
	e.Unchanged, e.Undo, e.Nudged, e.Reminded, e.Archived = 0, nil, false, nil, false
	return e
}

// Answer is the action that "yes" or "no" means as things stand.
func (e Event) Answer(yes bool) Action {
	switch {
	case e.State == Pending && yes:
		return Confirm
	case e.State == Pending:
		return Decline
	case yes:
		return Yes
	default:
		return No
	}
}

func (t transition) leaves(e Event) bool {
	return e.Kind != Feed && (t.from == e.State || t.from == anyState)
}

func (e Event) find(action Action, s Situation) (transition, error) {
	at := slices.IndexFunc(transitions, func(t transition) bool { return t.action == action && t.leaves(e) })
	switch {
	case e.Kind == Feed:
		return transition{}, fault.New(fault.Forbidden, "event.read_only", "Feed", e.Origin)
	case at < 0:
		return transition{}, fault.New(fault.Conflict, "event.not_now")
	case transitions[at].may(e, s):
		return transitions[at], nil
	case transitions[at].heldByAny(e, s, s.Adults): // someone else's, as against nobody's
		return transition{}, fault.New(fault.Forbidden, "event.not_yours")
	default:
		return transition{}, fault.New(fault.Conflict, "event.not_now")
	}
}

func (t transition) heldByAny(e Event, s Situation, people []Person) bool {
	return slices.ContainsFunc(people, func(p Person) bool {
		s.By = p
		return t.may(e, s)
	})
}
