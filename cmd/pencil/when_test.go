package main

import (
	"os"
	"strings"
	"testing"
)

func TestWhenExplainsAPhrase(t *testing.T) {
	command := asProcess(t, "PENCIL_TIMEZONE=Europe/Berlin")
	command.Args = append(command.Args, "when", "--now", "2027-03-10T09:00", "Piano", "every other Tue at 7")
	out, err := command.Output()
	for _, want := range []string{
		"Tue, Mar 16 · 7:00–8:00 PM · Every other Tuesday\n", "Or: Tue, Mar 16 · 7:00–8:00 AM", "Title: Piano\n", "Europe/Berlin",
		"No end was given",
	} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Errorf("want %q in %q, %v", want, out, err)
		}
	}
}

func TestWhenFailsWithTheReason(t *testing.T) {
	for want, args := range map[string][]string{
		"no such date as “February 30”": {"February 30"},
		"“Mars/Olympus” is not a time":  {"--zone", "Mars/Olympus", "Friday"},
		"“noon” is not a time to count": {"--now", "noon", "Friday"},
		"“British” is not a locale":     {"--locale", "British", "Friday"},
		"Give the words":                nil,
	} {
		command := asProcess(t)
		command.Args = append(append(command.Args, "when"), args...)
		if out, err := command.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%q: %q, %v", args, out, err)
		}
	}
}

func TestAFailureIsInTheLanguageOfTheConfigFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile(defaultConfigFile, []byte("{locale: zh-CN, timezone: UTC, data_dir: data}"), 0o600); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"when --zone Mars Friday": "不是时区", "extract --now noon x": "起算时间", "eval": "模型", "backup": "没有数据库", "restore .": "是文件夹",
	} {
		var out strings.Builder
		if status := execute(t.Context(), strings.Fields(args), &out, &out); status != 1 || !strings.Contains(out.String(), want) {
			t.Errorf("%s: status %d, %s", args, status, &out)
		}
	}
}

func TestTheWhenFilterAnswersEveryLine(t *testing.T) {
	exchange := [][2]string{
		{"\uFEFF" + `{"text": "Dentist Friday 3pm"}`, `{"start":"2027-03-12T15:00:00","title":"Dentist","phrase":"Friday 3pm"}`},
		{`{"text": "June 14-18", "now": "2028-01-01T00:00:00"}`, `{"start":"2028-06-14","end":"2028-06-19","phrase":"June 14-18"}`},
		{`{"text": "4/5", "locale": "en-GB"}`, `{"start":"2027-05-04","phrase":"4/5","other":{"start":"2027-04-05"}}`},
		{`{"text": "Friday 9am UTC", "zone": "Asia/Tokyo"}`, `"start":"2027-03-12T18:00:00"`},
		{`{"text": "on Fridays"}`, `"rrule":"FREQ=WEEKLY;BYDAY=FR"`},
		{`{"text": "Friday", "zone": "Nowhere"}`, `"reason":"when.command_bad_zone"`},
		{`Friday`, `"reason":"when.command_bad_line"`},
		{`{"text": "` + strings.Repeat("a", 3*maxQuestionBytes) + `"}`, `"reason":"when.too_long"`},
		{`{"text": "milk"}`, `"reason":"when.no_date"`},
	}
	var in []string
	for _, pair := range exchange {
		in = append(in, pair[0])
	}
	var out strings.Builder
	command := whenCmd{scene: scene{Now: "2027-03-10 09:00", Zone: "Europe/Berlin", Locale: "en-US"}}
	if err := command.filter(strings.NewReader(strings.Join(in, "\r\n\r\n")), &out); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if len(lines) != len(exchange) {
		t.Fatalf("%d answers to %d questions:\n%s", len(lines), len(exchange), out.String())
	}
	for n, pair := range exchange {
		if !strings.Contains(lines[n], pair[1]) {
			t.Errorf("line %d: got %s, want %s", n+1, lines[n], pair[1])
		}
	}
}
