package davserver

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"pencil/internal/davdata"
	"pencil/store"
)

// mirror is a client's copy of the calendar's ETags, by href.
type mirror struct {
	etags map[string]string
	token string
}

func (m *mirror) pull(r *rig, limit int) {
	page := parse(r.t, r.inProcess(r.t, "REPORT", "", syncBody(m.token, limit)))
	for _, got := range page.Responses {
		switch {
		case strings.Contains(got.Status, "507"): // more is to come
		case strings.Contains(got.Status, "404"):
			delete(m.etags, got.Href)
		default:
			m.etags[got.Href] = got.property("getetag").Text
		}
	}
	if limit > 0 && len(page.Responses) > limit+1 {
		r.t.Errorf("%d responses with a limit of %d", len(page.Responses), limit)
	}
	m.token = page.Token
}

func TestAClientConvergesWhateverHappensBetweenItsPages(t *testing.T) {
	r := newRig(t)
	random := rand.New(rand.NewPCG(1, 2))
	truth := map[string]string{}
	edit := func() {
		name := fmt.Sprint(random.IntN(12), ".ics")
		if random.IntN(3) == 0 {
			r.inProcess(t, "DELETE", name, "")
			delete(truth, objectHref(name))
		} else {
			truth[objectHref(name)] = r.inProcess(t, "PUT", name, lesson(name, fmt.Sprint(random.Int()))).Header.Get("ETag")
		}
	}
	for round := range 20 {
		m, limit := &mirror{etags: map[string]string{}}, round%4
		for range 12 {
			edit()
			if random.IntN(2) == 0 {
				m.pull(r, limit)
			}
		}
		for m.token != r.calendarProperty("D:sync-token").Text {
			m.pull(r, limit)
		}
		if !maps.Equal(m.etags, truth) {
			t.Fatalf("round %d: the client has %v, the server %v", round, m.etags, truth)
		}
	}
}

func TestSyncReportsOnlyWhatChanged(t *testing.T) {
	r := newRig(t)
	for _, uid := range []string{"kept", "edited", "deleted", "earlier"} {
		r.Put(uid+".ics", lesson(uid, "Swim"))
	}
	r.Delete("earlier.ics")
	first := parse(t, r.Do("REPORT", "", syncBody("", 0)))
	same(t, "first sync", first.names(), "deleted edited kept")
	same(t, "with no change", parse(t, r.Do("REPORT", "", syncBody(first.Token, 0))).names(), "")

	ctag := r.calendarProperty("S:getctag").Text
	r.Put("edited.ics", lesson("edited", "Piano"))
	r.Put("edited.ics", lesson("edited", "Violin"))
	r.Delete("deleted.ics")
	same(t, "ctag moved", r.calendarProperty("S:getctag").Text != ctag, true)
	same(t, "second sync", parse(t, r.Do("REPORT", "", syncBody(first.Token, 0))).names(), "deleted edited")
}

func TestUnknownTokensAreRefused(t *testing.T) {
	r, restored := newRig(t), newRig(t)
	r.Put("a.ics", lesson("a", "Swim"))
	restored.Put("b.ics", lesson("b", "Piano"))
	sameRevision := restored.calendarProperty("D:sync-token").Text
	for _, token := range []string{sameRevision, "http://radicale.example/sync/1", "data:,1", r.calendarProperty("D:sync-token").Text + "x"} {
		expect(t, r.Do("REPORT", "", syncBody(token, 0)), http.StatusForbidden, "<D:valid-sync-token/>")
	}
}

func TestTheLogKeepsOnlyItsLatestChanges(t *testing.T) {
	r := newRig(t)
	tooOld := r.calendarProperty("D:sync-token").Text
	r.Put("a.ics", lesson("a", "Swim"))
	oldest := r.calendarProperty("D:sync-token").Text
	err := r.db.Update(t.Context(), func(tx *store.Tx) (err error) {
		for i := 0; i < davdata.KeptChanges-2 && err == nil; i++ {
			err = tx.DeleteDAVObject(davdata.Object{Name: "busy.ics"})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	r.Put("b.ics", lesson("b", "Piano"))
	expect(t, r.Do("REPORT", "", syncBody(tooOld, 0)), http.StatusForbidden, "<D:valid-sync-token/>")
	same(t, "from the oldest token", parse(t, r.Do("REPORT", "", syncBody(oldest, 0))).names(), "b busy")
	same(t, "afresh", parse(t, r.Do("REPORT", "", syncBody("", 0))).names(), "a b")
}
