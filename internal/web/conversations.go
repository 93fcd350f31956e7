package web

import (
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/outbox"
)

func (r *router) conversationRoutes() {
	const one = "/v1/conversations/{id}"
	handle(r, route{"GET /v1/conversations", "listConversations", "List one's conversations, newest first", 0}, (*call).listConversations)
	handle(r, route{"POST /v1/conversations", "startConversation", "Start a conversation", creates}, (*call).startConversation)
	handle(r, route{"GET " + one, "getConversation", "Get a conversation with its messages", 0}, (*call).getConversation)
	perform(r, route{"DELETE " + one, "deleteConversation", "Erase a conversation", 0}, (*call).deleteConversation)
	handle(r, route{"POST " + one + "/messages", "sendMessage", "Send a message or a quick action", creates}, (*call).sendMessage)
	handle(r, route{"GET " + one + "/state", "getState", "Get what is live about a conversation", 0}, (*call).getState)
	handle(r, route{"PATCH " + one + "/state", "changeState", "Set the view or the assistant", 0}, (*call).changeState)
	handle(r, route{"POST " + one + "/abort", "abortTurn", "Stop the turn under way, and those queued", 0}, (*call).abortTurn)
	handle(r, route{"POST " + one + "/retry", "retryTurn", "Run a failed or stopped turn again", 0}, (*call).retryTurn)
	handle(r, route{"POST " + one + "/reset", "resetConversation", "Start afresh", 0}, (*call).resetConversation)
	handle(r, route{"POST " + one + "/fork", "forkConversation", "Copy a branch to a new conversation", creates}, (*call).forkConversation)
	handle(r, route{"POST " + one + "/navigate", "moveLeaf", "Choose the message that the next one follows", 0}, (*call).moveLeaf)
}

type conversationID = byID[assist.ConversationID]

// inConversation is a request with a body about one conversation.
type inConversation[T any] struct {
	ID   assist.ConversationID `path:"id"`
	Body T
}

type conversationList struct {
	Conversations []Conversation `json:"conversations" nullable:"false"`
	Next          string         `json:"next_cursor,omitzero"`
}

func (c *call) listConversations(in *Paging) (conversationList, error) {
	found, err := c.tx.Conversations(assist.ConversationFilter{Member: c.me.ID, Before: assist.ConversationID(in.Cursor), Limit: in.probe()})
	found, next := page(*in, found, func(one assist.Conversation) assist.ConversationID { return one.ID })
	return conversationList{each(found, conversationOf), next}, err
}

type newConversation struct {
	Assistant assist.AssistantID `json:"assistant_id,omitzero" doc:"Default: the default assistant"`
}

func (c *call) startConversation(in *body[*newConversation]) (transcriptJSON, error) {
	return c.transcript(c.opts.Agent.Open(c.tx, c.me.ID, outbox.Place{}, given(in.Body).Assistant))
}

func (c *call) getConversation(in *conversationID) (transcriptJSON, error) {
	state, err := c.opts.Agent.State(c.tx, c.me.ID, in.ID, c.Printer)
	return c.transcript(state.Conversation, err)
}

// transcript takes a conversation that the agent has opened to the visitor.
func (c *call) transcript(conversation assist.Conversation, err error) (out transcriptJSON, _ error) {
	if err != nil {
		return out, err
	}
	messages, err := c.tx.Messages(conversation.ID, assist.MaxMessages)
	if err != nil {
		return out, err
	}
	out.Conversation = conversationOf(conversation)
	out.Messages, err = eachOrFail(messages, c.message)
	return out, err
}

func (c *call) deleteConversation(in *conversationID) error {
	return c.opts.Agent.DeleteConversation(c.tx, c.me.ID, in.ID)
}

type newMessage struct {
	Text        string `json:"text,omitzero"`
	QuickAction *int   `json:"quick_action,omitzero" doc:"In place of text: a place in the state's quick_actions, from 0"`
	AsTask      bool   `json:"as_task,omitzero" doc:"Begin to refine a task with it"`
}

// begunJSON names the run that a command began.
type begunJSON struct {
	Run    assist.RunID  `json:"run_id,omitzero" doc:"Absent when a task was dropped"`
	Status assist.Status `json:"status,omitzero"`
}

func (c *call) sendMessage(in *inConversation[newMessage]) (begunJSON, error) {
	run, err := c.opts.Agent.Send(c.tx, in.ID, assist.Request{
		Speaker: c.me.ID, Source: event.FromWeb, Text: in.Body.Text, AsTask: in.Body.AsTask, QuickAction: in.Body.QuickAction,
	})
	return begunJSON{run.ID, run.Status}, err
}

func (c *call) getState(in *conversationID) (stateJSON, error) { return c.state(in.ID) }

func (c *call) stateAfter(id assist.ConversationID, err error) (stateJSON, error) {
	if err != nil {
		return stateJSON{}, err
	}
	return c.state(id)
}

type stateChange struct {
	View      *viewJSON          `json:"view,omitzero" doc:"It replaces the last, and is not echoed on the stream"`
	Assistant assist.AssistantID `json:"assistant_id,omitzero" doc:"A change stops the turn under way"`
}

func (c *call) changeState(in *inConversation[stateChange]) (stateJSON, error) {
	change := assist.Change{View: (*assist.View)(in.Body.View), Assistant: in.Body.Assistant}
	return c.stateAfter(in.ID, c.opts.Agent.Change(c.tx, c.me.ID, in.ID, change))
}

func (c *call) abortTurn(in *conversationID) (stateJSON, error) {
	return c.stateAfter(in.ID, c.opts.Agent.Abort(c.tx, c.me.ID, in.ID))
}

type turnChoice struct {
	Run assist.RunID `json:"run_id,omitzero" doc:"Default: the last turn"`
}

func (c *call) retryTurn(in *inConversation[*turnChoice]) (begunJSON, error) {
	run, err := c.opts.Agent.Retry(c.tx, c.me.ID, in.ID, given(in.Body).Run)
	return begunJSON{run.ID, run.Status}, err
}

func (c *call) resetConversation(in *conversationID) (stateJSON, error) {
	return c.stateAfter(in.ID, c.opts.Agent.Reset(c.tx, c.me.ID, in.ID))
}

type branchChoice struct {
	Leaf assist.MessageID `json:"leaf_id,omitzero" doc:"The branch's last message. For fork, the default is the current leaf."`
}

func (c *call) forkConversation(in *inConversation[*branchChoice]) (transcriptJSON, error) {
	return c.transcript(c.opts.Agent.Fork(c.tx, c.me.ID, in.ID, given(in.Body).Leaf))
}

func (c *call) moveLeaf(in *inConversation[branchChoice]) (stateJSON, error) {
	return c.stateAfter(in.ID, c.opts.Agent.Change(c.tx, c.me.ID, in.ID, assist.Change{Leaf: &in.Body.Leaf}))
}
