package agent

import (
	"slices"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/outbox"
	"pencil/internal/roster"
	"pencil/store"
)

// Open returns a chat's conversation, and counts the member among its people. If the chat has none, or
// the place is nowhere, as for a dashboard tab, it starts one with that assistant: with zero, the default.
func (s *Service) Open(tx *store.Tx, by event.MemberID, place outbox.Place, assistant assist.AssistantID) (assist.Conversation, error) {
	c, found, err := tx.ConversationAt(place)
	switch {
	case err != nil || slices.Contains(c.People, by):
		return c, err
	case !found:
		return s.start(tx, by, assist.Conversation{Place: place, Assistant: assistant})
	}
	c.People = append(c.People, by)
	return c, tx.SaveConversation(&c)
}

func (s *Service) start(tx *store.Tx, by event.MemberID, c assist.Conversation) (assist.Conversation, error) {
	if _, err := s.seat(tx, by); err != nil {
		return c, err
	}
	assistant, err := roster.Stored(tx, c.Assistant)
	if err != nil {
		return c, err
	}
	c.Assistant, c.People, c.State = assistant.ID, []event.MemberID{by}, assist.Idle
	return c, tx.SaveConversation(&c)
}

// State returns a conversation with all that is live about it.
func (s *Service) State(tx *store.Tx, by event.MemberID, id assist.ConversationID, words *i18n.Printer) (assist.Snapshot, error) {
	c, err := s.open(tx, by, id)
	if err != nil {
		return assist.Snapshot{}, err
	}
	state := assist.Snapshot{Conversation: c.Conversation, View: c.Views[by], ReasoningEffort: s.effort}
	assistant, err := roster.Stored(tx, c.Assistant)
	if err != nil {
		return state, err
	}
	state.Instructions, state.QuickActions = assistant.Instructions, assistant.In(words).QuickActions
	if s.model != nil {
		state.ContextWindow = s.model.ContextTokens()
	}
	last, _, err := tx.Run(c.Run)
	if err != nil {
		return state, err
	}
	state.Phase, state.Failure, state.CanRetry = last.Phase, last.Failure, canRetry(last)
	if draft, ok := s.drafts.Load(c.Run); ok && c.State.Busy() {
		state.Partial, _ = draft.(string)
	}
	state.Queue, err = c.queue()
	return state, err
}

// Fork copies the branch that ends in a message, or with zero the current one, into a new conversation of the member's own.
// It counts as a message toward their rate.
func (s *Service) Fork(tx *store.Tx, by event.MemberID, id assist.ConversationID, leaf assist.MessageID) (assist.Conversation, error) {
	c, err := s.open(tx, by, id)
	if err != nil {
		return assist.Conversation{}, err
	}
	if leaf == 0 {
		leaf = c.Leaf
	} else if err := c.has(leaf); err != nil {
		return assist.Conversation{}, err
	}
	if err := spend(tx, by); err != nil {
		return assist.Conversation{}, err
	}
	branch, err := tx.Branch(leaf, 0, assist.MaxMessages)
	if err != nil {
		return assist.Conversation{}, err
	}
	views := map[event.MemberID]assist.View{by: c.Views[by]}
	fork, err := s.start(tx, by, assist.Conversation{Assistant: c.Assistant, Title: c.Title, Views: views})
	if err != nil {
		return fork, err
	}
	for _, message := range branch {
		message.Conversation, message.Parent = fork.ID, fork.Leaf
		if err := tx.AddMessage(&message); err != nil {
			return fork, err
		}
		fork.Leaf = message.ID
	}
	return fork, tx.SaveConversation(&fork)
}

func (c *chat) has(id assist.MessageID) error {
	message, _, err := c.tx.Message(id)
	if err == nil && message.Conversation != c.ID {
		return fault.New(fault.NotFound, "agent.no_message")
	}
	return err
}

// DeleteConversation stops a conversation and erases it. The events that it proposed stay.
func (s *Service) DeleteConversation(tx *store.Tx, by event.MemberID, id assist.ConversationID) error {
	if err := s.Reset(tx, by, id); err != nil {
		return err
	}
	return tx.DeleteConversation(id)
}
