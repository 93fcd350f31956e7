// Package document opens mail and files: it turns their bytes into lines of
// text, calendars, structured data, pictures and recordings. It looks for no
// events, and it fetches nothing.
package document

import (
	"bytes"
	"errors"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pencil/internal/fault"
	"pencil/internal/finding"
)

// The limits on one source.
const (
	MaxBytes = 25 << 20 // of all its files together
	MaxFiles = 20       // sent together, captions included

	maxText    = 400_000 // bytes of text
	maxMarkup  = 4 << 20 // bytes of one HTML part
	maxPages   = 60      // of one PDF
	maxNesting = 8       // mails inside mails
	maxParts   = 200     // MIME parts, at all depths
)

// Document is the content of a source.
type Document struct {
	Title      string // a mail's subject, without "Fwd:"
	Passages   []Passage
	Calendars  []Blob // iCalendar
	LinkedData []Blob // JSON-LD
	Pictures   []Blob
	Recordings []Blob
	Problems   []error // faults, one for each part that could not be opened
}

// Passage is text that was written at one time.
type Passage struct {
	Part    string
	Subject string
	Written time.Time
	Lines   []Line
	Mail    int // counts the mail whose body it is, from 1; zero for a file
}

// Line is a line of text, whole again if it was wrapped. A tab parts the cells of
// a table's row, and an empty line parts paragraphs.
type Line struct {
	Text         string
	Page, Number int
}

// emptyCell stands for a cell with no text, so that the others keep their columns.
const emptyCell = "-"

// Blob is a part that is not text.
type Blob struct {
	Part       string
	Data       []byte
	Written    time.Time
	Mail       int  // as in Passage: the mail that it came with
	Alone      bool // JSON-LD that is a file of its own, not part of a page
	Decoration bool // a picture that a mail's layout shows, which may well be a logo
}

// Options is the setting in which files are opened.
type Options struct {
	Now    time.Time // in the household's zone
	Locale string
	// OutsideOnly leaves out what the sender of a mail wrote themselves.
	OutsideOnly bool
}

// opener is one source being opened.
type opener struct {
	Options
	Document
	text, parts, mails int // so far
}

// part is a file or an attachment.
type part struct {
	Blob
	depth int
}

// Open reads files by their content, whatever their names and types claim. A part
// that cannot be opened becomes a Problem. The error is for a limit on the whole source.
func Open(options Options, files ...finding.File) (Document, error) {
	if err := CheckSize(files...); err != nil {
		return Document{}, err
	}
	o := &opener{Options: options}
	for _, f := range files {
		p := part{Blob: Blob{Part: f.Name, Data: f.Data, Written: o.Now}}
		if !f.Written.IsZero() {
			p.Written = f.Written.In(o.Now.Location())
		}
		if err := o.open(p); err != nil {
			return Document{Title: o.Title}, err
		}
	}
	return o.Document, nil
}

// CheckSize refuses files that are too many or too large to be one source.
func CheckSize(files ...finding.File) error {
	size := 0
	for _, f := range files {
		size += len(f.Data)
	}
	switch {
	case len(files) > MaxFiles:
		return fault.New(fault.TooMuch, "intake.too_many_files", "Limit", MaxFiles)
	case size > MaxBytes:
		return fault.New(fault.TooMuch, "intake.too_big", "Limit", MaxBytes>>20)
	}
	return nil
}

// overLimit marks a refusal that ends the reading of the whole source.
type overLimit struct{ error }

func (o overLimit) Unwrap() error { return o.error }

func (o *opener) open(p part) error {
	err := o.dispatch(p)
	if _, whole := errors.AsType[overLimit](err); err != nil && !whole {
		o.Problems, err = append(o.Problems, err), nil
	}
	return err
}

func (o *opener) dispatch(p part) error {
	switch binaryKind(p.Data) {
	case kindPDF:
		return o.openPDF(p)
	case kindWord:
		return o.openWord(p)
	case kindPicture:
		o.Pictures = append(o.Pictures, p.Blob)
		return nil
	case kindRecording:
		o.Recordings = append(o.Recordings, p.Blob)
		return nil
	case kindOtherPicture:
		return p.unless(p.Decoration, "intake.picture_kind")
	case kindOutlook:
		return p.refuse("intake.outlook_file")
	case kindOther:
		return p.unless(p.Decoration, "intake.unknown_kind")
	}
	if raw, is := asMail(p.Data); is {
		p.Data = raw
		return o.openMail(p)
	}
	if textKind(p.Data) != kindCalendar { // package ics decodes its own
		p.Data, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), p.Data) // it replaces what it cannot decode
		if bytes.ContainsRune(p.Data, utf8.RuneError) {
			o.Problems = append(o.Problems, p.refuse("intake.not_utf8"))
		}
	}
	return o.openText(p)
}

func (o *opener) openText(p part) error {
	switch textKind(p.Data) {
	case kindEmpty:
		return p.unless(p.depth > 0, "intake.empty")
	case kindCalendar:
		o.Calendars = append(o.Calendars, p.Blob)
		return nil
	case kindLinkedData:
		p.Alone = true
		o.LinkedData = append(o.LinkedData, p.Blob)
		return nil
	case kindHTML:
		text, err := o.fromHTML(p)
		if err != nil {
			return err
		}
		return o.addText(Passage{Part: p.Part, Written: p.Written}, text, whole)
	}
	if isSpreadsheet(p.Part) {
		return o.openCSV(p)
	}
	return o.addText(Passage{Part: p.Part, Written: p.Written}, string(p.Data), wrapped)
}

func (p part) refuse(sentence string) error {
	return fault.New(fault.Invalid, sentence, "Name", p.Part)
}

// unless refuses a part, unless nobody would miss it.
func (p part) unless(harmless bool, sentence string) error {
	if harmless {
		return nil
	}
	return p.refuse(sentence)
}

// spend counts text against the source's limit.
func (o *opener) spend(text int) error {
	if o.text += text; o.text > maxText {
		return overLimit{fault.New(fault.TooMuch, "intake.too_much_text", "Limit", maxText)}
	}
	return nil
}

// addText adds text that may hold forwarded mail, as the passages that it is made of.
func (o *opener) addText(p Passage, text string, layout layout) error {
	if err := o.spend(len(text)); err != nil {
		return err
	}
	passages, err := o.unfold(p, splitLines(text, 0))
	for i, each := range passages {
		if i == 0 && o.OutsideOnly && p.Mail == 1 && (len(passages) > 1 || !p.Forward()) {
			continue
		}
		o.add(each, layout)
	}
	return err
}

// add adds a passage. One that is not a mail counts from its dateline, if it has one.
func (o *opener) add(p Passage, layout layout) {
	p = o.withoutDateline(p)
	if layout == wrapped {
		p.Lines = unwrap(p.Lines)
	}
	o.Passages = append(o.Passages, p)
}
