package calsync

import "pencil/internal/event"

// Phase says what is known of the object that a Link names.
type Phase string

// The phases. The last three are stored before their request is sent, and stay
// until its outcome is known.
const (
	Absent    Phase = "absent" // deleted, or not yet written
	Synced    Phase = "synced"
	Unread    Phase = "unread" // the server's own text has yet to be fetched
	Creating  Phase = "creating"
	Replacing Phase = "replacing"
	Deleting  Phase = "deleting"
)

// InDoubt reports whether a write may or may not have taken effect.
func (p Phase) InDoubt() bool { return p == Creating || p == Replacing || p == Deleting }

// Link ties an event to an object of a calendar or feed. The zero Link is none.
type Link struct {
	ID       int64
	Calendar CalendarID
	Event    event.ID
	Home     bool // this is the one that is kept in step; any other is a copy
	Phase    Phase
	Name     string // the last segment of its href; in a feed, its UID
	UID      string
	ETag     string
	Refused  bool // the server turned the last write down

	Text string // as last synced: the base of a merge
	Sent string // of a write that is in doubt
	Seed string // what the next write starts from, if not from Text
}
