package agent

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"pencil/agent/internal/tools"
	"pencil/internal/assist"
	"pencil/internal/fault"
	"pencil/internal/llm"
	"pencil/internal/outbox"
	"pencil/store"
)

// work is a run inside one transaction.
type work struct {
	tools.Seat
	service *Service
	tx      *store.Tx
	run     assist.Run
	chat    *chat // nil for a task
}

// errOver says that a run has ended or is paused, so whatever came for it is too late.
var errOver = errors.New("the run is over")

// step commits one step of a run. Every write for a run passes its check, which
// is what keeps a late answer out of a conversation that has moved on.
func (s *Service) step(ctx context.Context, id assist.RunID, do func(*work) error) error {
	return s.db.Update(ctx, func(tx *store.Tx) error {
		run, _, err := tx.Run(id)
		if err != nil {
			return err
		}
		if !mayGoOn(run) {
			return errOver
		}
		w := &work{service: s, tx: tx, run: run}
		if !run.Background() {
			if w.chat, err = s.open(tx, run.Request.Speaker, run.Conversation); err != nil {
				return err
			}
		}
		if w.Seat, err = s.seat(tx, run.Request.Speaker); fault.As(err) != nil {
			err = w.abandon(err)
		} else if err == nil {
			err = do(w)
		}
		if err != nil {
			return err
		}
		return w.save()
	})
}

func (w *work) save() error {
	if err := w.tx.SaveRun(&w.run); err != nil || w.chat == nil {
		return err
	}
	return w.chat.save()
}

// publish tells a conversation's listeners. A task has none.
func (w *work) publish(e assist.ChatEvent) {
	if w.chat != nil {
		w.tx.Publish(e)
	}
}

func (w *work) post(kind outbox.Kind, ref assist.Ref) error {
	return post(w.tx, w.run, outbox.Row{Kind: kind}, ref)
}

func (w *work) enter(phase assist.Phase) {
	if w.run.Phase != phase {
		w.run.Phase = phase
		w.tx.Publish(assist.RunEvent{Moment: assist.RunPhase, Run: w.run})
	}
}

// leaf is the newest message on the run's branch.
func (w *work) leaf() assist.MessageID { return max(w.run.Turn.Leaf, w.run.Turn.Base) }

// add appends a message to the run's branch. The model is shown it as wire, unless that is empty.
func (w *work) add(message *assist.Message, wire llm.Message) (err error) {
	message.Conversation, message.Parent, message.Run, message.At = w.run.Conversation, w.leaf(), w.run.ID, w.tx.Now().UTC()
	if wire.Text != "" || len(wire.Calls) > 0 {
		if message.Wire, err = json.Marshal(wire); err != nil {
			return err
		}
	}
	if err := w.tx.AddMessage(message); err != nil {
		return err
	}
	w.run.Turn.Leaf, message.Wire = message.ID, nil
	if w.chat != nil {
		w.chat.Leaf = message.ID
	}
	return nil
}

// reply stores a turn's answer and, in a chat, queues whatever of it the planner has not.
func (w *work) reply(message assist.Message, wire string) error {
	message.Role = assist.FromAssistant
	if err := w.add(&message, llm.Message{Role: llm.Assistant, Text: wire}); err != nil || w.chat == nil {
		return err
	}
	w.publish(assist.MessageEnd{Origin: originOf(w.run), Message: message})
	if w.run.Place == (outbox.Place{}) {
		return nil
	}
	if w.proposedTask() {
		return w.post(assist.TaskProposal, assist.Ref{})
	}
	if message.Text != "" || len(only(message.Exhibits, assist.Agenda, assist.FreeTime)) > 0 {
		if err := w.post(assist.AgentReply, assist.Ref{Message: message.ID}); err != nil {
			return err
		}
	}
	for _, card := range only(message.Exhibits, assist.Card) {
		if slices.Contains(w.run.Turn.Posted, card.Event) {
			continue
		}
		if err := w.tx.QueueCard(w.run.Place, card.Event, card.Occurrence, w.Speaker.ID); err != nil {
			return err
		}
	}
	return nil
}

func (w *work) proposedTask() bool {
	return w.chat != nil && w.chat.Task != nil && w.chat.Task.Proposal == w.run.ID
}

// fail ends the run with a sentence for the cause.
func (w *work) fail(cause error) error {
	w.run.Failure = &outbox.Sentence{ID: "agent.failed"}
	if refusal := fault.As(cause); refusal != nil {
		w.run.Failure = &outbox.Sentence{ID: refusal.ID, Args: refusal.Args}
	}
	if w.chat == nil {
		return endRun(w.tx, &w.run, assist.Failed)
	}
	if err := w.post(assist.AgentFailure, assist.Ref{}); err != nil {
		return err
	}
	return w.endTurn(assist.OnFailure, assist.Failed)
}

// abandon ends the run of someone who has left the household. A turn has nobody left to answer.
func (w *work) abandon(cause error) error {
	if w.chat == nil {
		return w.fail(cause)
	}
	return w.endTurn(assist.OnFailure, assist.Cancelled)
}

func (w *work) endTurn(input assist.Input, status assist.Status) error {
	if err := endRun(w.tx, &w.run, status); err != nil {
		return err
	}
	return w.handOn(input)
}

// handOn frees the conversation for its next turn.
func (w *work) handOn(input assist.Input) error {
	if _, err := w.chat.move(input, assist.Facts{}); err != nil {
		return err
	}
	w.publish(assist.AgentEnd{Origin: originOf(w.run), Status: w.run.Status, Failure: w.run.Failure})
	return w.chat.startNext()
}
