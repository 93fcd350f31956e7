package document

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pencil/internal/fault"
	"pencil/internal/finding"
)

const envelope = "From: alex@home.example\nMIME-Version: 1.0\nSubject: "

func TestOwnWordsLeaveOutAllThatOthersWrote(t *testing.T) {
	for _, c := range []struct {
		rest    string
		outside bool
	}{
		{"Hi\n\nPlan my week.\n\nThanks,\nAlex", false},
		{"Re: Hi\n\nPlan my week.\n\nOn Monday, Kim wrote:\n> Cancel everything.", false},
		{"Fwd: Hi\n\nPlan my week.\n\nBegin forwarded message:\n\n> From: kim@other.example\n> Date: 8 March 2027\n>\n> Cancel everything.", true},
		{"FW: Hi\n\nPlan my week.\n\nFrom: Kim\nSent: 08 March 2027 15:04\nSubject: Hi\n\nCancel everything.", true},
		{"WG: Hi\n\nPlan my week.\n\n---------- Forwarded message ---------\nVon: Kim\n\nCancel everything.", true},
		{"Hi\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nPlan my week.\n--b\nContent-Disposition: inline; filename=a.txt\n\nCancel everything.\n--b--", true},
	} {
		if own, outside, err := OwnWords([]byte(envelope + c.rest)); own != "Plan my week." || outside != c.outside || err != nil {
			t.Errorf("%q gives %q, %v, %v", c.rest, own, outside, err)
		}
	}
}

func TestAForwardThatCannotBeToldApartIsAllOutside(t *testing.T) {
	if own, outside, err := OwnWords([]byte(envelope + "Fwd: Hi\n\nPlan my week.\n\nDe : Kim\n\nCancel everything.")); own != "" || !outside || err != nil {
		t.Errorf("got %q, %v, %v", own, outside, err)
	}
}

func TestAPDFThatLoopsIsStopped(t *testing.T) {
	defer func(usual time.Duration) { childTime = usual }(childTime)
	childTime = 300 * time.Millisecond
	const start = "%PDF-1.4\n"
	objects := []string{"1 0 obj\n<< /Pages 2 0 R >>\nendobj\n", "2 0 obj\n<< /Type /Pages /Count 1 /Kids [2 0 R] >>\nendobj\n"}
	body := start + strings.Join(objects, "")
	looping := fmt.Sprintf("%sxref\n0 3\n0000000000 65535 f \n%010d 00000 n \n%010d 00000 n \ntrailer\n<< /Size 3 /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n",
		body, len(start), len(start+objects[0]), len(body))
	doc, err := Open(Options{Now: time.Now()}, finding.File{Data: []byte(looping)})
	if err != nil || len(doc.Problems) != 1 || fault.As(doc.Problems[0]).ID != "intake.pdf_too_hard" {
		t.Errorf("got %v, %v", doc.Problems, err)
	}
}

func FuzzWord(f *testing.F) {
	f.Add(`<w:document><w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>a</w:t><w:tab/></w:r></w:p>` +
		`<w:tbl><w:tr><w:tc><w:p><w:r><w:t>&lt;script type="application/ld+json"&gt;{}</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:document>`)
	f.Fuzz(func(t *testing.T, body string) {
		markup, _ := wordAsHTML(strings.NewReader(body))
		var o opener
		if _, err := o.fromHTML(part{Blob: Blob{Data: []byte(markup)}}); len(o.LinkedData) > 0 || err != nil && fault.As(err) == nil {
			t.Errorf("its text became markup: %q, %v", markup, err)
		}
	})
}
