package calendar

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/outbox"
	"pencil/store"
)

// The kinds of fault. Each has a sentence calendar.fault_KIND, which names its fix.
const (
	faultOutage       = "outage"
	faultCertificate  = "certificate"
	faultPassword     = "password"
	faultDigest       = "digest"
	faultForbidden    = "forbidden"
	faultGone         = "gone"
	faultCannotCreate = "cannot_create"
	faultNotCalDAV    = "not_caldav"
	faultOtherHost    = "other_host"
	faultNoETags      = "no_etags"
	faultFeedOutage   = "feed_outage"
	faultFeedAddress  = "feed_address"
	faultFeedContent  = "feed_content"
	faultFeedSize     = "feed_size"
)

const (
	// A fault that may pass by itself is told to the owners once it has lasted this long.
	calendarPatience = 10 * time.Minute
	feedPatience     = 6 * time.Hour

	// A refused password is tried ever more seldom, so that the server does not lock the account.
	shortestPause = 5 * time.Second
	longestPause  = 15 * time.Minute
)

// Health reports on every calendar and feed, as last seen. It sends no request.
func (s *Syncer) Health(ctx context.Context) ([]calsync.Health, error) {
	return store.Read(ctx, s.db, func(tx *store.Tx) (all []calsync.Health, err error) {
		for i, source := range s.sources() {
			health, err := source.health(tx, i == 0 && !source.isFeed)
			if err != nil {
				return nil, err
			}
			all = append(all, health)
		}
		return all, nil
	})
}

func (s *source) health(tx *store.Tx, takesNew bool) (calsync.Health, error) {
	state, stateErr := tx.Calendar(s.id)
	rows, rowsErr := tx.CalendarWrites(s.id, takesNew, -1)
	skipped, skippedErr := tx.SkippedObjects(s.id)
	member, memberErr := s.member(tx)
	health := calsync.Health{
		Name: s.config.Name, Feed: s.isFeed, Since: state.FailingSince, Waiting: len(rows), SetAside: map[string]string{},
	}
	for _, object := range skipped {
		if object.Problem != "" {
			health.SetAside[object.Name] = object.Problem
		}
	}
	if current := cmp.Or(state.ReadFault, state.WriteFault); current.Kind != "" {
		health.Fault = refusal(s.config, current)
	} else if s.config.For != "" && member == 0 {
		health.Fault = fault.New(fault.Invalid, "calendar.unknown_member", "Calendar", s.config.Name, "Name", s.config.For)
	}
	return health, errors.Join(stateErr, rowsErr, skippedErr, memberErr)
}

func (s *source) sentence(f calsync.Fault) outbox.Sentence {
	return outbox.Sentence{ID: "calendar.fault_" + f.Kind, Args: []any{"Calendar", s.config.Name, "Detail", f.Detail}}
}

// direction is reading or writing. Either can fail while the other works.
type direction bool

const reading, writing direction = false, true

// report records how reading or writing went. The owners hear once of a fault
// that lasts or needs them, and once more when all is well again.
func (s *source) report(ctx context.Context, way direction, failure error) error {
	if store.Unavailable(failure) { // the calendar is not to blame
		s.log.Warn("the sync waits for the database", "error", failure)
		return nil
	}
	state, err := s.state(ctx)
	if err != nil || failure == nil && (way == reading && state.ReadFault.Kind == "" || way == writing && state.WriteFault.Kind == "") {
		return err
	}
	return s.db.Update(ctx, func(tx *store.Tx) error {
		var news outbox.Sentence
		err := s.change(tx, func(state *calsync.Calendar) { news = s.note(state, way, failure, tx.Now()) })
		if err != nil || news.ID == "" {
			return err
		}
		return household.TellOwners(tx, news.ID, news.Args...)
	})
}

// note returns what to tell the owners, if anything.
func (s *source) note(state *calsync.Calendar, way direction, failure error, now time.Time) (news outbox.Sentence) {
	found, slot := classify(failure, s.isFeed), &state.ReadFault
	if way == writing {
		slot = &state.WriteFault
	}
	if found.Kind != slot.Kind {
		if *slot = found; failure != nil {
			sentence := s.sentence(found)
			s.log.Warn(i18n.For("").Say(sentence.ID, sentence.Args...), "writing", bool(way), "error", failure)
		}
	}
	if state.ReadFault.Kind == "" && state.WriteFault.Kind == "" {
		s.log.Info("syncing again")
		if state.Told != "" {
			news = outbox.Sentence{ID: "calendar.recovered", Args: []any{"Calendar", s.config.Name}}
		}
		state.FailingSince, state.Told = time.Time{}, ""
		return news
	}
	if state.FailingSince.IsZero() {
		state.FailingSince = now
	}
	lasted, patience := now.Sub(state.FailingSince), calendarPatience
	if s.isFeed {
		patience = feedPatience
	}
	s.pause.after(failure, now, lasted)
	// An address that has never worked is more likely mistyped than down.
	mistyped := state.ListedAt.IsZero() && found.Kind != faultOutage && found.Kind != faultFeedOutage
	needed := isUrgent(found.Kind) && !isUrgent(state.Told)
	if failure != nil && (needed || state.Told == "" && (mistyped || lasted >= patience)) {
		state.Told, news = found.Kind, s.sentence(found)
	}
	return news
}

// isUrgent reports whether it takes a person to mend a kind of fault.
func isUrgent(kind string) bool {
	switch kind {
	case faultPassword, faultDigest, faultGone, faultCannotCreate, faultOtherHost, faultNoETags:
		return true
	}
	return false
}

func classify(failure error, feed bool) calsync.Fault {
	if failure == nil {
		return calsync.Fault{}
	}
	detail, _, _ := strings.Cut(failure.Error(), "\n")
	found := calsync.Fault{Detail: shorten(detail)}
	_, certificate := errors.AsType[*tls.CertificateVerificationError](failure)
	switch {
	case certificate:
		found.Kind = faultCertificate
	case feed:
		found.Kind = feedFaultKind(failure)
	default:
		found.Kind = calendarFaultKind(failure)
	}
	return found
}

func calendarFaultKind(failure error) string {
	for _, known := range []struct {
		cause error
		kind  string
	}{
		{davclient.ErrPassword, faultPassword}, {davclient.ErrDigest, faultDigest},
		{davclient.ErrOtherHost, faultOtherHost}, {davclient.ErrRedirected, faultNotCalDAV},
		{davclient.ErrNoCalendar, faultGone}, {davclient.ErrCannotCreate, faultCannotCreate},
		{davclient.ErrNoETag, faultNoETags}, {davclient.ErrNotCalDAV, faultNotCalDAV},
	} {
		if errors.Is(failure, known.cause) {
			return known.kind
		}
	}
	if davclient.Status(failure) == http.StatusForbidden {
		return faultForbidden
	}
	return faultOutage
}

func feedFaultKind(failure error) string {
	switch {
	case errors.Is(failure, davclient.ErrTooLarge):
		return faultFeedSize
	case davclient.Refused(failure), errors.Is(failure, davclient.ErrPassword), errors.Is(failure, davclient.ErrRedirected):
		return faultFeedAddress
	case fault.As(failure) != nil:
		return faultFeedContent
	}
	return faultFeedOutage
}

// pause holds back all requests to a server that asked for time, or refused the password.
type pause struct {
	mu    sync.Mutex
	until time.Time
	cause error
}

func (p *pause) after(failure error, now time.Time, lasted time.Duration) {
	wait := min(davclient.RetryAfter(failure), time.Hour)
	if errors.Is(failure, davclient.ErrPassword) || errors.Is(failure, davclient.ErrDigest) {
		wait = max(wait, min(max(lasted, shortestPause), longestPause))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if wait > 0 {
		p.until, p.cause = now.Add(wait), failure
	}
}

// check returns the failure that began the pause, for as long as that lasts.
func (p *pause) check(now time.Time) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now.Before(p.until) {
		return p.cause
	}
	return nil
}
