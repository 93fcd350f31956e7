package calendar

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/ics"
)

// errNoEvent is for a sound object that holds a task, or an event marked as cancelled.
var errNoEvent = errors.New("the object holds no event that takes place")

// readEntry returns the one event of a calendar object.
func readEntry(text string, zone *time.Location) (ics.Entry, error) {
	file, err := ics.Read([]byte(text), zone)
	switch {
	case err != nil:
		return ics.Entry{}, err
	case len(file.Problems) > 0:
		return ics.Entry{}, file.Problems[0].Err
	case len(file.Entries) > 1:
		return ics.Entry{}, fault.New(fault.Invalid, "ics.not_one_event", "Count", len(file.Entries))
	case len(file.Entries) == 0 || file.Entries[0].Cancelled:
		return ics.Entry{}, errNoEvent
	}
	return file.Entries[0], nil
}

// baseText returns what the calendar held before it came to hold theirs. That is
// a write in doubt if theirs shows all its changes, and else the text last synced.
func baseText(link calsync.Link, theirs event.Details, zone *time.Location) string {
	if link.Text == "" || link.Sent == "" {
		return cmp.Or(link.Text, link.Sent, link.Seed)
	}
	synced, syncedErr := readEntry(link.Text, zone)
	sent, sentErr := readEntry(link.Sent, zone)
	merged, conflicts := event.Merge(synced.Details, sent.Details, theirs)
	if syncedErr == nil && sentErr == nil && len(conflicts) == 0 && merged.Equal(theirs) {
		return link.Sent
	}
	return link.Text
}

func latestText(link calsync.Link) string { return cmp.Or(link.Seed, link.Sent, link.Text) }

// compose returns the object that a link should hold. It is edited from what
// there was, if anything, so that alarms, guests and unknown properties stay.
func compose(link calsync.Link, details event.Details, home household.Household, now time.Time) (string, error) {
	stamp := ics.Stamp{Now: now, Byline: func(people event.People) string { return byline(home, people) }}
	var err error
	text := []byte(link.Text)
	switch {
	case link.Seed != "":
		text, err = ics.WithUID([]byte(link.Seed), link.UID)
	case link.Text == "":
		text, err = ics.New(link.UID, details, stamp)
		return string(text), err
	}
	if err == nil {
		text, err = ics.Patch(text, details, home.Zone, stamp)
	}
	return string(text), err
}

// byline tells someone who sees the event on a phone who takes part.
func byline(home household.Household, people event.People) string {
	say := i18n.For(home.Locale).Say
	var parts []string
	if len(people.For) > 0 {
		parts = append(parts, say("calendar.byline_for", "Names", home.Names(people.For)))
	}
	if people.NeedsCover {
		parts = append(parts, say("calendar.byline_needs_cover"))
	} else if people.Responsible != 0 {
		parts = append(parts, say("calendar.byline_responsible", "Name", home.Name(people.Responsible)))
	}
	return strings.Join(parts, " · ")
}
