package web

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pencil/internal/assist"
	"pencil/internal/bus"
)

func TestAStreamWordsEachChangeForItsReader(t *testing.T) {
	h := newHome(t)
	maker, asked, wall := h.owner().listen("/v1/stream"), h.as(sam).listen("/v1/stream?locale=en-GB"), h.wall().listen("/v1/stream")
	h.owner().propose(`{"title":"Line one\nevent: forged","when":"Friday 3pm","ask":"Sam"}`)
	maker.until("event_changed").has("waits_on_me", "false", "when", "Fri, Mar 12 · 3:00–4:00 PM")
	asked.until("event_changed").has("buttons.*.action", "[yes no counter]", "when", "Fri 12 Mar · 15:00–16:00")
	wall.until("event_changed").has("actions", "[]")
	wall.until("activity").has("event_id", "1")
	h.owner().do("PATCH /v1/members/5", `{"name":"Amelia"}`).is(200)
	wall.until("household_changed").has("member_id", "5")
}

func TestAStreamResumesWhereItWasCut(t *testing.T) {
	h := newHome(t)
	c := h.owner()
	before := c.listen("/v1/stream")
	opened := before.until("connected").id
	c.propose(`{"title":"Vet Friday 1pm"}`)
	cut := before.until("event_changed").id
	c.propose(`{"title":"Choir Friday 3pm"}`)
	after := c.with("Last-Event-ID", cut).listen("/v1/stream?last_event_id=" + opened)
	after.until("event_changed").has("id", "2")
	c.listen("/v1/stream?last_event_id="+opened).until("event_changed").has("id", "1")
	if slices.Contains(after.seen, "reload") {
		t.Errorf("resumed with %v", after.seen)
	}

	h.stop()
	before.until("")
	h.start()
	for _, unknown := range []string{cut, "nonsense", h.server.journal.id(99)} {
		l := c.with("Last-Event-ID", unknown).listen("/v1/stream")
		if id := l.until("reload").id; id != h.server.journal.id(0) {
			t.Errorf("after %s the reload has the id %q", unknown, id)
		}
	}
}

func TestANoteThatCannotBeWordedMeansAReload(t *testing.T) {
	h := newHome(t)
	l := h.owner().listen("/v1/stream")
	h.server.journal.add(eventChanged{id: 99})
	l.until("reload")
	h.owner().propose(`{"title":"Vet Friday 1pm"}`)
	l.until("event_changed").has("id", "1")
}

func TestTheJournalKnowsWhatItHasForgotten(t *testing.T) {
	j := newJournal(new(bus.Bus))
	j.add(eventChanged{id: 1})
	for range 2 * journalLength {
		j.add(assist.MessageUpdate{Origin: assist.Origin{Run: 1}})
	}
	if x := j.since(0); !x.whole || len(x.notes) != 2 {
		t.Errorf("after one long reply: whole %v, with %d notes", x.whole, len(x.notes))
	}
	for range journalLength - 1 {
		j.add(eventChanged{id: 2})
	}
	if j.since(0).whole || len(j.since(1).notes) != journalLength {
		t.Error("it did not forget exactly its oldest note")
	}
}

func TestWhatTheBusDroppedMeansAReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := new(bus.Bus)
		j := newJournal(events)
		for range journalLength + 1 {
			events.Publish("of no interest")
		}
		go j.run(t.Context())
		synctest.Wait()
		if j.since(0).whole || !j.since(j.latest()).whole {
			t.Error("the gap is not where it should be")
		}
	})
}

func TestStreamsEndWithTheRightToListen(t *testing.T) {
	h := newHome(t)
	leaver, removed := h.as(vic), h.as(sam)
	erased := leaver.converse()
	ofErased, ofLeaver := leaver.listen(erased+"/stream"), leaver.listen("/v1/stream")
	ofRemoved := []*listener{removed.listen("/v1/stream"), removed.listen(removed.converse() + "/stream"), h.wall().listen("/v1/stream")}
	leaver.do("DELETE "+erased, "").is(204)
	leaver.do("DELETE /v1/sign-in", "").is(204)
	h.owner().do("DELETE /v1/members/2", "").is(204)
	for _, l := range append(ofRemoved, ofErased, ofLeaver) {
		if l.until(""); slices.Contains(l.seen, "heartbeat") {
			t.Errorf("it lingered: %v", l.seen)
		}
	}
}

func TestNobodyElseHearsOfAConversation(t *testing.T) {
	h := newHome(t)
	c := h.as(sam)
	own, others := c.listen("/v1/stream"), []*listener{h.owner().listen("/v1/stream"), h.wall().listen("/v1/stream"), h.owner().listen(h.owner().converse() + "/stream")}
	c.do("POST "+c.converse()+"/messages", `{"text":"what's on tomorrow?"}`).is(201)
	own.until("run_complete").has("status", "completed")
	c.propose(`{"title":"Marker Friday 3pm"}`)
	for _, l := range others[:2] {
		l.until("event_changed")
	}
	h.stop()
	others[2].until("")
	for _, l := range others {
		for _, name := range l.seen {
			if !slices.Contains([]string{"connected", "assistant_status", "activity", "event_changed", ""}, name) {
				t.Errorf("overheard %s", name)
			}
		}
	}
}

// pipes is a listener with no buffers, on which a fake clock can run.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

func TestAQuietStreamBeatsAndOneThatIsNotReadIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := prepareHome(t)
		defer h.run()()
		server, incoming := &http.Server{Handler: h.server, ReadTimeout: time.Minute}, make(pipes, 1)
		go func() { _ = server.Serve(incoming) }()
		defer func() { h.must(server.Close()) }()
		near, far := net.Pipe()
		incoming <- far
		fmt.Fprintf(near, "GET /v1/stream HTTP/1.1\r\nHost: pencil\r\nAuthorization: Bearer %s\r\n\r\n", token)
		response, err := http.ReadResponse(bufio.NewReader(near), nil)
		h.must(err)
		l, began := &listener{t: t, lines: bufio.NewScanner(response.Body)}, time.Now()
		for range 10 {
			l.until("heartbeat")
		}
		if took := time.Since(began); took != 10*heartbeatEvery {
			t.Errorf("ten heartbeats took %s", took)
		}
		time.Sleep(heartbeatEvery + writeTimeout + time.Second)
		synctest.Wait()
		if rest, err := io.ReadAll(near); len(rest) > 0 || err != nil || h.server.streams.inUse() != 0 {
			t.Errorf("still connected: read %q, %v", rest, err)
		}
	})
}
