// Package llm talks to a language model on any OpenAI-compatible server, and
// keeps the differences between servers to itself. A reply is either whole or
// an error, and its text never holds the model's thinking or a raw tool call.
package llm

import (
	"encoding/json"
	"unicode/utf8"
)

// Role says who wrote a message.
type Role string

// The roles. The one system message is Request.System.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	ToolRole  Role = "tool"
)

// Message is one entry of a conversation. It can be stored as JSON.
type Message struct {
	Role   Role       `json:"role"`
	Text   string     `json:"text,omitempty"`
	Images []Image    `json:"images,omitempty"`  // in a user's message
	Calls  []ToolCall `json:"calls,omitempty"`   // in an assistant's message
	CallID string     `json:"call_id,omitempty"` // of the call that a tool's message answers
	Extras *Extras    `json:"extras,omitempty"`
}

// Image is a JPEG, PNG or WebP file. Its type is read from its bytes.
type Image []byte

// ToolCall is the model's request to run a tool.
type ToolCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`      // not always a tool that was offered
	Arguments string `json:"arguments"` // as the model wrote them, so not always valid JSON
}

// Extras is what a provider wants back with a message that it wrote, such as
// signed reasoning. Keep it with the message; it is never for people, and is
// sent only to the provider and model that made it.
type Extras struct {
	Origin    string                     `json:"origin"`
	Reasoning string                     `json:"reasoning,omitempty"`
	Items     []json.RawMessage          `json:"items,omitempty"`
	Calls     map[string]json.RawMessage `json:"calls,omitempty"` // by call id
}

// Tool is something that the model may call.
type Tool struct {
	Name        string
	Description string
	Parameters  json.RawMessage // a flat JSON Schema of an object; empty for none
}

// Request is one question to the model.
type Request struct {
	System   string
	Messages []Message // ending on a user's or a tool's message
	Tools    []Tool    // leave out to force an answer in words

	// Schema makes Reply.Text a JSON value of that shape. Every property must be
	// required and additionalProperties false. It cannot be used with Tools.
	Schema json.RawMessage

	MaxTokens int    // of the answer, thinking aside; 0 means 1024
	Model     string // in place of Settings.Model

	effort string // the client's ReasoningEffort
}

// Reply is the model's whole answer. Its Message goes into the history as it is.
// It is empty only when the model had nothing to add to a tool's result.
type Reply struct {
	Message
	Usage     Usage
	Truncated bool // the text stops at MaxTokens; there are no calls
}

// Usage counts a call's tokens. It is zero when the server didn't say.
type Usage struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

const (
	tokensPerMessage = 5
	tokensPerTool    = 15
	tokensPerImage   = 1000
)

// EstimateTokens guesses the length of a text in tokens, a little on the high
// side: two for seven ASCII characters, and one for any other character.
func EstimateTokens(text string) int {
	sevenths := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			sevenths += 2
		} else {
			sevenths += 7
		}
	}
	return (sevenths + 6) / 7
}

// Tokens estimates how much of the window the message takes.
func (m Message) Tokens() int {
	total := tokensPerMessage + EstimateTokens(m.Text) + len(m.Images)*tokensPerImage
	for _, call := range m.Calls {
		total += tokensPerTool + EstimateTokens(call.Name+call.Arguments)
	}
	return total
}

// Tokens estimates how much of the window the request takes, without its answer.
func (r Request) Tokens() int {
	total := tokensPerMessage + EstimateTokens(r.System)
	for _, tool := range r.Tools {
		total += tokensPerTool + EstimateTokens(tool.Name+tool.Description+string(tool.Parameters))
	}
	for _, message := range r.Messages {
		total += message.Tokens()
	}
	return total
}

func (t Tool) schema() json.RawMessage {
	if len(t.Parameters) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return t.Parameters
}
