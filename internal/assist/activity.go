package assist

import (
	"time"

	"pencil/internal/event"
)

// ActivityKind says what a line of the feed tells of.
type ActivityKind string

// The kinds of activity.
const (
	EventChanged ActivityKind = "event_changed"
	RunStarted   ActivityKind = "run_started"
	RunCompleted ActivityKind = "run_completed"
	RunPaused    ActivityKind = "run_paused"
	RunFailed    ActivityKind = "run_failed"
	RunCancelled ActivityKind = "run_cancelled"
	FileMade     ActivityKind = "file_made"
)

// Activity is one line of the household's feed.
type Activity struct {
	Kind      ActivityKind  `json:"kind"`
	At        time.Time     `json:"at"`
	Assistant AssistantID   `json:"assistant,omitzero"`
	Run       RunID         `json:"run,omitzero"`
	Result    ResultID      `json:"result,omitzero"`
	Subject   string        `json:"subject,omitzero"` // the run's or the file's name
	Routine   Routine       `json:"routine,omitzero"`
	Record    *event.Record `json:"-"` // of EventChanged

	Text   string         `json:"-"` // the line, in its reader's language
	Cursor ActivityCursor `json:"-"` // where the feed goes on after it
}

// ActivityCursor is a position in the feed, which merges two tables. Zero is the top.
type ActivityCursor struct{ Activity, Record int64 }

// ActivityOf is the line for a change to an event.
func ActivityOf(record event.Record) Activity {
	return Activity{Kind: EventChanged, At: record.At, Record: &record}
}
