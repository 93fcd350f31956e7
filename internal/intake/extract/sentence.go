package extract

import (
	"slices"
	"strings"

	"pencil/internal/finding"
	"pencil/internal/when"
)

// readSentence reads an entry of a list, or a sentence whose shape leaves no doubt. The next sentence may give its hour.
func (c calendar) readSentence(sentence, next string) (finding.Draft, bool) {
	text := strings.TrimRight(strings.ReplaceAll(sentence, "\t", " "), ".!;。！； ")
	if strings.HasSuffix(text, "?") {
		return finding.Draft{}, false
	}
	if moveWords.in(text) || callsOff(text) || strings.Contains(text, "called off") {
		if d, found := c.readChange(text); found || callsOff(text) {
			return d, found
		}
	}
	var place string
	title, read := c.readEntry(text)
	if title == "" {
		var err error
		if read, err = c.find(text, ""); err != nil || !namesDay(read) {
			return finding.Draft{}, false
		}
		before, after, together := strings.Cut(text, read.Phrase)
		if !together {
			before = read.Title
		}
		title, place = nameOf(before, after, read)
	}
	if title == "" || isOpeningHours(text, read) {
		return finding.Draft{}, false
	}
	d := c.announce(title, place, c.withClock(read, c.startingAt(next), title))
	// "No swimming" is an event of its own, unless there is one to cancel. "No school" cancels no school play.
	if strings.HasPrefix(title, "No ") && !slices.Contains(words(title), "school") {
		d.Intent, d.Was = finding.Cancel, c.daysMeant(read)
	}
	return d, true
}

// entryMarks part the name of an entry from its time.
var entryMarks = []string{": ", " - ", " – ", " — "}

// readEntry reads "name: time" or "time – name". The name may then have words for times, as "Good Friday service" has.
func (c calendar) readEntry(text string) (title string, read when.Result) {
	for _, mark := range entryMarks {
		first, last := strings.Index(text, mark), strings.LastIndex(text, mark)
		if first < 0 {
			continue
		}
		for _, sides := range [][2]string{{text[:first], text[first+len(mark):]}, {text[last+len(mark):], text[:last]}} {
			name, time := sides[0], sides[1]
			if !isName(name) || !hasDigit(time) || hasDigit(name) && when.Mentions(name) {
				continue
			}
			if read, err := c.parse(time, name); err == nil && namesDay(read) {
				return asTitle(name), read
			}
		}
	}
	return "", read
}

// nameOf finds the title and the place in the words on both sides of a time.
func nameOf(before, after string, read when.Result) (title, place string) {
	// A name is set off by a mark or, if it is short, by the figures of its time. "Sun hats" has neither.
	marked := strings.TrimLeft(after, " ") != strings.TrimLeft(after, separators)
	set := strings.TrimRight(before, " ") != strings.TrimRight(before, separators+"(") ||
		before == "" && (marked || !abbreviations.has(strings.ToLower(read.Phrase))) ||
		hasDigit(read.Phrase) && len(strings.Fields(before)) <= maxTitleWords/2
	before, after = strings.Trim(before, separators+"("), strings.Trim(after, separators+")")
	if found := patterns().place.FindStringSubmatch(after); found != nil && !when.Mentions(found[1]) {
		place = placeIn(found[1])
	}
	deadline := strings.HasPrefix(strings.ToLower(read.Phrase), "by ")
	if found := patterns().due.FindStringSubmatch(before); found != nil && subjectOf(found[1]) != "" {
		return subjectOf(found[1]) + " due", ""
	}
	if found := patterns().errand.FindStringSubmatch(before); found != nil && (deadline || found[2] != "") && isName(found[1]) {
		return asTitle(found[1]), ""
	}
	if found := patterns().happens.FindStringSubmatch(before); found != nil && !doubtWords.in(before) {
		return subjectOf(found[1]), place
	}
	if found := patterns().invites.FindStringSubmatch(before); found != nil && !doubtWords.in(before) && isName(found[1]) {
		return asTitle(found[1]), place
	}
	switch {
	case !set || pastWords.in(before+" "+after) && !hasDigit(read.Phrase):
		return "", ""
	case isName(before) && (place != "" || !proseWords.in(after) || strings.HasPrefix(after, "(")):
		if place == "" && isPlaceName(after) {
			place = after
		}
		return asTitle(before), place
	case !isName(before) && !proseWords.in(before) && isName(after):
		return asTitle(after), ""
	}
	return "", ""
}

// placeIn ends a place where its sentence goes on.
func placeIn(text string) string {
	for _, word := range []string{" and ", " for ", " with ", " so ", " where ", " - ", " – "} {
		text, _, _ = strings.Cut(text, word)
	}
	if !isName(text) {
		return ""
	}
	return asTitle(text)
}

func isPlaceName(text string) bool {
	const places vocabulary = " hall room field gym library park centre center church pool theatre theater auditorium cafeteria playground" +
		" street road avenue court pitch studio school museum "
	return places.in(text) && isName(text) && len(words(text)) <= 6 && !strings.ContainsAny(text, "()")
}

// subjectOf returns the name of what a sentence is about, without its lead-in, or "" if it has none.
func subjectOf(text string) string {
	for _, lead := range []string{" that ", ", ", ": ", " - ", " – ", " but ", "lease note ", "emember ", "forget "} {
		if at := strings.LastIndex(text, lead); at >= 0 {
			text = text[at+len(lead):]
		}
	}
	const vague vocabulary = " this these those all both date deadline day today tomorrow everything "
	if title := asTitle(text); isName(title) && !vague.has(strings.ToLower(title)) {
		return title
	}
	return ""
}
