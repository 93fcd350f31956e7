package ics

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
)

// IsFirst reports whether no occurrence before o takes place, so that "this
// and the following" means the whole series.
func IsFirst(d event.Details, o event.Occurrence) bool {
	s, err := newSeries(d)
	if o == event.Whole || err != nil {
		return o == event.Whole
	}
	if slices.ContainsFunc(d.Exceptions, func(x event.Exception) bool { return x.Occurrence < o && !x.Skipped }) {
		return false
	}
	slot, found := s.firstPlain(s.earliest())
	return !found || !slot.Start.Before(o.Start()) || s.stretchOf(slot.Start).skipped()
}

// Split cuts a series in two: before ends just ahead of o, and rest starts
// with it. Together they have the dates of d, under the same occurrences. It
// refuses an occurrence that the series lacks, and one for which IsFirst holds.
func Split(d event.Details, o event.Occurrence) (before, rest event.Details, err error) {
	s, err := newSeries(d)
	if err != nil {
		return before, rest, err
	}
	cut := o.Start()
	if _, excepted := d.Exception(o); !excepted && len(s.slots(cut, cut)) == 0 {
		return before, rest, fault.New(fault.NotFound, "ics.no_such_date")
	}
	if IsFirst(d, o) || !cut.After(d.Span.Start) {
		return before, rest, fault.New(fault.Invalid, "ics.nothing_before")
	}
	before, rest = d, s.carryOnward(cut)
	before.Extra, rest.Extra = partition(d.Extra, func(span event.Span) bool { return span.Start.Before(cut) })
	before.Exceptions, _ = partition(d.Exceptions, func(x event.Exception) bool { return x.Occurrence < o })
	_, rest.Exceptions = partition(rest.Exceptions, func(x event.Exception) bool { return x.Occurrence < o })

	var ended, continued []string
	restStart := cut
	for _, r := range s.rules {
		head, tail, start := s.cutRule(r, cut)
		ended = append(ended, head)
		if tail == "" {
			continue
		}
		if len(continued) > 0 && !start.Equal(restStart) {
			return event.Details{}, event.Details{}, fault.New(fault.Invalid, "ics.cannot_split")
		}
		continued, restStart = append(continued, tail), start
	}
	before.Rule, rest.Rule = strings.Join(ended, "\n"), strings.Join(continued, "\n")
	rest.Span = s.spanAt(restStart, d.Span)
	if !rest.Repeats() { // a series of one, so that its date keeps its name
		rest.Rule = "FREQ=DAILY;COUNT=1"
	}
	return before, rest, s.work.err()
}

// CutOff returns the dates that a series lost when it was given the earlier end of now.
func CutOff(was, now event.Details, home *time.Location) (rest event.Details, found bool) {
	now.Exceptions = nil
	last, ends := Last(now, home)
	if !ends || !was.Span.Equal(now.Span) {
		return rest, false
	}
	_, end := last.Span.In(home)
	unmoved := was
	unmoved.Exceptions = skips(was.Exceptions)
	lost, found := Next(unmoved, end, home)
	if !found {
		return rest, false
	}
	_, rest, err := Split(was, lost.Occurrence)
	return rest, err == nil
}

func partition[T any](all []T, first func(T) bool) (yes, no []T) {
	for _, item := range all {
		if first(item) {
			yes = append(yes, item)
		} else {
			no = append(no, item)
		}
	}
	return yes, no
}

// cutRule returns a rule that ends before cut, and one that goes on from its
// next start. The second is empty if the rule is over by then.
func (s *series) cutRule(r *rule, cut time.Time) (head, tail string, start time.Time) {
	from, given := cut.Add(-day), 1
	if r.Count > 0 {
		from = r.Dtstart
	}
	for wall := range r.walls(from, cut.AddDate(maxYears, 0, 0), s.work) {
		if start = s.zone.place(wall); start.Before(cut) {
			given++
			continue
		}
		ended, continued := splitRule(r.text), splitRule(r.text)
		if r.Count > 0 {
			ended["COUNT"], continued["COUNT"] = strconv.Itoa(given), strconv.Itoa(r.Count-given)
		} else {
			ended["UNTIL"] = s.formatUntil(cut.Add(-time.Second))
		}
		if !s.zone.wall(start).Equal(wall) {
			continued.pinClock(wall)
		}
		if continued["SKIP"] == "BACKWARD" && len(r.Bymonthday) > 1 && continued["BYMONTHDAY"] == "" {
			continued["BYMONTHDAY"] = strconv.Itoa(r.Dtstart.Day()) // the new start may be a stand-in for that day
			if len(r.Bymonth) == 1 {
				continued["BYMONTH"] = strconv.Itoa(r.Bymonth[0])
			}
		}
		return ended.String(), continued.String(), start
	}
	return r.text, "", start
}

// formatUntil writes an UNTIL of the type that RFC 5545 asks for beside the series' start.
func (s *series) formatUntil(t time.Time) string {
	if s.Span.AllDay {
		return t.UTC().Format(dateLayout)
	}
	return t.UTC().Format(utcLayout)
}

// carryOnward restates the onward exception that is in force just before a
// time, on the first plain occurrence from then on.
func (s *series) carryOnward(from time.Time) event.Details {
	st := s.stretchOf(from.Add(-time.Second))
	if st.lead == nil {
		return s.Details
	}
	slot, found := s.firstPlain(from)
	if !found || slot.Start.After(st.to) {
		return s.Details
	}
	x := event.Exception{Occurrence: event.OccurrenceAt(slot.Start), Onward: true, Skipped: st.skipped()}
	if !x.Skipped {
		x.Facts = s.facts(st, slot)
	}
	return s.WithException(x)
}

// Except is d.WithException for a change to one date alone. Where that date
// held a change for all the following ones too, they keep it.
func Except(d event.Details, x event.Exception) event.Details {
	if old, _ := d.Exception(x.Occurrence); old.Onward && !x.Onward {
		if s, err := newSeries(d); err == nil {
			d = s.carryOnward(x.Occurrence.Start().Add(time.Second))
		}
	}
	return d.WithException(x)
}
