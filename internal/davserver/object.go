package davserver

import (
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/emersion/go-ical"

	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/ics"
)

// upload is an object that may be stored.
type upload struct {
	data        []byte
	uid         string
	first, last time.Time // no occurrence lies outside them
}

// inspect takes one event or series. One that is whole, but whose dates Pencil
// cannot work out (a lunar birthday, say), is kept for the phones that can.
func inspect(body []byte) (upload, error) {
	u := upload{data: bytes.TrimPrefix(body, []byte("\ufeff")), last: endOfTime}
	if !utf8.ValidString(unfold(u.data)) {
		return u, violates("C:valid-calendar-data", "the object is not in UTF-8")
	}
	if bytes.ContainsRune(body, '\r') && !bytes.ContainsRune(body, '\n') { // Pencil could read it, but not the other phones
		return u, violates("C:valid-calendar-data", "lines must end in CRLF or LF, not in CR alone")
	}
	file, err := ics.Read(u.data, time.UTC)
	switch count := len(file.Entries) + len(file.Problems); {
	case err != nil:
		return u, invalid(err)
	case count == 0:
		return u, errNotAnEvent
	case count > 1:
		return u, violates("C:valid-calendar-object-resource", "an object holds one event or series, and this has %d", count)
	case strings.Count(strings.ToUpper("\n"+unfold(u.data)), "\nBEGIN:VCALENDAR") > 1:
		return u, violates("C:valid-calendar-object-resource", "an object is one VCALENDAR")
	case len(file.Entries) == 1:
		u.uid = file.Entries[0].UID
		u.first, u.last, _ = ics.Extent(file.Entries[0].Details)
		return u, nil
	}
	problem := file.Problems[0]
	if cause := fault.As(problem.Err); cause == nil || slices.Contains([]string{"ics.unfinished", "ics.no_start", "ics.bad_time"}, cause.ID) {
		return u, invalid(problem.Err)
	}
	u.uid = problem.UID
	return u, nil
}

var errNotAnEvent = violates("C:supported-calendar-component", "this calendar holds only events")

func invalid(err error) error {
	return violates("C:valid-calendar-data", "%s", i18n.For("en-US").Explain(err))
}

// checkComponents is the rest of RFC 4791 section 4.1, but allows the METHOD that exported files carry.
func checkComponents(calendar *ical.Calendar) error {
	for _, child := range calendar.Children {
		switch child.Name {
		case ical.CompToDo, ical.CompJournal, ical.CompFreeBusy:
			return errNotAnEvent
		case ical.CompEvent:
			if uid := child.Props.Get(ical.PropUID); uid == nil || strings.TrimSpace(uid.Value) == "" {
				return violates("C:valid-calendar-object-resource", "the event has no UID")
			}
		}
	}
	return nil
}
