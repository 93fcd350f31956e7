// Package calsync holds what the sync remembers of calendars, feeds and their
// objects, and what it reports of them.
package calsync

import (
	"time"

	"pencil/internal/event"
)

// CalendarID names a calendar or feed in this database.
type CalendarID int64

// Calendar is what is remembered of a calendar or feed.
type Calendar struct {
	ID     CalendarID `json:"-"`
	Key    string     `json:"-"`
	Feed   bool       `json:"-"`
	Active bool       `json:"-"` // it is in the config

	Name     string         `json:"name"`
	For      event.MemberID `json:"for,omitzero"`      // whom its imported events were marked for
	Location string         `json:"location,omitzero"` // its URL, once it has been found or made

	Token        string    `json:"token,omitzero"`         // a sync token, or a feed's ETag
	LastModified string    `json:"last_modified,omitzero"` // a feed's
	ListedAt     time.Time `json:"listed_at,omitzero"`     // when all of it was last compared

	ReadFault    Fault     `json:"read_fault,omitzero"`
	WriteFault   Fault     `json:"write_fault,omitzero"`
	FailingSince time.Time `json:"failing_since,omitzero"`
	Told         string    `json:"told,omitzero"` // the kind of fault that the owners have heard of
}

// Fault is why a calendar cannot be used. The zero value is no fault.
type Fault struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail,omitzero"`
}

// Skipped is an object of a calendar or feed that gave no event.
type Skipped struct {
	Name    string
	ETag    string // empty if it could not be fetched
	Problem string // empty if it is sound, as a task or a cancelled event is
}

// Health is how a calendar or feed is doing.
type Health struct {
	Name string
	Feed bool
	// Fault is nil if all is well. Else it is a refusal whose sentence names the cause and the fix.
	Fault    error
	Since    time.Time         // when it began to fail
	Waiting  int               // the changes that it has yet to get
	SetAside map[string]string // the problem of each object that could not be read
}
