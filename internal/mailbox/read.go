package mailbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"

	"pencil/internal/household"
	"pencil/store"
)

const (
	// A mail that cannot be fetched is tried again after firstRetry, and then four times as long each time.
	firstRetry = 2 * time.Minute
	maxTries   = 6
	maxRetries = 50 // mails; if more fail, the fault is the server's and the place stands still

	maxReconnects = 2 // in one poll
	fullPause     = 2 * time.Minute
)

// cutOff is a connection lost over one mail, which is how Dovecot answers for a file that it cannot read.
type cutOff struct{ error }

// read connects once, and deals with all mail that is due.
func (b *Box) read(ctx context.Context) error {
	s, err := b.server.open(ctx)
	if err != nil {
		return err
	}
	defer s.close(ctx)
	if err := s.findTop(ctx); err != nil {
		return err
	}
	known, err := b.takeUp(ctx, s.numbering)
	if err != nil {
		return err
	}
	uids, err := b.due(ctx, s, known)
	if err != nil {
		return err
	}
	for _, uid := range uids {
		if err := b.tryMail(ctx, s, known.place, uid); errors.Is(err, errFull) {
			b.pausedUntil = b.Now().Add(fullPause)
			return nil
		} else if err != nil {
			return err
		}
	}
	if s.top <= known.Last && b.Now().Sub(known.CaughtUp) < time.Hour {
		return nil // an idle mailbox costs no write
	}
	_, err = b.change(ctx, func(tx *store.Tx, known *state) error {
		known.Last, known.CaughtUp = max(known.Last, s.top), tx.Now()
		return nil
	})
	return err
}

// takeUp returns the state, aligned with the folder.
func (b *Box) takeUp(ctx context.Context, n numbering) (state, error) {
	known, err := store.Read(ctx, b.DB, loadState)
	if err != nil || !known.needsAligning(n, b.Now()) {
		return known, err
	}
	return b.change(ctx, func(tx *store.Tx, s *state) error {
		if s.Opened {
			return s.align(tx, n)
		}
		s.condition = condition{} // the greeting says that all is well
		return errors.Join(s.align(tx, n), household.TellOwners(tx, "mail.connected", "Account", b.Account.Username))
	})
}

// due lists the mail to deal with: what waited for its sender to be known or for their allowance, what is new, and then what failed before.
func (b *Box) due(ctx context.Context, s *session, p state) ([]imap.UID, error) {
	released, err := store.Read(ctx, b.DB, b.released)
	if err != nil {
		return nil, err
	}
	inherited, err := s.between(ctx, p.Last+1, p.Inherited, p.Horizon)
	if err != nil {
		return nil, err
	}
	arrived, err := s.between(ctx, max(p.Last, p.Inherited)+1, s.top, time.Time{})
	uids := slices.Concat(released, p.deferredDue(b.Now()), inherited, arrived)
	for _, r := range p.Retries {
		if !b.Now().Before(r.At) {
			uids = append(uids, r.UID)
		}
	}
	return uids, err
}

// tryMail deals with a mail or sets it aside for later, so that it holds up no other.
// It fails if the connection cannot be used further.
func (b *Box) tryMail(ctx context.Context, s *session, p place, uid imap.UID) error {
	m := &arrival{Box: b, uid: uid}
	failure := m.take(ctx, s, p)
	if failure == nil || errors.Is(failure, errFull) || store.Unavailable(failure) || ctx.Err() != nil {
		return failure
	}
	b.Log.Warn("cannot take in a mail", "uid", uid, "error", failure)
	if _, err := b.change(ctx, func(tx *store.Tx, s *state) error { return m.setAside(tx, s, failure) }); err != nil {
		return err
	}
	if s.within(ctx, s.commandTime, func() error { return s.client.Noop().Wait() }) != nil {
		return cutOff{failure}
	}
	return nil
}

func (m *arrival) setAside(tx *store.Tx, s *state, failure error) error {
	tries := s.pass(m.uid) + 1
	switch {
	case len(s.Retries) >= maxRetries:
		return fmt.Errorf("more than %d mails cannot be fetched: %w", maxRetries, failure)
	case tries < maxTries:
		s.Retries = append(s.Retries, retry{UID: m.uid, Tries: tries, At: tx.Now().Add(firstRetry << (2 * (tries - 1)))})
		return tx.ReleaseMail(uint32(m.uid))
	}
	return household.TellOwners(tx, "mail.given_up", "From", m.from, "Subject", m.subject, "Detail", m.server.detail(failure))
}
