package davserver

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

var folds = strings.NewReplacer("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", "")

func unfold(data []byte) string { return folds.Replace(string(data)) }

// forXML joins the lines of an object that was folded in the middle of a character, which XML cannot carry.
func forXML(data []byte) string {
	if utf8.Valid(data) {
		return escape(string(data))
	}
	return escape(unfold(data))
}

const maxLineHead = 1024

// lineHead matches a content line up to its value (RFC 5545 section 3.1).
var lineHead = sync.OnceValue(func() *regexp.Regexp {
	const value = `(?:"[^"]*"|[^";:,]*)`
	return regexp.MustCompile(`^[\w-]+(?:;[\w-]+=` + value + `(?:,` + value + `)*)*:`)
})

// decodable is a copy of an object for go-ical, never for storing. It leaves out
// the lines on which that decoder would panic, or take time quadratic in a parameter's length.
func decodable(data []byte) *bytes.Buffer {
	var kept bytes.Buffer
	for line := range strings.Lines(unfold(data)) {
		if lineHead().MatchString(line[:min(len(line), maxLineHead)]) {
			kept.WriteString(strings.TrimRight(line, " \t\r\n") + "\r\n")
		}
	}
	return &kept
}
