package ics

import (
	"iter"
	"slices"
	"strings"

	"github.com/emersion/go-ical"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pencil/internal/fault"
)

// parse splits data into its VCALENDAR blocks. Unlike go-ical's decoder it
// goes on after damage, which it leaves as components that are not closed.
func parse(data []byte) ([]*component, error) {
	if len(data) > MaxBytes {
		return nil, fault.New(fault.TooMuch, "ics.too_big", "Limit", MaxBytes>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fault.New(fault.Invalid, "ics.not_calendar")
	}
	whole := unixLines(string(data))
	if strings.Count(whole, "\n") > maxLines {
		return nil, fault.New(fault.TooMuch, "ics.too_many_lines", "Limit", maxLines)
	}
	var p parser
	for number, text := range unfold(whole) {
		if p.take(number, text); len(p.open) > maxDepth {
			return nil, fault.New(fault.TooMuch, "ics.too_deep", "Line", number)
		}
	}
	p.mend()
	if len(p.calendars) == 0 {
		return nil, fault.New(fault.Invalid, "ics.not_calendar")
	}
	return p.calendars, nil
}

// unfold yields each content line with the number of the line on which it starts.
func unfold(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var pieces []string
		number, begins := 0, 0
		for piece := range strings.SplitSeq(text, "\n") {
			number++
			switch {
			case piece == "":
			case len(pieces) > 0 && (piece[0] == ' ' || piece[0] == '\t'):
				pieces = append(pieces, piece[1:])
			default:
				if len(pieces) > 0 && !yield(begins, strings.Join(pieces, "")) {
					return
				}
				pieces, begins = append(pieces[:0], piece), number
			}
		}
		if len(pieces) > 0 {
			yield(begins, strings.Join(pieces, ""))
		}
	}
}

type parser struct {
	calendars []*component
	open      []*component // outermost first
	strays    []string     // lines since the last property that are none themselves
}

func (p *parser) take(number int, text string) {
	text = printable(text)                     // as it will be written, so that an edit changes no meaning
	text = strings.TrimLeft(text, " \t\uFEFF") // files joined end to end have a BOM each
	name := propertyName(text)
	if name == "" {
		p.strays = append(p.strays, text)
		return
	}
	p.mend()
	switch l := (line{name, text}); {
	case name == "BEGIN":
		p.begin(number, strings.ToUpper(cleanText(l.value())))
	case name == "END":
		p.end(number, strings.ToUpper(cleanText(l.value())))
	case len(p.open) > 0:
		inner := p.open[len(p.open)-1]
		inner.lines = append(inner.lines, l)
	}
}

// mend takes stray lines for the rest of a text whose line breaks were not escaped.
func (p *parser) mend() {
	strays := p.strays
	p.strays = nil
	if len(strays) == 0 || len(p.open) == 0 {
		return
	}
	if lines := p.open[len(p.open)-1].lines; len(lines) > 0 {
		switch last := &lines[len(lines)-1]; last.name {
		case ical.PropSummary, ical.PropDescription, ical.PropLocation:
			last.text += `\n` + strings.Join(strays, `\n`)
		}
	}
}

func (p *parser) begin(number int, name string) {
	c := &component{name: name, begins: number}
	switch {
	case name == ical.CompCalendar:
		p.calendars, p.open = append(p.calendars, c), []*component{c}
		return
	case len(p.open) == 0:
		return
	case name == ical.CompEvent || name == ical.CompTimezone:
		p.open = p.open[:1] // whatever is still open has lost its END
	}
	parent := p.open[len(p.open)-1]
	parent.children = append(parent.children, c)
	p.open = append(p.open, c)
}

func (p *parser) end(number int, name string) {
	for at, c := range slices.Backward(p.open) {
		if c.name == name {
			c.closed, p.open = true, p.open[:at]
			return
		}
	}
	if name == ical.CompEvent && len(p.open) == 1 && len(p.open[0].lines) > 0 {
		// An event that lost its BEGIN must be reported, or it would pass for deleted.
		calendar := p.open[0]
		calendar.children = append(calendar.children, &component{name: name, begins: number, lines: calendar.lines})
		calendar.lines = nil
	}
}

// propertyName returns the name that opens a content line, or "" if text is not one.
func propertyName(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool {
		return (r < 'A' || r > 'Z') && (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_'
	})
	if end <= 0 || text[end] != ':' && (text[end] != ';' || !strings.Contains(text, ":")) {
		return ""
	}
	return strings.ToUpper(text[:end])
}
