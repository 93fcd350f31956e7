package llm

import (
	"cmp"
	"encoding/json"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// chunk is one event of a Chat Completions stream, with the fields that providers have added.
type chunk struct {
	Choices []struct {
		Delta struct {
			Content          string            `json:"content"`
			Refusal          string            `json:"refusal"`
			Reasoning        string            `json:"reasoning"`
			ReasoningContent string            `json:"reasoning_content"`
			ReasoningDetails []json.RawMessage `json:"reasoning_details"`
			ToolCalls        []callPiece       `json:"tool_calls"`
		} `json:"delta"`
		FinishReason openai.FinishReason `json:"finish_reason"`
	} `json:"choices"`
	Usage *openai.Usage `json:"usage"`
}

type callPiece struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content"`
}

// argumentText returns arguments that came either as a string or as the object itself.
func argumentText(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}

func (a *answer) takeChunk(c chunk, from provider) error {
	if c.Usage != nil {
		a.usage = Usage{Input: c.Usage.PromptTokens, Output: c.Usage.CompletionTokens}
	}
	if len(c.Choices) == 0 {
		return nil
	}
	delta := c.Choices[0].Delta
	a.finish = cmp.Or(c.Choices[0].FinishReason, a.finish)
	size := len(delta.Content) + len(delta.Refusal) + len(delta.Reasoning) + len(delta.ReasoningContent)
	if from != openRouter { // which wants its details back instead
		a.reasoning.WriteString(delta.ReasoningContent)
	}
	for _, detail := range delta.ReasoningDetails {
		a.items = append(a.items, detail)
		size += len(detail)
	}
	for _, piece := range delta.ToolCalls {
		a.takePiece(piece)
		size += 1 + len(piece.ID) + len(piece.Function.Name) + len(piece.Function.Arguments) + len(piece.ExtraContent)
	}
	a.write(delta.Content + delta.Refusal)
	return cmp.Or(a.stopIfLooping(), a.grew(size))
}

func (a *answer) takePiece(piece callPiece) {
	call := a.callFor(piece)
	if call == nil {
		call = &partialCall{index: piece.Index}
		a.calls = append(a.calls, call)
	}
	call.ID = cmp.Or(call.ID, piece.ID)
	call.Name = cmp.Or(call.Name, piece.Function.Name)
	call.Arguments += argumentText(piece.Function.Arguments)
	if present(piece.ExtraContent) {
		call.extra = piece.ExtraContent
	}
}

// callFor finds the call that a piece continues: by its id, else by its index,
// else the latest. It returns nil for a piece that starts a call, which one
// that names a tool does once the call found is whole.
func (a *answer) callFor(piece callPiece) *partialCall {
	for _, call := range slices.Backward(a.calls) {
		switch {
		case piece.ID != "" && call.ID != "" && piece.ID != call.ID:
		case piece.Index != nil && call.index != nil && *piece.Index != *call.index:
		case piece.Function.Name != "" && call.Name != "" && json.Valid([]byte(call.Arguments)):
			return nil
		default:
			return call
		}
	}
	return nil
}
