package davserver

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"strings"
	"time"

	"pencil/internal/davdata"
	"pencil/store"
)

// propfindRequest is RFC 4918 section 14.20.
type propfindRequest struct {
	XMLName xml.Name `xml:"DAV: propfind"`
	selection
}

func (s *Server) propfind(w http.ResponseWriter, r *request) error {
	var asked propfindRequest
	if len(bytes.TrimSpace(r.body)) > 0 {
		if err := decodeXML(r.body, &asked); err != nil {
			return err
		}
	}
	deepest, err := deepestKind(r)
	if err != nil {
		return err
	}
	if err := checkProperties(asked.Prop.Wanted); err != nil {
		return err
	}
	var found listing
	if err := s.db.View(r.Context(), func(tx *store.Tx) error { return found.read(tx, r.target, deepest) }); err != nil {
		return err
	}
	answer := startMultistatus(w)
	for depth, has := range found.collections {
		href := collectionPaths[int(r.target.kind)+depth]
		if depth == 0 && r.URL.Path == "/" {
			href = "/"
		}
		answer.add(href, asked.pick(has))
	}
	s.addObjects(answer, r, asked.selection, found.objects)
	answer.end("")
	return nil
}

func deepestKind(r *request) (kind, error) {
	switch strings.ToLower(r.Header.Get("Depth")) {
	case "0":
		return r.target.kind, nil
	case "1":
		return min(r.target.kind+1, objectKind), nil
	case "", "infinity":
		return objectKind, nil
	}
	return 0, refuse(http.StatusBadRequest, "Depth must be 0, 1 or infinity")
}

// listing is a resource and those below it, from one reading, so that a ctag fits its objects.
type listing struct {
	collections []properties
	objects     []davdata.Object
}

func (l *listing) read(tx *store.Tx, top resource, deepest kind) (err error) {
	if top.kind == objectKind {
		object, err := existing(head(tx, davdata.Filter{Name: top.name}))
		l.objects = append(l.objects, object)
		return err
	}
	for of := top.kind; of <= min(deepest, calendarKind); of++ {
		has, err := collectionProperties(tx, of)
		if err != nil {
			return err
		}
		l.collections = append(l.collections, has)
	}
	if deepest == objectKind {
		l.objects, err = tx.DAVObjects(davdata.Filter{})
	}
	return err
}

// head returns the object that a name or UID picks, without its data.
func head(tx *store.Tx, which davdata.Filter) (object davdata.Object, found bool, err error) {
	objects, err := tx.DAVObjects(which)
	if len(objects) == 0 {
		return object, false, err
	}
	return objects[0], true, nil
}

// existing turns a look-up that found nothing into errNoObject.
func existing(object davdata.Object, found bool, err error) (davdata.Object, error) {
	if err == nil && !found {
		return object, errNoObject
	}
	return object, err
}

func (s *Server) load(ctx context.Context, name string) (davdata.Object, error) {
	return store.Read(ctx, s.db, func(tx *store.Tx) (davdata.Object, error) { return existing(tx.DAVObject(name)) })
}

// addObjects answers for listed objects. Their data is read one at a time, so a
// slow phone holds neither a transaction nor the whole calendar in memory.
func (s *Server) addObjects(answer multistatus, r *request, asked selection, objects []davdata.Object) {
	for _, object := range objects {
		if asked.wantsData() {
			s.addNamed(answer, r, asked, objectHref(object.Name), object.Name)
		} else {
			answer.add(objectHref(object.Name), asked.pickObject(object))
		}
	}
}

// addNamed answers under href with the object as it is now, or with 404.
func (s *Server) addNamed(answer multistatus, r *request, asked selection, href, name string) {
	switch object, err := s.load(r.Context(), name); {
	case errors.Is(err, errNoObject):
		answer.add(href, statusElement(http.StatusNotFound))
	case err != nil:
		s.abort(r, err)
	default:
		answer.add(href, asked.pickObject(object))
	}
}

func (s *Server) get(w http.ResponseWriter, r *request) error {
	object, err := s.load(r.Context(), r.target.name)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", objectType)
	w.Header().Set("ETag", `"`+object.ETag+`"`)
	// Without a time, only the ETag decides on 304: two edits can share a second.
	http.ServeContent(w, r.Request, "", time.Time{}, bytes.NewReader(object.Data))
	return nil
}
