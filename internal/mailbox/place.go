package mailbox

import (
	"context"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"

	"pencil/store"
)

const (
	day = 24 * time.Hour
	// keepWaiting is how long mail waits for its sender to be allowed, and so how far back a renumbered folder is searched.
	keepWaiting = 30 * day
	// keepSeen is how long before the last full reading a mail's fingerprint is kept. It outlasts that search.
	keepSeen = 2 * keepWaiting
	// settling is how long a renumbered folder may still be filling with copies of old mail.
	settling = day
)

// state is all that is remembered of the mailbox, but for its senders and the mail seen.
type state struct {
	Began    time.Time `json:"began"`     // when Pencil first started with this folder; older mail is not read
	CaughtUp time.Time `json:"caught_up"` // when it was last read to its end, to the hour
	Folder   string    `json:"folder"`
	ListedAt time.Time `json:"listed_at"` // of the unknown senders

	Allowances map[string]allowance `json:"allowances,omitempty"` // by sender
	place
	condition
}

// place is how far a folder has been read. It holds for one UIDVALIDITY.
type place struct {
	Opened   bool     `json:"opened"`
	Validity uint32   `json:"validity"`
	Last     imap.UID `json:"last"` // all mail up to here has been dealt with, or waits, or is among the Retries or the Deferred
	// Mail up to Inherited came with this UIDVALIDITY, and is read only if it is from Horizon or later.
	Inherited  imap.UID   `json:"inherited"`
	Horizon    time.Time  `json:"horizon"`
	Renumbered time.Time  `json:"renumbered"` // zero for the first UIDVALIDITY
	Retries    []retry    `json:"retries"`
	Deferred   []deferred `json:"deferred,omitempty"`
}

// retry is a mail that could not be fetched.
type retry struct {
	UID   imap.UID  `json:"uid"`
	Tries int       `json:"tries"`
	At    time.Time `json:"at"`
}

func loadState(tx *store.Tx) (s state, err error) { return s, tx.MailboxState(&s) }

// change commits what edit does to the state together with all else that it writes.
func (b *Box) change(ctx context.Context, edit func(*store.Tx, *state) error) (state, error) {
	return store.Write(ctx, b.DB, func(tx *store.Tx) (state, error) {
		s, err := loadState(tx)
		if err == nil {
			err = edit(tx, &s)
		}
		if err != nil {
			return s, err
		}
		return s, tx.SaveMailboxState(s)
	})
}

// begin starts afresh if another folder has been configured.
func (b *Box) begin(tx *store.Tx, s *state) error {
	if s.Folder == b.server.identity() {
		return nil
	}
	began := tx.Now()
	if !s.Opened && !s.Began.IsZero() { // a mistyped address is being put right
		began = s.Began
	}
	*s = state{Began: began, Folder: b.server.identity(), condition: condition{Told: s.Told}}
	return tx.ReleaseAllMail()
}

// holds reports whether the place means anything in a numbering. A folder that is
// restored from a backup can keep its UIDVALIDITY, and give out UIDs a second time.
func (p *place) holds(n numbering) bool {
	return p.Opened && p.Validity == n.validity && (n.next == 0 || max(n.next, n.top+1) > p.Last)
}

// needsAligning reports whether align has anything to do.
func (s *state) needsAligning(n numbering, now time.Time) bool {
	return !s.holds(n) || n.top > s.Inherited && now.Sub(s.Renumbered) < settling
}

// align takes up the folder as the server now numbers it. After a renumbering all
// recent mail is looked at again, and fingerprints tell what has been read.
func (s *state) align(tx *store.Tx, n numbering) error {
	if s.holds(n) {
		s.Inherited = n.top
		return nil
	}
	fresh := place{Opened: true, Validity: n.validity, Inherited: n.top, Horizon: s.Began}
	if s.Opened {
		fresh.Renumbered = tx.Now()
	}
	if recent := s.CaughtUp.Add(-keepWaiting); recent.After(s.Began) {
		fresh.Horizon = recent
	}
	s.place = fresh
	return tx.ReleaseAllMail()
}

// isOld reports whether a mail is from before the folder was taken up. A move to
// another server can give old mail a new arrival time, so its own date counts too.
func (p *place) isOld(uid imap.UID, e envelope) bool {
	const longestDelivery = 2 * day
	return uid <= p.Inherited && (e.arrived.Before(p.Horizon) || !e.sent.IsZero() && e.sent.Before(p.Horizon.Add(-longestDelivery)))
}

// pass moves the place past a mail, and returns how often it had failed.
func (p *place) pass(uid imap.UID) (tries int) {
	p.Last = max(p.Last, uid)
	p.Deferred = slices.DeleteFunc(p.Deferred, func(d deferred) bool { return d.UID == uid })
	if at := slices.IndexFunc(p.Retries, func(r retry) bool { return r.UID == uid }); at >= 0 {
		tries = p.Retries[at].Tries
		p.Retries = slices.Delete(p.Retries, at, at+1)
	}
	return tries
}

// Prune forgets old fingerprints, and mail and senders that nobody allowed.
func (b *Box) Prune(tx *store.Tx) error {
	s, err := loadState(tx)
	if err != nil {
		return err
	}
	read := slices.MaxFunc([]time.Time{s.Began, s.CaughtUp}, time.Time.Compare) // an outage ages nothing
	return tx.PruneMail(read.Add(-keepSeen), read.Add(-keepWaiting))
}
