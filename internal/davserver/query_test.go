package davserver

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"pencil/internal/davdata"
	"pencil/internal/testkit/davtest"
	"pencil/store"
)

func rangeFilter(start, end string) string {
	filter := "<C:time-range"
	if start != "" {
		filter += ` start="` + start + `00Z"`
	}
	if end != "" {
		filter += ` end="` + end + `00Z"`
	}
	return filter + "/>"
}

func TestTimeRanges(t *testing.T) {
	const tuesday = "DTSTART;TZID=Europe/Berlin:20270309T170000 DURATION:PT1H "
	const moved = "END:VEVENT BEGIN:VEVENT UID:a RECURRENCE-ID;TZID=Europe/Berlin:20270316T170000 DTSTART:20270601T100000Z DURATION:PT1H"
	r := newRig(t)
	for _, c := range []struct {
		what, lines, start, end string
		want                    bool
	}{
		{"fills the range", tuesday, "20270309T1600", "20270309T1700", true},
		{"under way", tuesday, "20270309T1630", "20270309T1640", true},
		{"ends as it starts", tuesday, "20270309T1700", "20270310T0000", false},
		{"starts as it ends", tuesday, "20270309T0000", "20270309T1600", false},
		{"only an end", tuesday, "", "20270310T0000", true},
		{"only an end, before", tuesday, "", "20270309T0000", false},
		{"no length", "DTSTART:20270309T160000Z", "20270309T1600", "20270309T1601", true},
		{"a series, only a start", tuesday + "RRULE:FREQ=WEEKLY", "20400101T0000", "", true},
		{"a series, only an end", tuesday + "RRULE:FREQ=WEEKLY", "", "20400101T0000", true},
		{"between lessons", tuesday + "RRULE:FREQ=WEEKLY", "20270310T0000", "20270316T0000", false},
		{"after the clocks change", tuesday + "RRULE:FREQ=WEEKLY", "20270330T1500", "20270330T1530", true},
		{"its old hour then", tuesday + "RRULE:FREQ=WEEKLY", "20270330T1600", "20270330T1700", false},
		{"the last by count", tuesday + "RRULE:FREQ=WEEKLY;COUNT=3", "20270323T0000", "", true},
		{"past the count", tuesday + "RRULE:FREQ=WEEKLY;COUNT=3", "20270324T0000", "", false},
		{"the last by date", tuesday + "RRULE:FREQ=WEEKLY;UNTIL=20270323", "20270323T0000", "", true},
		{"skipped", tuesday + "RRULE:FREQ=WEEKLY EXDATE:20270316T160000Z,20270323T160000Z", "20270310T0000", "20270329T0000", false},
		{"an extra date", tuesday + "RDATE:20290101T120000Z", "20290101T0000", "20290102T0000", true},
		{"moved away", tuesday + "RRULE:FREQ=WEEKLY;COUNT=2 " + moved, "20270316T0000", "20270317T0000", false},
		{"moved past the end", tuesday + "RRULE:FREQ=WEEKLY;COUNT=2 " + moved, "20270601T0000", "20270602T0000", true},
		{"cancelled", tuesday + "STATUS:CANCELLED", "20270309T0000", "20270310T0000", true},
		{"cancelled, another day", tuesday + "STATUS:CANCELLED", "20270409T0000", "20270410T0000", false},
		{"a day starts in Berlin", "DTSTART;VALUE=DATE:20270310", "20270309T2300", "20270309T2330", true},
		{"and ends there", "DTSTART;VALUE=DATE:20270310", "20270310T2300", "20270311T0000", false},
		{"floating", "DTSTART:20270310T003000 DURATION:PT10M", "20270309T2330", "20270309T2335", true},
		{"the middle of a long trip", "DTSTART;VALUE=DATE:20270101 DTEND;VALUE=DATE:20280101", "20270601T0000", "20270602T0000", true},
		{"a birthday with no year", "DTSTART;VALUE=DATE:16040310 RRULE:FREQ=YEARLY", "20270310T1200", "20270310T1300", true},
		{"a rule that Pencil cannot follow", tuesday + "RRULE:RSCALE=CHINESE;FREQ=YEARLY", "20280201T0000", "20280202T0000", true},
		{"hourly", tuesday + "RRULE:FREQ=HOURLY", "20270601T0000", "20270602T0000", true},
	} {
		t.Run(c.what, func(t *testing.T) {
			r.Put("a.ics", davtest.Object("a", strings.Fields(c.lines)...))
			same(t, "found", parse(t, r.Do("REPORT", "", queryBody(rangeFilter(c.start, c.end)))).names() == "a", c.want)
		})
	}
}

func TestAWindowReadsOnlyObjectsNearIt(t *testing.T) {
	r := newRig(t)
	r.Put("moved.ics", lesson("moved", "Swim"))
	for uid, lines := range map[string]string{
		"moved": "DTSTART:20270510T090000Z", "past": "DTSTART:20270110T090000Z", "now": "DTSTART:20270310T090000Z",
		"ended": "DTSTART:20260110T090000Z RRULE:FREQ=WEEKLY;UNTIL=20260601T000000Z", "endless": "DTSTART:20200110T090000Z RRULE:FREQ=DAILY",
	} {
		r.Put(uid+".ics", davtest.Object(uid, strings.Fields(lines)...))
	}
	near, err := store.Read(t.Context(), r.db, func(tx *store.Tx) ([]davdata.Object, error) {
		return tx.DAVObjects(davdata.Filter{From: r.clock.Now(), To: r.clock.Now().AddDate(0, 0, 7)})
	})
	if err != nil || len(near) != 2 || !every(near, func(o davdata.Object) bool { return o.UID == "now" || o.UID == "endless" }) {
		t.Errorf("read %v, %v", near, err)
	}
}

func TestFilters(t *testing.T) {
	r := newRig(t)
	r.Put("swim.ics", lesson("swim", `Swim\, then lunch`, "ATTENDEE;PARTSTAT=ACCEPTED:mailto:a@example.org"))
	r.Put("piano.ics", lesson("piano", "Piano", "LOCATION:School", "BEGIN:VALARM", "TRIGGER:-PT5M", "END:VALARM"))
	for filter, want := range map[string]string{
		`<prop-filter name="UID"><text-match collation="i;octet">swim</text-match></prop-filter>`:        "swim",
		`<prop-filter name="UID"><text-match collation="i;octet">SWIM</text-match></prop-filter>`:        "",
		`<prop-filter name="summary"><text-match>SWIM, THEN</text-match></prop-filter>`:                  "swim",
		`<prop-filter name="SUMMARY"><text-match negate-condition="yes">swim</text-match></prop-filter>`: "piano",
		`<prop-filter name="LOCATION"/>`:                               "piano",
		`<prop-filter name="LOCATION"><is-not-defined/></prop-filter>`: "swim",
		`<prop-filter name="ATTENDEE"><param-filter name="PARTSTAT"><text-match>accepted</text-match></param-filter></prop-filter>`: "swim",
		`<prop-filter name="ATTENDEE"><param-filter name="PARTSTAT"><is-not-defined/></param-filter></prop-filter>`:                 "",
		`<comp-filter name="VALARM"/>`: "piano",
		`<is-not-defined/>`:            "",
	} {
		same(t, filter, parse(t, r.Do("REPORT", "", queryBody(filter))).names(), want)
	}
	same(t, "tasks", parse(t, r.Do("REPORT", "", strings.Replace(queryBody(""), "VEVENT", "VTODO", 1))).names(), "")
	expect(t, r.Do("REPORT", "", document("C:calendar-query", "")), http.StatusForbidden, "valid-filter")
	expect(t, r.Do("REPORT", "", queryBody(rangeFilter("20270311T0000", "20270310T0000"))), http.StatusForbidden, "ends before")
	expect(t, r.Do("REPORT", "", queryBody(rangeFilter("Friday", ""))), http.StatusBadRequest, "Friday")
	expect(t, r.Do("REPORT", "", queryBody(strings.Repeat(`<prop-filter name="UID"/>`, maxFilters))), http.StatusForbidden, "50 filters")
	expect(t, r.Do("REPORT", "", document("C:free-busy-query", "")), http.StatusForbidden, "supported-report")
}

func TestMultigetAnswersForEachHref(t *testing.T) {
	r := newRig(t)
	r.Put("a@b.ics", lesson("a", "Swim"))
	found := map[string]bool{
		CalendarPath + "a%40b.ics": true, r.URL + "a@b.ics": true, "a@b.ics": true,
		CalendarPath + "gone.ics": false, CalendarPath: false, "/elsewhere/a@b.ics": false, "100%": false,
	}
	hrefs := "<D:prop><D:getetag/></D:prop>"
	for href := range found {
		hrefs += hrefElement(href) + hrefElement(href)
	}
	got := parse(t, r.Do("REPORT", "", document("C:calendar-multiget", hrefs))).Responses
	same(t, "responses", len(got), len(found))
	for _, response := range got {
		same(t, response.Href, response.property("getetag").Text == r.ETag("a@b.ics"), found[response.Href])
		same(t, response.Href+" is 404", strings.Contains(response.Status, "404"), !found[response.Href])
	}
}

func FuzzXMLRequests(f *testing.F) {
	f.Add(propfindBody("D:getetag", "S:getctag", `x xmlns="urn:x"`))
	f.Add(`<propfind xmlns="DAV:"><prop><:a/></prop></propfind>`)
	f.Add(syncBody("data:,1.2.3", 1))
	f.Add(queryBody(rangeFilter("20270310T0000", "") + `<prop-filter name="UID"><text-match>a</text-match></prop-filter>`))
	f.Add(document("C:calendar-multiget", "<D:prop><C:calendar-data/></D:prop><D:href>a.ics</D:href>"))
	f.Add(document("D:propertyupdate", "<D:set><D:prop><D:displayname>x</D:displayname></D:prop></D:set>"))
	r := newRig(f)
	r.Put("a.ics", lesson("a", "Swim", "RRULE:FREQ=WEEKLY"))
	f.Fuzz(func(t *testing.T, body string) {
		for _, method := range []string{"PROPFIND", "PROPPATCH", "REPORT"} {
			resp := r.inProcess(t, method, "", body)
			if resp.Status >= 500 || resp.Header.Get("Content-Type") == xmlType && xml.Unmarshal([]byte(resp.Body), new(answer)) != nil {
				t.Errorf("%s: %d %s", method, resp.Status, resp.Body)
			}
		}
	})
}

func FuzzPut(f *testing.F) {
	f.Add(lesson("a", "Swim", "RRULE:FREQ=WEEKLY;COUNT=3", `ATTENDEE;CN="A":mailto:a@example.org`))
	f.Add(davtest.Object("a", "DTSTART;TZID=Europe/Berlin:20270310T090000", "DURATION:PT1H", "RDATE;VALUE=DATE:20270101"))
	r := newRig(f)
	f.Fuzz(func(t *testing.T, body string) {
		if resp := r.inProcess(t, "PUT", "a.ics", body); resp.Status != http.StatusCreated {
			same(t, resp.Body, resp.Status == http.StatusForbidden || resp.Status == http.StatusBadRequest, true)
			return
		}
		same(t, "stored", r.inProcess(t, "GET", "a.ics", "").Body, strings.TrimPrefix(body, "\ufeff"))
		same(t, "listed", parse(t, r.inProcess(t, "REPORT", "", queryBody(""))).names(), "a")
		parse(t, r.inProcess(t, "REPORT", "", queryBody(rangeFilter("20270310T0000", ""))))
		expect(t, r.inProcess(t, "DELETE", "a.ics", ""), http.StatusNoContent)
	})
}

// BenchmarkReports has 5,000 objects over five years. A tenth are weekly series of 20 lessons.
func BenchmarkReports(b *testing.B) {
	r := newRig(b)
	for i := range 5000 {
		start := time.Date(2024, 1, 1, 9, 0, 0, 0, time.UTC).AddDate(0, 0, i*5*365/5000)
		lines := []string{"SUMMARY:Swim", "DTSTART;TZID=Europe/Berlin:" + start.Format("20060102T150405"), "DURATION:PT1H"}
		if i%10 == 0 {
			lines = append(lines, "RRULE:FREQ=WEEKLY;COUNT=20")
		}
		expect(b, r.inProcess(b, "PUT", fmt.Sprint(i, ".ics"), davtest.Object(fmt.Sprint(i), lines...)), http.StatusCreated)
	}
	for _, c := range [][2]string{
		{"unchanged", syncBody(r.calendarProperty("D:sync-token").Text, 0)},
		{"week", queryBody(rangeFilter("20270308T0000", "20270315T0000"))},
		{"listing", syncBody("", 0)},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				expect(b, r.inProcess(b, "REPORT", "", c[1]), http.StatusMultiStatus)
			}
		})
	}
}
