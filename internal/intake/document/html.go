package document

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"pencil/internal/fault"
)

// fromHTML returns the text that a reader sees, and adds the page's JSON-LD to the document.
func (o *opener) fromHTML(p part) (string, error) {
	if len(p.Data) > maxMarkup {
		return "", fault.New(fault.TooMuch, "intake.too_much_markup", "Name", p.Part, "Limit", maxMarkup>>20)
	}
	root, err := html.Parse(bytes.NewReader(p.Data)) // it refuses deep nesting, which bounds the walk
	if err != nil {
		return "", p.refuse("intake.broken_page")
	}
	var page page
	page.walk(root)
	page.endLine()
	for _, data := range page.linkedData {
		blob := p.Blob
		blob.Data = []byte(data)
		o.LinkedData = append(o.LinkedData, blob)
	}
	return page.text.String(), nil
}

// page collects the lines of an HTML document, as a mail program writes them in plain text.
type page struct {
	text       strings.Builder
	line       strings.Builder
	quotes     int  // the depth of quotation
	inCell     bool // of a table of data, whose row is one line
	verbatim   bool
	linkedData []string
}

func (p *page) walk(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		p.write(n.Data)
	case n.DataAtom == atom.Script:
		if strings.EqualFold(attribute(n, "type"), "application/ld+json") && n.FirstChild != nil {
			p.linkedData = append(p.linkedData, n.FirstChild.Data)
		}
	case isUnseen(n):
	case n.DataAtom == atom.Br && p.line.Len() == 0:
		p.blankLine()
	case n.DataAtom == atom.Br:
		p.endLine()
	case n.DataAtom == atom.Hr:
		p.endLine()
		p.blankLine()
	case n.DataAtom == atom.Table && !p.inCell && holdsData(n):
		p.table(n)
	default:
		p.element(n)
	}
}

func (p *page) element(n *html.Node) {
	block, paragraph := blockKind(n)
	if block {
		p.endLine()
	}
	quotes, verbatim := p.quotes, p.verbatim
	if n.DataAtom == atom.Blockquote && (attribute(n, "type") == "cite" || strings.Contains(attribute(n, "class"), "gmail_quote")) {
		p.quotes = min(p.quotes+1, maxNesting)
	}
	p.verbatim = p.verbatim || n.DataAtom == atom.Pre
	for child := range n.ChildNodes() {
		p.walk(child)
	}
	filled := p.line.Len() > 0
	if block {
		p.endLine()
	}
	// Outlook makes every line a paragraph, and leaves one empty between them.
	if paragraph && filled != strings.HasPrefix(attribute(n, "class"), "Mso") {
		p.blankLine()
	}
	p.quotes, p.verbatim = quotes, verbatim
}

func (p *page) write(text string) {
	if p.verbatim && !p.inCell {
		for i, line := range strings.Split(text, "\n") {
			if i > 0 && p.line.Len() == 0 {
				p.blankLine()
			} else if i > 0 {
				p.endLine()
			}
			p.line.WriteString(line)
		}
		return
	}
	for _, r := range text {
		switch line := p.line.String(); {
		case !strings.ContainsRune(" \t\r\n\u00a0", r):
			p.line.WriteRune(r)
		case line != "" && !strings.HasSuffix(line, " "):
			p.line.WriteByte(' ')
		}
	}
}

func (p *page) endLine() {
	switch {
	case p.inCell:
		p.write(" ")
	case p.line.Len() > 0:
		p.text.WriteString(strings.Repeat("> ", p.quotes) + p.line.String() + "\n")
		p.line.Reset()
	}
}

func (p *page) blankLine() {
	if !p.inCell && !strings.HasSuffix(p.text.String(), "\n\n") && p.text.Len() > 0 {
		p.text.WriteByte('\n')
	}
}

// held is a cell that spans rows still to come.
type held struct {
	text string
	rows int
}

// table writes each row as one line. A cell that spans rows, as a day over its events does, is in each.
func (p *page) table(table *html.Node) {
	p.endLine()
	for child := range table.ChildNodes() {
		if child.DataAtom == atom.Caption {
			p.walk(child)
		}
	}
	spanning := map[int]held{}
	for _, row := range rowsOf(table) {
		var texts []string
		carry := func() {
			for h := spanning[len(texts)]; h.rows > 0; h = spanning[len(texts)] {
				spanning[len(texts)] = held{h.text, h.rows - 1}
				texts = append(texts, h.text)
			}
		}
		for _, cell := range cellsOf(row) {
			carry()
			inner := page{inCell: true}
			inner.walk(cell)
			text := cmp.Or(strings.TrimSpace(inner.line.String()), emptyCell)
			rows, _ := strconv.Atoi(attribute(cell, "rowspan"))
			spanning[len(texts)] = held{text, min(rows, maxSpan) - 1}
			texts, p.linkedData = append(texts, text), append(p.linkedData, inner.linkedData...)
			columns, _ := strconv.Atoi(attribute(cell, "colspan"))
			for range min(columns, maxSpan) - 1 {
				texts = append(texts, emptyCell)
			}
		}
		carry()
		p.line.WriteString(strings.Join(texts, "\t"))
		p.endLine()
	}
	p.blankLine()
}

const (
	maxSpan = 20 // rows or columns of one cell
	// maxCellText parts a cell of data from a column of a newsletter's layout, in bytes.
	maxCellText = 250
)

// holdsData tells a table of short cells side by side from one that lays out a page.
func holdsData(table *html.Node) bool {
	columns := 0
	for _, row := range rowsOf(table) {
		filled := 0
		for _, cell := range cellsOf(row) {
			length := 0
			for n := range cell.Descendants() {
				if n.Type == html.TextNode {
					length += len(strings.TrimSpace(n.Data))
				}
				if n.DataAtom == atom.Table || n.DataAtom == atom.H1 || n.DataAtom == atom.H2 || length > maxCellText {
					return false
				}
			}
			filled += min(length, 1)
		}
		columns = max(columns, filled)
	}
	return columns > 1
}

func rowsOf(table *html.Node) (rows []*html.Node) {
	for section := range table.ChildNodes() {
		for row := range section.ChildNodes() {
			if row.DataAtom == atom.Tr && !isUnseen(section) && !isUnseen(row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func cellsOf(row *html.Node) (cells []*html.Node) {
	for cell := range row.ChildNodes() {
		if cell.DataAtom == atom.Td || cell.DataAtom == atom.Th {
			cells = append(cells, cell)
		}
	}
	return cells
}

// isUnseen reports whether a reader would not take an element for the letter: it is hidden, struck out or a signature.
func isUnseen(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Style, atom.Title, atom.Template, atom.Svg, atom.S, atom.Strike, atom.Del:
		return true
	}
	for _, a := range n.Attr {
		style := ""
		if a.Key == "style" {
			style = strings.ReplaceAll(strings.ToLower(a.Val), " ", "")
		}
		if a.Key == "hidden" || a.Key == "class" && strings.HasPrefix(a.Val, "gmail_signature") ||
			strings.Contains(style, "display:none") || strings.Contains(style, "line-through") {
			return true
		}
	}
	return false
}

func blockKind(n *html.Node) (block, paragraph bool) {
	switch n.DataAtom {
	case atom.P, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Pre:
		return true, true
	case atom.Div, atom.Li, atom.Ul, atom.Ol, atom.Dt, atom.Dd, atom.Tr, atom.Td, atom.Th, atom.Table, atom.Caption,
		atom.Blockquote, atom.Section, atom.Article, atom.Header, atom.Footer, atom.Center, atom.Address:
		return true, false
	}
	return false, false
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
