package extract

import (
	"cmp"
	"strconv"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/ics"
	"pencil/internal/intake/document"
)

// readCalendar reads an iCalendar file. Guests, organisers and alarms have no place in
// event.Details, so they end here.
func (s *source) readCalendar(blob document.Blob) {
	file, err := ics.Read(blob.Data, s.Now.Location())
	if err != nil {
		s.note(err)
	}
	switch file.Method {
	case "REQUEST", "CANCEL":
		s.rendered[blob.Mail] = s.rendered[blob.Mail] || len(file.Entries) > 0
	case "REPLY", "COUNTER", "DECLINECOUNTER", "REFRESH": // a guest's answer changes no event
		s.rendered[blob.Mail] = true
		return
	}
	for _, problem := range file.Problems {
		s.note(fault.New(fault.Invalid, "intake.bad_entry",
			"Name", blob.Part, "Line", strconv.Itoa(problem.Line), "Title", clip(problem.Title, maxField)))
	}
	for _, entry := range file.Entries {
		d := finding.Draft{UID: entry.UID, Sequence: entry.Sequence, By: finding.ByCalendar, Where: finding.Where{Part: blob.Part}}
		if !entry.Partial {
			s.add(fromCalendar(d, entry.Details, entry.Cancelled || file.Method == "CANCEL"))
			continue
		}
		for _, x := range entry.Details.Exceptions {
			d.Occurrence = x.Occurrence
			if x.Skipped {
				x.Facts = entry.Details.Facts
				x.Facts.Span.Start, x.Facts.Span.End = x.Occurrence.Start(), x.Occurrence.Start().Add(x.Facts.Span.Length())
			}
			s.add(fromCalendar(d, event.Details{Facts: x.Facts, Zone: entry.Details.Zone}, x.Skipped || file.Method == "CANCEL"))
		}
	}
}

// fromCalendar completes a draft. Whether an invitation is new or moves an event is for its UID to say.
func fromCalendar(d finding.Draft, details event.Details, cancelled bool) finding.Draft {
	d.Quote = dotted(details.Title, startAsGiven(details))
	if cancelled {
		d.Quote = dotted("CANCELLED", d.Quote)
		d.Intent, d.Details.Title, d.Was = finding.Cancel, details.Title, &details.Span
		return d
	}
	details.Title, details.Notes = cmp.Or(details.Title, d.Where.Part), cut(details.Notes, maxNotesText)
	for i := range details.Exceptions {
		details.Exceptions[i].Facts.Notes = cut(details.Exceptions[i].Facts.Notes, maxNotesText)
	}
	d.Intent, d.Details, d.Timed = finding.Announce, details, !details.Span.AllDay
	return d
}

// startAsGiven is an entry's start on its own clock, so that a card shows what it was converted from.
func startAsGiven(details event.Details) string {
	if details.Span.AllDay {
		return details.Span.Start.Format(time.DateOnly)
	}
	zone, err := time.LoadLocation(details.Zone)
	if err != nil {
		zone = time.UTC
	}
	return details.Span.Start.In(zone).Format("2006-01-02 15:04 ") + zone.String()
}
