package web

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"pencil/internal/bus"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/intake"
)

// readingWait is how long an upload is held, so that all but the model's work comes back with it.
const readingWait = 3 * time.Second

type sourceJSON struct {
	ID          finding.SourceID `json:"id"`
	Name        string           `json:"name"`
	Status      string           `json:"status" enum:"reading,waiting,done" doc:"It is waiting while a server that it needs is down"`
	Summary     string           `json:"summary"`
	Notes       []string         `json:"notes" doc:"What could not be read, and what to do"`
	Addable     int              `json:"addable" doc:"How many events Add all would add"`
	Fingerprint int              `json:"fingerprint" doc:"Changes when they do"`
	Findings    []findingJSON    `json:"findings"`
}

type findingJSON struct {
	Index   int             `json:"index"`
	Outcome finding.Outcome `json:"outcome" enum:"new,change,known,called_off,unsure,unmatched,refused,dismissed"`
	Title   string          `json:"title"`
	When    string          `json:"when"`
	Quote   string          `json:"quote"`
	Status  string          `json:"status"`
	Event   *eventJSON      `json:"event,omitzero"`
	Choices []choiceJSON    `json:"choices,omitempty" doc:"The answers, if it is unsure"`
}

type choiceJSON struct {
	Index int    `json:"index"`
	Label string `json:"label"`
}

type attachmentJSON struct {
	Name string `json:"name"`
	Data []byte `json:"data" doc:"In base64"`
}

type uploadInput struct {
	Name string `query:"name" doc:"The file's name, when the body is the file itself"`
	Key  string `header:"Idempotency-Key" maxLength:"200" doc:"Sent again, it gives the same source"`
}

type uploaded struct {
	Status int
	Body   sourceJSON
}

type addAllInput struct {
	ID   finding.SourceID `path:"id"`
	Body *seenList
}

type seenList struct {
	Fingerprint int `json:"fingerprint,omitzero" doc:"As last seen; if it has changed, the answer is 409"`
}

type settleInput struct {
	ID    finding.SourceID `path:"id"`
	Index int              `path:"index"`
	Body  chosenAnswer
}

type chosenAnswer struct {
	Choice int `json:"choice" doc:"The index of one of its choices"`
}

func (r *router) intakeRoutes() {
	upload := r.operation(route{"POST /v1/intake", "submitFiles", "Find the events in files; 202 while they are being read", 0})
	upload.Middlewares = append(upload.Middlewares, r.countUploads)
	register(r, upload, r.server.submitFiles)
	binary := &huma.Schema{Type: huma.TypeString, Format: "binary"}
	form := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{"file": {Type: huma.TypeArray, Items: binary}}}
	// The body is described only now, or the library would read it, and as JSON.
	described := r.OpenAPI().Paths[upload.Path].Post
	described.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{
		"multipart/form-data": {Schema: form}, "application/octet-stream": {Schema: binary},
	}}
	described.Responses["202"] = &huma.Response{Description: "Still being read", Content: described.Responses["200"].Content}
	handle(r, route{"GET /v1/intake/{id}", "getSource", "Get what was found in a source", 0},
		func(c *call, in *byID[finding.SourceID]) (sourceJSON, error) { return c.source(in.ID) })
	handle(r, route{"POST /v1/intake/{id}/add", "addAllFound", "Add all of a source's new events", 0}, (*call).addAllFound)
	handle(r, route{"POST /v1/intake/{id}/findings/{index}", "settleFinding", "Say which event a finding is about", 0}, (*call).settleFinding)
}

func (s *Server) submitFiles(v *visitor, in *uploadInput) (*uploaded, error) {
	files, err := readUpload(v, in.Name)
	if err != nil {
		return nil, err
	}
	updates := bus.Subscribe[finding.Updated](s.opts.Bus, 1)
	defer updates.Close()
	var id finding.SourceID
	err = s.within(s.opts.DB.Update, v, func(c *call) (err error) {
		id, err = c.submit(in.Key, files)
		return err
	})
	ctx, cancel := context.WithTimeout(v.request.Context(), readingWait)
	defer cancel()
	out := &uploaded{Status: http.StatusAccepted}
	for err == nil {
		err = s.within(s.opts.DB.View, v, func(c *call) (err error) {
			out.Body, err = c.source(id)
			return err
		})
		if out.Body.Status == "done" {
			out.Status = http.StatusOK
		}
		if out.Body.Status != "reading" || ctx.Err() != nil {
			break
		}
		select {
		case <-updates.C:
		case <-ctx.Done():
		}
	}
	return out, err
}

func (c *call) submit(key string, files []finding.File) (finding.SourceID, error) {
	source := finding.Source{Via: event.FromWeb, Member: c.me.ID}
	if key != "" {
		source.Key = fmt.Sprintf("web:%d:%s", c.me.ID, key)
	}
	return c.opts.Intake.Submit(c.tx, source, files...)
}

// submitAttachments reads what comes with a message to an assistant as outside text. The assistant never sees it.
func (c *call) submitAttachments(attached []attachmentJSON) (finding.SourceID, error) {
	if len(attached) == 0 {
		return 0, nil
	}
	return c.submit("", each(attached, func(a attachmentJSON) finding.File { return finding.File{Name: a.Name, Data: a.Data} }))
}

func (c *call) addAllFound(in *addAllInput) (sourceJSON, error) {
	if _, err := c.opts.Intake.AddAll(c.tx, c.actor(), in.ID, given(in.Body).Fingerprint); err != nil {
		return sourceJSON{}, err
	}
	return c.source(in.ID)
}

func (c *call) settleFinding(in *settleInput) (sourceJSON, error) {
	if _, err := c.opts.Intake.Settle(c.tx, c.actor(), in.ID, in.Index, in.Body.Choice); err != nil {
		return sourceJSON{}, err
	}
	return c.source(in.ID)
}

func (c *call) source(id finding.SourceID) (sourceJSON, error) {
	list, err := c.opts.Intake.List(c.tx, id)
	if err != nil {
		return sourceJSON{}, err
	}
	if list.Spoken { // a voice note is its speaker's own message
		return sourceJSON{}, fault.New(fault.NotFound, "intake.unknown")
	}
	out := sourceJSON{
		ID: id, Name: list.Name, Status: "reading", Summary: list.Summary(c.Reader), Notes: orEmpty(list.Remarks(c.Reader)),
		Addable: len(list.Addable()), Fingerprint: list.Digest(), Findings: []findingJSON{},
	}
	if list.Stage == finding.Done {
		out.Status = "done"
	} else if list.Waiting != nil {
		out.Status = "waiting"
	}
	for _, item := range list.Items {
		f := findingJSON{
			Index: item.Index, Outcome: item.Outcome, Title: c.Title(item.Facts()), When: item.When(c.Reader), Quote: item.Draft.Quote,
			Status:  item.Status(c.Reader),
			Choices: each(item.Answers(c.Reader), func(choice intake.Choice) choiceJSON { return choiceJSON(choice) }),
		}
		if item.Card != nil {
			e, err := c.event(item.Event, item.Occurrence)
			if err != nil {
				return out, err
			}
			f.Event = &e
		}
		out.Findings = append(out.Findings, f)
	}
	return out, nil
}
