package agent

import (
	"fmt"
	"slices"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/outbox"
	"pencil/internal/roster"
	"pencil/store"
)

// Run returns one of the household's tasks, or of the member's own turns.
func (s *Service) Run(tx *store.Tx, by event.MemberID, id assist.RunID) (assist.Run, error) {
	run, found, err := tx.Run(id)
	if err == nil && (!found || !run.VisibleTo(by)) {
		return assist.Run{}, fault.New(fault.NotFound, "task.unknown")
	}
	return run, err
}

// openRuns returns the runs that have not ended, oldest first.
func openRuns(tx *store.Tx) ([]assist.Run, error) {
	runs, err := tx.Runs(assist.RunFilter{Open: true})
	slices.Reverse(runs)
	return runs, err
}

// newestRun returns the first run that a filter picks.
func newestRun(tx *store.Tx, filter assist.RunFilter) (run assist.Run, found bool, err error) {
	filter.Limit = 1
	runs, err := tx.Runs(filter)
	if len(runs) == 0 {
		return run, false, err
	}
	return runs[0], true, nil
}

// endings gives the line in the feed for each way in which a task can end.
var endings = map[assist.Status]assist.ActivityKind{
	assist.Completed: assist.RunCompleted, assist.Failed: assist.RunFailed, assist.Cancelled: assist.RunCancelled,
}

func endRun(tx *store.Tx, run *assist.Run, status assist.Status) error {
	run.Status, run.Phase, run.EndedAt = status, "", tx.Now().UTC()
	return noteRun(tx, run, assist.RunComplete, endings[status])
}

// noteRun saves a run and tells of it: on the bus and, for a task, in its progress message and in the feed.
func noteRun(tx *store.Tx, run *assist.Run, moment assist.Moment, line assist.ActivityKind) error {
	if err := tx.SaveRun(run); err != nil {
		return err
	}
	status, err := roster.Status(tx, run.Assistant)
	if err != nil {
		return err
	}
	tx.Publish(assist.RunEvent{Moment: moment, Run: *run})
	tx.Publish(assist.AssistantStatus{Assistant: run.Assistant, Status: status})
	if !run.Background() {
		return nil
	}
	if line != "" {
		if err := addActivity(tx, *run, assist.Activity{Kind: line, Subject: run.Name, Routine: run.Routine}); err != nil {
			return err
		}
	}
	return post(tx, *run, outbox.Row{Kind: assist.RunProgress, MergeKey: fmt.Sprintf("run:%d", run.ID)}, assist.Ref{})
}

// post queues a row about a run for the chat that it reports to, if it has one.
func post(tx *store.Tx, run assist.Run, row outbox.Row, ref assist.Ref) error {
	if run.Place == (outbox.Place{}) {
		return nil
	}
	ref.Conversation, ref.Run = run.Conversation, run.ID
	row.Place, row.Member, row.Message = run.Place, run.Request.Speaker, run.Request.Ref
	return tx.Enqueue(row.With(ref))
}
