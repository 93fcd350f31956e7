package extract_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// The forwards here are reconstructions of what each program writes, not captures.
const (
	letter     = "Dear parents,\n\nCafé morning: Friday, 9–11am\nForms due by tomorrow\nSports day: 14 May\n\nKind regards,\nMs Hall\nOpen evening: 4 June\n"
	letterHTML = "<p>Dear parents,</p><ul><li>Caf&eacute; <b>morning</b>:\n Friday, 9&ndash;11am<li>Forms due by&nbsp;tomorrow<li>Sports day: 14 May</ul>" +
		"<p>Kind regards,<br>Ms Hall<br>Open evening: 4 June</p>"
	written = "Mon, 8 Mar 2027 15:04:00 +0000"
	// Its "tomorrow" has passed, which shows that it counts from the original.
	inLetter = "Café morning, Mar 12 09:00..Mar 12 11:00; Sports day, May 14"
)

func quoted(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }

func TestEveryWayOfSendingALetterGivesTheSameEvents(t *testing.T) {
	original := mailOn(written, "News", plain(letter))
	legacy, _ := charmap.Windows1252.NewEncoder().String(letter)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("8 March 2027\n\n" + letter)
	gmail := "---------- Forwarded message ---------\nFrom: Office <office@school.example>\nDate: Mon, 8 Mar 2027 at 15:04\nSubject: News\nTo: <a@home.example>,\nb@home.example\n\n\n"
	outlook := "________________________________\nFrom: Office <office@school.example>\nSent: Monday, March 8, 2027 3:04 PM\nTo: Alex\nSubject: News\n\n"
	apple := "From: Office <office@school.example>\nSubject: News\nDate: 8 March 2027 at 15:04:22 GMT\nTo: Alex <a@home.example>\n\n"
	for name, content := range map[string]string{
		"plain":         original,
		"CRLF and BOM":  "\ufeff" + strings.ReplaceAll(original, "\n", "\r\n"),
		"mbox":          "From office@school.example Mon Mar  8 15:04:00 2027\n" + original,
		"HTML only":     mailOn(written, "News", markup(letterHTML)),
		"alternatives":  mailOn(written, "News", multipart("alternative", plain("View this mail in a browser."), markup(letterHTML))),
		"base64":        mailOn(written, "News", "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: base64\n\n"+base64.StdEncoding.EncodeToString([]byte(letter))),
		"windows-1252":  mailOn(written, "News", "Content-Type: text/plain; charset=windows-1252\n\n"+legacy),
		"printable":     mailOn(written, "News", "Content-Type: text/plain; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\n\n"+strings.NewReplacer("é", "=E9", "–", "=96", "Sports", "Spo=\nrts").Replace(letter)),
		"UTF-16 text":   utf16,
		"text attached": mailOn(written, "News", multipart("mixed", plain("See attached."), attached("NEWS.TXT", "application/octet-stream", letter))),
		"PDF attached":  mailOn(written, "News", multipart("mixed", plain("See attached."), attached("NEWS.PDF", "image/png", pdfOf(letter)))),
		"Gmail":         mail("Fwd: News", plain("FYI\n\n"+gmail+letter)),
		"Gmail pasted":  gmail + letter,
		"Gmail HTML": mail("Fwd: News", markup(`<div dir="ltr">FYI<div class="gmail_signature">Party: 5 June</div><br><div class="gmail_quote"><div class="gmail_attr">`+
			`---------- Forwarded message ---------<br>From: <strong>Office</strong> &lt;office@school.example&gt;<br>Date: Mon, Mar 8, 2027 at 3:04`+"\u202f"+`PM<br>`+
			`Subject: News<br>To: &lt;a@home.example&gt;<br></div><br><br>`+letterHTML+`</div></div>`)),
		"Outlook": mail("FW: News", plain("Thanks,\nAlex\n\n"+outlook+letter)),
		"Outlook HTML": mail("FW: News", markup(`<p class=MsoNormal>FYI<o:p></o:p></p><hr><div id="divRplyFwdMsg"><b>From:</b> Office &lt;office@school.example&gt;<br>`+
			`<b>Sent:</b> 08 March 2027 15:04<br><b>To:</b> Alex<br><b>Subject:</b> News</div>`+letterHTML)),
		"Apple Mail": mail("Fwd: News", plain("Sent from my iPhone\n\nBegin forwarded message:\n\n"+quoted(apple+letter))),
		"Apple Mail HTML": mail("Fwd: News", markup(`<div>Begin forwarded message:<br><br></div><blockquote type="cite"><div><b>From:</b> Office &lt;office@school.example&gt;<br>`+
			`<b>Date:</b> March 8, 2027 at 9:04:22 AM CST<br><b>To:</b> Alex<br><b>Subject:</b> <b>News</b><br><br></div></blockquote><blockquote type="cite">`+letterHTML+`</blockquote>`)),
		"forwarded twice":       mail("Fwd: FW: News", plain(strings.Replace(gmail, "Mon, 8", "Tue, 9", 1)+outlook+letter)),
		"forwarded with a file": mail("Fwd: News", multipart("mixed", plain(gmail+"See attached."), attached("news.txt", "text/plain; charset=utf-8", letter))),
		"attached":              mail("Fwd: News", multipart("mixed", plain("FYI"), "Content-Type: message/rfc822\n\n"+original)),
		"attached as bytes":     mail("Fwd: News", multipart("mixed", plain("FYI"), attached("News.EML", "application/octet-stream", original))),
	} {
		t.Run(name, func(t *testing.T) { notes(t, finds(t, reader(), content, inLetter)) })
	}
}

func TestQuotedHistoryMakesNoEvents(t *testing.T) {
	const answer, earlier = "Photos: 16 March\n\n", "Disco: 19 March\n"
	for name, content := range map[string]string{
		"quoted":      plain(answer + "On Mon, 8 Mar 2027 at 15:04, Office <office@school.example>\nwrote:\n" + quoted(earlier)),
		"below":       plain("On Mon, 8 Mar 2027, Office wrote:\n" + quoted(earlier) + "\n" + answer),
		"unmarked":    plain(answer + "On Mon, 8 Mar 2027, Office wrote:\n" + earlier),
		"Outlook":     plain(answer + "-----Original Message-----\nFrom: Office\nSent: 08 March 2027 15:04\nSubject: News\n\n" + earlier),
		"blockquote":  markup("<p>" + answer + `<div>On Monday, Office wrote:</div><blockquote class="gmail_quote">` + earlier),
		"struck out":  markup("<p>" + answer + `<p><s>` + earlier + `</s><div style="display: none">` + earlier),
		"old forward": plain(answer + "On Monday, Sam wrote:\n" + quoted("Begin forwarded message:\nFrom: a@b.example\nDate: 8 March 2027\n\n"+earlier)),
	} {
		t.Run(name, func(t *testing.T) { finds(t, reader(), mail("Re: Disco on 19 March", content), "Photos, Mar 16") })
	}
}

func TestASubjectCountsWhereTheTextIsSilent(t *testing.T) {
	finds(t, reader(), mail("Disco: Friday 19 March", plain("Bring a drink.")), "Disco, Mar 19")
	finds(t, reader(), mail("Disco: Friday 19 March", plain("Spring disco: 19 March, 6pm")), "Spring disco, Mar 19 18:00")
	finds(t, reader(), mail("Quiz night", plain("When: 19 March, 7pm\nWhere: Hall")), "Quiz night, Mar 19 19:00 @Hall")
}

func TestTablesOfDates(t *testing.T) {
	const table = `<table><tr><td><h1>News</h1><table><thead><tr><th>Date<th>Time<th>Year<th>Event<th>Venue</thead>
		<tr><td rowspan=2>Fri 19<sup>th</sup> March<td>9am<td>All<td><p>Assembly</p><td>Hall
		<tr><td>6pm<td>5<td>Disco<td>
		<tr><td>4 June<td>TBC<td>All<td>Fair<td>Field
		<tr><td>7 June<td>2pm<td>3<td>Trip - cancelled<td></table></table>`
	reading := finds(t, reader(), mail("News", markup(table)),
		"Assembly, Mar 19 09:00 @Hall; Disco, Mar 19 18:00; Fair, Jun 4 @Field; cancel Trip, was Jun 7 14:00")
	if got := reading.Drafts[1].Quote; got != "Fri 19th March · 6pm · 5 · Disco" {
		t.Errorf("a row is quoted as %q", got)
	}
}

func TestOutsideOnlyLeavesOutTheSendersOwnWords(t *testing.T) {
	r := reader()
	r.OutsideOnly = true
	finds(t, r, mail("Plan: 5 June", plain("Dentist: 16 March\n\nBegin forwarded message:\nFrom: a@b.example\nDate: 8 March 2027\n\nDisco: 19 March")), "Disco, Mar 19")
}

func TestCalendars(t *testing.T) {
	const concert = "UID:c@school|SUMMARY:Concert|DTSTART:20270319T180000Z|DTEND:20270319T190000Z"
	for content, want := range map[string]string{
		calendar("PUBLISH", concert, "UID:old|SUMMARY:Old|DTSTART;VALUE=DATE:20270101"): "Concert, Mar 19 18:00",
		calendar("CANCEL", concert):                                   "cancel Concert, was Mar 19 18:00",
		calendar("REQUEST", concert+"|STATUS:CANCELLED"):              "cancel Concert, was Mar 19 18:00",
		calendar("CANCEL", concert+"|RECURRENCE-ID:20270319T180000Z"): "cancel Concert, was Mar 19 18:00",
		calendar("REPLY", concert):                                    "",
		calendar("PUBLISH", "UID:s|SUMMARY:Swim|DTSTART:20270105T160000Z|DURATION:PT1H|RRULE:FREQ=WEEKLY"): "Swim, Jan 5 16:00 FREQ=WEEKLY",

		mail("Invitation: Concert @ 19 March", multipart("alternative", plain("Was: 12 March\nGig: 20 March"), "Content-Type: text/calendar\n\n"+calendar("REQUEST", concert))): "Concert, Mar 19 18:00",
		mail("News", multipart("mixed", plain("Spring show: 19 March 6pm\nFair: 4 June"), attached("A.ICS", "text/plain", "\ufeff"+calendar("PUBLISH", concert)))):              "Concert, Mar 19 18:00; Fair, Jun 4",
	} {
		notes(t, finds(t, reader(), content, want))
	}
	notes(t, finds(t, reader(), calendar("PUBLISH", concert, "UID:x|SUMMARY:Odd|DTSTART:soon"), "Concert, Mar 19 18:00"), "intake.bad_entry")
}

func TestLinkedData(t *testing.T) {
	for data, want := range map[string]string{
		`{"@graph":[{"@type":["MusicEvent"],"name":"Rock &amp; Roll","startDate":"2027-03-19T19:00+01:00",
			"location":{"name":"Arena","address":{"streetAddress":"1 High St"}}}]}`: "Rock & Roll, Mar 19 18:00 @Arena, 1 High St",
		`{"@type":"Event","name":"Camp","startDate":"2027-06-04","endDate":"2027-06-06","location":"Lake"}`:                "Camp, Jun 4..Jun 7 @Lake",
		`{"@type":"Event","name":"Camp","startDate":"2027-06-04","eventStatus":"https://schema.org/EventCancelled"}`:       "cancel Camp, was Jun 4",
		`{"@type":"Event","name":"Camp","startDate":"2027-06-04","previousStartDate":"2027-05-04"}`:                        "move Camp, Jun 4, was May 4",
		`{"@type":"EventReservation","reservationFor":{"@type":"Event","name":"Panto","startDate":"2027-03-19T14:00:00"}}`: "Panto, Mar 19 14:00",
		`[{"@type":"FlightReservation","reservationNumber":"X1","reservationFor":{"flightNumber":"117","airline":{"iataCode":"BA"},
			"departureAirport":{"name":"Heathrow","iataCode":"LHR"},"arrivalAirport":{"iataCode":"JFK"},
			"departureTime":"2027-03-19T09:00:00Z","arrivalTime":"2027-03-19T13:00:00-04:00"}}]`: "Flight BA117 from LHR to JFK, Mar 19 09:00..Mar 19 17:00 @Heathrow",
		`{"@type":"LodgingReservation","checkinDate":"2027-06-04","checkoutDate":"2027-06-06","reservationFor":{"name":"Inn","address":"2 Quay"}}`: "Inn, Jun 4..Jun 7 @2 Quay",
		`{"@type":"FoodEstablishmentReservation","startTime":"2027-03-19T19:30:00Z","reservationFor":{"name":"Luigi's"}}`:                          "Luigi's, Mar 19 19:30",
		`{"@type":"Organization","name":"School","startDate":"2027-06-04"}`:                                                                        "",
		`{"@type":"Event","name":`: "",
	} {
		notes(t, finds(t, reader(), mail("Booked", markup(`<head><script type="application/ld+json">`+data+`</script></head><p>Thanks!`)), want))
	}
}

func TestStructuredDataIsQuotedOnItsOwnClock(t *testing.T) {
	const call = "UID:a|SUMMARY:Call|DTSTART;TZID=America/New_York:20270319T090000"
	for content, want := range map[string]string{
		calendar("REQUEST", call): "Call · 2027-03-19 09:00 America/New_York",
		calendar("CANCEL", call):  "CANCELLED · Call · 2027-03-19 09:00 America/New_York",
		calendar("PUBLISH", "UID:a|SUMMARY:Camp|DTSTART;VALUE=DATE:20270604"):                                       "Camp · 2027-06-04",
		`{"@type":"Event","name":"Gig","startDate":"2027-03-19T19:00+01:00"}`:                                       "Gig · 2027-03-19T19:00+01:00",
		`{"@type":"Event","name":"Gig","startDate":"2027-06-04","eventStatus":"https://schema.org/EventCancelled"}`: "EventCancelled · Gig · 2027-06-04",
	} {
		if drafts := read(t, reader(), content).Drafts; len(drafts) != 1 || drafts[0].Quote != want {
			t.Errorf("got %+v, want the quote %q", drafts, want)
		}
	}
}
