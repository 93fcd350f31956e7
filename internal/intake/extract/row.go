package extract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pencil/internal/event"
	"pencil/internal/intake/document"
	"pencil/internal/when"
)

// row is the cells of a table's row, by what they hold.
type row struct {
	title, place string
	times, ends  []string
	asides       []string // times in columns that the header does not call so, such as "Kick-off" or "Booked on"
	unreadable   bool     // a cell for the time has figures that are none, such as a spreadsheet's 46465
	doubtful     bool     // a cell for the time says something that is none, such as "TBC" or "31 June"
	undated      bool     // that cell is the date's
}

// sortCells goes by the header where the row fits it. Otherwise the first name is the title.
func (p *passage) sortCells(cells []string) (r row) {
	var others []string
	fits := len(cells) == len(p.columns) || p.columns != nil && slices.Contains(cells, "")
	for i, cell := range cells {
		kind := otherColumn
		if fits && i < len(p.columns) {
			kind = p.columns[i]
		}
		_, err := p.inCells.parse(cell, "")
		if err != nil && len(words(cell)) > 0 && (kind == timeColumn || !fits && i == 0 && standsForDate(cell)) {
			r.doubtful, r.undated = true, r.undated || fits && i == p.dateAt
		}
		switch {
		case cell == "":
		case kind == titleColumn && r.title == "":
			r.title = cell
		case kind == placeColumn:
			r.place = cell
		case err == nil && kind == endColumn:
			r.ends = append(r.ends, cell)
		case err == nil && !fits && len(r.times) > 0 && len(others) > 0 && isNumber(cell): // a price, unless the row has no hour
			r.asides = append(r.asides, cell)
		case err == nil && (kind == timeColumn || !fits && strings.Trim(cell, "0123456789") != ""):
			r.times = append(r.times, cell)
		case kind == timeColumn || kind == endColumn:
			r.unreadable = r.unreadable || hasDigit(cell) && !when.Mentions(cell)
		case strings.Trim(cell, "0123456789-–") == "" && !patterns().figures.MatchString(cell), isNumber(cell): // school years, or a price
		case err == nil:
			r.asides = append(r.asides, cell)
		case !cancelWords.has(strings.ToLower(cell)):
			others = append(others, cell)
		}
	}
	if r.title == "" && len(others) > 0 {
		r.title, others = others[0], others[1:]
	}
	if len(others) == 1 && len(cells) < len(p.columns) && slices.Contains(p.columns, placeColumn) {
		r.place = cmp.Or(r.place, others[0])
	}
	return r
}

// standsForDate tells a date that cannot be read, or is yet to be set, from a name.
func standsForDate(cell string) bool {
	const unset vocabulary = " tbc tba tbd 待定 "
	return unset.has(strings.ToLower(cell)) || hasDigit(cell) && when.Mentions(cell)
}

// isNumber reports whether a cell has a decimal mark, as "4.50" does, and is no date.
func isNumber(cell string) bool {
	return strings.Trim(cell, "0123456789., ") == "" && strings.ContainsAny(cell, ".,") && !patterns().figures.MatchString(cell)
}

// timeOfRow reads a row's cells for the time together.
func (c calendar) timeOfRow(r row) (when.Result, error) {
	times := r.times
	for _, aside := range r.asides { // it counts only if it gives what the others lack
		have, _ := c.readTimes(times, r.title)
		if more, _ := c.parse(aside, r.title); (!have.HasDay || !more.HasDay) && (!have.HasClock || !more.HasClock) {
			times = append(slices.Clip(times), aside)
		}
	}
	ends := r.ends
	if len(times) > 0 && len(ends) > 0 && ends[0] == times[0] { // it ends on the day that it starts
		ends = ends[1:]
	}
	if len(ends) > 0 {
		if read, err := c.parse(strings.Join(times, " ")+" to "+strings.Join(ends, " "), r.title); err == nil {
			return asWholeDays(read, c.written.Location()), nil
		}
	}
	return c.readTimes(times, r.title)
}

// daysIn joins the cells that are more than a time of day.
func (c calendar) daysIn(times []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(times), func(cell string) bool {
		read, _ := c.parse(cell, "")
		return onlyClock(read)
	}), " ")
}

// readTimes reads cells of which the last may be an end. A weekday that does not fit its date is no start.
func (c calendar) readTimes(times []string, title string) (when.Result, error) {
	read, err := c.parse(strings.Join(times, " "), title)
	if last := len(times) - 1; err != nil && last > 0 && (slices.ContainsFunc(times[:last], hasDigit) || !hasDigit(times[last])) {
		return c.parse(strings.Join(times[:last], " ")+" to "+times[last], title)
	}
	return read, err
}

// asWholeDays takes midnight to midnight for all day, which is how Outlook exports that.
func asWholeDays(read when.Result, zone *time.Location) when.Result {
	from, to := read.Span.In(zone)
	if read.HasClock && from.Equal(event.StartOfDay(from, zone)) && to.Equal(event.StartOfDay(to, zone)) {
		read.Span, read.HasClock, read.Other = event.Days(from, to), false, nil
	}
	return read
}

// inOrderOf reads day and month in the order that some tables show, as 5/14/2027 does, whatever the locale's.
func (c calendar) inOrderOf(lines []document.Line) calendar {
	var dayFirst, monthFirst bool
	for _, line := range lines {
		if !strings.ContainsAny(line.Text, "\t|") {
			continue
		}
		for _, date := range patterns().figures.FindAllStringSubmatch(line.Text, -1) {
			first, _ := strconv.Atoi(date[1])
			second, _ := strconv.Atoi(date[2] + date[3])
			dayFirst, monthFirst = dayFirst || first > 12, monthFirst || second > 12
		}
	}
	if dayFirst && !monthFirst {
		c.locale = "en-GB"
	} else if monthFirst && !dayFirst {
		c.locale = "en-US"
	}
	return c
}
