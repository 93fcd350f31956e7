package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a listener whose connections have no buffer, and keep the test's clock.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }

func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

// serveOnPipes serves /healthz, and /slow, which never answers. The test's clock must be a fake one.
func serveOnPipes(t *testing.T) (dial func() net.Conn) {
	listener := make(pipes)
	a := &app{log: slog.New(slog.DiscardHandler), mux: http.NewServeMux(), listener: listener}
	a.mux.HandleFunc(healthPath, func(http.ResponseWriter, *http.Request) {})
	a.mux.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	stopped := make(chan error)
	go func() { stopped <- a.serveHTTP(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return func() net.Conn {
		client, server := net.Pipe()
		listener <- server
		t.Cleanup(func() { _ = client.Close() })
		return client
	}
}

func sendGet(conn net.Conn, path string) net.Conn {
	fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: pencil\r\n\r\n", path)
	return conn
}

// statusFrom reads an answer. Its status is 0 if the connection was closed.
func statusFrom(conn net.Conn) (status int, body string) {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestAClientThatStallsIsDropped(t *testing.T) {
	for name, sent := range map[string]string{
		"in its header":     "GET / HTTP/1.1\r\n",
		"before its answer": "GET / HTTP/1.1\r\nHost: pencil\r\n\r\n",
	} {
		synctest.Test(t, func(t *testing.T) {
			client := serveOnPipes(t)()
			fmt.Fprint(client, sent)
			<-time.After(11 * time.Minute)
			if n, err := client.Read(make([]byte, 1)); err == nil {
				t.Errorf("a client that stalled %s is still served: it read %d bytes", name, n)
			}
		})
	}
}

func TestIdleConnectionsMakeWayForNewOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dial := serveOnPipes(t)
		working, keptAlive := sendGet(dial(), "/slow"), sendGet(dial(), "/missing")
		statusFrom(keptAlive)
		synctest.Wait()
		silent := make([]net.Conn, maxWaiting)
		for i := range silent {
			silent[i] = dial()
		}
		newcomer := dial()
		synctest.Wait()
		for name, c := range map[string]struct {
			conn net.Conn
			want int
		}{"the newcomer": {newcomer, 404}, "the one kept alive": {keptAlive, 0}, "the oldest silent one": {silent[0], 0}, "the next": {silent[1], 404}} {
			if status, _ := statusFrom(sendGet(c.conn, "/missing")); status != c.want {
				t.Errorf("%s got %d, want %d", name, status, c.want)
			}
		}
		_ = working.SetReadDeadline(time.Now().Add(time.Second))
		if _, err := working.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a request under way was cut: %v", err)
		}
	})
}

func TestOneRequestTooManyIsRefusedAtOnceButNotTheHealthCheck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dial, began := serveOnPipes(t), time.Now()
		var last net.Conn
		for range maxAnswering {
			last = sendGet(dial(), "/slow")
			synctest.Wait()
		}
		if status, body := statusFrom(sendGet(dial(), "/slow")); status != 503 || !strings.Contains(body, "too many requests under way") {
			t.Errorf("one more got %d %s", status, body)
		}
		if status, _ := statusFrom(sendGet(dial(), healthPath)); status != 200 {
			t.Errorf("the health check got %d", status)
		}
		_ = last.Close()
		synctest.Wait()
		if status, _ := statusFrom(sendGet(dial(), "/missing")); status != 404 || time.Since(began) > 0 {
			t.Errorf("with room again, it answered %d after %s", status, time.Since(began))
		}
	})
}
