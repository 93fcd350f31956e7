//go:build linux

package soak

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"pencil/internal/testkit/davtest"
)

const stamp = "20060102T150405"

var (
	eventPart  = regexp.MustCompile(`(?s)BEGIN:VEVENT.*END:VEVENT`)
	phonesOwn  = regexp.MustCompile(`(?m)^(LOCATION|X-PHONE):.*\n`)
	propertyOf = regexp.MustCompile(`(?m)^([A-Z-]+)(?:;[^:\n]*)?:([^\r\n]*)`)
)

// properties reads an object's event with none of Pencil's code.
func properties(object string) map[string]string {
	found := map[string]string{}
	for _, line := range propertyOf.FindAllStringSubmatch(eventPart.FindString(object), -1) {
		found[line[1]] = line[2]
	}
	return found
}

// isIn reports whether an object holds the event as the household expects it.
func (s *story) isIn(object string) bool {
	has := properties(object)
	starts := has["DTSTART"] == s.start.Format(stamp) || has["DTSTART"] == s.start.UTC().Format(stamp+"Z")
	return has["SUMMARY"] == s.title && starts && has["LOCATION"] == s.place && has["X-PHONE"] == s.place &&
		strings.Contains(has["RRULE"], "FREQ=WEEKLY") == s.weekly && slices.Equal(skippedIn(object), s.skipped)
}

// object is the event's name on the calendar, or one that nothing has.
func (s *story) object() string {
	stored, _ := s.proxy.names.Load(s.title)
	name, _ := stored.(string)
	return cmp.Or(name, fmt.Sprintf("phone-%d.ics", s.number))
}

func (s *story) awaitCalendar() {
	s.await("the event on the calendar", func() bool { return s.isIn(s.calendar.Get(s.object())) })
}

func (s *story) makeOnPhone() {
	s.place = "Room 0"
	s.count("phone writes")
	s.calendar.Put(s.object(), davtest.Object(s.object(), "SUMMARY:"+s.title, "LOCATION:"+s.place, "X-PHONE:"+s.place,
		"DTSTART:"+s.start.UTC().Format(stamp+"Z"), "DTEND:"+s.start.Add(time.Hour).UTC().Format(stamp+"Z")))
	s.expect("import", "confirmed")
	s.await("the phone's event", s.findOnAgenda)
}

// findOnAgenda learns the id of an event that has no card yet.
func (s *story) findOnAgenda() bool {
	s.id, _ = s.onAgenda(s.start)
	return s.id != 0
}

// onAgenda returns zeros unless the agenda has the event on that day.
func (s *story) onAgenda(day time.Time) (id, occurrence int64) {
	var agenda struct {
		Entries []struct {
			Title      string
			ID         int64 `json:"event_id"`
			Occurrence int64
		}
	}
	s.request(http.MethodGet, "/v1/agenda?from="+day.Format(time.DateOnly)+"&to="+day.AddDate(0, 0, 1).Format(time.DateOnly), "", "", &agenda)
	for _, entry := range agenda.Entries {
		if entry.Title == s.title {
			return entry.ID, entry.Occurrence
		}
	}
	return 0, 0
}

func (s *story) editOnPhone() {
	s.awaitCalendar()
	s.putPlace()
	s.awaitVersion()
}

func (s *story) putPlace() {
	s.place = fmt.Sprint("Room ", len(s.history))
	s.putEdit(func(object string) string {
		lines := fmt.Sprintf("LOCATION:%s\r\nX-PHONE:%[1]s\r\nEND:VEVENT", s.place)
		return strings.Replace(phonesOwn.ReplaceAllString(object, ""), "END:VEVENT", lines, 1)
	})
}

// putEdit changes the object as a phone does, on condition that it has not changed since it was read.
func (s *story) putEdit(edit func(object string) string) {
	s.count("phone writes")
	s.await("a phone's edit to be taken", func() bool {
		old := s.calendar.Do(http.MethodGet, s.object(), "")
		return s.calendar.Do(http.MethodPut, s.object(), edit(old.Body), "If-Match", old.Header.Get("ETag")).Status < http.StatusMultipleChoices
	})
	s.expect("edit", s.state)
}

// deleteOnPhone is for an object that Pencil has read. Deleted sooner, a new one looks like a write that never arrived.
func (s *story) deleteOnPhone() {
	if s.awaitCalendar(); s.stuck == "" {
		s.count("phone writes")
		s.calendar.Delete(s.object())
	}
	s.expect("delete", "cancelled")
	s.awaitVersion()
}
