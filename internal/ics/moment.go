package ics

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/emersion/go-ical"

	"pencil/internal/event"
	"pencil/internal/fault"
)

const onwardParam = ";RANGE=THISANDFUTURE"

// moment is a date or time as a property gives it.
type moment struct {
	wall      time.Time
	form      form
	zone      zone   // UTC for a date
	tzid      string // as written
	onward    bool   // of a RECURRENCE-ID
	periodEnd string // of an RDATE: what follows the slash
}

func (m moment) instant() time.Time { return m.zone.place(m.wall) }

// plus returns the instant that lies a DURATION after m.
func (m moment) plus(duration string) (time.Time, bool) {
	days, rest, ok := parseDuration(duration)
	return m.zone.place(m.wall.AddDate(0, 0, days)).Add(rest), ok
}

func errBadTime(name, value string) error {
	return fault.New(fault.Invalid, "ics.bad_time", "Property", name, "Value", excerpt(value))
}

// readMoments reads lines that each hold a list. Floating times are in zone.
func (o *object) readMoments(lines []line, floating zone) ([]moment, error) {
	var moments []moment
	for _, l := range lines {
		params, ok := l.params()
		if !ok {
			return nil, errBadTime(l.name, l.text)
		}
		tzid := cleanText(strings.Join(params.Values(ical.ParamTimezoneID), ","))
		onward := strings.EqualFold(params.Get(ical.ParamRange), "THISANDFUTURE")
		for value := range strings.FieldsFuncSeq(l.value(), func(r rune) bool { return r == ',' || r == ' ' || r == '\t' }) {
			m := moment{zone: utc, onward: onward}
			value, m.periodEnd, _ = strings.Cut(value, "/")
			if m.wall, m.form, ok = parseWall(value); !ok || m.wall.Year() < 2 {
				return nil, errBadTime(l.name, l.value())
			}
			if m.form == formLocal {
				m.tzid, m.zone = tzid, o.zoneFor(tzid, floating)
			}
			if moments = append(moments, m); len(moments) > maxDates {
				return nil, errTooManyExceptions()
			}
		}
	}
	return moments, nil
}

func (o *object) readMoment(l line, floating zone) (moment, error) {
	moments, err := o.readMoments([]line{l}, floating)
	if err != nil {
		return moment{}, err
	}
	if len(moments) != 1 {
		return moment{}, errBadTime(l.name, l.value())
	}
	return moments[0], nil
}

func (o *object) zoneFor(tzid string, floating zone) zone {
	if tzid == "" {
		return floating
	}
	z, known := o.zones.find(tzid)
	if !known {
		o.warn("ics.unknown_zone", "Zone", excerpt(tzid))
		return o.zones.floating
	}
	return z
}

func (o *object) readFacts(c *component, start moment) (event.Facts, error) {
	text := func(name string) string {
		if l, _ := c.get(name); strings.ContainsRune(l.text, utf8.RuneError) {
			o.warn("ics.not_utf8")
		}
		return strings.Clone(c.text(name)) // so as not to keep the whole file in memory
	}
	notes, _ := cutByline(text(ical.PropDescription))
	span, err := o.readSpan(c, start)
	return event.Facts{
		Title: text(ical.PropSummary), Location: text(ical.PropLocation), Notes: notes,
		Span: span, Transparent: transparent(c),
	}, err
}

func transparent(c *component) bool { return c.word(ical.PropTransparency) == "TRANSPARENT" }

// readSpan prefers DTEND to DURATION, which some clients write beside it as zero.
func (o *object) readSpan(c *component, start moment) (event.Span, error) {
	end := start.instant()
	if l, _ := c.get(ical.PropDateTimeEnd); c.word(ical.PropDateTimeEnd) != "" {
		m, err := o.readMoment(l, start.zone)
		if err != nil {
			return event.Span{}, err
		}
		if start.form == formDate || m.form == formDate {
			m.zone = start.zone
		}
		end = m.instant()
	} else if duration := c.word(ical.PropDuration); duration != "" {
		var ok bool
		if end, ok = start.plus(duration); !ok {
			return event.Span{}, errBadTime(ical.PropDuration, duration)
		}
	}
	return o.between(start, end)
}

func (o *object) readPeriod(start moment) (event.Span, error) {
	end, ok := start.plus(strings.ToUpper(start.periodEnd))
	if !ok {
		wall, written, ok := parseWall(start.periodEnd)
		if !ok {
			return event.Span{}, errBadTime(ical.PropRecurrenceDates, start.periodEnd)
		}
		if end = wall; written != formUTC {
			end = start.zone.place(wall)
		}
	}
	return o.between(start, end)
}

func (o *object) between(start moment, end time.Time) (event.Span, error) {
	span := event.Span{Start: start.instant(), End: end, AllDay: start.form == formDate}
	if end.Before(span.Start) {
		o.warn("ics.ends_before_start")
	}
	span = canonicalSpan(span)
	return span, checkSpan(span)
}

// checkSpan refuses what iCalendar cannot write or a time.Duration cannot hold.
func checkSpan(span event.Span) error {
	if span.Start.Year() < 2 || span.End.Year() >= lastYear || span.End.After(span.Start.AddDate(maxYears, 0, 0)) {
		return fault.New(fault.Invalid, "ics.out_of_range", "Limit", maxYears)
	}
	return nil
}
