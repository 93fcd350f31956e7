package document

import (
	"bytes"
	"math"
	"strings"
	"unicode"
)

// fragment is text on one line of a page, with no wide gap in it.
type fragment struct {
	text           []byte
	left, right, y float64 // y grows upward
	em             float64
	before         string // what parts it from the last one
}

// Distances, in ems.
const (
	spaceGap     = 0.17
	cellGap      = 0.9
	lineGap      = 0.6  // more than the "th" of "14th" is raised
	wrapGap      = 1.45 // the most between the lines of one cell
	paragraphGap = 1.9
	tallestCell  = 3.5 // from its first line to its last
)

// from returns how far a fragment starts to the right of another's end, and how far above it.
func (f fragment) from(last fragment) (across, up float64) {
	em := max(f.em, last.em)
	return (f.left - last.right) / em, (f.y - last.y) / em
}

// appendFragment adds text to the last fragment, or starts another where there is a jump.
func appendFragment(fragments []fragment, f fragment) []fragment {
	if len(fragments) == 0 {
		return append(fragments, f)
	}
	last := &fragments[len(fragments)-1]
	switch across, up := f.from(*last); {
	case math.Abs(up) > paragraphGap:
		f.before = "\n\n"
	case math.Abs(up) > lineGap:
		f.before = "\n"
	case across > cellGap:
		f.before = "\t"
	default:
		if across > spaceGap {
			last.text = append(last.text, ' ')
		}
		last.text, last.right, last.y, last.em = append(last.text, f.text...), f.right, f.y, f.em
		return fragments
	}
	return append(fragments, f)
}

// layOut writes a page's lines. A table is drawn cell by cell, so a row whose cells wrap is made one line again.
func layOut(fragments []fragment) string {
	edge := math.Inf(1) // where the row's previous cell ends
	for i := 1; i < len(fragments); i++ {
		f, last := &fragments[i], fragments[i-1]
		switch across, up := f.from(last); {
		case across > 0 && up > lineGap/2 && up < tallestCell && unwrapCell(fragments[:i], *f), f.before == "\t":
			f.before, edge = "\t", last.right
		case across < 0 && up < 0 && up > -wrapGap && f.left > edge && !f.isEntry():
			f.before = " "
		default:
			edge = math.Inf(1)
		}
	}
	var text strings.Builder
	for _, f := range fragments {
		text.WriteString(f.before)
		text.Write(f.text)
	}
	return text.String()
}

// unwrapCell joins the last lines that stand to the left of a cell, and reports whether they were a cell too.
func unwrapCell(lines []fragment, cell fragment) bool {
	first, last := len(lines)-1, lines[len(lines)-1]
	for ; first > 0 && lines[first].before == "\n"; first-- {
		// The two cells share their top or their middle.
		above := lines[first-1]
		if above.right > cell.left || lines[first].y > cell.y-cell.em/4 && above.y-cell.y > cell.y-last.y+cell.em/4 {
			break
		}
		if above.y-lines[first].y > wrapGap*cell.em || above.isLabelled() {
			return false
		}
	}
	for i := first + 1; i < len(lines); i++ {
		lines[i].before = " "
	}
	return true
}

func (f fragment) isLabelled() bool { return bytes.Contains(f.text, []byte(": ")) }

// isEntry reports whether a line of a cell starts something new, such as "6pm Disco".
func (f fragment) isEntry() bool {
	return f.isLabelled() || len(f.text) > 0 && unicode.IsDigit(rune(f.text[0]))
}
