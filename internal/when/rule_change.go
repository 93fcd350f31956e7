package when

import "time"

// changeAt reads words that count from the event being moved: "+30 min",
// "delay by an hour", "20 minutes longer", "the week after".
func (s *sentence) changeAt(i int) part {
	if !s.onlyTime {
		return part{}
	}
	return longest(s.verbThenAmount(i), s.amountThenChange(i), s.besideEvent(i))
}

func (s *sentence) isMoveVerb(i int) bool {
	return s.is(i, "move", "change", "push", "shift", "reschedule")
}

// afterMoveVerb reports whether token i is within a short title's length of a word such as "move".
func (s *sentence) afterMoveVerb(i int) bool {
	for j := i - 6; j < i; j++ {
		if s.isMoveVerb(j) || s.is(j, "postpone") {
			return true
		}
	}
	return false
}

func (s *sentence) verbThenAmount(i int) part {
	a, next := s.amount(s.skip(s.skip(i+1, "it"), "by"))
	p := part{kind: shiftPart, amount: a, next: next, trust: firm}
	switch verb := s.at(i - 1 - btoi(s.is(i-1, "it"))).text; {
	case s.is(i, "+", "delay", "postpone"), verb == "push" && s.is(i, "back"):
	case s.is(i, "-") && i == 0 && s.at(1).glued, verb == "bring" && s.is(i, "forward"):
		p.amount = a.negated()
	case s.is(i, "extend", "shorten"):
		p.kind, p.amount = stretchPart, pick(s.is(i, "extend"), a, a.negated())
	case s.is(i, "back", "forward"): // people disagree on which way these go
		p.refusal = whichTime
	default:
		return part{}
	}
	return p
}

func (s *sentence) amountThenChange(i int) part {
	a, next := s.amount(i)
	if next == 0 || !s.is(next, "longer", "shorter") && (!s.is(next, "late", "early") || s.at(next+1).class > mark) {
		return part{}
	}
	kind := pick(s.is(next, "late", "early"), shiftPart, stretchPart)
	return part{kind: kind, amount: pick(s.is(next, "longer", "late"), a, a.negated()), next: next + 1, trust: firm}
}

// besideEvent reads "the following Thursday", "the Friday before" and "the week after".
func (s *sentence) besideEvent(i int) part {
	name, later := i, s.is(i+1, "after")
	switch {
	case !s.moving:
		return part{}
	case s.spelt(i, "following"):
		name, later = i+1, true
	case !s.is(i+1, "after", "before") || !s.is(i-1, "the") || s.at(i+2).class > mark && !s.is(i+2, "at", "same"):
		return part{}
	}
	switch t := s.at(name); {
	case t.class == weekdayName:
		return dated(weekdayBeside{time.Weekday(t.n), besideDay(0), later}, i+2, firm)
	case t.text == "week" && (s.at(i+2).class <= mark || s.is(i+2, "at", "same")):
		return dated(besideDay(pick(later, 7, -7)), i+2, firm)
	}
	return part{}
}
