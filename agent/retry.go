package agent

import (
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/roster"
	"pencil/store"
)

// Retry runs a turn that failed or was stopped again, as a new turn, once. Zero means the last turn.
func (s *Service) Retry(tx *store.Tx, by event.MemberID, id assist.ConversationID, turn assist.RunID) (assist.Run, error) {
	c, err := s.open(tx, by, id)
	if err != nil {
		return assist.Run{}, err
	}
	if turn == 0 {
		turn = c.Run
	}
	old, _, err := tx.Run(turn)
	if err != nil {
		return assist.Run{}, err
	}
	facts := assist.Facts{HasMessages: c.Leaf != 0, CanRetry: old.Conversation == id && canRetry(old)}
	if _, _, err := c.State.Next(assist.OnRetry, facts); err != nil {
		return assist.Run{}, err
	}
	if old.Request.Speaker != by {
		return assist.Run{}, fault.New(fault.Forbidden, "agent.not_your_turn")
	}
	return s.accept(tx, id, old.Request, func(c *chat, run assist.Run) (assist.Run, error) {
		run.Routine, run.Turn = old.Routine, assist.Turn{Direct: old.Turn.Direct, Revises: old.Turn.Revises, Made: old.Turn.Made}
		if _, err := roster.Stored(tx, old.Assistant); err == nil && old.Trigger == assist.ByMail {
			run.Assistant, run.Trigger = old.Assistant, old.Trigger
		}
		return c.replace(old.ID, assist.OnRetry, facts, run)
	})
}

func canRetry(run assist.Run) bool {
	return (run.Status == assist.Failed || run.Status == assist.Cancelled) && !run.Turn.Superseded
}

// replace submits a turn in place of an old one: beside it in the tree, if nothing has come after it.
func (c *chat) replace(id assist.RunID, input assist.Input, facts assist.Facts, run assist.Run) (assist.Run, error) {
	old, _, err := c.tx.Run(id)
	if err != nil {
		return run, err
	}
	if c.Run == id {
		c.Leaf, run.Turn.Answers = old.Turn.Base, old.Turn.Answers
	}
	old.Turn.Superseded = true
	if old.Status == assist.Queued {
		err = endRun(c.tx, &old, assist.Cancelled)
	} else {
		err = c.tx.SaveRun(&old)
	}
	if err != nil {
		return run, err
	}
	return c.submit(input, facts, run)
}
