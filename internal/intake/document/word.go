package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"slices"
	"strings"
)

// wordBody is the file inside a .docx that holds its text.
const wordBody = "word/document.xml"

func (o *opener) openWord(p part) error {
	archive, err := zip.NewReader(bytes.NewReader(p.Data), int64(len(p.Data)))
	if err != nil {
		return p.refuse("intake.broken_file")
	}
	body, err := archive.Open(wordBody)
	if err != nil {
		return p.refuse("intake.unknown_kind")
	}
	markup, err := wordAsHTML(io.LimitReader(body, MaxBytes))
	if err != nil {
		return p.refuse("intake.broken_file")
	}
	text := markup // too much of it is refused as too much text
	if len(markup) <= maxMarkup {
		p.Data = []byte(markup)
		if text, err = o.fromHTML(p); err != nil {
			return err
		}
	}
	if err := o.spend(len(text)); err != nil {
		return err
	}
	o.add(Passage{Part: p.Part, Written: p.Written, Lines: o.withoutSignature(splitLines(text, 0), false)}, whole)
	return nil
}

// wordTags are what stands in HTML at the start and at the end of Word's elements.
var wordTags = map[string][2]string{
	"document": {"<pre>\n"}, "p": {"", "\n"}, "br": {"\n"}, "cr": {"\n"}, "tab": {"\t"}, "noBreakHyphen": {"-"},
	"tbl": {"\n<table>", "</table>"}, "tr": {"<tr>", "</tr>"}, "tc": {"<td>", "</td>"},
}

// wordAsHTML rewrites a document's body as a page, so that the tables of both are read alike.
func wordAsHTML(body io.Reader) (string, error) {
	var markup strings.Builder
	inside, unseen := map[string]int{}, false
	write := func(text string) {
		// A text box comes twice, and so does text that was moved. Tab stops are not tabs.
		if inside["Fallback"]+inside["moveFrom"]+inside["tabs"] == 0 {
			markup.WriteString(text)
		}
	}
	for decoder := xml.NewDecoder(body); markup.Len() <= maxMarkup; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && inside["document"] == 0 {
			break
		} else if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.CharData:
			if inside["t"] > 0 && !unseen {
				write(html.EscapeString(string(token)))
			}
		case xml.StartElement:
			inside[token.Name.Local]++
			unseen = token.Name.Local != "r" && (unseen || hidesRun(token) && inside["rPrChange"] == 0)
			write(wordTags[token.Name.Local][0])
		case xml.EndElement:
			write(wordTags[token.Name.Local][1])
			inside[token.Name.Local]--
		}
	}
	return markup.String(), nil
}

// hidesRun reports whether a property strikes out or hides its run of text.
func hidesRun(property xml.StartElement) bool {
	isOff := func(a xml.Attr) bool { return a.Value == "0" || a.Value == "false" || a.Value == "off" }
	return slices.Contains([]string{"strike", "dstrike", "vanish"}, property.Name.Local) && !slices.ContainsFunc(property.Attr, isOff)
}
