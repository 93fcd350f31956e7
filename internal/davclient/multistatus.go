package davclient

import (
	"context"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// multistatus is RFC 4918 section 14.16, with the token of RFC 6578. It is
// read here because go-webdav gives up on a whole answer over one odd href,
// ETag or object, and hides an object's bytes.
type multistatus struct {
	XMLName   xml.Name   `xml:"DAV: multistatus"`
	Responses []response `xml:"response"`
	SyncToken string     `xml:"sync-token"`
}

// response is RFC 4918 section 14.24.
type response struct {
	Href      string `xml:"href"`
	Status    string `xml:"status"`
	Propstats []struct {
		Status string     `xml:"status"`
		Prop   properties `xml:"prop"`
	} `xml:"propstat"`
}

type properties struct {
	ETag     string    `xml:"getetag"`
	Data     string    `xml:"calendar-data"`          // RFC 4791 section 9.6
	Home     []string  `xml:"calendar-home-set>href"` // RFC 4791 section 6.2.1
	Calendar *struct{} `xml:"resourcetype>calendar"`  // RFC 4791 section 4.2
}

// found returns the properties that the server has for the resource.
func (r response) found() properties {
	for _, propstat := range r.Propstats {
		if statusCode(propstat.Status) == http.StatusOK {
			return propstat.Prop
		}
	}
	return properties{}
}

// statusCode reads a line such as "HTTP/1.1 404 Not Found". No line is zero.
func statusCode(line string) int {
	fields := strings.Fields(line)
	if len(fields) < 2 {
		return 0
	}
	code, _ := strconv.Atoi(fields[1])
	return code
}

// splitHref returns the decoded folder and last segment of an href. A bare "%"
// stands for itself, and an escaped "/" stays inside its segment.
func splitHref(href string) (folder, name string) {
	href = strings.TrimSpace(href)
	if _, rest, absolute := strings.Cut(href, "://"); absolute && !strings.HasPrefix(href, "/") {
		_, href, _ = strings.Cut(rest, "/")
		href = "/" + href
	}
	cut := strings.LastIndex(href, "/") + 1
	return unescape(href[:cut]), unescape(href[cut:])
}

func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

const namespaces = ` xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav"`

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

func xmlHeader() http.Header {
	return http.Header{"Content-Type": {"application/xml; charset=utf-8"}}
}

func (x *exchange) propfind(ctx context.Context, depth, props string) (multistatus, error) {
	return x.ask(ctx, methodPropfind, depth, `<propfind`+namespaces+`><prop>`+props+`</prop></propfind>`)
}

func (x *exchange) ask(ctx context.Context, method, depth, body string) (multistatus, error) {
	header := xmlHeader()
	header.Set("Depth", depth)
	answer, code, err := x.send(ctx, method, header, []byte(xml.Header+body))
	if err != nil {
		return multistatus{}, err
	}
	if code != http.StatusMultiStatus {
		return multistatus{}, fmt.Errorf("%w: %s answered %d", ErrNotCalDAV, method, code)
	}
	var status multistatus
	if err := xml.Unmarshal(answer, &status); err != nil {
		return multistatus{}, fmt.Errorf("read the answer to %s: %w", method, err)
	}
	return status, nil
}

// describe returns some properties of the target itself.
func (x *exchange) describe(ctx context.Context, props string) (properties, error) {
	status, err := x.propfind(ctx, "0", props)
	if err != nil {
		return properties{}, err
	}
	if len(status.Responses) == 0 {
		return properties{}, fmt.Errorf("%w: the answer is empty", ErrNotCalDAV)
	}
	own := status.Responses[0]
	if code := statusCode(own.Status); code >= http.StatusBadRequest {
		return properties{}, &statusError{method: methodPropfind, code: code}
	}
	return own.found(), nil
}
