package web

import (
	"fmt"
	"mime"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"pencil/internal/activity"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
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
	handle(r, route{"GET /v1/results", "listResults", "List the files that runs made, newest first", 0}, (*call).listResults)
	download := r.operation(route{"GET /v1/results/{id}", "downloadResult", "Download a file", 0})
	download.Responses = map[string]*huma.Response{"200": {
		Description: "The file, as an attachment",
		Content:     map[string]*huma.MediaType{"*/*": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}},
	}}
	register(r, download, r.server.downloadResult)
	handle(r, route{"GET /v1/activities", "listActivities", "List the feed, newest first", forWalls}, (*call).listActivities)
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

type resultJSON struct {
	ID      assist.ResultID `json:"id"`
	Run     assist.RunID    `json:"run_id"`
	Trigger assist.Trigger  `json:"trigger" enum:"person,schedule,mail"`
	Name    string          `json:"name"`
	Type    string          `json:"type"`
	Size    int             `json:"size" doc:"In bytes"`
	At      time.Time       `json:"at"`
}

type listResultsInput struct {
	Paging
	Run assist.RunID `query:"run_id"`
}

type resultList struct {
	Results []resultJSON `json:"results" nullable:"false"`
	Next    string       `json:"next_cursor,omitzero"`
}

func (c *call) listResults(in *listResultsInput) (resultList, error) {
	found, err := c.tx.Results(in.Run, assist.ResultID(in.Cursor), in.probe())
	found, next := page(in.Paging, found, func(r assist.Result) assist.ResultID { return r.ID })
	return resultList{each(found, func(r assist.Result) resultJSON {
		return resultJSON{ID: r.ID, Run: r.Run, Trigger: r.Trigger, Name: r.Name, Type: r.Type, Size: r.Size, At: r.At}
	}), next}, err
}

type attachment struct {
	Type        string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func (s *Server) downloadResult(v *visitor, in *byID[assist.ResultID]) (out *attachment, err error) {
	err = s.within(s.opts.DB.View, v, func(c *call) error {
		result, found, err := c.tx.Result(in.ID)
		if err == nil && !found {
			return fault.New(fault.NotFound, "task.no_result")
		}
		out = &attachment{result.Type, mime.FormatMediaType("attachment", map[string]string{"filename": result.Name}), result.Content}
		return err
	})
	return out, err
}

type activityJSON struct {
	Kind       assist.ActivityKind `json:"kind" enum:"event_changed,run_started,run_completed,run_paused,run_failed,run_cancelled,file_made"`
	At         time.Time           `json:"at"`
	AtText     string              `json:"at_text"`
	Text       string              `json:"text"`
	Assistant  assist.AssistantID  `json:"assistant_id,omitzero"`
	Run        assist.RunID        `json:"run_id,omitzero"`
	Result     assist.ResultID     `json:"result_id,omitzero"`
	Member     event.MemberID      `json:"member_id,omitzero"`
	Event      event.ID            `json:"event_id,omitzero"`
	Occurrence event.Occurrence    `json:"occurrence,omitzero"`
}

// activity takes a line that the agent has worded.
func (c *call) activity(a assist.Activity) activityJSON {
	out := activityJSON{Kind: a.Kind, At: a.At, AtText: c.moment(a.At), Text: a.Text, Assistant: a.Assistant, Run: a.Run, Result: a.Result}
	if r := a.Record; r != nil {
		out.Text, out.Member, out.Event, out.Occurrence = c.Record(*r), r.By, r.Event, r.Occurrence
	}
	return out
}

type listActivitiesInput struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"50"`
	Cursor string `query:"cursor" doc:"The next_cursor of the page before"`
}

type activityList struct {
	Activities []activityJSON `json:"activities" nullable:"false"`
	Next       string         `json:"next_cursor,omitzero"`
}

func (c *call) listActivities(in *listActivitiesInput) (out activityList, err error) {
	const cursorFormat = "%d_%d"
	var after assist.ActivityCursor
	if _, err := fmt.Sscanf(in.Cursor, cursorFormat, &after.Activity, &after.Record); in.Cursor != "" && err != nil {
		return out, fault.New(fault.Invalid, "api.bad_cursor")
	}
	found, err := activity.Page(c.tx, after, in.Limit+1, c.Printer)
	if len(found) > in.Limit {
		found = found[:in.Limit]
		last := found[in.Limit-1].Cursor
		out.Next = fmt.Sprintf(cursorFormat, last.Activity, last.Record)
	}
	out.Activities = each(found, c.activity)
	return out, err
}
