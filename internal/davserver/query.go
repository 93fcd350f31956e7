package davserver

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/emersion/go-ical"

	"pencil/internal/davdata"
	"pencil/internal/ics"
	"pencil/store"
)

// query is RFC 4791 section 7.8. Series are matched by their occurrences and
// sent whole, even to a client that asks for them expanded.
func (s *Server) query(w http.ResponseWriter, r *request, asked reportRequest) error {
	filter := asked.Filter
	if err := checkFilter(filter); err != nil {
		return err
	}
	zone := s.zone()
	candidates, err := store.Read(r.Context(), s.db, func(tx *store.Tx) ([]davdata.Object, error) {
		return readCandidates(tx, r.target, filter.eventRange())
	})
	if err != nil {
		return err
	}
	answer := startMultistatus(w)
	for _, candidate := range candidates {
		switch object, err := s.load(r.Context(), candidate.Name); {
		case errors.Is(err, errNoObject): // deleted since it was listed
		case err != nil:
			s.abort(r, err)
		case passes(object.Data, filter, zone):
			answer.add(objectHref(object.Name), asked.pickObject(object))
		}
	}
	answer.end("")
	return nil
}

func checkFilter(filter *compFilter) error {
	switch {
	case filter == nil || !strings.EqualFold(filter.Name, ical.CompCalendar):
		return violates("C:valid-filter", "a query needs a filter on VCALENDAR")
	case filter.size() > maxFilters:
		return violates("C:supported-filter", "a query may have at most %d filters", maxFilters)
	}
	if window := filter.eventRange(); window != nil {
		if from, to := window.bounds(); to.Before(from) {
			return violates("C:valid-filter", "the time range ends before it starts")
		}
	}
	return nil
}

func readCandidates(tx *store.Tx, target resource, window *timeRange) ([]davdata.Object, error) {
	switch {
	case target.kind == objectKind:
		object, err := existing(head(tx, davdata.Filter{Name: target.name}))
		return []davdata.Object{object}, err
	case window != nil:
		from, to := window.bounds()
		return tx.DAVObjects(davdata.Filter{From: from, To: to})
	}
	return tx.DAVObjects(davdata.Filter{})
}

// passes includes the object when in doubt.
func passes(data []byte, filter *compFilter, zone *time.Location) bool {
	calendar, err := ical.NewDecoder(decodable(data)).Decode()
	return err != nil || filter.matches([]*ical.Component{calendar.Component}, occurrencesOf(data, zone))
}

// occurrencesOf says yes when in doubt.
func occurrencesOf(data []byte, zone *time.Location) occurs {
	return func(from, to time.Time) bool {
		file, err := ics.Read(data, zone)
		if err != nil || len(file.Entries) != 1 {
			return true
		}
		// A range may have no end, so only its first month is expanded.
		details, soon := file.Entries[0].Details, from.AddDate(0, 1, 0)
		if to.Before(soon) {
			soon = to
		}
		if found, err := ics.Expand(details, from, soon, zone); err != nil || len(found) > 0 {
			return true
		}
		if soon.Equal(to) {
			return false
		}
		next, found := ics.Next(details, from, zone)
		return found && next.Span.Overlaps(from, to, zone)
	}
}
