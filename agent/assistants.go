package agent

import (
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/roster"
	"pencil/store"
)

// DeleteAssistant removes an assistant, cancels its tasks, and hands its conversations to the default one, which stays.
func (s *Service) DeleteAssistant(tx *store.Tx, by event.MemberID, id assist.AssistantID) error {
	if _, err := s.editor(tx, by); err != nil {
		return err
	}
	doomed, err := roster.Stored(tx, id)
	if err != nil {
		return err
	}
	heir, err := roster.Stored(tx, 0)
	if err != nil {
		return err
	}
	if doomed.ID == heir.ID {
		return fault.New(fault.Conflict, "assistant.default_stays")
	}
	conversations, err := tx.Conversations(assist.ConversationFilter{Assistant: id})
	if err != nil {
		return err
	}
	for _, conversation := range conversations {
		c := &chat{Conversation: conversation, service: s, tx: tx}
		if err := c.handTo(by, heir.ID); err != nil {
			return err
		}
		if err := c.save(); err != nil {
			return err
		}
	}
	open, err := tx.Runs(assist.RunFilter{Assistant: id, Open: true})
	if err != nil {
		return err
	}
	for _, run := range open {
		if run.Background() {
			err = endRun(tx, &run, assist.Cancelled)
		} else { // a mail, answered in a conversation that has another assistant
			run.Assistant = heir.ID
			err = tx.SaveRun(&run)
		}
		if err != nil {
			return err
		}
	}
	tx.Publish(assist.AssistantStatus{Assistant: id, Status: assist.AssistantIdle})
	return tx.DeleteAssistant(id)
}
