package llm

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxAttempts   = 3
	maxRetryAfter = 30 * time.Second // past this, a person would rather be told
	maxDetail     = 300
)

// retry repeats attempt while its failures are passing ones, within the total deadline.
func retry[T any](parent context.Context, s Settings, attempt func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(parent, s.Timeout)
	defer cancel()
	var last *Error
	waits := &backoff.ExponentialBackOff{
		InitialInterval: s.RetryWait, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: maxRetryAfter,
	}
	result, err := backoff.Retry(ctx, func() (T, error) {
		result, err := attempt(ctx)
		if err == nil {
			return result, nil
		}
		last = loggable(err, s.APIKey)
		switch {
		case !last.passing() || last.Cause == TimedOut || last.retryAfter > maxRetryAfter:
			return result, backoff.Permanent(last)
		case last.retryAfter > 0:
			return result, &backoff.RetryAfterError{Duration: last.retryAfter}
		}
		return result, last
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(maxAttempts), backoff.WithMaxElapsedTime(s.Timeout))
	switch {
	case err == nil:
		return result, nil
	case parent.Err() != nil:
		return result, parent.Err()
	case ctx.Err() != nil:
		return result, &Error{Cause: TimedOut, Detail: "no whole reply in " + s.Timeout.String()}
	}
	return result, last
}

// loggable turns any failure into an *Error that is short and free of the key.
func loggable(err error, key string) *Error {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		failure = &Error{Cause: Broken, Detail: err.Error()}
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		failure.Cause = TooLong
	}
	detail := strings.Join(strings.Fields(failure.Detail), " ")
	if key != "" {
		detail = strings.ReplaceAll(detail, key, "[key]")
	}
	if len(detail) > maxDetail {
		detail = strings.ToValidUTF8(detail[:maxDetail], "") + "…"
	}
	failure.Detail = detail
	return failure
}
