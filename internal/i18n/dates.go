package i18n

import (
	"fmt"
	"strconv"
	"time"

	"pencil/internal/event"
)

const day = 24 * time.Hour

// weekday is the full name: "Saturday".
func (p *Printer) weekday(weekday time.Weekday) string {
	return p.Say("date.weekday_" + strconv.Itoa(int(weekday)))
}

func (p *Printer) shortWeekday(weekday time.Weekday) string {
	return p.Say("date.short_weekday_" + strconv.Itoa(int(weekday)))
}

func (p *Printer) month(month time.Month) string {
	return p.Say("date.month_" + strconv.Itoa(int(month)))
}

// Day is the date that t shows in its own location: "Sat, May 2". It has a
// year only where a reader at now could assume the wrong one.
func (p *Printer) Day(t, now time.Time) string {
	return p.day(t, needsYear(t, now))
}

func (p *Printer) day(t time.Time, withYear bool) string {
	return p.Say("date.day", "Weekday", p.shortWeekday(t.Weekday()), "Date", p.date(t, withYear))
}

func (p *Printer) date(t time.Time, withYear bool) string {
	if withYear {
		return p.Say("date.date_with_year", "Year", t.Year(), "Month", p.month(t.Month()), "Day", t.Day())
	}
	return p.Say("date.date", "Month", p.month(t.Month()), "Day", t.Day())
}

// needsYear also holds for the far end of this year: in December, "Jan 3" reads as next month.
func needsYear(t, now time.Time) bool {
	const longAgo, nearlyAYear = 183 * day, 330 * day
	now = now.In(t.Location())
	return t.Year() != now.Year() || now.Sub(t) > longAgo || t.Sub(now) > nearlyAYear
}

// Clock is the time of day that t shows in its own location: "10:00 AM". In the
// hour that a clock change repeats, it names the zone as well.
func (p *Printer) Clock(t time.Time) string {
	clock := p.digits(t)
	if p.twelveHour() {
		clock = p.Say("date.clock_12", "Digits", clock, "Afternoon", t.Hour() >= 12)
	}
	if happensTwice(t) {
		clock += t.Format(" MST")
	}
	return clock
}

func (p *Printer) twelveHour() bool { return p.Say("date.hours_on_clock") == "12" }

func (p *Printer) digits(t time.Time) string {
	if p.twelveHour() {
		return t.Format("3:04")
	}
	return fmt.Sprintf("%02d:%02d", t.Hour(), t.Minute())
}

func happensTwice(t time.Time) bool {
	_, offset := t.Zone()
	for _, nearby := range []time.Time{t.Add(-day), t.Add(day)} {
		_, other := nearby.Zone()
		twin := t.Add(time.Duration(offset-other) * time.Second)
		if other != offset && twin.Hour() == t.Hour() && twin.Minute() == t.Minute() {
			return true
		}
	}
	return false
}

// Moment is Day and Clock together: "Sat, May 2 · 10:00 AM".
func (p *Printer) Moment(t, now time.Time) string {
	return p.dayAndTime(p.Day(t, now), p.Clock(t))
}

func (p *Printer) dayAndTime(day, clock string) string {
	return p.Say("date.day_and_time", "Day", day, "Time", clock)
}

func (p *Printer) fromTo(from, to string) string {
	return p.Say("date.from_to", "From", from, "To", to)
}

// Span says when an event is, for a reader in zone: "Sat, May 2 · 10:00–11:00 AM".
func (p *Printer) Span(span event.Span, zone *time.Location, now time.Time) string {
	start, end := span.In(zone)
	last := lastInstant(start, end)
	withYear := needsYear(start, now) || needsYear(last, now)
	switch {
	case span.AllDay && !sameDate(start, last):
		return p.fromTo(p.day(start, withYear), p.day(last, withYear))
	case span.AllDay || sameDate(start, last) || overnight(start, end):
		return p.dayAndTime(p.Day(start, now), p.Clocks(span, zone))
	default:
		return p.fromTo(p.dayAndTime(p.day(start, withYear), p.Clock(start)), p.dayAndTime(p.day(end, withYear), p.Clock(end)))
	}
}

// Clocks is Span for a line that stands under its first day's heading:
// "10:00–11:00 AM", "All day", "10:00 PM – Sun 1:00 AM".
func (p *Printer) Clocks(span event.Span, zone *time.Location) string {
	start, end := span.In(zone)
	switch {
	case span.AllDay:
		return p.Say("date.all_day")
	case !end.After(start):
		return p.Clock(start)
	case sameDate(start, lastInstant(start, end)):
		return p.clockRange(start, end)
	case overnight(start, end):
		return p.fromTo(p.Clock(start), p.Say("date.weekday_and_time", "Weekday", p.shortWeekday(end.Weekday()), "Time", p.Clock(end)))
	default:
		return p.fromTo(p.Clock(start), p.Moment(end, start))
	}
}

// clockRange says AM or PM once when it holds for both ends.
func (p *Printer) clockRange(start, end time.Time) string {
	from := p.Clock(start)
	if sameDate(start, end) && start.Hour()/12 == end.Hour()/12 && !happensTwice(start) {
		from = p.digits(start)
	}
	return p.Say("date.clock_range", "From", from, "To", p.Clock(end))
}

// lastInstant keeps an event that ends at midnight out of the next day.
func lastInstant(start, end time.Time) time.Time {
	if end.After(start) {
		return end.Add(-time.Nanosecond)
	}
	return start
}

func sameDate(a, b time.Time) bool { return a.Year() == b.Year() && a.YearDay() == b.YearDay() }

func overnight(start, end time.Time) bool { return end.Sub(start) < day }

// length writes a duration to the minute: "1 hour 30 minutes", "2 days". One
// that is shorter than a minute is written in seconds.
func (p *Printer) length(length time.Duration) string {
	length = length.Abs().Round(time.Second)
	if length > 0 && length < time.Minute {
		return p.Say("date.seconds", "Count", int(length/time.Second))
	}
	length = length.Round(time.Minute)
	var text string
	add := func(part string) {
		if text != "" {
			part = p.Say("date.length_parts", "Larger", text, "Smaller", part)
		}
		text = part
	}
	if length >= day {
		add(p.Say("date.days", "Count", int(length/day)))
	}
	if hours := int(length % day / time.Hour); hours > 0 {
		add(p.Say("date.hours", "Count", hours))
	}
	if minutes := int(length % time.Hour / time.Minute); minutes > 0 || text == "" {
		add(p.Say("date.minutes", "Count", minutes))
	}
	return text
}
