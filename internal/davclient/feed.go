package davclient

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
)

// MaxFeed is the size in bytes of the largest feed that is fetched.
const MaxFeed = 16 << 20

// ErrNotModified means that a feed is as it was when its validators were given.
var ErrNotModified = errors.New("the feed has not changed")

// Validators make the next fetch of a feed conditional.
type Validators struct {
	ETag         string
	LastModified string
}

// FetchFeed downloads a published calendar, reading webcal: as https:. Its
// errors never hold the address, which is often a secret.
func FetchFeed(ctx context.Context, transport http.RoundTripper, address string, last Validators) ([]byte, Validators, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return nil, Validators{}, withoutURL(err)
	}
	if req.URL.Scheme == "webcal" || req.URL.Scheme == "webcals" {
		req.URL.Scheme = "https"
	}
	req.Header.Set("User-Agent", userAgent)
	req.Header.Set("Accept", "text/calendar, */*;q=0.5")
	if last.ETag != "" {
		req.Header.Set("If-None-Match", last.ETag)
	}
	if last.LastModified != "" {
		req.Header.Set("If-Modified-Since", last.LastModified)
	}
	client := http.Client{Transport: transport, Timeout: listingTimeout, CheckRedirect: checkFeedRedirect}
	resp, err := client.Do(req)
	if err != nil {
		return nil, Validators{}, withoutURL(err)
	}
	defer func() { _ = resp.Body.Close() }()

	switch {
	case resp.StatusCode == http.StatusNotModified:
		return nil, last, ErrNotModified
	case resp.StatusCode != http.StatusOK:
		return nil, Validators{}, failureOf(http.MethodGet, resp)
	case resp.ContentLength > MaxFeed:
		return nil, Validators{}, ErrTooLarge
	}
	text, err := readAtMost(resp.Body, MaxFeed)
	return text, Validators{ETag: resp.Header.Get("ETag"), LastModified: resp.Header.Get("Last-Modified")}, err
}

func checkFeedRedirect(req *http.Request, via []*http.Request) error {
	req.Header.Del("Referer")
	if len(via) > maxRedirects || via[0].URL.Scheme == "https" && req.URL.Scheme != "https" {
		return http.ErrUseLastResponse
	}
	return nil
}

func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("GET: %w", err)
}
