package document

import (
	"slices"
	"strings"
)

func isQuoted(text string) bool { return strings.HasPrefix(text, ">") }

func unquoted(text string) string { return strings.TrimLeft(text, "> \t") }

// dequoted takes one level of quoting off.
func dequoted(lines []Line) []Line {
	for i, line := range lines {
		lines[i].Text = strings.TrimSpace(strings.TrimPrefix(line.Text, ">"))
	}
	return lines
}

// isAttribution reports whether a line ends as "On Monday, Ada wrote:" does.
func isAttribution(text string) bool {
	return strings.HasSuffix(text, "wrote:") || strings.HasSuffix(text, "写道：") || strings.HasSuffix(text, "写道:")
}

// withoutQuotes drops what a reply quotes. History that is not marked line by line runs to the end.
func withoutQuotes(lines []Line) (kept []Line) {
	for i, line := range lines {
		switch {
		case isQuoted(line.Text):
		case !isAttribution(line.Text):
			kept = append(kept, line)
		default:
			dated := strings.HasPrefix(line.Text, "On ") || strings.HasPrefix(line.Text, "在")
			if last := len(kept) - 1; !dated && last >= 0 && strings.HasPrefix(kept[last].Text, "On ") { // it was wrapped
				kept, dated = kept[:last], true
			}
			next := slices.IndexFunc(lines[i+1:], func(l Line) bool { return l.Text != "" })
			if dated && (next < 0 || !isQuoted(lines[i+1+next].Text)) {
				return kept
			}
		}
	}
	return kept
}
