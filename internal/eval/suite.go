// Package eval plays conversations through the real agent, each in a scratch
// household, and judges a model by what they leave in the database.
package eval

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"pencil/internal/assist"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/yamldepth"
)

//go:embed cases.yaml
var shipped []byte

const (
	maxSuiteMB = 1
	maxSays    = 20 // the clock stands still, so the rate of messages allows no more
	wallLayout = "2006-01-02 15:04"
)

// Suite is a household and what is tried on it. docs/models.md describes the file.
// Each sort of case has a list of its own.
type Suite struct {
	Now           string         `yaml:"now"`
	Timezone      string         `yaml:"timezone"`
	Adults        []string       `yaml:"adults"`
	Children      []string       `yaml:"children"`
	Events        []agreed       `yaml:"events"`
	Conversations []Conversation `yaml:"conversations"`

	now time.Time
}

// agreed is an event that is on the calendar when each conversation starts.
type agreed struct {
	Title    string `yaml:"title"`
	When     string `yaml:"when"`
	For      string `yaml:"for"`
	Location string `yaml:"location"`
	Notes    string `yaml:"notes"`
}

// Conversation is what someone says, and all that should come of it.
type Conversation struct {
	Label   `yaml:",inline"`
	From    string     `yaml:"from"`
	Locale  string     `yaml:"locale"`
	Viewing string     `yaml:"viewing"`
	Says    []string   `yaml:"says"`
	New     []proposal `yaml:"new"`
	Changed []proposal `yaml:"changed"`
	Reply   wantReply  `yaml:"reply"`
}

// proposal is an open offer, either as a case expects it or as it was found.
// In a change, only what changes is set.
type proposal struct {
	Event      string   `yaml:"event" json:"event,omitempty"`
	Occurrence string   `yaml:"occurrence" json:"occurrence,omitempty"`
	Title      string   `yaml:"title" json:"title,omitempty"`
	Start      string   `yaml:"start" json:"start,omitempty"`
	End        string   `yaml:"end" json:"end,omitempty"`
	Then       []string `yaml:"then" json:"then,omitempty"`
	Location   string   `yaml:"location" json:"location,omitempty"`
	For        string   `yaml:"for" json:"for,omitempty"`
	Ask        string   `yaml:"ask" json:"ask,omitempty"`
	Hold       bool     `yaml:"hold" json:"hold,omitempty"`
	Cancel     bool     `yaml:"cancel" json:"cancel,omitempty"`
}

type wantReply struct {
	Has   []string `yaml:"has"`
	Lacks []string `yaml:"lacks"`
	Asks  bool     `yaml:"asks"`
}

// Shipped returns the suite that comes with Pencil.
func Shipped() (*Suite, error) { return Read(bytes.NewReader(shipped)) }

// Read reads and checks a suite. A mistake in it is a fault that says where.
func Read(r io.Reader) (*Suite, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxSuiteMB<<20+1))
	if len(data) > maxSuiteMB<<20 {
		return nil, fault.New(fault.TooMuch, "eval.too_large", "Limit", maxSuiteMB)
	}
	var suite Suite
	if err == nil {
		err = decode(bytes.TrimPrefix(data, []byte("\uFEFF")), &suite)
	}
	if err == nil {
		err = suite.check()
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "eval.bad_file", "Problem", yaml.FormatError(err, false, false))
	}
	return &suite, nil
}

// decode refuses what would let a small file fill the memory: deep nesting, and aliases, which can multiply each other.
func decode(data []byte, suite *Suite) error {
	tokens := lexer.Tokenize(string(data))
	if deep := yamldepth.Past(tokens); deep != nil {
		return fmt.Errorf("line %d is nested more than %d deep", deep.Position.Line, yamldepth.Limit)
	}
	if at := slices.IndexFunc(tokens, func(t *token.Token) bool { return t.Type == token.AliasType }); at >= 0 {
		return fmt.Errorf("line %d has an alias; write the value out", tokens[at].Position.Line)
	}
	return yaml.UnmarshalWithOptions(data, suite, yaml.Strict())
}

func (s *Suite) check() error {
	zone, err := time.LoadLocation(s.Timezone)
	if err != nil || s.Timezone == "" {
		return fmt.Errorf("timezone: %q is not a zone such as Europe/London", s.Timezone)
	}
	if s.now, err = time.ParseInLocation(wallLayout, s.Now, zone); err != nil {
		return fmt.Errorf("now: %q is not a time such as 2027-03-10 09:00", s.Now)
	}
	if len(s.Adults) == 0 || len(s.Conversations) == 0 {
		return errors.New("adults and conversations each need an entry")
	}
	if names := slices.Concat(s.Adults, s.Children); len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return errors.New("adults and children each need a name of their own")
	}
	for _, e := range s.Events {
		if _, err := s.details(e); err != nil {
			return fmt.Errorf("event %q: %q cannot be read as a coming time", e.Title, e.When)
		}
	}
	seen := map[string]bool{"": true}
	for i, c := range s.Conversations {
		if seen[c.ID] {
			return fmt.Errorf("conversation %d needs an id of its own", i+1)
		}
		seen[c.ID] = true
		if err := s.checkConversation(c); err != nil {
			return fmt.Errorf("conversation %q: %w", c.ID, err)
		}
	}
	return nil
}

func (s *Suite) checkConversation(c Conversation) error {
	isEvent := func(title string) bool {
		return slices.ContainsFunc(s.Events, func(e agreed) bool { return e.Title == title })
	}
	unusable := func(text string) bool {
		return strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > assist.MaxText
	}
	switch _, spoken := i18n.Match(c.Locale); {
	case len(c.Says) == 0 || len(c.Says) > maxSays || slices.ContainsFunc(c.Says, unusable):
		return fmt.Errorf("says needs 1 to %d messages, each of 1 to %d characters", maxSays, assist.MaxText)
	case c.Locale != "" && !spoken:
		return fmt.Errorf("locale: %q is not among %s", c.Locale, strings.Join(i18n.Locales(), ", "))
	case c.From != "" && !slices.Contains(s.Adults, c.From):
		return fmt.Errorf("from: %q is not among the adults", c.From)
	case c.Viewing != "" && !isEvent(c.Viewing):
		return fmt.Errorf("viewing: %q is not among the events", c.Viewing)
	case slices.ContainsFunc(c.New, func(p proposal) bool { return p.Start == "" }):
		return errors.New("each new event needs a start")
	case slices.ContainsFunc(c.Changed, func(p proposal) bool { return !isEvent(p.Event) }):
		return errors.New("each change needs an event, named as among the events")
	}
	for _, p := range slices.Concat(c.New, c.Changed) {
		for _, text := range append([]string{p.Start, p.End, p.Occurrence}, p.Then...) {
			if text != "" && !isWallTime(text) {
				return fmt.Errorf("%q is neither a date such as 2027-03-12 nor a time such as 2027-03-12 09:00", text)
			}
		}
	}
	return nil
}

func isWallTime(text string) bool {
	return slices.ContainsFunc([]string{wallLayout, time.DateOnly}, func(layout string) bool {
		read, err := time.Parse(layout, text)
		return err == nil && read.Format(layout) == text
	})
}

// Keep drops every case except those that one of the names picks: an id, a kind,
// "tuning" or "held-out". With no names it drops none.
func (s *Suite) Keep(names []string) (err error) {
	s.Conversations, err = pick(s.Conversations, names, "eval.no_such_case")
	return err
}
