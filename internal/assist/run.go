package assist

import (
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
)

// Status is where a run stands.
type Status string

// The statuses.
const (
	Queued    Status = "queued"
	Running   Status = "running"
	Paused    Status = "paused"
	Completed Status = "completed"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// Over reports whether the run has ended.
func (s Status) Over() bool { return s == Completed || s == Failed || s == Cancelled }

// Phase is what a running run is doing.
type Phase string

// The phases.
const (
	WaitingModel Phase = "waiting_model"
	RunningTools Phase = "running_tools"
)

// Trigger is what set a run off.
type Trigger string

// The triggers.
const (
	ByPerson   Trigger = "person"
	BySchedule Trigger = "schedule"
	ByMail     Trigger = "mail"
)

// Routine names a task whose steps are carried out by code, so that it needs no model.
type Routine string

// WeeklyPlan looks over next week.
const WeeklyPlan Routine = "weekly_plan"

// Control is something that a person does to a task.
type Control string

// The controls.
const (
	Pause  Control = "pause"
	Resume Control = "resume"
	Cancel Control = "cancel"
	Retry  Control = "retry"
	Guide  Control = "intervene"
)

// Run is one piece of the agent's work: a turn of a conversation, or a task in the background.
type Run struct {
	ID           RunID          `json:"-"`
	Conversation ConversationID `json:"-"` // zero for a task
	Assistant    AssistantID    `json:"assistant"`
	Trigger      Trigger        `json:"trigger"`
	Status       Status         `json:"status"`
	Phase        Phase          `json:"phase,omitzero"`
	// Request is what a turn answers. Of a task it gives the person on whose behalf it works.
	Request Request      `json:"request"`
	Place   outbox.Place `json:"place,omitzero"` // where it reports
	// ProgressMessage is the front door's id for the message that shows a task's progress.
	ProgressMessage int `json:"-"`

	Name     string   `json:"name,omitzero"`
	Steps    []string `json:"steps,omitempty"`
	Step     int      `json:"step,omitzero"` // how many are done
	Routine  Routine  `json:"routine,omitzero"`
	Guidance []string `json:"guidance,omitempty"` // for the steps to come

	Failure *outbox.Sentence `json:"failure,omitzero"`
	// Rescued says that code read the request, since no model was there or it did not act.
	Rescued bool  `json:"rescued,omitzero"`
	Usage   Usage `json:"usage,omitzero"`

	Turn      Turn      `json:"turn,omitzero"`
	CreatedAt time.Time `json:"created_at"`
	StartedAt time.Time `json:"started_at,omitzero"`
	EndedAt   time.Time `json:"ended_at,omitzero"`
	NotBefore time.Time `json:"not_before,omitzero"` // the next try of a turn that was SetAside
}

// Usage is what a run has cost.
type Usage struct {
	ModelCalls   int `json:"model_calls,omitzero"`
	InputTokens  int `json:"input_tokens,omitzero"`
	OutputTokens int `json:"output_tokens,omitzero"`
}

// Turn is how far the tool loop has got, saved so that it can go on after a crash.
// A task has one for each step. Only the agent reads it.
type Turn struct {
	Base     MessageID  `json:"base,omitzero"` // the message that it follows
	Leaf     MessageID  `json:"leaf,omitzero"` // its newest message; zero until it has begun
	Round    int        `json:"round,omitzero"`
	Calls    []Call     `json:"calls,omitempty"` // of this round
	Position int        `json:"position,omitzero"`
	Again    bool       `json:"again,omitzero"` // the model has to see a result of this round
	Exhibits []Exhibit  `json:"exhibits,omitempty"`
	Posted   []event.ID `json:"posted,omitempty"` // duplicates, whose cards the planner has queued
	Notes    []string   `json:"notes,omitempty"`  // what code has to tell the speaker
	// Unfinished is the call that ended in a question about its time, which the next message may answer.
	Unfinished *Call `json:"unfinished,omitzero"`
	Answers    *Call `json:"answers,omitzero"` // the Unfinished of the turn before
	Read       bool  `json:"read,omitzero"`    // code has had its one try at the request
	// Direct is English to be read by code in place of the request: a shipped quick action.
	Direct     string     `json:"direct,omitzero"`
	Revises    []event.ID `json:"revises,omitempty"` // what the request proposed before it was edited
	Made       []event.ID `json:"made,omitempty"`    // the events that the request brought about, in any of its wordings
	Superseded bool       `json:"superseded,omitzero"`
}

// Call is a tool call that has been saved.
type Call struct {
	ID        string `json:"id"`
	Tool      string `json:"tool"`
	Arguments string `json:"arguments"` // as the model wrote them
}

// Background reports whether the run is a task.
func (r Run) Background() bool { return r.Conversation == 0 }

// SetAside reports whether the run answers a mail, and is waiting for the model to come back.
func (r Run) SetAside() bool { return !r.Background() && r.Status == Paused }

// CurrentTask is the step that a task is on, or "".
func (r Run) CurrentTask() string {
	if r.Step >= len(r.Steps) {
		return ""
	}
	return r.Steps[r.Step]
}

// VisibleTo reports whether a member may see the run. A task is the household's, a turn its speaker's.
func (r Run) VisibleTo(id event.MemberID) bool { return r.Background() || r.Request.Speaker == id }

// Controls lists what can be done to a task as it stands.
func (r Run) Controls() []Control {
	switch {
	case !r.Background() || r.Status == Completed:
		return nil
	case r.Status.Over():
		return []Control{Retry}
	case r.Status == Paused:
		return []Control{Resume, Guide, Cancel}
	default:
		return []Control{Pause, Guide, Cancel}
	}
}

// RunFilter picks runs, newest first. Zero fields pick everything.
type RunFilter struct {
	Reader       event.MemberID // only the runs that are VisibleTo them
	Conversation ConversationID
	Assistant    AssistantID
	Status       Status
	Open         bool // only those that have not ended
	TasksOnly    bool
	Before       RunID
	Limit        int
}

// Result is a file that a run made.
type Result struct {
	ID      ResultID
	Run     RunID
	Trigger Trigger
	Name    string
	Type    string // its media type
	Size    int
	At      time.Time
	Content []byte // nil in a list
}
