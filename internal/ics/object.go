package ics

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-ical"

	"pencil/internal/event"
	"pencil/internal/fault"
)

// object is an entry with the components that it was read from.
type object struct {
	Entry

	zones      *zones
	master     *component // made up from the first override if the entry is Partial
	start      moment     // the master's DTSTART
	overrides  map[event.Occurrence]override
	exceptions map[event.Occurrence]event.Exception
}

// override is a VEVENT with a RECURRENCE-ID, and what it says.
type override struct {
	*component
	event.Exception
}

// readObject reads the VEVENTs of one UID. If any is bad the whole fails, since
// a series without one of its exceptions would show a wrong date.
func readObject(events []*component, zs *zones) (*object, error) {
	o := &object{Entry: Entry{UID: uidOf(events[0])}, zones: zs}
	var overrides []*component
	for _, c := range events {
		switch {
		case !c.closed || slices.ContainsFunc(c.children, func(child *component) bool { return !child.closed }):
			return nil, fault.New(fault.Invalid, "ics.unfinished")
		case c.has(ical.PropRecurrenceID):
			overrides = append(overrides, c)
		default:
			o.offerMaster(c)
		}
	}
	if o.master == nil {
		o.inventMaster(overrides)
	}
	if err := o.readMaster(); err != nil {
		return nil, err
	}
	if err := o.readExceptions(overrides); err != nil {
		return nil, err
	}
	o.Sequence, o.Details = sequenceOf(o.master), Canonical(o.Details)
	o.Cancelled = cancelled(o.master)
	o.readKin()
	if o.Partial {
		o.Cancelled = !slices.ContainsFunc(o.Details.Exceptions, func(x event.Exception) bool { return !x.Skipped })
	}
	return o, nil
}

// readKin reads what a calendar app copies when it makes one event out of another.
func (o *object) readKin() {
	_, byline := cutByline(o.master.text(ical.PropDescription))
	o.Byline = strings.Clone(byline)
	for _, l := range o.master.all(ical.PropRelatedTo) {
		if uid := cleanText(unescape(l.value())); uid != "" {
			o.Related = append(o.Related, strings.Clone(uid))
		}
	}
}

// offerMaster keeps the latest revision of an event that the file has more than once.
func (o *object) offerMaster(c *component) {
	switch {
	case supersedes(c, o.master):
		o.master = c
	case !supersedes(o.master, c) && c.word(ical.PropDateTimeStart) != o.master.word(ical.PropDateTimeStart):
		o.warn("ics.shared_uid", "Line", c.begins)
	}
}

// inventMaster stands the first override in for a missing master, on the date
// that it overrides, so that it adds no date of its own. Of its facts it takes only the title.
func (o *object) inventMaster(overrides []*component) {
	first := slices.MinFunc(overrides, func(a, b *component) int {
		return strings.Compare(a.word(ical.PropRecurrenceID), b.word(ical.PropRecurrenceID))
	})
	o.Partial, o.master = true, first.clone()
	id, _ := first.get(ical.PropRecurrenceID)
	for _, name := range []string{
		ical.PropRecurrenceID, ical.PropRecurrenceRule, ical.PropRecurrenceDates, ical.PropExceptionDates,
		ical.PropStatus, ical.PropDateTimeEnd, ical.PropDuration, ical.PropLocation, ical.PropDescription, ical.PropTransparency,
	} {
		o.master.replace(name)
	}
	params, value := id.cut()
	o.master.replace(ical.PropDateTimeStart, newLine(ical.PropDateTimeStart, strings.Replace(params, onwardParam, "", 1), value))
}

// warn notes each kind of assumption once.
func (o *object) warn(id string, args ...any) {
	if !slices.ContainsFunc(o.Warnings, func(err error) bool { return fault.As(err).ID == id }) {
		o.Warnings = append(o.Warnings, fault.New(fault.Invalid, id, args...))
	}
}

func (o *object) readMaster() (err error) {
	l, found := o.master.get(ical.PropDateTimeStart)
	if !found {
		return fault.New(fault.Invalid, "ics.no_start")
	}
	if o.start, err = o.readMoment(l, o.zones.floating); err != nil {
		return err
	}
	if o.Details.Facts, err = o.readFacts(o.master, o.start); err != nil {
		return err
	}
	o.Details.Zone = o.start.zone.spelling
	var rules []string
	for _, l := range o.master.all(ical.PropRecurrenceRule) {
		text := cleanText(l.value())
		if text != "" && !o.start.zone.wall(o.start.instant()).Equal(o.start.wall) {
			parts := splitRule(text)
			parts.pinClock(o.start.wall)
			text = parts.String()
		}
		rules = append(rules, text)
	}
	o.Details.Rule = canonicalRule(strings.Join(rules, "\n"))
	if o.master.has("EXRULE") {
		o.warn("ics.exrule_ignored")
	}
	return nil
}

func (o *object) readExceptions(overrides []*component) error {
	s, err := newSeries(o.Details)
	if err != nil {
		return err
	}
	// Once a file has cost its share, only the events that need more work fail.
	used := min(max(o.zones.spent-maxFileSteps+maxSteps, 0), maxSteps)
	*s.work = used
	defer func() { o.zones.spent += *s.work - used }()
	if s.Extra, err = o.readExtra(s); err != nil {
		return err
	}
	o.overrides, o.exceptions = map[event.Occurrence]override{}, map[event.Occurrence]event.Exception{}
	if len(overrides) > maxDates {
		return errTooManyExceptions()
	}
	for _, c := range overrides {
		if err := o.readOverride(s, c); err != nil {
			return err
		}
	}
	if err := o.readSkips(s); err != nil {
		return err
	}
	o.Details.Extra = s.Extra
	o.Details.Exceptions = slices.SortedFunc(maps.Values(o.exceptions), byOccurrence)
	return s.work.err()
}

func byOccurrence(a, b event.Exception) int { return cmp.Compare(a.Occurrence, b.Occurrence) }

func errTooManyExceptions() error {
	return fault.New(fault.TooMuch, "ics.too_many_exceptions", "Limit", maxDates)
}

func (o *object) readExtra(s *series) ([]event.Span, error) {
	dates, err := o.readMoments(o.master.all(ical.PropRecurrenceDates), o.start.zone)
	if err != nil {
		return nil, err
	}
	var extra []event.Span
	for _, m := range dates {
		span := s.spanAt(m.instant(), s.Span)
		switch {
		case s.Span.AllDay || m.form == formDate:
			span = s.spanFrom(dateOf(m.wall).Add(clockOf(o.start.wall)), s.Span)
		case m.periodEnd != "":
			if span, err = o.readPeriod(m); err != nil {
				return nil, err
			}
		}
		extra = append(extra, span)
	}
	return canonicalExtra(extra), nil
}

func (o *object) readOverride(s *series, c *component) error {
	l, _ := c.get(ical.PropRecurrenceID)
	id, err := o.readMoment(l, o.start.zone)
	if err != nil {
		return err
	}
	x := event.Exception{Occurrence: o.occurrences(s, id)[0], Skipped: cancelled(c), Onward: id.onward}
	if !supersedes(c, o.overrides[x.Occurrence].component) {
		return nil
	}
	if !x.Skipped {
		start := id
		if l, found := c.get(ical.PropDateTimeStart); found {
			if start, err = o.readMoment(l, o.floatingZone()); err != nil {
				return err
			}
		}
		if x.Facts, err = o.readFacts(c, start); err != nil {
			return err
		}
		// Some clients write only what differs. No title or no length is never meant.
		if !c.has(ical.PropSummary) {
			x.Facts.Title = s.Title
		}
		if !c.has(ical.PropDateTimeEnd) && !c.has(ical.PropDuration) && x.Facts.Span.AllDay == s.Span.AllDay {
			x.Facts.Span = s.spanAt(x.Facts.Span.Start, s.Span)
		}
	}
	o.overrides[x.Occurrence], o.exceptions[x.Occurrence] = override{c, x}, x
	return nil
}

// floatingZone is the zone of an override's times that name none.
func (o *object) floatingZone() zone {
	if o.start.form == formLocal {
		return o.start.zone
	}
	return o.zones.floating
}

// readSkips reads the EXDATEs, which outrank overrides.
func (o *object) readSkips(s *series) error {
	dates, err := o.readMoments(o.master.all(ical.PropExceptionDates), o.start.zone)
	if err != nil {
		return err
	}
	for _, m := range dates {
		for _, at := range o.occurrences(s, m) {
			o.exceptions[at] = event.Exception{Occurrence: at, Skipped: true, Onward: o.exceptions[at].Skipped && o.exceptions[at].Onward}
		}
		if len(o.exceptions) > maxDates {
			return errTooManyExceptions()
		}
	}
	return nil
}

// occurrences returns the one or more that an EXDATE or RECURRENCE-ID names,
// also where it is a date and the series has times, or the reverse.
func (o *object) occurrences(s *series, m moment) []event.Occurrence {
	date := dateOf(m.wall)
	switch {
	case s.Span.AllDay:
		if local := o.zones.floating.wall(m.wall); m.form == formUTC && clockOf(local) == 0 {
			date = local // the household's midnight, written in UTC
		}
		return []event.Occurrence{event.OccurrenceAt(date)}
	case m.form != formDate:
		return []event.Occurrence{event.OccurrenceAt(m.instant())}
	}
	var found []event.Occurrence
	if s.work.spend(len(s.Extra) / 100) {
		for _, slot := range s.slots(s.zone.place(date), s.zone.place(date.Add(day)).Add(-time.Second)) {
			found = append(found, event.OccurrenceAt(slot.Start))
		}
	}
	if len(found) == 0 {
		found = append(found, event.OccurrenceAt(s.zone.place(date.Add(clockOf(o.start.wall)))))
	}
	return found
}
