package web

import (
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/planner"
	"pencil/internal/when"
)

func (r *router) agendaRoutes() {
	handle(r, route{"GET /v1/agenda", "getAgenda", "List what is agreed or pencilled in", forWalls}, (*call).getAgenda)
	handle(r, route{"GET /v1/free", "getFreeTime", "List when people are free", forWalls}, (*call).getFreeTime)
	handle(r, route{"GET /v1/when", "readWhen", "Show how words for a time are read", forWalls}, (*call).readWhen)
}

// Window chooses days, and whose they are.
type Window struct {
	From    time.Time        `query:"from" timeFormat:"2006-01-02" doc:"The first day. Default: today"`
	To      time.Time        `query:"to" timeFormat:"2006-01-02" doc:"The day after the last. Default: a week after from"`
	When    string           `query:"when" doc:"Words in place of from and to" example:"next week"`
	Members []event.MemberID `query:"member_id" maxItems:"100" doc:"Default: the whole household"`
}

// window returns the stretch that a request means, and any length of time that its words name.
func (c *call) window(in Window) (window event.Span, length time.Duration, err error) {
	for _, id := range in.Members {
		if _, err := c.Home.Require(id); err != nil {
			return window, 0, err
		}
	}
	if in.When != "" {
		options, err := c.opts.Planner.Reading(c.tx, c.actor())
		if err != nil {
			return window, 0, err
		}
		options.Past = true
		read, err := when.Parse(in.When, options)
		return read.Window, read.Length, err
	}
	if in.From.IsZero() {
		in.From = c.Now
	}
	if in.To.IsZero() {
		in.To = in.From.AddDate(0, 0, 7)
	}
	if window = event.Days(in.From, in.To); window.Length() <= 0 {
		return window, 0, fault.New(fault.Invalid, "api.bad_window")
	}
	return window, 0, nil
}

type agendaJSON struct {
	Window  Span        `json:"window"`
	Heading string      `json:"heading"`
	Entries []entryJSON `json:"entries" nullable:"false" doc:"In order, all-day ones first"`
}

func (c *call) getAgenda(in *Window) (agendaJSON, error) {
	window, _, err := c.window(*in)
	if err != nil {
		return agendaJSON{}, err
	}
	return c.agenda(window, in.Members)
}

func (c *call) agenda(window event.Span, people []event.MemberID) (agendaJSON, error) {
	from, to := window.In(c.Home.Zone)
	entries, err := c.opts.Planner.Agenda(c.tx, from, to)
	entries = slices.DeleteFunc(entries, func(e planner.Entry) bool { return !e.People.Involves(people...) })
	return agendaJSON{Window: c.span(window), Heading: c.Period(from, to), Entries: each(entries, c.entry)}, err
}

type freeInput struct {
	Window
	Minutes int `query:"minutes" minimum:"1" maximum:"1440" doc:"The shortest stretch worth listing. Default: 30"`
}

type freeJSON struct {
	Window  Span   `json:"window"`
	Heading string `json:"heading"`
	Free    []Span `json:"free" nullable:"false" doc:"Whole days are searched from 8:00 to 21:00"`
}

func (c *call) getFreeTime(in *freeInput) (freeJSON, error) {
	window, length, err := c.window(in.Window)
	if err != nil {
		return freeJSON{}, err
	}
	if in.Minutes != 0 {
		length = time.Duration(in.Minutes) * time.Minute
	}
	return c.free(planner.FreeQuery{Window: window, Length: length, People: in.Members})
}

func (c *call) free(query planner.FreeQuery) (freeJSON, error) {
	spans, err := c.opts.Planner.Free(c.tx, query)
	return freeJSON{Window: c.span(query.Window), Heading: c.Period(query.Window.In(c.Home.Zone)), Free: each(spans, c.span)}, err
}

type whenInput struct {
	Text       string           `query:"text" required:"true" example:"Dentist Friday 3pm"`
	Event      event.ID         `query:"event_id" doc:"Read the text as a new time for this event"`
	Occurrence event.Occurrence `query:"occurrence"`
}

type readingJSON struct {
	Span
	Title    string `json:"title" doc:"The text without the words for the time"`
	Period   bool   `json:"period" doc:"A week or month with no day: it suits an agenda, but not a booking"`
	Rule     string `json:"rule,omitzero" doc:"Its RRULE"`
	RuleText string `json:"rule_text,omitzero" example:"Every Monday"`
	Other    *Span  `json:"other_reading,omitzero"`
}

func (c *call) readWhen(in *whenInput) (out readingJSON, err error) {
	read, err := c.read(in)
	if err != nil {
		return out, err
	}
	out = readingJSON{
		Span: c.span(read.Span), Title: read.Title, Period: read.Period, Rule: read.Rule,
		RuleText: c.Repeat(event.Details{Facts: event.Facts{Span: read.Span}, Rule: read.Rule, Zone: c.Home.Zone.String()}, c.Home.Zone, c.Now),
	}
	if read.Other != nil {
		out.Other = new(c.span(read.Other.Span))
	}
	return out, nil
}

func (c *call) read(in *whenInput) (when.Result, error) {
	options, err := c.opts.Planner.Reading(c.tx, c.actor())
	if err != nil {
		return when.Result{}, err
	}
	if in.Event == 0 {
		return when.Find(in.Text, options)
	}
	card, err := c.opts.Planner.Card(c.tx, in.Event, in.Occurrence)
	if err != nil {
		return when.Result{}, err
	}
	options.Hint = card.Facts.Title
	return when.Move(in.Text, card.Facts.Span, options)
}
