package llm

import (
	"net/url"
	"strings"
)

// provider is a kind of server whose needs differ from the others'.
type provider string

const (
	generic    provider = "generic"
	openAI     provider = "openai"
	ollama     provider = "ollama"
	llamaCpp   provider = "llama.cpp"
	vLLM       provider = "vllm"
	openRouter provider = "openrouter"
	gemini     provider = "gemini"
	deepSeek   provider = "deepseek"
)

// providerAt knows hosted services by their host, and local servers by their default port.
func providerAt(base *url.URL) provider {
	switch strings.ToLower(base.Hostname()) {
	case "api.openai.com":
		return openAI
	case "openrouter.ai":
		return openRouter
	case "generativelanguage.googleapis.com":
		return gemini
	case "api.deepseek.com":
		return deepSeek
	}
	switch base.Port() {
	case "11434":
		return ollama
	case "8080":
		return llamaCpp
	case "8000":
		return vLLM
	}
	return generic
}

func (p provider) local() bool { return p == ollama || p == llamaCpp || p == vLLM }

// isOpenAIReasoner reports whether the name is of the o series, or of GPT-5 or later.
func isOpenAIReasoner(model string) bool {
	numbered := func(prefix string, from byte) bool {
		rest, ok := strings.CutPrefix(model, prefix)
		return ok && rest != "" && rest[0] >= from && rest[0] <= '9'
	}
	return numbered("o", '1') || numbered("gpt-", '5')
}

// thinkingRoom is added to the cap on output for a model that may think, since
// servers count the thinking against that cap.
const thinkingRoom = 6144

func (r Request) outputCap() int {
	if r.effort == effortNone {
		return r.MaxTokens
	}
	return r.MaxTokens + thinkingRoom
}

const effortNone = "none"

// chatFields returns the provider's own fields of a Chat Completions request.
// They bypass the library, which judges a model by its name wherever it runs
// and cannot send a temperature of 0.
func (p provider) chatFields(r Request) map[string]any {
	fields := map[string]any{}
	switch {
	case p == openAI: // its reasoning models use the Responses API
		fields["max_completion_tokens"] = r.MaxTokens
	case p == generic && isOpenAIReasoner(r.Model):
		fields["max_completion_tokens"] = r.outputCap()
	case p == vLLM && r.effort != effortNone: // it refuses a cap beyond its window
	case p == generic && r.effort == "": // so may a server that we don't know
	default:
		fields["max_tokens"] = r.outputCap()
	}
	if p.local() && r.effort == effortNone {
		fields["temperature"] = 0 // thinking models loop at 0; hosted ones may refuse it
	}
	if p == llamaCpp && len(r.Tools) > 0 {
		fields["parallel_tool_calls"] = true
	}
	thinks := r.effort != effortNone
	switch {
	case r.effort == "":
	case p == llamaCpp || p == vLLM:
		fields["chat_template_kwargs"] = map[string]bool{"enable_thinking": thinks}
	case p == deepSeek && !thinks:
		fields["thinking"] = map[string]string{"type": "disabled"}
	case p == openRouter:
		fields["reasoning"] = map[string]string{"effort": r.effort}
	default:
		fields["reasoning_effort"] = r.effort
	}
	return fields
}
