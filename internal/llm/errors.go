package llm

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"pencil/internal/fault"
)

// Cause says why a call failed. It is also the id of a sentence in the catalogue.
type Cause string

// The causes of failure.
const (
	Unreachable Cause = "model.unreachable"
	Busy        Cause = "model.busy"
	Broken      Cause = "model.broken" // a server error, or a reply that was cut off
	TimedOut    Cause = "model.timed_out"
	Empty       Cause = "model.empty"
	BadKey      Cause = "model.bad_key"
	NoCredit    Cause = "model.no_credit"
	NotFound    Cause = "model.not_found"
	NoTools     Cause = "model.no_tools"
	NoVision    Cause = "model.no_vision"
	BadImage    Cause = "model.bad_image"
	Overflow    Cause = "model.overflow" // trim the history and ask once more
	TooLong     Cause = "model.too_long"
	Filtered    Cause = "model.filtered"
	Rejected    Cause = "model.rejected"
)

// Error is a call that failed, after any retries. Its text is for the log; it
// unwraps to the fault that people read.
type Error struct {
	Cause  Cause
	Status int    // of the HTTP response, if there was one
	Detail string // the server's words, shortened and without the API key

	retryAfter   time.Duration
	transcribing bool
}

func (e *Error) Error() string {
	text := string(e.Cause)
	if e.Status != 0 {
		text += fmt.Sprintf(" (HTTP %d)", e.Status)
	}
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	return text
}

// Unwrap returns the sentence for people.
func (e *Error) Unwrap() error {
	switch {
	case !e.transcribing:
		return fault.New(fault.Conflict, string(e.Cause))
	case e.passing():
		return fault.New(fault.Conflict, "model.transcription_down")
	default:
		return fault.New(fault.Conflict, "model.transcription_refused")
	}
}

// passing reports whether the same request may well work later, with nothing changed.
func (e *Error) passing() bool {
	switch e.Cause {
	case Unreachable, Busy, Broken, TimedOut, Empty:
		return true
	default:
		return false
	}
}

// IsOutage reports whether a call failed for a reason that lies with the server or its account,
// and not with the request, so that work which nobody is watching had best wait.
func IsOutage(err error) bool {
	return slices.Contains([]Cause{Unreachable, Busy, Broken, TimedOut, BadKey, NoCredit, NotFound}, CauseOf(err))
}

// CauseOf returns why a call failed, or "" if err is nil or not the model's failure.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Cause
	}
	return ""
}

// serverError reads a failure from its status and body. Servers agree on neither
// the shape of the body nor the status for a cause, so its words count too.
func serverError(status int, body []byte) *Error {
	words := strings.ToLower(string(body))
	says := func(phrases ...string) bool {
		return indexOfAny(words, phrases) >= 0
	}
	failure := &Error{Status: status, Detail: string(body)}
	switch {
	case status == http.StatusPaymentRequired || says("insufficient_quota"):
		failure.Cause = NoCredit
	case status == http.StatusTooManyRequests:
		failure.Cause = Busy
	case status == http.StatusUnauthorized || status == http.StatusForbidden || says("api_key_invalid", "valid api key"):
		failure.Cause = BadKey
	case status == http.StatusRequestEntityTooLarge || says("exceed_context_size", "context_length_exceeded",
		"maximum context length", "context size has been exceeded", "exceeds the maximum number of tokens"):
		failure.Cause = Overflow
	case says("does not support tools", "--jinja", "--enable-auto-tool-choice", "support tool use"):
		failure.Cause = NoTools
	case says("image input is not supported", "support image input", "not a multimodal model"):
		failure.Cause = NoVision
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		failure.Cause = NotFound
	case status == http.StatusServiceUnavailable:
		failure.Cause = Busy
	case status == 0 || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		failure.Cause = Broken
	default:
		failure.Cause = Rejected
	}
	return failure
}
