package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// layout says whether a line break may be only the edge of the page.
type layout int

const (
	wrapped layout = iota
	whole
)

func withLineFeeds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// splitLines numbers and tidies the lines of a text, with any kind of line end.
func splitLines(text string, page int) []Line {
	text = withLineFeeds(text)
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, Line{Text: tidy(line), Page: page, Number: len(lines) + 1})
	}
	return lines
}

// columnGap is how many spaces part the columns of a table that was typed.
const columnGap = 3

// tidy trims a line and drops what is invisible. Each run of white space becomes
// one space or, where it parts columns, a tab for each cell.
func tidy(line string) string {
	var text strings.Builder
	text.Grow(len(line))
	spaces, tabs := 0, 0
	for _, r := range norm.NFC.String(line) {
		switch {
		case r == '\t':
			tabs++
		case unicode.IsSpace(r) || unicode.IsControl(r):
			spaces++
		case r >= '\u00ad' && (unicode.Is(unicode.Cf, r) && r != '\u200d' || r == '\u034f'):
		default:
			switch {
			case text.Len() == 0:
			case tabs > 0 || spaces >= columnGap && !endsSentence(text.String()):
				text.WriteString(strings.Repeat("\t", max(tabs, 1)))
			case spaces > 0:
				text.WriteByte(' ')
			}
			text.WriteRune(r)
			spaces, tabs = 0, 0
		}
	}
	return text.String()
}

// A line that was wrapped is at least this long: in a narrow column, and across a page.
const (
	narrowWrap = 25
	wideWrap   = 58
)

// unwrap joins the lines that were broken only because they were long.
func unwrap(lines []Line) (joined []Line) {
	for i := 0; i < len(lines); i++ {
		line, texts := lines[i], []string{lines[i].Text}
		for ; i+1 < len(lines) && runsOn(lines[i].Text, lines[i+1].Text); i++ {
			texts = append(texts, lines[i+1].Text)
		}
		line.Text = strings.Join(texts, " ")
		joined = append(joined, line)
	}
	return joined
}

func runsOn(line, next string) bool {
	first, _ := utf8.DecodeRuneInString(next)
	length := utf8.RuneCountInString(line)
	switch {
	case length < narrowWrap || next == "" || strings.ContainsAny(line+next, "\t|") || endsSentence(line) || strings.HasSuffix(line, ":"):
		return false
	case !unicode.IsLetter(first) && !unicode.IsDigit(first) && !strings.ContainsRune(`("“£$€`, first): // a bullet
		return false
	case dangles(line):
		return true
	case isListed(line) && isListed(next):
		return false
	}
	return unicode.IsLower(first) || length >= wideWrap && !isListed(line) && !isListed(next) && isProse(line)
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `)"”’'`))
	return strings.ContainsRune(".!?。！？", last)
}

// dangles reports whether a line ends on a word that needs another.
func dangles(line string) bool {
	last := line[strings.LastIndexByte(line, ' ')+1:]
	return strings.HasSuffix(last, ",") || strings.Contains(" on at by from to until the a an of and in is are be for ", " "+last+" ")
}

// isListed reports whether a line has the shape of an entry in a list of dates.
func isListed(line string) bool {
	return strings.Contains(line, ": ") || strings.Contains(line, " - ") || strings.Contains(line, " – ") || strings.Contains(line, " — ")
}

// isProse reports whether a line has one of the small words that sentences have and titles lack.
func isProse(line string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(line)) {
		if strings.Contains(" is are was were be will has have had we you our your that please can should ", " "+word+" ") {
			return true
		}
	}
	return false
}
