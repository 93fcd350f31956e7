package extract_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"pencil/internal/fault"
	"pencil/internal/finding"
)

// newsletter has five dates and some 500 words in each section, as HTML with a plain alternative.
func newsletter(sections int) string {
	var page strings.Builder
	for section := range sections {
		page.WriteString("<h2>News from the classes</h2>")
		page.WriteString(strings.Repeat(`<p style="font-family:Arial,sans-serif;font-size:14px">The children have worked hard on their projects, `+
			`and we are proud of them all. Please ask them what they have learned about rivers, castles and the water cycle.</p>`, 16))
		page.WriteString("<table>")
		for row := range 5 {
			fmt.Fprintf(&page, "<tr><td>%d June<td>%dpm<td>Class %d assembly", section+1, row+1, row+1)
		}
		page.WriteString("</table>")
	}
	return mail("News", multipart("alternative", plain(page.String()), markup(page.String())))
}

func BenchmarkMail(b *testing.B) {
	for _, sections := range []int{1, 10} {
		b.Run(fmt.Sprintf("x%d", sections), func(b *testing.B) {
			content := newsletter(sections)
			b.SetBytes(int64(len(content)))
			b.ReportAllocs()
			for b.Loop() {
				if found := len(read(b, reader(), content).Drafts); found != 5*sections {
					b.Fatalf("found %d", found)
				}
			}
		})
	}
}

func BenchmarkPDF(b *testing.B) {
	content, err := os.ReadFile("testdata/letter.pdf")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		read(b, reader(), string(content))
	}
}

func FuzzSkim(f *testing.F) {
	for _, seed := range []string{
		spreadsheet("Date,Start,End,Event,Cost\n4/6/2027,9am,10am,Fair,4.50"), "Date|Event|End\n4 June|Fair|6 June\nThanks,\nAl\n\nP.S. No swim until May",
		letter, "<html>" + letterHTML, mail("Fwd: a", plain("Begin forwarded message:\n> From: a@b\n> Date: 8 March 2027\n"+quoted(letter))),
		mail("a", multipart("mixed", markup("<table><tr><td rowspan=2>4 June<td>Fair<tr><td>6pm Disco</table>"), plain(letter))),
		calendar("CANCEL", "UID:a|DTSTART:20270319T180000Z|RECURRENCE-ID:20270319T180000Z"), `{"@type":"Event","name":"a","startDate":"2027-06-04"}`,
		"May\n3 - Fair\nFriday 4 June\n9am Assembly\nWhat: a\nThe play has moved from Friday to 5pm. Choir is cancelled.",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		reading, err := reader().Skim(finding.File{Name: "a", Data: data})
		if err != nil && !fault.Is(err, fault.TooMuch) || len(reading.Drafts) > 200 {
			t.Fatalf("%d drafts, and %v", len(reading.Drafts), err)
		}
		for _, d := range reading.Drafts {
			title := d.Details.Title
			if !utf8.ValidString(title+d.Quote) || utf8.RuneCountInString(title) > 200 || d.Details.Span.Length() < 0 ||
				d.Intent == finding.Announce && (title == "" || !d.Dated()) {
				t.Fatalf("a draft that cannot be stored: %+v", d)
			}
		}
	})
}
