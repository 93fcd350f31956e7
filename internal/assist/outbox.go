package assist

import "pencil/internal/outbox"

// The kinds of outbox row that the agent queues. Each carries a Ref, and
// names its reader. The row's Message, if set, is the message that it answers.
const (
	AgentReply   outbox.Kind = "agent_reply"   // Ref.Message: its text, then its agendas and free times
	AgentFailure outbox.Kind = "agent_failure" // Ref.Run's Failure, with a Retry button
	AgentQueued  outbox.Kind = "agent_queued"  // Ref.Run waits its turn, unless it has started since
	TaskProposal outbox.Kind = "task_proposal" // Ref.Conversation's Task, with Confirm, if Ref.Run still is its Proposal
	RunProgress  outbox.Kind = "run_progress"  // post or edit the progress message of the task Ref.Run
	ResultFile   outbox.Kind = "result_file"   // Ref.Result, as a file
)

// Ref is the payload of the agent's outbox rows.
type Ref struct {
	Conversation ConversationID `json:"conversation,omitzero"`
	Run          RunID          `json:"run,omitzero"`
	Message      MessageID      `json:"message,omitzero"`
	Result       ResultID       `json:"result,omitzero"`
}
