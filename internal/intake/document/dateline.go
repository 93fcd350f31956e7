package document

import (
	"strconv"
	"strings"

	"pencil/internal/when"
)

// datelineReach is how far down a letter its date may stand, below the sender's address.
const datelineReach = 25

// withoutDateline takes out the date at the head of a letter, and counts from it if it is earlier.
func (o *opener) withoutDateline(p Passage) Passage {
	for i, line := range p.Lines[:min(len(p.Lines), datelineReach)] {
		text := line.Text
		if name, value := fieldOf(text); name == "date" {
			text = value
		}
		if len(text) > len("Wednesday, the 23rd of September, 2027") {
			if endsSentence(text) {
				break
			}
			continue
		}
		read, err := when.Parse(text, when.Options{Now: p.Written, Locale: o.Locale, Past: true})
		start, _ := read.Span.In(p.Written.Location())
		if err != nil || !read.HasDay || read.HasClock || read.HasEnd || !strings.Contains(text, strconv.Itoa(start.Year())) {
			continue
		}
		if !start.After(p.Written) && (i+1 == len(p.Lines) || !when.Mentions(p.Lines[i+1].Text)) {
			p.Written, p.Lines[i].Text = start, ""
		}
		break
	}
	return p
}
