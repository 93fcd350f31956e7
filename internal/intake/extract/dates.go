package extract

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/when"
)

// calendar reads words for times as of when they were written.
type calendar struct {
	written time.Time
	locale  string
}

// lookBackDays is how long after "14 May" those words still mean the one that has just been.
const lookBackDays = 90

// find reads the time in a sentence. A date that has been comes back as it is, and not as next year's.
func (c calendar) find(text, hint string) (when.Result, error) { return c.read(when.Find, text, hint) }

// parse is find for words that are only a time.
func (c calendar) parse(text, hint string) (when.Result, error) {
	return c.read(when.Parse, text, hint)
}

func (c calendar) read(reader func(string, when.Options) (when.Result, error), text, hint string) (when.Result, error) {
	options := when.Options{Now: c.written, Locale: c.locale, Hint: hint}
	read, err := reader(text, options)
	switch {
	case refusedAs(err, "when.past"):
		options.Past = true
		return reader(text, options)
	case refusedAs(err, "when.open_ended") && strings.Contains(text, "before "): // a deadline
		return reader(strings.Replace(text, "before ", "by ", 1), options)
	case err == nil && patterns().sameTime.MatchString(read.Phrase): // as the event's, and not as the letter's
		if day, err := c.read(reader, patterns().sameTime.ReplaceAllString(text, ""), hint); err == nil && namesDay(day) {
			return day, nil
		}
	case err == nil && read.Span.Start.After(c.written.AddDate(1, 0, -lookBackDays)):
		options.Now = c.written.AddDate(0, 0, -lookBackDays)
		if earlier, err := reader(text, options); err == nil && earlier.Span.Start.Before(c.written) {
			return earlier, nil
		}
	}
	return read, err
}

func refusedAs(err error, id string) bool { return fault.As(err) != nil && fault.As(err).ID == id }

// namesDay reports whether a reading can be booked.
func namesDay(read when.Result) bool { return (read.HasDay || read.Rule != "") && !read.Period }

func onlyClock(read when.Result) bool { return read.HasClock && !read.HasDay && read.Rule == "" }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// announce is the draft of a new event.
func (c calendar) announce(title, place string, read when.Result) finding.Draft {
	d := finding.Draft{Intent: finding.Announce, Timed: read.HasClock, Written: c.written}
	d.Details.Facts = event.Facts{Title: title, Location: place, Span: inUTC(read.Span)}
	if read.Rule != "" {
		d.Details.Rule, d.Details.Zone = read.Rule, cmp.Or(read.Zone, c.written.Location().String())
	}
	if read.Other != nil {
		d.Other = &event.Reading{Span: inUTC(read.Other.Span), Rule: read.Other.Rule}
	}
	d.Details.Transparent = read.HasClock && strings.HasPrefix(strings.ToLower(read.Phrase), "by ") // a deadline takes no time
	return d
}

// withClock adds the time of day that other words give to a day that has none.
func (c calendar) withClock(day when.Result, clock, hint string) when.Result {
	if both, err := c.parse(day.Phrase+" "+clock, hint); err == nil && !day.HasClock && namesDay(both) {
		return both
	}
	return day
}

// startingAt returns the clock time in a sentence such as "It starts at 6pm", or "".
func (c calendar) startingAt(sentence string) string {
	const starts vocabulary = " start starts starting begin begins beginning runs run open opens kick "
	if !starts.in(sentence) {
		return ""
	}
	if read, err := c.find(sentence, ""); err == nil && onlyClock(read) {
		return read.Phrase
	}
	return ""
}

func inUTC(span event.Span) event.Span {
	span.Start, span.End = span.Start.UTC(), span.End.UTC()
	return span
}

// dayIn returns the day, or the week, that text names, or nil.
func (c calendar) dayIn(text string) *event.Span {
	read, err := c.find(text, "")
	if err != nil || read.Rule != "" || !read.HasDay && !read.Period {
		return nil
	}
	return c.daysMeant(read)
}

// daysMeant is the time that a change is about. What is off "until 20 May" is back on that day.
func (c calendar) daysMeant(read when.Result) *event.Span {
	if until := patterns().until.FindStringSubmatch(read.Phrase); until != nil && read.Span.AllDay && !vocabulary(" end ").in(until[1]) {
		if back, err := c.parse(until[1], ""); err == nil && back.Span.AllDay && back.Span.Start.After(read.Span.Start) {
			read.Span.End, read.Window.End = back.Span.Start, back.Span.Start
		}
	}
	if read.Period || read.PartOfDay {
		return new(inUTC(read.Window))
	}
	return new(inUTC(read.Span))
}
