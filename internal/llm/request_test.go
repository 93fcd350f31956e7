package llm_test

import (
	"encoding/json"
	"testing"

	"pencil/internal/llm"
	"pencil/internal/testkit/modeltest"
)

func TestEachProviderGetsItsOwnFields(t *testing.T) {
	type sent = map[string]string
	for _, c := range []struct {
		provider, model, effort string
		want                    sent
	}{
		{"", "any", "", sent{"temperature": "", "max_tokens": "", "reasoning_effort": "", "stream_options.include_usage": "true"}},
		{"", "gpt-5-mini", "low", sent{"max_tokens": "", "max_completion_tokens": "7168", "reasoning_effort": `"low"`}},
		{"openai", "gpt-4.1", "", sent{"max_tokens": "", "max_completion_tokens": "1024", "temperature": ""}},
		{"ollama", "o1-my-local", "", sent{"max_tokens": "1024", "max_completion_tokens": "", "temperature": "0", "reasoning_effort": `"none"`}},
		{"ollama", "any", "high", sent{"max_tokens": "7168", "temperature": "", "reasoning_effort": `"high"`}},
		{"llama.cpp", "any", "", sent{"chat_template_kwargs.enable_thinking": "false", "parallel_tool_calls": "true", "temperature": "0"}},
		{"vllm", "any", "low", sent{"chat_template_kwargs.enable_thinking": "true", "max_tokens": "", "reasoning_effort": ""}},
		{"deepseek", "any", "none", sent{"thinking.type": `"disabled"`, "reasoning_effort": ""}},
		{"openrouter", "any", "low", sent{"reasoning.effort": `"low"`, "reasoning_effort": ""}},
		{"gemini", "any", "", sent{"max_tokens": "7168", "temperature": "", "parallel_tool_calls": ""}},
	} {
		t.Run(c.provider+" "+c.model+" "+c.effort, func(t *testing.T) {
			server := modeltest.New(t)
			client := clientFor(t, server, func(s *llm.Settings) { s.Provider, s.Model, s.ReasoningEffort = c.provider, c.model, c.effort })
			mustChat(t, client, question())
			wantSent(t, server.Requests()[0], c.want)
		})
	}
}

func TestAClientNeedsAnAddressAndAName(t *testing.T) {
	for _, settings := range []llm.Settings{{Model: "m"}, {BaseURL: "localhost", Model: "m"}, {BaseURL: "http://127.0.0.1/v1"}} {
		if _, err := llm.New(settings); err == nil {
			t.Errorf("%+v was accepted", settings)
		}
	}
}

func TestHistoryIsSentInTheFormThatEveryServerAccepts(t *testing.T) {
	server := modeltest.New(t)
	request := question(
		llm.Message{Role: llm.Assistant},
		llm.Message{Role: llm.ToolRole, CallID: "lost", Text: "a result without its call"},
		llm.Message{Role: llm.User, Text: "Anyone?"},
		llm.Message{Role: llm.Assistant, Calls: []llm.ToolCall{
			{ID: "a", Name: "list_events"}, {ID: "b", Name: "propose_event", Arguments: `{"title":`},
		}},
		llm.Message{Role: llm.ToolRole, CallID: "b"},
	)
	mustChat(t, server.Client(), request)
	wantSent(t, server.Requests()[0], map[string]string{
		"messages.0.role":                            `"system"`,
		"messages.1.content":                         `"Hello\n\nAnyone?"`,
		"messages.2.tool_calls.0":                    `{"function":{"name":"list_events","arguments":"{}"},"id":"a","type":"function"}`,
		"messages.2.tool_calls.1.function.arguments": `"{}"`,
		"messages.3":                                 `{"content":"This call was interrupted and has no result.","role":"tool","tool_call_id":"a"}`,
		"messages.4":                                 `{"content":"Done.","role":"tool","tool_call_id":"b"}`,
		"messages.5":                                 "",
		"tools.0.function.parameters":                string(tools[0].Parameters),
		"tools.1.function.parameters":                `{"type":"object","properties":{}}`,
	})
	if request.Messages[4].Calls[1].Arguments != `{"title":` {
		t.Error("the caller's history was changed")
	}
}

func TestATrailingAssistantMessageIsNeverSent(t *testing.T) {
	server := modeltest.New(t)
	_, err := server.Client().Chat(t.Context(), question(llm.Message{Role: llm.Assistant, Text: "Hi"}), nil)
	if llm.CauseOf(err) != llm.Rejected || len(server.Requests()) > 0 {
		t.Errorf("got %v after %d requests", err, len(server.Requests()))
	}
}

func TestExtrasGoBackOnlyToTheirMaker(t *testing.T) {
	call := `"index":0,"id":"c","function":{"name":"list_events","arguments":"{}"}`
	for provider, c := range map[string]struct {
		events      []string
		path, value string
	}{
		"gemini": {
			[]string{piece(call), piece(`"extra_content":{"google":{"thought_signature":"sig"}}`)},
			"messages.2.tool_calls.0.extra_content", `{"google":{"thought_signature":"sig"}}`,
		},
		"deepseek": {
			[]string{delta(`"reasoning_content":"Let me "`), delta(`"reasoning_content":"look."`), piece(call)},
			"messages.2.reasoning_content", `"Let me look."`,
		},
		"openrouter": {
			[]string{delta(`"reasoning":"hm","reasoning_details":[{"type":"reasoning.encrypted","data":"x"}]`), piece(call)},
			"messages.2.reasoning_details", `[{"type":"reasoning.encrypted","data":"x"}]`,
		},
	} {
		t.Run(provider, func(t *testing.T) {
			server := modeltest.New(t, modeltest.Stream(append(c.events, finish("stop"))...))
			client := clientFor(t, server, as(provider, "maker"))
			next := question(throughJSON(t, mustChat(t, client, question()).Message))
			mustChat(t, client, next)
			wantSent(t, server.Requests()[1], map[string]string{c.path: c.value})

			mustChat(t, clientFor(t, server, as("vllm", "maker")), next)
			wantSent(t, server.Requests()[2], map[string]string{c.path: ""})

			next.Model = "another"
			mustChat(t, client, next)
			wantSent(t, server.Requests()[3], map[string]string{c.path: map[string]string{"deepseek": `""`}[provider]})
		})
	}
}

func throughJSON(t *testing.T, message llm.Message) (stored llm.Message) {
	t.Helper()
	data, err := json.Marshal(message)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

var png = llm.Image("\x89PNG\r\n\x1a\n")

func TestImages(t *testing.T) {
	server := modeltest.New(t)
	seeing := clientFor(t, server, func(s *llm.Settings) { s.Vision = true })
	photo := func(caption string, image llm.Image) llm.Request {
		return llm.Request{Messages: []llm.Message{{Role: llm.User, Text: caption, Images: []llm.Image{image}}}}
	}
	part := `{"type":"image_url","image_url":{"url":"data:image/png;base64,iVBORw0KGgo="}}`
	mustChat(t, seeing, photo("", png))
	wantSent(t, server.Requests()[0], map[string]string{"messages.0.content": "[" + part + "]"})
	mustChat(t, seeing, photo("Flyer", png))
	wantSent(t, server.Requests()[1], map[string]string{"messages.0.content": "[" + part + `,{"type":"text","text":"Flyer"}]`})

	if _, err := seeing.Chat(t.Context(), photo("", llm.Image("GIF89a")), nil); llm.CauseOf(err) != llm.BadImage {
		t.Errorf("a GIF: %v", err)
	}
	if _, err := server.Client().Chat(t.Context(), photo("", png), nil); llm.CauseOf(err) != llm.NoVision {
		t.Errorf("without vision: %v", err)
	}
}

func TestASchemaGivesBareJSON(t *testing.T) {
	request := question()
	request.Tools, request.Schema = nil, json.RawMessage(`{"type":"object"}`)
	for written, want := range map[string]string{
		`{"name":"</think>"}`: `{"name":"</think>"}`,
		"<think>{maybe}</think>Here:\n```json\n{\"a\":1}\n```": `{"a":1}`,
	} {
		server := modeltest.New(t, modeltest.Text("No JSON here."), modeltest.Text(written))
		if got := mustChat(t, server.Client(), request).Text; got != want {
			t.Errorf("%q gave %q", written, got)
		}
		wantSent(t, server.Requests()[0], map[string]string{"response_format.json_schema.schema": `{"type":"object"}`, "tools": ""})
	}
	server := modeltest.New(t, modeltest.Text("{}"))
	mustChat(t, clientFor(t, server, as("deepseek", "any")), request)
	wantSent(t, server.Requests()[0], map[string]string{"response_format": `{"type":"json_object"}`})
	if !server.Requests()[0].Mentions(`{"type":"object"}`) {
		t.Error("the model was not shown the schema")
	}
}

func TestEstimatesCountChineseByTheCharacter(t *testing.T) {
	if english, chinese := llm.EstimateTokens("Dentist Friday"), llm.EstimateTokens("周五看牙医"); english != 4 || chinese != 5 {
		t.Errorf("got %d and %d", english, chinese)
	}
}
