package telegram

import (
	"html"
	"iter"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// One message stays inside these, which are a little under Telegram's own.
const (
	maxUnits    = 4000  // UTF-16 units of visible text
	maxEntities = 90    // formatted stretches; later ones would lose their formatting
	maxBytes    = 30000 // of markup
)

// Escape makes text safe to put in a message.
func Escape(text string) string { return html.EscapeString(text) }

// plainText returns what a person sees of a message.
func plainText(markup string) string {
	var text strings.Builder
	for piece := range pieces(markup) {
		if !isTag(piece) {
			text.WriteString(html.UnescapeString(piece))
		}
	}
	return text.String()
}

// Shorten cuts plain text to at most limit UTF-16 units, and marks the cut with an ellipsis.
func Shorten(text string, limit int) string {
	units, cut := 0, 0
	for at, c := range text {
		if units < limit {
			cut = at
		}
		if units += utf16.RuneLen(c); units > limit {
			return strings.TrimRight(text[:cut], " ") + "…"
		}
	}
	return text
}

// Split divides markup into messages that Telegram accepts, losing no text. It cuts
// between paragraphs, else lines, else words, and reopens the tags that span a cut.
func Split(markup string) []string {
	var parts []string
	for markup != "" {
		at := nextCut(markup)
		part := markup[:at.offset]
		for _, tag := range slices.Backward(at.open) {
			name, _, _ := strings.Cut(strings.Trim(tag, "<>"), " ")
			part += "</" + name + ">"
		}
		if strings.TrimSpace(plainText(part)) != "" {
			parts = append(parts, part)
		}
		if at.offset == len(markup) {
			break
		}
		markup = strings.Join(at.open, "") + markup[at.offset:]
	}
	return parts
}

// cut is a place between two pieces of markup.
type cut struct {
	offset int
	open   []string // the tags open there, outermost first
}

func nextCut(markup string) cut {
	var here, paragraph, line, word, character cut
	units, entities := 0, 0
	for piece := range pieces(markup) {
		switch {
		case !isTag(piece):
			c, _ := utf8.DecodeRuneInString(html.UnescapeString(piece))
			units += utf16.RuneLen(c)
		case piece[1] == '/':
			here.open = here.open[:max(len(here.open)-1, 0)]
		default:
			here.open = append(slices.Clip(here.open), piece)
			entities++
		}
		here.offset += len(piece)
		if character.offset > 0 && (units > maxUnits || entities > maxEntities || here.offset > maxBytes) {
			return bestCut(character, paragraph, line, word)
		}
		switch {
		case isTag(piece):
			continue
		case strings.HasSuffix(markup[:here.offset], "\n\n"):
			paragraph = here
		case piece == "\n":
			line = here
		case piece == " ":
			word = here
		}
		character = here
	}
	return here
}

// bestCut returns the first choice that leaves the message at least half full.
func bestCut(last cut, choices ...cut) cut {
	for _, choice := range choices {
		if choice.offset > last.offset/2 {
			return choice
		}
	}
	return last
}

// pieces yields markup's tags, entities and characters.
func pieces(markup string) iter.Seq[string] {
	const longestEntity = len("&#1114111;")
	return func(yield func(string) bool) {
		for markup != "" {
			_, size := utf8.DecodeRuneInString(markup)
			switch markup[0] {
			case '<':
				size = max(size, strings.IndexByte(markup, '>')+1)
			case '&':
				size = max(size, strings.IndexByte(markup[:min(len(markup), longestEntity)], ';')+1)
			}
			if !yield(markup[:size]) {
				return
			}
			markup = markup[size:]
		}
	}
}

func isTag(piece string) bool { return len(piece) > 1 && piece[0] == '<' }
