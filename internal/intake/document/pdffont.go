package document

import (
	"strings"

	"github.com/ledongthuc/pdf"
)

// font decodes a PDF font's codes, and knows how wide they are.
type font struct {
	pdf.TextEncoding
	wide   bool            // its codes have two bytes
	widths map[int]float64 // in thousandths of an em
	usual  float64
}

// maxCode is the highest code of any font.
const maxCode = 0xffff

func newFont(v pdf.Value) *font {
	simple := pdf.Font{V: v}
	f := &font{TextEncoding: simple.Encoder(), wide: v.Key("Subtype").Name() == "Type0", widths: map[int]float64{}, usual: 500}
	if !f.wide {
		scale := 1.0
		if m := v.Key("FontMatrix"); !m.IsNull() {
			scale = m.Index(0).Float64() * 1000
		}
		if v.Key("Widths").IsNull() {
			f.guessWidths(simple.BaseFont())
		}
		first := simple.FirstChar()
		for i, width := range simple.Widths() {
			f.widths[first+i] = width * scale
		}
		return f
	}
	glyphs := v.Key("DescendantFonts").Index(0)
	if f.usual = 1000; !glyphs.Key("DW").IsNull() {
		f.usual = glyphs.Key("DW").Float64()
	}
	f.readWidths(glyphs.Key("W"))
	return f
}

// guessWidths is for the standard fonts, which come without. It is near enough to tell a space from the gap between two cells.
func (f *font) guessWidths(name string) {
	if strings.HasPrefix(name, "Courier") {
		f.usual = 600
		return
	}
	if f.usual = 550; strings.HasPrefix(name, "Times") {
		f.usual = 480
	}
	for letters, share := range map[string]float64{" !'(),-./:;Ifijlrt": 0.5, "ABCDEFGHKNOPQRSTUVXYZw": 1.25, "MWm": 1.55} {
		for _, code := range letters {
			f.widths[int(code)] = f.usual * share
		}
	}
}

// readWidths reads entries of the forms "first [w w …]" and "first last w" (ISO 32000-1, 9.7.4.3).
func (f *font) readWidths(list pdf.Value) {
	for i := 0; i+1 < list.Len(); i += 2 {
		first, next := max(int(list.Index(i).Int64()), 0), list.Index(i+1)
		if next.Kind() == pdf.Array {
			for j := range next.Len() {
				f.widths[first+j] = next.Index(j).Float64()
			}
			continue
		}
		width := list.Index(i + 2).Float64()
		for code := first; code <= min(int(next.Int64()), maxCode); code++ {
			f.widths[code] = width
		}
		i++
	}
}

// measure returns the width of codes in ems, and how many glyphs they are.
func (f *font) measure(codes string) (ems float64, glyphs int) {
	for i := 0; i < len(codes); i++ {
		code := int(codes[i])
		if f.wide && i+1 < len(codes) {
			i++
			code = code<<8 | int(codes[i])
		}
		width, known := f.widths[code]
		if !known {
			width = f.usual
		}
		ems, glyphs = ems+width/1000, glyphs+1
	}
	return ems, glyphs
}
