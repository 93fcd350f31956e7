package document

import (
	"bytes"
	"errors"
	"math"
	"strings"

	"github.com/ledongthuc/pdf"
)

// parsePDF runs only in the child. The library panics on what it cannot read.
func parsePDF(data []byte) (text pdfText) {
	defer func() {
		if recover() != nil {
			text = pdfText{Trouble: pdfBroken}
		}
	}()
	data = data[max(bytes.Index(data, []byte("%PDF-")), 0):]
	if bytes.HasPrefix(data, []byte("%PDF-2.0")) { // its text is laid out as before, but the library refuses the number
		copy(data, "%PDF-1.7")
	}
	reader, err := pdf.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case errors.Is(err, pdf.ErrInvalidPassword), err != nil && bytes.Contains(data, []byte("/Encrypt")):
		return pdfText{Trouble: pdfLocked}
	case err != nil || reader.NumPage() < 1:
		return pdfText{Trouble: pdfBroken}
	}
	text.Count = reader.NumPage()
	for n, size := 1, 0; n <= text.Count && text.Count <= maxPages && size <= maxText; n++ {
		page := reader.Page(n)
		sheet := sheet{state: state{page: identity, stretch: 1}}
		sheet.draw(page.V.Key("Contents"), page.Resources(), 0)
		text.Pages = append(text.Pages, ligatures().Replace(layOut(sheet.fragments)))
		size += sheet.shown
	}
	return text
}

func ligatures() *strings.Replacer {
	return strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "\x00", "")
}

// matrix is an affine map, in PDF's order: a b c d e f.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3], m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m matrix) moved(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y}.then(m) }

// state is the part of PDF's graphics state that places text (ISO 32000-1, 9.3).
type state struct {
	page                                       matrix
	font                                       *font
	size, leading, letterGap, wordGap, stretch float64
}

// sheet turns a page's drawing into fragments of text. The library's own ways to get text lose
// the gaps between words and cells, and all that is drawn inside a form.
type sheet struct {
	state
	saved     []state
	pen, line matrix

	fragments []fragment
	shown     int // bytes of text
}

// maxFormDepth bounds the forms that draw other forms.
const maxFormDepth = 6

func (s *sheet) draw(content, resources pdf.Value, depth int) {
	if content.IsNull() {
		return
	}
	fonts := map[string]*font{}
	pdf.Interpret(content, func(stack *pdf.Stack, operator string) {
		args := make([]pdf.Value, max(stack.Len(), len(matrix{})))
		for i := stack.Len() - 1; i >= 0; i-- {
			args[i] = stack.Pop()
		}
		switch name := args[0].Name(); operator {
		case "Tf":
			if fonts[name] == nil {
				fonts[name] = newFont(resources.Key("Font").Key(name))
			}
			s.font, s.size = fonts[name], args[1].Float64()
		case "Do":
			s.drawForm(resources.Key("XObject").Key(name), resources, depth+1)
		case "Tj", "TJ", "'", `"`:
			s.showAll(operator, args)
		default:
			s.place(operator, matrixOf(func(i int) pdf.Value { return args[i] }))
		}
	})
}

func matrixOf(number func(int) pdf.Value) (m matrix) {
	for i := range m {
		m[i] = number(i).Float64()
	}
	return m
}

func (s *sheet) drawForm(form, resources pdf.Value, depth int) {
	if form.Key("Subtype").Name() != "Form" || depth > maxFormDepth {
		return
	}
	outer := s.state
	if m := form.Key("Matrix"); !m.IsNull() {
		s.page = matrixOf(m.Index).then(s.page)
	}
	if own := form.Key("Resources"); !own.IsNull() {
		resources = own
	}
	s.draw(form, resources, depth)
	s.state = outer
}

func (s *sheet) place(operator string, numbers matrix) {
	switch operator {
	case "q":
		s.saved = append(s.saved, s.state)
	case "Q":
		if last := len(s.saved) - 1; last >= 0 {
			s.state, s.saved = s.saved[last], s.saved[:last]
		}
	case "cm":
		s.page = numbers.then(s.page)
	case "BT":
		s.startLine(identity)
	case "Tm":
		s.startLine(numbers)
	case "TD":
		s.leading = -numbers[1]
		fallthrough
	case "Td":
		s.startLine(s.line.moved(numbers[0], numbers[1]))
	case "T*":
		s.startLine(s.line.moved(0, -s.leading))
	case "TL":
		s.leading = numbers[0]
	case "Tc":
		s.letterGap = numbers[0]
	case "Tw":
		s.wordGap = numbers[0]
	case "Tz":
		s.stretch = numbers[0] / 100
	}
}

func (s *sheet) startLine(at matrix) { s.pen, s.line = at, at }

func (s *sheet) showAll(operator string, args []pdf.Value) {
	switch operator {
	case "TJ":
		for i := range args[0].Len() {
			s.show(args[0].Index(i).RawString())
			s.pen = s.pen.moved(-args[0].Index(i).Float64()/1000*s.size*s.stretch, 0)
		}
	case `"`:
		s.wordGap, s.letterGap, args = args[0].Float64(), args[1].Float64(), args[2:]
		fallthrough
	case "'":
		s.place("T*", matrix{})
		fallthrough
	default:
		s.show(args[0].RawString())
	}
}

func (s *sheet) show(codes string) {
	if s.font == nil || codes == "" || s.shown > maxText {
		return
	}
	start, words := s.pen.then(s.page), s.font.Decode(codes)
	width, glyphs := s.font.measure(codes)
	s.pen = s.pen.moved((width*s.size+float64(glyphs)*s.letterGap+float64(strings.Count(words, " "))*s.wordGap)*s.stretch, 0)
	end, em := s.pen.then(s.page), math.Abs(s.size)*math.Hypot(start[2], start[3])
	next := fragment{text: []byte(words), left: start[4], right: end[4], y: start[5], em: em}
	if math.Abs(start[1]) > math.Abs(start[0]) { // a page that is turned on its side
		turn := math.Copysign(1, start[1])
		next.left, next.right, next.y = start[5]*turn, end[5]*turn, -start[4]*turn
	}
	s.fragments, s.shown = appendFragment(s.fragments, next), s.shown+len(words)
}
