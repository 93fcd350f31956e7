package davserver

import (
	"encoding/xml"
	"net/http"
	"net/url"
	"strings"
)

// reportRequest holds the fields of all three reports; its name says which it is.
type reportRequest struct {
	XMLName xml.Name
	selection

	Filter *compFilter `xml:"filter>comp-filter"` // calendar-query, RFC 4791 section 9.5
	Hrefs  []string    `xml:"DAV: href"`          // calendar-multiget, RFC 4791 section 9.10
	Token  string      `xml:"DAV: sync-token"`    // sync-collection, RFC 6578 section 6.1
	Limit  uint        `xml:"limit>nresults"`     // sync-collection; 0 is no limit
}

func (s *Server) report(w http.ResponseWriter, r *request) error {
	var asked reportRequest
	if err := decodeXML(r.body, &asked); err != nil {
		return err
	}
	if err := checkProperties(asked.Prop.Wanted); err != nil {
		return err
	}
	switch name := prefixed(asked.XMLName); {
	case name == "C:calendar-multiget":
		s.multiget(w, r, asked)
		return nil
	case name == "C:calendar-query" && r.target.kind >= calendarKind:
		return s.query(w, r, asked)
	case name == "D:sync-collection" && r.target.kind == calendarKind:
		return s.syncCollection(w, r, asked)
	}
	return violates("D:supported-report", "this resource has no report named %s", asked.XMLName.Local)
}

// multiget answers under each href as the client spelled it, since that is what it will look for.
func (s *Server) multiget(w http.ResponseWriter, r *request, asked reportRequest) {
	answer := startMultistatus(w)
	answered := map[string]bool{}
	for _, href := range asked.Hrefs {
		href = strings.TrimSpace(href)
		if !answered[href] {
			answered[href] = true
			s.addNamed(answer, r, asked.selection, href, objectName(r.URL, href))
		}
	}
	answer.end("")
}

// objectName is "", which no object has, when href is not in the calendar.
func objectName(base *url.URL, href string) string {
	link, err := base.Parse(href)
	if err != nil {
		return ""
	}
	target, _ := resolve(link.Path)
	return target.name
}
