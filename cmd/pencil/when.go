package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/when"
)

// maxQuestionBytes holds the longest text that when reads, with every character escaped.
const maxQuestionBytes = 64 << 10

type whenCmd struct {
	configFlag
	scene
	Words []string `arg:"" optional:"" help:"A phrase or a sentence, such as \"next Tue 4-5:30\"."`
	Past  bool     `help:"Accept times that have passed, as agendas do."`
	JSON  bool     `help:"Answer in JSON. With no words, answer each line of standard input: {\"text\", \"now\", \"zone\", \"locale\"}."`
}

// dateQuestion is one text to read. What it leaves out comes from the command line.
type dateQuestion struct {
	Text string `json:"text"`
	scene
}

// dateAnswer gives times on the household's wall clock, and all-day spans as dates.
type dateAnswer struct {
	Start  string      `json:"start,omitempty"`
	End    string      `json:"end,omitempty"` // only if the words gave one
	Rule   string      `json:"rrule,omitempty"`
	Title  string      `json:"title,omitempty"`
	Phrase string      `json:"phrase,omitempty"`
	Other  *dateAnswer `json:"other,omitempty"`
	Error  string      `json:"error,omitempty"`
	Reason string      `json:"reason,omitempty"` // the error's id in the catalogue
}

func (c *whenCmd) Run(stdout io.Writer) error {
	cfg, err := c.load()
	if err != nil {
		return err
	}
	c.scene = c.or(configuredScene(cfg))
	question := dateQuestion{Text: strings.Join(c.Words, " ")}
	options, err := c.options(question)
	switch {
	case err != nil:
		return err
	case c.JSON && len(c.Words) == 0:
		return c.filter(os.Stdin, stdout)
	case c.JSON:
		return newEncoder(stdout).Encode(c.answer(question))
	case len(c.Words) == 0:
		return fault.New(fault.Invalid, "when.command_needs_words")
	}
	result, err := when.Find(question.Text, options)
	if err != nil {
		return err
	}
	_, err = io.WriteString(stdout, explainDate(i18n.For(c.Locale), result, options.Now))
	return err
}

func (c *whenCmd) options(q dateQuestion) (when.Options, error) {
	s := q.or(c.scene)
	now, err := s.moment()
	return when.Options{Now: now, Locale: s.Locale, Past: c.Past}, err
}

// filter answers each line that is not blank with one line, at once, so that a program can converse with it.
func (c *whenCmd) filter(in io.Reader, out io.Writer) error {
	lines, answers := bufio.NewReaderSize(in, maxQuestionBytes), newEncoder(out)
	for {
		line, err := lines.ReadSlice('\n')
		answer, blank := c.answerLine(line)
		for errors.Is(err, bufio.ErrBufferFull) {
			answer, blank = c.refusal(fault.New(fault.TooMuch, "when.too_long", "Limit", when.MaxLength)), false
			_, err = lines.ReadSlice('\n')
		}
		if !blank {
			if err := answers.Encode(answer); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read standard input: %w", err)
		}
	}
}

func (c *whenCmd) answerLine(line []byte) (answer dateAnswer, blank bool) {
	if line = bytes.Trim(line, "\uFEFF \t\r\n"); len(line) == 0 {
		return dateAnswer{}, true
	}
	var question dateQuestion
	if err := json.Unmarshal(line, &question); err != nil {
		return c.refusal(fault.New(fault.Invalid, "when.command_bad_line", "Problem", err.Error())), false
	}
	return c.answer(question), false
}

func (c *whenCmd) answer(q dateQuestion) dateAnswer {
	options, err := c.options(q)
	if err != nil {
		return c.refusal(err)
	}
	result, err := when.Find(q.Text, options)
	if err != nil {
		return c.refusal(err)
	}
	answer := dateAnswerOf(result.Reading)
	answer.Title, answer.Phrase = result.Title, result.Phrase
	if result.Other != nil {
		answer.Other = new(dateAnswerOf(*result.Other))
	}
	return answer
}

func (c *whenCmd) refusal(err error) dateAnswer {
	return dateAnswer{Error: i18n.For(c.Locale).Explain(err), Reason: fault.As(err).ID}
}

func dateAnswerOf(r when.Reading) dateAnswer {
	layout := wallLayout
	if r.Span.AllDay {
		layout = time.DateOnly
	}
	answer := dateAnswer{Start: r.Span.Start.Format(layout), Rule: r.Rule}
	if r.HasEnd {
		answer.End = r.Span.End.Format(layout)
	}
	return answer
}

// explainDate says what was read, what it means, and what else it could mean.
func explainDate(p *i18n.Printer, result when.Result, now time.Time) string {
	zone := now.Location()
	meaning := func(r when.Reading) string {
		text := p.Span(r.Span, zone, now)
		if r.Rule != "" {
			series := event.Details{Facts: event.Facts{Span: r.Span}, Rule: r.Rule, Zone: cmp.Or(r.Zone, zone.String())}
			text += " · " + p.Repeat(series, zone, now)
		}
		return text
	}
	lines := []string{meaning(result.Reading)}
	if result.Other != nil {
		lines = append(lines, p.Say("when.explain_other", "When", meaning(*result.Other)))
	}
	if result.Title != "" {
		lines = append(lines, p.Say("when.explain_title", "Title", result.Title))
	}
	switch {
	case result.Period:
		lines = append(lines, p.Say("when.explain_period"))
	case result.Span.AllDay || result.HasEnd:
	case !result.HasClock:
		lines = append(lines, p.Say("when.explain_usual"))
	default:
		lines = append(lines, p.Say("when.explain_hour"))
	}
	lines = append(lines, p.Say("when.explain_source", "Words", result.Phrase, "Now", p.Moment(now, now), "Zone", zone.String()))
	return strings.Join(lines, "\n") + "\n"
}
