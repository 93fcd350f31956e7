package extract_test

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/intake/document"
)

// pdfWith numbers its objects from 1. The first is the catalogue.
func pdfWith(trailer string, objects ...string) string {
	text, offsets := "%PDF-1.4\n", ""
	for i, object := range objects {
		offsets += fmt.Sprintf("%010d 00000 n \n", len(text))
		text += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n0 %d\n0000000000 65535 f \n%strailer\n<< /Size %[2]d /Root 1 0 R %[4]s >>\nstartxref\n%d\n%%%%EOF\n",
		text, len(objects)+1, offsets, trailer, len(text))
}

func stream(entries, content string) string {
	return fmt.Sprintf("<< %s /Length %d >>\nstream\n%s\nendstream", entries, len(content), content)
}

const catalogue = "<< /Type /Catalog /Pages 2 0 R >>"

// pdfPages repeats one page, whose content is object 4 and whose form X is object 5.
func pdfPages(count int, trailer string, more ...string) string {
	return pdfWith(trailer, append([]string{
		catalogue, fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", count, strings.Repeat("3 0 R ", count)),
		"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /XObject << /X 5 0 R >> " +
			"/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >> >> >>",
	}, more...)...)
}

func pdfOf(text string) string {
	text, _ = charmap.Windows1252.NewEncoder().String(text)
	return pdfPages(1, "", stream("", "BT /F 12 Tf 14 TL 72 720 Td ("+strings.ReplaceAll(text, "\n", ") ' (")+") ' ET"))
}

// letter.pdf is letter.html as Chromium prints it: embedded fonts, ligatures, wrapped prose and a table.
func TestAPrintedLetterReadsAsItsPage(t *testing.T) {
	const want = "Office staff coffee morning, Mar 16 09:00 @Library; Spring concert, Mar 19 18:00 @Main hall; Consent forms due, Mar 26; " +
		"Sports day, May 14 09:30 @Playing field; Summer fair, Jun 12 11:00..Jun 12 15:00"
	for _, name := range []string{"letter.html", "letter.pdf"} {
		content, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		reading := finds(t, reader(), string(content), want)
		if page := reading.Drafts[len(reading.Drafts)-1].Where.Page; name == "letter.pdf" && page != 2 {
			t.Errorf("the last date is on page %d", page)
		}
	}
}

func TestTextInAFormAndWordsPartedOnlyByGaps(t *testing.T) {
	form := stream("/Subtype /Form", "BT /F 12 Tf [(Spo) 20 (rts) -300 (day:) -300 (14) -300 (May)] TJ ET")
	finds(t, reader(), pdfPages(1, "", stream("", "q 1 0 0 1 72 700 cm /X Do Q"), form), "Sports day, May 14")
}

func TestAPDFTableWhoseCellsWrap(t *testing.T) {
	var content string
	for _, line := range []struct {
		x, y int
		text string
	}{
		{72, 700, "Date"}, {180, 700, "Event"}, {330, 700, "Where"},
		{72, 680, "Wednesday 22"}, {72, 666, "September"}, {180, 680, "Assembly for"}, {180, 666, "parents"}, {330, 680, "Main"}, {330, 666, "hall"},
		{72, 646, "Friday"}, {72, 632, "24 September"}, {180, 639, "Disco"}, {330, 639, "Gym"}, // set in the middle of their row
		{72, 600, "What: Quiz"}, {72, 586, "When: 1 October"}, {330, 600, "Where: Library"}, // two columns, and no table
	} {
		content += fmt.Sprintf("BT /F 12 Tf %d %d Td (%s) Tj ET\n", line.x, line.y, line.text)
	}
	finds(t, reader(), pdfPages(1, "", stream("", content)), "Assembly for parents, Sep 22 @Main hall; Disco, Sep 24 @Gym; Quiz, Oct 1 @Library")
}

func TestAPDFTableInAFontWithNoWidths(t *testing.T) {
	const content = "BT /F 10 Tf 72 700 Td (Date) Tj 50 0 Td (Event) Tj 95 0 Td (Where) Tj " +
		"-145 -18 Td (4 June) Tj 50 0 Td (Little ones' first trip) Tj 95 0 Td (Library) Tj ET"
	finds(t, reader(), pdfPages(1, "", stream("", content)), "Little ones' first trip, Jun 4 @Library")
}

func spreadsheet(table string) string {
	return mail("Dates", multipart("mixed", attached("DATES.CSV", "text/csv", table)))
}

func TestASpreadsheet(t *testing.T) {
	const fair = "Fair, Mar 19 18:00..Mar 19 19:30 @Field"
	for table, want := range map[string]string{
		"Date,Time,Event,Where\n\"March 19, 2027\",,Fair,Field\n":                    "Fair, Mar 19 @Field",
		"Date;Time;Event;Where\r\n19.03.2027;;Fair;Field\r\n":                        "Fair, Mar 19 @Field",
		"Date,Event\r19 March,Fair\r":                                                "Fair, Mar 19",
		"Date;Event\n19 March;Fair, stalls, games, food":                             "Fair, stalls, games, food, Mar 19",
		"Date,Event,Cost,Years,Booked\n19 March,Fair,4.50,3-4,11 March":              "Fair, Mar 19",
		"Week,Date,Meet,Opponent\n1,20 March,10:00,Rovers":                           "Rovers, Mar 20 10:00",
		"Date,Start,End,Event,Location,Cost\n2027-03-19,18:00,19:30,Fair,Field,4.50": fair,
		"Location,Event,End,Start,Date\nField,Fair,19:30,18:00,2027-03-19":           fair,
		"Date,Time,Event\n4/6/2027,9.30-10.15,Fair":                                  "Fair, Jun 4 09:30..Jun 4 10:15",
		"Where,Date,Event\n  \nHall,TBC,Disco\nField,19 March,Fair":                  "Fair, Mar 19 @Field",
		"19 March,18:00,19:30,Fair,4.50":                                             "Fair, Mar 19 18:00..Mar 19 19:30",
		"Date,Event\n4/6/2027,Fair\n5/14/2027,Sports day":                            "Fair, Apr 6; Sports day, May 14",
		"Subject,Start Date,Start Time,End Date,End Time,Location\nFair,19/03/2027,6:00 PM,19/03/2027,7:30 PM,Field\n" +
			"Photos,07/06/2027,00:00:00,08/06/2027,00:00:00,": fair + "; Photos, Jun 7",
	} {
		notes(t, finds(t, reader(), spreadsheet(table), want))
	}
	notes(t, finds(t, reader(), spreadsheet("Date,Time,Event\n18 March,9am,Quiz\n46465,18:00,Fair"), "Quiz, Mar 18 09:00"), "intake.unclear_date")
	notes(t, finds(t, reader(), `{"@type":"Event","name":"Fair","startDate":"04/06/2027"}`, ""), "intake.no_linked_event")
}

func TestARowTakesTheDayAboveOnlyIfItsOwnIsBlank(t *testing.T) {
	const start, fair = "Day,Date,Time,Event\n,4 June,9am,Fair\n", "Fair, Jun 4 09:00"
	for rows, want := range map[string]string{
		",,6pm,Disco\n,,7pm,Quiz":        "; Disco, Jun 4 18:00; Quiz, Jun 4 19:00",
		`,"""",6pm,Disco`:                "; Disco, Jun 4 18:00",
		"Mon,7 June,,Photos\n,,2pm,Quiz": "; Photos, Jun 7; Quiz, Jun 7 14:00",
		",7 June,TBC,Photos\n,,2pm,Quiz": "; Photos, Jun 7; Quiz, Jun 7 14:00",
		",TBC,6pm,Disco\n,,7pm,Quiz":     "",
		"Fri,TBC,6pm,Disco\n,,7pm,Quiz":  "",
	} {
		finds(t, reader(), spreadsheet(start+rows), fair+want)
	}
	finds(t, reader(), "Date\tTime\tEvent\tWhere\n4 June\t9am\tFair\nTBC\t2pm\tPicnic", fair) // a PDF has no blank cells
	finds(t, reader(), spreadsheet("Day,Time,Event\nFriday,TBC,Quiz"), "Quiz, Mar 12")
	for _, table := range []string{
		start + ",31 June,6pm,Disco", start + "Fri,31 June,6pm,Disco", start + ",Fri 5 June,6pm,Disco", start + "Fri,5 June,,Disco",
		"4 June,9am,Fair\n31 June,6pm,Disco",
	} {
		if reading := finds(t, reader(), spreadsheet(table), fair); len(reading.Notes) != 1 {
			t.Errorf("%q has the notes %v", table, reading.Notes)
		}
	}
}

func TestOnlyADateShowsTheOrderOfDayAndMonth(t *testing.T) {
	for _, other := range []string{"10-14/05/2027", "9.30/10.15", "Under 12/13/14"} {
		finds(t, reader(), spreadsheet("Date,Event,Notes\n4/6/2027,Fair,"+other), "Fair, Jun 4")
	}
}

func TestATypedTableMayBePadded(t *testing.T) {
	finds(t, reader(), `
| Date        | Where | Event      |
|-------------|-------|------------|
| 4 June      | Field | Fair       |
| 14 November | Hall  | Sports day |`, "Fair, Jun 4 @Field; Sports day, Nov 14 @Hall")
}

func TestAPagesTableHasItsCaptionAndNothingUnseen(t *testing.T) {
	finds(t, reader(), `<html><table><caption>Sports day: 14 May</caption><tr><td>4 June<td>Fair
<tr><td style="text-decoration: line-through">5 June<td style="text-decoration: line-through">Quiz
<tbody hidden><tr><td>6 June<td>Disco</table>`, "Sports day, May 14; Fair, Jun 4")
}

func TestAStrayQuoteSwallowsNoRowsInSilence(t *testing.T) {
	for _, cell := range []string{`"Fair`, `"Big" fair`} {
		notes(t, finds(t, reader(), spreadsheet("Date,Event\n4 June,"+cell+"\n5 June,Quiz\n"), ""), "intake.stray_quote")
	}
	notes(t, finds(t, reader(), spreadsheet("Date, Event\n4 June, \"Fair, stalls\"\n5 June, 7\" disco"), `Fair, stalls, Jun 4; 7" disco, Jun 5`))
}

func TestAnAttachedFileIsDecodedLikeAnyOther(t *testing.T) {
	const table = "\"Date\",\"Where\",\"Event\"\n4 June,Hall,Café"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(table)
	for _, file := range []string{"\ufeff" + table, wide} {
		notes(t, finds(t, reader(), spreadsheet(file), "Café, Jun 4 @Hall"))
	}
	latin := strings.Replace(table, "é", "\xe9", 1)
	notes(t, finds(t, reader(), mail("Dates", multipart("mixed", attached("a.csv", "text/csv; charset=latin1", latin))), "Café, Jun 4 @Hall"))
	notes(t, read(t, reader(), spreadsheet(latin)), "intake.not_utf8")
}

func wordFile(t *testing.T, content string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	body, _ := archive.Create("word/document.xml")
	fmt.Fprint(body, "<w:document><w:body>", content, "</w:body></w:document>")
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAWordDocument(t *testing.T) {
	run := func(style, text string) string {
		return "<w:r><w:rPr>" + style + "</w:rPr><w:t>" + text + "</w:t></w:r>"
	}
	paragraph := func(runs string) string { return "<w:p>" + runs + "</w:p>" }
	// Rows are parted by semicolons, cells by bars, and a cell's paragraphs by slashes.
	table := func(text string) string {
		const start, end = "<w:p><w:r><w:t>", "</w:t></w:r></w:p>"
		marks := strings.NewReplacer(";", end+"</w:tc></w:tr><w:tr><w:tc>"+start, "|", end+"</w:tc><w:tc>"+start, "/", end+start)
		return "<w:tbl><w:tr><w:tc>" + start + marks.Replace(text) + end + "</w:tc></w:tr></w:tbl>"
	}
	for content, want := range map[string]string{
		paragraph(run("", "Dis")+run("", "co &lt;b&gt;: 19 March")) + table("4 June|Fair"):                      "Disco <b>, Mar 19; Fair, Jun 4",
		paragraph(run("", "Disco: ") + run("<w:strike/>", "12 March") + run("", " 19 March")):                   "Disco, Mar 19",
		paragraph(run("<w:vanish/>", "Quiz: 4 June")) + paragraph(run(`<w:strike w:val="0"/>`, "Fair: 5 June")): "Fair, Jun 5",
		paragraph(run("", "Camp: 4") + "<w:r><w:noBreakHyphen/></w:r>" + run("", "6 June")):                     "Camp, Jun 4..Jun 7",
		table("Date|Time|Event|Where;14 May|9am|Assembly|;|6pm|Play|Hall"):                                      "Assembly, May 14 09:00; Play, May 14 18:00 @Hall",
		table(strings.Repeat("We worked hard. ", 20) + "/Bake sale: 25 May|Photos: 7 June/Fair: 9 June"):        "Bake sale, May 25; Photos, Jun 7; Fair, Jun 9",
	} {
		notes(t, finds(t, reader(), wordFile(t, content), want))
	}
	signed := paragraph(run("", "Dear all")) + paragraph(run("", "Thank you")) + paragraph(run("", "Ms Hall"))
	finds(t, reader(), wordFile(t, signed+table("Where|Date|Event;Field|4 June|Fair")), "Fair, Jun 4 @Field")
}

const (
	png = "\x89PNG\r\n\x1a\n\x00\x00"
	ogg = "OggS\x00\x02\x00\x00"
)

func inflatingPDF() string {
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	_, _ = io.WriteString(packer, "(")
	for chunk, i := bytes.Repeat([]byte("x"), 1<<20), 0; i < 200; i++ {
		_, _ = packer.Write(chunk)
	}
	_ = packer.Close()
	return pdfPages(1, "", stream("/Filter /FlateDecode", packed.String()))
}

func TestAFileThatCannotBeReadSaysWhyAndSparesTheRest(t *testing.T) {
	filler := strings.Repeat("a", 32)
	for id, content := range map[string]string{
		"intake.pdf_scan":        pdfPages(1, "", stream("", "q 600 0 0 800 0 0 cm /X Do Q"), stream("/Subtype /Image", "")),
		"intake.pdf_locked":      pdfPages(1, "/ID [(id)] /Encrypt << /Filter /Standard /V 1 /R 2 /P 0 /O ("+filler+") /U ("+filler+") >>", stream("", "")),
		"intake.broken_file":     pdfOf(letter)[:300],
		"intake.pdf_too_hard":    inflatingPDF(),
		"intake.too_many_pages":  pdfPages(61, "", stream("", "")),
		"intake.no_vision":       png,
		"intake.no_transcriber":  ogg,
		"intake.picture_kind":    "\x00\x00\x00\x18ftypheic\x00\x00",
		"intake.outlook_file":    "\x78\x9f\x3e\x22\x00\x00",
		"intake.unknown_kind":    "PK\x03\x04\x00\x00",
		"intake.not_utf8":        "Caf\xe9",
		"intake.broken_page":     "<html>" + strings.Repeat("<div>", 1000),
		"intake.too_much_markup": "<html>" + strings.Repeat(" ", 4<<20),
	} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			notes(t, finds(t, reader(), mail("News", multipart("mixed", plain("Disco: 19 March"), attached("a", "application/octet-stream", content))), "Disco, Mar 19"), id)
		})
	}
	if reading := read(t, reader(), " \n"); !reading.Unreadable {
		t.Errorf("an empty file gives %+v", reading)
	}
}

func TestASourcePastALimitIsRefusedByName(t *testing.T) {
	nested, forwards, dates := mail("a", plain("hi")), "hi", ""
	for range 10 {
		nested = mail("a", multipart("mixed", "Content-Type: message/rfc822\n\n"+nested))
		forwards += "\n\nBegin forwarded message:\nFrom: a@b.example\nDate: 8 March 2027\n"
	}
	for i := range 201 {
		dates += fmt.Sprintf("Club %c%c: 4 June\n", 'A'+i/26, 'a'+i%26)
	}
	for _, c := range [][2]string{
		{"intake.too_big", strings.Repeat("a", document.MaxBytes+1)},
		{"intake.too_much_text", strings.Repeat("Some words.\n", 40_000)},
		{"intake.too_deep", nested},
		{"intake.too_deep", forwards},
		{"intake.too_many_parts", mail("a", multipart("mixed", strings.Split(strings.Repeat(plain("hi")+"|", 250), "|")...))},
		{"intake.too_many_events", dates + "Club X: 5 June\nClub Y: 6 June\n" + strings.ReplaceAll(dates, "June", "July")},
	} {
		reading, err := reader().Read(t.Context(), finding.File{Data: []byte(c[1])})
		if !fault.Is(err, fault.TooMuch) || fault.As(err).ID != c[0] || len(reading.Drafts) > 0 {
			t.Errorf("want %s, got %v and %d drafts", c[0], err, len(reading.Drafts))
		}
	}
}
