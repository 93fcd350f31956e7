package when

import (
	"cmp"
	"time"

	"pencil/internal/event"
)

const (
	smallHoursEnd = 4   // until this hour, "tomorrow" may mean today
	pastDays      = 60  // how far back a date with no year may lie when the past is wanted
	yearsOff      = 100 // how far from now any date may lie
)

// A resolver places a phrase on the calendar.
type resolver struct {
	now      time.Time // to the minute
	calendar calendar
	past     bool
	lean     leaning
	moving   *event.Span
}

func newResolver(o Options, l locale, moving *event.Span) *resolver {
	today := dayAt(o.Now)
	return &resolver{
		now:  o.Now.Truncate(time.Minute),
		past: o.Past, moving: moving,
		calendar: calendar{
			today: today, anchor: today, floor: today, lookBack: day(pastDays * btoi(o.Past)),
			locale: l, small: o.Now.Hour() < smallHoursEnd,
		},
	}
}

// readings returns the likeliest reading of p and, if there is one, the runner-up.
func (r *resolver) readings(p phrase) (Reading, *Reading, refusal) {
	if r.moving != nil {
		if why := r.keepUnsaid(&p); why != accepted {
			return Reading{}, nil, why
		}
	}
	asSeries := p
	if p.tentative {
		p.repeat = repeat{}
	}
	usual, flipped, doubtful := r.clockReadings(&p)
	best, why := r.resolve(&p, r.calendar, usual)
	if evening, ok := r.thisEvening(&p, usual, flipped, best, why); ok {
		best, why, usual, flipped = evening, accepted, flipped, usual
	}
	if why != accepted {
		return Reading{}, nil, why
	}
	var other *Reading
	try := func(worthIt bool, p *phrase, c calendar, h hoursOf) {
		if !worthIt || other != nil {
			return
		}
		if second, why := r.resolve(p, c, h); why == accepted && (!second.Span.Equal(best.Span) || second.Rule != best.Rule) {
			other = new(second)
		}
	}
	secondDate := r.calendar
	secondDate.second = true
	try(p.date != nil || p.endDate != nil, &p, secondDate, usual)
	try(p.tentative, &asSeries, r.calendar, usual)
	try(doubtful && usual != flipped, &p, r.calendar, flipped)
	return best, cmp.Or(other, r.withinItsDays(best)), accepted
}

// thisEvening returns the reading that "at 8" has once 8 in the morning has passed.
func (r *resolver) thisEvening(p *phrase, usual, flipped hoursOf, morning Reading, why refusal) (Reading, bool) {
	const bedtime = 22 * 60
	undated := why == accepted && p.date == nil && p.repeat.every == 0 && flipped.start < bedtime
	if flipped.start <= usual.start || p.clock.settled || r.lean >= lunch || why != inThePast && !undated {
		return Reading{}, false
	}
	evening, why := r.resolve(p, r.calendar, flipped)
	return evening, why == accepted && (!undated || evening.Span.Start.Before(morning.Span.Start))
}

// resolve gives the one reading that a calendar and a choice of hours allow.
func (r *resolver) resolve(p *phrase, c calendar, h hoursOf) (Reading, refusal) {
	if why := r.check(p); why != accepted {
		return Reading{}, why
	}
	var out Reading
	var why refusal
	switch {
	case p.shift.set():
		out, why = r.shifted(p, h)
	case p.fromNow.set():
		out, why = r.fromNow(p, c)
	case p.repeat.every != 0:
		out, why = r.series(p, c, h)
	default:
		out, why = r.single(p, c, h)
	}
	if why != accepted {
		return Reading{}, why
	}
	if out.Rule != "" && p.zone.location != nil && p.zone.name == "" {
		return Reading{}, whichZone // a series needs a zone with a name
	}
	if out.Window.Start.IsZero() {
		out.Window = out.Span
	}
	out.Length, out.Zone = p.length, p.zone.name
	if r.moving != nil {
		r.keepLength(p, &out)
	}
	return out, r.judge(p, &out)
}

// check refuses parts that make no sense together, or not without another.
func (r *resolver) check(p *phrase) refusal {
	timed := p.clock.set || p.dayPart.set() || p.fromNow.set() || p.sameTime
	dated := p.date != nil || p.endDate != nil || p.repeat.every != 0
	switch {
	case p.open != noRole && (!r.past || p.endClock.set):
		return openEnded
	case p.allDay && p.clock.set && !p.endClock.set, p.fromNow.set() && p.clock.set, p.endClock.set && p.length > 0:
		return twoTimes
	case p.count > 0 && p.repeat.every == 0, p.except != 0 && p.repeat.every == 0:
		return oddRepeat
	case p.stretch.set() && r.moving == nil:
		return nothingToMove
	case p.shift.set():
		return pick(dated && r.moving == nil || p.repeat.every != 0, unreadWords, accepted)
	case !timed && (p.endClock.set || p.endDayPart.set()), !timed && p.zone.location != nil:
		return whichTime
	case !timed && !dated:
		return whichDay
	case !timed && p.length > 0 && !r.past:
		return whichTime
	}
	return accepted
}

// judge refuses a reading that is over, or out of all proportion.
func (r *resolver) judge(p *phrase, out *Reading) refusal {
	start, end := out.Span.In(r.now.Location())
	_, windowEnd := out.Window.In(r.now.Location())
	switch {
	case !end.After(start):
		return backwards
	case p.keptStart && p.endClock.set && p.endDate == nil && dayAt(end) > dayAt(start) && end.Hour() >= 12:
		return backwards // "until 2pm" for an event at 3pm
	case start.Year() < r.now.Year()-yearsOff || end.Year() > r.now.Year()+yearsOff:
		return tooFar
	case r.past:
		return accepted
	case out.Span.AllDay || out.PartOfDay || p.keptStart:
		return pick(windowEnd.After(r.now), accepted, inThePast)
	}
	return pick(start.Before(r.now), inThePast, accepted)
}

func (r *resolver) fromNow(p *phrase, c calendar) (Reading, refusal) {
	start := r.now.Add(p.fromNow.duration())
	out := Reading{Span: event.Span{Start: start, End: start.Add(time.Hour)}, HasDay: true, HasClock: true}
	if p.repeat.every != 0 {
		return out, oddRepeat
	}
	if p.date != nil && p.date != dateExpr(relativeDay(0)) && p.fromNow.n != 0 {
		return out, twoDates
	}
	last := pick(p.endDate != nil, p.endDate, p.date)
	switch {
	case p.fromNow.n == 0 && last != nil && !p.endClock.set: // "from now until Friday"
		return r.single(&phrase{endDate: last}, c, hoursOf{})
	case p.endClock.set || p.length > 0:
		q := *p
		q.date, q.clock, q.continuous = onDay(dayAt(start)), exactly(minuteAt(start)), true
		return r.single(&q, c, withEnd(q.clock.minute, p.endClock))
	}
	return out, accepted
}

// onDay is a date that is already placed.
type onDay day

func (d onDay) days(calendar) (run, refusal) { return oneDay(day(d)), accepted }
