package when

import (
	"cmp"
	"time"

	"pencil/internal/event"
)

// was returns the day and minute at which the event being moved starts.
func (r *resolver) was() (day, int) {
	start, _ := r.moving.In(r.now.Location())
	return dayAt(start), minuteAt(start)
}

// wasDays counts the dates of the event being moved. One that lasts less than a day has one, even overnight.
func (r *resolver) wasDays() int {
	if r.moving.Length() < 24*time.Hour {
		return 1
	}
	start, end := r.moving.In(r.now.Location())
	return int(dayAt(end.Add(-time.Nanosecond))-dayAt(start)) + 1
}

// keepUnsaid fills the day and the hour that p leaves out from the event being moved.
func (r *resolver) keepUnsaid(p *phrase) refusal {
	if p.shift.set() || p.fromNow.set() {
		return accepted
	}
	wasDay, wasMinute := r.was()
	r.calendar.anchor = wasDay
	if p.stretch.set() {
		start, end := r.moving.In(r.now.Location())
		switch {
		case r.moving.AllDay == (p.stretch.unit == minutes):
			return whichTime
		case r.moving.AllDay:
			p.endDate = onDay(dayAt(end).plus(p.stretch) - 1)
		default:
			if p.length = end.Sub(start) + p.stretch.duration(); p.length <= 0 {
				return backwards
			}
		}
	}
	p.saidDay, p.saidClock = p.date != nil, p.clock.set
	switch {
	case p.date == nil && (p.repeat.every == 0 || wasDay >= r.calendar.today):
		p.date, p.starting = onDay(wasDay), true
	case p.repeat.every == 0 && p.endDate == nil:
		p.date = movedDate{p.date, wasDay, p.sameTime}
	}
	p.sameTime = false
	p.continuous = p.continuous || r.wasDays() > 1 && p.endDate != nil && p.repeat.every == 0 && p.clock.set && !p.endClock.set // still a stay
	if p.clock.set || p.dayPart.set() || p.allDay || r.moving.AllDay {
		return accepted
	}
	if p.saidDay && p.repeat.every == 0 {
		// Several days, or a week with no day, leave no place for the hour.
		if dates, why := r.dates(p, r.calendar); why != accepted || dates.length() > 1 {
			return why
		}
	}
	p.clock, p.keptStart = exactly(wasMinute), !p.saidDay && p.repeat.every == 0
	if days := r.wasDays(); days > 1 && p.keptStart && p.endClock.set && p.endDate == nil { // "until 4" is on the last day
		p.endDate = onDay(wasDay + day(days) - 1)
	}
	p.continuous = p.endDate != nil
	if p.lasts.set() && p.repeat.every == 0 {
		p.clock = clock{}
	}
	return accepted
}

// movedDate is a date given for an event that is on another.
type movedDate struct {
	date    dateExpr
	was     day
	sameDay bool // "same time next week" keeps the weekday
}

// days takes a bare weekday as the one nearest to the event, and the one
// nearest to today as its second reading.
func (m movedDate) days(c calendar) (run, refusal) {
	if weekday, ok := m.date.(weekdayDate); ok && weekday.which == unsaid && !c.second {
		c = c.from(max(c.floor, m.was-3))
	}
	r, why := m.date.days(c)
	if period, ok := m.date.(namedPeriod); m.sameDay && r.period {
		if r = sameDayIn(r, m.was); ok && period.which == upNext && r.first <= m.was {
			r = oneDay(m.was.plus(amount{1, period.unit}))
		}
	}
	return r, why
}

// keepLength gives a reading with no end the length of the event being moved.
func (r *resolver) keepLength(p *phrase, out *Reading) {
	if !p.shift.set() && !p.fromNow.set() {
		out.HasDay, out.HasClock = out.HasDay && (p.saidDay || p.repeat.every != 0), p.saidClock
	}
	switch days := r.wasDays(); {
	case out.HasEnd || out.Period || r.moving.Length() <= 0:
		return
	case out.Span.AllDay == r.moving.AllDay:
		out.Span.End = out.Span.Start.Add(r.moving.Length())
	case days > 1 && out.Rule == "": // it gains or loses its hour, and keeps its days
		out.Span.End = out.Span.Start.AddDate(0, 0, days)
	}
	if !out.PartOfDay {
		out.Window = out.Span
	}
}

// withinItsDays is the second reading of an hour given to several whole days: they end when they did, and not a part of a day later.
func (r *resolver) withinItsDays(best Reading) *Reading {
	if r.moving == nil || !r.moving.AllDay || best.Span.AllDay || best.HasEnd || best.Span.Length() <= 24*time.Hour {
		return nil
	}
	end := event.StartOfDay(best.Span.End, r.now.Location())
	if end.Equal(best.Span.End) {
		return nil
	}
	best.Span.End = end
	return &best
}

// shifted resolves "an hour later". With no event to move, it counts from now.
func (r *resolver) shifted(p *phrase, h hoursOf) (Reading, refusal) {
	if r.moving == nil {
		q := *p
		q.shift = amount{}
		switch {
		case p.shift.n < 0:
			return Reading{}, nothingToMove
		case p.shift.unit != minutes:
			q.date = offsetDate{relativeDay(0), p.shift}
			return r.single(&q, r.calendar, h)
		case p.timed():
			return Reading{}, twoTimes
		}
		q.fromNow = p.shift
		return r.fromNow(&q, r.calendar)
	}
	wasDay, wasMinute := r.was()
	switch {
	case p.date != nil || p.endDate != nil:
		return Reading{}, twoDates
	case p.shift.unit != minutes:
		q := *p
		if q.date, q.sameTime = onDay(wasDay.plus(p.shift)), false; !q.timed() && !r.moving.AllDay && !p.allDay {
			q.clock, h = exactly(wasMinute), withEnd(wasMinute, p.endClock)
		}
		return r.single(&q, r.calendar, h)
	case r.moving.AllDay:
		return Reading{}, whichTime
	case p.timed() || p.endClock.set:
		return Reading{}, twoTimes
	}
	start := r.moving.Start.In(r.now.Location()).Add(p.shift.duration())
	length := cmp.Or(p.length, time.Hour)
	return Reading{Span: event.Span{Start: start, End: start.Add(length)}, HasClock: true, HasEnd: p.length > 0}, accepted
}
