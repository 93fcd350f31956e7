package calsync

import "pencil/internal/event"

// Which picks links from the store. It is one of the types below.
type Which interface{ picksLinks() }

type (
	// HomeOf is the link that an event is kept in step with.
	HomeOf event.ID
	// CopyOf is the links to an event's copies on the calendars that are configured.
	CopyOf event.ID
	// HomeWithUID is the home links with that UID on any calendar, the absent ones last.
	HomeWithUID string

	// Named is the link to an object of a calendar.
	Named struct {
		Calendar CalendarID
		Name     string
	}
	// InFeed is the links with a UID in a feed, or in any feed that is no longer configured.
	InFeed struct {
		Feed CalendarID
		UID  string
	}
	// HomesIn is a page of a calendar's home links, from above the id After.
	HomesIn struct {
		Calendar CalendarID
		After    int64
		Limit    int
	}

	// ObjectsIn is the links to all of a calendar's objects.
	ObjectsIn CalendarID
	// UnreadIn is a calendar's home links that are Unread.
	UnreadIn CalendarID
	// RefusedIn is the home links whose last write a calendar refused.
	RefusedIn CalendarID
)

func (HomeOf) picksLinks()      {}
func (CopyOf) picksLinks()      {}
func (HomeWithUID) picksLinks() {}
func (Named) picksLinks()       {}
func (InFeed) picksLinks()      {}
func (HomesIn) picksLinks()     {}
func (ObjectsIn) picksLinks()   {}
func (UnreadIn) picksLinks()    {}
func (RefusedIn) picksLinks()   {}
