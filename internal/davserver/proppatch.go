package davserver

import (
	"encoding/xml"
	"net/http"
	"slices"
	"strings"

	"pencil/store"
)

const propertySetting = "dav.property."

// settable are the calendar's properties that a client may store. All are plain text.
var settable = []string{
	"D:displayname", "A:calendar-color", "A:calendar-order", "C:calendar-description", "C:calendar-timezone",
	"C:default-alarm-vevent-date", "C:default-alarm-vevent-datetime",
}

// proppatchRequest is RFC 4918 section 14.19. Its instructions apply in order.
type proppatchRequest struct {
	XMLName      xml.Name `xml:"DAV: propertyupdate"`
	Instructions []struct {
		XMLName xml.Name
		Prop    struct {
			Edits []propertyElement `xml:",any"`
		} `xml:"DAV: prop"`
	} `xml:",any"`
}

// edits gives a property that is to be removed no value.
func (p proppatchRequest) edits() []propertyElement {
	var edits []propertyElement
	for _, instruction := range p.Instructions {
		for _, edit := range instruction.Prop.Edits {
			edit.Value = strings.TrimSpace(edit.Value)
			if prefixed(instruction.XMLName) == "D:remove" {
				edit.Value = ""
			}
			edits = append(edits, edit)
		}
	}
	return edits
}

// proppatch makes all of a request's edits, or none.
func (s *Server) proppatch(w http.ResponseWriter, r *request) error {
	var update proppatchRequest
	if err := decodeXML(r.body, &update); err != nil {
		return err
	}
	edits := update.edits()
	if len(edits) == 0 {
		return refuse(http.StatusBadRequest, "the request names no property")
	}
	if err := checkProperties(edits); err != nil {
		return err
	}
	var allowed, forbidden, tooLong string
	for _, edit := range edits {
		switch {
		case r.target.kind != calendarKind || !slices.Contains(settable, prefixed(edit.XMLName)):
			forbidden += echo(edit.XMLName)
		case len(edit.Value) > maxValueBytes:
			tooLong += echo(edit.XMLName)
		default:
			allowed += echo(edit.XMLName)
		}
	}
	outcome := propstat(http.StatusForbidden, forbidden) + propstat(http.StatusInsufficientStorage, tooLong)
	if outcome != "" {
		outcome += propstat(http.StatusFailedDependency, allowed)
	} else {
		if err := s.db.Update(r.Context(), func(tx *store.Tx) error { return saveProperties(tx, edits) }); err != nil {
			return err
		}
		outcome = propstat(http.StatusOK, allowed)
	}
	answer := startMultistatus(w)
	answer.add(r.target.href(), outcome)
	answer.end("")
	return nil
}

func saveProperties(tx *store.Tx, edits []propertyElement) error {
	for _, edit := range edits {
		if err := tx.SetSetting(propertySetting+prefixed(edit.XMLName), edit.Value); err != nil {
			return err
		}
	}
	return nil
}
