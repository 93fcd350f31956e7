package calendar

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/planner"
	"pencil/store"
)

const (
	// listEvery is how often the token is not trusted: on some servers an old one misses changes.
	listEvery = 24 * time.Hour
	// peekTimeout bounds the look at other calendars for an event that may have moved there.
	peekTimeout = 10 * time.Second
)

// round is one pull of a calendar.
type round struct {
	*remote

	*setting
	changes davclient.Changes
	gone    []string // the names that no longer hold an event
	// behind means that an object was left to the writer, so the old token must serve again.
	behind bool
}

// pull takes in what changed on the calendar.
func (r *remote) pull(ctx context.Context) error {
	before, err := r.state(ctx)
	if err != nil {
		return err
	}
	if err = r.read(ctx, r.takeIn); err == nil && before.ReadFault.Kind != "" {
		r.toWrite.raise()
	}
	return err
}

func (r *remote) takeIn(ctx context.Context) error {
	round, err := r.gather(ctx)
	if err != nil {
		return err
	}
	if len(round.gone) > 0 {
		r.peekAtOthers(ctx)
	}
	if err := inBatches(ctx, r.db, round.gone, round.remove); err != nil {
		return err
	}
	return r.db.Update(ctx, round.finish)
}

// peekAtOthers lets an event that was dragged to another calendar arrive there before it is missed here.
func (r *remote) peekAtOthers(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, peekTimeout)
	defer cancel()
	for _, other := range r.remotes {
		if state, err := other.state(ctx); other != r && r != r.leaving && err == nil && state.ReadFault.Kind == "" {
			_, _ = other.gather(ctx) // its own reader meets and reports any failure
		}
	}
}

// gather takes in the new and changed objects, and finds those that are gone.
func (r *remote) gather(ctx context.Context) (*round, error) {
	select {
	case r.pulling <- struct{}{}:
		defer func() { <-r.pulling }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	r.written.Clear()
	start, err := store.Read(ctx, r.db, r.begin)
	if err != nil {
		return nil, err
	}
	p := &round{remote: r, setting: start}
	err = r.use(ctx, func(client *davclient.Calendar) error { return p.fetchChanges(ctx, client) })
	return p, errors.Join(err, p.aside.report(ctx, p.before))
}

func (p *round) fetchChanges(ctx context.Context, client *davclient.Calendar) (err error) {
	token := p.before.Token
	if listingDue(p.before, p.now()) {
		token = ""
	}
	if p.changes, err = client.Changes(ctx, token); err != nil {
		return err
	}
	p.gone = slices.Collect(maps.Keys(p.changes.Deleted))
	wanted, err := store.Read(ctx, p.db, p.wanted)
	for names := range slices.Chunk(wanted, batchSize) {
		if err := p.fetch(ctx, client, names); err != nil {
			return err
		}
	}
	return err
}

func listingDue(state calsync.Calendar, now time.Time) bool {
	return now.Sub(state.ListedAt).Abs() >= listEvery
}

// wanted returns the names to fetch. One that a full listing lacks is among
// them: only its own 404 shows that it was deleted.
func (p *round) wanted(tx *store.Tx) ([]string, error) {
	unread, err := tx.Links(calsync.UnreadIn(p.id))
	if err != nil {
		return nil, err
	}
	var wanted []string
	for _, link := range unread {
		wanted = append(wanted, link.Name)
	}
	known := map[string]davclient.ETag{}
	if p.changes.Full || len(p.changes.Present) > 0 {
		links, err := tx.Links(calsync.ObjectsIn(p.id))
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			known[link.Name] = davclient.ETag(link.ETag)
		}
	}
	for name, skipped := range p.aside.known {
		if known[name] = davclient.ETag(skipped.ETag); skipped.ETag == "" {
			wanted = append(wanted, name)
		}
	}
	for name, etag := range p.changes.Present {
		if !etag.Same(known[name]) {
			wanted = append(wanted, name)
		}
	}
	for name := range known {
		if _, listed := p.changes.Present[name]; p.changes.Full && !listed {
			wanted = append(wanted, name)
		}
	}
	slices.Sort(wanted)
	return slices.Compact(wanted), nil
}

func (p *round) fetch(ctx context.Context, client *davclient.Calendar, names []string) error {
	fetched, err := client.Fetch(ctx, names)
	if err != nil {
		return err
	}
	versions := make([]version, len(fetched))
	for i, object := range fetched {
		if errors.Is(object.Err, davclient.ErrTooLarge) {
			object.ETag = p.changes.Present[object.Name] // so that it is not fetched again as it is
		}
		versions[i] = readVersion(object, p.home.Zone)
	}
	return inBatches(ctx, p.db, versions, p.take)
}

// take applies one fetched object.
func (p *round) take(tx *store.Tx, v version) error {
	link, err := p.linkNamed(tx, v.Name)
	if err != nil {
		return err
	}
	if _, written := p.written.Load(v.Name); written || link.Phase.InDoubt() {
		p.behind = true
		return nil
	}
	if v.err == nil {
		v.err = tx.Try(func() error { return safely(func() error { return p.apply(tx, link, v) }) })
		if v.err != nil {
			v.ETag = "" // the fault may be the database's, so try again
		}
	}
	if v.isGone() && link.ID != 0 {
		p.gone = append(p.gone, v.Name)
		return nil
	}
	if v.err == nil || errors.Is(v.err, davclient.ErrNoObject) {
		return p.aside.clear(tx, v.Name)
	}
	if link.Phase == calsync.Unread { // else it would be fetched at every pull
		link.Phase = calsync.Synced
		if err := tx.SaveLink(&link); err != nil {
			return err
		}
	}
	return p.aside.add(tx, v.Name, string(v.ETag), v.err)
}

func (p *round) apply(tx *store.Tx, link calsync.Link, v version) error {
	switch {
	case link.ID == 0:
		return p.arrive(tx, v, p.home.Zone)
	case !link.Home && link.Text == "":
		link.ETag = string(v.ETag)
		return tx.SaveLink(&link)
	case !link.Home:
		return nil // its ETag stays with the text that is its base
	case link.Phase == calsync.Absent, // a write that had been given up for lost
		link.Refused && !v.ETag.Same(davclient.ETag(link.ETag)): // this version may take what the last refused
		if err := planner.QueueWrite(tx, link.Event); err != nil {
			return err
		}
	}
	return p.absorb(tx, link, v, p.home.Zone)
}

func (p *round) remove(tx *store.Tx, name string) error {
	link, err := p.linkNamed(tx, name)
	switch {
	case err != nil:
	case link.Phase.InDoubt():
		p.behind = true
	case link.ID != 0 && link.Phase != calsync.Absent:
		err = p.vanish(tx, link)
	}
	return errors.Join(err, p.aside.clear(tx, name))
}

// finish stores the token, now that every change that it stands for is stored.
func (p *round) finish(tx *store.Tx) error {
	return p.change(tx, func(state *calsync.Calendar) {
		switch {
		case !p.behind:
			state.Token = p.changes.Token
		case p.changes.Full:
			state.Token = ""
		}
		if p.changes.Full && (p.changes.Token != "" || listingDue(*state, tx.Now())) {
			state.ListedAt = tx.Now()
		}
	})
}
