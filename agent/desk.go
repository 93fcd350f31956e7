package agent

import (
	"cmp"
	"slices"
	"strings"

	"pencil/agent/internal/ground"
	"pencil/agent/internal/plain"
	"pencil/agent/internal/tools"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/internal/when"
)

const (
	recalledTurns    = 2
	recalledMessages = 20
)

// desk is what the turn's tools work with.
func (w *work) desk() tools.Desk {
	request := w.run.Request
	desk := tools.Desk{
		Seat: w.Seat, Tx: w.tx, Planner: w.service.planner,
		Actor: planner.Actor{Member: request.Speaker, Source: request.Source, Place: w.run.Place, SentAt: request.SentAt},
		Said: ground.Said{
			Text: cmp.Or(w.run.Turn.Direct, request.Text), Quoted: request.Quoted,
			Options: when.Options{Now: w.now(), Locale: w.LocaleOf(request.Speaker)},
		},
		View: request.View, Action: request.Action, Task: w.chat == nil,
		Offered: only(w.run.Turn.Exhibits, assist.FreeTime),
	}
	if w.chat == nil {
		desk.Said.Quoted = strings.Join(w.run.Guidance, "\n")
	}
	return desk
}

// recall adds what the message follows on from: in a group, the speaker's own turns before anyone else's.
func (w *work) recall(desk *tools.Desk) error {
	if w.run.Turn.Base == 0 || w.run.Turn.Direct != "" {
		return nil
	}
	branch, err := w.tx.Branch(w.run.Turn.Base, 0, recalledMessages)
	own := *desk
	w.recallFrom(&own, turnsOf(w.Speaker.ID, branch))
	if w.recallFrom(desk, branch); len(own.Said.Earlier) > 0 {
		desk.Said.Earlier = own.Said.Earlier
	}
	return err
}

// recallFrom goes back to the last turn that made its card. That one is closed, so
// its date cannot leak into the next request unless that points back to it.
func (w *work) recallFrom(desk *tools.Desk, branch []assist.Message) {
	for _, message := range slices.Backward(branch) {
		closed := len(only(message.Exhibits, assist.Proposal)) > 0 && !plain.Continues(desk.Said.Text)
		if closed || len(desk.Said.Earlier) == recalledTurns || w.tx.Now().Sub(message.At) > followUp {
			break
		}
		desk.Offered = append(desk.Offered, only(message.Exhibits, assist.FreeTime)...)
		if message.Role == assist.FromPerson {
			desk.Said.Earlier = append(desk.Said.Earlier, message.Text)
		}
	}
}

// turnsOf keeps of a branch what one person said, and the answers to it.
func turnsOf(speaker event.MemberID, branch []assist.Message) (theirs []assist.Message) {
	var last event.MemberID
	for _, message := range branch {
		if message.Role == assist.FromPerson {
			last = message.Speaker
		}
		if last == speaker {
			theirs = append(theirs, message)
		}
	}
	return theirs
}
