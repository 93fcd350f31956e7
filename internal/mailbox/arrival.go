package mailbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/intake/document"
	"pencil/internal/member"
	"pencil/store"
)

// errFull says that the mail has to wait on the server until there is room for it.
var errFull = errors.New("no room for more mail")

// arrival is one mail being dealt with.
type arrival struct {
	*Box
	envelope
	uid       imap.UID
	home      household.Household
	sender    string           // whose allowance it uses: its address, or the configured domain that has it
	writer    member.Member    // zero unless it is from a member
	assistant assist.Assistant // zero unless a member addressed it to one
}

// outcome is what is committed of a mail, together with the step past it.
type outcome func(*store.Tx, *state) error

func passOver(*store.Tx, *state) error { return nil }

func (m *arrival) take(ctx context.Context, s *session, p place) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	commit, err := m.examine(ctx, s, p)
	if errors.Is(err, errGone) {
		commit = passOver
	} else if err != nil {
		return err
	}
	_, err = m.change(ctx, func(tx *store.Tx, s *state) error {
		s.pass(m.uid)
		if err := tx.ReleaseMail(uint32(m.uid)); err != nil {
			return err
		}
		return commit(tx, s)
	})
	return err
}

// examine decides what becomes of the mail. It fetches the body only of one that will be read.
func (m *arrival) examine(ctx context.Context, s *session, p place) (commit outcome, err error) {
	if m.envelope, err = s.envelope(ctx, m.uid); err != nil || m.from == "" || p.isOld(m.uid, m.envelope) {
		return passOver, err
	}
	var seen, known bool
	var current state
	err = m.DB.View(ctx, func(tx *store.Tx) (err error) {
		if seen, err = tx.MailSeen(m.fingerprint); err == nil {
			known, err = m.identify(tx)
		}
		if err == nil {
			current, err = loadState(tx)
		}
		return err
	})
	current.pass(m.uid) // it may be among the deferred itself
	switch spent := current.mailsLeft(m.sender, m.Now()) <= 0; {
	case err != nil || seen || !known && m.proof == forged:
		return passOver, err
	case !known:
		return func(tx *store.Tx, _ *state) error { return tx.HoldMail(uint32(m.uid), m.from, m.subject) }, nil
	case m.proof == forged:
		return m.warnOfForgery, nil
	case spent && len(current.Deferred) >= maxDeferred:
		return nil, m.standStill(ctx)
	case spent:
		return m.putOff, nil
	case m.size > document.MaxBytes:
		return m.once(m.refuseSize), nil
	}
	raw, err := s.body(ctx, m.uid, document.MaxBytes+1) // some servers only estimate a size; intake checks it again
	if err != nil {
		return nil, err
	}
	return m.once(m.handOver(raw)), nil
}

// identify reports whether the sender's mail is read.
func (m *arrival) identify(tx *store.Tx) (known bool, err error) {
	if m.home, err = household.Load(tx); err != nil {
		return false, err
	}
	m.sender = m.from
	if m.writer, known = m.home.ByEmail(m.from); !known {
		if entry, found := m.configuredAs(m.from); found {
			m.sender = entry
			return true, nil
		}
		sender, _, err := tx.SenderAt(m.from)
		return sender.Standing == finding.SenderAllowed, err
	}
	assistants, err := tx.Assistants()
	if at := slices.IndexFunc(assistants, func(a assist.Assistant) bool { return slices.Contains(m.to, strings.ToLower(a.Email)) }); at >= 0 {
		m.assistant = assistants[at]
	}
	return true, err
}

// once deals with the mail for good, out of its sender's allowance.
func (m *arrival) once(do step) outcome {
	return func(tx *store.Tx, s *state) error {
		s.spend(m.sender, tx.Now())
		return errors.Join(do(tx), tx.MarkMailSeen(m.fingerprint))
	}
}

// concerned returns who hears what became of the mail: the member who wrote, or else the owners.
func (m *arrival) concerned() (readers []event.MemberID) {
	for _, reader := range m.home.Members {
		if reader.ID == m.writer.ID || reader.Role == event.Owner && !m.writer.InReach() {
			readers = append(readers, reader.ID)
		}
	}
	return readers
}

// refuse says why the mail was not read.
func (m *arrival) refuse(tx *store.Tx, reason error) error {
	for _, reader := range m.concerned() {
		why := i18n.For(m.home.LocaleOf(reader)).Explain(reason)
		if err := m.home.Tell(tx, reader, "mail.not_read", "From", m.from, "Subject", m.subject, "Reason", why); err != nil {
			return err
		}
	}
	return nil
}

// warnOfForgery tells of the first such mail of a day from a domain. A real one can
// fail the check, so it is not dropped in silence, and a later copy that passes is read.
func (m *arrival) warnOfForgery(tx *store.Tx, _ *state) error {
	fresh, err := tx.MarkDone("forged:"+domainOf(m.sender)+":"+m.arrived.In(m.home.Zone).Format(time.DateOnly), 0)
	if err != nil || !fresh {
		return err
	}
	return m.refuse(tx, fault.New(fault.Forbidden, "mail.forged"))
}
