package ics

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/emersion/go-ical"

	"pencil/internal/fault"
)

// Read reads a CalDAV object, a feed or an attachment. Floating times are in
// home, unless the file names a zone for itself. An event that cannot be read
// is set aside in Problems; the error, a fault, is for data that is no calendar,
// is too big or ends early. In that last case the events before the cut come
// with it, but an event's absence means nothing.
//
// Details come in their Canonical form, so they are equal before and after a
// server has rewritten the object.
func Read(data []byte, home *time.Location) (File, error) {
	calendars, err := parse(data)
	if err != nil {
		return File{}, err
	}
	file := File{Method: strings.Clone(calendars[0].word(ical.PropMethod))}
	zs := newZones(calendars, home)
	for _, events := range groupByUID(calendars) {
		o, err := readObject(events, zs)
		if err != nil {
			first := events[0]
			file.Problems = append(file.Problems, Problem{uidOf(first), first.text(ical.PropSummary), first.begins, err})
			continue
		}
		file.Entries = append(file.Entries, o.Entry)
	}
	for _, calendar := range calendars {
		if !calendar.closed {
			return file, fault.New(fault.Invalid, "ics.truncated")
		}
	}
	return file, nil
}

// groupByUID gathers the VEVENTs of each UID, in the order of the file.
func groupByUID(calendars []*component) [][]*component {
	var groups [][]*component
	index := map[string]int{}
	for _, calendar := range calendars {
		for _, c := range calendar.children {
			if c.name != ical.CompEvent {
				continue
			}
			uid := uidOf(c)
			at, seen := index[uid]
			if !seen {
				at, groups = len(groups), append(groups, nil)
				index[uid] = at
			}
			groups[at] = append(groups[at], c)
		}
	}
	return groups
}

func uidOf(c *component) string {
	if uid := c.text(ical.PropUID); uid != "" {
		return strings.Clone(uid)
	}
	sum := sha256.Sum256([]byte(c.word(ical.PropDateTimeStart) + "\n" + c.text(ical.PropSummary) + "\n" + c.text(ical.PropLocation)))
	return fmt.Sprintf("%x@no-uid.invalid", sum[:12])
}

func sequenceOf(c *component) int {
	n, _ := strconv.ParseInt(c.word(ical.PropSequence), 10, 32)
	return int(max(n, 0))
}

func cancelled(c *component) bool { return c.word(ical.PropStatus) == string(ical.EventCancelled) }

// supersedes reports whether c is a later revision than other, which may be nil.
func supersedes(c, other *component) bool {
	return other == nil || cmp.Or(
		cmp.Compare(sequenceOf(c), sequenceOf(other)),
		strings.Compare(c.word(ical.PropLastModified), other.word(ical.PropLastModified)),
	) > 0
}
