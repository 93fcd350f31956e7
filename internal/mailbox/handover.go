package mailbox

import (
	"slices"
	"strings"
	"time"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/intake/document"
	"pencil/store"
)

// step is one thing that is done with a mail that is read.
type step func(*store.Tx) error

// handOver gives an assistant the member's own words, and intake all else. It decodes the mail before the transaction begins.
func (m *arrival) handOver(raw []byte) step {
	source := finding.Source{Key: "mail:" + m.fingerprint, Via: event.FromMail, Member: m.writer.ID, Name: m.subject}
	submit := func(tx *store.Tx) error {
		_, err := m.Intake.Submit(tx, source, finding.File{Name: "mail.eml", Data: raw, Written: m.written()})
		return err
	}
	if m.assistant.ID == 0 || m.automatic {
		return m.explained(submit)
	}
	own, hasOutside, err := document.OwnWords(raw)
	if own == "" && !hasOutside && !strings.HasPrefix(strings.ToLower(m.subject), "re:") {
		own = m.subject
	}
	switch {
	case err != nil || own == "":
		return m.explained(submit)
	case m.proof == unproven:
		return m.explained(submit, func(tx *store.Tx) error { return m.home.Tell(tx, m.writer.ID, "mail.unproven", "Subject", m.subject) })
	}
	ask := func(tx *store.Tx) error {
		_, err := m.Agent.Mail(tx, m.assistant.ID, assist.Request{Key: source.Key, Speaker: m.writer.ID, Text: own, SentAt: m.written()})
		return err
	}
	if source.OutsideOnly = true; hasOutside {
		return m.explained(submit, ask)
	}
	return m.explained(ask)
}

// written is the time from which the mail's "tomorrow" counts.
func (m *arrival) written() time.Time {
	if m.sent.IsZero() || m.sent.After(m.arrived) {
		return m.arrived
	}
	return m.sent
}

// lackOfRoom are the refusals that pass by themselves, so the mail waits for that.
var lackOfRoom = []string{"intake.queue_full", "agent.queue_full", "agent.too_fast"}

// explained takes each step, and tells of one that is refused.
func (m *arrival) explained(steps ...step) step {
	return func(tx *store.Tx) error {
		for _, do := range steps {
			err := tx.Try(func() error { return do(tx) })
			if refusal := fault.As(err); refusal != nil && slices.Contains(lackOfRoom, refusal.ID) {
				return errFull
			} else if refusal != nil {
				err = m.refuse(tx, refusal)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

func (m *arrival) refuseSize(tx *store.Tx) error {
	return m.refuse(tx, fault.New(fault.TooMuch, "mail.too_big", "Limit", document.MaxBytes>>20))
}
