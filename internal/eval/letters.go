package eval

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"mime"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml"

	"pencil/internal/finding"
	"pencil/internal/i18n"
	"pencil/internal/intake/extract"
)

//go:embed letters.yaml
var shippedLetters []byte

// postbag is the letters, and the time at which they are read.
type postbag struct {
	Now      string   `yaml:"now"`
	Timezone string   `yaml:"timezone"`
	Letters  []letter `yaml:"letters"`

	now time.Time
}

// letter is a mail, and the dates that should come of it.
type letter struct {
	Label   `yaml:",inline"`
	Locale  string   `yaml:"locale"`
	Sent    string   `yaml:"sent"`
	Subject string   `yaml:"subject"`
	Text    string   `yaml:"text"`
	HTML    string   `yaml:"html"`
	Dates   []date   `yaml:"dates"`
	May     []string `yaml:"may"` // starts that are neither asked for nor wrong
}

// date is something to pencil in, either as a letter expects it or as it was read.
type date struct {
	Title  string         `yaml:"title"` // as expected: words parted by "|", of which one will do
	Start  string         `yaml:"start"`
	Or     string         `yaml:"or"` // another start that is as good
	Intent finding.Intent `yaml:"intent"`
}

func (d date) intent() finding.Intent { return cmp.Or(d.Intent, finding.Announce) }

func (d date) String() string { return fmt.Sprintf("%s %q %s", d.intent(), d.Title, d.Start) }

func openPostbag() (bag postbag, err error) {
	if err := yaml.UnmarshalWithOptions(shippedLetters, &bag, yaml.Strict()); err != nil {
		return bag, err
	}
	zone, err := time.LoadLocation(bag.Timezone)
	if err == nil {
		bag.now, err = time.ParseInLocation(wallLayout, bag.Now, zone)
	}
	return bag, err
}

// ReadLetters has intake read the letters that come with Pencil, each as a mail. Names
// pick some, as for Suite.Keep. It stops with the model's error if the model cannot be used.
func ReadLetters(ctx context.Context, o Options, names []string) (report LetterReport, err error) {
	bag, err := openPostbag()
	if err != nil {
		return report, err
	}
	letters, err := pick(bag.Letters, names, "letters.no_such_letter")
	if err != nil {
		return report, err
	}
	for i, l := range letters {
		if o.Progress != nil {
			o.Progress(i, len(letters))
		}
		result, err := l.read(ctx, bag.now, o)
		if err != nil {
			return report, err
		}
		report.add(result)
	}
	return report, nil
}

// blindModel is shown no pictures: the letters have none.
type blindModel struct{ *watchedModel }

func (blindModel) Vision() bool { return false }

func (l letter) read(ctx context.Context, now time.Time, o Options) (LetterResult, error) {
	sent, err := time.ParseInLocation(wallLayout, l.Sent, now.Location())
	if err != nil {
		return LetterResult{}, err
	}
	reader, watched := extract.Reader{Now: now, Locale: cmp.Or(l.Locale, "en-US")}, &watchedModel{Model: o.Model}
	if o.Model != nil {
		reader.Model = blindModel{watched}
	}
	reading, err := reader.Read(ctx, finding.File{Name: l.ID + ".eml", Data: l.asMail(sent)})
	if err = cmp.Or(err, watched.unusable); err != nil {
		return LetterResult{}, err
	}
	var found []date
	for _, draft := range reading.Drafts {
		found = append(found, dateOf(draft, now.Location()))
	}
	result := l.judge(found, o.Words)
	result.Cost, result.Answers = watched.cost, marked("model: ", watched.answers...)
	return result, nil
}

func (l letter) asMail(sent time.Time) []byte {
	kind := "plain"
	if l.HTML != "" {
		kind = "html"
	}
	return fmt.Appendf(nil, "From: office@school.example\nTo: family@home.example\nSubject: %s\nDate: %s\n"+
		"MIME-Version: 1.0\nContent-Type: text/%s; charset=utf-8\n\n%s",
		mime.QEncoding.Encode("utf-8", l.Subject), sent.Format(time.RFC1123Z), kind, l.Text+l.HTML)
}

func dateOf(draft finding.Draft, zone *time.Location) date {
	d, span := date{Title: draft.Details.Title, Intent: draft.Intent}, draft.Details.Span
	if draft.Intent == finding.Cancel && draft.Was != nil {
		span = *draft.Was
	}
	switch start, _ := span.In(zone); {
	case span.Start.IsZero():
	case span.AllDay:
		d.Start = start.Format(time.DateOnly)
	default:
		d.Start = start.Format(wallLayout)
	}
	return d
}

// judge pairs what was read with what is expected. A date is found only with the right
// day, clock time and intent. All else that was read is invented, a second copy included.
func (l letter) judge(read []date, words *i18n.Printer) LetterResult {
	result := LetterResult{Label: l.Label, Tally: Tally{Letters: 1, Dates: len(l.Dates), Proposed: len(read)}}
	for _, want := range l.Dates {
		isOnTime := func(d date) bool {
			return d.intent() == want.intent() && d.Start != "" && (d.Start == want.Start || d.Start == want.Or)
		}
		at := slices.IndexFunc(read, func(d date) bool { return isOnTime(d) && want.names(d) })
		if at >= 0 {
			result.Named++
		} else if at = slices.IndexFunc(read, isOnTime); at >= 0 {
			result.Problems = append(result.Problems, words.Say("letters.misnamed", "Date", read[at].String()))
		} else {
			result.Problems = append(result.Problems, words.Say("letters.missed", "Date", want.String()))
			continue
		}
		result.Found++
		read = slices.Delete(read, at, at+1)
	}
	for _, d := range read {
		if !slices.Contains(l.May, d.Start) {
			result.Invented++
			result.Problems = append(result.Problems, words.Say("letters.invented", "Date", d.String()))
		}
	}
	return result
}

func (d date) names(read date) bool {
	title := strings.ToLower(read.Title)
	return slices.ContainsFunc(strings.Split(d.Title, "|"), func(word string) bool { return strings.Contains(title, word) })
}
