package web

import (
	"mime"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"pencil/internal/assist"
	"pencil/internal/fault"
)

func (r *router) resultRoutes() {
	handle(r, route{"GET /v1/results", "listResults", "List the files that runs made, newest first", 0}, (*call).listResults)
	download := r.operation(route{"GET /v1/results/{id}", "downloadResult", "Download a file", 0})
	download.Responses = map[string]*huma.Response{"200": {
		Description: "The file, as an attachment",
		Content:     map[string]*huma.MediaType{"*/*": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}},
	}}
	register(r, download, r.server.downloadResult)
}

type resultJSON struct {
	ID      assist.ResultID `json:"id"`
	Run     assist.RunID    `json:"run_id"`
	Trigger assist.Trigger  `json:"trigger" enum:"person,schedule,mail"`
	Name    string          `json:"name"`
	Type    string          `json:"type"`
	Size    int             `json:"size" doc:"In bytes"`
	At      time.Time       `json:"at"`
}

type listResultsInput struct {
	Paging
	Run assist.RunID `query:"run_id"`
}

type resultList struct {
	Results []resultJSON `json:"results" nullable:"false"`
	Next    string       `json:"next_cursor,omitzero"`
}

func (c *call) listResults(in *listResultsInput) (resultList, error) {
	found, err := c.tx.Results(in.Run, assist.ResultID(in.Cursor), in.probe())
	found, next := page(in.Paging, found, func(r assist.Result) assist.ResultID { return r.ID })
	return resultList{each(found, func(r assist.Result) resultJSON {
		return resultJSON{ID: r.ID, Run: r.Run, Trigger: r.Trigger, Name: r.Name, Type: r.Type, Size: r.Size, At: r.At}
	}), next}, err
}

type attachment struct {
	Type        string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func (s *Server) downloadResult(v *visitor, in *byID[assist.ResultID]) (out *attachment, err error) {
	err = s.within(s.opts.DB.View, v, func(c *call) error {
		result, found, err := c.tx.Result(in.ID)
		if err == nil && !found {
			return fault.New(fault.NotFound, "task.no_result")
		}
		out = &attachment{result.Type, mime.FormatMediaType("attachment", map[string]string{"filename": result.Name}), result.Content}
		return err
	})
	return out, err
}
