package davclient

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// The failures that a caller tells apart. Match them with errors.Is.
var (
	ErrPassword     = errors.New("the server refused the username or password")
	ErrDigest       = errors.New("the server only offers Digest authentication")
	ErrRedirected   = errors.New("the server redirects the request")
	ErrChanged      = errors.New("the object is not the version that was expected")
	ErrNoObject     = errors.New("the calendar answers, and has no such object")
	ErrNoCalendar   = errors.New("the calendar does not exist")
	ErrCannotCreate = errors.New("the calendar does not exist, and the server will not make it")
	ErrNotCalDAV    = errors.New("the address does not lead to a CalDAV calendar")
	ErrOtherHost    = errors.New("the server points to a host that may not have the password")
	ErrNoETag       = errors.New("the server gives no ETag, so a write could not be conditional")
	ErrTooLarge     = errors.New("the answer is too large")
)

// statusError is an HTTP answer that reports a failure.
type statusError struct {
	method     string
	code       int
	retryAfter time.Duration // zero when the server named no wait
	digest     bool
}

func (e *statusError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.method, e.code, http.StatusText(e.code))
}

// Is matches the failures that a status alone establishes.
func (e *statusError) Is(target error) bool {
	switch {
	case e.code == http.StatusUnauthorized && e.digest:
		return target == ErrDigest
	case e.code == http.StatusUnauthorized:
		return target == ErrPassword
	case e.code == http.StatusPreconditionFailed:
		return target == ErrChanged
	default:
		return e.code/100 == 3 && target == ErrRedirected
	}
}

// Status returns the HTTP status behind err, or zero if there was no answer.
func Status(err error) int {
	if status, ok := errors.AsType[*statusError](err); ok {
		return status.code
	}
	return 0
}

// RetryAfter returns the wait that the server asked for with err, if any.
func RetryAfter(err error) time.Duration {
	if status, ok := errors.AsType[*statusError](err); ok {
		return status.retryAfter
	}
	return 0
}

// Refused reports whether the server understood one request and turned it
// down, so that nothing was changed and repeating it soon would not help.
func Refused(err error) bool {
	switch code := Status(err); code {
	case http.StatusUnauthorized, http.StatusProxyAuthRequired, http.StatusRequestTimeout,
		http.StatusLocked, http.StatusTooEarly, http.StatusTooManyRequests:
		return false
	case http.StatusMultiStatus, http.StatusInsufficientStorage:
		return true
	default:
		return code/100 == 4
	}
}

func isMissing(err error) bool {
	return Status(err) == http.StatusNotFound || Status(err) == http.StatusGone
}

// retryAfter reads the header as seconds, or as a date on the server's own clock.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	until, untilErr := http.ParseTime(value)
	now, nowErr := http.ParseTime(header.Get("Date"))
	if untilErr != nil || nowErr != nil {
		return 0
	}
	return max(until.Sub(now), 0)
}
