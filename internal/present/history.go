package present

import (
	"cmp"
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
)

// Record tells one change in a sentence: "Sam said yes to “Costco run” (Sat, May 2 · 10:00–11:00 AM)."
func (r Reader) Record(record event.Record) string {
	was := cmp.Or(record.Was, &record.Facts)
	return r.Say("show.did_"+deed(record),
		"Who", cmp.Or(r.Home.Name(record.By), "Pencil"), "Whom", r.Home.Name(record.Facts.People.Responsible),
		"Title", clip(r.Title(record.Facts), maxListTitle), "When", r.dates(record, record.Facts.Span), "Was", r.dates(record, was.Span))
}

// deed picks the sentence for a record.
func deed(record event.Record) string {
	people := record.Facts.People
	moves := record.Was != nil && !record.Was.Span.Equal(record.Facts.Span)
	switch action := record.Action; {
	case record.Removes && (action == event.Confirm || action == event.Split):
		return string(event.Cancel)
	case record.Removes && action == event.Edit:
		return string(event.Delete)
	case action == event.Proposed && record.By == 0:
		return "find"
	case action == event.HandOver && people.Responsible == record.By:
		return "offer_to_take"
	case action == event.HandOver, action == event.Proposed && record.To == event.NeedsConfirmation:
		if people.Responsible == 0 {
			return "ask_anyone"
		}
		return "ask"
	case record.To == event.Confirmed && (action == event.Decline || action == event.Withdraw):
		return string(event.Keep)
	case action == event.Release && record.To.Closed():
		return "release_unbooked"
	case action == event.Release && people.NeedsCover:
		return "release_cover"
	case action == event.Expiry && people.NeedsCover:
		return "expire_cover"
	case record.To == event.Confirmed && action == event.Expiry:
		return "expire_change"
	case moves && (action == event.Modify || action == event.Reschedule):
		return "propose_move"
	case moves && action == event.Confirm:
		return "move"
	case moves && action == event.Edit:
		return "edit_move"
	case action == event.Reschedule:
		return string(event.Modify)
	}
	return string(record.Action)
}

func (r Reader) dates(record event.Record, span event.Span) string {
	if record.Occurrence == event.Whole || record.Scope == event.One {
		return r.When(span)
	}
	return r.Say("show.dates_"+string(cmp.Or(record.Scope, event.All)), "When", r.When(span))
}

// RecordIcon is the badge for what a change did.
func RecordIcon(record event.Record) string {
	switch {
	case record.Action == event.Expiry:
		return "⌛"
	case record.Action == event.No:
		return Icon(event.Declined)
	case record.Action == event.Undo:
		return "↩️"
	case record.Action == event.Release:
		return "⚠"
	case deed(record) == string(event.Cancel), deed(record) == string(event.Delete):
		return Icon(event.Cancelled)
	case record.Action == event.Edit:
		return "📅"
	}
	return Icon(record.To)
}

// History words records under the days on which they were made.
func (r Reader) History(records []event.Record) []Line {
	lines := make([]Line, len(records))
	for i, record := range records {
		at := record.At.In(r.Home.Zone)
		text := Dotted(r.Clock(at), r.Record(record))
		if record.Source == event.FromWeb || record.Source == event.FromMail {
			text = Dotted(text, r.Say("show.source_"+string(record.Source)))
		}
		lines[i] = Line{Heading: r.heading(at), Text: text, Event: record.Event, Version: record.Version}
	}
	return lines
}

// Notice words a nudge, a reminder or the like about an event that has these facts.
func (r Reader) Notice(kind outbox.Kind, notice outbox.Notice, facts event.Facts) string {
	title, when := clip(r.Title(facts), maxListTitle), r.When(facts.Span)
	switch kind {
	case outbox.Reminder:
		return "⏰ " + Dotted(r.reminder(title, facts), clip(facts.Location, 200), r.forWhom(facts.People))
	case outbox.OutOfTouch:
		return "📵 " + r.Say("show.out_of_touch", "Title", title, "Who", cmp.Or(r.Home.Name(notice.About), r.Say("show.anyone")))
	case outbox.Overruled:
		fields := make([]string, len(notice.Fields))
		for i, field := range notice.Fields {
			fields[i] = r.Say("show.field_" + string(field))
		}
		return "⚠ " + r.Say("show.overruled", "Title", title, "When", when, "Fields", fields)
	}
	return "👋 " + r.Say("show.nudge", "Title", title, "When", when)
}

func (r Reader) reminder(title string, facts event.Facts) string {
	start := facts.Span.Start.In(r.Home.Zone)
	left := start.Sub(r.Now).Round(time.Minute)
	switch {
	case left <= 0:
		return r.Say("show.reminder_now", "Title", title, "Time", r.Clock(start))
	case sameDay(start, r.Now):
		return r.Say("show.reminder", "Title", title, "Time", r.Clock(start), "Left", left)
	}
	return r.Say("show.reminder", "Title", title, "Time", r.Moment(start, r.Now), "Left", left)
}
