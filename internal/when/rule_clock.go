package when

const (
	noon       = 12 * 60
	dayMinutes = 24 * 60
)

// A clock is a time of day as it was said.
type clock struct {
	minute   int // since midnight; below noon while the half of the day is open
	set      bool
	settled  bool // the words fix the half of the day
	midnight bool // the word itself, which ends a day where "12am" starts one
	marked   bool // it can be nothing but a time
	invalid  bool
}

func exactly(minute int) clock { return clock{minute: minute, set: true, settled: true, marked: true} }

// clockAt reads a clock time or a range of two.
func (s *sentence) clockAt(i int, l lead, afterDate bool) part {
	if s.joins(i-1, ":", ".", "/") && s.figure(i-2) && !afterDate {
		return part{}
	}
	p := part{kind: clockPart}
	if p.clock, p.next = s.clock(i, l, afterDate); p.next == 0 {
		return part{}
	}
	joint, r := p.next, s.roleOf(p.next)
	if r == toRole && !s.endsTimestamp(joint) || r == untilRole || r == andRole && l.role == betweenRole || r == orRole {
		end, next := s.clock(s.skip(joint+1, "around"), lead{role: toRole}, true)
		isDay := s.at(next).class == monthName && !s.dayNumber(s.afterMonth(next)) // the 4 of "4 April"
		if next > 0 && (end.marked || (!s.measures(next) || s.ofDate(next)) && !end.invalid && !isDay) {
			p.end, p.next = end, next
			p.refusal = pick(s.is(joint, "or"), twoTimes, accepted)
		}
	}
	if !p.end.set && s.at(i).digits > 2 && s.joins(i+1, "-") && s.figure(i+2) { // a telephone number
		return part{}
	}
	if p.clock.invalid || p.end.invalid {
		p.refusal = noSuchTime
	}
	if s.is(i, "noon", "midnight") && l.first == i && !afterDate && !p.end.set && s.nounAt(p.next) { // "midnight feast"
		p.trust, p.inTitle = likely, true
		return p
	}
	if p.trust = s.trustInClock(i, l, &p); p.trust == never && !s.onlyTime {
		return part{}
	}
	return p
}

func (s *sentence) trustInClock(i int, l lead, p *part) trust {
	led := l.prep == "at" || l.prep == "by" || l.role == untilRole || l.role == afterRole || l.role == beforeRole ||
		l.role == fromRole || l.role == betweenRole && p.end.set ||
		l.prep == "for" && s.is(l.first-1, "alarm", "reminder", "set", "scheduled", "rescheduled")
	decimal := s.joins(i+1, ".")
	switch {
	case p.end.marked && s.labelled(i) && !p.clock.marked && !s.at(i+1).glued:
		return never // "Room 4 - 5pm"
	case p.clock.marked || p.end.marked:
		return firm
	case s.isYear(i) && !led && !p.end.set, s.measures(p.next) && !s.ofDate(p.next) || s.address(p.next) || s.labelled(i) || s.is(i-1, "the"),
		s.ovenHeat(i):
		return never
	case p.clock.invalid:
		return pick(l.prep == "at" && !s.nounAt(p.next) && s.at(i).n < 100, firm, never)
	case s.nounAt(p.next) && !led && !p.end.set && !decimal:
		return never
	case s.nounAt(p.next):
		return pick(led && !s.is(i-1, "around") && s.at(i).text != "one", loose, pick(led, never, following))
	case led:
		return firm
	case s.dayPartFollows(p.next) && (l.prep != "for" || s.is(p.next, "in", "at")):
		return firm
	case p.end.set && (p.end.minute < noon || s.at(p.next-1).digits == 4), decimal && p.clock.minute%5 == 0:
		return loose
	case s.clockThenDay(i, p.next), s.is(i-1, "morning", "afternoon", "evening") && s.figure(i) && s.number(i, 1, 12):
		return loose
	case l.prep == "for" || l.prep == "in" || l.prep == "on":
		return never
	}
	return following
}

// clockThenDay reports whether a bare number is the hour of the day after it:
// "7 on Friday" or, with no title before it, "7 tomorrow".
func (s *sentence) clockThenDay(i, next int) bool {
	if i > 0 && (!s.is(next, "on") || s.is(i-1, "for") || s.endsName(i)) || !s.number(i, 1, 12) {
		return false
	}
	p := s.dateAt(s.skip(s.skip(next, "on", ","), "the"), lead{})
	return p.trust == firm && p.next > 0 && !holdsDays(p.date)
}

// measures reports whether token i makes the number before it a quantity or a date.
func (s *sentence) measures(i int) bool {
	return s.at(i).class == unitName || s.at(i).class == han && s.at(i).glued && !s.is(i, "到", "至") ||
		s.is(i, "people", "kids", "times", "degrees", "of") || s.joins(i, "/", ",", ":") && s.figure(i+1)
}

// ofDate reports whether token i starts the "of April 22" in "from 5 to 6 of April 22".
func (s *sentence) ofDate(i int) bool {
	if !s.is(i, "of") {
		return false
	}
	p := s.innerDate(i + 1)
	return p.next > 0 && !holdsDays(p.date)
}

func (s *sentence) dayPartFollows(i int) bool {
	i = s.skip(i, ",")
	return s.is(i, "tonight") || s.dayPartAt(s.skip(s.skip(i, "in", "at"), "the"), lead{}).next > 0 && s.is(i, "in", "at") ||
		(s.is(i, "this", "tomorrow", "today") || s.at(i).class == weekdayName) && s.dayPartAt(i+1, lead{}).next > 0
}

// clock reads one time of day.
func (s *sentence) clock(i int, l lead, expected bool) (clock, int) {
	offset, hourAt := s.minutesAround(i, l)
	if hourAt > 0 {
		if c, next := s.plainClock(hourAt, true); next > 0 && c.minute%60 == 0 && !s.measures(next) {
			c.minute, c.marked, c.midnight = c.minute+offset, true, false
			if c.minute < 0 {
				c.minute += pick(c.settled, dayMinutes, noon)
			}
			return c, next
		}
	}
	return s.plainClock(i, expected || l.prep == "at" || l.role == fromRole || l.role == betweenRole || l.role == untilRole || s.onlyTime)
}

// minutesAround reads the "quarter to" or "ten past" before an hour.
func (s *sentence) minutesAround(i int, l lead) (offset, next int) {
	n, plainly := 0, true
	switch i = s.skip(i, "a"); {
	case s.is(i, "half") && s.number(i+1, 1, 12):
		return 30, i + 1
	case s.is(i, "half"):
		n, next = 30, s.skip(i+1, "-")
	case s.is(i, "quarter"):
		n, next = 15, i+1
	case s.number(i, 1, 3) && s.is(i+1, "quarter"):
		n, next = 15*s.at(i).n, i+2
	case s.number(i, 1, 59):
		n, next = s.at(i).n, s.skip(i+1, "minute")
		// "5 to 6" is a range, unlike "at five to six" and "twenty to six".
		spelled := s.at(i).digits == 0 && l.role == noRole
		plainly = next > i+1 || n%5 == 0 && l.role != fromRole && l.role != betweenRole &&
			(n >= 20 && s.number(next+1, 1, 12) || spelled && (l.prep == "at" || n == 10 && s.number(next+1, 4, 10)))
	default:
		return 0, 0
	}
	switch {
	case s.is(next, "past"), s.is(next, "after") && n%5 == 0:
		return n, next + 1
	case s.is(next, "to", "until", "before") && plainly, s.is(next, "of") && s.is(i, "quarter"):
		return -n, next + 1
	}
	return 0, 0
}
