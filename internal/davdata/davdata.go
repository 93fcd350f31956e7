// Package davdata holds the rows of the embedded calendar, which davserver serves and store keeps.
package davdata

import "time"

// KeptChanges is the length of the change log. A sync token that is older is refused.
const KeptChanges = 10_000

// Object is a calendar object, as its client sent it.
type Object struct {
	ID       int64 // grows with each new object
	Name     string
	UID      string
	ETag     string // without quotes
	Modified time.Time
	Size     int
	Data     []byte // nil in listings
}

// Filter narrows a listing by the first of its parts that is set. The zero Filter lists every object.
type Filter struct {
	Name     string
	UID      string
	From, To time.Time // a window; an object is listed if its extent comes within a day of it
	After    int64     // an id
}

// Change is a row of the change log.
type Change struct {
	Revision int64
	Nonce    int64  // tells it from a row that took the same revision after a backup was restored
	Name     string // of the object that was written or deleted
}

// Changed is published when a phone or another outside client has written to the calendar.
type Changed struct{}
