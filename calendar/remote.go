package calendar

import (
	"context"
	"errors"
	"sync"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/store"
)

// remote is a CalDAV calendar.
type remote struct {
	*source

	account  davclient.Account
	embedded bool
	takesNew bool
	toWrite  signal
	pulling  chan struct{} // holds a token during a pull, which another calendar's reader may start

	opening sync.Mutex
	client  *davclient.Calendar

	// written holds the names that the writer has settled since the running pull
	// began. What that pull fetched of them may be out of date.
	written sync.Map

	drainedAt time.Time // when the writer last looked at the outbox
}

// open returns the client. Only the very first call for a calendar sends a request.
func (r *remote) open(ctx context.Context) (*davclient.Calendar, error) {
	r.opening.Lock()
	defer r.opening.Unlock()
	if r.client != nil {
		return r.client, nil
	}
	state, err := r.state(ctx)
	if err != nil {
		return nil, err
	}
	if state.Location != "" {
		r.client, err = r.account.Open(state.Location)
		return r.client, err
	}
	location, err := r.account.Discover(ctx, r.config.Name)
	if err != nil {
		return nil, err
	}
	err = r.locate(ctx, location)
	return r.client, err
}

// locate needs r.opening to be held.
func (r *remote) locate(ctx context.Context, location string) error {
	r.log.Info("calendar found", "url", location)
	err := r.db.Update(ctx, func(tx *store.Tx) error {
		return r.change(tx, func(state *calsync.Calendar) { state.Location = location })
	})
	if err == nil {
		r.client, err = r.account.Open(location)
	}
	return err
}

// use runs work with the client, and once more if the calendar proves to have moved.
func (r *remote) use(ctx context.Context, work func(*davclient.Calendar) error) error {
	client, err := r.open(ctx)
	if err != nil {
		return err
	}
	if err = work(client); !errors.Is(err, davclient.ErrRedirected) {
		return err
	}
	location, followErr := client.Follow(ctx)
	if followErr != nil {
		return errors.Join(err, followErr)
	}
	r.opening.Lock()
	err = r.locate(ctx, location)
	client = r.client
	r.opening.Unlock()
	if err != nil {
		return err
	}
	return work(client)
}
