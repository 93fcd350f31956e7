package davserver

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
)

// LocalURL is the calendar's address for [Server.Transport]. It never changes,
// and its host can never be resolved.
const LocalURL = "http://embedded.invalid" + CalendarPath

// Transport reaches the calendar from inside the process, whether or not it is
// served on the network. It needs no password and is never locked out. Its
// writes do not publish davdata.Changed.
func (s *Server) Transport() http.RoundTripper { return transport{s} }

type transport struct{ server *Server }

func (t transport) RoundTrip(r *http.Request) (resp *http.Response, err error) {
	r = r.Clone(r.Context())
	if r.Body == nil {
		r.Body = http.NoBody
	}
	defer r.Body.Close()
	defer func() { // as net/http would, fail the one request
		if cause := recover(); cause != nil {
			resp, err = nil, cmp.Or(r.Context().Err(), fmt.Errorf("embedded calendar: %v", cause))
		}
	}()
	answer := &recorder{header: http.Header{}, status: http.StatusOK}
	t.server.serve(answer, r, fromPencil)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return &http.Response{
		Status: fmt.Sprintf("%d %s", answer.status, http.StatusText(answer.status)), StatusCode: answer.status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: answer.header, Body: io.NopCloser(&answer.Buffer), ContentLength: int64(answer.Len()), Request: r,
	}, nil
}

// recorder is a ResponseWriter that keeps the answer.
type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }
