package calendar

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/internal/outbox"
	"pencil/store"
)

// maxRounds bounds the looks and writes spent on one row before it goes to the back of the queue.
const maxRounds = 8

var errContended = errors.New("the object changed before each attempt to write it")

// unwritable is a failure that lies with one event and not with its calendar.
type unwritable struct{ error }

func (u unwritable) Unwrap() error { return u.error }

// step is what the writer does next for an event.
type step int

const (
	stepNone step = iota // the calendar matches
	stepLook             // fetch the object, since what it holds is not known
	stepSend             // send the write that the link's phase names
)

// write makes the calendar match a row's event. As a rule that takes one request.
func (r *remote) write(ctx context.Context, client *davclient.Calendar, row outbox.Row) error {
	looked := false
	for range maxRounds {
		var link calsync.Link
		next, err := store.Write(ctx, r.db, func(tx *store.Tx) (next step, err error) {
			if link, err = r.linkOf(tx, row.Event); err != nil {
				return stepNone, err
			}
			return r.plan(tx, row, &link, looked)
		})
		if err != nil || next == stepNone {
			return err
		}
		if looked = next == stepLook; looked {
			if err := r.look(ctx, client, link); err != nil {
				return err
			}
		} else if err := r.send(ctx, client, row, link); !errors.Is(err, davclient.ErrChanged) {
			return err
		}
	}
	return errContended
}

// linkOf returns an event's home link, or a new one that is not yet stored.
func (r *remote) linkOf(tx *store.Tx, id event.ID) (calsync.Link, error) {
	link, err := tx.Link(calsync.HomeOf(id))
	if err != nil || link.ID != 0 {
		return link, err
	}
	e, err := tx.Event(id)
	if err != nil {
		return link, err
	}
	series, err := tx.Link(calsync.HomeOf(e.SplitFrom))
	return calsync.Link{Calendar: r.id, Event: id, Home: true, Phase: calsync.Absent, Seed: cmp.Or(series.Text, series.Sent, series.Seed)}, err
}

// plan chooses the next step, and stores the link as in doubt before any request goes out.
func (r *remote) plan(tx *store.Tx, row outbox.Row, link *calsync.Link, looked bool) (step, error) {
	switch {
	case link.Calendar != r.id: // it has just moved, and its row is another writer's
		tx.Publish(outbox.CalendarQueued{})
		return stepNone, nil
	case link.Phase.InDoubt():
		return stepLook, nil
	case link.Phase != calsync.Absent && link.ETag == "" && looked:
		return stepNone, davclient.ErrNoETag
	case link.Phase != calsync.Absent && link.ETag == "":
		link.Phase = calsync.Replacing
		return stepLook, tx.SaveLink(link)
	}
	_, belongs, err := r.planner.ForCalendar(tx, link.Event)
	switch {
	case err != nil:
		return stepNone, err
	case belongs:
		return r.planPut(tx, row, link)
	case link.Phase == calsync.Absent:
		return stepNone, r.done(tx, row, *link)
	}
	link.Phase = calsync.Deleting
	return stepSend, tx.SaveLink(link)
}

func (r *remote) planPut(tx *store.Tx, row outbox.Row, link *calsync.Link) (step, error) {
	home, err := household.Load(tx)
	if err != nil {
		return stepNone, err
	}
	if err := r.mergeSeed(tx, *link, home); err != nil {
		return stepNone, err
	}
	e, err := tx.Event(link.Event)
	if err != nil {
		return stepNone, err
	}
	phase := calsync.Replacing
	if link.Phase == calsync.Absent {
		phase, *link = calsync.Creating, named(*link)
	}
	text, err := compose(*link, e.Details(), home, tx.Now())
	if err != nil {
		return stepNone, unwritable{err}
	}
	if text == link.Text {
		return stepNone, r.done(tx, row, *link)
	}
	link.Phase, link.Sent = phase, text
	return stepSend, tx.SaveLink(link)
}

// mergeSeed takes in an edit that reached an event while it stood cancelled.
func (r *remote) mergeSeed(tx *store.Tx, link calsync.Link, home household.Household) error {
	if link.Seed == "" || link.Text == "" {
		return nil
	}
	base, baseErr := readEntry(link.Text, home.Zone)
	theirs, theirErr := readEntry(link.Seed, home.Zone)
	if err := errors.Join(baseErr, theirErr); err != nil {
		return unwritable{err}
	}
	return r.planner.CalendarEdited(tx, link.Event, base.Details, theirs.Details)
}

// named gives an absent link the name and UID of its new object. What was deleted
// comes back under new ones, since a server's trash bin may still hold the old.
func named(link calsync.Link) calsync.Link {
	id := newUUID()
	if link.Text != "" {
		link.Seed, link.Text, link.UID, link.Name = cmp.Or(link.Seed, link.Text), "", "", ""
	}
	link.UID, link.Name = cmp.Or(link.UID, id), cmp.Or(link.Name, id+".ics")
	return link
}

// newUUID returns a version 4 UUID of RFC 9562.
func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // it never fails
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// send carries out a planned write. Unless the server says how it went, the link stays in doubt.
func (r *remote) send(ctx context.Context, client *davclient.Calendar, row outbox.Row, link calsync.Link) (err error) {
	var etag davclient.ETag
	switch link.Phase {
	case calsync.Creating:
		etag, err = client.Create(ctx, link.Name, link.Sent)
	case calsync.Replacing:
		etag, err = client.Replace(ctx, link.Name, davclient.ETag(link.ETag), link.Sent)
	default:
		err = client.Delete(ctx, link.Name, davclient.ETag(link.ETag))
	}
	switch {
	case errors.Is(err, davclient.ErrChanged):
		return err
	case davclient.Refused(err) && link.Phase == calsync.Replacing && r.isDeleted(ctx, client, link):
		return davclient.ErrChanged // some servers answer 404 where 412 is due
	case davclient.Refused(err):
		return unwritable{err}
	case err != nil && !errors.Is(err, davclient.ErrNoObject):
		return err
	}
	return r.db.Update(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		r.written.Store(link.Name, nil)
		if link.Phase == calsync.Deleting {
			link = absent(link)
		} else {
			link.Phase, link.ETag, link.Text, link.Sent, link.Seed = calsync.Unread, string(etag), link.Sent, "", ""
		}
		return r.done(tx, row, link)
	})
}

func (r *remote) isDeleted(ctx context.Context, client *davclient.Calendar, link calsync.Link) bool {
	_, err := client.Get(ctx, link.Name)
	return errors.Is(err, davclient.ErrNoObject)
}

// done takes a row off the outbox, unless the event has changed again meanwhile.
func (r *remote) done(tx *store.Tx, row outbox.Row, link calsync.Link) error {
	if link.Refused = false; link.ID != 0 {
		if err := tx.SaveLink(&link); err != nil {
			return err
		}
	}
	if err := r.planner.SetSyncTrouble(tx, row.Event, nil); err != nil {
		return err
	}
	return tx.Sent(row)
}

// look settles a link that is in doubt by what the server has.
func (r *remote) look(ctx context.Context, client *davclient.Calendar, link calsync.Link) error {
	object, err := client.Get(ctx, link.Name)
	if err != nil && !errors.Is(err, davclient.ErrNoObject) && !errors.Is(err, davclient.ErrTooLarge) && !davclient.Refused(err) {
		return err
	}
	fetched := davclient.Fetched{Object: object, Err: err}
	return r.db.Update(ctx, func(tx *store.Tx) error {
		home, err := household.Load(tx)
		if err != nil {
			return err
		}
		r.written.Store(link.Name, nil)
		switch v := readVersion(fetched, home.Zone); {
		case v.err == nil:
			return r.absorb(tx, link, v, home.Zone)
		case !v.isGone():
			return unwritable{v.err}
		case link.Phase == calsync.Creating && errors.Is(v.err, davclient.ErrNoObject):
			link.Phase = calsync.Absent // the name and text stay, in case the request still arrives
		case link.Phase == calsync.Deleting:
			link = absent(link)
		default:
			return r.vanish(tx, link)
		}
		return tx.SaveLink(&link)
	})
}
