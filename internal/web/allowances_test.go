package web

import (
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"pencil/internal/event"
)

func (q *quota) inUse() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.total
}

// fill takes places for a member, as requests under way would.
func (h *home) fill(q *quota, id event.MemberID, places int) {
	for range places {
		h.must(q.take(id))
	}
}

func TestAFloodHoldsUpOnlyItsOwnSignIn(t *testing.T) {
	h := newHome(t)
	browser := h.as(alex)
	for range requestBurst - 1 {
		h.must(h.server.pace.spend(0, h.clock.Now()))
	}
	h.owner().get("/v1/me").is(200)
	h.owner().do("POST /v1/events", `{"title":"Vet Friday 3pm"}`).refuses(429, "api.too_fast").carries("Retry-After", "10")
	browser.get("/v1/events").is(200).has("events", "[]")
	h.clock.Advance(time.Second / requestsPerSecond)
	h.owner().get("/v1/me").is(200)
	h.owner().get("/v1/me").is(429)

	h.clock.Advance(time.Minute)
	if h.must(h.server.pace.spend(99, h.clock.Now())); len(h.server.pace.left) != 1 {
		t.Errorf("%d allowances are kept, though only one is in use", len(h.server.pace.left))
	}
}

func TestStreamsAreLimitedForEachMemberAndForAll(t *testing.T) {
	h := newHome(t)
	for range maxStreams {
		h.owner().listen("/v1/stream")
	}
	h.owner().get("/v1/stream").refuses(429, "api.too_many_streams")
	h.owner().do("POST /v1/assistants/1/chat", `{"text":"sort my errands"}`).refuses(429, "api.too_many_streams")
	h.owner().get("/v1/runs").has("runs", "[]") // a refusal changes nothing
	h.as(sam).listen("/v1/stream")

	for other := event.MemberID(100); h.server.streams.inUse() < maxAllStreams; other++ {
		h.fill(h.server.streams, other, 1)
	}
	c := h.as(vic)
	c.get("/v1/stream").refuses(503, "api.busy").carries("Retry-After", "10")
	c.get("/v1/agenda").is(200)
}

func TestOnlyAFewLargeUploadsAreReadAtOnce(t *testing.T) {
	h := newHome(t)
	c, large := h.as(sam), strings.Repeat("word ", maxBody/4)
	h.fill(h.server.uploads, sam, maxUploads)
	c.do("POST /v1/intake", "%s", large).refuses(429, "api.too_many_uploads")
	c.do("POST /v1/assistants/1/chat", `{"text":"","attachments":[{"name":"a.txt","data":%q}]}`, base64.StdEncoding.EncodeToString([]byte(large))).
		refuses(429, "api.too_many_uploads")
	c.do("POST /v1/intake", "Disco: 19 March").has("id", "1")
	h.server.uploads.release(sam)
	c.do("POST /v1/intake", "%s", large).has("id", "2")
}
