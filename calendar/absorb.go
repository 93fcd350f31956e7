package calendar

import (
	"cmp"
	"errors"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/ics"
	"pencil/internal/planner"
	"pencil/store"
)

// version is an object as the server has it.
type version struct {
	davclient.Object
	entry ics.Entry
	err   error // why there is no entry
}

func readVersion(fetched davclient.Fetched, zone *time.Location) version {
	v := version{Object: fetched.Object, err: fetched.Err}
	if v.err == nil {
		v.err = safely(func() (err error) { v.entry, err = readEntry(v.Text, zone); return err })
	}
	return v
}

// isGone reports whether the server no longer has an event under that name.
func (v version) isGone() bool {
	return errors.Is(v.err, davclient.ErrNoObject) || errors.Is(v.err, errNoEvent)
}

// absorb merges the server's version into a home link's event, and makes it the new base.
func (r *remote) absorb(tx *store.Tx, link calsync.Link, v version, zone *time.Location) error {
	was, err := tx.Event(link.Event)
	if err != nil {
		return err
	}
	link.Text = baseText(link, v.entry.Details, zone)
	base, err := readEntry(link.Text, zone)
	if err != nil {
		r.log.Warn("the text last synced is unreadable, so the calendar's version stands", "event", link.Event, "error", err)
		base.Details, link.Text = was.Details(), v.Text
	}
	if err := r.planner.CalendarEdited(tx, link.Event, base.Details, v.entry.Details); err != nil {
		return err
	}
	if base.Details.Rule != v.entry.Details.Rule {
		if err := r.followCut(tx, was, v.entry, zone); err != nil {
			return err
		}
	}
	e, err := tx.Event(link.Event)
	if err != nil {
		return err
	}
	if e.Booked() {
		link.Text, link.Seed = v.Text, ""
	} else { // a cancelled event takes no edit, so this one is kept for an Undo to merge
		link.Seed = v.Text
	}
	link.Phase, link.Name, link.UID, link.ETag, link.Sent = calsync.Synced, v.Name, v.entry.UID, string(v.ETag), ""
	return tx.SaveLink(&link)
}

// arrive takes in an object that has no link. One whose UID is known is the same
// event: moved, restored, or on two calendars at once.
func (r *remote) arrive(tx *store.Tx, v version, zone *time.Location) error {
	link := calsync.Link{Calendar: r.id, Phase: calsync.Synced, Name: v.Name, UID: v.entry.UID, ETag: string(v.ETag)}
	home, err := tx.Link(calsync.HomeWithUID(v.entry.UID))
	if err != nil {
		return err
	}
	link.Event = home.Event
	if home.Phase != calsync.Absent && r.remoteWithID(home.Calendar) != nil {
		if err := r.alsoFor(tx, home); err != nil {
			return err
		}
		return tx.SaveLink(&link)
	}
	if home.ID != 0 {
		if adopted, err := r.adopt(tx, home, v, zone); adopted || err != nil {
			return err
		}
	}
	if link.Event, err = r.planner.Import(tx, r.origin(), v.entry.Details); err != nil {
		return err
	}
	link.Home, link.Text = true, v.Text
	if err := tx.SaveLink(&link); err != nil {
		return err
	}
	return r.continueCut(tx, link, v.entry)
}

var errCancelledHere = errors.New("the event was cancelled in Pencil")

// adopt makes an object the home of an event whose own is deleted, or on a calendar
// that has left the config. What was cancelled in Pencil and then put back is a new event.
func (r *remote) adopt(tx *store.Tx, home calsync.Link, v version, zone *time.Location) (bool, error) {
	err := tx.Try(func() error {
		if err := leave(tx, home); err != nil {
			return err
		}
		link := calsync.Link{Calendar: r.id, Event: home.Event, Home: true, Text: home.Text, Sent: home.Sent, Seed: home.Seed}
		if err := r.absorb(tx, link, v, zone); err != nil {
			return err
		}
		if e, err := tx.Event(home.Event); err != nil || !e.Booked() && home.Phase == calsync.Absent {
			return cmp.Or(err, errCancelledHere)
		}
		return r.movedFrom(tx, home)
	})
	if errors.Is(err, errCancelledHere) {
		return false, nil
	}
	return err == nil, err
}

// movedFrom marks an event for this source's member in place of its last home's.
func (s *source) movedFrom(tx *store.Tx, old calsync.Link) error {
	from, err := tx.Calendar(old.Calendar)
	if err != nil {
		return err
	}
	member, err := s.member(tx)
	if err != nil || member == from.For {
		return err
	}
	return s.planner.CalendarFor(tx, old.Event, from.For, member)
}

// alsoFor makes an event that is on two people's calendars count for both.
func (r *remote) alsoFor(tx *store.Tx, home calsync.Link) error {
	first, err := tx.Calendar(home.Calendar)
	if err != nil || first.For == 0 {
		return err
	}
	member, err := r.member(tx)
	if err != nil || member == 0 {
		return err
	}
	return r.planner.CalendarFor(tx, home.Event, 0, member)
}

// vanish records that someone else deleted a link's object.
func (s *Syncer) vanish(tx *store.Tx, link calsync.Link) error {
	if !link.Home {
		return tx.DeleteLink(link)
	}
	if link.Refused { // its row has been put off, and now has nothing to wait for
		if err := planner.QueueWrite(tx, link.Event); err != nil {
			return err
		}
	}
	link = absent(link)
	if moved, err := s.moveToCopy(tx, link); moved || err != nil {
		return err
	}
	if err := s.planner.CalendarDeleted(tx, link.Event); err != nil {
		return err
	}
	return tx.SaveLink(&link)
}

// absent is a link once its object is gone. It keeps the UID and the text, for a restore or an Undo.
func absent(link calsync.Link) calsync.Link {
	link.Text = cmp.Or(link.Text, link.Sent)
	link.Phase, link.Name, link.ETag, link.Sent, link.Refused = calsync.Absent, "", "", "", false
	return link
}

// moveToCopy makes a copy of the event its home, if a configured calendar has one.
func (s *Syncer) moveToCopy(tx *store.Tx, home calsync.Link) (bool, error) {
	link, err := tx.Link(calsync.CopyOf(home.Event))
	if err != nil || link.ID == 0 {
		return false, err
	}
	if err := leave(tx, home); err != nil {
		return false, err
	}
	link.Home = true
	if link.Text == "" { // it was never in step, so its base is the old home's
		link.Phase, link.ETag, link.Text = calsync.Unread, "", latestText(home)
	} else { // it was the home once, and has missed what happened since
		link.Seed = latestText(home)
		if err := planner.QueueWrite(tx, link.Event); err != nil {
			return false, err
		}
	}
	to := s.remoteWithID(link.Calendar)
	to.toRead.raise()
	return true, errors.Join(to.movedFrom(tx, home), tx.SaveLink(&link))
}

// leave makes a home link a copy, so that its object is known if its calendar comes back.
func leave(tx *store.Tx, link calsync.Link) error {
	if link.Phase == calsync.Absent || link.Phase == calsync.Creating {
		return tx.DeleteLink(link)
	}
	link.Home, link.Phase, link.Sent, link.Seed = false, calsync.Synced, "", ""
	return tx.SaveLink(&link)
}
