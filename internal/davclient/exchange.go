package davclient

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-webdav/caldav"
)

const (
	// MaxObject is the size in bytes of the largest object that is fetched.
	MaxObject = 4 << 20

	maxAnswer    = 64 << 20
	maxComplaint = 1 << 10
	maxRedirects = 5

	objectTimeout  = 30 * time.Second
	listingTimeout = 3 * time.Minute

	methodPropfind   = "PROPFIND"
	methodReport     = "REPORT"
	methodMkcalendar = "MKCALENDAR"
	userAgent        = "Pencil"
)

// Account is a login on a CalDAV server.
type Account struct {
	URL       string // of a calendar, or of the server alone
	Username  string
	Password  string
	Transport http.RoundTripper // see NewTransport
}

// NewTransport returns a transport for CalDAV servers. It asks for no
// compression, because a proxy that compresses also alters ETags.
func NewTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     90 * time.Second,
		DisableCompression:  true,
	}
}

// exchange is the webdav.HTTPClient through which every request goes, ours and
// go-webdav's. It serves one call, and keeps what go-webdav would drop.
type exchange struct {
	account Account
	target  *url.URL    // spelled exactly; after the call, where the answer came from
	header  http.Header // sent with the request
	follow  bool        // whether to follow redirects, as only discovery does

	answer  http.Header
	failure error // of the request itself, as against go-webdav's reading of the answer
}

// dav returns go-webdav's client, speaking through the exchange.
func (x *exchange) dav() (*caldav.Client, error) {
	client, err := caldav.NewClient(x, x.target.String())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotCalDAV, err)
	}
	return client, nil
}

// Do sends the request, and returns a *statusError unless it succeeded.
func (x *exchange) Do(req *http.Request) (*http.Response, error) {
	var body []byte
	if req.Body != nil {
		// Buffered for redirects, and because Radicale needs a Content-Length.
		var err error
		if body, err = io.ReadAll(req.Body); err != nil {
			return nil, fmt.Errorf("read the request: %w", err)
		}
	}
	maps.Copy(req.Header, x.header)
	answer, code, err := x.send(req.Context(), req.Method, req.Header, body)
	if x.failure = err; err != nil {
		return nil, err
	}
	return &http.Response{
		StatusCode: code, Status: http.StatusText(code), Header: x.answer,
		Body: io.NopCloser(bytes.NewReader(answer)), Request: req,
	}, nil
}

// send follows redirects by hand: net/http would turn the method into GET and
// report success for a write that did nothing.
func (x *exchange) send(ctx context.Context, method string, header http.Header, body []byte) ([]byte, int, error) {
	for redirects := 0; ; redirects++ {
		answer, code, err := x.roundTrip(ctx, method, header, body)
		if !x.follow || Status(err)/100 != 3 || redirects == maxRedirects {
			return answer, code, err
		}
		if x.target, err = x.account.resolve(x.target, x.answer.Get("Location")); err != nil {
			return nil, 0, err
		}
	}
}

func (x *exchange) roundTrip(ctx context.Context, method string, header http.Header, body []byte) ([]byte, int, error) {
	lists := method == methodPropfind || method == methodReport
	timeout, limit := objectTimeout, MaxObject
	if lists {
		timeout, limit = listingTimeout, maxAnswer
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	req, err := http.NewRequestWithContext(ctx, method, x.target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, 0, fmt.Errorf("prepare %s: %w", method, err)
	}
	req.Header = header.Clone()
	req.Header.Set("User-Agent", userAgent)
	if x.account.Username != "" || x.account.Password != "" {
		req.SetBasicAuth(x.account.Username, x.account.Password)
	}
	resp, err := x.account.Transport.RoundTrip(req)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", method, err)
	}
	defer func() { _ = resp.Body.Close() }()
	x.answer = resp.Header

	// Xandikos refuses a write with 207.
	if resp.StatusCode/100 != 2 || resp.StatusCode == http.StatusMultiStatus && !lists {
		return nil, 0, failureOf(method, resp)
	}
	answer, err := readAtMost(resp.Body, limit)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", method, err)
	}
	if resp.StatusCode == http.StatusOK && isWebPage(resp.Header, answer) {
		return nil, 0, fmt.Errorf("%w: %s was answered with a web page", ErrNotCalDAV, method)
	}
	if lists {
		answer = bytes.Map(legalInXML, answer)
	}
	return answer, resp.StatusCode, nil
}

// isWebPage spots a proxy's sign-in or maintenance page, which says 200 to anything.
func isWebPage(header http.Header, body []byte) bool {
	return len(body) > 0 && strings.HasPrefix(header.Get("Content-Type"), "text/html")
}

func failureOf(method string, resp *http.Response) error {
	_, _ = io.CopyN(io.Discard, resp.Body, maxComplaint) // so that the connection can be used again
	offers := func(scheme string) bool {
		return slices.ContainsFunc(resp.Header.Values("WWW-Authenticate"), func(challenge string) bool {
			return strings.Contains(strings.ToLower(challenge), scheme)
		})
	}
	return &statusError{
		method: method, code: resp.StatusCode, retryAfter: retryAfter(resp.Header), digest: offers("digest ") && !offers("basic "),
	}
}

func readAtMost(body io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, int64(limit)+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("read the answer: %w", err)
	case len(data) > limit:
		return nil, ErrTooLarge
	}
	return data, nil
}

// legalInXML blanks what servers store and then cannot put into well-formed XML.
func legalInXML(r rune) rune {
	if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
		return ' '
	}
	return r
}

// resolve follows a reference that the server gave, if the password may go there.
func (a Account) resolve(from *url.URL, reference string) (*url.URL, error) {
	home, err := url.Parse(a.URL)
	if err != nil {
		return nil, ErrNotCalDAV
	}
	to, err := from.Parse(strings.TrimSpace(reference))
	if err != nil {
		return nil, ErrNotCalDAV
	}
	sameServer := to.Scheme == home.Scheme && strings.EqualFold(to.Host, home.Host)
	if !sameServer && (to.Scheme != "https" || !sameDomain(home.Hostname(), to.Hostname())) {
		return nil, fmt.Errorf("%w: %s://%s", ErrOtherHost, to.Scheme, to.Host)
	}
	return to, nil
}

// sameDomain accepts the configured host and what lies under it. It accepts a
// sibling only of a host named for the service, as p07-caldav.icloud.com is of
// caldav.icloud.com: under a dynamic DNS domain, a sibling is a stranger.
func sameDomain(configured, other string) bool {
	configured, other = strings.ToLower(configured), strings.ToLower(other)
	label, parent, _ := strings.Cut(configured, ".")
	if !slices.Contains([]string{"caldav", "dav", "www"}, label) || !strings.Contains(parent, ".") {
		parent = ""
	}
	domain := cmp.Or(parent, configured)
	return other == domain || strings.HasSuffix(other, "."+domain)
}
