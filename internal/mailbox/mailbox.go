// Package mailbox reads an IMAP folder, and hands the mail of known senders to
// intake or to an assistant. It never marks, moves or deletes mail. Its place in
// the folder is committed with each hand-over, so no mail is lost or read twice.
package mailbox

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"pencil/internal/assist"
	"pencil/internal/bus"
	"pencil/internal/finding"
	"pencil/store"
)

// Intake reads mail for events, such as an *intake.Service.
type Intake interface {
	Submit(tx *store.Tx, source finding.Source, files ...finding.File) (finding.SourceID, error)
}

// Agent answers a member's mail to an assistant, such as an *agent.Service.
type Agent interface {
	Mail(tx *store.Tx, assistant assist.AssistantID, request assist.Request) (assist.Run, error)
}

// Options is what a Box is made of.
type Options struct {
	Account Account
	Senders []string // whose mail is read beside the members': addresses, or "@" and a domain
	DB      *store.DB
	Bus     *bus.Bus // the one that DB publishes on
	Intake  Intake
	Agent   Agent
	Now     func() time.Time
	Log     *slog.Logger // nil for the default
}

// Box is the household's mailbox. It is safe for concurrent use.
type Box struct {
	Options
	server *server
	tried  atomic.Bool

	polling     sync.Mutex
	pausedUntil time.Time // not stored, so that a corrected password is tried at once
}

// New returns a mailbox. It does not reach the server.
func New(ctx context.Context, o Options) (*Box, error) {
	server, err := newServer(o.Account)
	if err != nil {
		return nil, err
	}
	o.Log = cmp.Or(o.Log, slog.Default())
	b := &Box{Options: o, server: server}
	_, err = b.change(ctx, b.begin)
	return b, err
}

// Poll reads what is new, and lists the unknown senders if that is due. Trouble
// with the server goes to Health and to the owners; the error is the database's.
func (b *Box) Poll(ctx context.Context) error {
	b.polling.Lock()
	defer b.polling.Unlock()
	if b.Now().Before(b.pausedUntil) {
		return nil
	}
	failure := b.read(ctx)
	for again := 0; again < maxReconnects && errors.As(failure, new(cutOff)); again++ {
		failure = b.read(ctx)
	}
	if ctx.Err() != nil {
		return nil
	} else if store.Unavailable(failure) {
		return failure
	}
	defer b.tried.Store(true)
	return cmp.Or(b.report(ctx, failure), b.listUnknown(ctx))
}

// Run reads a sender's waiting mail as soon as they are allowed, until ctx ends.
func (b *Box) Run(ctx context.Context) error {
	decided := bus.Subscribe[finding.SenderDecided](b.Bus, 1)
	defer decided.Close()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-decided.C:
		}
		if err := b.Poll(ctx); err != nil {
			b.Log.Error("cannot read the mailbox", "error", err)
		}
	}
}
