package present

import (
	"slices"

	"pencil/internal/event"
	"pencil/internal/planner"
)

const maxClashes = 3 // named on a card; the rest are counted

// Card is the words on an event's card, from top to bottom.
type Card struct {
	Mark     string // 🗣 for an ask, 📅 for any other event
	Title    string
	Struck   bool   // the title and time are shown struck through
	When     string // with the place
	Details  []string
	Warnings []string
	Status   string // with its badge
}

// Card words a card.
func (r Reader) Card(c planner.Card) Card {
	card := Card{
		Mark: Mark(c), Title: r.Title(c.Facts), Struck: c.State == event.Cancelled && !c.Expired,
		When: Dotted(r.When(c.Facts.Span), clip(c.Facts.Location, 200)), Warnings: r.warnings(c), Status: r.Status(c),
	}
	card.Details = filled(slices.Concat(
		[]string{r.repetition(c), r.people(c), r.exception(c)}, r.changes(c),
		[]string{r.refusals(c), r.reminded(c), r.origin(c), clip(c.Facts.Notes, 300)},
	)...)
	return card
}

// Mark tells an ask from any other event.
func Mark(c planner.Card) string {
	if c.Event.Kind == event.Ask || c.Offer != nil && c.Offer.Asks {
		return "🗣"
	}
	return "📅"
}

func (r Reader) repetition(c planner.Card) string {
	if c.Rule == "" && !c.Series {
		return ""
	}
	var dates string
	switch {
	case c.Series && c.Offer != nil:
		dates = r.Say("show.change_for_" + string(c.Scope))
	case c.Scope == event.One:
		dates = r.Say("show.one_date")
	}
	series := c.Event.Details()
	if c.Offer != nil && c.Offer.Series != nil {
		series = c.Offer.Details()
	}
	return "🔁 " + Dotted(r.Repeat(series, r.Home.Zone, r.Now), dates)
}

// exception warns that the date shown for a whole series departs from it.
func (r Reader) exception(c planner.Card) string {
	if !c.Series || c.Scope != event.All || c.Offer != nil {
		return ""
	}
	x, found := c.Event.Agreed.Exception(c.Occurrence)
	if !found || x.Skipped || x.Facts.Equal(c.Facts) {
		return ""
	}
	who := r.Home.Name(x.Facts.People.Responsible)
	if x.Facts.People.NeedsCover {
		who = r.Say("show.needs_cover")
	}
	return r.Say("show.exception", "Facts", Dotted(r.When(x.Facts.Span), clip(x.Facts.Location, maxListPlace), who))
}

// OtherReading words the second likely meaning of an offer's time.
func (r Reader) OtherReading(offer event.Offer) string {
	other := offer.Details()
	if other.Rule == offer.Other.Rule {
		return r.Starts(offer.Other.Span)
	}
	other.Span, other.Rule = offer.Other.Span, offer.Other.Rule
	return Dotted(r.Starts(other.Span), r.Repeat(other, r.Home.Zone, r.Now))
}

func (r Reader) people(c planner.Card) string {
	people := c.Facts.People
	asker, responsible := r.Home.Name(people.Asker), r.Home.Name(people.Responsible)
	who := responsible
	switch {
	case people.NeedsCover && c.Offer != nil && c.Offer.Asks:
		who = r.Say("show.cannot_make_it", "Who", r.Home.Name(c.Offer.By))
	case people.NeedsCover:
	case people.Pair():
		who = r.Say("show.asked", "Who", asker, "Whom", responsible)
	case people.Asker != 0 && people.Responsible == 0:
		who = r.askedAnyone(c, asker)
	}
	return Dotted(who, r.forWhom(people))
}

// askedAnyone names everyone who was asked, so that an asker who meant one person sees the mistake.
func (r Reader) askedAnyone(c planner.Card, asker string) string {
	var asked []event.MemberID
	for _, adult := range r.Home.Adults() {
		if c.Offer != nil && c.Offer.Asks && (c.Event.WaitsOn(adult) || slices.Contains(c.Offer.Refused, adult.ID)) {
			asked = append(asked, adult.ID)
		}
	}
	switch len(asked) {
	case 0:
		return r.Say("show.asked_anyone", "Who", asker)
	case 1:
		return r.Say("show.asked", "Who", asker, "Whom", r.names(asked))
	}
	return r.Say("show.asked_all", "Who", asker, "Names", r.names(asked))
}

func (r Reader) forWhom(people event.People) string {
	if len(people.For) == 0 {
		return ""
	}
	return r.Say("show.for", "Names", r.names(people.For))
}

// changes says how an open offer differs from what is agreed.
func (r Reader) changes(c planner.Card) (lines []string) {
	if c.Offer != nil && c.Offer.Removes {
		return []string{r.Say("show.cancel_proposed")}
	}
	if c.Was == nil {
		return nil
	}
	was, now := *c.Was, c.Facts
	for _, field := range []struct {
		differs  bool
		sentence string
		old      string
	}{
		{!was.Span.Equal(now.Span), "show.was_time", r.When(was.Span)},
		{was.Title != now.Title, "show.was_title", r.Title(was)},
		{was.Location != now.Location, "show.was_place", clip(was.Location, 200)},
		{was.People.Responsible != now.People.Responsible, "show.was_responsible", r.Home.Name(was.People.Responsible)},
		{!slices.Equal(was.People.For, now.People.For), "show.was_for", r.names(was.People.For)},
	} {
		if field.differs && field.old != "" {
			lines = append(lines, r.Say(field.sentence, "Old", field.old))
		}
	}
	return lines
}

func (r Reader) refusals(c planner.Card) string {
	if c.Offer == nil || len(c.Offer.Refused) == 0 {
		return ""
	}
	return r.Say("show.said_no", "Names", r.names(c.Offer.Refused))
}

// reminded is for the others: whoever was nudged knows it.
func (r Reader) reminded(c planner.Card) string {
	if c.Offer == nil || len(c.Event.Reminded) == 0 || slices.Contains(c.Event.Reminded, r.Member) {
		return ""
	}
	return r.Say("show.reminded", "Names", r.names(c.Event.Reminded))
}

func (r Reader) origin(c planner.Card) string {
	switch {
	case c.Offer != nil && c.Offer.Quote != "":
		return r.Say("show.quote", "Quote", clip(c.Offer.Quote, 300))
	case c.Event.Kind == event.Feed:
		return r.Say("show.from_feed", "Origin", c.Event.Origin)
	case c.Event.Origin != "" && c.Event.Kind != event.Phone:
		return r.Say("show.from", "Origin", clip(c.Event.Origin, 100))
	}
	return ""
}

func (r Reader) warnings(c planner.Card) (warnings []string) {
	for _, other := range c.Clashes[:min(len(c.Clashes), maxClashes)] {
		when := r.When(other.Span)
		if start, _ := other.Span.In(r.Home.Zone); sameDay(start, c.Facts.Span.Start.In(r.Home.Zone)) {
			when = r.Clocks(other.Span, r.Home.Zone)
		}
		warnings = append(warnings, r.Say("show.clash", "Title", clip(r.Title(other.Facts), maxListTitle), "When", when))
	}
	if more := len(c.Clashes) - maxClashes; more > 0 {
		warnings = append(warnings, r.Say("show.more_clashes", "Count", more))
	}
	switch people := c.Facts.People; {
	case people.NeedsCover && !c.State.Closed():
		warnings = append(warnings, r.Say("show.needs_cover"))
	case c.Gap && people.Responsible == 0:
		warnings = append(warnings, r.Say("show.gap_nobody", "Names", r.names(people.For)))
	case c.Gap:
		warnings = append(warnings, r.Say("show.gap_busy", "Who", r.Home.Name(people.Responsible), "Names", r.names(people.For)))
	}
	if c.Trouble != nil {
		warnings = append(warnings, r.Sentence(*c.Trouble))
	}
	if c.Blocked {
		warnings = append(warnings, r.Say("show.blocked"))
	}
	return warnings
}

// Status is the badge, the state, and whose turn it is where the card does not say so already.
func (r Reader) Status(c planner.Card) string {
	state := r.Say("show.state_" + string(c.State))
	switch {
	case c.Expired && c.State.Closed():
		state = r.Say("show.expired")
	case c.State == event.Declined && c.Event.Dropped != nil && r.left(*c.Event.Dropped):
		state = r.Say("show.asked_has_left", "Who", r.Home.Name(c.Event.Dropped.WaitsOn))
	case c.Expired && !c.Facts.People.NeedsCover:
		state = Dotted(state, r.Say("show.change_expired"))
	case c.State == event.Pending && c.Event.Kind == event.Hold && c.Event.Agreed == nil:
		state = r.Say("show.held")
	case c.State == event.Pending:
		state = Dotted(state, r.Turn(c))
	}
	return Icon(c.State) + " " + state
}

// left reports whether the one who was asked can no longer answer, and never did.
func (r Reader) left(ask event.Offer) bool {
	asked, _ := r.Home.Member(ask.WaitsOn)
	return ask.WaitsOn != 0 && !asked.Role.Answers() && len(ask.Refused) == 0
}

// Turn says whom a card waits for. It is empty when nothing is open.
func (r Reader) Turn(c planner.Card) string {
	switch {
	case c.Offer == nil:
		return ""
	case c.Offer.WaitsOn == 0:
		return r.Say("show.waits_for_anyone")
	case c.Offer.WaitsOn == r.Member:
		return r.Say("show.waits_for_you")
	}
	return r.Say("show.waits_for", "Who", r.Home.Name(c.Offer.WaitsOn))
}

// Label is the text of the button for an action on that card.
func (r Reader) Label(c planner.Card, action event.Action) string {
	name, fresh := string(action), c.Event.Agreed == nil
	switch {
	case action == event.Confirm && c.Offer != nil && c.Offer.Removes:
		name = "cancel_it"
	case action == event.Keep && c.Was != nil && !c.Was.Span.Equal(c.Facts.Span):
		name = "keep_time"
	case action == event.Yes && c.State == event.Confirmed:
		name = "cover"
	case action == event.Confirm && fresh && c.Event.Kind == event.Found:
		name = "add"
	case action == event.Decline && fresh && c.Event.Kind == event.Found:
		name = "ignore"
	case action == event.Decline && fresh && c.Event.Kind == event.Hold:
		name = "release"
	}
	return r.Say("show.button_" + name)
}
