package finding

// Standing is what the owners have said of a sender.
type Standing string

// The standings.
const (
	SenderUnknown Standing = "unknown"
	SenderAllowed Standing = "allowed"
	SenderIgnored Standing = "ignored"
)

// SenderDecided is on the bus when a sender's standing has changed.
type SenderDecided struct{}

// MailSender is an address that wrote to the mailbox, and was neither a member's nor configured.
type MailSender struct {
	ID       int64
	Address  string
	Standing Standing
	Subject  string // of their latest mail that had to wait
	Listed   bool   // the owners have been shown that mail
	Waiting  int
}
