package when

import (
	"slices"
	"strings"
)

// eachLeftover calls visit for the tokens that no part holds, until it returns words.
func (s *sentence) eachLeftover(parts []part, visit func(i int) string) string {
	for i := 0; i < len(s.tokens); i++ {
		if len(parts) > 0 && i == parts[0].first {
			i, parts = parts[0].next-1, parts[1:]
		} else if words := visit(i); words != "" {
			return words
		}
	}
	return ""
}

// unread returns date words that no part holds. Left in a title they would
// stand beside a time that ignores them.
func (s *sentence) unread(parts []part) string {
	for i := range parts {
		if words := s.dangling(parts, i); words != "" {
			return words
		}
	}
	hasDay := slices.ContainsFunc(parts, func(p part) bool { return p.kind == datePart || p.kind == repeatPart })
	hasClock := slices.ContainsFunc(parts, func(p part) bool { return p.kind == clockPart || p.kind == fromNowPart })
	repeats := slices.ContainsFunc(parts, func(p part) bool { return p.kind == repeatPart })
	return s.eachLeftover(parts, func(i int) string {
		if s.at(i).class == han {
			return s.unreadChinese(i)
		}
		next := s.unreadEnglish(i, len(parts) > 0)
		switch {
		case next > 0:
		case hasDay && !repeats && s.is(i, "recurring", "repeating", "repeats") && !s.nounAt(i+1):
			next = i + 1
		case hasClock && !hasDay:
			next = s.vagueDay(i)
		case hasDay && !hasClock && s.mayBeHour(i):
			next = i + 1
		}
		if next == 0 {
			return ""
		}
		return s.raw(i, min(next, len(s.tokens)))
	})
}

// dangling returns a part together with words beside it that would change its meaning, had a rule read them.
func (s *sentence) dangling(parts []part, n int) string {
	p := &parts[n]
	if p.inTitle {
		return ""
	}
	if i := p.first - 1; !p.adjacent && (n == 0 || i >= parts[n-1].next) {
		switch {
		case p.role == andRole && s.at(i).class == unitName, // "a week and 3 hours from now"
			p.role == fromRole && p.kind == fromNowPart && (s.at(i).class == unitName || s.is(i, "night", "weekend", "sleeps")):
			return s.raw(max(i-1, 0), p.next)
		case p.kind != datePart:
		case p.role == toRole && s.is(p.first+1, "last") && (s.at(i).class == ordinal || s.is(i, "next")),
			p.role == andRole && s.position(i) > 0 && s.position(p.first+1) != 0:
			return s.raw(i, p.next)
		case s.is(i, "next", "previous", "every", "other", "mid") && p.prep == "" && p.role == noRole,
			s.is(i, "of") && (s.at(i-1).class == ordinal || s.at(i-1).class == unitName || s.is(i-1, "half", "end", "weekend", "weekday")),
			p.role == fromRole && n+1 < len(parts) && parts[n+1].role == toRole && s.is(i, "moved", "changed", "rescheduled", "postponed"),
			s.figure(i) && p.role == toRole && s.is(i-1, "from", "between"):
			return s.raw(max(i-1, 0), p.next)
		}
	}
	i := p.next
	if n+1 < len(parts) && parts[n+1].first <= i+1 {
		return ""
	}
	j := s.skip(i+1, "the")
	switch r := s.roleOf(i); {
	case (r == toRole && !s.is(i, "-") || r == untilRole || r == orRole) && s.at(j).digits > 0 && !s.nounAt(j+1) && p.kind == datePart,
		(r == afterRole || r == beforeRole) && s.is(j, "next", "that", "last"),
		r == andRole && s.is(j, "next") && p.kind == datePart && !s.nounAt(j+1),
		r == orRole && (s.at(j).class == weekdayName || s.is(j, "next", "later", "earlier")):
		return s.raw(p.first, j+1)
	case p.kind == clockPart && !p.clock.marked && s.is(i, "past"):
		return s.raw(p.first, i+1)
	case p.kind == datePart && s.isYear(s.skip(i, ",")) && !s.nounAt(s.skip(i, ",")+1):
		return s.raw(p.first, s.skip(i, ",")+1)
	}
	return ""
}

func (s *sentence) unreadEnglish(i int, besideTime bool) int {
	t := s.at(i)
	switch {
	case t.class == cardinal && s.is(i+1, "pm", "oclock"):
		return i + 2
	case t.class == plain && t.text == "" && gluedTime(s.raw(i, i+1)):
		return i + 1
	case t.text == "every" && (s.at(i+1).class != plain || s.is(i+1, "few", "couple", "school", "term")) && s.at(i+1).class != edge:
		return i + 2
	case s.is(i, "next", "last", "this") && s.is(i+1, "term", "semester", "spring", "summer", "autumn", "fall", "winter", "quarter"):
		return i + 2
	case besideTime && t.text == "until" && !s.is(i+1, "further", "late") && s.at(i+1).class != edge:
		return s.skip(i+1, "the") + 1
	case t.class == monthName && s.is(i-1, "of") && s.is(i-2, "half", "part", "most", "quarter"):
		return i + 1
	case t.class == unitName && s.is(i+1, "ago", "later", "earlier"):
		return i + 2
	case besideTime && t.class == unitName && s.is(i-1, "few", "several", "some") && s.is(i-2, "a", "in", "for"):
		return i + 1
	}
	return 0
}

// gluedTime reports whether a word that no rule knows starts like a time: "3pmish".
func gluedTime(word string) bool {
	rest := strings.TrimLeft(word, "0123456789")
	return len(rest) < len(word) && strings.HasPrefix(strings.ToLower(rest), "pm")
}

// vagueDay reads words for a day that Pencil cannot place. Beside them, a time alone is not today's.
func (s *sentence) vagueDay(i int) int {
	switch {
	case s.is(i, "soon", "someday", "payday", "tbd", "tbc"):
		return i + 1
	case s.is(i, "next") && s.at(i+1).class == plain && !s.is(i+1, "door"),
		s.is(i, "in") && s.is(i+1, "spring", "summer", "autumn", "fall", "winter"),
		s.is(i, "that", "another", "some") && s.is(i+1, "day"):
		return i + 2
	case s.is(i, "on") && s.owned(i+2) && s.is(i+2, "birthday", "anniversary", "day"):
		return i + 3
	}
	return 0
}

// mayBeHour reports whether the number at i is as likely an hour as a word of the title: "Friday dentist 3".
func (s *sentence) mayBeHour(i int) bool {
	after := s.at(i + 1)
	numbered := s.labelled(i) || s.endsName(i) ||
		s.is(i-1, "bus", "line", "court", "hall", "class", "lesson", "session", "round", "game", "match", "dose", "only")
	return s.figure(i) && s.number(i, 1, 12) && s.at(i-1).class == plain && !numbered &&
		(after.class == edge || after.class == weekdayName || s.is(i+1, "today", "tomorrow"))
}

// surplus returns the words, in a text that must be only a time, that are neither time nor filler.
func (s *sentence) surplus(parts []part) string {
	first, last := -1, 0
	s.eachLeftover(parts, func(i int) string {
		if s.at(i).class != mark && !s.isFiller(i) {
			if first < 0 {
				first = i
			}
			last = i
		}
		return ""
	})
	if first < 0 {
		return ""
	}
	return s.raw(first, last+1)
}

func (s *sentence) isFiller(i int) bool {
	if s.is(i, "no", "nope") { // "no, Friday", unlike "no Fridays"
		return s.is(i+1, ",", ".", "!")
	}
	return s.isMoveVerb(i) || s.is(i, "how", "what", "around", "instead", "please", "pls", "plz", "maybe", "perhaps", "ok", "okay",
		"then", "thanks", "let", "lets", "do", "does", "make", "it", "say", "try", "bring", "to", "can",
		"could", "would", "shall", "we", "i", "you", "me", "us", "is", "be", "work", "works", "suit", "suits", "better", "good", "fine",
		"for", "on", "at", "by", "the", "that", "this", "actually", "rather", "prefer", "id", "sometime", "anytime", "sharp", "ish",
		"yes", "yeah", "sure", "hmm", "um", "oh", "sorry", "just", "from", "start", "t", "of", "and", "吧", "呢")
}
