package davserver

import (
	"encoding/xml"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"pencil/internal/davdata"
	"pencil/store"
)

const objectType = "text/calendar; charset=utf-8"

// properties maps a resource's prefixed property names to their XML content.
type properties map[string]string

// selection is the part of a PROPFIND or REPORT that says which properties are
// wanted (RFC 4918 section 14.20). Naming none asks for all.
type selection struct {
	NamesOnly *struct{} `xml:"DAV: propname"`
	Prop      struct {
		Wanted []propertyElement `xml:",any"`
	} `xml:"DAV: prop"`
}

// propertyElement is a property in a request. Only a PROPPATCH gives it a value.
type propertyElement struct {
	XMLName xml.Name
	Value   string `xml:",chardata"`
}

// checkProperties bounds the answer, which repeats every name for every resource.
func checkProperties(named []propertyElement) error {
	switch {
	case len(named) > maxProperties:
		return refuse(http.StatusBadRequest, "a request may name at most %d properties", maxProperties)
	case slices.ContainsFunc(named, func(p propertyElement) bool { return len(p.XMLName.Space)+len(p.XMLName.Local) > maxNameBytes }):
		return refuse(http.StatusBadRequest, "a property's name and namespace may have at most %d bytes", maxNameBytes)
	}
	return nil
}

func (s selection) wantsData() bool {
	for _, wanted := range s.Prop.Wanted {
		if prefixed(wanted.XMLName) == "C:calendar-data" {
			return true
		}
	}
	return false
}

// pick returns the propstat elements for a resource that has these properties.
func (s selection) pick(has properties) string {
	var found, missing strings.Builder
	if len(s.Prop.Wanted) == 0 {
		for _, name := range slices.Sorted(maps.Keys(has)) {
			if s.NamesOnly != nil {
				has[name] = ""
			}
			found.WriteString(element(name, has[name]))
		}
	}
	for _, wanted := range s.Prop.Wanted {
		name := prefixed(wanted.XMLName)
		if value, ok := has[name]; ok {
			found.WriteString(element(name, value))
		} else {
			missing.WriteString(echo(wanted.XMLName))
		}
	}
	return propstat(http.StatusOK, found.String()) + propstat(http.StatusNotFound, missing.String())
}

const (
	principalHref = "<D:href>" + principalPath + "</D:href>"

	mayRead = "<D:privilege><D:read/></D:privilege><D:privilege><D:read-current-user-privilege-set/></D:privilege>"
	// Clients differ on whether they look for DAV:write or for its parts.
	mayWrite = mayRead + "<D:privilege><D:write/></D:privilege>" +
		"<D:privilege><D:write-content/></D:privilege><D:privilege><D:write-properties/></D:privilege>" +
		"<D:privilege><D:bind/></D:privilege><D:privilege><D:unbind/></D:privilege>"

	calendarReports = "<D:supported-report><D:report><C:calendar-query/></D:report></D:supported-report>" +
		"<D:supported-report><D:report><C:calendar-multiget/></D:report></D:supported-report>" +
		"<D:supported-report><D:report><D:sync-collection/></D:report></D:supported-report>"
)

func (s selection) pickObject(o davdata.Object) string {
	has := properties{
		"D:resourcetype":               "",
		"D:getetag":                    `"` + o.ETag + `"`,
		"D:getcontenttype":             objectType + "; component=VEVENT",
		"D:getcontentlength":           strconv.Itoa(o.Size),
		"D:getlastmodified":            o.Modified.UTC().Format(http.TimeFormat),
		"D:current-user-principal":     principalHref,
		"D:current-user-privilege-set": mayWrite,
	}
	if s.wantsData() {
		has["C:calendar-data"] = forXML(o.Data)
	}
	return s.pick(has)
}

func collectionProperties(tx *store.Tx, of kind) (properties, error) {
	has := properties{
		"D:resourcetype":               "<D:collection/>",
		"D:displayname":                "Pencil",
		"D:owner":                      principalHref,
		"D:current-user-principal":     principalHref,
		"D:principal-URL":              principalHref,
		"D:principal-collection-set":   hrefElement(Prefix),
		"D:current-user-privilege-set": mayRead,
		"D:supported-report-set":       "",
		"C:calendar-home-set":          hrefElement(homeSetPath),
	}
	switch of {
	case principalKind:
		has["D:resourcetype"] += "<D:principal/>"
		has["C:calendar-user-address-set"] = principalHref
	case calendarKind:
		return has, addCalendarProperties(tx, has)
	}
	return has, nil
}

func addCalendarProperties(tx *store.Tx, has properties) error {
	latest, err := tx.DAVChange(newest)
	if err != nil {
		return err
	}
	maps.Copy(has, properties{
		"D:resourcetype":                     "<D:collection/><C:calendar/>",
		"D:current-user-privilege-set":       mayWrite,
		"D:supported-report-set":             calendarReports,
		"D:sync-token":                       tokenAt(latest).String(),
		"S:getctag":                          tokenAt(latest).String(),
		"C:supported-calendar-component-set": `<C:comp name="VEVENT"/>`,
		"C:supported-calendar-data":          `<C:calendar-data content-type="text/calendar" version="2.0"/>`,
		"C:max-resource-size":                strconv.Itoa(maxObjectBytes),
	})
	for _, name := range settable {
		value, err := tx.Setting(propertySetting + name)
		if err != nil {
			return err
		}
		if value != "" {
			has[name] = escape(value)
		}
	}
	return nil
}
