package extract

import (
	"slices"
	"strings"
)

// column is what a table's column, or a line with a label, holds.
type column int

const (
	otherColumn column = iota
	titleColumn
	timeColumn
	endColumn
	placeColumn
)

func columnNamed(label string) column {
	switch strings.ToLower(strings.Trim(label, separators)) {
	case "what", "event", "events", "activity", "title", "subject", "occasion", "活动":
		return titleColumn
	case "when", "date", "dates", "day", "time", "times", "start", "date and time", "date & time", "date/time", "日期", "时间",
		"starts", "start date", "start time", "kick-off", "开始时间":
		return timeColumn
	case "end", "ends", "end date", "end time", "finish", "finish time", "结束时间":
		return endColumn
	case "where", "place", "location", "venue", "address", "room", "地点":
		return placeColumn
	}
	return otherColumn
}

// labelOf reads a line such as "Where: the hall". Any other line is all value.
func labelOf(text string) (kind column, value string) {
	if at := strings.IndexAny(text, ":：\t"); at > 0 {
		value = strings.TrimLeft(text[at:], separators)
		if kind = columnNamed(text[:at]); kind != otherColumn && kind != endColumn && value != "" && !strings.Contains(value, "\t") {
			return kind, value
		}
	}
	return otherColumn, text
}

func cellsOf(line string) []string {
	var cells []string
	for between := range strings.SplitSeq(strings.Trim(line, "| "), "|") {
		cells = append(cells, strings.Split(strings.Trim(between, "\t"), "\t")...) // padding beside a bar has become a tab
	}
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); withoutBullet(cell) == "" {
			cells[i] = ""
		}
	}
	return cells
}

// readRow reads a table's header, or a row that has cells for the time and for the name.
func (p *passage) readRow(cells []string) bool {
	if p.readHeader(cells) {
		return true
	}
	r := p.sortCells(cells)
	read, err := p.inCells.timeOfRow(r)
	if r.doubtful {
		p.day = nil
	}
	sameDay := err == nil && onlyClock(read) && p.day != nil // the day's cell is filled only in its first row
	if sameDay {
		read = p.inCells.withClock(*p.day, read.Phrase, r.title)
	}
	days := p.inCells.daysIn(r.times)
	dated := err == nil && namesDay(read)
	onlyWeekday := dated && r.undated && !hasDigit(days) // "Fri" beside "TBC" is not the coming Friday
	switch named := r.title != "" && (isName(r.title) || p.columns != nil); {
	case named && (onlyWeekday || r.unreadable && !dated):
		p.noteUnclear(clue{sentence: asQuote(p.line.Text)})
		return true
	case !named || !dated:
		return strings.Join(cells, "") == "" // a rule under the header
	}
	if !sameDay {
		p.noteDay(days, len(r.times))
	}
	d := p.announce(asTitle(r.title), r.place, read)
	if slices.ContainsFunc(cells, func(cell string) bool { return cancelWords.has(strings.ToLower(cell)) }) {
		d.Details.Title += " cancelled"
	}
	p.keep(p.unlessCancelled(d), p.line.Text)
	return true
}

// noteDay keeps a row's day for the rows below, if the table gives the hour apart from it.
func (p *passage) noteDay(days string, timeCells int) {
	p.day = nil
	apart := timeCells > 1 || slices.Contains(p.columns[slices.Index(p.columns, timeColumn)+1:], timeColumn)
	if day, err := p.inCells.parse(days, ""); apart && err == nil && namesDay(day) && !day.HasClock {
		p.day = &day
	}
}

func (p *passage) readHeader(cells []string) bool {
	columns := make([]column, len(cells))
	for i, cell := range cells {
		columns[i] = columnNamed(cell)
	}
	if !slices.Contains(columns, timeColumn) || slices.ContainsFunc(cells, hasDigit) || slices.ContainsFunc(cells, weekdayWords.in) {
		return false
	}
	const dateWords vocabulary = " date dates 日期 "
	p.columns, p.day = columns, nil
	p.dateAt = slices.IndexFunc(cells, func(cell string) bool { return dateWords.has(strings.ToLower(cell)) })
	return true
}
