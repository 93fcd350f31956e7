package assist

import (
	"encoding/json"
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
)

// The ids. None is ever used twice, and a later thing has a higher one.
type (
	// ConversationID names a conversation.
	ConversationID int64
	// MessageID names a message. Zero is the root of a tree.
	MessageID int64
	// RunID names a run.
	RunID int64
	// AssistantID names an assistant.
	AssistantID int64
	// ResultID names a file that a run made.
	ResultID int64
)

const (
	// KeepFor is how long conversations, runs, results and their activities are kept.
	KeepFor = 90 * 24 * time.Hour
	// MaxText is how many characters a message may have, and again what it quotes.
	MaxText = 4096
	// MaxMessages is how many of a conversation's messages are listed or forked.
	MaxMessages = 1000
)

// Conversation is a tree of messages with a current leaf. It is private to its people.
type Conversation struct {
	ID        ConversationID   `json:"-"`
	Place     outbox.Place     `json:"-"` // its chat; nowhere for a dashboard tab
	People    []event.MemberID `json:"people"`
	Assistant AssistantID      `json:"assistant"`
	Title     string           `json:"title,omitzero"` // the start of its first message
	State     State            `json:"state"`
	Leaf      MessageID        `json:"leaf,omitzero"`
	Run       RunID            `json:"run,omitzero"`    // the turn under way, or the last one
	Task      *Task            `json:"task,omitzero"`   // set while one is being refined
	Tokens    int              `json:"tokens,omitzero"` // of the model's window that the last turn used
	// Views has what each of its people is looking at, since in a group "this" differs from one to the next.
	Views map[event.MemberID]View `json:"views,omitempty"`
	// Horizon is the oldest message that the model is still shown.
	Horizon   MessageID `json:"horizon,omitzero"`
	UpdatedAt time.Time `json:"updated_at"`
}

// ConversationFilter picks conversations, newest first. Zero fields pick everything.
type ConversationFilter struct {
	Member    event.MemberID // one of its people
	Assistant AssistantID
	Before    ConversationID
	Limit     int
}

// Change is what a person sets about a conversation. What is left out stays.
type Change struct {
	View      *View       // what they are looking at; it is not echoed on the bus
	Assistant AssistantID // another one stops what the last was doing
	Leaf      *MessageID  // the message that the next one follows
}

// Task is background work that is waiting for Confirm.
type Task struct {
	Name     string         `json:"name,omitzero"`
	Steps    []string       `json:"steps,omitempty"`
	Routine  Routine        `json:"routine,omitzero"`
	By       event.MemberID `json:"by,omitzero"`       // who is refining it; what others say is ordinary talk
	Proposal RunID          `json:"proposal,omitzero"` // the turn that last proposed it
	At       time.Time      `json:"at,omitzero"`       // when it was last talked about
}

// ReadyToExecute reports whether there is something to confirm.
func (t *Task) ReadyToExecute() bool { return t != nil && len(t.Steps) > 0 }

// Role is who a message is from.
type Role string

// The roles.
const (
	FromPerson    Role = "user"
	FromAssistant Role = "assistant"
	FromTool      Role = "tool"
)

// Message is one node of a conversation's tree, or of a task's transcript.
type Message struct {
	ID           MessageID      `json:"-"`
	Conversation ConversationID `json:"-"` // zero in a task
	Parent       MessageID      `json:"-"`
	Run          RunID          `json:"-"`
	Role         Role           `json:"role"`
	Speaker      event.MemberID `json:"speaker,omitzero"`
	At           time.Time      `json:"at"`

	Text     string    `json:"text,omitzero"`     // what a person reads; empty for the steps of a turn
	Markdown bool      `json:"markdown,omitzero"` // Text is a model's prose; otherwise it is plain
	Exhibits []Exhibit `json:"exhibits,omitempty"`
	Tool     string    `json:"tool,omitzero"` // whose result it is

	// Wire is the message as the model is shown it, if it is. It is never for people.
	Wire json.RawMessage `json:"wire,omitempty"`
}

// ExhibitKind says what an Exhibit refers to.
type ExhibitKind string

// The kinds of exhibit.
const (
	Proposal ExhibitKind = "proposal" // Event's card, which the turn made or changed; the planner posts it
	Card     ExhibitKind = "card"     // Event's card, as an answer; the agent queues it
	Agenda   ExhibitKind = "agenda"   // what is on between From and To
	FreeTime ExhibitKind = "free"     // when People are free for Length between From and To
)

// Exhibit is part of an answer that the reader draws from the database.
type Exhibit struct {
	Kind       ExhibitKind      `json:"kind"`
	Event      event.ID         `json:"event,omitzero"`
	Occurrence event.Occurrence `json:"occurrence,omitzero"`
	From       time.Time        `json:"from,omitzero"`
	To         time.Time        `json:"to,omitzero"`
	People     []event.MemberID `json:"people,omitempty"` // nobody: the whole household
	Length     time.Duration    `json:"length,omitzero"`
}

// Window is the stretch from From to To: whole days, if it starts and ends with a day in zone.
func (x Exhibit) Window(zone *time.Location) event.Span {
	from, to := x.From.In(zone), x.To.In(zone)
	if from.Equal(event.StartOfDay(from, zone)) && to.Equal(event.StartOfDay(to, zone)) {
		return event.Days(from, to)
	}
	return event.Span{Start: from, End: to}
}

// ViewName is a page of the dashboard. In a chat, only EventView has a meaning.
type ViewName string

// The views.
const (
	NeedsYouView ViewName = "needs_you"
	AgendaView   ViewName = "agenda"
	WeekView     ViewName = "week"
	MonthView    ViewName = "month"
	EventView    ViewName = "event"
)

// View is what a person is looking at.
type View struct {
	Name       ViewName         `json:"name,omitzero"`
	Date       string           `json:"date,omitzero"` // as 2006-01-02
	Event      event.ID         `json:"event_id,omitzero"`
	Occurrence event.Occurrence `json:"occurrence,omitzero"`
	Member     event.MemberID   `json:"member_id,omitzero"`
	PanelOpen  bool             `json:"panel_open,omitzero"`
}

// Valid reports whether the view is empty, or a known page with what that needs.
func (v View) Valid() bool {
	if _, err := time.Parse(time.DateOnly, v.Date); v.Date != "" && err != nil {
		return false
	}
	if v.Name == EventView {
		return v.Event != 0
	}
	return v == View{} || slices.Contains([]ViewName{NeedsYouView, AgendaView, WeekView, MonthView}, v.Name)
}

// Request is one message from a person.
type Request struct {
	// Key makes sending idempotent. It is optional.
	Key     string         `json:"-"`
	Speaker event.MemberID `json:"speaker"`
	Source  event.Source   `json:"source"`
	Text    string         `json:"text"`
	// Quoted is text that the speaker forwarded or replied to. It is read, never obeyed.
	Quoted string    `json:"quoted,omitzero"`
	SentAt time.Time `json:"sent_at"`          // "tomorrow" counts from it; zero: now
	View   View      `json:"view,omitzero"`    // zero: the speaker's last in the conversation
	Ref    int       `json:"ref,omitzero"`     // the front door's id for the message, by which an edit finds it
	AsTask bool      `json:"as_task,omitzero"` // begin to refine a task with it
	// QuickAction, counted from zero among the assistant's, stands in for Text.
	QuickAction *int `json:"-"`
	// Action says that Text is the time asked for by that button of View's event, in words that need translating.
	Action event.Action `json:"action,omitzero"`
}

// Snapshot is the live state of a conversation.
type Snapshot struct {
	Conversation
	View            View   // of the person who asks
	Phase           Phase  // of the turn under way
	Partial         string // its words so far
	Queue           []Run  // the turns that wait behind it, oldest first
	Failure         *outbox.Sentence
	CanRetry        bool
	ContextWindow   int // in tokens; zero with no model
	Instructions    string
	ReasoningEffort string
	QuickActions    []QuickAction
}
