package web

import (
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/internal/present"
)

// Span is a stretch of time in the household's zone.
type Span struct {
	Start    time.Time `json:"start"`
	End      time.Time `json:"end" doc:"Exclusive. An all-day span runs from midnight to midnight."`
	AllDay   bool      `json:"all_day"`
	FirstDay string    `json:"first_day" format:"date"`
	LastDay  string    `json:"last_day" format:"date" doc:"Inclusive"`
	When     string    `json:"when" example:"Sat, May 2 · 10:00–11:00 AM"`
}

func (c *call) span(span event.Span) Span {
	start, end := span.In(c.Home.Zone)
	start, end = c.writable(start), c.writable(end)
	last := start
	if end.After(start) {
		last = end.Add(-time.Nanosecond)
	}
	return Span{
		Start: start, End: end, AllDay: span.AllDay, FirstDay: start.Format(time.DateOnly), LastDay: last.Format(time.DateOnly),
		When: c.When(span),
	}
}

// writable moves an instant into the household's zone, and into the years that JSON has. Some apps write "for ever" as the year 9999.
func (c *call) writable(at time.Time) time.Time {
	switch at = at.In(c.Home.Zone); {
	case at.Year() > 9999:
		return time.Date(9999, time.December, 31, 23, 59, 59, 0, c.Home.Zone)
	case at.Year() < 0:
		return time.Date(0, time.January, 1, 0, 0, 0, 0, c.Home.Zone)
	}
	return at
}

// Facts is what holds for a single event, or for one date of a series.
type Facts struct {
	Title    string `json:"title"`
	Location string `json:"location,omitzero"`
	Notes    string `json:"notes,omitzero"`
	Span
	Transparent bool             `json:"transparent" doc:"Shown, but it blocks no time"`
	Responsible event.MemberID   `json:"responsible_id,omitzero"`
	Asker       event.MemberID   `json:"asker_id,omitzero"`
	For         []event.MemberID `json:"for_ids" nullable:"false"`
	Attending   []event.MemberID `json:"member_ids" nullable:"false" doc:"Whose time it takes. With nobody, it is everyone's."`
	NeedsCover  bool             `json:"needs_cover"`
}

func (c *call) facts(facts event.Facts) Facts {
	people := facts.People
	return Facts{
		Title: c.Title(facts), Location: facts.Location, Notes: facts.Notes, Span: c.span(facts.Span), Transparent: facts.Transparent,
		Responsible: people.Responsible, Asker: people.Asker, For: orEmpty(people.For), Attending: orEmpty(people.Attending()),
		NeedsCover: people.NeedsCover,
	}
}

type eventJSON struct {
	ID      event.ID    `json:"id"`
	Version int         `json:"version"`
	Kind    event.Kind  `json:"kind" enum:"own,ask,hold,found,phone,feed"`
	State   event.State `json:"state" enum:"needs_confirmation,pending,confirmed,declined,cancelled"`
	Facts
	Was *Facts `json:"was,omitzero" doc:"As agreed, while a change is proposed"`

	Series     bool             `json:"series" doc:"It is agreed and repeats"`
	Rule       string           `json:"rule,omitzero" doc:"Its RRULE"`
	Occurrence event.Occurrence `json:"occurrence,omitzero" doc:"The date of a series that is described"`
	Scope      event.Scope      `json:"scope" enum:"all,one,rest" doc:"Which dates this card, or its proposed change, is about"`

	WaitsOn   event.MemberID `json:"waits_on_id,omitzero" doc:"Absent when it is settled, or waits on anyone"`
	WaitsOnMe bool           `json:"waits_on_me"`
	Cancels   bool           `json:"cancels" doc:"What is proposed is a cancellation"`
	Expired   bool           `json:"expired"`
	Duplicate bool           `json:"duplicate,omitzero" doc:"In answer to a proposal: it was there already, so nothing changed"`
	Archived  bool           `json:"archived"`
	Gap       bool           `json:"gap" doc:"It is for a child, and no free adult is responsible"`
	Clashes   []entryJSON    `json:"clashes" nullable:"false"`
	Other     *Span          `json:"other_reading,omitzero" doc:"A second reading of its time; choose it by change_action"`
	ChangedAt time.Time      `json:"changed_at"`
	UndoUntil time.Time      `json:"undo_until,omitzero"`

	Actions      []event.Action `json:"actions" nullable:"false" doc:"All that the reader may do now"`
	ChangeAction event.Action   `json:"change_action,omitzero" doc:"The action by which the reader gives new terms"`
	Buttons      []buttonJSON   `json:"buttons" nullable:"false" doc:"The actions that the card offers, in order"`
	Text         cardText       `json:"text"`
}

type cardText struct {
	State    string   `json:"state"`
	Status   string   `json:"status" doc:"The badge, the state and whose turn it is"`
	When     string   `json:"when" doc:"With the place"`
	Struck   bool     `json:"struck"`
	Details  []string `json:"details" nullable:"false" doc:"Repetition, people, what would change, origin and notes"`
	Warnings []string `json:"warnings" nullable:"false"`
}

type buttonJSON struct {
	Action     event.Action `json:"action"`
	Label      string       `json:"label"`
	NeedsTerms bool         `json:"needs_terms" doc:"Ask for a time or other new terms first"`
	Scopes     []scopeJSON  `json:"scopes,omitempty" doc:"Ask first which dates it is for"`
}

type scopeJSON struct {
	Scope event.Scope `json:"scope"`
	Label string      `json:"label"`
}

// event returns an event, or one date of a series, as the visitor sees it.
func (c *call) event(id event.ID, occurrence event.Occurrence) (eventJSON, error) {
	card, err := c.opts.Planner.Card(c.tx, id, occurrence)
	if err != nil {
		return eventJSON{}, err
	}
	e, words := card.Event, c.Card(card)
	out := eventJSON{
		ID: e.ID, Version: e.Version, Kind: e.Kind, State: card.State, Facts: c.facts(card.Facts), Was: c.formerFacts(card.Was),
		Series: card.Series, Rule: card.Rule, Occurrence: card.Occurrence, Scope: card.Scope,
		Expired: card.Expired, Archived: e.Archived, Gap: card.Gap, Clashes: each(card.Clashes, c.entry), ChangedAt: e.ChangedAt,
		Actions: orEmpty(card.Buttons(c.me)), ChangeAction: card.ChangeAction(c.me),
		Text: cardText{
			State: c.Say("show.state_" + string(card.State)), Status: words.Status, When: words.When,
			Struck: words.Struck, Details: orEmpty(words.Details), Warnings: orEmpty(words.Warnings),
		},
	}
	out.Buttons = each(out.Actions, func(action event.Action) buttonJSON { return c.button(card, action) })
	for _, action := range eventActions {
		if !slices.Contains(out.Actions, action) && !card.Blocked && card.Allows(c.me, action) {
			out.Actions = append(out.Actions, action)
		}
	}
	if slices.Contains(out.Actions, event.Undo) {
		out.UndoUntil = e.ChangedAt.Add(event.UndoWindow)
	}
	if offer := card.Offer; offer != nil {
		out.WaitsOn, out.WaitsOnMe, out.Cancels = offer.WaitsOn, e.WaitsOn(c.me.Person()), offer.Removes
		if offer.Other != nil {
			out.Other = new(c.span(offer.Other.Span))
		}
	}
	return out, nil
}

func (c *call) formerFacts(was *event.Facts) *Facts {
	if was == nil {
		return nil
	}
	return new(c.facts(*was))
}

func (c *call) button(card planner.Card, action event.Action) buttonJSON {
	button := buttonJSON{Action: action, Label: c.Label(card, action)}
	switch action {
	case event.Counter, event.Modify, event.Reschedule:
		button.NeedsTerms = true
	case event.AskAgain:
		button.NeedsTerms = card.Passed
	}
	if card.Series && slices.Contains([]event.Action{event.Reschedule, event.Cancel, event.HandBack, event.HandOver}, action) {
		button.Scopes = each([]event.Scope{event.One, event.Rest, event.All}, func(scope event.Scope) scopeJSON {
			return scopeJSON{Scope: scope, Label: c.Say("api.scope_" + string(scope))}
		})
	}
	return button
}

type entryJSON struct {
	Event      event.ID         `json:"event_id"`
	Version    int              `json:"version"`
	Occurrence event.Occurrence `json:"occurrence,omitzero"`
	Kind       event.Kind       `json:"kind"`
	State      event.State      `json:"state"`
	Origin     string           `json:"origin,omitzero" doc:"The calendar, feed, mail or file that it came from"`
	Facts
	Repeats   bool   `json:"repeats"`
	Pencilled bool   `json:"pencilled" doc:"Not agreed: a new event, or the proposed time of a move, whose old time is listed too"`
	Clash     bool   `json:"clash"`
	Gap       bool   `json:"gap"`
	Badge     string `json:"badge"`
	Status    string `json:"status"`
	People    string `json:"people,omitzero"`
	Warning   string `json:"warning,omitzero"`
}

func (c *call) entry(e planner.Entry) entryJSON {
	out := entryJSON{
		Event: e.Event, Version: e.Version, Occurrence: e.Occurrence, Kind: e.Kind, State: e.State, Origin: e.Origin, Facts: c.facts(e.Facts),
		Repeats: e.Repeats, Pencilled: e.Pencilled, Clash: e.Clash, Gap: e.Gap, Warning: c.Warning(e),
		Badge: present.Icon(e.State), Status: c.Say("show.state_" + string(e.State)), People: c.List(c.Home.Names(e.People.Attending())),
	}
	if e.State.Open() && !e.Pencilled {
		out.Status = c.Say("show.change_waiting")
	}
	return out
}

type recordJSON struct {
	ID         int64            `json:"id"`
	Event      event.ID         `json:"event_id"`
	Version    int              `json:"version"`
	At         time.Time        `json:"at"`
	By         event.MemberID   `json:"by_id,omitzero"`
	Source     event.Source     `json:"source" enum:"telegram,web,calendar,mail,scheduler"`
	Action     event.Action     `json:"action"`
	From       event.State      `json:"from,omitzero"`
	To         event.State      `json:"to"`
	Occurrence event.Occurrence `json:"occurrence,omitzero"`
	Facts      Facts            `json:"facts"`
	Was        *Facts           `json:"was,omitzero"`
	Text       string           `json:"text"`
	AtText     string           `json:"at_text"`
}

func (c *call) record(r event.Record) recordJSON {
	return recordJSON{
		ID: r.ID, Event: r.Event, Version: r.Version, At: r.At, By: r.By, Source: r.Source, Action: r.Action, From: r.From, To: r.To,
		Occurrence: r.Occurrence, Facts: c.facts(r.Facts), Was: c.formerFacts(r.Was),
		Text: c.Record(r), AtText: c.moment(r.At),
	}
}

func (c *call) moment(at time.Time) string { return c.Moment(at.In(c.Home.Zone), c.Now) }
