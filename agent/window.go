package agent

import (
	"encoding/json"
	"slices"

	"pencil/agent/internal/prompt"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/llm"
	"pencil/internal/roster"
)

const (
	maxHistory = 400   // messages that are read for a request
	maxPrompt  = 12000 // tokens, however large the model's window
)

// request is the conversation as the model is to see it. A tight one holds only the current turn.
func (w *work) request(tight bool) (llm.Request, error) {
	assistant, err := roster.Stored(w.tx, w.run.Assistant)
	if err != nil {
		return llm.Request{}, err
	}
	system := prompt.System{Refining: w.refining(), Instructions: assistant.Instructions}
	for _, m := range w.Members {
		if m.Role == event.Child {
			system.Children = append(system.Children, m.Name)
		} else {
			system.Adults = append(system.Adults, m.Name)
		}
	}
	window := w.service.model.ContextTokens()
	request := llm.Request{
		System: system.String(), Tools: w.toolset().Definitions(), Model: assistant.Model, MaxTokens: min(window/6, 4096),
	}
	budget := min(window-request.MaxTokens, maxPrompt) - request.Tokens()
	if tight {
		budget = 0
	}
	request.Messages, err = w.history(budget)
	return request, err
}

// pastTurn is one turn as the model sees it.
type pastTurn struct {
	first    assist.MessageID
	messages []llm.Message
	tokens   int
}

// history returns the newest whole turns that fit in a budget of tokens, the current one in any case.
func (w *work) history(budget int) ([]llm.Message, error) {
	var horizon assist.MessageID
	if w.chat != nil {
		horizon = w.chat.Horizon
	}
	branch, err := w.tx.Branch(w.leaf(), horizon, maxHistory)
	if err != nil {
		return nil, err
	}
	turns, total, err := byTurn(branch)
	if err != nil {
		return nil, err
	}
	// Each cut costs the server its cached prefix, so cuts are deep and rare.
	if total > budget {
		for len(turns) > 1 && total > budget/2 {
			total, turns = total-turns[0].tokens, turns[1:]
		}
		if w.chat != nil && len(turns) > 0 {
			w.chat.Horizon = turns[0].first
		}
	}
	var messages []llm.Message
	for _, turn := range turns {
		messages = slices.Concat(messages, turn.messages)
	}
	return messages, nil
}

// byTurn groups what the model is shown of a branch, leaving out any part of a turn at its start.
func byTurn(branch []assist.Message) (turns []pastTurn, tokens int, err error) {
	for _, stored := range branch {
		if stored.Role == assist.FromPerson {
			turns = append(turns, pastTurn{first: stored.ID})
		}
		if len(turns) == 0 || stored.Wire == nil {
			continue
		}
		var message llm.Message
		if err := json.Unmarshal(stored.Wire, &message); err != nil {
			return nil, 0, err
		}
		turn := &turns[len(turns)-1]
		turn.messages, turn.tokens, tokens = append(turn.messages, message), turn.tokens+message.Tokens(), tokens+message.Tokens()
	}
	return turns, tokens, nil
}
