package event

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// MemberID names a member of the household. Zero is nobody.
type MemberID int64

// Occurrence names one date of a series by the Unix time at which the rule
// puts its start, wherever it was moved since.
type Occurrence int64

// Whole stands in for an Occurrence to mean the event itself, or all of a series.
const Whole Occurrence = 0

// OccurrenceAt names the occurrence that a rule starts at that time.
func OccurrenceAt(start time.Time) Occurrence { return Occurrence(start.Unix()) }

// Start is the start that the rule gives the occurrence.
func (o Occurrence) Start() time.Time { return time.Unix(int64(o), 0).UTC() }

// People says who takes part. Pencil's database, not the calendar, is its record.
type People struct {
	Responsible MemberID   `json:"responsible,omitzero"` // the adult who goes or takes the child
	Asker       MemberID   `json:"asker,omitzero"`       // who asked them, on a two-person event
	For         []MemberID `json:"for,omitempty"`        // whom it is for, in ascending order
	NeedsCover  bool       `json:"needs_cover,omitzero"` // handed back, and not yet taken
}

// Equal reports whether the same people play the same parts.
func (p People) Equal(other People) bool {
	return p.Responsible == other.Responsible && p.Asker == other.Asker &&
		p.NeedsCover == other.NeedsCover && slices.Equal(p.For, other.For)
}

// Facts is what holds for a single event, or for one occurrence of a series.
type Facts struct {
	Title       string `json:"title"`
	Location    string `json:"location,omitzero"`
	Notes       string `json:"notes,omitzero"`
	Span        Span   `json:"span"`
	Transparent bool   `json:"transparent,omitzero"` // shown, but blocks no time
	People      People `json:"people,omitzero"`
}

// OneLine makes text fit for a title, a place or a name: valid, with single spaces for white space and control characters.
func OneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.ToValidUTF8(strings.Join(words, " "), "\uFFFD")
}

// Exception is an occurrence that departs from its series.
type Exception struct {
	Occurrence Occurrence `json:"occurrence"`
	Skipped    bool       `json:"skipped,omitzero"` // it does not take place; Facts is then unset
	Onward     bool       `json:"onward,omitzero"`  // it holds for later occurrences too (THISANDFUTURE)
	Facts      Facts      `json:"facts,omitzero"`
}

// Details is one version of an event: all that is needed to list its dates.
// Its methods return changed copies and never write to shared slices.
type Details struct {
	Facts `json:"facts"` // for a series, those of its first occurrence

	// Zone is the zone whose clock a series follows. Only package ics reads it:
	// an IANA name, or its own spelling of a zone that has none.
	Zone       string      `json:"zone,omitzero"`
	Rule       string      `json:"rule,omitzero"`        // RRULE values, one to a line
	Extra      []Span      `json:"extra,omitempty"`      // dates beside the rule's (RDATE)
	Exceptions []Exception `json:"exceptions,omitempty"` // in ascending order of Occurrence
}

// Repeats reports whether the event is a series.
func (d Details) Repeats() bool {
	return d.Rule != "" || len(d.Extra) > 0 || len(d.Exceptions) > 0
}

// WithException returns the series with x in place of any exception for the same occurrence.
func (d Details) WithException(x Exception) Details {
	at, found := d.findException(x.Occurrence)
	d.Exceptions = slices.Clone(d.Exceptions)
	if found {
		d.Exceptions[at] = x
	} else {
		d.Exceptions = slices.Insert(d.Exceptions, at, x)
	}
	return d
}

// Exception returns the exception that is stored for an occurrence, if any.
func (d Details) Exception(o Occurrence) (Exception, bool) {
	if at, found := d.findException(o); found {
		return d.Exceptions[at], true
	}
	return Exception{}, false
}

func (d Details) findException(o Occurrence) (at int, found bool) {
	return slices.BinarySearchFunc(d.Exceptions, o, func(x Exception, o Occurrence) int {
		return cmp.Compare(x.Occurrence, o)
	})
}
