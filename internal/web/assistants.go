package web

import (
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/outbox"
	"pencil/internal/roster"
)

func (r *router) assistantRoutes() {
	const one = "/v1/assistants/{id}"
	handle(r, route{"GET /v1/assistants", "listAssistants", "List the assistants, the default first", 0}, (*call).listAssistants)
	handle(r, route{"POST /v1/assistants", "addAssistant", "Add an assistant", creates}, (*call).addAssistant)
	handle(r, route{"GET " + one, "getAssistant", "Get an assistant", 0}, (*call).getAssistant)
	handle(r, route{"PUT " + one, "replaceAssistant", "Replace an assistant's profile", 0}, (*call).replaceAssistant)
	perform(r, route{"DELETE " + one, "deleteAssistant", "Remove an assistant, and cancel its tasks", 0}, (*call).deleteAssistant)
	handle(r, route{"POST " + one + "/trigger", "startTask", "Start a refined task, or the standing one", 0}, (*call).startTask)
	chat := r.streaming(route{"POST " + one + "/chat", "refineTask", "Refine a task, or guide one that runs", 0}, chatEvents())
	chat.MaxBodyBytes, chat.BodyReadTimeout = maxAttached, uploadTimeout
	chat.Middlewares = append(chat.Middlewares, r.countUploads)
	register(r, chat, r.server.refineTask)
}

// assistantJSON is also the body of a request, where the read-only fields are ignored.
type assistantJSON struct {
	ID           assist.AssistantID `json:"id,omitzero" readOnly:"true"`
	Name         string             `json:"name" doc:"Unique: lower-case letters, digits, - and _"`
	DisplayName  string             `json:"display_name" required:"false"`
	Description  string             `json:"description" required:"false"`
	Instructions string             `json:"instructions" required:"false"`
	QuickActions []quickActionJSON  `json:"quick_actions" required:"false"`
	Model        string             `json:"model" required:"false" doc:"Another model on the household's server"`
	Email        string             `json:"email" required:"false"`
	Schedule     string             `json:"schedule" required:"false" doc:"Cron, in the household's zone"`
	Status       assist.Activeness  `json:"status,omitzero" readOnly:"true" enum:"idle,working,paused,error"`
	BuiltIn      bool               `json:"built_in,omitzero" readOnly:"true" doc:"It came with Pencil, so its name stays"`
	Default      bool               `json:"default,omitzero" readOnly:"true" doc:"It cannot be removed"`
}

func assistantOf(a assist.Assistant) assistantJSON {
	return assistantJSON{
		ID: a.ID, Name: a.Name, DisplayName: a.DisplayName, Description: a.Description, Instructions: a.Instructions,
		QuickActions: each(a.QuickActions, quickActionOf), Model: a.Model, Email: a.Email, Schedule: a.Schedule,
		Status: a.Status, BuiltIn: a.Shipped, Default: a.Name == assist.DefaultAssistant,
	}
}

type assistantList struct {
	Assistants []assistantJSON `json:"assistants" nullable:"false"`
}

func (c *call) listAssistants(*nothing) (assistantList, error) {
	all, err := roster.List(c.tx, c.Printer)
	return assistantList{each(all, assistantOf)}, err
}

func (c *call) getAssistant(in *byID[assist.AssistantID]) (assistantJSON, error) {
	a, err := roster.Get(c.tx, in.ID, c.Printer)
	return assistantOf(a), err
}

// toAssistant is a request with a body about one assistant.
type toAssistant[T any] struct {
	ID   assist.AssistantID `path:"id" minimum:"1"`
	Body T
}

func (c *call) addAssistant(in *body[assistantJSON]) (assistantJSON, error) {
	return c.replaceAssistant(&toAssistant[assistantJSON]{Body: in.Body})
}

func (c *call) replaceAssistant(in *toAssistant[assistantJSON]) (assistantJSON, error) {
	p := in.Body
	saved, err := roster.Save(c.tx, c.me.ID, assist.Assistant{
		ID: in.ID, Name: p.Name, DisplayName: p.DisplayName, Description: p.Description, Instructions: p.Instructions,
		QuickActions: each(p.QuickActions, func(action quickActionJSON) assist.QuickAction { return assist.QuickAction(action) }),
		Model:        p.Model, Email: p.Email, Schedule: p.Schedule,
	}, c.Printer)
	return assistantOf(saved), err
}

func (c *call) deleteAssistant(in *byID[assist.AssistantID]) error {
	return c.opts.Agent.DeleteAssistant(c.tx, c.me.ID, in.ID)
}

type trigger struct {
	Conversation assist.ConversationID `json:"conversation_id,omitzero" doc:"Where the task was refined. Default: start the standing task"`
	Confirm      *bool                 `json:"confirm,omitzero" doc:"Needed with conversation_id. False drops the task."`
	Proposal     assist.RunID          `json:"proposal_id,omitzero" doc:"As the person saw it. A stale one is refused."`
}

func (c *call) startTask(in *toAssistant[*trigger]) (out begunJSON, err error) {
	var run assist.Run
	switch asked := given(in.Body); {
	case asked.Conversation == 0 && (asked.Confirm == nil || *asked.Confirm):
		run, err = c.opts.Agent.Trigger(c.tx, c.me.ID, in.ID)
	case asked.Conversation == 0 || asked.Confirm == nil:
		err = fault.New(fault.Invalid, "api.needs_confirm")
	default:
		if err := c.checkHeldWith(in.ID, asked.Conversation); err != nil {
			return out, err
		}
		run, err = c.opts.Agent.SettleTask(c.tx, c.me.ID, asked.Conversation, asked.Proposal, *asked.Confirm)
		if !*asked.Confirm {
			return out, err
		}
	}
	return begunJSON{run.ID, run.Status}, err
}

func (c *call) checkHeldWith(assistant assist.AssistantID, id assist.ConversationID) error {
	state, err := c.state(id)
	if err == nil && state.Assistant != assistant {
		return fault.New(fault.Conflict, "api.other_assistant")
	}
	return err
}

type taskMessage struct {
	Text         string                `json:"text"`
	Conversation assist.ConversationID `json:"conversation_id,omitzero" doc:"From an earlier turn. Default: a new one"`
	Run          assist.RunID          `json:"run_id,omitzero" doc:"Give the text to this task as guidance instead"`
	Attachments  []attachmentJSON      `json:"attachments,omitempty" doc:"Read as by POST /v1/intake. The event connected has their source_id"`
}

// refineTask streams one turn. Guidance needs none, nor do attachments alone, so their stream ends at once.
func (s *Server) refineTask(v *visitor, in *toAssistant[taskMessage]) (*streamed, error) {
	var run assist.Run
	var source finding.SourceID
	from := s.journal.latest()
	err := s.transact(v, route{pattern: "POST", id: "refineTask"}, in, &[]any{&run.ID, &run.Conversation, &source}, func(c *call) (err error) {
		if source, err = c.submitAttachments(in.Body.Attachments); err == nil && (source == 0 || in.Body.Text != "") {
			run, err = c.sendToTask(in.ID, in.Body)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	t := topic{covers: func(any) bool { return false }, ending: func(*call, bool) (*frame, error) { return &frame{}, nil }}
	if run.ID != 0 {
		t = turnTopic(run.Conversation, run.ID, run.Status == "" || run.Status.Over())
	}
	t.hello.Source = source
	return s.open(v, from, t)
}

func (c *call) sendToTask(assistant assist.AssistantID, m taskMessage) (assist.Run, error) {
	if m.Run != 0 {
		run, err := c.opts.Agent.Control(c.tx, c.me.ID, m.Run, assist.Guide, m.Text)
		if err == nil && run.Assistant != assistant {
			err = fault.New(fault.Conflict, "api.other_assistant")
		}
		return run, err
	}
	if m.Conversation == 0 {
		started, err := c.opts.Agent.Open(c.tx, c.me.ID, outbox.Place{}, assistant)
		if err != nil {
			return assist.Run{}, err
		}
		m.Conversation = started.ID
	}
	if err := c.checkHeldWith(assistant, m.Conversation); err != nil {
		return assist.Run{}, err
	}
	return c.opts.Agent.Send(c.tx, m.Conversation, assist.Request{Speaker: c.me.ID, Source: event.FromWeb, Text: m.Text, AsTask: true})
}
