package ics

import (
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-ical"

	"pencil/internal/event"
	"pencil/internal/fault"
)

const productID = "-//Pencil//Pencil//EN"

// New writes an event as a CalDAV object, with a full VTIMEZONE for its zone.
// People appear only in the byline: an ORGANIZER or ATTENDEE would make some
// servers send invitations.
func New(uid string, d event.Details, stamp Stamp) ([]byte, error) {
	return Bundle("", []Entry{{UID: uid, Details: d}}, stamp)
}

// Bundle writes events as one file that calendar apps can import, under a name
// that may be empty. It uses each entry's UID, Sequence, Cancelled and Details.
func Bundle(name string, entries []Entry, stamp Stamp) ([]byte, error) {
	calendar := &component{name: ical.CompCalendar}
	calendar.add(ical.PropVersion, "2.0")
	calendar.add(ical.PropProductID, productID)
	calendar.setText("X-WR-CALNAME", cleanText(name))
	for _, entry := range entries {
		uid := cleanText(entry.UID)
		if uid == "" {
			return nil, fault.New(fault.Invalid, "ics.no_uid")
		}
		w, err := newWriter(entry.Details, stamp)
		if err != nil {
			return nil, err
		}
		master := &component{name: ical.CompEvent}
		master.setText(ical.PropUID, uid)
		w.revise(master, entry.Sequence)
		master.add(ical.PropStatus, string(ical.EventConfirmed))
		if entry.Cancelled {
			master.set(ical.PropStatus, string(ical.EventCancelled))
		}
		w.writeSpan(master, w.Span)
		w.writeText(master, w.Facts, event.Facts{})
		w.writeRules(master)
		w.writeExtra(master)
		w.writeSkips(master, nil)
		w.clock.define(calendar)
		calendar.children = append(calendar.children, master)
		for _, x := range w.Exceptions {
			if needsOverride(x) {
				calendar.children = append(calendar.children, w.newOverride(master, x))
			}
		}
	}
	return encode(calendar), nil
}

// WithUID returns the same object under a new UID.
func WithUID(data []byte, uid string) ([]byte, error) {
	if uid = cleanText(uid); uid == "" {
		return nil, fault.New(fault.Invalid, "ics.no_uid")
	}
	calendar, events, err := parseObject(data)
	if err != nil {
		return nil, err
	}
	for _, c := range events {
		c.setText(ical.PropUID, uid)
	}
	return encode(calendar), nil
}

// parseObject parses a whole calendar that holds the VEVENTs of one UID.
func parseObject(data []byte) (calendar *component, events []*component, err error) {
	calendars, err := parse(data)
	if err != nil {
		return nil, nil, err
	}
	if !calendars[0].closed {
		return nil, nil, fault.New(fault.Invalid, "ics.truncated")
	}
	groups := groupByUID(calendars)
	if len(calendars) != 1 || len(groups) != 1 {
		return nil, nil, fault.New(fault.Invalid, "ics.not_one_event", "Count", len(groups))
	}
	// A zone that lost its END was not read. Written out it would look whole, and could move the event.
	calendar = calendars[0]
	calendar.children = slices.DeleteFunc(calendar.children, func(c *component) bool { return c.name == ical.CompTimezone && !c.closed })
	return calendar, groups[0], nil
}

// clock is the way in which an event's times are written.
type clock struct {
	zone     zone
	tzid     string // empty for UTC and for floating times
	floating bool
}

func clockFor(z zone) clock {
	if z == utc {
		return clock{zone: utc}
	}
	return clock{zone: z, tzid: z.loc.String()}
}

// format writes an instant. The second of two equal wall times can only be given in UTC.
func (k clock) format(t time.Time, allDay bool) (params, value string) {
	wall := k.zone.wall(t)
	switch {
	case allDay:
		return ";VALUE=DATE", t.UTC().Format(dateLayout)
	case k.tzid == "" && !k.floating, !k.zone.place(wall).Equal(t):
		return "", t.UTC().Format(utcLayout)
	case k.floating:
		return "", wall.Format(wallLayout)
	case strings.ContainsAny(k.tzid, ";:,"):
		return `;TZID="` + k.tzid + `"`, wall.Format(wallLayout)
	}
	return ";TZID=" + k.tzid, wall.Format(wallLayout)
}

func (k clock) line(name string, t time.Time, allDay bool) line {
	params, value := k.format(t, allDay)
	return newLine(name, params, value)
}

// define gives the calendar a VTIMEZONE for the clock, unless it has one.
func (k clock) define(calendar *component) {
	if k.tzid == "" || slices.ContainsFunc(calendar.children, func(c *component) bool {
		return c.name == ical.CompTimezone && c.text(ical.PropTimezoneID) == k.tzid
	}) {
		return
	}
	definition, err := customDefinition(k.zone.spelling)
	if err != nil {
		definition = describeZone(k.tzid, k.zone.loc)
	}
	definition.setText(ical.PropTimezoneID, k.tzid)
	calendar.children = slices.Insert(calendar.children, 0, definition)
}
