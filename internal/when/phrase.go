package when

import (
	"cmp"
	"time"
)

// A phrase is everything that a text says about time, before any calendar is consulted.
type phrase struct {
	date, endDate      dateExpr
	clock, endClock    clock
	dayPart            dayPart
	endDayPart         dayPart
	length             time.Duration // "for 2 hours"
	lasts              amount        // "for 3 days"
	fromNow            amount
	shift              amount // "an hour later"
	stretch            amount // "an hour longer"
	repeat             repeat
	count              int
	except             weekdaySet
	zone               zone
	allDay             bool
	sameTime           bool
	starting           bool // the date is where a series starts, not which days it is on
	tentative          bool // the repeat may only describe the event
	continuous         bool // "Friday 6pm to Sunday" is one stay, unlike "Friday to Sunday 6pm"
	upTo               bool // "until June", as opposed to "through June"
	open               role // the clock time is a bound: "after 3pm"
	keptStart          bool // only the end of an event is changing
	saidDay, saidClock bool // what the words for a move gave, before the event filled in the rest
}

// gatherer puts parts into a phrase from left to right.
type gatherer struct {
	phrase
	moving  bool // the words change an event, which has a start already
	atEnd   bool // the words have reached the far end of a range
	between bool
	// timeSinceDate is set once one end's time has followed the first date, which makes a second date the end of a stay.
	timeSinceDate bool
	excepting     bool
	replaced      bool // the words have reached the time that is given up: "instead of Friday at 3"
	seen          [partKinds]bool
	previous      *part
}

func gather(parts []part, moving bool) (phrase, refusal) {
	g := gatherer{moving: moving}
	for i := range parts {
		p := &parts[i]
		if p.refusal != accepted {
			return phrase{}, p.refusal
		}
		g.between = g.between || p.role == betweenRole
		g.atEnd = g.atEnd && p.adjacent && p.role != fromRole
		if why := g.add(p); why != accepted {
			return phrase{}, why
		}
		g.seen[p.kind], g.previous = true, p
	}
	return g.phrase, accepted
}

func (g *gatherer) add(p *part) refusal {
	if g.replaced = (p.role == insteadRole || g.replaced && p.adjacent) && g.seen[p.kind]; g.replaced {
		return accepted
	}
	if p.role == insteadRole {
		return unreadWords
	}
	if g.excepting = p.role == exceptRole || g.excepting && p.adjacent && (p.role == andRole || p.role == orRole); g.excepting {
		days := weekdaysOf(p.date) | p.repeat.weekdays
		if g.except |= days; !g.seen[repeatPart] {
			return unreadWords
		}
		return pick(days != 0, accepted, pick(p.kind == datePart, skipsDate, unreadWords))
	}
	switch p.kind {
	case datePart:
		return g.addDate(p)
	case clockPart:
		return g.addClock(p)
	case dayPartPart:
		return g.addDayPart(p)
	case lengthPart:
		return g.addLength(p.amount)
	case repeatPart:
		g.tentative = p.tentative && (g.tentative || !g.seen[repeatPart])
		if p.dayPart.set() {
			g.dayPart = p.dayPart
		}
		g.count = cmp.Or(g.count, p.amount.n)
		return g.repeat.add(p.repeat)
	}
	if g.seen[p.kind] {
		return twoTimes
	}
	switch p.kind {
	case stretchPart:
		g.stretch = p.amount
	case fromNowPart:
		g.fromNow, g.endClock = p.amount, p.end
		g.length = cmp.Or(p.lasting.duration(), g.length)
	case shiftPart:
		g.shift = p.amount
	case countPart:
		g.count = p.amount.n
	case zonePart:
		g.zone = p.zone
	case allDayPart:
		g.allDay = true
	case sameTimePart:
		g.sameTime = true
	}
	return accepted
}

func (g *gatherer) addLength(a amount) refusal {
	switch {
	case a.n == 0:
		return backwards
	case a.unit == minutes && g.length == 0:
		g.length = a.duration()
	case a.unit != minutes && !g.lasts.set():
		g.lasts = a
	default:
		return twoTimes
	}
	return accepted
}

// ends reports whether p belongs to the far end of a range, given whether the near end has its kind.
func (g *gatherer) ends(p *part, filled bool) bool {
	joined := p.adjacent && (p.role == toRole || p.role == andRole && g.between)
	if p.role == untilRole || joined && filled {
		g.atEnd = true
		return true
	}
	return g.atEnd && filled
}

// onlyEnds reports whether the words so far leave the start of an event that is being moved as it is.
func (g *gatherer) onlyEnds() bool {
	return g.moving && g.date == nil && !g.clock.set && !g.seen[repeatPart]
}

func (g *gatherer) addDate(p *part) (why refusal) {
	offset, _ := p.date.(offsetDate)
	if p.role == afterRole && offset.base != dateExpr(relativeDay(0)) || p.role == beforeRole { // "after 3 days" is a date
		return openEnded
	}
	if p.dayPart.set() && !g.dayPart.set() {
		g.dayPart, g.timeSinceDate = p.dayPart, true
	}
	lateEnd := g.date == nil && p.adjacent && p.role == toRole && g.seen[repeatPart]
	restOfEnd := g.endDate != nil && g.previous.kind == datePart && p.role == noRole && p.prep == "" // "until Friday 19 March"
	dayOfEnd := g.onlyEnds() && g.endClock.set && p.role == noRole                                   // "until 4pm Saturday"
	if g.ends(p, g.date != nil || g.seen[fromNowPart] || restOfEnd || dayOfEnd) || lateEnd {
		g.atEnd = true
		g.continuous = g.continuous || g.endDate == nil && g.timeSinceDate
		g.upTo = g.upTo || p.role == untilRole && !p.inclusive
		g.endDate, why = combine(g.endDate, p.date)
		return why
	}
	switch {
	case g.date == nil:
	case p.role == orRole:
		return twoDates
	case p.role == andRole && p.adjacent:
		g.date = pair{g.date, p.date}
		return accepted
	case p.role == fromRole && g.seen[repeatPart] && weekdaysOf(g.date) != 0:
		g.repeat.weekdays, g.date = g.repeat.weekdays|weekdaysOf(g.date), nil
	}
	g.starting = g.starting || p.role == fromRole
	g.date, why = combine(g.date, p.date)
	return why
}

func (g *gatherer) addClock(p *part) refusal {
	switch {
	case p.role == afterRole || p.role == beforeRole:
		g.open = p.role
	case p.adjacent && g.previous.kind == datePart && !p.clock.marked && p.prep == "" && (p.role == orRole || p.role == andRole && !g.between):
		return twoDates // "June 5 or 6"
	}
	fromDayPart := p.adjacent && g.previous.kind == dayPartPart && g.previous.role == fromRole // "from morning to 5pm"
	keepsStart := g.onlyEnds() && g.endDate != nil && !p.end.set && p.role != fromRole         // "until Saturday 4pm"
	if g.ends(p, g.clock.set || g.seen[fromNowPart] || fromDayPart || keepsStart) {
		if g.endClock.set || p.end.set {
			return twoTimes
		}
		g.timeSinceDate = g.date != nil
		g.continuous = g.continuous || g.seen[repeatPart] && weekdaysOf(g.endDate) != 0 && g.clock.set
		if g.endClock = p.clock; g.dayPart.set() && g.clock.set && !g.clock.settled && g.dayPart.half != overnight {
			g.clock = exactly(g.dayPart.half.place(g.clock.minute)) // "3 in the morning until 5pm"
		}
		return accepted
	}
	if g.clock.set && (g.clock != p.clock || p.end.set) || g.endClock.set && p.end.set {
		return twoTimes
	}
	g.clock, g.timeSinceDate = p.clock, g.date != nil && !p.end.set
	if p.end.set {
		g.endClock = p.end
	}
	return accepted
}

func (g *gatherer) addDayPart(p *part) refusal {
	switch {
	case p.adjacent && p.role == noRole && g.previous.kind == clockPart && g.endClock.set: // "5 to 7 in the morning"
		if !g.endClock.settled {
			g.endClock = exactly(p.dayPart.half.place(g.endClock.minute) % dayMinutes)
		}
	case g.ends(p, g.dayPart.set() || g.endDate != nil && (g.continuous || g.onlyEnds())):
		g.endDayPart = p.dayPart
	case g.dayPart.set() && g.dayPart.half != p.dayPart.half && !g.clock.set:
		return twoTimes
	case p.role == afterRole || p.role == beforeRole || p.role == orRole && g.dayPart.set():
		return openEnded
	default:
		g.dayPart, g.timeSinceDate = p.dayPart, g.date != nil
	}
	return accepted
}
