package plain

import (
	"slices"
	"strings"
	"unicode"
)

// words returns a text's words in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' })
}

// hasAny reports whether a text has any of a list of words.
func hasAny(text, list string) bool {
	listed := strings.Fields(list)
	return slices.ContainsFunc(words(text), func(word string) bool { return slices.Contains(listed, word) })
}

// cutAny is strings.CutPrefix for any of several prefixes, in any case.
func cutAny(text string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return text[len(prefix):], true
		}
	}
	return text, false
}
