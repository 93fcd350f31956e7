package extract

import (
	"cmp"
	"encoding/json"
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/i18n"
	"pencil/internal/intake/document"
)

// thing is a schema.org object. Any of its values may be text, an object or a list of either.
type thing map[string]any

func (s *source) readLinkedData(blob document.Blob) {
	var root any
	before := len(s.Drafts) + s.Past
	if json.Unmarshal(blob.Data, &root) == nil {
		s.searchThings(root, blob)
	}
	if blob.Alone && len(s.Drafts)+s.Past == before { // otherwise the text around it says the same
		s.note(fault.New(fault.Invalid, "intake.no_linked_event", "Name", blob.Part))
	}
}

// searchThings reads the events and reservations in a value, however they are wrapped.
func (s *source) searchThings(value any, blob document.Blob) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			s.searchThings(item, blob)
		}
	case map[string]any:
		if d, found := s.readThing(value); found {
			d.By, d.Where = finding.ByJSONLD, finding.Where{Part: blob.Part}
			s.rendered[blob.Mail] = s.rendered[blob.Mail] || strings.HasSuffix(thing(value).kind(), "Reservation")
			s.add(d)
			return
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			s.searchThings(value[key], blob)
		}
	}
}

func (s *source) readThing(t thing) (d finding.Draft, found bool) {
	subject := t
	if strings.HasSuffix(t.kind(), "Reservation") {
		subject = t.part("reservationFor")
	}
	facts, start, end := describeThing(t, subject, i18n.For(s.Locale))
	if facts.Span, found = s.spanOf(start, end); !found || facts.Title == "" {
		return d, false
	}
	d = finding.Draft{Intent: finding.Announce, Details: event.Details{Facts: facts}, Timed: !facts.Span.AllDay}
	d.Quote = dotted(facts.Title, start)
	// The legs of a journey share a number, so what is booked is part of the identity.
	if number := cmp.Or(t.text("reservationNumber"), t.text("reservationId")); number != "" {
		d.UID = "reservation:" + number + ":" + facts.Title
	}
	status := t.text("reservationStatus") + subject.text("eventStatus")
	if strings.Contains(status, "Cancelled") || strings.Contains(status, "Postponed") {
		d.Intent, d.Details, d.Was = finding.Cancel, event.Details{Facts: event.Facts{Title: facts.Title}}, &facts.Span
		d.Quote = dotted(lastName(status), d.Quote)
	} else if was, moved := s.spanOf(subject.text("previousStartDate"), ""); moved {
		d.Intent, d.Was = finding.Move, &was
	}
	return d, true
}

// describeThing returns the title and place of an event or a reservation, and its times as written.
func describeThing(t, subject thing, words *i18n.Printer) (facts event.Facts, start, end string) {
	facts = event.Facts{Title: subject.text("name"), Location: subject.place()}
	switch kind := t.kind(); kind {
	case "FlightReservation", "TrainReservation", "BusReservation", "BoatReservation":
		from := subject.part("departureAirport", "departureStation", "departureBusStop", "departureBoatTerminal")
		to := subject.part("arrivalAirport", "arrivalStation", "arrivalBusStop", "arrivalBoatTerminal")
		number := cmp.Or(subject.text("flightNumber"), subject.text("trainNumber"), subject.text("busNumber"))
		if airline := subject.part("airline", "provider").text("iataCode"); !strings.HasPrefix(number, airline) {
			number = airline + number
		}
		facts.Title = words.Say("intake.title_"+strings.ToLower(strings.TrimSuffix(kind, "Reservation")),
			"Number", number, "From", cmp.Or(from.text("iataCode"), from.text("name")), "To", cmp.Or(to.text("iataCode"), to.text("name")))
		facts.Location = from.text("name")
		return facts, subject.text("departureTime"), subject.text("arrivalTime")
	case "LodgingReservation":
		facts.Transparent = true
		return facts, cmp.Or(t.text("checkinTime"), t.text("checkinDate")), cmp.Or(t.text("checkoutTime"), t.text("checkoutDate"))
	case "RentalCarReservation", "TaxiReservation":
		facts.Title, facts.Location = words.Say("intake.title_pickup", "Name", facts.Title), t.part("pickupLocation").address()
		return facts, t.text("pickupTime"), ""
	case "FoodEstablishmentReservation":
		return facts, t.text("startTime"), t.text("endTime")
	}
	kind := subject.kind()
	if !strings.HasSuffix(kind, "Event") && !slices.Contains([]string{"Festival", "Hackathon", "CourseInstance"}, kind) {
		return facts, "", ""
	}
	return facts, subject.text("startDate"), subject.text("endDate")
}

// spanOf reads two ISO 8601 values. Without an end it lasts an hour, or the day.
func (s *source) spanOf(start, end string) (span event.Span, ok bool) {
	from, allDay, ok := readISO(start, s.Now.Location())
	to, endsOnDay, hasEnd := readISO(end, from.Location())
	switch {
	case allDay && (!hasEnd || to.Before(from)):
		return event.Days(from, from.AddDate(0, 0, 1)), ok
	case allDay:
		return event.Days(from, to.AddDate(0, 0, 1)), ok
	case hasEnd && endsOnDay && to.After(from):
		to = to.AddDate(0, 0, 1)
	case !hasEnd || !to.After(from):
		to = from.Add(time.Hour)
	}
	return event.Span{Start: from.UTC(), End: to.UTC()}, ok
}

func readISO(text string, zone *time.Location) (at time.Time, dateOnly, ok bool) {
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly,
	} {
		if at, err := time.ParseInLocation(layout, text, zone); err == nil {
			return at.Truncate(time.Second), layout == time.DateOnly, at.Year() < 2200
		}
	}
	return time.Time{}, false, false
}

func firstOf(value any) any {
	if list, is := value.([]any); is && len(list) > 0 {
		return list[0]
	}
	return value
}

func (t thing) text(key string) string {
	switch value := firstOf(t[key]).(type) {
	case string:
		return strings.TrimSpace(html.UnescapeString(value))
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

// part returns the object under the first key that has one. Text stands for an object of that name.
func (t thing) part(keys ...string) thing {
	for _, key := range keys {
		switch value := firstOf(t[key]).(type) {
		case map[string]any:
			return value
		case string:
			return thing{"name": value}
		}
	}
	return nil
}

func (t thing) kind() string { return lastName(t.text("@type")) }

// lastName is a term without its "https://schema.org/".
func lastName(term string) string { return term[strings.LastIndexAny(term, "/:")+1:] }

// place is where an event is, or the address of a hotel or a restaurant.
func (t thing) place() string {
	if location := t.part("location"); location != nil {
		return location.address()
	}
	return thing{"address": t["address"]}.address()
}

func (t thing) address() string {
	address := t.part("address")
	parts := []string{t.text("name"), address.text("name"), address.text("streetAddress"), address.text("addressLocality")}
	return strings.Join(slices.Compact(slices.DeleteFunc(parts, func(part string) bool { return part == "" })), ", ")
}
