package agent

import (
	"encoding/json"
	"fmt"
	"strings"

	"pencil/agent/internal/plain"
	"pencil/agent/internal/prompt"
	"pencil/agent/internal/tools"
	"pencil/internal/assist"
	"pencil/internal/llm"
)

// settle ends a turn in which the model has no more calls to make, or could not be
// asked. First code gets one try at a plain request that is still unanswered.
func (w *work) settle(prose string, failure error) error {
	turn := &w.run.Turn
	if call, ok := w.rescue(prose, failure); ok {
		arguments, err := json.Marshal(call.Arguments)
		if err != nil {
			return err
		}
		turn.Read, w.run.Rescued = true, w.run.Rescued || turn.Direct == "" && w.run.Request.Action == ""
		id := fmt.Sprintf("read%05d", turn.Leaf%100000)
		return w.beginRound(llm.Message{Role: llm.Assistant, Calls: []llm.ToolCall{{ID: id, Name: call.Tool, Arguments: string(arguments)}}})
	}
	switch {
	case failure != nil && len(turn.Exhibits)+len(turn.Notes) == 0:
		return w.failOrWait(failure)
	case w.cutShort(failure):
		return w.failAfterLook(failure)
	case failure != nil && !turn.Read:
		turn.Notes = append(turn.Notes, w.Words.Explain(failure))
	}
	return w.conclude(prose)
}

// cutShort reports whether the model failed when it had only looked at the calendar, so that a retry
// could finish the work and would repeat nothing. A reply that ran out of room would do so again.
func (w *work) cutShort(failure error) bool {
	turn, cause := w.run.Turn, llm.CauseOf(failure)
	if cause == "" || cause == llm.TooLong || turn.Read || len(turn.Notes)+len(only(turn.Exhibits, assist.Proposal)) > 0 {
		return false
	}
	reading, plainly := w.reading()
	return !plainly || !reading.Looks()
}

// failAfterLook shows a chat what was found, and then fails. A task or a mail shows it when it goes on.
func (w *work) failAfterLook(failure error) error {
	if w.run.Trigger != assist.ByMail && w.chat != nil {
		if err := w.reply(assist.Message{Exhibits: w.run.Turn.Exhibits}, ""); err != nil {
			return err
		}
	}
	return w.failOrWait(failure)
}

// rescue returns the call that the request plainly asks for, if nothing has met it.
func (w *work) rescue(prose string, failure error) (plain.Reading, bool) {
	turn := w.run.Turn
	switch {
	case turn.Read || len(turn.Notes) > 0 || len(only(turn.Exhibits, assist.Proposal)) > 0 || w.proposedTask():
		return plain.Reading{}, false
	case w.refining():
		return plain.Task(w.run.Request.Text), w.service.model == nil
	case w.run.Request.Action != "":
		return plain.NewTime(prose), failure == nil
	}
	reading, plainly := w.reading()
	if !plainly && prose != "" && !plain.OnlyAsks(prose) && len(turn.Exhibits) == 0 && w.asksWhatIsOn() {
		return plain.Reading{Tool: "list_events", Arguments: map[string]any{"when": w.run.Request.Text}}, true
	}
	if reading.Weak && prose != "" && !plain.ClaimsAction(prose) {
		return reading, false
	}
	return reading, plainly && (!reading.Looks() || len(turn.Exhibits) == 0)
}

// conclude gives the answer, and ends the turn or the task's step.
func (w *work) conclude(prose string) error {
	if w.refining() {
		w.chat.Task.At = w.tx.Now()
	}
	if err := w.withdrawEditedOut(); err != nil {
		return err
	}
	message := w.answer(prose)
	if err := w.reply(w.salvage(message, prose), prompt.Inert(message.Text)); err != nil {
		return err
	}
	if w.chat == nil {
		return w.endStep()
	}
	return w.endTurn(assist.OnReply, assist.Completed)
}

// answer is what the speaker gets. Prose stands only where it cannot be taken for a receipt.
func (w *work) answer(prose string) assist.Message {
	message := assist.Message{Exhibits: w.run.Turn.Exhibits, Text: strings.Join(w.run.Turn.Notes, "\n")}
	lists := len(only(message.Exhibits, assist.Agenda, assist.FreeTime)) > 0
	switch {
	case len(only(message.Exhibits, assist.Proposal)) > 0 && message.Text == "":
		message.Exhibits = only(message.Exhibits, assist.Proposal, assist.Agenda, assist.FreeTime)
	case w.proposedTask():
		message.Text = describeTask(*w.chat.Task)
	case message.Text != "", prose == "" && len(message.Exhibits) > 0:
	case prose == "" && w.service.model == nil && w.refining():
		message.Text = w.Words.Say("task.bad_steps", "Limit", tools.MaxSteps)
	case prose == "" && w.service.model == nil:
		message.Text = w.Words.Say("agent.not_plain")
	case prose == "":
		message.Text = w.Words.Say("agent.no_answer")
	case plain.ClaimsAction(prose):
		return w.insteadOfClaim(message)
	case !lists || w.chat == nil || plain.OnlyAsks(prose):
		message.Text, message.Markdown = plain.WithoutBadges(prose), true
	}
	return message
}

// insteadOfClaim answers for a model that said something was booked. If the speaker
// only asked how an event stands, its card says; otherwise they learn that nothing was done.
func (w *work) insteadOfClaim(message assist.Message) assist.Message {
	request := w.run.Request
	switch {
	case w.chat == nil:
		message.Text = w.Words.Say("task.nothing_changed")
	case !plain.AsksHowItStands(request.Text) || len(message.Exhibits) == 0 && request.View.Event == 0:
		message.Text = w.Words.Say("agent.nothing_booked")
	case len(message.Exhibits) == 0:
		message.Exhibits = []assist.Exhibit{{Kind: assist.Card, Event: request.View.Event, Occurrence: request.View.Occurrence}}
	}
	return message
}

func describeTask(task assist.Task) string {
	lines := []string{task.Name}
	for i, step := range task.Steps {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, step))
	}
	return strings.Join(lines, "\n")
}
