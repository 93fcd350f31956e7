package agent

import (
	"slices"
	"time"

	"pencil/agent/internal/prompt"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/llm"
	"pencil/internal/outbox"
	"pencil/store"
)

// How a mail waits while the model is down. Its writer is not there to tap Retry.
const (
	maxWaitingMails = 10
	firstMailWait   = time.Minute
	longestMailWait = 30 * time.Minute
	mailPatience    = 24 * time.Hour // an answer that comes any later would only surprise
)

// Mail has an assistant answer what a member wrote to its address. The turn joins
// their private chat, where they can go on from it, and leaves that chat's own assistant in place.
func (s *Service) Mail(tx *store.Tx, assistant assist.AssistantID, request assist.Request) (assist.Run, error) {
	seat, err := s.editor(tx, request.Speaker)
	if err != nil {
		return assist.Run{}, err
	}
	place, host := outbox.Place{}, assistant
	if seat.Speaker.InReach() {
		place.Chat, host = seat.Speaker.TelegramID, 0
	}
	conversation, err := s.Open(tx, request.Speaker, place, host)
	if err != nil {
		return assist.Run{}, err
	}
	request.Source = event.FromMail
	return s.accept(tx, conversation.ID, request, func(c *chat, run assist.Run) (assist.Run, error) {
		run.Assistant, run.Trigger = assistant, assist.ByMail
		return c.submit(assist.OnSend, assist.Facts{HasContent: run.Request.Text != ""}, run)
	})
}

// waitingMails returns the turns that are set aside, oldest first.
func waitingMails(tx *store.Tx) ([]assist.Run, error) {
	open, err := openRuns(tx)
	return slices.DeleteFunc(open, func(r assist.Run) bool { return !r.SetAside() }), err
}

// failOrWait fails the run, unless it answers a mail that can wait for the model. Then its
// messages leave the conversation's branch, so that the chat goes on as if it had yet to come.
func (w *work) failOrWait(failure error) error {
	waited := w.tx.Now().Sub(w.run.CreatedAt)
	if w.run.Trigger != assist.ByMail || !llm.IsOutage(failure) || waited >= mailPatience {
		return w.fail(failure)
	}
	if waiting, err := waitingMails(w.tx); err != nil {
		return err
	} else if len(waiting) >= maxWaitingMails {
		return w.fail(failure)
	}
	notice := outbox.Sentence{ID: "agent.mail_waits", Args: []any{"Words", prompt.Clip(w.run.Request.Text, maxTitle)}}
	if w.run.NotBefore.IsZero() {
		if err := w.Tell(w.tx, w.Speaker.ID, notice.ID, notice.Args...); err != nil {
			return err
		}
	}
	w.run.Status, w.run.Phase, w.run.Failure = assist.Paused, "", &notice
	w.run.NotBefore = w.tx.Now().UTC().Add(min(max(waited, firstMailWait), longestMailWait))
	w.run.Turn.Round--
	w.chat.Leaf, w.chat.Horizon = w.run.Turn.Base, 0 // what was cut to make room for the mail counts again
	if err := noteRun(w.tx, &w.run, assist.RunPhase, ""); err != nil {
		return err
	}
	return w.handOn(assist.OnFailure)
}

// resumeMail tries again the oldest mail that is due, in a conversation that is free. One at a time spares a model that is down.
func (s *Service) resumeMail(tx *store.Tx) error {
	waiting, err := waitingMails(tx)
	for _, run := range waiting {
		if left := run.NotBefore.Sub(tx.Now()); left > 0 && left <= longestMailWait { // any longer, and the clock was put back
			continue
		}
		c, err := s.open(tx, run.Request.Speaker, run.Conversation)
		if err != nil {
			return err
		} else if c.State.Busy() {
			continue
		}
		run.Status, run.Failure = assist.Queued, nil
		if run.Turn.Base != c.Leaf { // the talk has moved on, so it begins anew
			run.Turn = assist.Turn{}
		}
		if err := tx.SaveRun(&run); err != nil {
			return err
		}
		return c.startNext()
	}
	return err
}
