package web

import (
	"fmt"
	"time"

	"pencil/internal/activity"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
)

func (r *router) activityRoutes() {
	handle(r, route{"GET /v1/activities", "listActivities", "List the feed, newest first", forWalls}, (*call).listActivities)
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
