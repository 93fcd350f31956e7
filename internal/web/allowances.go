package web

import (
	"maps"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/time/rate"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/member"
)

const (
	requestsPerSecond = 500
	requestBurst      = 5000

	maxStreams, maxAllStreams = 32, 256
	maxUploads, maxAllUploads = 4, 8 // each is held in memory
)

// pace limits the requests of each sign-in, and of the token, by itself, so that a script
// that runs wild holds up nobody's browser. Its zero value is ready.
type pace struct {
	mu   sync.Mutex
	left map[member.SignInID]*rate.Limiter
}

func (p *pace) spend(id member.SignInID, now time.Time) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.left[id] == nil {
		if p.left == nil {
			p.left = map[member.SignInID]*rate.Limiter{}
		}
		maps.DeleteFunc(p.left, func(_ member.SignInID, left *rate.Limiter) bool { return left.TokensAt(now) >= requestBurst })
		p.left[id] = rate.NewLimiter(requestsPerSecond, requestBurst)
	}
	if !p.left[id].AllowN(now, 1) {
		return fault.New(fault.TooMuch, "api.too_fast", "Limit", requestsPerSecond)
	}
	return nil
}

// quota limits the requests of one kind that are under way. All walls count as one member.
type quota struct {
	each, all int    // for a member, and for the household
	refusal   string // for a member who has had their share

	mu    sync.Mutex
	held  map[event.MemberID]int
	total int
}

func newQuota(each, all int, refusal string) *quota {
	return &quota{each: each, all: all, refusal: refusal, held: map[event.MemberID]int{}}
}

func (q *quota) take(id event.MemberID) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.held[id] == q.each:
		return fault.New(fault.TooMuch, q.refusal, "Limit", q.each)
	case q.total == q.all:
		return fault.New(fault.TooMuch, "api.busy")
	}
	q.held[id]++
	q.total++
	return nil
}

func (q *quota) release(id event.MemberID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.held[id]--
	q.total--
}

// counted is the middleware that holds a place in a quota until the request is answered.
func (r *router) counted(q *quota) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		v := visitorOf(ctx.Context())
		if err := q.take(v.member); err != nil {
			r.server.refuse(v, err)
			return
		}
		defer q.release(v.member)
		next(ctx)
	}
}

// countUploads counts the requests whose body may be larger than others can have.
func (r *router) countUploads(ctx huma.Context, next func(huma.Context)) {
	if length := visitorOf(ctx.Context()).request.ContentLength; 0 <= length && length <= maxBody {
		next(ctx)
		return
	}
	r.counted(r.server.uploads)(ctx, next)
}
