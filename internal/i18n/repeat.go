package i18n

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"pencil/internal/event"
	"pencil/internal/ics"
)

var workingDays = []time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday}

// Repeat says how a series repeats, for a reader in zone: "Every other Tuesday
// until Jun 1". It is "" for a single event, and only "Repeats" for a rule
// that no short sentence gets right.
func (p *Printer) Repeat(series event.Details, zone *time.Location, now time.Time) string {
	if !series.Repeats() {
		return ""
	}
	first, _ := series.Span.In(zone)
	rule, plain := ics.DescribeRule(series.Rule)
	shift := daysAhead(first, series)
	if !plain || shift != 0 && rule.Frequency > ics.Weekly {
		return p.Say("repeat.other")
	}
	text := p.pattern(rule, first, shift)
	if last := rule.LastDay(zone); !last.IsZero() {
		return p.Say("repeat.until", "Pattern", text, "Date", p.date(last, needsYear(event.StartOfDay(last, zone), now)))
	}
	if rule.Count > 0 {
		return p.Say("repeat.times", "Pattern", text, "Count", rule.Count)
	}
	return text
}

// daysAhead counts, round the week, from the weekday of first in the series' own
// zone to the one that it shows: Tuesday morning in Tokyo is Monday in Chicago.
func daysAhead(first time.Time, series event.Details) time.Weekday {
	if series.Span.AllDay || series.Zone == first.Location().String() {
		return 0
	}
	own, err := time.LoadLocation(series.Zone)
	if err != nil {
		return 0
	}
	return (first.Weekday() - first.In(own).Weekday() + 7) % 7
}

func (p *Printer) pattern(rule ics.Repeat, first time.Time, shift time.Weekday) string {
	switch rule.Frequency {
	case ics.Daily:
		return p.Say("repeat.daily", "Count", rule.Interval)
	case ics.Weekly:
		days := []time.Weekday{first.Weekday()}
		if len(rule.Weekdays) > 0 {
			days = nil
			for _, weekday := range rule.Weekdays {
				days = append(days, (weekday+shift)%7)
			}
		}
		return p.weekly(days, rule.Interval)
	case ics.Monthly:
		return p.Say("repeat.monthly", "Count", rule.Interval, "Day", p.dayOfMonth(rule, first))
	}
	month := p.month(cmp.Or(rule.Month, first.Month()))
	date := p.Say("repeat.day_in_month", "Day", p.dayOfMonth(rule, first), "Month", month)
	if days := monthDays(rule, first); len(rule.Ordinals) == 0 && len(days) == 1 && days[0] > 0 {
		date = p.Say("date.date", "Month", month, "Day", days[0])
	}
	return p.Say("repeat.yearly", "Count", rule.Interval, "Date", date)
}

func (p *Printer) weekly(days []time.Weekday, interval int) string {
	names := make([]string, len(days))
	for i, weekday := range days {
		if names[i] = p.weekday(weekday); len(days) > 2 {
			names[i] = p.shortWeekday(weekday)
		}
	}
	switch {
	case interval == 1 && len(days) == 7:
		return p.Say("repeat.daily", "Count", 1)
	case interval == 1 && slices.Equal(days, workingDays):
		return p.Say("repeat.working_days")
	case interval == 2 && len(days) == 1:
		return p.Say("repeat.every_other", "Day", names[0])
	default:
		return p.Say("repeat.weekly", "Count", interval, "Days", names)
	}
}

func (p *Printer) dayOfMonth(rule ics.Repeat, first time.Time) string {
	var names []string
	for _, ordinal := range rule.Ordinals {
		if ordinal < 0 {
			names = append(names, p.Say("repeat.ordinal_last"))
		} else {
			names = append(names, p.Say("repeat.ordinal_"+strconv.Itoa(ordinal)))
		}
	}
	if names != nil {
		return p.Say("repeat.weekday", "Which", names, "Weekday", p.weekday(rule.Weekdays[0]))
	}
	for _, day := range monthDays(rule, first) {
		if day < 0 {
			names = append(names, p.Say("repeat.last_day"))
		} else {
			names = append(names, p.Say("repeat.month_day", "Day", day))
		}
	}
	return p.List(names)
}

func monthDays(rule ics.Repeat, first time.Time) []int {
	if len(rule.MonthDays) == 0 {
		return []int{first.Day()}
	}
	return rule.MonthDays
}
