package extract

import (
	"slices"
	"strings"

	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/ics"
)

// add keeps a draft, unless it is small print, is past, or the source has said as much already.
func (s *source) add(d finding.Draft) {
	d.Details.Title, d.Details.Location, d.Quote = clip(d.Details.Title, maxField), clip(d.Details.Location, maxField), clip(d.Quote, maxQuote)
	if d.Intent == finding.Announce && !d.By.Structured() && isSmallPrint(d.Details.Title, d.Quote) {
		return
	}
	if s.hasPassed(d) {
		s.Past++
		return
	}
	if len(s.Drafts) > maxDrafts {
		return
	}
	switch at := slices.IndexFunc(s.Drafts, func(kept finding.Draft) bool { return s.repeats(d, kept) }); {
	case at < 0:
		s.Drafts = append(s.Drafts, d)
	case d.Timed && !s.Drafts[at].Timed && !s.Drafts[at].By.Structured(), d.Sequence > s.Drafts[at].Sequence:
		s.Drafts = slices.Clone(s.Drafts)
		s.Drafts[at] = d
	}
}

func (s *source) hasPassed(d finding.Draft) bool {
	switch {
	case d.UID != "" && d.Intent == finding.Cancel: // its date may be that of the first of a series
		return false
	case d.Details.Repeats():
		_, comes := ics.Next(d.Details, s.Now, s.Now.Location())
		return !comes
	case d.Dated() || d.Intent == finding.Cancel && d.Was != nil:
		return s.isOver(dayOf(d))
	}
	return d.Written.Before(s.Now.AddDate(0, 0, -staleDays)) && d.Was == nil || d.Was != nil && s.isOver(*d.Was)
}

// staleDays is how long "practice is cancelled", with no day named, is news.
const staleDays = 14

func (s *source) isOver(span event.Span) bool {
	_, end := span.In(s.Now.Location())
	return !end.After(s.Now)
}

// repeats reports whether a draft says what a kept one does.
func (s *source) repeats(d, kept finding.Draft) bool {
	if d.UID != "" && kept.UID != "" {
		return d.UID == kept.UID && d.Occurrence == kept.Occurrence
	}
	sameStart := dayOf(d).Start.Equal(dayOf(kept).Start)
	if d.Intent != kept.Intent || d.Words != kept.Words && !d.Dated() || !sameStart && (d.Timed && kept.Timed || !s.sameDay(d, kept)) {
		return false
	}
	return strings.EqualFold(d.Details.Title, kept.Details.Title) || kept.By.Structured() && !d.By.Structured() && sameStart && d.Timed
}

func (s *source) sameDay(a, b finding.Draft) bool { return s.startSameDay(dayOf(a), dayOf(b)) }

func (s *source) startSameDay(a, b event.Span) bool {
	first, _ := a.In(s.Now.Location())
	second, _ := b.In(s.Now.Location())
	return first.Year() == second.Year() && first.YearDay() == second.YearDay()
}

// dayOf is the time by which a draft is listed; it is zero if the draft names none.
func dayOf(d finding.Draft) event.Span {
	if !d.Dated() && d.Was != nil {
		return *d.Was
	}
	return d.Details.Span
}
