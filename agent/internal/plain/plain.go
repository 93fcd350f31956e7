// Package plain reads, with no model, the requests whose meaning is beyond doubt,
// as the tool calls that a model should make for them. It leaves all else alone.
package plain

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"pencil/internal/assist"
	"pencil/internal/household"
	"pencil/internal/when"
)

// maxLength is the longest message, in bytes, that can be plain.
const maxLength = 300

// Reading is a request as a call.
type Reading struct {
	Tool      string
	Arguments map[string]any
	Completes bool // the message only gives the time that an earlier call lacked
	Weak      bool // it could be small talk, so a model that took it as that is believed
}

// Looks reports whether the request is a question about the calendar.
func (r Reading) Looks() bool {
	return r.Tool == "list_events" || r.Tool == "find_free_time" || r.Tool == "show_event"
}

// Overrules reports whether a model's tool cannot be right: a new event for a move, or the wrong kind of look.
func (r Reading) Overrules(tool string) bool {
	switch r.Tool {
	case "change_event":
		return !r.Weak && tool == "propose_event"
	case "show_event":
		return tool == "list_events"
	default:
		return r.Looks() && !r.Weak && tool != r.Tool
	}
}

// Reader reads for one speaker.
type Reader struct {
	Home       household.Household
	Options    when.Options
	Unfinished *assist.Call // the call whose time the speaker was just asked for
}

// Read returns what a message plainly asks for, if anything.
func (r Reader) Read(text string) (Reading, bool) {
	if len(text) > maxLength {
		return Reading{}, false
	}
	text = patterns().courtesy.ReplaceAllString(strings.ReplaceAll(strings.TrimSpace(text), "’", "'"), "")
	for _, read := range []func(string) (Reading, bool){r.answer, r.hold, r.question, r.lookUp, r.change, r.ask, r.booking} {
		if reading, ok := read(text); ok {
			return reading, true
		}
	}
	return Reading{}, false
}

type expressions struct{ lookUp, courtesy, hold, move, cancel, askOpening, askVerb, addOpening, addEnding, has *regexp.Regexp }

var patterns = sync.OnceValue(func() expressions {
	anyCase := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?is)` + pattern) }
	const polite = `^(?:(?:can|could|would|will) you (?:please )?|let's |i need to |i want to )?`
	return expressions{
		courtesy:   anyCase(`^(?:(?:hi|hey|ok|okay|also|and|please|pls)[,!]? )+|[, ]+(?:please|pls|thanks|thank you)[.!?]*$`),
		hold:       anyCase(polite + `(?:keep (.+) (?:free|clear|open)(?: for now)?(?: for (.+?))?|(?:hold|block out|block off) (.+?))[.!?]*$`),
		move:       anyCase(polite + `(?:move|reschedule|push|shift|postpone|change) (.+?) (?:from .+ )?((?:to|back|forward) .+)`),
		lookUp:     anyCase(`^(?:when|where|what time)(?:'s| is) (.+?)[.!?]*$`),
		cancel:     anyCase(polite + `(?:cancel|call off) (.+?)[.!?]*$`),
		askOpening: anyCase(`^(?:can|could|would|will|ask) `),
		askVerb:    anyCase(`^(?:(?:to|please|possibly|if (?:he|she|they) (?:can|could)) )*(?:do (?:the )?)?`),
		addOpening: anyCase(polite + `(?:add|book|schedule|put(?: in| down)?|pencil(?: in)?|set up|remind me (?:to|about|of)):? (?:an? |the )?`),
		addEnding:  anyCase(`(?: (?:to|on|in|into) (?:the|my|our) (?:calendar|diary)| in| down| for| is)+[.!?]*$|[.!?]+$`),
		has:        anyCase(`^(?:(?:i|we) have|(?:i|we)'ve got) (?:an? |the )?`),
	}
})

func (r Reader) answer(text string) (Reading, bool) {
	if _, err := when.Parse(text, r.Options); r.Unfinished == nil || err != nil {
		return Reading{}, false
	}
	reading := Reading{Tool: r.Unfinished.Tool, Completes: true}
	if json.Unmarshal([]byte(r.Unfinished.Arguments), &reading.Arguments) != nil || reading.Arguments == nil {
		return Reading{}, false
	}
	before, _ := reading.Arguments["when"].(string)
	reading.Arguments["when"] = strings.TrimSpace(before + " " + text)
	return reading, true
}

func (r Reader) hold(text string) (Reading, bool) {
	m := patterns().hold.FindStringSubmatch(text)
	if m == nil {
		return Reading{}, false
	}
	found, err := when.Find(m[1]+m[3], r.Options)
	title := strings.TrimPrefix(strings.TrimSpace(found.Title+" "+m[2]), "for ")
	reading := proposal(title, found.Phrase)
	reading.Arguments["hold"] = true
	return reading, err == nil && !hasAny(title, chatter)
}

func (r Reader) change(text string) (Reading, bool) {
	if m := patterns().move.FindStringSubmatch(text); m != nil && len(when.Terms(m[2])) > 0 {
		return Reading{Tool: "change_event", Arguments: map[string]any{"event": m[1], "when": m[2]}}, true
	}
	if m := patterns().cancel.FindStringSubmatch(text); m != nil {
		return Reading{Tool: "change_event", Arguments: map[string]any{"event": m[1], "cancel": true}, Weak: true}, true
	}
	return Reading{}, false
}

// ask reads "can Sam do…", "Sam, can you…", "ask Sam to…" and "can someone…".
func (r Reader) ask(text string) (Reading, bool) {
	name, favour := r.Asked(text)
	if name == "" {
		return Reading{}, false
	}
	reading, ok := r.dated(patterns().askVerb.ReplaceAllString(favour, ""))
	if ok {
		reading.Arguments["ask"] = name
	}
	return reading, ok && !hasAny(favour, "see have tell know free busy available around like") && (name == "anyone" || !hasAny(favour, "be"))
}

// Asked returns whom a message plainly asks, as a member's name or "anyone", and the words for the favour.
func (r Reader) Asked(text string) (name, favour string) {
	addressed, rest, named := r.Home.LeadingName(text)
	if after, ok := cutAny(rest, "can you ", "could you ", "would you ", "will you "); ok {
		if named {
			return addressed.Name, after
		}
		if _, ok := cutAny(after, "cover ", "take ", "pick ", "drive ", "collect ", "drop "); ok {
			return "anyone", after
		}
		text = after
	}
	if after, ok := cutAny(text, "who can "); ok {
		return "anyone", after
	}
	opening := patterns().askOpening.FindString(text)
	if opening == "" {
		return "", ""
	}
	if after, ok := cutAny(text[len(opening):], "someone ", "somebody ", "anyone ", "anybody "); ok {
		return "anyone", after
	}
	if asked, after, ok := r.Home.LeadingName(text[len(opening):]); ok {
		return asked.Name, after
	}
	return "", ""
}

// chatter is the words that a bare title does not have, and remarks and questions do.
const chatter = `i i'm i'll i've we we're we'll you you're he she they it it's that that's this there is are am was were be been
had did do does can could would should will won't not no don't can't isn't if maybe hope wish think thanks thank see good great nice
lovely happy sorry what what's when where who why how move cancel cancelled change delete remove reschedule ignore confirm yes
find free back late ugh`

const maxTitleWords = 7

// booking reads "add…" and "I have…", and a title with a time and nothing else.
func (r Reader) booking(text string) (Reading, bool) {
	if opening := patterns().addOpening.FindString(text); opening != "" && !strings.HasPrefix(strings.ToLower(text), "book club") {
		return r.dated(text[len(opening):])
	}
	text = patterns().has.ReplaceAllString(text, "")
	found, err := when.Find(text, r.Options)
	reading, ok := r.dated(text)
	title, _ := reading.Arguments["title"].(string)
	reading.Weak = !found.HasClock || !found.HasDay && found.Rule == ""
	if rest, absent := cutAny(title, "no "); absent && found.HasDay && !hasAny(rest, "worries problem way idea rush plans") {
		title = rest // "No school on Friday" is news
	}
	aboutToday := !found.HasClock && slices.ContainsFunc(when.Terms(found.Phrase), func(t string) bool { return t == "today" || t == "now" })
	return reading, ok && !aboutToday && (err == nil || strings.ContainsFunc(text, unicode.IsDigit)) &&
		!strings.ContainsAny(text, "?？吗\n") && !hasAny(title, chatter) && len(words(title)) <= maxTitleWords
}

// dated makes a proposal of a title with a time in it. A time that cannot be used will get its question.
func (r Reader) dated(text string) (Reading, bool) {
	found, err := when.Find(text, r.Options)
	if err != nil {
		found.Title = r.beforeTime(text)
	}
	title := patterns().addEnding.ReplaceAllString(found.Title, "")
	pointsElsewhere := slices.Contains([]string{"", "it", "this", "that"}, strings.ToLower(title))
	return proposal(title, found.Phrase), !when.IsNoDate(err) && !pointsElsewhere
}

// beforeTime returns the words of a text that come before any for a time.
func (r Reader) beforeTime(text string) string {
	all := strings.Fields(text)
	end := 0
	for end < len(all) && !when.Mentions(strings.Join(all[:end+1], " ")) && len(when.Terms(all[end])) == 0 {
		end++
	}
	if end > 0 && hasAny(all[end-1], "on at this") {
		end--
	}
	return strings.Join(all[:end], " ")
}

func proposal(title, words string) Reading {
	// "iPad repair" keeps its spelling.
	if first, size := utf8.DecodeRuneInString(title); size > 0 && !strings.ContainsFunc(strings.Fields(title)[0], unicode.IsUpper) {
		title = string(unicode.ToUpper(first)) + title[size:]
	}
	return Reading{Tool: "propose_event", Arguments: map[string]any{"title": title, "when": words}}
}

// NewTime is the call that gives the event in view a new time.
func NewTime(words string) Reading {
	return Reading{Tool: "change_event", Arguments: map[string]any{"when": words}}
}

// Task is the call that makes a task of a message, with a step for each line.
func Task(text string) Reading {
	steps := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == ';' })
	return Reading{Tool: "propose_task", Arguments: map[string]any{"steps": steps}}
}
