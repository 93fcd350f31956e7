package davserver

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"net/http"
	"strings"
)

const (
	xmlType    = "application/xml; charset=utf-8"
	namespaces = `xmlns:D="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav" ` +
		`xmlns:S="http://calendarserver.org/ns/" xmlns:A="http://apple.com/ns/ical/"`
)

// prefixed spells a name as this package does, such as "D:getetag". It is "" in any other namespace.
func prefixed(name xml.Name) string {
	switch name.Space {
	case "DAV:":
		return "D:" + name.Local
	case "urn:ietf:params:xml:ns:caldav":
		return "C:" + name.Local
	case "http://calendarserver.org/ns/":
		return "S:" + name.Local
	case "http://apple.com/ns/ical/":
		return "A:" + name.Local
	}
	return ""
}

// element wraps XML that is already escaped.
func element(name, inner string) string {
	if inner == "" {
		return "<" + name + "/>"
	}
	return "<" + name + ">" + inner + "</" + name + ">"
}

// echo is an empty element with a name that a client sent.
func echo(name xml.Name) string {
	if strings.Contains(name.Local, ":") { // Go's decoder lets ":a" through, which no prefix can precede
		return ""
	}
	if known := prefixed(name); known != "" {
		return element(known, "")
	}
	if name.Space == "" {
		return element(name.Local, "")
	}
	return "<X:" + name.Local + ` xmlns:X="` + escape(name.Space) + `"/>`
}

// escape also replaces the control characters that XML cannot carry, so that one
// object never spoils an answer.
func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

func hrefElement(href string) string { return element("D:href", escape(href)) }

func statusElement(status int) string {
	return element("D:status", fmt.Sprintf("HTTP/1.1 %d %s", status, http.StatusText(status)))
}

// propstat is empty when there are no properties.
func propstat(status int, properties string) string {
	if properties == "" {
		return ""
	}
	return element("D:propstat", element("D:prop", properties)+statusElement(status))
}

func decodeXML(body []byte, into any) error {
	if bytes.Count(body, []byte("<"))+bytes.Count(body, []byte("=")) > maxMarkup {
		return refuse(http.StatusRequestEntityTooLarge, "a request may have at most %d tags and attributes", maxMarkup)
	}
	if err := xml.NewDecoder(bytes.NewReader(body)).Decode(into); err != nil {
		return refuse(http.StatusBadRequest, "the request's XML cannot be used: %v", err)
	}
	return nil
}

// multistatus streams a 207 answer (RFC 4918 section 13). A write fails only
// when the client has gone, and then there is nobody to tell.
type multistatus struct{ w http.ResponseWriter }

func startMultistatus(w http.ResponseWriter) multistatus {
	w.Header().Set("Content-Type", xmlType)
	w.WriteHeader(http.StatusMultiStatus)
	fmt.Fprint(w, xml.Header, "<D:multistatus ", namespaces, ">\n")
	return multistatus{w}
}

func (m multistatus) add(href, inner string) {
	fmt.Fprint(m.w, "<D:response>", hrefElement(href), inner, "</D:response>\n")
}

func (m multistatus) end(trailer string) { fmt.Fprint(m.w, trailer, "</D:multistatus>\n") }
