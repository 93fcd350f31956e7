package web

import (
	"time"

	"pencil/internal/assist"
	"pencil/internal/event"
)

func (r *router) runRoutes() {
	const one = "/v1/runs/{id}"
	handle(r, route{"GET /v1/runs", "listRuns", "List the household's tasks and one's own turns, newest first", 0}, (*call).listRuns)
	handle(r, route{"GET " + one, "getRun", "Get a run", 0}, (*call).getRun)
	for control, summary := range map[assist.Control]string{
		assist.Pause: "Pause a task after its current step", assist.Resume: "Resume a paused task",
		assist.Cancel: "Cancel a task", assist.Retry: "Go on from where a task stopped",
	} {
		handle(r, route{"POST " + one + "/" + string(control), string(control) + "Run", summary, 0},
			func(c *call, in *byID[assist.RunID]) (runJSON, error) {
				return c.runAfter(c.opts.Agent.Control(c.tx, c.me.ID, in.ID, control, ""))
			})
	}
	handle(r, route{"POST " + one + "/intervene", "guideRun", "Guide the steps that have yet to begin", 0}, (*call).guideRun)
}

type runJSON struct {
	ID           assist.RunID          `json:"id"`
	Assistant    assist.AssistantID    `json:"assistant_id"`
	Conversation assist.ConversationID `json:"conversation_id,omitzero" doc:"Set on a chat's turn, and absent on a task"`
	Member       event.MemberID        `json:"member_id,omitzero" doc:"For whom it works"`
	Trigger      assist.Trigger        `json:"trigger" enum:"person,schedule,mail"`
	Status       assist.Status         `json:"status" enum:"queued,running,paused,completed,failed,cancelled"`
	Phase        assist.Phase          `json:"phase,omitzero" enum:"waiting_model,running_tools"`
	Name         string                `json:"name"`
	Steps        []string              `json:"steps" nullable:"false"`
	StepsDone    int                   `json:"steps_done"`
	CurrentTask  string                `json:"current_task,omitzero"`
	Guidance     []string              `json:"guidance" nullable:"false"`
	Controls     []assist.Control      `json:"controls" nullable:"false" doc:"What the reader may do to it now"`
	Error        string                `json:"error,omitzero"`
	Usage        assist.Usage          `json:"usage"`
	CreatedAt    time.Time             `json:"created_at"`
	StartedAt    time.Time             `json:"started_at,omitzero"`
	EndedAt      time.Time             `json:"ended_at,omitzero"`
}

func (c *call) run(r assist.Run) runJSON {
	r = r.In(c.Printer)
	out := runJSON{
		ID: r.ID, Assistant: r.Assistant, Conversation: r.Conversation, Member: r.Request.Speaker, Trigger: r.Trigger,
		Status: r.Status, Phase: r.Phase, Name: r.Name, Steps: orEmpty(r.Steps), StepsDone: r.Step, CurrentTask: r.CurrentTask(),
		Guidance: orEmpty(r.Guidance), Controls: []assist.Control{}, Error: c.failure(r.Failure), Usage: r.Usage,
		CreatedAt: r.CreatedAt, StartedAt: r.StartedAt, EndedAt: r.EndedAt,
	}
	if c.me.Role.Edits() {
		out.Controls = orEmpty(r.Controls())
	}
	return out
}

func (c *call) runAfter(r assist.Run, err error) (runJSON, error) { return c.run(r), err }

type listRunsInput struct {
	Paging
	Assistant assist.AssistantID `query:"assistant_id"`
	Status    assist.Status      `query:"status" enum:"queued,running,paused,completed,failed,cancelled"`
	TasksOnly bool               `query:"tasks_only" doc:"Leave out the turns of chats"`
}

type runList struct {
	Runs []runJSON `json:"runs" nullable:"false"`
	Next string    `json:"next_cursor,omitzero"`
}

func (c *call) listRuns(in *listRunsInput) (runList, error) {
	found, err := c.tx.Runs(assist.RunFilter{
		Reader: c.me.ID, Assistant: in.Assistant, Status: in.Status, TasksOnly: in.TasksOnly,
		Before: assist.RunID(in.Cursor), Limit: in.probe(),
	})
	found, next := page(in.Paging, found, func(r assist.Run) assist.RunID { return r.ID })
	return runList{each(found, c.run), next}, err
}

func (c *call) getRun(in *byID[assist.RunID]) (runJSON, error) {
	return c.runAfter(c.opts.Agent.Run(c.tx, c.me.ID, in.ID))
}

type guideInput struct {
	ID   assist.RunID `path:"id"`
	Body guidance
}

type guidance struct {
	Text string `json:"text"`
}

func (c *call) guideRun(in *guideInput) (runJSON, error) {
	return c.runAfter(c.opts.Agent.Control(c.tx, c.me.ID, in.ID, assist.Guide, in.Body.Text))
}
