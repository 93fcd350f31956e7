package i18n

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"pencil/internal/fault"
)

func TestAnyTagGetsTheClosestLocale(t *testing.T) {
	for tag, want := range map[string]string{
		"": "en-US", "en": "en-US", "EN-gb": "en-GB", "en_GB": "en-GB", "en-AU": "en-GB", "en-IE": "en-GB",
		"zh": "zh-CN", "zh-hans": "zh-CN", "zh-hant": "zh-CN", "zh-TW": "zh-CN", "cy": "en-US", "not a tag!": "en-US",
		"cy-GB,zh;q=0.8,en;q=0.5": "zh-CN", "en;q=0.2,en-GB": "en-GB",
	} {
		if got := For(tag).Locale(); got != want {
			t.Errorf("For(%q) is %s, want %s", tag, got, want)
		}
	}
	for _, tag := range []string{"la", "fo-FO", "cy", "hi"} {
		if _, spoken := Match(tag); spoken {
			t.Errorf("%s counts as spoken", tag)
		}
	}
}

func TestSentences(t *testing.T) {
	us, gb, cn := For("en-US"), For("en-GB"), For("zh-CN")
	refusal := fmt.Errorf("wrapped: %w", fault.New(fault.Invalid, "date.days", "Count", 2))
	for i, c := range [][2]string{
		{us.Say("date.hours", "Count", 1), "1 hour"},
		{gb.Say("date.hours", "Count", int64(2)), "2 hours"},
		{cn.Say("date.hours", "Count", 1), "1小时"},
		{us.Say("date.all_day", "Count", 1), "All day"},
		{cn.Say("no.such_id"), "no.such_id"},
		{us.Say("date.from_to", "From", "{{.To}} <b>", "To", "a_b & c"), "{{.To}} <b> – a_b & c"},
		{us.Say("date.from_to", "From", []string{"A", "B"}, "To", time.Hour), "A and B – 1 hour"},
		{cn.Explain(refusal), "2天"},
		{us.Explain(errors.New("token 123 refused")), us.Say("common.failed")},
		{us.List(nil), ""},
		{us.List([]string{"Mia"}), "Mia"},
		{us.List([]string{"Alex", "Sam", "Mia"}), "Alex, Sam and Mia"},
		{cn.List([]string{"甲", "乙", "丙"}), "甲、乙和丙"},
		{us.length(0), "0 minutes"},
		{us.length(3 * time.Second), "3 seconds"},
		{us.length(90 * time.Minute), "1 hour 30 minutes"},
		{us.length(48*time.Hour - time.Second), "2 days"},
		{cn.length(25*time.Hour + time.Minute), "1天1小时1分钟"},
	} {
		if c[0] != c[1] {
			t.Errorf("row %d: got %q, want %q", i, c[0], c[1])
		}
	}
}
