// Package event holds an event and the state machine that moves it. It is pure:
// it does no I/O and has no clock of its own.
package event

import (
	"slices"
	"time"
)

// ID names an event. Ids are never used twice.
type ID int64

// State is where an event stands.
type State string

// The five states.
const (
	NeedsConfirmation State = "needs_confirmation"
	Pending           State = "pending"
	Confirmed         State = "confirmed"
	Declined          State = "declined"
	Cancelled         State = "cancelled"
)

// Open reports whether somebody has yet to answer.
func (s State) Open() bool { return s == NeedsConfirmation || s == Pending }

// Closed reports whether the event will not take place.
func (s State) Closed() bool { return s == Declined || s == Cancelled }

// Kind is how an event began.
type Kind string

// The kinds of event.
const (
	Own   Kind = "own"   // somebody's own
	Ask   Kind = "ask"   // a favour asked of someone
	Hold  Kind = "hold"  // time kept free for now
	Found Kind = "found" // read from a mail or a file
	Phone Kind = "phone" // made in a calendar app
	Feed  Kind = "feed"  // from a read-only feed
)

// Event is something that the household has agreed on, or is asked to.
type Event struct {
	ID      ID  `json:"-"`
	Version int `json:"version"`
	// Unchanged counts the latest versions that left the terms as they were,
	// such as one No to an ask to anyone. Their buttons still hold.
	Unchanged int       `json:"unchanged,omitzero"`
	Kind      Kind      `json:"kind"`
	State     State     `json:"state"`
	Maker     MemberID  `json:"maker,omitzero"`
	Origin    string    `json:"origin,omitzero"`     // the calendar, feed, mail or file that it came from
	SplitFrom ID        `json:"split_from,omitzero"` // the series whose earlier dates it holds
	ChangedAt time.Time `json:"changed_at"`

	Agreed  *Details `json:"agreed,omitzero"`  // nil until somebody says yes; kept after Cancel
	Offer   *Offer   `json:"offer,omitzero"`   // set exactly while the state is open
	Dropped *Offer   `json:"dropped,omitzero"` // an event that was never agreed, as last offered
	Expired bool     `json:"expired,omitzero"` // Dropped got no answer, so it is not settled
	Lapsed  []Offer  `json:"lapsed,omitempty"` // the changes to Agreed that got no answer and are not settled, oldest first

	Undo     *Decision  `json:"undo,omitzero"`
	Nudged   bool       `json:"nudged,omitzero"`
	Reminded []MemberID `json:"reminded,omitempty"` // whom the nudge has reached
	Archived bool       `json:"archived,omitzero"`
}

// Decision is the last answer given, kept while it can be undone.
type Decision struct {
	By      MemberID `json:"by"`
	Before  Event    `json:"before"`
	SplitTo ID       `json:"split_to,omitzero"` // the event that it split off
}

// Scope says which dates of a series something applies to.
type Scope string

// The scopes. An event that does not repeat has only All.
const (
	All  Scope = "all"
	One  Scope = "one"
	Rest Scope = "rest" // that occurrence and those after it
)

// Offer is a new event, or a change to an agreed one, that waits for a yes.
type Offer struct {
	By MemberID `json:"by,omitzero"` // nobody for a mail or a file
	// WaitsOn is whose turn it is. With nobody, an ask waits on any other adult
	// and anything else on any owner or member.
	WaitsOn MemberID   `json:"waits_on,omitzero"`
	Asks    bool       `json:"asks,omitzero"`     // it asks a favour, so it needs confirmation
	Refused []MemberID `json:"refused,omitempty"` // who has said No to an ask to anyone

	Occurrence Occurrence `json:"occurrence,omitzero"` // the date of a series that Was and Facts describe
	Scope      Scope      `json:"scope,omitzero"`
	Was        Facts      `json:"was,omitzero"` // as agreed; unset for a new event
	Facts      Facts      `json:"facts"`        // as proposed
	Removes    bool       `json:"removes,omitzero"`

	// Series is the repetition of a new event, or a new rule for an agreed one. Its Facts are unset.
	Series *Details `json:"series,omitzero"`
	Other  *Reading `json:"other,omitzero"` // a second likely reading of the words for the time
	Quote  string   `json:"quote,omitzero"` // the line of a mail or file that it came from
}

// Reading is a time, and the rule by which it repeats, if it does.
type Reading struct {
	Span Span   `json:"span"`
	Rule string `json:"rule,omitzero"`
}

// Details is the offer as an event of its own.
func (o Offer) Details() Details {
	var details Details
	if o.Series != nil {
		details = *o.Series
	}
	details.Facts = o.Facts
	return details
}

// Concerns reports whether the offer bears on what a card at an occurrence shows.
func (o Offer) Concerns(at Occurrence) bool {
	switch {
	case at == Whole:
		return true
	case o.Scope == One:
		return at == o.Occurrence
	default:
		return o.Scope != Rest || at >= o.Occurrence
	}
}

// ShownAt is the occurrence of the offer's own card.
func (o Offer) ShownAt() Occurrence {
	if o.Scope == One {
		return o.Occurrence
	}
	return Whole
}

// Booked reports whether the event has an agreed version that still stands.
func (e Event) Booked() bool { return e.Agreed != nil && !e.State.Closed() }

// Details is the agreed version or, without one, what was last proposed.
func (e Event) Details() Details {
	switch {
	case e.Agreed != nil:
		return *e.Agreed
	case e.Offer != nil:
		return e.Offer.Details()
	default:
		return e.Dropped.Details()
	}
}

// Current reports whether a button drawn at that version still means what it said.
func (e Event) Current(version int) bool {
	return version <= e.Version && version >= e.Version-e.Unchanged
}

// WaitsOn reports whether it is p's turn to answer.
func (e Event) WaitsOn(p Person) bool {
	switch o := e.Offer; {
	case o == nil || !p.Role.Answers():
		return false
	case o.WaitsOn != 0:
		return o.WaitsOn == p.ID
	case o.Asks:
		return o.By != p.ID && !slices.Contains(o.Refused, p.ID)
	default:
		return p.Role.Edits()
	}
}

// Retraction is the action by which p takes back their own open offer.
func (e Event) Retraction(p Person) Action {
	if e.WaitsOn(p) {
		return Decline
	}
	return Withdraw
}
