package extract

import (
	"cmp"
	"strings"

	"pencil/internal/when"
)

// block is an event that is given over several lines, as on a flyer.
type block struct {
	title, place, clock string
	day                 *when.Result
	labelled            bool
}

// readBlock reads an event whose day stands on a line of its own, with or without a label such as "When:".
func (p *passage) readBlock(first int) (taken int, isBlock bool) {
	var b block
	var quotes []string
	last := first
	for i := first; i < len(p.Lines) && i <= last+2; i++ {
		if text := p.Lines[i].Text; text != "" {
			if !p.extend(&b, withoutBullet(text)) {
				break
			}
			last, quotes = i, append(quotes, text)
		}
	}
	if b.day == nil {
		return 0, false
	}
	if below := p.nextFilled(last); b.title == "" && b.clock == "" && !b.labelled && below > 0 {
		read, err := p.find(p.Lines[below].Text, "")
		if err == nil && onlyClock(read) && isName(read.Title) && !b.day.HasClock && p.isAgenda(below) {
			p.day, p.heading = b.day, ""
			return last - first, true
		}
		if p.isNamedBelow(first, below) {
			b.title, last = p.Lines[below].Text, below
		}
	}
	if b.title = cmp.Or(b.title, p.heading, p.Topic()); !isName(b.title) || when.Mentions(b.title) {
		return 0, false
	}
	d := p.announce(asTitle(b.title), b.place, p.withClock(*b.day, b.clock, b.title))
	p.keep(p.unlessCancelled(d), strings.Join(append([]string{b.title}, quotes...), "\t"))
	p.day, p.heading = nil, ""
	return last - first, true
}

// isAgenda tells times that each have an event from a flyer's one "Doors open 6pm".
func (p *passage) isAgenda(first int) bool {
	const flyerWords vocabulary = " doors gates open opens starts start from "
	return p.heading == "" || !flyerWords.in(p.Lines[first].Text)
}

// extend adds a line to a block, if it gives something that the block lacks.
func (p *passage) extend(b *block, text string) bool {
	kind, value := labelOf(text)
	b.labelled = b.labelled || kind != otherColumn
	switch {
	case len(text) > maxField:
		return false
	case kind == titleColumn && b.title == "" && b.day == nil:
		b.title = value
		return true
	case kind == placeColumn && b.place == "":
		b.place = value
		return true
	}
	read, err := p.parse(value, cmp.Or(b.title, p.heading))
	switch {
	case err == nil && namesDay(read) && b.day == nil && (hasDigit(value) || kind == timeColumn):
		b.day = &read
	case err == nil && onlyClock(read) && b.clock == "" && (b.day != nil || kind == timeColumn):
		b.clock = read.Phrase
	default:
		return false
	}
	return true
}

// nextFilled returns the next line that is not empty, or zero.
func (p *passage) nextFilled(i int) int {
	for i++; i < len(p.Lines); i++ {
		if p.Lines[i].Text != "" {
			return i
		}
	}
	return 0
}

// isNamedBelow reports whether the line below a day names its event, as against the line above.
func (p *passage) isNamedBelow(day, below int) bool {
	names := func(i int) bool { return i > 0 && isName(p.Lines[i].Text) && !when.Mentions(p.Lines[i].Text) }
	switch {
	case !names(below):
		return false
	case p.heading == "":
		return true
	case (p.Lines[day-1].Text == "") != (below > day+1):
		return below == day+1
	}
	// Days and names take turns here, so what ends the list tells which comes second.
	pairs := 0
	for ; names(below) && pairs <= maxDrafts; pairs++ {
		if day = p.nextFilled(below); day == 0 {
			return pairs > 0
		}
		if _, err := p.parse(p.Lines[day].Text, ""); err != nil {
			return pairs > 0
		}
		below = p.nextFilled(day)
	}
	return false
}
