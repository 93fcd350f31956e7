// Package when turns everyday English into times. It is pure: the caller
// supplies the clock, the zone and the locale.
//
// Reading has three stages. The text becomes tokens (token.go, lexicon.go);
// rules find parts such as a date or a clock time (rule_*.go) and the parts
// that are meant are gathered into one phrase (part.go, phrase.go); the phrase
// is then resolved against the calendar (resolve*.go). Words that could mean
// several things, or nothing, are refused with a question.
package when

import (
	"time"
	"unicode/utf8"

	"pencil/internal/event"
	"pencil/internal/fault"
)

// MaxLength is the most characters that one call reads. It is the length of a
// Telegram message; longer text is refused.
const MaxLength = 4096

// Options is the setting in which words were written.
type Options struct {
	Now    time.Time // when the words were written, in the household's zone
	Locale string    // a BCP 47 tag; it sets the order of day and month, and holidays
	Past   bool      // looking, not booking: past times and open ends ("after 3pm") are fine
	Hint   string    // nearby words such as the title, used only to settle am or pm
}

// Reading is one meaning of a phrase.
type Reading struct {
	// Span lasts an hour or a day unless the words gave an end. In a series it is the first occurrence.
	Span event.Span
	// HasDay, HasClock and HasEnd say what the words named. A part of the day is not a clock time.
	HasDay, HasClock, HasEnd bool
	// Period marks a week, month or year with no day named. It suits an agenda but not a booking.
	Period bool
	// PartOfDay marks words like "afternoon": Span is a usual hour within Window.
	PartOfDay bool
	// Window is the whole stretch meant, for agendas and free time.
	Window event.Span
	// Length is a length in hours or minutes that the words gave, as in "Saturday for 2 hours".
	Length time.Duration
	// Rule is the RRULE value of a series.
	Rule string
	// Zone is the IANA name of a zone that the words named. Span is still in the household's.
	Zone string
}

// Result is the likeliest reading of a text.
type Result struct {
	Reading
	Other  *Reading // a second likely reading, to offer one tap away
	Title  string   // the text without the phrase
	Phrase string   // the words that were read, as typed
}

// Find reads the date phrase inside a sentence and returns the rest as the title.
func Find(text string, o Options) (Result, error) {
	return read(text, o, false, nil)
}

// Parse reads words that must be only a time, give or take filler such as
// "how about" or "please".
func Parse(words string, o Options) (Result, error) {
	return read(words, o, true, nil)
}

// Move is Parse for an event that now covers from. What the words leave out
// (the day, the hour, the length) stays as it is, and they may be relative to
// the event: "an hour later", "until 6", "same time next week".
func Move(words string, from event.Span, o Options) (Result, error) {
	return read(words, o, true, &from)
}

// Mentions reports whether text holds date or time words, readable or not.
// It looks at the first MaxLength characters.
func Mentions(text string) bool {
	s := newSentence(clip(text, MaxLength), "", false)
	parts := s.choose(s.parts())
	return len(parts) > 0 || s.unread(parts) != ""
}

// IsNoDate reports whether err says that the text held no date words at all,
// as opposed to words that could not be used.
func IsNoDate(err error) bool {
	refused := fault.As(err)
	return refused != nil && refused.ID == noDate.id()
}

func read(text string, o Options, onlyTime bool, moving *event.Span) (Result, error) {
	if len(clip(text, MaxLength)) < len(text) {
		return Result{}, fault.New(fault.Invalid, tooLong.id(), "Limit", MaxLength)
	}
	s := newSentence(text, o.Locale, onlyTime)
	s.moving = moving != nil
	parts := s.choose(s.parts())
	if words := s.unread(parts); words != "" {
		return Result{}, unreadWords.about(words)
	}
	if len(parts) == 0 {
		return Result{}, noDate.about(text)
	}
	if onlyTime {
		if words := s.surplus(parts); words != "" {
			return Result{}, unreadWords.about(words)
		}
	}
	result := Result{Phrase: s.quote(parts)}
	p, why := gather(parts, s.moving)
	if why != accepted {
		return Result{}, why.about(result.Phrase)
	}
	if !onlyTime {
		result.Title = s.title(parts)
	}
	r := newResolver(o, s.locale, moving)
	r.lean = leaningOf(result.Title + " " + clip(o.Hint, MaxLength))
	if result.Reading, result.Other, why = r.readings(p); why != accepted {
		return Result{}, why.about(result.Phrase)
	}
	return result, nil
}

// clip returns the first limit characters of text.
func clip(text string, limit int) string {
	end := 0
	for ; limit > 0 && end < len(text); limit-- {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:end]
}
