package agent

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"pencil/internal/assist"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/roster"
	"pencil/store"
)

// maxQueue is how many turns may wait in one conversation.
const maxQueue = 10

// Send accepts a message, and returns the turn that will answer it. A key that
// was seen before, or the same words while their turn is unfinished, give that turn again.
func (s *Service) Send(tx *store.Tx, id assist.ConversationID, request assist.Request) (assist.Run, error) {
	if request.QuickAction != nil {
		return s.sendQuickAction(tx, id, *request.QuickAction, request)
	}
	return s.accept(tx, id, request, func(c *chat, run assist.Run) (assist.Run, error) {
		return c.submit(assist.OnSend, assist.Facts{HasContent: run.Request.Text != ""}, run)
	})
}

func (s *Service) sendQuickAction(tx *store.Tx, id assist.ConversationID, index int, request assist.Request) (assist.Run, error) {
	c, err := s.open(tx, request.Speaker, id)
	if err != nil {
		return assist.Run{}, err
	}
	seat, err := s.seat(tx, request.Speaker)
	if err != nil {
		return assist.Run{}, err
	}
	assistant, err := roster.Stored(tx, c.Assistant)
	if err != nil {
		return assist.Run{}, err
	}
	actions := assistant.In(seat.Words).QuickActions
	if index < 0 || index >= len(actions) {
		return assist.Run{}, fault.New(fault.NotFound, "assistant.no_quick_action")
	}
	request.Text = actions[index].Prompt
	return s.accept(tx, id, request, func(c *chat, run assist.Run) (assist.Run, error) {
		switch name := assistant.ShippedAction(index); name {
		case "":
		case assist.PlanAction:
			run.Routine = assist.WeeklyPlan
		default:
			run.Turn.Direct = i18n.For("en-US").Say("assistant.prompt_" + name)
		}
		return c.submit(assist.OnQuickAction, assist.Facts{HasContent: run.Request.Text != ""}, run)
	})
}

// accept checks a request against the limits, and passes a new turn for it to submit.
func (s *Service) accept(
	tx *store.Tx, id assist.ConversationID, request assist.Request, submit func(*chat, assist.Run) (assist.Run, error),
) (run assist.Run, err error) {
	c, err := s.open(tx, request.Speaker, id)
	if err != nil {
		return run, err
	}
	request.Text = strings.TrimSpace(request.Text)
	if earlier, found, err := c.sameTurn(request); found || err != nil {
		return earlier, err
	}
	err = tx.Try(func() error {
		if err := c.admit(request); err != nil {
			return err
		}
		if request.SentAt.IsZero() {
			request.SentAt = tx.Now()
		}
		run = assist.Run{Conversation: id, Assistant: c.Assistant, Trigger: assist.ByPerson, Request: request, Place: c.Place}
		if run, err = submit(c, run); err != nil {
			return err
		}
		return c.remember(request, run.ID)
	})
	return run, err
}

func (c *chat) remember(request assist.Request, run assist.RunID) error {
	if request.Key == "" {
		return nil
	}
	_, err := c.tx.MarkDone(sendKey(c.ID, request.Key), int64(run))
	return err
}

func sendKey(id assist.ConversationID, key string) string { return fmt.Sprintf("send:%d:%s", id, key) }

// sameTurn finds the turn of which a request is a repeat.
func (c *chat) sameTurn(request assist.Request) (run assist.Run, found bool, err error) {
	if id, done, err := c.tx.Done(sendKey(c.ID, request.Key)); err != nil {
		return run, false, err
	} else if done {
		run, _, err = c.tx.Run(assist.RunID(id))
		return run, true, err
	}
	run, found, err = newestRun(c.tx, assist.RunFilter{Conversation: c.ID, Reader: request.Speaker})
	sameView := request.View == assist.View{} || request.View == run.Request.View
	underWay := found && !run.Status.Over() && !run.SetAside()
	if !underWay || run.Request.Text != request.Text || run.Request.Quoted != request.Quoted || !sameView {
		return assist.Run{}, false, err
	}
	return run, true, c.remember(request, run.ID)
}

func (c *chat) admit(request assist.Request) error {
	if max(utf8.RuneCountInString(request.Text), utf8.RuneCountInString(request.Quoted)) > assist.MaxText {
		return fault.New(fault.TooMuch, "agent.too_long", "Limit", assist.MaxText)
	}
	if err := checkView(c.tx, request.View); err != nil {
		return err
	}
	if queue, err := c.queue(); err != nil {
		return err
	} else if len(queue) >= maxQueue {
		return fault.New(fault.TooMuch, "agent.queue_full")
	}
	return spend(c.tx, request.Speaker)
}

// submit starts or queues a turn, as the state machine says, and saves both.
func (c *chat) submit(input assist.Input, facts assist.Facts, run assist.Run) (assist.Run, error) {
	seat, err := c.service.seat(c.tx, run.Request.Speaker)
	if err != nil {
		return run, err
	}
	if run.ID == 0 && (run.Request.AsTask || run.Routine != "") && !seat.Speaker.Role.Edits() {
		return run, fault.New(fault.Forbidden, "assistant.not_allowed")
	}
	effect, err := c.move(input, facts)
	if err != nil {
		return run, err
	}
	w := &work{service: c.service, tx: c.tx, run: run, chat: c, Seat: seat}
	if run.ID == 0 {
		w.run.Status, w.run.CreatedAt = assist.Queued, c.tx.Now().UTC()
		if err := c.tx.SaveRun(&w.run); err != nil {
			return run, err
		}
	}
	if effect.Has(assist.QueueTurn) {
		err = w.post(assist.AgentQueued, assist.Ref{})
	} else {
		err = w.beginTurn()
	}
	if err != nil {
		return run, err
	}
	return w.run, w.save()
}
