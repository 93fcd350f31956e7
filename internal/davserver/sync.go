package davserver

import (
	"fmt"
	"net/http"
	"strings"

	"pencil/internal/davdata"
	"pencil/store"
)

const (
	positionFormat = "data:,%d.%d.%d"
	newest         = 0 // the revision that stands for the last of the log
)

// syncToken is a place in the change log. In the middle of a first sync that
// comes in pages, it also holds the id of the last object listed.
type syncToken struct{ revision, nonce, listedUpTo int64 }

func tokenAt(change davdata.Change) syncToken {
	return syncToken{revision: change.Revision, nonce: change.Nonce}
}

func (t syncToken) String() string {
	return fmt.Sprintf(positionFormat, t.revision, t.nonce, t.listedUpTo)
}

var errStaleToken = violates("D:valid-sync-token", "the sync token is unknown or too old; sync again without one")

func parseToken(text string) (t syncToken, ok bool) {
	_, err := fmt.Sscanf(text, positionFormat, &t.revision, &t.nonce, &t.listedUpTo)
	return t, err == nil && t.String() == text
}

// syncPage is the answer to one sync-collection report.
type syncPage struct {
	changed   []davdata.Object
	deleted   []string
	next      syncToken
	truncated bool
}

// syncCollection is RFC 6578 section 3.
func (s *Server) syncCollection(w http.ResponseWriter, r *request, asked reportRequest) error {
	page, err := store.Read(r.Context(), s.db, func(tx *store.Tx) (syncPage, error) {
		return readSyncPage(tx, strings.TrimSpace(asked.Token), asked.Limit)
	})
	if err != nil {
		return err
	}
	answer := startMultistatus(w)
	// Deletions go first: an object may have come back under another name with the same UID.
	for _, name := range page.deleted {
		answer.add(objectHref(name), statusElement(http.StatusNotFound))
	}
	s.addObjects(answer, r, asked.selection, page.changed)
	if page.truncated {
		answer.add(CalendarPath, statusElement(http.StatusInsufficientStorage)+"<D:error><D:number-of-matches-within-limits/></D:error>")
	}
	answer.end(element("D:sync-token", page.next.String()))
	return nil
}

func readSyncPage(tx *store.Tx, token string, limit uint) (syncPage, error) {
	if token == "" {
		latest, err := tx.DAVChange(newest)
		if err != nil {
			return syncPage{}, err
		}
		return listPage(tx, tokenAt(latest), limit)
	}
	since, ok := parseToken(token)
	if !ok {
		return syncPage{}, errStaleToken
	}
	switch kept, err := tx.DAVChange(since.revision); {
	case err != nil:
		return syncPage{}, err
	case kept.Revision != since.revision || kept.Nonce != since.nonce:
		return syncPage{}, errStaleToken
	case since.listedUpTo > 0:
		return listPage(tx, since, limit)
	}
	return changesPage(tx, since, limit)
}

// listPage keeps the revision at which the listing began, so the sync after it reports what changed meanwhile.
func listPage(tx *store.Tx, from syncToken, limit uint) (syncPage, error) {
	objects, err := tx.DAVObjects(davdata.Filter{After: from.listedUpTo})
	page := syncPage{next: syncToken{revision: from.revision, nonce: from.nonce}}
	if page.changed, page.truncated = cut(objects, limit); page.truncated {
		page.next.listedUpTo = page.changed[limit-1].ID
	}
	return page, err
}

func changesPage(tx *store.Tx, since syncToken, limit uint) (syncPage, error) {
	page := syncPage{next: since}
	changes, err := tx.DAVChanges(since.revision)
	if err != nil {
		return page, err
	}
	changes, page.truncated = cut(changes, limit)
	for _, change := range changes {
		switch object, found, err := head(tx, davdata.Filter{Name: change.Name}); {
		case err != nil:
			return page, err
		case found:
			page.changed = append(page.changed, object)
		default:
			page.deleted = append(page.deleted, change.Name)
		}
		page.next = tokenAt(change)
	}
	return page, nil
}

func cut[T any](list []T, limit uint) (kept []T, truncated bool) {
	if limit == 0 || uint(len(list)) <= limit {
		return list, false
	}
	return list[:limit], true
}
