package eval

import (
	"context"
	"slices"
	"strings"
	"time"

	"pencil/internal/assist"
	"pencil/internal/i18n"
	"pencil/internal/llm"
	"pencil/store"
)

// Options says what to run a suite on.
type Options struct {
	Model    llm.Model             // nil for none
	Words    *i18n.Printer         // for the problems found
	Progress func(done, total int) // may be nil
}

// Result is how one case went.
type Result struct {
	Label
	Right     bool `json:"right"`
	WrongDate bool `json:"wrong_date"`
	// Rescued says that it is right although the model failed or didn't act: code read the request.
	Rescued bool `json:"rescued"`
	Cost
	Problems   []string `json:"problems,omitempty"`
	Transcript []string `json:"transcript"` // what was said, what the model answered, and the last reply
}

// Cost is what the model was asked for.
type Cost struct {
	ModelCalls   int     `json:"model_calls"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	Seconds      float64 `json:"seconds"`
}

// Run plays each conversation. It stops with the model's error if the model
// cannot be used at all, since the score would then be that of no model.
func (s *Suite) Run(ctx context.Context, o Options) (Report, error) {
	var results []Result
	for i, c := range s.Conversations {
		if o.Progress != nil {
			o.Progress(i, len(s.Conversations))
		}
		result, err := s.play(ctx, c, o)
		if err != nil {
			return Report{}, err
		}
		results = append(results, result)
	}
	return summarize(results), nil
}

func (s *Suite) play(ctx context.Context, c Conversation, o Options) (Result, error) {
	result := Result{Label: c.Label}
	watched := &watchedModel{Model: o.Model}
	var model llm.Model
	if o.Model != nil {
		model = watched
	}
	var turns []assist.Run
	var found []proposal
	var reply string
	err := s.visit(ctx, model, c.Locale, func(h *home) (err error) {
		if turns, err = h.converse(ctx, c); err != nil {
			return err
		}
		return h.db.View(ctx, func(tx *store.Tx) (err error) {
			if found, err = h.proposals(tx); err == nil {
				reply, err = h.reply(tx, turns[len(turns)-1])
			}
			return err
		})
	})
	if err != nil {
		return result, err
	} else if watched.unusable != nil {
		return result, watched.unusable
	}
	result.Problems, result.WrongDate = c.judge(found, reply, o.Words)
	if failure := turns[len(turns)-1].Failure; failure != nil {
		result.Problems = append(result.Problems, o.Words.Say(failure.ID, failure.Args...))
	}
	result.Right, result.Cost = len(result.Problems) == 0, watched.cost
	result.Rescued = result.Right && model != nil && slices.ContainsFunc(turns, func(turn assist.Run) bool { return turn.Rescued })
	result.Transcript = slices.Concat(marked("> ", c.Says...), marked("model: ", watched.answers...), marked("< ", reply))
	return result, nil
}

func marked(mark string, texts ...string) (lines []string) {
	for _, text := range texts {
		lines = append(lines, mark+strings.Join(strings.Fields(text), " "))
	}
	return lines
}

// watchedModel notes each call of one conversation.
type watchedModel struct {
	llm.Model
	cost     Cost
	answers  []string
	unusable error
}

func (m *watchedModel) Chat(ctx context.Context, request llm.Request, show func(string)) (llm.Reply, error) {
	start := time.Now()
	reply, err := m.Model.Chat(ctx, request, show)
	m.cost.add(Cost{ModelCalls: 1, InputTokens: reply.Usage.Input, OutputTokens: reply.Usage.Output, Seconds: time.Since(start).Seconds()})
	answer := reply.Text
	for _, call := range reply.Calls {
		answer += " " + call.Name + call.Arguments
	}
	if err != nil {
		answer = err.Error()
	}
	m.answers = append(m.answers, answer)
	switch llm.CauseOf(err) {
	case llm.Unreachable, llm.Busy, llm.BadKey, llm.NoCredit, llm.NotFound, llm.NoTools, llm.Rejected:
		m.unusable = err
	default:
	}
	return reply, err
}

func (c *Cost) add(more Cost) {
	c.ModelCalls += more.ModelCalls
	c.InputTokens += more.InputTokens
	c.OutputTokens += more.OutputTokens
	c.Seconds += more.Seconds
}
