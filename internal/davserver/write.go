package davserver

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"strings"

	"github.com/emersion/go-ical"
	"github.com/emersion/go-webdav/caldav"

	"pencil/internal/davdata"
	"pencil/store"
)

// backend is one request's view of the store, for go-webdav's handler.
type backend struct {
	caldav.Backend // nil: its other methods serve reads, which never reach that handler

	db      *store.DB
	request *request
	upload  upload

	replaced bool
	err      error // kept here because the handler would drop a refusal's reason, and show the client any other error
}

// CurrentUserPrincipal implements [caldav.Backend].
func (*backend) CurrentUserPrincipal(context.Context) (string, error) { return principalPath, nil }

func redirectToPrincipal(w http.ResponseWriter, r *http.Request) {
	r = r.Clone(r.Context())
	r.URL.Path = WellKnownPath
	(&caldav.Handler{Backend: &backend{}, Prefix: Prefix}).ServeHTTP(w, r)
}

// write answers a PUT or DELETE of an object.
func (s *Server) write(w http.ResponseWriter, r *request) (err error) {
	b := &backend{db: s.db, request: r}
	if r.Method == http.MethodPut {
		if b.upload, err = inspect(r.body); err != nil {
			return err
		}
	}
	forward := r.Clone(r.Context())
	forward.Body = io.NopCloser(decodable(b.upload.data))
	answer := &recorder{header: http.Header{}}
	(&caldav.Handler{Backend: b, Prefix: Prefix}).ServeHTTP(answer, forward)
	switch {
	case b.err != nil:
		return b.err
	case answer.status >= http.StatusBadRequest:
		return refuse(answer.status, "%s", strings.TrimSpace(answer.String()))
	case b.replaced:
		answer.status = http.StatusNoContent
	}
	if etag := answer.header.Get("ETag"); etag != "" {
		w.Header().Set("ETag", etag)
	}
	w.WriteHeader(answer.status)
	return nil
}

// PutCalendarObject implements [caldav.Backend]. It stores the bytes that came, not the decoded calendar.
func (b *backend) PutCalendarObject(
	ctx context.Context, _ string, calendar *ical.Calendar, _ *caldav.PutCalendarObjectOptions,
) (*caldav.CalendarObject, error) {
	sum := sha256.Sum256(b.upload.data)
	object := davdata.Object{Name: b.request.target.name, UID: b.upload.uid, ETag: hex.EncodeToString(sum[:16]), Data: b.upload.data}
	if b.err = checkComponents(calendar); b.err == nil {
		b.err = b.db.Update(ctx, func(tx *store.Tx) error { return b.put(tx, object) })
	}
	return &caldav.CalendarObject{ETag: object.ETag}, b.err
}

func (b *backend) put(tx *store.Tx, object davdata.Object) error {
	old, exists, err := b.expected(tx)
	if err != nil {
		return err
	}
	b.replaced = exists
	if old.ETag == object.ETag {
		return nil // the same bytes again: no phone needs to hear of it
	}
	if exists && old.UID != object.UID {
		return uidConflict(old, "an object's UID cannot change")
	}
	switch holder, taken, err := head(tx, davdata.Filter{UID: object.UID}); {
	case err != nil:
		return err
	case taken && holder.Name != object.Name:
		return uidConflict(holder, "another object has this UID")
	}
	b.announce(tx)
	return tx.PutDAVObject(object, b.upload.first, b.upload.last)
}

func uidConflict(holder davdata.Object, reason string) error {
	return &refusal{status: http.StatusConflict, reason: reason, condition: "C:no-uid-conflict", detail: hrefElement(objectHref(holder.Name))}
}

// DeleteCalendarObject implements [caldav.Backend].
func (b *backend) DeleteCalendarObject(ctx context.Context, _ string) error {
	b.err = b.db.Update(ctx, func(tx *store.Tx) error {
		old, err := existing(b.expected(tx))
		if err != nil {
			return err
		}
		b.announce(tx)
		return tx.DeleteDAVObject(old)
	})
	return b.err
}

// expected returns the request's object, or errChanged if it fails the request's
// conditions (RFC 9110 section 13.1). It runs in the transaction that writes.
func (b *backend) expected(tx *store.Tx) (object davdata.Object, exists bool, err error) {
	if object, exists, err = head(tx, davdata.Filter{Name: b.request.target.name}); err != nil {
		return object, false, err
	}
	if !exists && b.request.Method == http.MethodDelete {
		return object, false, nil // 404 comes before 412
	}
	ifMatch, ifNoneMatch := b.request.Header.Values("If-Match"), b.request.Header.Values("If-None-Match")
	if len(ifMatch) > 0 && (!exists || !namesETag(ifMatch, object.ETag)) || exists && namesETag(ifNoneMatch, object.ETag) {
		return object, exists, errChanged
	}
	return object, exists, nil
}

// namesETag also takes an ETag that a proxy has marked weak: it is still the hash of the same bytes.
func namesETag(header []string, etag string) bool {
	for listed := range strings.SplitSeq(strings.Join(header, ","), ",") {
		listed = strings.TrimPrefix(strings.TrimSpace(listed), "W/")
		if listed == "*" || listed == `"`+etag+`"` {
			return true
		}
	}
	return false
}

func (b *backend) announce(tx *store.Tx) {
	if b.request.origin == fromNetwork {
		tx.Publish(davdata.Changed{})
	}
}
