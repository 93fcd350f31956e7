package i18n

import (
	"testing"
	"time"

	"pencil/internal/event"
)

func zoneNamed(t testing.TB, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestSpan(t *testing.T) {
	chicago := zoneNamed(t, "America/Chicago")
	at := func(month time.Month, day, hour, minute int) time.Time {
		return time.Date(2026, month, day, hour, minute, 0, 0, chicago).UTC()
	}
	timed := func(start time.Time, length time.Duration) event.Span {
		return event.Span{Start: start, End: start.Add(length)}
	}
	for _, c := range []struct {
		span       event.Span
		us, gb, cn string
	}{
		{timed(at(5, 2, 10, 0), time.Hour), "Sat, May 2 · 10:00–11:00 AM", "Sat 2 May · 10:00–11:00", "5月2日 周六 · 10:00–11:00"},
		{timed(at(5, 2, 9, 5), 3*time.Hour), "Sat, May 2 · 9:05 AM–12:05 PM", "Sat 2 May · 09:05–12:05", "5月2日 周六 · 09:05–12:05"},
		{timed(at(5, 2, 0, 30), 0), "Sat, May 2 · 12:30 AM", "Sat 2 May · 00:30", "5月2日 周六 · 00:30"},
		{timed(at(5, 2, 9, 0), 15*time.Hour), "Sat, May 2 · 9:00 AM–12:00 AM", "Sat 2 May · 09:00–00:00", "5月2日 周六 · 09:00–00:00"},
		{timed(at(5, 2, 22, 0), 3*time.Hour), "Sat, May 2 · 10:00 PM – Sun 1:00 AM", "Sat 2 May · 22:00 – Sun 01:00", "5月2日 周六 · 22:00 – 周日 01:00"},
		{timed(at(5, 1, 18, 0), 44*time.Hour), "Fri, May 1 · 6:00 PM – Sun, May 3 · 2:00 PM", "Fri 1 May · 18:00 – Sun 3 May · 14:00", "5月1日 周五 · 18:00 – 5月3日 周日 · 14:00"},
		{timed(at(11, 1, 0, 30).Add(time.Hour), time.Hour), "Sun, Nov 1 · 1:30 AM CDT–1:30 AM CST", "Sun 1 Nov · 01:30 CDT–01:30 CST", "11月1日 周日 · 01:30 CDT–01:30 CST"},
		{timed(at(17, 1, 15, 0), time.Hour), "Sat, May 1, 2027 · 3:00–4:00 PM", "Sat 1 May 2027 · 15:00–16:00", "2027年5月1日 周六 · 15:00–16:00"},
		{event.Days(at(5, 2, 0, 0), at(5, 3, 0, 0)), "Sat, May 2 · All day", "Sat 2 May · All day", "5月2日 周六 · 全天"},
		{event.Days(at(5, 2, 0, 0), at(5, 5, 0, 0)), "Sat, May 2 – Mon, May 4", "Sat 2 May – Mon 4 May", "5月2日 周六 – 5月4日 周一"},
		{event.Days(at(12, 30, 0, 0), at(13, 3, 0, 0)), "Wed, Dec 30, 2026 – Sat, Jan 2, 2027", "Wed 30 Dec 2026 – Sat 2 Jan 2027", "2026年12月30日 周三 – 2027年1月2日 周六"},
	} {
		for locale, want := range map[string]string{"en-US": c.us, "en-GB": c.gb, "zh-CN": c.cn} {
			if got := For(locale).Span(c.span, chicago, at(4, 28, 9, 0)); got != want {
				t.Errorf("%s: got %q, want %q", locale, got, want)
			}
		}
	}
	if got := For("en-US").Clocks(timed(at(5, 1, 18, 0), 44*time.Hour), chicago); got != "6:00 PM – Sun, May 3 · 2:00 PM" {
		t.Errorf("the times of several days: %q", got)
	}
}

func TestDayHasAYearOnlyWhereOneCouldBeMistaken(t *testing.T) {
	auckland := zoneNamed(t, "Pacific/Auckland")
	for _, c := range [][3]string{
		{"2026-12-26T09:00:00Z", "2026-12-20", "Sun, Dec 20"},
		{"2026-12-26T09:00:00Z", "2026-01-03", "Sat, Jan 3, 2026"},
		{"2026-12-26T09:00:00Z", "2027-01-02", "Sat, Jan 2, 2027"},
		{"2026-12-31T20:00:00Z", "2027-01-02", "Sat, Jan 2"},
		{"2027-01-02T09:00:00Z", "2027-12-28", "Tue, Dec 28, 2027"},
	} {
		now, _ := time.Parse(time.RFC3339, c[0])
		date, _ := time.ParseInLocation(time.DateOnly, c[1], auckland)
		if got := For("en-US").Day(date, now); got != c[2] {
			t.Errorf("%s at %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestEveryWeekdayAndMonthHasItsName(t *testing.T) {
	for month := time.January; month <= time.December; month++ {
		for date := range 7 {
			day := time.Date(2026, month, date+1, 12, 0, 0, 0, time.UTC)
			if got, want := For("en-US").Day(day, day)+For("en-US").weekday(day.Weekday()), day.Format("Mon, Jan 2Monday"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func BenchmarkSpan(b *testing.B) {
	zone, now := zoneNamed(b, "America/Chicago"), time.Date(2026, 5, 2, 15, 0, 0, 0, time.UTC)
	for b.Loop() {
		For("en-US").Span(event.Span{Start: now, End: now.Add(time.Hour)}, zone, now)
	}
}
