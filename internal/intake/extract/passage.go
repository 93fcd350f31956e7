package extract

import (
	"slices"
	"strings"

	"pencil/internal/finding"
	"pencil/internal/intake/document"
	"pencil/internal/when"
)

// passage is one passage being read, from top to bottom.
type passage struct {
	*source
	calendar
	document.Passage

	line    document.Line // the one being read
	heading string        // the last line that could name an event, until one takes it
	day     *when.Result  // the day that heads a list of times
	month   string        // the month that heads a list of days
	columns []column      // of the table being read
	dateAt  int           // which of them the header calls the date, or -1
	inCells calendar      // reads the dates in tables
}

func (s *source) readPassage(text document.Passage) {
	p := &passage{source: s, calendar: calendar{text.Written, s.Locale}, Passage: text}
	p.inCells = p.inOrderOf(text.Lines)
	for i := 0; i < len(p.Lines) && len(s.Drafts) <= maxDrafts; i++ {
		if p.line = p.Lines[i]; p.line.Text != "" {
			i += p.readLine(i)
		}
	}
	if !text.Reply() && !text.Forward() {
		if d, found := p.readSentence(text.Topic(), ""); found {
			d.By, d.Quote, d.Where = finding.ByLine, text.Subject, finding.Where{Part: text.Part}
			s.subjects = append(s.subjects, d)
		}
	}
}

// readLine reads a line, and returns how many of those after it it took as well.
func (p *passage) readLine(i int) (taken int) {
	if p.readUnderMonth() {
		return 0
	}
	text := patterns().postscript.ReplaceAllString(withoutBullet(p.line.Text), "$1")
	if taken, isBlock := p.readBlock(i); isBlock {
		return taken
	}
	cells := cellsOf(p.line.Text)
	if text == "" && p.columns != nil || len(cells) > 1 && p.readRow(cells) || p.readUnderDay(text) {
		return 0
	}
	if p.day = nil; len(cells) != len(p.columns) { // a row with no date does not end its table
		p.columns = nil
	}
	all, heading := sentences(text), p.heading
	if p.heading = ""; len(all) == 1 && !when.Mentions(text) {
		p.heading = headingIn(text)
	}
	for at, sentence := range all {
		c := clue{sentence: sentence, heading: heading, subject: p.Topic(), calendar: p.calendar, where: p.where()}
		if at > 0 {
			c.before = all[at-1]
		}
		if at+1 < len(all) {
			c.after = all[at+1]
		}
		if d, found := p.readSentence(sentence, c.after); found {
			p.keep(d, sentence)
		} else if !p.readSeveral(sentence) {
			p.consider(c)
		}
	}
	return 0
}

// headingIn returns what a line with no date could call an event, or "".
func headingIn(text string) string {
	if invited := patterns().invites.FindStringSubmatch(text); invited != nil && !doubtWords.in(text) {
		text = asTitle(invited[1])
	}
	if !isName(text) || strings.HasSuffix(text, ".") {
		return ""
	}
	return text
}

func (p *passage) where() finding.Where {
	return finding.Where{Part: p.Part, Page: p.line.Page, Line: p.line.Number}
}

func (p *passage) keep(d finding.Draft, quote string) {
	d.By, d.Quote, d.Where = finding.ByLine, asQuote(quote), p.where()
	p.add(d)
}

func asQuote(line string) string { return dotted(cellsOf(line)...) }

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// readUnderMonth notes a line that is only a month. Below one, it puts that month into a line that starts with a bare day.
func (p *passage) readUnderMonth() (isHeading bool) {
	text := withoutBullet(p.line.Text)
	list := words(text)
	if len(list) > 0 && monthWords.has(list[0]) && (len(list) == 1 || len(list) == 2 && len(list[1]) == 4 && hasDigit(list[1])) {
		p.month, p.heading, p.day = strings.Join(list, " "), "", nil
		return true
	}
	if p.month == "" {
		return false
	}
	if day := patterns().bareDay.FindStringSubmatch(text); day != nil {
		p.line.Text = day[1] + " " + strings.ToUpper(p.month[:1]) + p.month[1:] + day[2]
	} else if strings.HasSuffix(text, ".") { // the list is over
		p.month = ""
	}
	return false
}

// readUnderDay reads "9am Assembly" below a line that is only a day.
func (p *passage) readUnderDay(text string) bool {
	if p.day == nil {
		return false
	}
	read, err := p.find(text, "")
	if err != nil || !onlyClock(read) || !isName(read.Title) {
		return false
	}
	title := asTitle(read.Title)
	p.keep(p.announce(title, "", p.withClock(*p.day, read.Phrase, title)), p.day.Phrase+"\t"+text)
	return true
}
