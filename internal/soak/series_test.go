//go:build linux

package soak

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

var skippedLine = regexp.MustCompile(`(?m)^EXDATE[^:\n]*:([^\r\n]*)`)

// skippedIn returns the dates that an object leaves out of its series, in order.
func skippedIn(object string) (dates []string) {
	for _, line := range skippedLine.FindAllStringSubmatch(strings.ReplaceAll(object, "\r\n ", ""), -1) {
		dates = append(dates, strings.Split(line[1], ",")...)
	}
	slices.Sort(dates)
	return dates
}

// series makes a weekly event. The owner then cancels one date while a phone skips the next, and both must stand.
func (s *story) series() {
	s.weekly = true
	s.id = s.command("/v1/events", fmt.Sprintf(`{"title": %q, "when": "%s weekly for 4 weeks"}`, s.title, s.when()))
	s.expect("propose", "pending")
	s.answer(true)
	s.awaitCalendar()

	second, third := s.start.AddDate(0, 0, 7), s.start.AddDate(0, 0, 14)
	var occurrence int64
	s.await("the second date", func() bool { _, occurrence = s.onAgenda(second); return occurrence != 0 })
	s.command(fmt.Sprintf("/v1/events/%d/cancel", s.id), fmt.Sprintf(`{"occurrence": %d, "scope": "one"}`, occurrence))
	s.expect("cancel", "confirmed")
	s.skipOnPhone(third)
	s.skipped = []string{second.Format(stamp), third.Format(stamp)}
	s.awaitVersion()
	s.awaitCalendar()
}

func (s *story) skipOnPhone(date time.Time) {
	s.putEdit(func(object string) string {
		return strings.Replace(object, "END:VEVENT", "EXDATE;TZID="+zoneName+":"+date.Format(stamp)+"\r\nEND:VEVENT", 1)
	})
}
