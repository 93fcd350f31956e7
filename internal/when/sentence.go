package when

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sentence is text as tokens. Its rules take the index of a token and return
// what starts there with the index after it, which is 0 when nothing does.
type sentence struct {
	text     string
	tokens   []token
	locale   locale
	onlyTime bool // there is no title, so every word that can be a time is one
	moving   bool // the words change an event, and may count from it
}

func newSentence(text, tag string, onlyTime bool) *sentence {
	s := &sentence{text: text, tokens: tokenize(text), locale: localeOf(tag), onlyTime: onlyTime}
	s.spellOutInitials()
	return s
}

var beyond token

func (s *sentence) at(i int) *token {
	if i < 0 || i >= len(s.tokens) {
		return &beyond
	}
	return &s.tokens[i]
}

func (s *sentence) is(i int, words ...string) bool { return oneOf(s.at(i).text, words...) }

// spelt reports whether token i was typed as word, and not as one of its synonyms.
func (s *sentence) spelt(i int, word string) bool { return strings.EqualFold(s.raw(i, i+1), word) }

// skip steps over one of words, if it is there.
func (s *sentence) skip(i int, words ...string) int {
	if s.is(i, words...) {
		return i + 1
	}
	return i
}

// joins reports whether token i is one of marks with no space on either side.
func (s *sentence) joins(i int, marks ...string) bool {
	return s.is(i, marks...) && s.at(i).glued && s.at(i+1).glued
}

// number reports whether token i is a cardinal from low to high.
func (s *sentence) number(i, low, high int) bool {
	t := s.at(i)
	return t.class == cardinal && t.n >= low && t.n <= high
}

func (s *sentence) figure(i int) bool { return s.at(i).class == cardinal && s.at(i).digits > 0 }

func (s *sentence) isYear(i int) bool { return s.at(i).digits == 4 && s.number(i, 1900, 2199) }

// raw returns tokens from up to to as they were typed.
func (s *sentence) raw(from, to int) string { return s.text[s.at(from).start:s.at(to-1).end] }

// nounAt reports whether token i may be a thing that the words before it
// describe, as in "Sunday school" or "2 gallons".
func (s *sentence) nounAt(i int) bool {
	if s.joins(i, "-") {
		i++
	}
	return !s.onlyTime && s.at(i).class == plain
}

// labelled reports whether the number at i names or counts something: "Room 12", "ages 5-7".
func (s *sentence) labelled(i int) bool {
	return s.is(i-1, "room", "rooms", "year", "grade", "grades", "field", "gate", "number", "route", "chapter", "chapters",
		"level", "levels", "platform", "table", "size", "age", "ages", "aged", "turns", "turning",
		"under", "apt", "unit", "page", "pages", "pitch",
		"lane", "part", "episode", "season", "version", "score", "won", "got", "scored",
		"lost", "pay", "owe", "costs", "questions", "<", "#")
}

// ovenHeat reports whether the number at i is the 350 of "bake the pie at 350". The 330 of "bake at 330" is a time.
func (s *sentence) ovenHeat(i int) bool {
	const reach = 6
	if !s.number(i, 100, 550) || s.at(i).digits != 3 || slices.Contains([]int{15, 30, 45}, s.at(i).n%100) {
		return false
	}
	for j := i - reach; j < i; j++ {
		if s.is(j, "bake", "roast", "broil", "preheat", "reheat") && !s.is(s.skip(j+1, "-"), "sale", "off") {
			return true
		}
	}
	return s.is(i-2, "cook", "fry", "grill", "heat", "oven")
}

// endsName reports whether the word before token i has a capital in mid-sentence: "Toy Story 5".
func (s *sentence) endsName(i int) bool {
	first, _ := utf8.DecodeRuneInString(s.text[s.at(i-1).start:])
	return i > 1 && s.at(i-1).class == plain && unicode.IsUpper(first)
}

// owned reports whether the ordinal at i is someone's: "Mia's 7th".
func (s *sentence) owned(i int) bool {
	return s.at(i-1).possessive || s.is(i-1, "my", "his", "her", "our", "their")
}

// counted reports whether token i is a thing that ordinals count: "7th birthday", "3rd floor".
func (s *sentence) counted(i int) bool {
	if s.is(i, "birthday", "bday", "anniversary", "time", "times", "place", "round", "period", "dose", "lesson", "session", "hole") {
		return s.at(i-2).class != monthName // "April 6th birthday"
	}
	return s.is(i, "floor", "grade", "graders", "grader", "avenue", "ave", "street", "st", "edition", "annual") ||
		s.at(i).class == unitName || s.is(i, "half") && !s.is(i+1, "past", "day", "-") && s.at(i+1).class != cardinal
}

// address reports whether a street's name starts at i.
func (s *sentence) address(i int) bool {
	for j := i; j < i+3 && s.at(j).class == plain; j++ {
		if j > i && s.is(j, "street", "st", "road", "rd", "avenue", "ave", "lane", "drive", "dr", "way", "close", "blvd", "place") {
			return true
		}
	}
	return false
}
