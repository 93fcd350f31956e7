package finding

import "pencil/internal/outbox"

// PostedList is a source's list on show in a chat.
type PostedList struct {
	Page
	outbox.Place
	Message int
}

// Mark is what is remembered of something that outside text has said.
type Mark struct {
	Target   // none for the cancellation of an event that never came
	Sequence int
}
