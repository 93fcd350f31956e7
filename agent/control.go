package agent

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/store"
)

const (
	maxGuidance = 5   // pieces, of which the oldest gives way
	maxAdvice   = 300 // characters in each
)

// Control pauses, resumes, cancels, retries or guides a task. A pause lets the current step finish, a retry
// goes on from where it stopped, and advice, which only Guide reads, is for the steps to come. Owners and members may.
func (s *Service) Control(tx *store.Tx, by event.MemberID, id assist.RunID, control assist.Control, advice string) (assist.Run, error) {
	if _, err := s.editor(tx, by); err != nil {
		return assist.Run{}, err
	}
	run, err := s.Run(tx, by, id)
	switch {
	case err != nil:
	case !slices.Contains(run.Controls(), control):
		err = fault.New(fault.Conflict, "task.not_now")
	case control == assist.Pause:
		run.Status = assist.Paused
		err = noteRun(tx, &run, assist.RunPhase, assist.RunPaused)
	case control == assist.Resume:
		run.Status = assist.Queued
		err = noteRun(tx, &run, assist.RunPhase, "")
	case control == assist.Cancel:
		err = endRun(tx, &run, assist.Cancelled)
	case control == assist.Retry:
		err = retryTask(tx, by, &run)
	case control == assist.Guide:
		err = guideTask(tx, &run, strings.TrimSpace(advice))
	}
	return run, err
}

func retryTask(tx *store.Tx, by event.MemberID, run *assist.Run) error {
	if err := checkRoomForTask(tx); err != nil {
		return err
	}
	if err := spend(tx, by); err != nil {
		return err
	}
	run.Status, run.Failure, run.EndedAt, run.Turn.Round = assist.Queued, nil, time.Time{}, 0
	return noteRun(tx, run, assist.RunPhase, "")
}

func guideTask(tx *store.Tx, run *assist.Run, advice string) error {
	switch {
	case advice == "":
		return fault.New(fault.Invalid, "agent.empty")
	case utf8.RuneCountInString(advice) > maxAdvice:
		return fault.New(fault.TooMuch, "agent.too_long", "Limit", maxAdvice)
	case run.Step >= len(run.Steps) || run.Step == len(run.Steps)-1 && run.Turn.Leaf != 0:
		return fault.New(fault.Conflict, "task.too_late")
	}
	run.Guidance = append(run.Guidance[max(0, len(run.Guidance)+1-maxGuidance):], advice)
	return noteRun(tx, run, assist.RunPhase, "")
}
