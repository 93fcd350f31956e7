package agent

import (
	"strings"
	"time"

	"pencil/agent/internal/plain"
	"pencil/agent/internal/prompt"
	"pencil/agent/internal/tools"
	"pencil/internal/assist"
	"pencil/internal/fault"
	"pencil/internal/llm"
)

const (
	maxRounds = 4  // calls to the model in one turn
	maxTitle  = 60 // characters of a conversation's title
	// followUp is how long a question, or a task that is being refined, waits for the next message.
	followUp = 30 * time.Minute
)

// beginTurn puts the request at the conversation's leaf, with the context that the model needs.
func (w *work) beginTurn() error {
	c, request := w.chat, &w.run.Request
	if err := w.resumeQuestion(); err != nil {
		return err
	}
	if request.View == (assist.View{}) {
		request.View = c.Views[request.Speaker]
	}
	if request.AsTask && !w.refining() {
		c.Task = &assist.Task{By: request.Speaker, At: w.tx.Now()}
	}
	if c.Title == "" {
		c.Title = prompt.Clip(request.Text, maxTitle)
	}
	c.Run = w.run.ID
	c.look(request.Speaker, request.View)
	w.run.Status, w.run.StartedAt, w.run.Turn.Base = assist.Running, w.tx.Now().UTC(), c.Leaf
	if err := noteRun(w.tx, &w.run, assist.RunStart, ""); err != nil {
		return err
	}
	w.publish(assist.AgentStart{Origin: originOf(w.run)})
	if w.run.Turn.Leaf != 0 { // it was set aside, and goes on from there
		c.Leaf = w.run.Turn.Leaf
		return nil
	}
	return w.hear(request.Text, request.Text)
}

// resumeQuestion finds the call that the speaker's last turn left open, whoever has spoken since.
func (w *work) resumeQuestion() error {
	branch, err := w.tx.Branch(w.chat.Leaf, 0, recalledMessages)
	own := turnsOf(w.Speaker.ID, branch)
	if err != nil || len(own) == 0 {
		return err
	}
	last := own[len(own)-1]
	before, _, err := w.tx.Run(last.Run)
	if before.Turn.Leaf == last.ID && w.tx.Now().Sub(before.EndedAt) < followUp {
		w.run.Turn.Answers = before.Turn.Unfinished
	}
	return err
}

// hear stores the message that opens a turn, as people and as the model read it.
func (w *work) hear(text, forModel string) error {
	request := w.run.Request
	view, err := w.desk().DescribeView()
	if err != nil {
		return err
	}
	message := assist.Message{Role: assist.FromPerson, Speaker: request.Speaker, Text: text}
	wire := prompt.Turn{
		Now: w.now(), Speaker: w.Speaker.Name, View: view, Quoted: request.Quoted, Text: forModel, NewTime: request.Action != "",
	}
	if err := w.add(&message, llm.Message{Role: llm.User, Text: wire.String()}); err != nil {
		return err
	}
	w.publish(assist.MessageEnd{Origin: originOf(w.run), Message: message})
	return nil
}

// now is the moment from which the request's words count.
func (w *work) now() time.Time { return w.run.Request.SentAt.In(w.Zone) }

// refining reports whether the turn is talk about a task.
func (w *work) refining() bool {
	return w.chat != nil && w.Speaker.Role.Edits() && w.chat.refinedBy(w.run)
}

// advance does the next thing that needs no model, or returns the question for it.
func (w *work) advance(tight bool) (*question, error) {
	turn := &w.run.Turn
	switch {
	case w.chat == nil && (turn.Leaf == 0 || w.run.Status == assist.Queued):
		return nil, w.advanceTask()
	case w.chat == nil && w.run.Routine != "":
		return w.planStep()
	case w.run.Routine != "":
		w.setTask(w.run.Routine.Task(w.Words))
		return nil, w.conclude("")
	case turn.Position < len(turn.Calls):
		return nil, w.runCall()
	case len(turn.Calls) > 0 && (!turn.Again || turn.Read):
		return nil, w.settle("", nil)
	case turn.Round >= maxRounds:
		return nil, w.settle("", fault.New(fault.Conflict, "agent.gave_up"))
	case w.service.model == nil && w.chat == nil:
		return nil, w.settle("", fault.New(fault.Conflict, "task.needs_model"))
	case w.service.model == nil:
		return nil, w.settle("", nil)
	}
	// A button's words, or a bare time that answers Pencil's question, leave nothing to interpret.
	reading, plainly := w.reading()
	if turn.Round == 0 && plainly && (turn.Direct != "" || reading.Completes) {
		return nil, w.settle("", nil)
	}
	w.enter(assist.WaitingModel)
	request, err := w.request(tight)
	quiet := plainly && !reading.Weak || w.run.Request.Action != "" || len(only(turn.Exhibits, assist.Card)) < len(turn.Exhibits)
	quiet = quiet || len(turn.Exhibits) == 0 && w.asksWhatIsOn()
	said := w.desk().Said
	return &question{
		Request: request, quiet: quiet, alone: w.alone(request, plainly && !reading.Weak), tellsTime: plain.TellsTime(said.Text, said.Options),
	}, err
}

// absorb saves the model's whole reply before any of its calls runs, so that a crash repeats none.
func (w *work) absorb(request llm.Request, reply llm.Reply, failure error) error {
	w.run.Usage.ModelCalls++
	w.run.Usage.InputTokens += reply.Usage.Input
	w.run.Usage.OutputTokens += reply.Usage.Output
	w.run.Turn.Round++
	if w.chat != nil {
		if w.chat.Tokens = reply.Usage.Input + reply.Usage.Output; w.chat.Tokens == 0 {
			w.chat.Tokens = request.Tokens() + reply.Tokens()
		}
	}
	if reply.Truncated {
		reply.Text += "…"
	}
	switch reading, _ := w.reading(); {
	case w.run.Routine != "":
		return w.endPlan(reply.Text)
	case len(reply.Calls) == 0:
		return w.settle(strings.TrimSpace(reply.Text), failure)
	case reading.Looks() && tools.Proposes(reply.Calls[0].Name), reading.Overrules(reply.Calls[0].Name) && w.run.Turn.Round == 1:
		return w.settle("", nil)
	default:
		return w.beginRound(reply.Message)
	}
}
