package llm_test

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"pencil/internal/llm"
	"pencil/internal/testkit/modeltest"
)

func TestCallsAreJoinedHoweverTheyAreSplit(t *testing.T) {
	const (
		propose = `"function":{"name":"propose_event","arguments":"{\"title\":\"A\"}"}`
		opening = `"function":{"name":"propose_event","arguments":"{\"title\":"}`
		closing = `"function":{"arguments":"\"A\"}"}`
		list    = `"function":{"name":"list_events"}`
	)
	for name, pieces := range map[string][]string{
		"interleaved by index": {`"index":0,"id":"a",` + opening, `"index":1,"id":"b",` + list, `"index":0,` + closing},
		"no index":             {`"id":"a",` + opening, closing, `"id":"b",` + list},
		"always index 0":       {`"index":0,"id":"a",` + propose, `"index":0,"id":"b",` + list},
		"id in every piece":    {`"id":"a",` + opening, `"id":"a",` + closing, `"id":"b",` + list},
		"neither id nor index": {propose, list},
		"one id for both":      {`"id":"a",` + propose, `"id":"a",` + list},
		"arguments as objects": {`"id":"a","function":{"name":"propose_event","arguments":{"title":"A"}}`, `"id":"b",` + list},
	} {
		t.Run(name, func(t *testing.T) {
			var events []string
			for _, fields := range pieces {
				events = append(events, piece(fields))
			}
			server := modeltest.New(t, modeltest.Stream(append(events, finish("stop"))...))
			reply := mustChat(t, server.Client(), question())
			if got := callsOf(reply); got != `propose_event{"title":"A"} list_events{}` {
				t.Fatalf("got %s", got)
			}
			if a, b := reply.Calls[0].ID, reply.Calls[1].ID; a == "" || b == "" || a == b {
				t.Errorf("the ids are %q and %q", a, b)
			}
		})
	}
}

func TestAReplyThatBreaksIsAskedAgainAndRunsNothing(t *testing.T) {
	call := piece(`"id":"a","function":{"name":"list_events","arguments":"{}"}`)
	for name, step := range map[string]modeltest.Step{
		"just ends":          modeltest.Stream(content("Half"), call),
		"done, no reason":    modeltest.Stream(call, delta(""), "[DONE]"),
		"cut mid-line":       modeltest.Stream(call, `{"choices":[{"del`),
		"not streamed":       modeltest.FailWith(200, `{"choices":[]}`),
		"connection drops":   modeltest.FailWith(200, "data: "+call+"\n\n", "Content-Length", "9999"),
		"finishes in error":  modeltest.Stream(call, finish("error")),
		"late error field":   modeltest.Stream(call, `{"id":"x","error":{"code":502},"choices":[{"finish_reason":"stop"}]}`),
		"bare string error":  modeltest.Stream(": ping", call, `{"error":"out of memory"}`, finish("stop")),
		"nothing was said":   modeltest.Stream(content(" "), finish("stop")),
		"nothing but musing": modeltest.Stream(content("<think>Hm</think>"), finish("stop")),
	} {
		t.Run(name, func(t *testing.T) {
			server := modeltest.New(t, step, modeltest.Text("Whole again."))
			shown := ""
			reply, err := server.Client().Chat(t.Context(), question(), func(text string) { shown = text })
			if err != nil || reply.Text != "Whole again." || reply.Calls != nil || shown != reply.Text {
				t.Errorf("got %+v, %v, and showed %q", reply, err, shown)
			}
		})
	}
}

func TestAReplyAtItsCapKeepsItsWordsButNeverItsCalls(t *testing.T) {
	server := modeltest.New(t, modeltest.Stream(content("Once upon a"), finish("length")))
	if reply := mustChat(t, server.Client(), question()); !reply.Truncated || reply.Text != "Once upon a" {
		t.Errorf("got %+v", reply)
	}
	for name, events := range map[string][]string{
		"a call":        {piece(`"id":"a","function":{"name":"list_events","arguments":"{}"}`), finish("length")},
		"only thinking": {delta(`"reasoning":"Hm"`), finish("length")},
		"no cap at all": {content(strings.Repeat("x", 65<<10)), finish("stop")},
	} {
		server.Script(modeltest.Stream(events...))
		if _, err := server.Client().Chat(t.Context(), question(), nil); llm.CauseOf(err) != llm.TooLong {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestKeepAlivesAndUsage(t *testing.T) {
	events := append(slices.Repeat([]string{": OPENROUTER PROCESSING"}, 500),
		`{"error":null,"choices":[{"delta":{"content":"Hi"}}]}`, finish("stop"),
		`{"choices":[],"usage":{"prompt_tokens":90,"completion_tokens":2,"prompt_tokens_details":{"cached_tokens":80}}}`, "[DONE]")
	reply := mustChat(t, modeltest.New(t, modeltest.Stream(events...)).Client(), question())
	if reply.Text != "Hi" || reply.Usage != (llm.Usage{Input: 90, Output: 2}) {
		t.Errorf("got %+v", reply)
	}
}

func TestTheModelMayAddNothingToAToolsResult(t *testing.T) {
	server := modeltest.New(t, modeltest.Stream(finish("stop")))
	reply := mustChat(t, server.Client(), question(llm.Message{Role: llm.Assistant, Calls: []llm.ToolCall{{ID: "a", Name: "list_events"}}}))
	if reply.Text != "" || len(server.Requests()) != 1 {
		t.Errorf("got %+v after %d requests", reply, len(server.Requests()))
	}
}

func TestAPromptThatOllamaCutIsLogged(t *testing.T) {
	var log bytes.Buffer
	server := modeltest.New(t, modeltest.Stream(content("Hi"), finish("stop"), `{"usage":{"prompt_tokens":100}}`))
	client := clientFor(t, server, func(s *llm.Settings) { s.Provider, s.Log = "ollama", slog.New(slog.NewTextHandler(&log, nil)) })
	mustChat(t, client, question(llm.Message{Role: llm.User, Text: strings.Repeat("word ", 1000)}))
	if !strings.Contains(log.String(), "OLLAMA_CONTEXT_LENGTH") {
		t.Errorf("logged %q", log.String())
	}
}

func TestAModelThatRepeatsACallIsCutOff(t *testing.T) {
	server := modeltest.New(t, modeltest.Call("list_events").AndCall("list_events").AndCall("list_events").Until(nil))
	if got := callsOf(mustChat(t, server.Client(), question())); got != "list_events{}" {
		t.Errorf("got %s", got)
	}
	server.WaitForHangUp()
}
