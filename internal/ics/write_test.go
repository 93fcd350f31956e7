package ics

import (
	"bytes"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pencil/internal/event"
)

// foreign holds what Pencil does not understand, some of it more than go-ical can read or write.
const foreign = `ATTENDEE;CN="Bob" Smith:mailto:bob@example.org|X-APPLE-STRUCTURED-LOCATION;VALUE=URI:geo:52.5,13.4|URL:a|URL:b|` +
	`BEGIN:VALARM|UID:alarm|ACTION:DISPLAY|DESCRIPTION:Go|TRIGGER:-PT15M|END:VALARM|BEGIN:VLOCATION|NAME:Hall|END:VLOCATION`

func foreignLines(copies int) map[string]int {
	counts := map[string]int{}
	for text := range strings.SplitSeq(foreign, "|") {
		counts[text+"\r\n"] = copies
	}
	return counts
}

// patch also checks that the result reads as d, and that a second edit writes nothing.
func patch(t failer, data []byte, d event.Details) []byte {
	t.Helper()
	edited, err := Patch(data, d, berlin, stamp)
	if err != nil {
		t.Fatalf("Patch: %v", err)
	}
	equal(t, "after Patch to\n"+string(edited), readOne(t, edited).Details, withoutPeople(d))
	equal(t, "a second Patch", string(must(Patch(edited, d, berlin, stamp))), string(edited))
	return edited
}

func withoutPeople(d event.Details) event.Details {
	d = Canonical(d)
	d.People = event.People{}
	for i := range d.Exceptions {
		d.Exceptions[i].Facts.People = event.People{}
	}
	return d
}

func TestNew(t *testing.T) {
	d := event.Details{Zone: "America/New_York", Facts: event.Facts{
		Title: strings.Repeat("游泳课, ", 30) + "\v\r\nEND:VEVENT", Notes: "Towel", Span: hourFrom("2027-03-14 12:00"), People: event.People{Responsible: 2},
	}}
	data := must(New("u", d, stamp))
	wantLines(t, data, map[string]int{
		"DTSTART;TZID=America/New_York:20270314T080000": 1, "DTEND;TZID=America/New_York:20270314T090000": 1,
		`DESCRIPTION:Towel\n✎ Sam\, for Mia`: 1, "DTSTAMP:20270310T080000Z": 1, "END:VEVENT": 1, "ORGANIZER": 0, "ATTENDEE": 0,
		"RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=2SU\r": 1, "RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=1SU\r": 1,
	})
	for text := range strings.SplitSeq(string(data), "\r\n") {
		if len(text) > 75 || !utf8.ValidString(text) || strings.ContainsAny(text, "\v\r\n") {
			t.Errorf("bad line %q", text)
		}
	}
	equal(t, "Patch", string(patch(t, data, d)), string(data))
}

func TestNewInTheRepeatedHourAndInTheMachinesZone(t *testing.T) {
	second := event.Facts{Span: hourFrom("2027-10-31 01:30")}
	single := readOne(t, must(New("u", event.Details{Facts: second, Zone: "Europe/Berlin"}, stamp))).Details
	equal(t, "single", single.Span, second.Span)
	series := readOne(t, must(New("u", event.Details{Facts: second, Zone: "Europe/Berlin", Rule: "FREQ=DAILY"}, stamp))).Details
	equal(t, "series", starts(expand(t, series, "2027-10-31", "2027-11-02")), "10-31 00:30, 11-01 01:30")
	local := event.Details{Facts: second, Zone: "Local"}
	equal(t, "local", readOne(t, must(New("u", local, stamp))).Details, Canonical(local))
}

func TestNewRefusesWhatCouldNotBeReadBack(t *testing.T) {
	facts := event.Facts{Span: hourFrom("2027-03-10")}
	for want, d := range map[string]event.Details{
		"ics.bad_zone": {Facts: facts, Zone: "Mars/Olympus"}, "ics.bad_rule": {Facts: facts, Rule: "FREQ=DAILY\nATTENDEE:x"}, "ics.out_of_range": {},
	} {
		_, err := New("u", d, stamp)
		equal(t, "fault", faultID(err), want)
	}
}

func TestWrittenZonesKeepTheirOffsets(t *testing.T) {
	for _, name := range []string{
		"Europe/Berlin", "Europe/Dublin", "America/New_York", "America/Santiago", "America/Nuuk", "Asia/Kolkata",
		"Asia/Jerusalem", "Africa/Cairo", "Africa/Casablanca", "Australia/Lord_Howe", "Pacific/Apia",
	} {
		known := must(loadZone(name))
		written := must(loadZone(spellZone(describeZone("x", known.loc))))
		equal(t, name, offsetChanges(written.loc), offsetChanges(known.loc))
	}
}

func offsetChanges(loc *time.Location) (changes [][2]int64) {
	for _, change := range transitions(loc) {
		changes = append(changes, [2]int64{change.at.Unix(), int64(change.to)})
	}
	return changes
}

func TestRenameTouchesOnlyTheTitle(t *testing.T) {
	data := calendarOf("SEQUENCE:4|DESCRIPTION;LANGUAGE=de:Noten, Heft|" + piano + ";WKST=SU|EXDATE;VALUE=DATE:20270316|" + foreign)
	d := readOne(t, data).Details
	d.Title = "Organ"
	edited := patch(t, data, d)
	wantLines(t, edited, foreignLines(1))
	wantLines(t, edited, map[string]int{
		"SUMMARY:Organ": 1, "SEQUENCE:5": 1, "RRULE:FREQ=WEEKLY;BYDAY=TU;WKST=SU": 1, "EXDATE;VALUE=DATE:20270316": 1,
		"DESCRIPTION;LANGUAGE=de:Noten, Heft": 1, "BEGIN:VTIMEZONE": 1,
	})
}

func TestHandingOverOneDateCopiesTheAlarm(t *testing.T) {
	data := calendarOf(piano + "|" + foreign)
	d := readOne(t, data).Details
	d.People.Responsible = 1
	facts, _ := At(d, occurrence("2027-03-16 16:00"))
	facts.People.Responsible = 2
	edited := patch(t, data, d.WithException(event.Exception{Occurrence: occurrence("2027-03-16 16:00"), Facts: facts}))
	wantLines(t, edited, foreignLines(2))
	wantLines(t, edited, map[string]int{
		"DESCRIPTION:✎ Alex": 1, "DESCRIPTION:✎ Sam": 1, "RRULE:FREQ=WEEKLY": 1, "RECURRENCE-ID;TZID=Europe/Berlin:20270316T170000": 1,
	})
}

func TestAnOverrideKeepsItsOwnAlarmWhenTheSeriesMoves(t *testing.T) {
	data := calendarOf(piano, "RECURRENCE-ID:20270316T160000Z|SUMMARY:Recital|DTSTART:20270316T160000Z|DURATION:PT1H|"+foreign)
	edited := patch(t, data, must(Reschedule(readOne(t, data).Details, hourFrom("2027-03-10 15:00"))))
	wantLines(t, edited, foreignLines(1))
	wantLines(t, edited, map[string]int{"RECURRENCE-ID;TZID=Europe/Berlin:20270317T160000": 1, "DURATION": 0, "DTEND": 2})
}

func TestPatchKeepsTheObjectsWayOfWritingTimes(t *testing.T) {
	for _, params := range []string{"", ";TZID=W. Europe Standard Time", `;TZID="(UTC+01:00) Amsterdam, Berlin"`} {
		data := calendarOf(outlookZone, "DTSTART"+params+":20270309T170000|DURATION:PT1H|RRULE:FREQ=WEEKLY")
		d := must(Reschedule(readOne(t, data).Details, hourFrom("2027-03-09 17:00")))
		edited := patch(t, data, d.WithException(event.Exception{Occurrence: occurrence("2027-03-30 16:00"), Skipped: true}))
		wantLines(t, edited, map[string]int{"DTEND" + params + ":20270309T190000\r": 1, "EXDATE" + params + ":20270330T180000\r": 1})
	}
}

func TestAnEndAddedBesideAZonedStartIsNotFloating(t *testing.T) {
	data := calendarOf("DTSTART:20270309T170000|DURATION:PT1H|RRULE:FREQ=WEEKLY", "RECURRENCE-ID:20270316T170000|DTSTART:20270317T160000Z")
	d := readOne(t, data).Details
	d.Exceptions[0].Facts.Title = "Recital"
	wantLines(t, patch(t, data, d), map[string]int{"DTEND:20270317T170000Z": 1})
}

func TestPatchOfOverridesWithoutAMaster(t *testing.T) {
	data := calendarOf("RECURRENCE-ID:20270316T160000Z|SUMMARY:Recital|DTSTART:20270317T160000Z|DURATION:PT1H|" + foreign)
	entry := readOne(t, data)
	equal(t, "partial", entry.Partial, true)
	entry.Details.Exceptions[0].Facts.Location = "Hall"
	wantLines(t, patch(t, data, entry.Details), foreignLines(1))
}

func TestWithUID(t *testing.T) {
	data := calendarOf(piano+"|"+foreign, "RECURRENCE-ID:20270316T160000Z|STATUS:CANCELLED")
	equal(t, "object", string(must(WithUID(data, "new"))), string(bytes.ReplaceAll(data, []byte("UID:u\r"), []byte("UID:new\r"))))
	_, err := WithUID(calendarOf("UID:a|"+piano, "UID:b|"+piano), "new")
	equal(t, "fault", faultID(err), "ics.not_one_event")
}

func TestBundle(t *testing.T) {
	entries := []Entry{
		{UID: "a", Sequence: 2, Details: detailsOf(t, piano)},
		{UID: "b", Cancelled: true, Details: detailsOf(t, piano+";COUNT=2")},
		{UID: "c", Details: detailsOf(t, "DTSTART:20270310")},
	}
	data := must(Bundle("Week, 10", entries, stamp))
	equal(t, "file", must(Read(data, newYork)), File{Entries: entries})
	wantLines(t, data, map[string]int{`X-WR-CALNAME:Week\, 10`: 1, "BEGIN:VTIMEZONE": 1})
}
