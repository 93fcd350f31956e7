package web

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"pencil/internal/fault"
	"pencil/store"
)

var (
	errSignedOut  = fault.New(fault.Forbidden, "api.signed_out")
	errBadToken   = fault.New(fault.Forbidden, "api.bad_token")
	errOnlyLooks  = fault.New(fault.Forbidden, "api.wall_only_looks")
	errNoSuchPath = fault.New(fault.NotFound, "api.no_route")
)

func statusOf(refusal *fault.Error) int {
	switch refusal.ID {
	case "api.signed_out", "api.bad_token", "sign_in.bad_link":
		return http.StatusUnauthorized
	case "api.wrong_method":
		return http.StatusMethodNotAllowed
	case "api.too_many_attempts", "api.too_fast", "api.too_many_streams", "api.too_many_uploads",
		"agent.too_fast", "agent.queue_full", "task.too_many":
		return http.StatusTooManyRequests
	case "api.busy":
		return http.StatusServiceUnavailable
	}
	switch refusal.Kind {
	case fault.Forbidden:
		return http.StatusForbidden
	case fault.NotFound:
		return http.StatusNotFound
	case fault.Conflict:
		return http.StatusConflict
	default:
		return http.StatusUnprocessableEntity
	}
}

// problem words an error as RFC 9457 has it. What is no refusal goes to the log, and the visitor learns nothing of it.
func (s *Server) problem(v *visitor, err error) *huma.ErrorModel {
	problem := &huma.ErrorModel{Status: http.StatusInternalServerError, Detail: v.words().Explain(err)}
	if refusal := fault.As(err); refusal != nil {
		problem.Status, problem.Type = statusOf(refusal), problemType(refusal)
	} else if v.request.Context().Err() == nil {
		s.opts.Log.Error("request failed", "method", v.request.Method, "path", v.request.URL.Path, "error", err)
	}
	if store.Unavailable(err) {
		problem.Status, problem.Detail = http.StatusServiceUnavailable, v.words().Say("store.unavailable")
	}
	problem.Title = http.StatusText(problem.Status)
	switch problem.Status {
	case http.StatusUnauthorized:
		v.response.Header().Set("WWW-Authenticate", `Bearer realm="Pencil"`)
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		v.response.Header().Set("Retry-After", strconv.Itoa(int(attemptPause.Seconds())))
	}
	return problem
}

func problemType(refusal *fault.Error) string { return "urn:pencil:problem:" + refusal.ID }

// wordMisfit gives the library's own refusals, of a request that does not fit its schema, a type and a sentence like any other's.
func wordMisfit(ctx huma.Context, _ string, answer any) (any, error) {
	problem, isProblem := answer.(*huma.ErrorModel)
	if !isProblem || problem.Type != "" || problem.Status >= http.StatusInternalServerError {
		return answer, nil
	}
	var places []string
	for _, misfit := range problem.Errors {
		misfit.Value = nil // it can be the whole body
		places = append(places, cmp.Or(misfit.Location, "body"))
	}
	var refusal error
	switch problem.Status {
	case http.StatusUnprocessableEntity:
		refusal = fault.New(fault.Invalid, "api.misfit", "Places", slices.Compact(places))
	case http.StatusRequestEntityTooLarge:
		refusal = fault.New(fault.TooMuch, "api.too_big", "Limit", ctx.Operation().MaxBodyBytes>>10)
	case http.StatusRequestTimeout:
		refusal = fault.New(fault.Invalid, "api.too_slow")
	default:
		refusal = fault.New(fault.Invalid, "api.not_json")
	}
	problem.Type, problem.Detail = problemType(fault.As(refusal)), visitorOf(ctx.Context()).words().Explain(refusal)
	return problem, nil
}

// refuse answers with a problem from outside an operation.
func (s *Server) refuse(v *visitor, err error) {
	problem := s.problem(v, err)
	v.response.Header().Set("Content-Type", "application/problem+json")
	v.response.WriteHeader(problem.Status)
	_ = json.NewEncoder(v.response).Encode(problem) // it fails only if the visitor has gone
}
