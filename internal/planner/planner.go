// Package planner holds the use cases of events, and is the one door to them.
// Each change is committed, in the caller's transaction, with its history row,
// its idempotency key and its outbox rows. A refusal has written nothing.
package planner

import (
	"time"

	"pencil/internal/cronspec"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/outbox"
	"pencil/internal/when"
	"pencil/store"
)

// Options are the configured rules.
type Options struct {
	ExpireAfter      time.Duration
	ArchiveAfter     time.Duration
	SyncCoordination bool          // agreed favours go on the calendar too
	Digest           cronspec.Spec // when the morning digest goes, for those who chose no time
}

// Planner is safe for concurrent use: all its state is in the database.
type Planner struct{ options Options }

// New returns a planner that follows options.
func New(options Options) *Planner { return &Planner{options: options} }

// Actor is who gives a command, and through which door.
type Actor struct {
	Member event.MemberID
	Source event.Source
	// Key, if set, makes the command idempotent: given again, it changes nothing.
	Key string
	// Place, if set, is the chat where the command was given. It gets the card unless it shows it already.
	Place outbox.Place
	// SentAt is when their words were written, which "tomorrow" counts from. Zero is now.
	SentAt time.Time
}

// Outcome is what a command led to.
type Outcome struct {
	Event      event.Event
	Occurrence event.Occurrence // the date of a series that it concerned; otherwise Whole
	Repeated   bool             // the key had been used, so nothing changed
	Duplicate  bool             // the proposed event was there already, so nothing changed
}

// Changed is published on the bus after each change to an event.
type Changed struct {
	Event  event.Event
	Record event.Record // zero when only its trouble with the calendar, or who was reminded, changed
}

// work is one use case under way.
type work struct {
	Options
	tx    *store.Tx
	home  household.Household
	now   time.Time // in the household's zone
	actor Actor
	// listed says that the caller shows what any owner or member may settle, so that needs no cards.
	listed bool
	// corrects says that people were told of an end which this change takes back, so they hear of it however small it is.
	corrects bool
}

func (p *Planner) begin(tx *store.Tx, actor Actor) (*work, error) {
	home, err := household.Load(tx)
	if err != nil {
		return nil, err
	}
	return &work{Options: p.options, tx: tx, home: home, now: tx.Now().In(home.Zone), actor: actor}, nil
}

// command runs a person's command at most once for its key.
func (p *Planner) command(tx *store.Tx, actor Actor, do func(*work, event.Person) (Outcome, error)) (outcome Outcome, err error) {
	w, err := p.begin(tx, actor)
	if err != nil {
		return outcome, err
	}
	m, found := w.home.Member(actor.Member)
	if !found {
		return outcome, fault.New(fault.Forbidden, "household.unknown_member")
	}
	if actor.Key == "" {
		return do(w, m.Person())
	}
	key := "command:" + actor.Key
	if id, done, err := tx.Done(key); err != nil {
		return outcome, err
	} else if done {
		e, err := tx.Event(event.ID(id))
		return Outcome{Event: e, Repeated: true}, err
	}
	if outcome, err = do(w, m.Person()); err == nil {
		_, err = tx.MarkDone(key, int64(outcome.Event.ID))
	}
	return outcome, err
}

// reading is how the actor's words for a time are read.
func (w *work) reading(hint string) when.Options {
	now := w.now
	if !w.actor.SentAt.IsZero() {
		now = w.actor.SentAt.In(w.home.Zone)
	}
	return when.Options{Now: now, Locale: w.home.LocaleOf(w.actor.Member), Hint: hint}
}

// Reading returns the options with which the planner would read an actor's words for a time.
func (p *Planner) Reading(tx *store.Tx, actor Actor) (when.Options, error) {
	w, err := p.begin(tx, actor)
	if err != nil {
		return when.Options{}, err
	}
	return w.reading(""), nil
}
