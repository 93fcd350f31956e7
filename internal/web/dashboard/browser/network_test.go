package browser_test

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// network stands between a browser and the program. It notes each request, and can fail as a network does.
type network struct {
	*httptest.Server

	mu       sync.Mutex
	requests []string
	open     map[string]int
	down     bool
	refused  string
	lose     string
}

func newNetwork(t *testing.T, program string) *network {
	target, _ := url.Parse(program)
	n := &network{open: map[string]int{}}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = n.filter
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	n.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		n.mu.Lock()
		n.requests = append(n.requests, r.Method+" "+r.URL.Path+" "+string(body))
		n.open[r.URL.Path]++
		down := n.down || n.refused != "" && strings.HasSuffix(r.URL.Path, n.refused)
		n.mu.Unlock()
		defer n.locked(func() { n.open[r.URL.Path]-- })
		if down {
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(func() { n.setDown(true); n.Close() })
	return n
}

func (n *network) locked(do func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	do()
}

// setDown cuts every connection and refuses new ones, or lets them through again.
func (n *network) setDown(down bool) {
	n.locked(func() { n.down = down })
	if down {
		n.CloseClientConnections()
	}
}

// refuse cuts the new requests whose path ends so or, given "", none.
func (n *network) refuse(ending string) { n.locked(func() { n.refused = ending }) }

// loseEvents makes streams drop every event that has one of the words.
func (n *network) loseEvents(words string) { n.locked(func() { n.lose = words }) }

func (n *network) filter(response *http.Response) error {
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return nil
	}
	source := response.Body
	reader, writer := io.Pipe()
	response.Body = reader
	go func() {
		defer source.Close()
		defer func() { _ = writer.Close() }()
		var event string
		for lines := bufio.NewScanner(source); lines.Scan(); {
			if event += lines.Text() + "\n"; lines.Text() != "" {
				continue
			}
			n.locked(func() {
				for word := range strings.FieldsSeq(n.lose) {
					if strings.Contains(event, word) {
						event = ""
					}
				}
			})
			_, _ = io.WriteString(writer, event) // when the reader has gone, the source ends too
			event = ""
		}
	}()
	return nil
}

// sent returns the requests so far that have one of the prefixes, each as "METHOD path body".
func (n *network) sent(prefixes ...string) (found []string) {
	n.locked(func() {
		for _, request := range n.requests {
			for _, prefix := range prefixes {
				if strings.HasPrefix(request, prefix) {
					found = append(found, request)
				}
			}
		}
	})
	return found
}

func (n *network) isOpen(path string) (open bool) {
	n.locked(func() { open = n.open[path] > 0 })
	return open
}
