package agent

import (
	"slices"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/outbox"
	"pencil/internal/roster"
	"pencil/store"
)

const maxOpenTasks = 10

// SettleTask starts the task that a conversation has refined or, unless confirmed, drops it. Then the conversation
// is ordinary again. A proposal other than zero must be the turn that last proposed it, so a stale button starts nothing.
func (s *Service) SettleTask(
	tx *store.Tx, by event.MemberID, id assist.ConversationID, proposal assist.RunID, confirmed bool,
) (run assist.Run, err error) {
	c, err := s.openToSettleTask(tx, by, id)
	if err != nil {
		return run, err
	}
	if confirmed {
		if run, err = c.startTask(by, proposal); err != nil {
			return run, err
		}
	}
	c.Task = nil
	c.announce()
	return run, c.save()
}

func (c *chat) startTask(by event.MemberID, proposal assist.RunID) (assist.Run, error) {
	if !c.Task.ReadyToExecute() || proposal != 0 && proposal != c.Task.Proposal {
		return assist.Run{}, fault.New(fault.Conflict, "task.not_ready")
	}
	run := assist.Run{
		Assistant: c.Assistant, Trigger: assist.ByPerson, Place: c.Place, Request: assist.Request{Speaker: by, Source: event.FromTelegram},
	}
	if c.Place == (outbox.Place{}) {
		run.Request.Source = event.FromWeb
	}
	err := queueTask(c.tx, &run, *c.Task)
	return run, err
}

// openToSettleTask is open for an owner or member, once every message about the task has had its answer.
// One that outlived the task would be taken for a request to change the calendar.
func (s *Service) openToSettleTask(tx *store.Tx, by event.MemberID, id assist.ConversationID) (*chat, error) {
	c, err := s.open(tx, by, id)
	if err != nil {
		return nil, err
	}
	if _, err := s.editor(tx, by); err != nil {
		return nil, err
	}
	turns, err := c.unfinished()
	if slices.ContainsFunc(turns, c.refinedBy) {
		return nil, fault.New(fault.Conflict, "agent.busy")
	}
	return c, err
}

// refinedBy reports whether a turn is talk about the conversation's task. Buttons, mail and other people's messages never are.
func (c *chat) refinedBy(run assist.Run) bool {
	if c.Task == nil || c.Task.By != run.Request.Speaker || c.Task.Routine != "" {
		return false
	}
	typed := run.Trigger == assist.ByPerson && run.Turn.Direct == "" && run.Request.Action == ""
	return typed && run.CreatedAt.Sub(c.Task.At) < followUp
}

// Trigger starts an assistant's standing task, the one that its schedule starts, on a member's word.
// It reports to their private chat, if they have one.
func (s *Service) Trigger(tx *store.Tx, by event.MemberID, id assist.AssistantID) (assist.Run, error) {
	assistant, err := roster.Stored(tx, id)
	if err != nil {
		return assist.Run{}, err
	}
	return s.queueStandingTask(tx, by, assistant, event.FromWeb)
}

func (s *Service) queueStandingTask(tx *store.Tx, by event.MemberID, a assist.Assistant, source event.Source) (assist.Run, error) {
	seat, err := s.editor(tx, by)
	if err != nil {
		return assist.Run{}, err
	}
	run := assist.Run{Assistant: a.ID, Trigger: assist.ByPerson, Request: assist.Request{Speaker: by, Source: source}}
	if source == event.FromScheduler {
		run.Trigger = assist.BySchedule
	}
	if seat.Speaker.InReach() {
		run.Place.Chat = seat.Speaker.TelegramID
	}
	task := assist.WeeklyPlan.Task(seat.Words)
	if a.Instructions != "" && a.Name != assist.PlannerAssistant {
		task = assist.Task{Name: a.In(seat.Words).DisplayName, Steps: []string{a.Instructions}}
	}
	err = queueTask(tx, &run, task)
	return run, err
}

func queueTask(tx *store.Tx, run *assist.Run, task assist.Task) error {
	if err := checkRoomForTask(tx); err != nil {
		return err
	}
	if run.Trigger == assist.ByPerson {
		if err := spend(tx, run.Request.Speaker); err != nil {
			return err
		}
	}
	run.Name, run.Steps, run.Routine = task.Name, task.Steps, task.Routine
	run.Status, run.CreatedAt, run.Request.SentAt = assist.Queued, tx.Now().UTC(), tx.Now().UTC()
	return noteRun(tx, run, assist.RunPhase, "")
}

func checkRoomForTask(tx *store.Tx) error {
	open, err := tx.Runs(assist.RunFilter{TasksOnly: true, Open: true})
	if len(open) >= maxOpenTasks {
		return fault.New(fault.TooMuch, "task.too_many", "Limit", maxOpenTasks)
	}
	return err
}
