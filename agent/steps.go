package agent

import (
	"strings"

	"pencil/agent/internal/plain"
	"pencil/agent/internal/prompt"
	"pencil/agent/internal/report"
	"pencil/internal/assist"
	"pencil/internal/llm"
	"pencil/internal/roster"
)

const (
	maxStepHeading = 300  // characters of a step that head its part of the transcript
	maxPlanPrompt  = 3000 // characters of a plan that the model is shown for its remarks
)

// advanceTask takes up a queued task, begins its next step, or writes its results after the last.
func (w *work) advanceTask() error {
	switch {
	case w.run.Status == assist.Queued && w.run.StartedAt.IsZero():
		w.run.Status, w.run.StartedAt = assist.Running, w.tx.Now().UTC()
		return noteRun(w.tx, &w.run, assist.RunStart, assist.RunStarted)
	case w.run.Status == assist.Queued:
		w.run.Status = assist.Running
		return noteRun(w.tx, &w.run, assist.RunPhase, "")
	case w.run.Step == len(w.run.Steps):
		return w.finishTask()
	}
	w.run.Request.SentAt = w.tx.Now().UTC()
	step := prompt.Step{
		Name: w.run.Name, Step: w.run.CurrentTask(), Number: w.run.Step + 1, Count: len(w.run.Steps), Guidance: w.run.Guidance,
	}
	w.run.Request.Text = step.Step
	if err := w.hear(prompt.Clip(step.Step, maxStepHeading), step.String()); err != nil {
		return err
	}
	return noteRun(w.tx, &w.run, assist.TaskStart, "")
}

func (w *work) endStep() error {
	w.tx.Publish(assist.RunEvent{Moment: assist.TaskComplete, Run: w.run})
	w.run.Step++
	w.run.Turn, w.run.Phase = assist.Turn{Base: w.run.Turn.Leaf}, ""
	if w.run.Status == assist.Paused {
		return noteRun(w.tx, &w.run, assist.RunPhase, "")
	}
	return nil
}

func (w *work) writer() report.Writer {
	return report.Writer{Tx: w.tx, Planner: w.service.planner, Home: w.Household, Words: w.Words}
}

// planStep carries out a step of the weekly plan. Code writes each one; the last asks the model, if there is one, for remarks.
func (w *work) planStep() (*question, error) {
	writer := w.writer()
	week := report.NextWeek(w.run.CreatedAt.In(w.Zone))
	if checks := writer.WeeklyChecks(); w.run.Step < len(checks) {
		findings, err := checks[w.run.Step](week)
		if err != nil {
			return nil, err
		}
		if err := w.reply(assist.Message{Text: findings, Markdown: true}, ""); err != nil {
			return nil, err
		}
		return nil, w.endStep()
	}
	entries, err := w.service.planner.Agenda(w.tx, week.From, week.To)
	if err != nil {
		return nil, err
	}
	if w.service.model == nil || len(entries) == 0 {
		return nil, w.endPlan("")
	}
	transcript, err := w.tx.Branch(w.leaf(), 0, maxHistory)
	if err != nil {
		return nil, err
	}
	plan, err := writer.Markdown(w.run.Name, append(transcript, assist.Message{Exhibits: []assist.Exhibit{week}}))
	if err != nil {
		return nil, err
	}
	assistant, err := roster.Stored(w.tx, w.run.Assistant)
	wishes := strings.Join(append([]string{assistant.Instructions}, w.run.Guidance...), "\n")
	turn := prompt.Turn{Now: w.now(), Speaker: w.Speaker.Name, Quoted: prompt.Clip(plan, maxPlanPrompt), Text: wishes}
	w.enter(assist.WaitingModel)
	return &question{Request: llm.Request{
		System: prompt.Commentary(), Messages: []llm.Message{{Role: llm.User, Text: turn.String()}}, Model: assistant.Model, MaxTokens: 200,
	}}, err
}

// endPlan closes the weekly plan with the week's agenda. The plan does not depend on there being remarks.
func (w *work) endPlan(remarks string) error {
	if plain.ClaimsAction(remarks) {
		remarks = ""
	}
	week := report.NextWeek(w.run.CreatedAt.In(w.Zone))
	if err := w.reply(assist.Message{Text: plain.WithoutBadges(remarks), Markdown: true, Exhibits: []assist.Exhibit{week}}, ""); err != nil {
		return err
	}
	return w.endStep()
}

// finishTask renders the transcript as files and, since a phone opens those poorly, as a message too.
func (w *work) finishTask() error {
	transcript, err := w.tx.Branch(w.leaf(), 0, maxHistory)
	if err != nil {
		return err
	}
	plan, err := w.writer().Markdown(w.run.Name, transcript)
	if err != nil {
		return err
	}
	agenda, err := w.writer().Calendar(w.run.Name, transcript)
	if err != nil {
		return err
	}
	summary := assist.Message{Role: assist.FromAssistant, Text: plan, Markdown: true}
	if err := w.add(&summary, llm.Message{}); err != nil {
		return err
	}
	if err := w.post(assist.AgentReply, assist.Ref{Message: summary.ID}); err != nil {
		return err
	}
	if err := w.addResult("task.plan_file", "text/markdown; charset=utf-8", []byte(plan)); err != nil {
		return err
	}
	if err := w.addResult("task.agenda_file", "text/calendar; charset=utf-8", agenda); err != nil {
		return err
	}
	return endRun(w.tx, &w.run, assist.Completed)
}

func (w *work) addResult(name, mediaType string, content []byte) error {
	if len(content) == 0 {
		return nil
	}
	result := assist.Result{Run: w.run.ID, Name: w.Words.Say(name, "Date", w.now().Format("2006-01-02")), Type: mediaType, Content: content}
	if err := w.tx.AddResult(&result); err != nil {
		return err
	}
	if err := addActivity(w.tx, w.run, assist.Activity{Kind: assist.FileMade, Result: result.ID, Subject: result.Name}); err != nil {
		return err
	}
	return w.post(assist.ResultFile, assist.Ref{Result: result.ID})
}
