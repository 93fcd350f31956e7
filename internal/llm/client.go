package llm

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// Settings says where a model is and how long to wait for it. Only BaseURL and Model are needed.
type Settings struct {
	BaseURL         string // with its /v1
	Model           string
	APIKey          string
	Provider        string // guessed from BaseURL if empty
	ContextTokens   int    // the model's window; 4096 by default
	ReasoningEffort string // by default "none" on local servers, and the model's own elsewhere
	Vision          bool

	Timeout    time.Duration // for a whole call, retries included; 2 minutes by default
	FirstToken time.Duration // three quarters of Timeout by default
	Idle       time.Duration // between tokens; half of Timeout by default
	RetryWait  time.Duration // before the first retry, then doubled; 300 ms by default

	HTTP *http.Client // nil for the default
	Log  *slog.Logger // nil for the default
}

// withDefaults fills in what was left out, except the address: the library's default is OpenAI's.
func (s Settings) withDefaults() (Settings, error) {
	base, err := url.Parse(s.BaseURL)
	if err != nil || base.Host == "" || s.Model == "" {
		return s, errors.New("a model needs a base URL and a name")
	}
	s.Provider = cmp.Or(s.Provider, string(providerAt(base)))
	if provider(s.Provider).local() {
		s.ReasoningEffort = cmp.Or(s.ReasoningEffort, effortNone)
	}
	s.ContextTokens = cmp.Or(s.ContextTokens, 4096)
	s.Timeout = cmp.Or(s.Timeout, 2*time.Minute)
	s.FirstToken = cmp.Or(s.FirstToken, s.Timeout*3/4)
	s.Idle = cmp.Or(s.Idle, s.Timeout/2)
	s.RetryWait = cmp.Or(s.RetryWait, 300*time.Millisecond)
	s.HTTP = cmp.Or(s.HTTP, http.DefaultClient)
	s.Log = cmp.Or(s.Log, slog.Default())
	return s, nil
}

// Model is what holds a conversation: a *Client, or something that stands in front of one.
type Model interface {
	Chat(ctx context.Context, request Request, show func(text string)) (Reply, error)
	ContextTokens() int
}

// Client calls one model server. It is safe for concurrent use.
type Client struct {
	settings Settings
	provider provider

	// opensInThought holds the models seen to close a thought that their
	// template had opened, so that their next replies stay hidden until then.
	opensInThought sync.Map
}

// New returns a client. It contacts no server.
func New(settings Settings) (*Client, error) {
	settings, err := settings.withDefaults()
	if err != nil {
		return nil, err
	}
	return &Client{settings: settings, provider: provider(settings.Provider)}, nil
}

// ContextTokens returns the size of the model's window.
func (c *Client) ContextTokens() int { return c.settings.ContextTokens }

// Vision reports whether messages may have images.
func (c *Client) Vision() bool { return c.settings.Vision }

// Chat asks the model and waits for its whole reply, retrying passing failures.
//
// If show is not nil, it is called with all of the visible text so far whenever
// that changes. Each text replaces the one before: a retry starts again.
//
// The error is ctx's own if ctx ended, and otherwise an *Error.
func (c *Client) Chat(ctx context.Context, request Request, show func(text string)) (Reply, error) {
	request, err := c.prepare(request)
	if err != nil {
		return Reply{}, err
	}
	shown := ""
	showChange := func(text string) {
		if show != nil && text != shown {
			shown = text
			show(text)
		}
	}
	reply, err := retry(ctx, c.settings, func(ctx context.Context) (Reply, error) {
		return c.attempt(ctx, request, showChange)
	})
	if err != nil {
		return Reply{}, err
	}
	if request.Schema == nil {
		showChange(reply.Text)
	}
	if estimate := request.Tokens(); c.provider == ollama && reply.Usage.Input > 0 && reply.Usage.Input < estimate/2 {
		c.settings.Log.Warn("Ollama may have dropped part of the prompt: raise OLLAMA_CONTEXT_LENGTH to model.context_tokens",
			"sent", estimate, "read", reply.Usage.Input)
	}
	return reply, nil
}

func (c *Client) prepare(request Request) (Request, error) {
	request.Model = cmp.Or(request.Model, c.settings.Model)
	request.effort = c.settings.ReasoningEffort
	request.MaxTokens = cmp.Or(request.MaxTokens, 1024)
	request.Messages = mended(request.Messages, c.origin(request))
	switch last := len(request.Messages) - 1; {
	case last < 0 || request.Messages[last].Role == Assistant:
		return request, &Error{Cause: Rejected, Detail: "there is no message to answer"}
	case request.Schema != nil && len(request.Tools) > 0:
		return request, &Error{Cause: Rejected, Detail: "a request has a schema or tools, not both"}
	}
	return request, checkImages(request.Messages, c.settings.Vision)
}

func (c *Client) origin(request Request) string { return string(c.provider) + "/" + request.Model }

// attempt makes one request, and gives up on it when the model falls silent.
func (c *Client) attempt(ctx context.Context, request Request, show func(string)) (Reply, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	errSilent := errors.New("the model fell silent")
	silence := time.AfterFunc(c.settings.FirstToken, func() { cancel(errSilent) })
	defer silence.Stop()

	_, inThought := c.opensInThought.Load(request.Model)
	answer := &answer{request: request, inThought: inThought, show: show}
	answer.alive = func() { silence.Reset(c.settings.Idle) }
	if err := c.stream(ctx, answer); err != nil && !errors.Is(err, errLooping) {
		switch {
		case !errors.Is(context.Cause(ctx), errSilent):
			return Reply{}, err
		case answer.size == 0:
			return Reply{}, &Error{Cause: TimedOut, Detail: "no first token in " + c.settings.FirstToken.String()}
		default:
			return Reply{}, &Error{Cause: Broken, Detail: "no further token in " + c.settings.Idle.String()}
		}
	}
	if closesUnopenedThought(answer.text.String()) {
		c.opensInThought.Store(request.Model, true)
	} else {
		c.opensInThought.Delete(request.Model)
	}
	return answer.reply(c.origin(request))
}

func (c *Client) stream(ctx context.Context, answer *answer) error {
	if c.provider == openAI && isOpenAIReasoner(answer.request.Model) {
		return c.streamResponse(ctx, answer)
	}
	return c.streamChat(ctx, answer)
}
