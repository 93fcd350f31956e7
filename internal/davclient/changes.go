package davclient

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// maxPages bounds a sync report that the server keeps truncating.
const maxPages = 1000

// Changes is what a calendar says of its objects.
type Changes struct {
	Present map[string]ETag // by name; the ETag is empty where the server gave none
	Deleted map[string]bool // the names that a sync report calls deleted
	Full    bool            // Present is the whole calendar, and Deleted is empty
	Token   string          // to ask with next time; empty where the server has none
}

// Changes reports what happened since a token was given. With no token, or one
// that the server has forgotten, it lists the whole calendar.
func (c *Calendar) Changes(ctx context.Context, token string) (Changes, error) {
	changes, err := c.syncCollection(ctx, token)
	if token != "" && mayBeUnsupported(err) {
		changes, err = c.syncCollection(ctx, "")
	}
	if mayBeUnsupported(err) {
		changes, err = c.list(ctx)
	}
	if isMissing(err) {
		return Changes{}, ErrNoCalendar
	}
	return changes, err
}

var errNoToken = errors.New("the sync report has no token to go on from")

// mayBeUnsupported reports whether another way of asking could do better.
// Xandikos answers an unknown token with 500.
func mayBeUnsupported(err error) bool {
	code := Status(err)
	return Refused(err) || errors.Is(err, errNoToken) ||
		code == http.StatusInternalServerError || code == http.StatusNotImplemented
}

// syncCollection sends RFC 6578 section 3.2. It asks for ETags alone, so that
// no object's content can spoil the answer.
func (c *Calendar) syncCollection(ctx context.Context, token string) (Changes, error) {
	changes := Changes{Present: map[string]ETag{}, Deleted: map[string]bool{}, Full: token == ""}
	for range maxPages {
		status, err := c.itself().ask(ctx, methodReport, "0", `<sync-collection`+namespaces+`><sync-token>`+
			escapeXML(token)+`</sync-token><sync-level>1</sync-level><prop><getetag/></prop></sync-collection>`)
		if err != nil {
			return Changes{}, err
		}
		err = c.collect(status, &changes)
		truncated := Status(err) == http.StatusInsufficientStorage
		changes.Token = strings.TrimSpace(status.SyncToken)
		switch {
		case err != nil && !truncated:
			return Changes{}, err
		case changes.Token == "" || truncated && changes.Token == token:
			return Changes{}, errNoToken
		case !truncated:
			return changes, nil
		}
		token = changes.Token
	}
	return Changes{}, errNoToken
}

// list asks for every ETag, of a server that has no sync reports.
func (c *Calendar) list(ctx context.Context) (Changes, error) {
	status, err := c.itself().propfind(ctx, "1", `<getetag/><resourcetype/>`)
	if err != nil {
		return Changes{}, err
	}
	changes := Changes{Present: map[string]ETag{}, Full: true}
	if err := c.collect(status, &changes); err != nil {
		return Changes{}, err
	}
	if len(changes.Present) == 0 {
		return changes, c.Check(ctx)
	}
	return changes, nil
}

// collect adds an answer's objects to changes, and returns any failure that the
// answer reports for the calendar itself.
func (c *Calendar) collect(status multistatus, changes *Changes) (err error) {
	for _, r := range status.Responses {
		folder, name := splitHref(r.Href)
		code := statusCode(r.Status)
		switch {
		case folder+name == c.url.Path || folder+name+"/" == c.url.Path || code == http.StatusInsufficientStorage:
			if code >= http.StatusBadRequest {
				err = &statusError{method: "the listing", code: code}
			}
		case !isInside(name):
		case code == http.StatusNotFound:
			delete(changes.Present, name)
			if !changes.Full { // Radicale's full report has long-past deletions too
				changes.Deleted[name] = true
			}
		default:
			delete(changes.Deleted, name)
			changes.Present[name] = ETag(strings.TrimSpace(r.found().ETag))
		}
	}
	return err
}

// Fetched is the outcome for one of the objects that Fetch was asked for.
type Fetched struct {
	Object
	Err error // ErrNoObject, ErrTooLarge, or a Status about this object alone
}

// Fetch gets objects in one request, and then singly those that the answer
// left out. It fails as a whole only if the calendar does.
func (c *Calendar) Fetch(ctx context.Context, names []string) ([]Fetched, error) {
	found, _ := c.multiget(ctx, names) // if the fault is the calendar's, the first Get meets it too
	fetched := make([]Fetched, 0, len(names))
	for _, name := range names {
		if object, ok := found[name]; ok {
			fetched = append(fetched, Fetched{Object: object})
			continue
		}
		object, err := c.Get(ctx, name)
		switch {
		case err == nil, errors.Is(err, ErrNoObject), errors.Is(err, ErrTooLarge):
		case Refused(err) || Status(err) == http.StatusInternalServerError:
			if err := c.Check(ctx); err != nil {
				return nil, err
			}
		default:
			return nil, err
		}
		object.Name = name
		fetched = append(fetched, Fetched{Object: object, Err: err})
	}
	return fetched, nil
}

// multiget sends RFC 4791 section 7.9, and returns the objects that came whole.
func (c *Calendar) multiget(ctx context.Context, names []string) (map[string]Object, error) {
	var hrefs strings.Builder
	for _, name := range names {
		fmt.Fprintf(&hrefs, "<href>%s</href>", escapeXML(c.href(name)))
	}
	status, err := c.itself().ask(ctx, methodReport, "1", `<C:calendar-multiget`+namespaces+
		`><prop><getetag/><C:calendar-data/></prop>`+hrefs.String()+`</C:calendar-multiget>`)
	if err != nil {
		return nil, err
	}
	found := make(map[string]Object, len(names))
	for _, r := range status.Responses {
		_, name := splitHref(r.Href)
		if props := r.found(); props.Data != "" && len(props.Data) <= MaxObject {
			found[name] = Object{Name: name, ETag: ETag(strings.TrimSpace(props.ETag)), Text: props.Data}
		}
	}
	return found, nil
}
