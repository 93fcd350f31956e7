package extract

import (
	"regexp"
	"sync"
)

// shapes are the few shapes of sentence that code reads.
type shapes struct {
	happens, invites, due, errand, cancelled, moved, moveTail             *regexp.Regexp
	bareDay, place, days, sameTime, until, figures, postscript, offerEnds *regexp.Regexp
}

// patterns compiles them on first use.
var patterns = sync.OnceValue(func() (p shapes) {
	const be = `(?:\s+(?:is|are|was|has been|have been|has|have|will be|is being|has had to be)|'s|’s)`
	p.happens = regexp.MustCompile(`(?i)^(.+?)\s+(?:is|are|will be|(?:is|are|will be) (?:held|scheduled|planned|set|happening|taking place)|` +
		`(?:will take|takes?) place|runs|will run)(?:\s+(?:on|for))?$`)
	p.due = regexp.MustCompile(`(?i)^(.+?)(?:\s+(?:is|are))?\s+(?:due(?: back| in)?|` +
		`(?:must|ha(?:ve|s) to|needs? to|should) be (?:returned|paid|in|back|submitted|received))(?: no later than)?$`)
	p.invites = regexp.MustCompile(`(?i)^(?:.*\b(?:join us|invited?(?: you)?|come(?: along)?) (?:for|to|at)|there (?:is|will be)|` +
		`we(?: are| will be|'re|’re) (?:holding|hosting|having|running)|we will (?:hold|host|have))\s+(.+)$`)
	p.errand = regexp.MustCompile(`(?i)^(?:please )?((?:return|pay|send|submit|sign|register|rsvp|book|hand|` +
		`complete|order|reply|confirm)\b.*?)( no later than)?$`)
	p.cancelled = regexp.MustCompile(`(?i)^(?:cancell?ed\s*[:-]\s*(.+)|(.+?)` + be + `?(?: now| unfortunately| sadly)?` +
		`[\s:(–—-]+(?:cancell?ed|called off|postponed)\b(.*))$`)
	p.moved = regexp.MustCompile(`(?i)^(.+?)(?:` + be + `?(?: now)?[\s:]+` +
		`(?:moved|moving|rescheduled|postponed|changed|brought forward|pushed back)|` +
		`\s+(?:is now|are now|will now (?:be held|be|take place|start)|now starts))\b(.+)$`)
	p.moveTail = regexp.MustCompile(`(?i)^(?:.*?\bfrom\s+(.+?)\s+(?:to|until)\s+|\s*(?:to|until|till|for)\s+)?` +
		`(.+?)(?:[\s,(]+(?:instead of|rather than|not|from the original)\s+(.+))?$`)
	p.bareDay = regexp.MustCompile(`^((?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\.?,? )?` +
		`\d\d?(?:st|nd|rd|th)?(?:[-–]\d\d?(?:st|nd|rd|th)?)?)((?::\s|\t| [-–—|] ).+)$`)
	p.place = regexp.MustCompile(`(?i)^(?:in|at|on|@)\s+(?:the\s+)?([^,;(]{2,60})`)
	const day = `\d\d?(?:st|nd|rd|th)?`
	p.days = regexp.MustCompile(`\b` + day + `(?:, ` + day + `)*,? (?:and|&) ` + day + `\b`)
	p.sameTime = regexp.MustCompile(`(?i),? ?\b(?:at )?(?:the )?same time\b`)
	p.until = regexp.MustCompile(`(?i)^(?:until|till)\s+(.+)$`)
	// A date with its year, and not "9.30-10.15", "9.30/10.15", ages such as "12/13/14" or the start of "10-14/05/2027".
	p.figures = regexp.MustCompile(`\b(\d\d?)(?:/(\d\d?)/(?:20\d|[2-9])|[.-](\d\d?)[.-]20\d)\d\b`)
	p.postscript = regexp.MustCompile(`(?i)^(?:p\.?(?:p\.?)?s|n\.?b)[.:,\s–—-]+(\pL)`) // "PS 118" is a school
	p.offerEnds = regexp.MustCompile(`(?i)\bvalid (?:until|till|through|thru|to|from)\b|\bsale ends\b|` +
		`(?:\b(?:offers?|vouchers?|coupons?|discounts?|promotions?)|% off)(?: is)?(?: available)? (?:ends?|expires?|until|till)\b`)
	return p
})
