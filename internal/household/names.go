package household

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/member"
)

const maxNameLength = 40

// Named returns the member whom a name means, whatever its case. A first name
// will do when only one member has it, and a leading @ is ignored.
func (h Household) Named(name string) (member.Member, error) {
	name = strings.TrimPrefix(strings.TrimSpace(name), "@")
	if m, rest, found := h.LeadingName(name); found && rest == "" {
		return m, nil
	}
	var known []string
	for _, m := range h.Members {
		known = append(known, m.Name)
	}
	return member.Member{}, fault.New(fault.Invalid, "household.unknown_name", "Name", shortened(name), "Known", known)
}

// LeadingName splits a member's name off the start of text, as in "Sam, Costco run".
// A possessive ("Mia's swim") is part of what follows, so it is not split off.
func (h Household) LeadingName(text string) (m member.Member, rest string, found bool) {
	text = strings.TrimSpace(text)
	bare, longest := strings.TrimPrefix(text, "@"), 0
	for _, candidate := range h.Members {
		for _, name := range h.namesOf(candidate) {
			if len(name) > longest && startsWithWord(bare, name) && strings.IndexAny(bare[len(name):], "'’") != 0 {
				m, longest = candidate, len(name)
			}
		}
	}
	if longest == 0 {
		return m, text, false
	}
	return m, strings.TrimLeft(bare[longest:], " ,:，：、"), true
}

// ChildrenIn returns the children whose names are in a title.
func (h Household) ChildrenIn(title string) []event.MemberID {
	var children []event.MemberID
	for _, m := range h.Members {
		if m.Role == event.Child && slices.ContainsFunc(h.namesOf(m), func(name string) bool { return hasWord(title, name) }) {
			children = append(children, m.ID)
		}
	}
	return children
}

// Listed reads a list of names, such as "Mia and Leo", into ascending ids.
func (h Household) Listed(list string) ([]event.MemberID, error) {
	var ids []event.MemberID
	for list = strings.TrimSpace(list); list != ""; {
		if len(ids) == maxMembers {
			return nil, fault.New(fault.TooMuch, "household.full", "Limit", maxMembers)
		}
		m, rest, found := h.LeadingName(list)
		if !found {
			_, err := h.Named(list)
			return nil, err
		}
		ids, list = append(ids, m.ID), rest
		for _, joiner := range []string{"and ", "&", "+", "和"} {
			list = strings.TrimSpace(strings.TrimPrefix(list, joiner))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// namesOf is a member's name and, if nobody else answers to it, their first name.
func (h Household) namesOf(m member.Member) []string {
	given, _, several := strings.Cut(m.Name, " ")
	shared := func(other member.Member) bool { return other.ID != m.ID && startsWithWord(other.Name, given) }
	if !several || slices.ContainsFunc(h.Members, shared) {
		return []string{m.Name}
	}
	return []string{m.Name, given}
}

// freeName tidies a name, and refuses one that someone other than self has.
func (h Household) freeName(name string, self event.MemberID) (string, error) {
	name = strings.TrimLeft(event.OneLine(name), "@ ") // a leading @ is ignored where a name is typed
	if name == "" || utf8.RuneCountInString(name) > maxNameLength {
		return "", fault.New(fault.Invalid, "household.bad_name", "Limit", maxNameLength)
	}
	if _, taken := first(h.Members, func(m member.Member) bool { return m.ID != self && strings.EqualFold(m.Name, name) }); taken {
		return "", fault.New(fault.Conflict, "household.name_taken", "Name", name)
	}
	return name, nil
}

// shortened is as much of a bad value as a refusal repeats.
func shortened(value string) string {
	const limit = 80
	if utf8.RuneCountInString(value) <= limit {
		return value
	}
	return fmt.Sprintf("%.*s…", limit, value)
}

func hasWord(text, word string) bool {
	previous := ' '
	for at, r := range text {
		if !(joins(previous) && joins(r)) && startsWithWord(text[at:], word) {
			return true
		}
		previous = r
	}
	return false
}

func startsWithWord(text, word string) bool {
	if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(word)
	next, _ := utf8.DecodeRuneInString(text[len(word):])
	return !joins(last) || !joins(next)
}

// joins reports whether r runs on into a word with its neighbours. Chinese has no spaces, so it does not.
func joins(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.Is(unicode.Han, r)
}
