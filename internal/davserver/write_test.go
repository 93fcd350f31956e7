package davserver

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pencil/internal/bus"
	"pencil/internal/davdata"
	"pencil/internal/testkit/davtest"
)

func TestObjectsComeBackAsTheyWereSent(t *testing.T) {
	r := newRig(t)
	for name, text := range map[string]string{
		"markup.ics":         lesson("a", "a_b <3 & ]]> 游泳", "X-APPLE-STRUCTURED-LOCATION;VALUE=URI:geo:52.5,13.4", "DESCRIPTION:one\r\n two"),
		"é @;%2F?#+&.ics":    strings.ReplaceAll(lesson("b", "LF line ends"), "\r\n", "\n"),
		"no-dtstamp":         strings.Replace(lesson("c", "Lunch, then dentist"), "DTSTAMP:20260101T000000Z\r\n", "", 1),
		"exported.ics":       strings.Replace(lesson("d", "From a file"), "VERSION", "METHOD:PUBLISH\r\nVERSION", 1),
		"only-override.ics":  lesson("e", "Invited to one", "RECURRENCE-ID:20270309T090000Z"),
		"quotes.ics":         lesson("g", "Piano", `ATTENDEE;CN="Bob" Smith:mailto:b@example.org`, "X-PLACE;X-ADDRESS=Main St\r\nBerlin:geo:1,2"),
		"huge-parameter.ics": lesson("h", "Piano", "X-A;B="+strings.Repeat("c", 200_000)+":d"),
		"lunar.ics":          lesson("i", "Birthday", "RRULE:RSCALE=CHINESE;FREQ=YEARLY"),
		"blank-tail.ics":     lesson("f", "Blank lines") + "\r\n\r\n",
	} {
		put := r.Do("PUT", name, text)
		expect(t, put, http.StatusCreated)
		same(t, name, r.Get(name), text)
		same(t, "ETag", r.ETag(name), put.Header.Get("ETag"))
		body := document("C:calendar-multiget", "<D:prop><C:calendar-data/></D:prop>"+hrefElement(objectHref(name)))
		same(t, name+" by multiget", parse(t, r.Do("REPORT", "", body)).Responses[0].property("calendar-data").Text, text)
		expect(t, r.Do("GET", name, "", "If-None-Match", r.ETag(name)), http.StatusNotModified)
	}
}

func TestAByteOrderMarkIsDropped(t *testing.T) {
	r := newRig(t)
	r.Put("a.ics", "\ufeff"+lesson("a", "Swim"))
	same(t, "object", r.Get("a.ics"), lesson("a", "Swim"))
}

func TestAFoldInsideACharacterSurvivesXML(t *testing.T) {
	r := newRig(t)
	r.Put("a.ics", lesson("a", "Caf\xc3\r\n \xa9"))
	same(t, "object", parse(t, r.Do("REPORT", "", queryBody(""))).Responses[0].property("calendar-data").Text, lesson("a", "Café"))
}

func TestAControlCharacterSpoilsNoAnswer(t *testing.T) {
	r := newRig(t)
	r.Put("a.ics", lesson("a", "Swim\vclass"))
	r.Put("b.ics", lesson("b", "Piano"))
	same(t, "objects", parse(t, r.Do("REPORT", "", queryBody(""))).names(), "a b")
}

func TestConditions(t *testing.T) {
	for _, c := range []struct {
		method, name, header, value string
		want                        int
	}{
		{"PUT", "a.ics", "If-Match", "ETAG", 204},
		{"PUT", "a.ics", "If-Match", `"old", ETAG`, 204},
		{"PUT", "a.ics", "If-Match", "W/ETAG", 204},
		{"PUT", "a.ics", "If-Match", "*", 204},
		{"PUT", "a.ics", "If-Match", `"old"`, 412},
		{"PUT", "a.ics", "If-Match", "", 412},
		{"PUT", "a.ics", "If-None-Match", "*", 412},
		{"PUT", "a.ics", "If-None-Match", "ETAG", 412},
		{"PUT", "gone.ics", "If-Match", "ETAG", 412},
		{"PUT", "gone.ics", "If-Match", "*", 412},
		{"DELETE", "a.ics", "If-Match", "ETAG", 204},
		{"DELETE", "a.ics", "If-Match", `"old"`, 412},
		{"DELETE", "gone.ics", "If-Match", "ETAG", 404},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := newRig(t)
			r.Put("a.ics", lesson("a", "Swim"))
			value := strings.Replace(c.value, "ETAG", r.ETag("a.ics"), 1)
			expect(t, r.Do(c.method, c.name, lesson("a", "Piano"), c.header, value), c.want)
			same(t, "untouched", r.Get("a.ics") == lesson("a", "Swim"), c.want != 204)
		})
	}
}

func TestOneOfManyRacingEditsWins(t *testing.T) {
	r := newRig(t)
	r.Put("a.ics", lesson("a", "Swim"))
	etag := r.ETag("a.ics")
	var wins atomic.Int32
	var phones sync.WaitGroup
	for i := range 12 {
		phones.Go(func() {
			if r.Do("PUT", "a.ics", lesson("a", fmt.Sprint("Edit ", i)), "If-Match", etag).Status != http.StatusPreconditionFailed {
				wins.Add(1)
			}
		})
	}
	phones.Wait()
	same(t, "edits applied", wins.Load(), 1)
}

func TestBadWritesAreRefusedAndChangeNothing(t *testing.T) {
	r := newRig(t)
	r.Put("a.ics", lesson("a", "Swim"))
	ctag := r.calendarProperty("S:getctag").Text
	good := lesson("b", "Piano")
	secondEvent := "BEGIN:VEVENT\r\nUID:c\r\nDTSTART:20270310T090000Z\r\nEND:VEVENT\r\nEND:VCALENDAR"
	for _, c := range []struct {
		what, method, name, body string
		status                   int
		says                     string
	}{
		{"a UID in use", "PUT", "b.ics", lesson("a", "Copy"), 409, "<C:no-uid-conflict><D:href>" + CalendarPath + "a.ics"},
		{"a changed UID", "PUT", "a.ics", good, 409, "no-uid-conflict"},
		{"nothing", "PUT", "b.ics", "", 403, "valid-calendar-data"},
		{"prose", "PUT", "b.ics", "Piano on Friday", 403, "valid-calendar-data"},
		{"half an object", "PUT", "b.ics", good[:len(good)-30], 403, "valid-calendar-data"},
		{"Latin-1", "PUT", "b.ics", lesson("b", "Caf\xe9"), 403, "UTF-8"},
		{"CR line ends", "PUT", "b.ics", strings.ReplaceAll(good, "\n", ""), 403, "CR alone"},
		{"no start", "PUT", "b.ics", davtest.Object("b", "SUMMARY:Some day"), 403, "valid-calendar-data"},
		{"no UID", "PUT", "b.ics", strings.Replace(good, "UID:b\r\n", "", 1), 403, "UID"},
		{"two events", "PUT", "b.ics", strings.Replace(good, "END:VCALENDAR", secondEvent, 1), 403, "valid-calendar-object-resource"},
		{"two calendars", "PUT", "b.ics", good + lesson("c", "More"), 403, "valid-calendar-object-resource"},
		{"a task in a second calendar", "PUT", "b.ics", good + strings.ReplaceAll(good, "VEVENT", "VTODO"), 403, "one VCALENDAR"},
		{"one event in two calendars", "PUT", "b.ics", good + good, 403, "one VCALENDAR"},
		{"a task", "PUT", "b.ics", strings.ReplaceAll(good, "VEVENT", "VTODO"), 403, "supported-calendar-component"},
		{"a long name", "PUT", strings.Repeat("b", 256), good, 400, "255 bytes"},
		{"a folder", "PUT", "b/c.ics", good, 404, "one calendar"},
		{"over the calendar", "PUT", "", good, 405, "PROPFIND"},
		{"the calendar", "DELETE", "", "", 403, "cannot be deleted"},
		{"a move", "MOVE", "a.ics", "", 405, "PUT"},
	} {
		t.Run(c.what, func(t *testing.T) { expect(t, r.Do(c.method, c.name, c.body), c.status, c.says) })
	}
	expect(t, r.Do("PUT", "b.ics", good, "Content-Type", "text/html"), 400, "Content-Type")
	expect(t, r.at(homeSetPath+"work/").Do("MKCALENDAR", "", ""), 403, "one calendar")
	same(t, "ctag", r.calendarProperty("S:getctag").Text, ctag)
}

func TestSizeLimit(t *testing.T) {
	r := newRig(t)
	full := lesson("a", "Swim", "DESCRIPTION:"+strings.Repeat("x", maxObjectBytes-len(lesson("a", "Swim", "DESCRIPTION:"))))
	expect(t, r.inProcess(t, "PUT", "a.ics", full), 201)
	expect(t, r.inProcess(t, "PUT", "a.ics", full+"\n"), 413, "max-resource-size")
	expect(t, r.inProcess(t, "REPORT", "", strings.Repeat(" ", maxXMLBytes+1)), 413)
	for _, markup := range []string{strings.Repeat("<a>", maxMarkup), "<a" + strings.Repeat(` a=""`, maxMarkup) + "/>"} {
		expect(t, r.inProcess(t, "PROPFIND", "", document("D:propfind", markup)), 413, "tags and attributes")
	}
	expect(t, r.inProcess(t, "PROPFIND", "", propfindBody(`a xmlns="`+strings.Repeat("n", maxNameBytes)+`"`)), 400, "255 bytes")

	unannounced := httptest.NewRequest("PUT", CalendarPath+"a.ics", io.MultiReader(strings.NewReader(full+"\n")))
	unannounced.SetBasicAuth("home", testPassword)
	got := httptest.NewRecorder()
	r.server.ServeHTTP(got, unannounced)
	same(t, "status without Content-Length", got.Code, 413)
}

func TestOnlyAPhonesChangesWakeSync(t *testing.T) {
	r := newRig(t)
	wakes := bus.Subscribe[davdata.Changed](r.bus, 10)
	defer wakes.Close()
	expect(t, r.inProcess(t, "PUT", "a.ics", lesson("a", "Swim")), 201)
	r.Put("a.ics", lesson("a", "Swim"))
	same(t, "after Pencil's own write and a repeat of it", len(wakes.C), 0)
	r.Put("a.ics", lesson("a", "Piano"))
	r.Delete("a.ics")
	same(t, "after an edit and a deletion", len(wakes.C), 2)
}

func TestAFailingDatabaseIsNeverAnEmptyCalendar(t *testing.T) {
	r := newRig(t)
	r.Put("a.ics", lesson("a", "Swim"))
	if err := r.db.Close(); err != nil {
		t.Fatal(err)
	}
	expect(t, r.Do("PROPFIND", "", "", "Depth", "1"), 500)
	expect(t, r.Do("REPORT", "", syncBody("", 0)), 500)
	expect(t, r.Do("GET", "a.ics", ""), 500)
	expect(t, r.Do("PUT", "a.ics", lesson("a", "Piano")), 500)
	multiget := document("C:calendar-multiget", hrefElement(objectHref("a.ics")))
	if _, err := r.server.Transport().RoundTrip(httptest.NewRequest("REPORT", LocalURL, strings.NewReader(multiget))); err == nil {
		t.Error("an answer that failed part of the way arrived as a whole one")
	}
}
