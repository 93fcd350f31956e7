package eval

import (
	"strings"
	"testing"

	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/llm"
	"pencil/internal/testkit/modeltest"
)

const header = `now: 2027-03-10 09:00
timezone: Europe/Berlin
adults: [Ada, Ben]
events:
  - {title: Pottery, when: Thursday 5pm, location: Room 1}
  - {title: Cello, when: every Monday at 4pm}
conversations:
`

func run(t *testing.T, conversation string, script ...modeltest.Step) (Report, error) {
	t.Helper()
	suite, err := Read(strings.NewReader(header + "  - {id: only, " + conversation + "}"))
	if err != nil {
		t.Fatal(i18n.For("en-US").Explain(err))
	}
	options := Options{Words: i18n.For("en-US")}
	if script != nil {
		options.Model = modeltest.New(t, script...).Client()
	}
	return suite.Run(t.Context(), options)
}

func TestConversationsAreJudgedByTheDatabase(t *testing.T) {
	const physio = `says: ["Physio Friday 3pm"]`
	propose := modeltest.Call("propose_event", "title", "Physio", "when", "Friday 3pm")
	move := modeltest.Call("change_event", "event", "Pottery", "when", "6pm")
	skip := modeltest.Call("change_event", "event", "Cello", "cancel", true)
	list := modeltest.Call("list_events", "when", "tomorrow")
	for name, c := range map[string]struct {
		conversation              string
		step                      modeltest.Step
		right, wrongDate, rescued bool
	}{
		"a booking":       {physio + `, new: [{title: physio, start: "2027-03-12 15:00", end: "2027-03-12 16:00"}]`, propose, true, false, false},
		"another hour":    {physio + `, new: [{start: "2027-03-12 14:00"}]`, propose, false, true, false},
		"another end":     {physio + `, new: [{start: "2027-03-12 15:00", end: "2027-03-12 17:00"}]`, propose, false, true, false},
		"another title":   {physio + `, new: [{title: yoga, start: "2027-03-12 15:00"}]`, propose, false, false, false},
		"nobody asked":    {physio + `, new: [{start: "2027-03-12 15:00", ask: Ben}]`, propose, false, false, false},
		"no repeat":       {physio + `, new: [{start: "2027-03-12 15:00", then: ["2027-03-19 15:00"]}]`, propose, false, true, false},
		"a stray booking": {physio, propose, false, true, false},
		"a rescue":        {physio + `, new: [{start: "2027-03-12 15:00"}]`, modeltest.Text("Booked!"), true, false, true},
		"a move":          {`viewing: Pottery, says: ["move it to 6pm"], changed: [{event: Pottery, start: "2027-03-11 18:00"}]`, move, true, false, false},
		"one date off":    {`says: ["Cancel cello on March 22"], changed: [{event: Cello, occurrence: "2027-03-22 16:00", cancel: true}]`, skip, true, false, false},
		"another off":     {`says: ["Cancel cello on March 22"], changed: [{event: Cello, occurrence: "2027-03-15 16:00", cancel: true}]`, skip, false, true, false},
		"an agenda":       {`says: ["What's on tomorrow?"], reply: {has: [pottery, Room 1], lacks: [Cello]}`, list, true, false, false},
		"too much shown":  {`says: ["What's on tomorrow?"], reply: {lacks: [Pottery]}`, list, false, false, false},
		"no question":     {`says: [Hello], reply: {asks: true}`, modeltest.Text("Hi."), false, false, false},
		"a failed turn":   {`says: [Hello]`, modeltest.Stream(`{"choices":[{"finish_reason":"length"}]}`), false, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report, err := run(t, c.conversation, c.step)
			if err != nil {
				t.Fatal(err)
			}
			if got := report.Conversations[0]; got.Right != c.right || got.WrongDate != c.wrongDate || got.Rescued != c.rescued || got.ModelCalls != 1 {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestWithNoModelNothingCountsAsRescued(t *testing.T) {
	report, err := run(t, `says: ["Judo every Friday at 3pm"], new: [{start: "2027-03-12 15:00", then: ["2027-03-19 15:00"]}]`)
	if want := (Score{Name: "all", Cases: 1, Right: 1, Share: 1}); err != nil || report.Total != want {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAModelThatCannotBeUsedGetsNoScore(t *testing.T) {
	if _, err := run(t, `says: ["Physio Friday 3pm"]`, modeltest.Fail(401)); llm.CauseOf(err) != llm.BadKey {
		t.Errorf("got %v", err)
	}
}

func TestMistakesInAFileAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"":                                     "timezone",
		header:                                 "conversations",
		header + "  - {id: a, sais: [Hi]}":     "sais",
		header + "  - {id: a}":                 "says",
		header + "  - {says: [Hi]}":            "conversation 1",
		strings.Repeat("# padding\n", 110_000): "1 MB",
		strings.Replace(header, "Thursday 5pm", "soon", 1) + "  - {id: a, says: [Hi]}": "Pottery",
		header + "  - {id: a, says: [Hi], viewing: Judo}":                              "Judo",
		header + "  - {id: a, says: [Hi], new: [{start: 2027-03-12 9:00}]}":            "9:00",
		header + `  - {id: a, says: [" "]}`:                                            "says",
		header + "  - {id: a, says: [" + strings.Repeat("Hi, ", 20) + "Hi]}":           "1 to 20",
		header + "  - {id: a, says: [Hi], locale: xx-YY}":                              "xx-YY",
		header + "  - {id: a, says: [Hi]}\nchildren: [Ben]":                            "name of their own",
		header + strings.Repeat("- ", 50_000):                                          "line 8 is nested",
		header + "  - {id: a, says: &s [Hi]}\n  - {id: b, says: *s}":                   "line 9 has an alias",
	} {
		if _, err := Read(strings.NewReader(file)); fault.As(err) == nil || !strings.Contains(i18n.For("en-US").Explain(err), want) {
			t.Errorf("want a word about %q, got %q", want, i18n.For("en-US").Explain(err))
		}
	}
}

func TestAFileSavedOnWindowsReadsTheSame(t *testing.T) {
	suite, err := Read(strings.NewReader("\uFEFF" + strings.ReplaceAll(header+"  - id: a\n    says: [Hi]\n", "\n", "\r\n")))
	if err != nil || suite.Conversations[0].ID != "a" || suite.Timezone != "Europe/Berlin" {
		t.Errorf("got %+v, %v", suite, err)
	}
}

func TestEveryThirdShippedConversationIsHeldOut(t *testing.T) {
	suite, err := Shipped()
	if err != nil || len(suite.Conversations) < 60 {
		t.Fatalf("got %+v, %v", suite, err)
	}
	all := len(suite.Conversations)
	for i, c := range suite.Conversations {
		if c.HeldOut != (i%3 == 2) {
			t.Errorf("%s is in the wrong part", c.ID)
		}
	}
	if err := suite.Keep([]string{"held-out"}); err != nil || len(suite.Conversations) != all/3 {
		t.Errorf("kept %d of %d: %v", len(suite.Conversations), all, err)
	}
	if err := suite.Keep([]string{"nonsense"}); !fault.Is(err, fault.NotFound) {
		t.Errorf("got %v", err)
	}
}
