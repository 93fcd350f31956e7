package extract

import (
	"cmp"
	"strings"

	"pencil/internal/finding"
	"pencil/internal/when"
)

// readChange reads "The concert has moved to Thursday" and "Friday's practice is cancelled".
func (c calendar) readChange(text string) (d finding.Draft, found bool) {
	if parts := patterns().moved.FindStringSubmatch(text); parts != nil && !doubtWords.in(parts[1]) {
		if d, found = c.about(finding.Move, parts[1]); found && c.moveTo(&d, parts[2]) {
			return d, true
		}
	}
	parts := patterns().cancelled.FindStringSubmatch(text)
	if parts == nil || doubtWords.in(parts[2]) || strings.Contains(" "+strings.ToLower(parts[3]), " if ") {
		return d, false
	}
	if d, found = c.about(finding.Cancel, cmp.Or(parts[1], parts[2])); !found {
		return d, false
	}
	if again := patterns().moved.FindStringSubmatch("it" + parts[3]); again != nil && !doubtWords.in(again[1]) {
		if move := d; c.moveTo(&move, again[2]) { // "is cancelled and has been rescheduled for 17 May"
			move.Intent, move.Was = finding.Move, cmp.Or(move.Was, c.dayIn(again[1]))
			return move, true
		}
	}
	if d.Was != nil {
		return d, true
	}
	reason, _, _ := strings.Cut(parts[3], ",")
	d.Was = c.dayIn(reason)
	return d, d.Was != nil || !when.Mentions(reason)
}

// about starts a change to the event that a sentence's subject names, perhaps with its day.
func (c calendar) about(intent finding.Intent, subject string) (d finding.Draft, found bool) {
	d = finding.Draft{Intent: intent, Written: c.written, Was: c.dayIn(subject)}
	if read, err := c.find(subject, ""); err == nil {
		subject = read.Title
	} else if !when.IsNoDate(err) {
		return d, false
	}
	d.Details.Title = subjectOf(subject)
	return d, d.Details.Title != ""
}

// moveTo reads what follows "has moved", and reports whether it gives a new time.
func (c calendar) moveTo(d *finding.Draft, tail string) bool {
	parts := patterns().moveTail.FindStringSubmatch(tail)
	if parts == nil {
		return false
	}
	read, err := c.find(parts[2], d.Details.Title)
	if err != nil || read.Period || read.Rule != "" {
		return false
	}
	if namesDay(read) {
		d.Details.Span, d.Timed = inUTC(read.Span), read.HasClock
	}
	d.Words, d.Was = read.Phrase, cmp.Or(c.dayIn(parts[1]+parts[3]), d.Was)
	return true
}

// unlessCancelled turns an entry that is marked as cancelled into its cancellation.
func (c calendar) unlessCancelled(d finding.Draft) finding.Draft {
	if !cancelWords.in(d.Details.Title) {
		return d
	}
	change, found := c.readChange(d.Details.Title)
	if !found || change.Intent != finding.Cancel {
		return d
	}
	change.Was = &d.Details.Span
	return change
}
