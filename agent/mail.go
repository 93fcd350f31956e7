package agent

import (
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/outbox"
	"pencil/store"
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
