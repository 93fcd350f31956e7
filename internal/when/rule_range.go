package when

// dayRange reads ranges that name the month once: "June 14-18", "14 to 18 June", "4-23 next month".
func (s *sentence) dayRange(i int, l lead) part {
	if s.at(i).class == monthName {
		return s.monthThenDays(i, l)
	}
	if s.isYear(i) && s.at(i+1).class == monthName {
		p := s.monthThenDays(i+1, l)
		return dated(within{p.date, calendarDate{year: s.at(i).n}}, p.next, firm)
	}
	return longest(s.daysThenMonth(i, l), s.periodThenDays(i), s.slashedDays(i), s.yearThenDays(i))
}

// periodThenDays reads "next month from 4 to 9".
func (s *sentence) periodThenDays(i int) part {
	p := s.qualified(i)
	month, _ := p.date.(namedPeriod)
	from := s.skip(s.skip(p.next, "from", "between"), "the")
	to := s.skip(from+2, "the")
	daySaid := s.is(i-1, "of") || s.at(i-1).class == ordinal || s.at(i-1).class == weekdayName
	if month.unit != months || daySaid || !s.dayNumber(from) || !s.dayNumber(to) || s.at(to).n <= s.at(from).n {
		return part{}
	}
	both := s.twoDays(calendarDate{day: s.at(from).n}, calendarDate{day: s.at(to).n}, from+1, s.roleOf(p.next))
	return dated(within{both, month}, (to+1)*btoi(both != nil), firm)
}

// slashedDays reads "4/5-9" or, where the day comes first, "5-9/4" and "5.-9.4.", with or without a year.
func (s *sentence) slashedDays(i int) part {
	month, from, to, dash, slash := i, i+2, i+4, i+3, i+1
	if s.locale.dayFirst {
		dash = i + 1 + btoi(s.joins(i+1, "."))
		month, from, to, slash = dash+3, i, dash+1, dash+2
	}
	last := max(month, to)
	year, next := 0, last+1
	if s.joins(next, s.at(slash).text) || s.is(next, ",") {
		year, next = s.yearAfter(next)
	}
	// Without a year or a day's own full stop, "5-9.4" is a range of hours.
	dotted := s.locale.dayFirst && s.joins(slash, ".") && (s.isYear(last+2) || dash > i+1)
	if !s.joins(dash, "-") || !s.joins(slash, "/") && !dotted || !s.number(month, 1, 12) || !s.risingDays(from, to) ||
		year == 0 && (!s.dayNumber(last) || s.joins(next, "/", "-") || s.hoursFrom(last)) {
		return part{}
	}
	on := func(j int) calendarDate { return calendarDate{year: year, month: s.at(month).n, day: s.at(j).n} }
	return dated(dateRange{on(from), on(to)}, next+btoi(dotted && year == 0 && s.is(next, ".")), firm)
}

// yearThenDays reads "2027/4/5-9" and "2027-04-05~09".
func (s *sentence) yearThenDays(i int) part {
	month, from, to := i+2, i+4, i+6
	separator := s.at(i + 1).text
	if !s.isYear(i) || !s.joins(i+1, "/", ".", "-") || !s.joins(i+3, separator) || !s.joins(i+5, "-", "~") || s.is(i+5, separator) ||
		!s.number(month, 1, 12) || !s.risingDays(from, to) || !s.dayNumber(to) || s.joins(to+1, "/", ".", "-") {
		return part{}
	}
	on := func(j int) calendarDate { return calendarDate{year: s.at(i).n, month: s.at(month).n, day: s.at(j).n} }
	return dated(dateRange{on(from), on(to)}, to+1, firm)
}

// risingDays reports whether two tokens are days of one month, in order.
func (s *sentence) risingDays(from, to int) bool {
	counts := func(t *token) bool { return t.class == cardinal || t.class == ordinal }
	a, b := s.at(from), s.at(to)
	return counts(a) && counts(b) && 1 <= a.n && a.n < b.n && b.n <= 31
}

// twoDays joins the days on either side of token joint, as a range or with "and".
func (s *sentence) twoDays(from, to calendarDate, joint int, r role) dateExpr {
	switch s.roleOf(joint) {
	case toRole, untilRole:
		return dateRange{from, to}
	case andRole:
		if r == betweenRole {
			return dateRange{from, to}
		}
		if from.month == 0 {
			from.month, from.year = to.month, to.year
		}
		return pair{from, to}
	}
	return nil
}

func (s *sentence) monthThenDays(i int, l lead) part {
	p := s.monthThenDay(i, l)
	from, _ := p.date.(calendarDate)
	if j := s.skip(p.next+1, "the"); from.day == 0 && s.is(p.next, "between", "from") && s.dayNumber(j) { // "June from 14 to 18"
		l.role, from.day, p.next = s.roleOf(p.next), s.at(j).n, j+1
	}
	j := s.skip(p.next+1, "the")
	hour := s.at(j).class == cardinal && s.at(j).n < from.day && !s.at(j).glued // "June 14 - 3"
	if from.day <= 0 || from.year > 0 || !s.dayNumber(j) || hour || s.hoursFrom(j) || s.dayThenMonth(j).next > 0 || s.joins(j+1, "/") {
		return part{}
	}
	year, next := s.yearAfter(j + 1)
	both := s.twoDays(from, calendarDate{year: year, month: from.month, day: s.at(j).n}, p.next, l.role)
	return dated(both, next*btoi(both != nil), firm)
}

// laterDayInFigures reads the end of "10 to 14/05/2027" where the day comes first.
func (s *sentence) laterDayInFigures(from, to int, l lead) part {
	if !s.locale.dayFirst || s.at(to).n <= s.at(from).n || l.prep == "at" {
		return part{}
	}
	// The first number may end a title: "Match 3 - 14/05", "move lesson 4 to 14/05".
	if l.role == noRole && s.at(from+1).class == mark || s.afterMoveVerb(from) {
		return part{}
	}
	p := s.numericDate(to, lead{})
	d, _ := p.date.(calendarDate)
	if p.trust != firm || d.swapped || d.day != s.at(to).n {
		return part{}
	}
	d.swappable = false
	return dated(d, p.next, firm)
}

func (s *sentence) daysThenMonth(i int, l lead) part {
	if s.roleOf(i+1) == noRole || !s.dayNumber(i) || s.labelled(i) {
		return part{}
	}
	j := s.skip(i+2, "the")
	end := s.dayThenMonth(j)
	if s.at(j).class == monthName && l.role != noRole { // "from 2 to April 7"
		end = s.monthThenDay(j, lead{})
	}
	if end.next == 0 {
		end = s.laterDayInFigures(i, j, l)
	}
	to, _ := end.date.(calendarDate)
	if to.day == 0 && s.dayNumber(j) {
		to = calendarDate{day: s.at(j).n}
	}
	both := s.twoDays(calendarDate{day: s.at(i).n}, to, i+1, l.role)
	if both == nil || to.day == 0 {
		return part{}
	}
	if to.month != 0 {
		if s.number(j, 1, 12) && s.at(end.next-1).class == monthName && s.dayNumber(end.next) && s.roleOf(end.next+1) == noRole {
			return part{} // the hours of "2 to 4 April 6"
		}
		return dated(both, end.next, firm)
	}
	month := s.qualified(s.skip(s.skip(j+1, "of", "in"), "the"))
	if period, _ := month.date.(namedPeriod); period.unit == months {
		return dated(within{both, period}, month.next, firm)
	}
	if s.at(j).class == ordinal && s.at(j).digits > 0 && !s.nounAt(j+1) {
		return dated(both, j+1, firm)
	}
	return part{}
}
