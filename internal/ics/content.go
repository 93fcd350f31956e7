package ics

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/emersion/go-ical"
)

const (
	foldWidth     = 75   // bytes to a line, RFC 5545 section 3.1
	maxParamBytes = 1024 // go-ical takes quadratic time over parameters
)

// line is one unfolded content line, kept as it came. Only the lines that
// Pencil reads are ever decoded, so an odd guest or attachment can neither
// fail an event nor be changed by an edit.
type line struct {
	name string // in upper case
	text string // name, parameters and value
}

// newLine joins a name, its parameters (each with a leading semicolon) and a value.
func newLine(name, params, value string) line {
	return line{name, name + params + ":" + value}
}

// cut splits what follows the name at the first colon outside quotes.
func (l line) cut() (params, value string) {
	rest, quoted := l.text[len(l.name):], false
	for i := range len(rest) {
		switch {
		case rest[i] == '"':
			quoted = !quoted
		case rest[i] == ':' && !quoted:
			return rest[:i], rest[i+1:]
		}
	}
	params, value, _ = strings.Cut(rest, ":")
	return params, value
}

func (l line) value() string {
	_, value := l.cut()
	return value
}

var (
	paramsCache  = cache[ical.Params]{limit: 64}
	errBadParams = errors.New("malformed parameters")
)

func (l line) params() (ical.Params, bool) {
	text, _ := l.cut()
	if text == "" || len(text) > maxParamBytes {
		return nil, text == ""
	}
	params, err := paramsCache.get(text, decodeParams)
	return params, err == nil
}

// decodeParams guards go-ical, which panics on some malformed parameters.
func decodeParams(text string) (params ical.Params, err error) {
	defer func() {
		if recover() != nil {
			err = errBadParams
		}
	}()
	cal, err := ical.NewDecoder(strings.NewReader("BEGIN:VCALENDAR\nX" + text + ":\nEND:VCALENDAR\n")).Decode()
	if err != nil {
		return nil, errBadParams
	}
	return cal.Props.Get("X").Params, nil
}

// component is a BEGIN/END block, with its lines in their original order.
type component struct {
	name     string
	lines    []line
	children []*component
	begins   int  // the number of its first line in the file
	closed   bool // its END was found
}

// get returns the first line of that name, or an empty one.
func (c *component) get(name string) (line, bool) {
	for _, l := range c.lines {
		if l.name == name {
			return l, true
		}
	}
	return line{}, false
}

func (c *component) has(name string) bool {
	_, found := c.get(name)
	return found
}

func (c *component) all(name string) []line {
	var found []line
	for _, l := range c.lines {
		if l.name == name {
			found = append(found, l)
		}
	}
	return found
}

// word returns a value that is a keyword or a number, in upper case.
func (c *component) word(name string) string {
	l, _ := c.get(name)
	return strings.ToUpper(strings.TrimSpace(l.value()))
}

// text returns a TEXT value, unescaped and cleaned.
func (c *component) text(name string) string {
	l, _ := c.get(name)
	return cleanText(unescape(l.value()))
}

func (c *component) add(name, value string) {
	c.lines = append(c.lines, newLine(name, "", value))
}

// replace puts lines where the first line of that name stood, and drops the others.
func (c *component) replace(name string, lines ...line) {
	named := func(l line) bool { return l.name == name }
	at := slices.IndexFunc(c.lines, named)
	if at < 0 {
		at = len(c.lines)
	}
	c.lines = slices.Insert(slices.DeleteFunc(c.lines, named), at, lines...)
}

func (c *component) set(name, value string) { c.replace(name, newLine(name, "", value)) }

// setText replaces or, for empty text, removes a TEXT value. The parameters
// stay, unless they hold another rendering of the old text.
func (c *component) setText(name, text string) {
	if text == "" {
		c.replace(name)
		return
	}
	old, _ := c.get(name)
	params, _ := old.cut()
	if decoded, ok := old.params(); !ok || decoded.Get(ical.ParamAltRep) != "" || decoded.Get(ical.ParamEncoding) != "" {
		params = ""
	}
	prop := ical.NewProp(name)
	prop.SetText(text)
	c.replace(name, newLine(name, params, prop.Value))
}

// clone returns a copy with lines of its own. Children are never edited, so it shares them.
func (c *component) clone() *component {
	return &component{name: c.name, lines: slices.Clone(c.lines), children: slices.Clone(c.children), closed: true}
}

func encode(components ...*component) []byte {
	var out bytes.Buffer
	for _, c := range components {
		c.writeTo(&out)
	}
	return out.Bytes()
}

func (c *component) writeTo(out *bytes.Buffer) {
	fold(out, "BEGIN:"+c.name)
	for _, l := range c.lines {
		fold(out, l.text)
	}
	for _, child := range c.children {
		child.writeTo(out)
	}
	fold(out, "END:"+c.name)
}

// fold writes one content line, broken between characters.
func fold(out *bytes.Buffer, text string) {
	text = printable(text)
	for width := foldWidth; len(text) > width; width = foldWidth - 1 {
		for !utf8.RuneStart(text[width]) {
			width--
		}
		out.WriteString(text[:width])
		out.WriteString("\r\n ")
		text = text[width:]
	}
	out.WriteString(text)
	out.WriteString("\r\n")
}
