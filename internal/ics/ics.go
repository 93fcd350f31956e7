// Package ics reads and writes iCalendar (RFC 5545), and holds the only code
// that expands a series. It has no clock, and reads nothing but zone data.
//
// A "wall" time in this package is what a clock shows, held as a time.Time in
// UTC. Rules are worked out in wall times, which are then placed in their zone.
package ics

import (
	"time"

	"pencil/internal/event"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 16 << 20

const (
	maxLines     = 500_000 // in a file
	maxDepth     = 16      // of components inside each other
	maxZones     = 200     // TZIDs in a file
	maxRules     = 8       // RRULEs of one event
	maxDates     = 10_000  // extra dates and exceptions of one event
	maxPerDay    = 96      // starts that a rule gives in a day
	maxInstances = 20_000  // of one series in one window
	maxSteps     = 500_000 // days examined and starts made, in one call for one series
	maxFileSteps = 10 * maxSteps
	maxYears     = 100 // the length of an event, and how far Next looks

	day = 24 * time.Hour
)

// File is what Read found.
type File struct {
	Method   string    // the iTIP method in upper case, such as REQUEST or CANCEL
	Entries  []Entry   // in the file's order
	Problems []Problem // objects that were set aside
}

// Entry is the master and the overrides of one UID.
type Entry struct {
	UID       string // derived from the title and start if the event has none
	Sequence  int
	Cancelled bool
	Partial   bool          // it has overrides only: some dates of a series that is kept elsewhere
	Details   event.Details // People is left empty
	Related   []string      // the UIDs that its RELATED-TO lines name
	Byline    string        // see Stamp
	Warnings  []error       // faults that say what had to be assumed
}

// Problem is an object that could not be read.
type Problem struct {
	UID   string // empty if unknown
	Title string // empty if unknown
	Line  int    // where the object starts
	Err   error  // a fault
}

// Instance is one date of an event.
type Instance struct {
	Occurrence event.Occurrence // event.Whole if the event does not repeat
	event.Facts
}

// Stamp is what a write needs besides the event.
type Stamp struct {
	Now time.Time
	// Byline words who takes part, for a last line in the description that
	// Read leaves out of the notes. If it is nil, bylines stay as they are.
	Byline func(event.People) string
}
