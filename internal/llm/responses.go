package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	openai "github.com/sashabaranov/go-openai"
)

// streamResponse fills the answer from OpenAI's Responses API, the only one on
// which its newer models can call tools.
func (c *Client) streamResponse(ctx context.Context, answer *answer) error {
	stream, err := c.settings.library(nil).CreateResponseStream(ctx, responseRequest(answer.request))
	if err != nil {
		return refusedBefore(err)
	}
	return readEvents(stream, answer.takeEvent)
}

// responseRequest asks OpenAI to store nothing, so reasoning travels with the history, encrypted.
func responseRequest(r Request) openai.CreateResponseRequest {
	var input []any
	for _, message := range r.Messages {
		input = append(input, responseItems(message)...)
	}
	out := openai.CreateResponseRequest{
		Model: r.Model, Instructions: r.System, Input: input, MaxOutputTokens: r.outputCap(),
		Store: new(false), Include: []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent},
	}
	if r.effort != "" {
		out.Reasoning = &openai.ResponseReasoning{Effort: r.effort}
	}
	if r.Schema != nil {
		out.Text = &openai.ResponseTextConfig{
			Format: &openai.ResponseTextFormat{Type: "json_schema", Name: schemaName, Schema: r.Schema, Strict: true},
		}
	}
	for _, tool := range r.Tools {
		function := openai.NewResponseFunctionTool(openai.FunctionDefinition{
			Name: tool.Name, Description: tool.Description, Parameters: tool.schema(),
		})
		function.Parameters["strict"] = false // this API defaults to strict, which makes every argument required
		out.Tools = append(out.Tools, function)
	}
	return out
}

const functionCallItem = "function_call"

func responseItems(m Message) []any {
	if m.Role == ToolRole {
		return []any{openai.ResponseFunctionCallOutput{Type: "function_call_output", CallID: m.CallID, Output: m.Text}}
	}
	var items, parts []any
	for _, reasoning := range cmp.Or(m.Extras, &Extras{}).Items {
		items = append(items, reasoning)
	}
	for _, image := range m.Images {
		parts = append(parts, openai.ResponseInputImage{Type: "input_image", Detail: "auto", ImageURL: image.dataURL()})
	}
	switch {
	case parts != nil && m.Text != "":
		parts = append(parts, openai.ResponseInputText{Type: "input_text", Text: m.Text})
		fallthrough
	case parts != nil:
		items = append(items, openai.ResponseInputMessage{Role: string(m.Role), Content: parts})
	case m.Text != "":
		items = append(items, openai.ResponseInputMessage{Role: string(m.Role), Content: m.Text})
	}
	for _, call := range m.Calls {
		items = append(items, openai.ResponseOutputItem{Type: functionCallItem, CallID: call.ID, Name: call.Name, Arguments: call.Arguments})
	}
	return items
}

func (a *answer) takeEvent(event openai.ResponseStreamEvent) error {
	switch event.Type {
	case openai.ResponseStreamEventOutputTextDelta, openai.ResponseStreamEventRefusalDelta:
		a.write(event.Delta)
	case openai.ResponseStreamEventOutputItemDone:
		return a.takeItem(event)
	case openai.ResponseStreamEventCompleted, openai.ResponseStreamEventIncomplete:
		a.takeEnding(cmp.Or(event.Response, &openai.CreateResponseResponse{}))
	case openai.ResponseStreamEventFailed:
		failure := cmp.Or(cmp.Or(event.Response, &openai.CreateResponseResponse{}).Error, &openai.ResponseError{})
		return serverError(0, []byte(failure.Code+" "+failure.Message))
	case openai.ResponseStreamEventError:
		return serverError(0, []byte(event.Code+" "+event.Message))
	default:
	}
	return a.grew(len(event.Delta))
}

func (a *answer) takeItem(event openai.ResponseStreamEvent) error {
	switch item := cmp.Or(event.Item, &openai.ResponseOutputItem{}); item.Type {
	case functionCallItem:
		a.calls = append(a.calls, &partialCall{ToolCall: ToolCall{ID: item.CallID, Name: item.Name, Arguments: item.Arguments}})
	case "reasoning":
		var whole struct{ Item json.RawMessage } // the library's item lacks the encrypted content
		if err := json.Unmarshal(event.Raw, &whole); err != nil {
			return fmt.Errorf("reading reasoning: %w", err)
		}
		a.items = append(a.items, whole.Item)
	}
	return a.grew(len(event.Raw))
}

func (a *answer) takeEnding(response *openai.CreateResponseResponse) {
	switch cut := response.IncompleteDetails; {
	case cut == nil:
		a.finish = openai.FinishReasonStop
	case cut.Reason == string(openai.FinishReasonContentFilter):
		a.finish = openai.FinishReasonContentFilter
	default:
		a.finish = openai.FinishReasonLength
	}
	if usage := response.Usage; usage != nil {
		a.usage = Usage{Input: usage.InputTokens, Output: usage.OutputTokens}
	}
}
