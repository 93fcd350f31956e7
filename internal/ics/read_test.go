package ics

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"pencil/internal/event"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := calendarOf(piano + "|LOCATION:Café")
	swap := func(old, text string) []byte { return bytes.ReplaceAll(clean, []byte(old), []byte(text)) }
	for name, data := range map[string][]byte{
		"BOM":                  append([]byte("\uFEFF"), clean...),
		"UTF-16":               must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean)),
		"LF":                   swap("\r\n", "\n"),
		"CR":                   swap("\r\n", "\r"),
		"blank lines":          swap("\r\n", "\r\n\r\n"),
		"trailing spaces":      swap("\r\n", " \r\n"),
		"no last line end":     bytes.TrimSpace(clean),
		"lower case":           swap("DTSTART;TZID", "dtstart;tzid"),
		"fold within a letter": swap("é", "\xc3\r\n\t\xa9"),
		"text around it":       append([]byte("Here it is:\n\n"), append(clean, "Regards"...)...),
		"odd guests":           swap("END:VEVENT", "ATTENDEE;CN=\"Bob\" Smith:mailto:b@example.org\r\nATTENDEE;CN=\"a\\\"b\":x\r\nORGANIZER;CN=\r\nEND:VEVENT"),
		"a huge parameter":     swap("SUMMARY:", `SUMMARY;ALTREP="data:`+strings.Repeat("x", 200_000)+`":`),
	} {
		t.Run(name, func(t *testing.T) { equal(t, "entry", readOne(t, data), readOne(t, clean)) })
	}
}

func TestText(t *testing.T) {
	for value, want := range map[string]string{
		`Lunch, then dentist`:       "Lunch, then dentist",
		`a\, b\; c\: \"d\" \\n \q`:  `a, b; c: "d" \n \q`,
		`one\Ntwo|three, unescaped`: "one\ntwo\nthree, unescaped",
		"tab\vbed":                  "tab bed",
		`Bring shoes\n✎ Sam`:        "Bring shoes",
		`Shoes\n✎ Sam\nand a towel`: "Shoes\nand a towel",
	} {
		equal(t, value, detailsOf(t, "DTSTART:20270310|DESCRIPTION:"+value).Notes, want)
	}
}

func TestOneBadEventIsSetAside(t *testing.T) {
	for bad, want := range map[string]string{
		"SUMMARY:No start":                                           "ics.no_start",
		"DTSTART:20270230":                                           "ics.bad_time",
		`DTSTART;TZID="a"b:20270310T100000`:                          "ics.bad_time",
		"DTSTART:20270310|DURATION:an hour":                          "ics.bad_time",
		"DTSTART:20270310|EXDATE:soon":                               "ics.bad_time",
		"DTSTART:20270310|DTEND:99990101":                            "ics.out_of_range",
		"DTSTART:20270310|RRULE:FREQ=OFTEN":                          "ics.bad_rule",
		"DTSTART:20270310|RRULE:FREQ=YEARLY;BYMONTH=13":              "ics.bad_rule",
		"DTSTART:20270310|RRULE:RSCALE=CHINESE;FREQ=YEARLY":          "ics.unsupported_rule",
		"DTSTART:20270310T100000Z|RRULE:FREQ=MINUTELY":               "ics.too_frequent",
		"DTSTART:20270310|BEGIN:VALARM":                              "ics.unfinished",
		"BEGIN:VEVENT|UID:u|DTSTART:20270310":                        "ics.unfinished",
		piano + "|EXDATE:" + strings.Repeat("20270316,", maxDates+1): "ics.too_many_exceptions",
	} {
		file := must(Read(calendarOf("UID:a|"+piano, bad, "UID:b|"+piano), berlin))
		if len(file.Entries) != 2 || len(file.Problems) != 1 {
			t.Fatalf("%.80s: %+v", bad, file)
		}
		if p := file.Problems[0]; p.UID != "u" || p.Line != 12 || faultID(p.Err) != want {
			t.Errorf("%.80s: problem = %+v, want %s for u at line 12", bad, p, want)
		}
	}
}

func TestAnEventThatLostItsBeginIsReported(t *testing.T) {
	data := bytes.Replace(calendarOf("UID:a|"+piano, "UID:b|"+piano), []byte("BEGIN:VEVENT"), []byte("BEGN:VEVENT"), 1)
	if file := must(Read(data, berlin)); len(file.Entries) != 1 || len(file.Problems) != 1 || file.Problems[0].UID != "a" {
		t.Errorf("%+v", file)
	}
}

func TestCostlyEventsDoNotStarveTheOthers(t *testing.T) {
	costly := "DTSTART:20270310T090000Z|RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=2|EXDATE:90000101"
	var blocks []string
	for i := range 1000 {
		blocks = append(blocks, "UID:"+strconv.Itoa(i)+"|"+costly)
	}
	file := must(Read(calendarOf(append(blocks, piano)...), berlin))
	equal(t, "entries and problems", []int{len(file.Entries), len(file.Problems)}, []int{1, 1000})
}

func TestAssumptionsAreReported(t *testing.T) {
	for file, want := range map[string]string{
		"DTSTART;TZID=Mars/Olympus:20270310T100000":       "ics.unknown_zone",
		"DTSTART;TZID=Local:20270310T100000":              "ics.unknown_zone",
		"DTSTART:20270310T090000Z|DTEND:20270310T080000Z": "ics.ends_before_start",
		"DTSTART:20270310T090000Z|SUMMARY:Caf\xe9":        "ics.not_utf8",
		"DTSTART:20270310T090000Z|EXRULE:FREQ=DAILY":      "ics.exrule_ignored",
		"DTSTART:20270310T090000Z||DTSTART:20270311":      "ics.shared_uid",
	} {
		entry := readOne(t, calendarOf(strings.Split(file, "||")...))
		if len(entry.Warnings) != 1 || faultID(entry.Warnings[0]) != want || !entry.Details.Span.Start.Equal(at("2027-03-10 09:00")) {
			t.Errorf("%s: %+v, want a warning %s", file, entry, want)
		}
	}
}

func TestWhatIsNoWholeCalendarIsAnError(t *testing.T) {
	whole := calendarOf("UID:a|"+piano, "UID:b|"+piano)
	for _, c := range []struct {
		data    []byte
		want    string
		entries int
	}{
		{nil, "ics.not_calendar", 0},
		{[]byte("<html>Please sign in</html>"), "ics.not_calendar", 0},
		{whole[:len(whole)-40], "ics.truncated", 1},
		{make([]byte, MaxBytes+1), "ics.too_big", 0},
		{calendarOf(strings.Repeat("BEGIN:X|", maxDepth)), "ics.too_deep", 0},
		{bytes.Repeat([]byte("\n"), maxLines+1), "ics.too_many_lines", 0},
	} {
		file, err := Read(c.data, berlin)
		equal(t, "fault", faultID(err), c.want)
		equal(t, "entries", len(file.Entries), c.entries)
	}
}

func TestEveryWindowsZoneLoads(t *testing.T) {
	for row := range strings.Lines(windowsZones) {
		if name, _, found := strings.Cut(row, "="); found {
			_, known := namedZone(name)
			equal(t, name, known, true)
		}
	}
}

func TestFileAndEntryHeaders(t *testing.T) {
	data := calendarOf("BEGIN:VTODO|UID:t|END:VTODO", "SEQUENCE:1|"+piano, "SEQUENCE:3|STATUS:cancelled|TRANSP:TRANSPARENT|DTSTART:20270310T090000")
	data = bytes.Replace(data, []byte("VERSION"), []byte("METHOD:cancel\nX-WR-CALNAME:School\nX-WR-TIMEZONE:America/New_York\nVERSION"), 1)
	file, entry := must(Read(data, berlin)), readOne(t, data)
	equal(t, "file", file.Method, "CANCEL")
	equal(t, "entry", []any{entry.Sequence, entry.Cancelled, entry.Details.Transparent, entry.Details.Span.Start}, []any{3, true, true, at("2027-03-10 14:00")})
}

func TestEventsWithoutUIDsStayApart(t *testing.T) {
	data := calendarOf("UID:|SUMMARY:Fair|DTSTART:20270310", "UID:|SUMMARY:Fair|DTSTART:20270311")
	file := must(Read(data, berlin))
	equal(t, "entries", len(file.Entries), 2)
	equal(t, "a second reading", must(Read(data, berlin)), file)
}

// FuzzRead also checks that whatever is read can be expanded and edited.
func FuzzRead(f *testing.F) {
	for _, c := range expansions {
		f.Add(calendarOf(strings.Split(c.file, "||")...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Read(data, berlin)
		if err != nil && faultID(err) == "" {
			t.Fatalf("not a fault: %v", err)
		}
		for _, entry := range file.Entries {
			d := entry.Details
			first, last, _ := Extent(d)
			instances, _ := Expand(d, at("2027-03-01"), at("2027-04-06"), berlin)
			for _, instance := range instances {
				if start, end := instance.Span.In(berlin); start.Before(first) || end.After(last) {
					t.Fatalf("%v lies outside the extent %v to %v", instance.Span, first, last)
				}
			}
			if same, err := Patch(data, d, berlin, Stamp{}); err == nil {
				equal(t, "an edit that changes nothing", string(same), string(data))
				d.Title += "!"
				equal(t, "renamed", readOne(t, must(Patch(data, d, berlin, Stamp{}))).Details, d)
				if moved, err := Reschedule(d, hourFrom("2027-03-11 10:00")); err == nil && !entry.Partial {
					patch(t, data, Except(moved, event.Exception{Occurrence: occurrence("2027-03-18 10:00"), Skipped: true}))
				}
			}
		}
	})
}
