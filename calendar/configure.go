package calendar

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/event"
	"pencil/store"
)

const embeddedKey = "embedded"

// configure matches the config to what is stored. An entry with another name,
// URL or username is a new calendar, to which carryOver brings the old one's events.
func (s *Syncer) configure(tx *store.Tx, options Options) error {
	known, err := tx.Calendars()
	if err != nil {
		return err
	}
	for _, config := range options.Calendars {
		s.remotes = append(s.remotes, s.newRemote(config, keyOf("calendar", config)))
	}
	if options.Embedded.URL != "" {
		embedded := s.newRemote(options.Embedded, embeddedKey)
		state := withKey(known, embeddedKey)
		switch embedded.id = state.ID; {
		case len(s.remotes) == 0:
			s.remotes = append(s.remotes, embedded)
		case state.Active:
			s.leaving = embedded
		}
	}
	if len(s.remotes) > 0 {
		s.remotes[0].takesNew = true
	}
	for _, config := range options.Feeds {
		s.feeds = append(s.feeds, s.newFeed(config))
	}
	if err := s.register(tx, known); err != nil {
		return err
	}
	return tx.ReleaseCalendarWrites() // a restart is how a person says "try again"
}

func keyOf(kind string, config Source) string {
	entry := strings.Join([]string{kind, config.Name, strings.TrimSuffix(config.URL, "/"), config.Username}, "\x00")
	return fmt.Sprintf("%x", sha256.Sum256([]byte(entry)))
}

// withKey returns the zero value for a key that is not known.
func withKey(known []calsync.Calendar, key string) calsync.Calendar {
	for _, state := range known {
		if state.Key == key {
			return state
		}
	}
	return calsync.Calendar{}
}

func (s *Syncer) newSource(config Source, key string) *source {
	return &source{Syncer: s, config: config, key: key, log: s.log.With("calendar", config.Name), toRead: raisedSignal()}
}

func (s *Syncer) newRemote(config Source, key string) *remote {
	if config.Transport == nil {
		config.Transport = davclient.NewTransport()
	}
	return &remote{
		source: s.newSource(config, key), embedded: key == embeddedKey, toWrite: raisedSignal(), pulling: make(chan struct{}, 1),
		account: davclient.Account{URL: config.URL, Username: config.Username, Password: config.Password, Transport: config.Transport},
	}
}

func (s *Syncer) register(tx *store.Tx, known []calsync.Calendar) error {
	for _, source := range s.sources() {
		state := withKey(known, source.key)
		known = slices.DeleteFunc(known, func(c calsync.Calendar) bool { return c.Key == source.key })
		if !state.Active { // it is new, or back: compare all of it
			state = calsync.Calendar{
				Key: source.key, Feed: source.isFeed, Name: source.config.Name, Location: state.Location, For: state.For, Active: true,
			}
		}
		if source.key == embeddedKey {
			state.Location = source.config.URL
		}
		if err := tx.SaveCalendar(&state); err != nil {
			return err
		}
		source.id = state.ID
	}
	for _, state := range known {
		state.Active = false
		if err := tx.SaveCalendar(&state); err != nil {
			return err
		}
	}
	return nil
}

// followMember marks the source's events anew when its `for` names someone else than it did.
func (s *source) followMember(ctx context.Context, state calsync.Calendar) error {
	member, err := store.Read(ctx, s.db, s.member)
	if err != nil || member == state.For {
		return err
	}
	err = s.eachHome(ctx, s.id, func(tx *store.Tx, id event.ID) error {
		return s.planner.CalendarFor(tx, id, state.For, member)
	})
	if err != nil {
		return err
	}
	return s.db.Update(ctx, func(tx *store.Tx) error {
		return s.change(tx, func(state *calsync.Calendar) { state.For = member })
	})
}

// eachHome visits the events whose home is a calendar, a batch to a transaction.
func (s *Syncer) eachHome(ctx context.Context, id calsync.CalendarID, visit func(*store.Tx, event.ID) error) error {
	for after, more := int64(0), true; more; {
		err := s.db.Update(ctx, func(tx *store.Tx) error {
			links, err := tx.Links(calsync.HomesIn{Calendar: id, After: after, Limit: batchSize})
			more = len(links) == batchSize
			for _, link := range links {
				if err := visit(tx, link.Event); err != nil {
					return err
				}
				after = link.ID
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
