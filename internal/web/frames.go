package web

import (
	"time"

	"pencil/internal/activity"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/household"
)

type connectedJSON struct {
	Conversation assist.ConversationID `json:"conversation_id,omitzero"`
	Run          assist.RunID          `json:"run_id,omitzero"`
	Source       finding.SourceID      `json:"source_id,omitzero" doc:"Of the attachments"`
}

type clockJSON struct {
	Now time.Time `json:"now"`
}

type assistantStatusJSON struct {
	Assistant assist.AssistantID `json:"assistant_id"`
	Status    assist.Activeness  `json:"status"`
}

type householdChangeJSON struct {
	Member event.MemberID `json:"member_id,omitzero" doc:"Absent for a setting"`
}

// frame words a note for the visitor. It is nil if they are not to hear of it.
func (c *call) frame(what any) (*frame, error) {
	switch e := what.(type) {
	case eventChanged:
		changed, err := c.event(e.id, e.occurrence)
		return &frame{"event_changed", changed}, err
	case household.Changed:
		return &frame{"household_changed", householdChangeJSON(e)}, nil
	case assist.AssistantStatus:
		return &frame{"assistant_status", assistantStatusJSON(e)}, nil
	case assist.ActivityAdded:
		lines := []assist.Activity{e.Activity}
		err := activity.Word(c.tx, lines, c.Printer)
		return &frame{"activity", c.activity(lines[0])}, err
	case assist.RunEvent:
		if !c.signIn.Wall && e.Run.VisibleTo(c.me.ID) {
			return &frame{string(e.Moment), c.run(e.Run)}, nil
		}
	case assist.ViewUpdate:
		state, err := c.state(e.Conversation)
		if err != nil || state.View != viewJSON(e.View) { // told late, it would undo a later move
			return nil, err
		}
		return &frame{e.Name(), chatEventJSON{Conversation: e.Conversation, Run: e.Run, View: &state.View}}, nil
	case assist.ChatEvent:
		data, err := c.chatEvent(e)
		return &frame{e.Name(), data}, err
	}
	return nil, nil
}

type chatEventJSON struct {
	Conversation assist.ConversationID `json:"conversation_id,omitzero"`
	Run          assist.RunID          `json:"run_id,omitzero"`
	Text         string                `json:"text,omitzero" doc:"message_update: all of the reply so far"`
	HTML         string                `json:"html,omitzero" doc:"message_update: the same as safe HTML"`
	Message      *messageJSON          `json:"message,omitzero" doc:"message_end: a person's message, or the reply, as stored"`
	Tool         string                `json:"tool,omitzero" doc:"tool_execution_start and tool_execution_end"`
	Failed       bool                  `json:"failed,omitzero" doc:"tool_execution_end"`
	View         *viewJSON             `json:"view,omitzero" doc:"context_panel_update"`
	Status       string                `json:"status,omitzero" doc:"agent_end: the run's. state_update: the conversation's."`
	Error        string                `json:"error,omitzero" doc:"agent_end"`
	Ready        *bool                 `json:"ready_to_execute,omitzero" doc:"agent_end"`
	Task         *taskJSON             `json:"task,omitzero" doc:"agent_end"`
	State        *stateJSON            `json:"state,omitzero" doc:"state_update: as it stands now"`
}

func (c *call) chatEvent(what assist.ChatEvent) (out chatEventJSON, err error) {
	out = chatEventJSON{Conversation: what.From().Conversation, Run: what.From().Run}
	switch e := what.(type) {
	case assist.MessageUpdate:
		out.Text, out.HTML = e.Text, safeHTML(e.Text)
	case assist.MessageEnd:
		out.Message = new(messageJSON)
		*out.Message, err = c.message(e.Message)
	case assist.ToolStart:
		out.Tool = e.Tool
	case assist.ToolEnd:
		out.Tool, out.Failed = e.Tool, e.Failed
	case assist.AgentEnd:
		var state stateJSON
		state, err = c.state(e.Conversation)
		out.Status, out.Error, out.Ready, out.Task = string(e.Status), c.failure(e.Failure), &state.ReadyToExecute, state.Task
	case assist.StateUpdate:
		out.Status, out.State = string(e.State), new(stateJSON)
		*out.State, err = c.state(e.Conversation)
	}
	return out, err
}
