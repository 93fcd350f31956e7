package calendar

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/event"
	"pencil/internal/ics"
	"pencil/store"
)

// A feed is on someone else's server, so it is fetched at every tenth pull, or
// at the first one after a quarter of an hour.
const (
	pullsPerFetch = 10
	feedInterval  = 15 * time.Minute
)

// feed is a read-only iCalendar file. Its links are named by UID, hold an event's
// details as JSON for their text, and a digest of that for their ETag.
type feed struct {
	*source

	pulls     int // since the last fetch
	fetchedAt time.Time
}

func (s *Syncer) newFeed(config Source) *feed {
	if config.Transport == nil {
		config.Transport = feedTransport()
	}
	f := &feed{source: s.newSource(config, keyOf("feed", config))}
	f.isFeed = true
	return f
}

func feedTransport() *http.Transport {
	transport := davclient.NewTransport()
	transport.DisableCompression = false
	return transport
}

func (f *feed) pullIfDue(ctx context.Context) error {
	if f.pulls++; f.pulls < pullsPerFetch && f.now().Sub(f.fetchedAt).Abs() < feedInterval {
		return nil
	}
	f.pulls, f.fetchedAt = 0, f.now()
	return f.read(ctx, f.takeIn)
}

// edition is one fetched copy of a feed, and the stored links that it has yet to account for.
type edition struct {
	*feed
	*setting

	missing  map[string]string // digests, by UID
	problems []ics.Problem
}

func (f *feed) takeIn(ctx context.Context) error {
	start, err := store.Read(ctx, f.db, f.begin)
	if err != nil {
		return err
	}
	e := &edition{feed: f, setting: start, missing: map[string]string{}}
	var last davclient.Validators
	if !listingDue(e.before, f.now()) {
		last = davclient.Validators{ETag: e.before.Token, LastModified: e.before.LastModified}
	}
	text, validators, err := davclient.FetchFeed(ctx, f.config.Transport, f.config.URL, last)
	if errors.Is(err, davclient.ErrNotModified) {
		return nil
	} else if err != nil {
		return err
	}
	file, err := ics.Read(text, e.home.Zone)
	if err != nil {
		return err
	}
	e.problems = file.Problems
	if err := e.apply(ctx, file); err != nil {
		return err
	}
	err = f.db.Update(ctx, func(tx *store.Tx) error {
		return errors.Join(e.noteProblems(tx), f.change(tx, func(state *calsync.Calendar) {
			state.Token, state.LastModified, state.ListedAt = validators.ETag, validators.LastModified, tx.Now()
		}))
	})
	return errors.Join(err, e.aside.report(ctx, e.before))
}

// item is an event of the feed that differs from what is stored under its UID.
type item struct {
	link    calsync.Link
	details event.Details
}

func (e *edition) apply(ctx context.Context, file ics.File) error {
	items, err := e.compare(ctx, file)
	if err != nil {
		return err
	}
	// Some feeds make up new UIDs for each download. The same details are then the same event.
	orphans := map[string][]string{}
	for uid, digest := range e.missing {
		orphans[digest] = append(orphans[digest], uid)
	}
	err = inBatches(ctx, e.db, items, func(tx *store.Tx, item item) error {
		link, err := e.linkNamed(tx, item.link.Name)
		if twins := orphans[item.link.ETag]; err == nil && link.ID == 0 && len(twins) > 0 {
			orphans[item.link.ETag] = twins[1:]
			delete(e.missing, twins[0])
			link, err = e.linkNamed(tx, twins[0])
		}
		if err != nil {
			return err
		}
		if err := tx.Try(func() error { return safely(func() error { return e.take(tx, link, item) }) }); err != nil {
			e.problems = append(e.problems, ics.Problem{UID: item.link.UID, Title: item.details.Title, Err: err})
		}
		return nil
	})
	if err != nil {
		return err
	}
	return inBatches(ctx, e.db, slices.Collect(maps.Keys(e.missing)), e.remove)
}

// compare returns the new and changed events, and leaves in e.missing those that are no longer there.
func (e *edition) compare(ctx context.Context, file ics.File) (items []item, err error) {
	links, err := store.Read(ctx, e.db, func(tx *store.Tx) ([]calsync.Link, error) { return tx.Links(calsync.ObjectsIn(e.id)) })
	if err != nil {
		return nil, err
	}
	for _, link := range links {
		e.missing[link.Name] = link.ETag
	}
	for _, problem := range file.Problems {
		delete(e.missing, problem.UID)
	}
	for _, entry := range file.Entries {
		if entry.Cancelled {
			continue
		}
		text, err := json.Marshal(entry.Details)
		if err != nil {
			return nil, fmt.Errorf("store %s: %w", entry.UID, err)
		}
		link := calsync.Link{
			Calendar: e.id, Home: true, Phase: calsync.Synced, Name: entry.UID, UID: entry.UID,
			ETag: fmt.Sprintf("%x", sha256.Sum256(text)), Text: string(text),
		}
		if e.missing[entry.UID] != link.ETag {
			items = append(items, item{link, entry.Details})
		}
		delete(e.missing, entry.UID)
	}
	return items, nil
}

// take stores an item in place of old, which is zero if the feed has no link for it.
func (e *edition) take(tx *store.Tx, old calsync.Link, item item) (err error) {
	if old.ID == 0 { // it may be back after an absence, or known from the feed's earlier address
		if old, err = tx.Link(calsync.InFeed{Feed: e.id, UID: item.link.UID}); err != nil {
			return err
		}
	}
	link := item.link
	if link.ID, link.Event = old.ID, old.Event; old.ID == 0 {
		link.Event, err = e.planner.Import(tx, e.origin(), item.details)
	} else {
		err = e.edit(tx, old, item.details)
	}
	if err != nil {
		return err
	}
	return tx.SaveLink(&link)
}

func (e *edition) edit(tx *store.Tx, old calsync.Link, details event.Details) error {
	var base event.Details
	if err := json.Unmarshal([]byte(old.Text), &base); err != nil {
		return fmt.Errorf("read what was stored of %s: %w", old.UID, err)
	}
	if err := e.planner.CalendarEdited(tx, old.Event, base, details); err != nil || old.Calendar == e.id {
		return err
	}
	return e.movedFrom(tx, old)
}

// remove cancels an event that left the feed, unless it is over: many feeds drop their past.
func (e *edition) remove(tx *store.Tx, uid string) error {
	link, err := e.linkNamed(tx, uid)
	if err != nil {
		return err
	}
	stored, err := tx.Event(link.Event)
	if err != nil {
		return err
	}
	if _, last, endless := ics.Extent(stored.Details()); endless || last.After(tx.Now()) {
		return e.vanish(tx, link)
	}
	link.Name, link.ETag = "", "" // so that later editions do not miss it again
	return tx.SaveLink(&link)
}

func (e *edition) noteProblems(tx *store.Tx) error {
	mended := maps.Clone(e.aside.known)
	for _, problem := range e.problems {
		name := cmp.Or(problem.Title, problem.UID)
		delete(mended, name)
		if err := e.aside.add(tx, name, "", problem.Err); err != nil {
			return err
		}
	}
	for name := range mended {
		if err := e.aside.clear(tx, name); err != nil {
			return err
		}
	}
	return nil
}
