package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pencil/agent/internal/prompt"
	"pencil/agent/internal/tools"
	"pencil/internal/assist"
	"pencil/internal/llm"
)

// maxRoundCalls is how many tool calls of one reply are run.
const maxRoundCalls = 10

// proposeEvent is the tool that makes events.
const proposeEvent = "propose_event"

func (w *work) beginRound(message llm.Message) error {
	turn := &w.run.Turn
	turn.Calls, turn.Position, turn.Again = nil, 0, false
	if len(message.Calls) > maxRoundCalls {
		message.Calls = message.Calls[:maxRoundCalls]
		turn.Notes = append(turn.Notes, w.Words.Say("agent.too_many_calls", "Limit", maxRoundCalls))
	}
	for _, call := range message.Calls {
		turn.Calls = append(turn.Calls, assist.Call{ID: call.ID, Tool: call.Name, Arguments: call.Arguments})
	}
	w.enter(assist.RunningTools)
	return w.add(&assist.Message{Role: assist.FromAssistant}, message)
}

// runCall commits the next call's effect together with its result.
func (w *work) runCall() (err error) {
	turn := &w.run.Turn
	call, origin := turn.Calls[turn.Position], originOf(w.run)
	desk := w.desk()
	desk.Actor.Key = fmt.Sprintf("run:%d:%d:%d", w.run.ID, turn.Leaf, turn.Position)
	if err := w.recall(&desk); err != nil {
		return err
	}
	if desk.Revises, err = w.revisable(call); err != nil {
		return err
	}
	w.publish(assist.ToolStart{Origin: origin, Tool: call.Tool})
	outcome, err := w.runOnce(desk, call)
	if err != nil {
		return err
	}
	w.publish(assist.ToolEnd{Origin: origin, Tool: call.Tool, Failed: outcome.Failed})
	turn.Position++
	w.apply(call, outcome)
	if err := w.noteMade(outcome.Exhibits); err != nil {
		return err
	}
	result := llm.Message{Role: llm.ToolRole, CallID: call.ID, Text: prompt.Inert(outcome.Result)}
	return w.add(&assist.Message{Role: assist.FromTool, Tool: call.Tool}, result)
}

var errEcho = errors.New("the call repeats one before it")

// runOnce runs a call. A proposal that the same reply has made already is undone, and only the model hears of it.
func (w *work) runOnce(desk tools.Desk, call assist.Call) (outcome tools.Outcome, err error) {
	same := func(earlier assist.Call) bool {
		return earlier.Tool == call.Tool && earlier.Arguments == call.Arguments
	}
	if turn := w.run.Turn; !tools.Proposes(call.Tool) || !slices.ContainsFunc(turn.Calls[:turn.Position], same) {
		return w.toolset().Run(desk, call)
	}
	err = w.tx.Try(func() (err error) {
		outcome, err = w.toolset().Run(desk, call)
		return cmp.Or(err, errEcho)
	})
	if errors.Is(err, errEcho) {
		err = nil
	}
	return tools.Outcome{Result: outcome.Result, Failed: outcome.Failed}, err
}

func (w *work) apply(call assist.Call, outcome tools.Outcome) {
	turn := &w.run.Turn
	turn.Again = turn.Again || outcome.Again
	if outcome.Failed { // days that were refused could never be drawn
		outcome.Exhibits = only(outcome.Exhibits, assist.Card)
	} else if call.Tool == proposeEvent {
		for _, duplicate := range only(outcome.Exhibits, assist.Card) {
			turn.Posted = append(turn.Posted, duplicate.Event)
		}
	}
	turn.Exhibits = append(turn.Exhibits, outcome.Exhibits...)
	if outcome.Note != "" {
		turn.Notes = append(turn.Notes, outcome.Note)
	}
	if outcome.Unfinished != nil {
		turn.Unfinished = outcome.Unfinished
	}
	if outcome.Revised {
		turn.Revises = turn.Revises[1:]
	}
	if outcome.Task != nil {
		w.setTask(*outcome.Task)
	}
	if w.chat != nil && outcome.View != (assist.View{}) {
		w.chat.look(w.Speaker.ID, outcome.View)
		w.publish(assist.ViewUpdate{Origin: originOf(w.run), View: outcome.View})
	}
}

func (w *work) setTask(task assist.Task) {
	task.By, task.Proposal, task.At = w.Speaker.ID, w.run.ID, w.tx.Now()
	w.chat.Task = &task
}

func (w *work) toolset() tools.Set {
	if w.refining() {
		return tools.ForTasks()
	}
	return tools.ForEvents()
}
