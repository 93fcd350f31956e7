package agent_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/activity"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/ics"
	"pencil/internal/planner"
	"pencil/internal/roster"
	"pencil/internal/testkit/modeltest"
	"pencil/store"
)

const plannerID assist.AssistantID = 2

func (h *home) results(run assist.RunID) (contents []string) {
	h.Helper()
	for _, listed := range get(h, func(tx *store.Tx) ([]assist.Result, error) { return tx.Results(run, 0, 10) }) {
		result := get(h, func(tx *store.Tx) (assist.Result, error) { r, _, err := tx.Result(listed.ID); return r, err })
		expect(h, "size", listed.Size, len(result.Content))
		contents = append(contents, string(result.Content))
	}
	return contents
}

func (h *home) tasks() []assist.Run {
	return get(h, func(tx *store.Tx) ([]assist.Run, error) {
		return tx.Runs(assist.RunFilter{Reader: sam, TasksOnly: true})
	})
}

func (h *home) confirm(proposal assist.RunID) assist.Run {
	h.Helper()
	return get(h, func(tx *store.Tx) (assist.Run, error) { return h.SettleTask(tx, alex, h.chat, proposal, true) })
}

func (h *home) control(run assist.Run, control assist.Control) {
	h.Helper()
	get(h, func(tx *store.Tx) (assist.Run, error) { return h.Control(tx, sam, run.ID, control, "") })
}

// startTask has the model propose those steps, and confirms them. The script follows.
func startTask(t *testing.T, steps []string, script ...modeltest.Step) (*home, assist.Run) {
	h := withModel(t, modeltest.Call("propose_task", "name", "Errands", "steps", steps))
	h.model.Script(script...)
	return h, h.confirm(h.ended(h.request(assist.Request{Text: "sort my errands", AsTask: true})).ID)
}

func (h *home) status() assist.Activeness {
	return get(h, func(tx *store.Tx) (assist.Assistant, error) { return roster.Get(tx, 0, english) }).Status
}

func TestATaskIsRefinedAndStartsOnlyOnConfirm(t *testing.T) {
	h := withModel(t, modeltest.Text("Which week?"), modeltest.Call("propose_task", "name", "Draft", "steps", []string{"Look"}),
		modeltest.Call("propose_task", "name", "Errands", "steps", []string{"See what is on Friday", "Pencil in a run on Saturday at 8am"}),
		modeltest.Call("list_events", "when", "Friday"), modeltest.Text("A light day."), propose("Run", "Saturday 8am"))
	h.book("Vet *check* Friday 3pm")
	h.answer(h.request(assist.Request{Text: "sort my errands", AsTask: true}))
	expect(h, "tools", strings.Join(h.lastRequest().ToolNames(), " "), "propose_task")
	expect(h, "ready", h.state().Task.ReadyToExecute(), false)
	stale, latest := h.ended(h.send("this one")), h.ended(h.send("add a run too"))
	expect(h, "outbox", h.sent(), "agent_reply task_proposal task_proposal")
	expect(h, "tasks", len(h.tasks()), 0)
	refuses(h, "task.not_ready", func(tx *store.Tx) (any, error) { return h.SettleTask(tx, alex, h.chat, stale.ID, true) })

	run := h.ended(h.confirm(latest.ID))
	refuses(h, "task.not_ready", func(tx *store.Tx) (any, error) { return h.SettleTask(tx, alex, h.chat, latest.ID, true) })
	expect(h, "status", run.Status, assist.Completed)
	expect(h, "offers", h.offers(), "Run 03-13 08:00")
	expect(h, "outbox", h.sent(), "run_progress card agent_reply result_file result_file")
	files := h.results(run.ID)
	h.contains(files[1], "# Errands", `Fri, Mar 12 · 3:00–4:00 PM · **Vet \*check\***`, "> The model's remarks: A light day.", "**Run** · Alex · pending")
	file, err := ics.Read([]byte(files[0]), h.zone)
	if err != nil || len(file.Entries) != 1 || file.Entries[0].Details.Title != "Vet *check*" {
		t.Errorf("the agenda reads as %+v, %v", file, err)
	}
}

func TestPauseAndGuidanceApplyBetweenSteps(t *testing.T) {
	release := make(chan struct{})
	h, run := startTask(t, []string{"Think", "Think again"}, modeltest.Text("One.").Until(release), modeltest.Text("Two."))
	h.model.WaitForRequest(2)
	expect(h, "status", h.status(), assist.AssistantWorking)
	h.control(run, assist.Pause)
	close(release)
	expect(h, "current task", h.until(run, func(r assist.Run) bool { return r.Step == 1 }).CurrentTask(), "Think again")
	h.stop()
	h.start()
	get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Control(tx, alex, run.ID, assist.Guide, "skip the mornings")
	})
	expect(h, "status", h.status(), assist.AssistantPaused)
	refuses(h, "assistant.not_allowed", func(tx *store.Tx) (any, error) { return h.Control(tx, vic, run.ID, assist.Resume, "") })
	h.control(run, assist.Resume)
	expect(h, "end", h.ended(run).Status, assist.Completed)
	h.contains(h.lastRequest().Last(), "step 2 of 2", "skip the mornings")
	expect(h, "calls", len(h.model.Requests()), 3)
	refuses(h, "task.not_now", func(tx *store.Tx) (any, error) { return h.Control(tx, sam, run.ID, assist.Pause, "") })
}

func TestARetriedTaskGoesOnFromWhereItStopped(t *testing.T) {
	h, run := startTask(t, []string{"Add a run on Saturday at 8am", "Think"},
		propose("Run", "Saturday 8am"), modeltest.Fail(401), modeltest.Text("Hmm").Until(nil), modeltest.Text("Thought."))
	expect(h, "failure", h.ended(run).Failure.ID, "model.bad_key")
	expect(h, "status", h.status(), assist.AssistantError)
	h.control(run, assist.Retry)
	h.model.WaitForRequest(4)
	h.control(run, assist.Cancel)
	h.model.WaitForHangUp()
	h.control(run, assist.Retry)
	expect(h, "end", h.ended(run).Status, assist.Completed)
	expect(h, "offers", h.offers(), "Run 03-13 08:00")
	expect(h, "calls", len(h.model.Requests()), 5)
}

func TestAChatGoesAheadOfATask(t *testing.T) {
	h, run := startTask(t, []string{"Think"}, modeltest.Text("Hmm").Until(nil), modeltest.Text("Hello."), modeltest.Text("Thought."))
	h.model.WaitForRequest(2)
	expect(h, "reply", h.say("hello").Text, "Hello.")
	expect(h, "end", h.ended(run).Status, assist.Completed)
	h.contains(h.results(run.ID)[0], "> The model's remarks: Thought.")
}

func TestTheWeeklyPlannerNeedsNoModel(t *testing.T) {
	h := withoutModel(t)
	h.book("Mia swim March 16 at 5pm")
	h.book("Board meeting March 16 at 5:30pm")
	h.book("Recital March 22 at 5pm")
	h.say("can Sam do pickup on March 17 at 3pm?")
	h.must(func(tx *store.Tx) error { return h.Change(tx, alex, h.chat, assist.Change{Assistant: plannerID}) })
	tapped := get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: alex, QuickAction: new(0)})
	})
	run := h.ended(h.confirm(h.ended(tapped).ID))
	plan := h.results(run.ID)[1]
	sections := strings.Split(plan, "\n## ")
	h.contains(sections[1], "Clashes", "Mia swim", "Board meeting")
	h.contains(sections[2], "Gaps in cover", "Mia swim")
	h.contains(sections[3], "Not settled", "**Pickup** · waiting for Sam")
	h.contains(sections[4], "Tue, Mar 16", "needs confirmation")
	expect(h, "another week", strings.Contains(plan, "Recital"), false)
}

func TestShippedAssistantsSpeakTheReadersLanguage(t *testing.T) {
	h, chinese := withModel(t, modeltest.Fail(401)), i18n.For("zh-CN")
	h.book("游泳 March 16 at 5pm")
	h.must(func(tx *store.Tx) error { return household.SetLocale(tx, alex, "zh-CN") })
	today := get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: alex, QuickAction: new(0)})
	})
	expect(h, "prompt", today.Request.Text, "今天有什么安排？")
	expect(h, "answer", h.answer(today).Exhibits[0].Kind, assist.Agenda)
	expect(h, "calls", len(h.model.Requests()), 0)

	run := h.ended(get(h, func(tx *store.Tx) (assist.Run, error) { return h.Trigger(tx, alex, plannerID) }))
	h.contains(h.results(run.ID)[1], "# 下周计划", "没有冲突", "游泳")
	expect(h, "for another reader", h.tasks()[0].In(english).Name, "Next week's plan")

	saved := get(h, func(tx *store.Tx) (assist.Assistant, error) {
		a, _ := roster.Get(tx, plannerID, chinese)
		a.Schedule = "0 18 * * 0"
		if _, err := roster.Save(tx, alex, a, chinese); err != nil {
			return a, err
		}
		return roster.Get(tx, plannerID, english)
	})
	expect(h, "after an edit in Chinese", saved.DisplayName+", "+saved.QuickActions[0].Label, "Weekly planner, Plan next week")
}

func TestAScheduleStartsATaskOnce(t *testing.T) {
	h := withoutModel(t)
	h.must(func(tx *store.Tx) error {
		return roster.Seed(tx, []assist.Assistant{{Name: "Evening", Instructions: "What's on tomorrow?", Schedule: "0 18 * * *"}})
	})
	for _, c := range []struct {
		after time.Duration
		tasks int
	}{{8 * time.Hour, 0}, {time.Hour, 1}, {0, 1}, {-time.Minute, 1}, {2 * time.Minute, 1}, {72 * time.Hour, 2}, {46 * time.Hour, 2}} {
		h.tick(c.after)
		expect(h, "tasks at "+h.clock.Now().String(), len(h.tasks()), c.tasks)
		for _, run := range h.tasks() {
			expect(h, "how it went", string(h.ended(run).Status)+" by "+string(run.Trigger), "completed by schedule")
			expect(h, "where it reports", run.Place, alexChat)
		}
	}
}

func TestAssistantsAreEditedAndTheConfigOnlySeeds(t *testing.T) {
	h := withModel(t, modeltest.Text("Run more."))
	seeds := []assist.Assistant{{Name: "coach", Instructions: "Be stern.", Model: "bigger", QuickActions: []assist.QuickAction{{Label: "Tip", Prompt: "Give me a tip"}}}}
	list := func(tx *store.Tx) ([]assist.Assistant, error) { return roster.List(tx, english) }
	h.must(func(tx *store.Tx) error { return roster.Seed(tx, seeds) })
	coach := get(h, list)[2]
	h.must(func(tx *store.Tx) error { return h.Change(tx, alex, h.chat, assist.Change{Assistant: coach.ID}) })
	h.ended(get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Send(tx, h.chat, assist.Request{Speaker: alex, QuickAction: new(0)})
	}))
	request := h.lastRequest()
	h.contains(request.Model+string(request.Messages[0].Content)+request.Last(), "bigger", "Be stern.", "Give me a tip")

	for sentence, a := range map[string]assist.Assistant{
		"assistant.name_taken": {Name: "Coach"}, "assistant.bad_name": {Name: "a/b"}, "assistant.bad_schedule": {Name: "x", Schedule: "often"},
		"assistant.bad_email": {Name: "x", Email: "nobody"}, "assistant.too_long": {Name: "x", Instructions: strings.Repeat("x", 2001)},
		"assistant.unknown": {ID: 99, Name: "x"},
	} {
		refuses(h, sentence, func(tx *store.Tx) (any, error) { return roster.Save(tx, alex, a, english) })
	}
	refuses(h, "assistant.bad_email", func(tx *store.Tx) (any, error) { // no recipient would ever match it
		return roster.Save(tx, alex, assist.Assistant{Name: "x", Email: "Coach <coach@home.example>"}, english)
	})
	refuses(h, "assistant.not_allowed", func(tx *store.Tx) (any, error) { return nil, h.DeleteAssistant(tx, vic, coach.ID) })
	refuses(h, "assistant.default_stays", func(tx *store.Tx) (any, error) { return nil, h.DeleteAssistant(tx, alex, 1) })
	h.must(func(tx *store.Tx) error { return h.DeleteAssistant(tx, sam, coach.ID) })
	h.must(func(tx *store.Tx) error { return roster.Seed(tx, seeds) })
	expect(h, "assistants", len(get(h, list)), 2)
	expect(h, "the conversation's", h.state().Assistant, 1)

	h.must(func(tx *store.Tx) error {
		return roster.Seed(tx, []assist.Assistant{{Name: "planner", Schedule: "0 18 * * 0"}})
	})
	adjusted := get(h, list)[1]
	expect(h, "after a new entry", adjusted.DisplayName+" "+adjusted.Schedule, "Weekly planner 0 18 * * 0")
}

func TestTheFeedMergesChangesAndTasks(t *testing.T) {
	h := withoutModel(t)
	id := h.book("Vet Friday 3pm")
	h.clock.Advance(time.Minute)
	h.ended(get(h, func(tx *store.Tx) (assist.Run, error) { return h.Trigger(tx, alex, plannerID) }))
	h.clock.Advance(time.Minute)
	get(h, func(tx *store.Tx) (planner.Outcome, error) {
		return h.planner.Act(tx, planner.Actor{Member: sam}, planner.Request{Event: id, Action: event.Cancel})
	})
	var lines []string
	for cursor := (assist.ActivityCursor{}); ; {
		page := get(h, func(tx *store.Tx) ([]assist.Activity, error) { return activity.Page(tx, cursor, 2, english) })
		if len(page) == 0 {
			break
		}
		for _, line := range page {
			lines, cursor = append(lines, line.Text), line.Cursor
		}
	}
	want := []string{"Sam cancelled", "Weekly planner finished “Next week's plan”", "made plan-2027-03-10.md", "planner started", "Alex confirmed", "Vet"}
	if len(lines) != len(want) {
		t.Fatalf("the feed is %q", lines)
	}
	for i, line := range lines {
		h.contains(line, want[i])
	}
}

func (h *home) tick(after time.Duration) {
	h.Helper()
	h.clock.Advance(after)
	if err := h.Tick(h.Context()); err != nil {
		h.Fatal(err)
	}
}

func (h *home) trigger() assist.Run {
	h.Helper()
	return get(h, func(tx *store.Tx) (assist.Run, error) { return h.Trigger(tx, alex, plannerID) })
}

func TestTheNextScheduledTaskReplacesAPausedOneAndWaitsForNoOther(t *testing.T) {
	h := withoutModel(t)
	h.stop()
	h.must(func(tx *store.Tx) error {
		return roster.Seed(tx, []assist.Assistant{{Name: "planner", Schedule: "0 9 * * *"}})
	})
	statuses := func() (all string) {
		for _, run := range slices.Backward(h.tasks()) {
			all += " " + string(run.Status)
		}
		return all
	}
	h.tick(24 * time.Hour)
	h.control(h.trigger(), assist.Pause)
	h.tick(24 * time.Hour)
	expect(h, "while the last is under way", statuses(), " queued paused")
	h.control(h.tasks()[1], assist.Pause)
	h.tick(24 * time.Hour)
	expect(h, "once it is paused", statuses(), " cancelled paused queued")
}

func TestARetriedTaskCountsAmongTheUnfinished(t *testing.T) {
	h := withoutModel(t)
	h.stop()
	cancelled := h.trigger()
	h.control(cancelled, assist.Cancel)
	for range 10 {
		h.trigger()
	}
	refuses(h, "task.too_many", func(tx *store.Tx) (any, error) { return h.Control(tx, sam, cancelled.ID, assist.Retry, "") })
	h.control(h.tasks()[0], assist.Cancel)
	h.control(cancelled, assist.Retry)
}

func TestATaskWhoseModelFailsAfterALookCanGoOn(t *testing.T) {
	h, run := startTask(t, []string{"Look for a gap on Saturday, and book a run in it"},
		modeltest.Call("find_free_time", "when", "Saturday"), modeltest.Fail(401), propose("Run", "Saturday 10am"))
	expect(h, "at first", h.ended(run).Status, assist.Failed)
	h.control(run, assist.Retry)
	expect(h, "end", h.ended(run).Status, assist.Completed)
	expect(h, "offers", h.offers(), "Run 03-13 10:00")
}

func TestATaskOfTooManyLinesIsRefusedWithItsLimit(t *testing.T) {
	h := withoutModel(t)
	reply := h.answer(h.request(assist.Request{Text: strings.Repeat("what's on today?\n", 9), AsTask: true}))
	h.contains(reply.Text, "8 steps")
	expect(h, "ready", h.state().Task.ReadyToExecute(), false)
}
