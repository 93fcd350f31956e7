package planner

import (
	"slices"
	"strings"
	"unicode"

	"pencil/internal/event"
	"pencil/internal/ics"
	"pencil/internal/when"
	"pencil/store"
)

// searchDays is how far ahead an event is looked for when no day is named.
const searchDays = 90

// fillers say nothing about which event is meant.
var fillers = strings.Fields(`a an the to of for at on in with and my our your his her their this that s
	can could you please take cover do drive handle over`)

// keywords returns the words that tell a title from others, folded. Each Chinese character counts as one.
func keywords(title string) []string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(title) {
		switch {
		case unicode.Is(unicode.Han, r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return slices.DeleteFunc(strings.Fields(spaced.String()), func(word string) bool { return slices.Contains(fillers, word) })
}

// sameWord lets "swim" meet "swimming", and "lesson" meet "lessons".
func sameWord(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || len(a) >= 4 && len(b)-len(a) <= 4 && strings.HasPrefix(b, a)
}

// shared counts the words that are among others.
func shared(words, others []string) (count int) {
	for _, word := range words {
		if slices.ContainsFunc(others, func(other string) bool { return sameWord(word, other) }) {
			count++
		}
	}
	return count
}

// duplicates reports whether an offer would put this entry in a second time.
func (e Entry) duplicates(offer event.Offer) bool {
	words, others := keywords(offer.Facts.Title), keywords(e.Title)
	sameTitle := strings.EqualFold(offer.Facts.Title, e.Title) || len(words) > 0 && slices.Equal(words, others)
	samePeople := len(offer.Facts.People.For) == 0 || slices.Equal(offer.Facts.People.For, e.People.For)
	return sameTitle && samePeople && e.Span.AllDay == offer.Facts.Span.AllDay && e.Span.Start.Equal(offer.Facts.Span.Start) &&
		(offer.Series == nil || e.Repeats)
}

func (e Entry) takenBy(id event.MemberID) bool { return id != 0 && e.People.Responsible == id }

// meantByAsk returns the one entry that an ask is about, as in "take Thursday's swim".
func (w *work) meantByAsk(day []Entry, ask event.Offer, read when.Result) (Entry, bool) {
	words := keywords(strings.Replace(ask.Facts.Title, read.Phrase, "", 1)) // a title can keep its day: "Friday's school play"
	var meant []Entry
	for _, entry := range day {
		names := keywords(strings.Join(w.home.Names(entry.People.For), " "))
		own := keywords(entry.Title)
		described := shared(words, own) > shared(words, names) || len(words) > 0 && slices.Equal(words, own)
		atThatTime := !read.HasClock || read.PartOfDay || entry.Span.Start.Equal(ask.Facts.Span.Start)
		standing := !entry.Pencilled || entry.State == event.NeedsConfirmation // agreed, or being asked about
		if standing && atThatTime && described && shared(words, append(own, names...)) == len(words) {
			meant = append(meant, entry)
		}
	}
	if len(meant) != 1 || ask.Series != nil && !w.fallsOnSameDays(meant[0], ask.Details()) {
		return Entry{}, false
	}
	return meant[0], true
}

// fallsOnSameDays reports whether, in the weeks from an entry on, its series and another have the same days.
func (w *work) fallsOnSameDays(entry Entry, other event.Details) bool {
	e, err := w.tx.Event(entry.Event)
	if err != nil || !entry.Repeats || entry.Kind == event.Feed {
		return false
	}
	from, _ := other.Span.In(w.home.Zone)
	from = event.StartOfDay(from, w.home.Zone)
	to := from.AddDate(0, 0, seriesClashDays)
	if last, ends := ics.Last(e.Details(), w.home.Zone); ends {
		_, end := last.Span.In(w.home.Zone)
		to = event.Earlier(to, end)
	}
	return slices.EqualFunc(w.expand(e.ID, plain(e.Details()), from, to), w.expand(0, other, from, to), func(a, b ics.Instance) bool {
		return daysBetween(a.Span, b.Span, w.home.Zone) == 0
	})
}

// asFavour is an ask about a feed's entry. A feed cannot name an adult, so the favour is an event of its own.
func (e Entry) asFavour(ask event.Offer) event.Offer {
	facts := e.Facts
	facts.People.For = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.People.For, ask.Facts.People.For))))
	return event.Offer{Scope: event.All, Facts: facts}
}

// standsIn reports whether the entry is the favour that was asked about a feed's.
func (e Entry) standsIn(feeds event.Facts) bool {
	return e.Kind == event.Ask && e.Title == feeds.Title && e.Span.Equal(feeds.Span)
}

// Search returns the entries whose titles best fit some words, soonest first and
// one for each event. With a nil window it looks at the coming three months.
func (p *Planner) Search(tx *store.Tx, text string, window *event.Span) ([]Entry, error) {
	w, err := p.begin(tx, Actor{})
	if err != nil {
		return nil, err
	}
	from, to := w.now, w.now.AddDate(0, 0, searchDays)
	if window != nil {
		from, to = window.In(w.home.Zone)
	}
	if err := checkWindow(from, to); err != nil {
		return nil, err
	}
	entries, err := w.entries(from, to)
	words, best := keywords(text), 1
	var found []Entry
	for _, entry := range entries {
		switch fit := shared(words, keywords(entry.Title)); {
		case fit > best:
			found, best = []Entry{entry}, fit
		case fit == best && !slices.ContainsFunc(found, func(other Entry) bool { return other.Event == entry.Event }):
			found = append(found, entry)
		}
	}
	return found, err
}
