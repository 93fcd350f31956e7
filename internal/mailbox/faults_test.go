package mailbox

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pencil/internal/assist"
	"pencil/internal/fault"
	"pencil/internal/intake/document"
	"pencil/internal/testkit/mailtest"
	"pencil/store"
)

// line is a connection that counts what it receives, and breaks down past a limit.
type line struct {
	net.Conn
	received *atomic.Int64
	limit    int64
	hangs    bool
	closed   chan struct{}
	once     sync.Once
}

func (l *line) Read(p []byte) (int, error) {
	if l.received.Load() > l.limit {
		if l.hangs {
			<-l.closed
		}
		return 0, errors.New("line down")
	}
	n, err := l.Conn.Read(p)
	l.received.Add(int64(n))
	return n, err
}

func (l *line) Close() error {
	l.once.Do(func() { close(l.closed) })
	return l.Conn.Close()
}

// breakAfter makes each connection break down after so many bytes, and returns the count for the latest.
func (r *rig) breakAfter(limit int64, hangs bool) *atomic.Int64 {
	received := new(atomic.Int64)
	r.server.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		received.Store(0)
		return &line{Conn: conn, received: received, limit: limit, hangs: hangs, closed: make(chan struct{})}, err
	}
	return received
}

func (r *rig) sendBulky(from, subject string, size int) {
	m := r.mail(from, subject)
	m.Body = strings.Repeat(strings.Repeat("x", 98)+"\n", size/100+1)
	r.dovecot.Send(m)
}

func TestABodyIsFetchedOnlyToBeRead(t *testing.T) {
	r := newRig(t)
	r.sendBulky(sam, "Photos", document.MaxBytes)
	r.sendBulky("a@spam.example", "Offer", 1<<20)
	r.send(school, "Trip")
	received := r.breakAfter(1<<40, false)
	r.reads("Trip")
	r.tells(samChat, "“Photos”. It's over the limit of 25 MB")
	if received.Load() > 64<<10 {
		t.Errorf("fetched %d bytes", received.Load())
	}
}

func TestBrokenMailHoldsUpNoOther(t *testing.T) {
	r := newRig(t)
	for _, raw := range []string{
		"\x01\x02 no header at all",
		"From: <<<@>>>\r\nSubject: =?utf-8?B?!!!?=\r\n\r\n",
		"From: office@school.example\r\nSubject: Caf\xe9\r\nDate: never\r\nContent-Type: multipart/mixed; boundary=\r\n\r\n--",
		"From: office@school.example\r\nSubject: Upsetting\r\n\r\nThis upsets the reader.",
		"From: office@school.example\r\nSubject: Crowd\r\nTo: " + strings.Repeat("a@b.example,\r\n ", 10_000) + "c@d.example\r\n\r\n",
	} {
		r.dovecot.Deliver(mailtest.Stored{Raw: raw, Arrived: r.Now()})
	}
	r.send(school, "Sound")
	r.reads("Caf\ufffd", "Crowd", "Sound")
	r.reads()
}

func TestAMailThatTheServerCannotReadIsTriedAgainLater(t *testing.T) {
	r := newRig(t)
	r.send(school, "Mended")
	r.send(school, "Lost")
	r.send(school, "Sound")
	mend := r.dovecot.Lock("Mended")
	r.dovecot.Lock("Lost")
	r.reads("Sound")
	mend()
	r.reads()
	r.clock.Advance(firstRetry)
	r.reads("Mended")
	for range maxTries - 2 {
		r.tells(alexChat)
		r.clock.Advance(day)
		r.reads()
	}
	r.tells(alexChat, "still can't fetch a mail")
	if health, _ := r.Health(t.Context()); health != (Health{Tried: true}) {
		t.Errorf("health is %+v", health)
	}
}

func TestALineThatFailsInTheMiddleOfAMailLosesNothing(t *testing.T) {
	for name, hangs := range map[string]bool{"cut": false, "hung": true} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.sendBulky(school, "Long", 1<<20)
			r.breakAfter(1<<19, hangs)
			r.server.bodyTime = 200 * time.Millisecond
			r.reads()
			if health, _ := r.Health(t.Context()); health.Waiting != 1 {
				t.Errorf("health is %+v", health)
			}
			r.restart()
			r.clock.Advance(firstRetry)
			r.reads("Long")
		})
	}
}

func TestMailWaitsOnTheServerWhileIntakeCannotTakeIt(t *testing.T) {
	for name, refusal := range map[string]error{"full": fault.New(fault.TooMuch, "intake.queue_full"), "failing": errors.New("disk full")} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.send(school, "One")
			r.send(school, "Two")
			r.intake.refusal = refusal
			r.reads()
			r.intake.refusal = nil
			r.clock.Advance(max(fullPause, firstRetry))
			r.reads("One", "Two")
			r.tells(alexChat)
		})
	}
}

// busyAgent refuses mail for as long as it has a refusal.
type busyAgent struct {
	refusal error
	asked   int
}

func (a *busyAgent) Mail(*store.Tx, assist.AssistantID, assist.Request) (assist.Run, error) {
	if a.refusal == nil {
		a.asked++
	}
	return assist.Run{}, a.refusal
}

func TestMailWaitsOnTheServerWhileItsAssistantIsBusy(t *testing.T) {
	r, assistant := newRig(t), new(busyAgent)
	r.Agent = assistant
	for i, id := range []string{"agent.queue_full", "agent.too_fast"} {
		assistant.refusal = fault.New(fault.TooMuch, id)
		r.send(sam, id, "Cc: "+coach)
		r.reads()
		assistant.refusal = nil
		r.clock.Advance(fullPause)
		r.reads()
		r.tells(samChat)
		if assistant.asked != i+1 {
			t.Errorf("after %s, %d mails have reached the assistant", id, assistant.asked)
		}
	}
}

func TestALastingOutageIsToldOnceAndSoIsItsEnd(t *testing.T) {
	r := newRig(t)
	r.dovecot.Stop()
	for _, told := range [][]string{nil, nil, {"can't reach the mailbox"}, nil, nil} {
		r.reads()
		r.tells(alexChat, told...)
		r.clock.Advance(patience / 2)
		r.restart()
	}
	r.dovecot.Resume()
	r.reads()
	r.reads()
	r.tells(alexChat, "can read the mailbox again")
	r.tells(samChat)
	if r.trouble() != "" {
		t.Errorf("health: %q", r.trouble())
	}
}

func TestARefusedPasswordIsToldAtOnceAndTriedSeldom(t *testing.T) {
	r := newRig(t)
	r.Account.Password = "outdated"
	r.restart()
	r.send(school, "Meanwhile")
	tries := 0
	r.server.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		tries++
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	for range 8 {
		r.reads()
		r.clock.Advance(time.Minute)
	}
	if tries != 4 {
		t.Errorf("tried %d times, want at 0, 1, 2 and 4 minutes", tries)
	}
	r.tells(alexChat, "refused my login")
	r.Account.Password = mailtest.Password
	r.restart()
	r.reads("Meanwhile")
	r.tells(alexChat, "can read the mailbox again")
}
