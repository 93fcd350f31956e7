package web

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"pencil/internal/testkit/modeltest"
)

func TestAnUploadIsReadAndAddedAtOnce(t *testing.T) {
	c := newHome(t).as(sam)
	file := func(name, text string) string {
		return fmt.Sprintf("--b\r\nContent-Disposition: form-data; name=\"file\"; filename=%q\r\n\r\n%s\r\n", name, text)
	}
	form := c.with("Content-Type", "multipart/form-data; boundary=b", "Idempotency-Key", "k")
	files := file("a.txt", "Photos: 16 March") + file("b.txt", "Disco: 19 March, 6pm")
	form.do("POST /v1/intake", "%s", files).refuses(422, "intake.upload_cut")
	for range 2 {
		form.do("POST /v1/intake", "%s--b--\r\n", files).has("id", "1")
	}
	c.whenRead(1).has("addable", "2", "findings.1.quote", "Disco: 19 March, 6pm", "findings.1.event.state", "pending")
	c.do("POST /v1/intake/1/add", `{"fingerprint":-1}`).refuses(409, "event.stale")
	c.do("POST /v1/intake/1/add", "").is(200).has("addable", "0", "findings.0.event.state", "confirmed")

	c.do("POST /v1/intake?name=empty.txt", "").refuses(422, "intake.empty")
	if tooBig := c.do("POST /v1/intake", "%s", strings.Repeat("a", 25<<20+1)); !strings.Contains(tooBig.text, "25 MB") {
		t.Errorf("a large file got %s", tooBig.text)
	}
}

func TestAQuestionAboutAnUploadIsAnswered(t *testing.T) {
	c := newHome(t).as(sam)
	for _, title := range []string{"Choir practice", "Band practice"} {
		c.do("POST "+c.propose(`{"title":"`+title+`","when":"Friday 3pm"}`)+"/confirm", "").is(200)
	}
	c.do("POST /v1/intake?name=note.txt", "Practice is cancelled.")
	c.whenRead(1).has("name", "note.txt", "findings.0.outcome", "unsure", "findings.0.choices.2.label", "Ignore")
	c.do("POST /v1/intake/1/findings/0", `{"choice":1}`).is(200).has("findings.0.outcome", "change", "findings.0.title", "Band practice")
}

func TestAnAssistantNeverSeesAnAttachment(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("Which errands?")))
	c, attachment := h.as(sam), `"attachments":[{"name":"a.txt","data":"`+base64.StdEncoding.EncodeToString([]byte("Disco: 19 March"))+`"}]`
	turn := c.stream("POST /v1/assistants/1/chat", `{"text":"sort my errands",`+attachment+`}`)
	turn.until("connected").has("source_id", "1")
	turn.until("agent_end")
	c.whenRead(1).has("findings.0.outcome", "new")
	if h.model.Requests()[0].Mentions("Disco") {
		t.Error("the assistant was given the attachment")
	}
	c.stream("POST /v1/assistants/1/chat", `{"text":"",`+attachment+`}`).until("connected").has("source_id", "2")
}

// whenRead returns a source once it is done.
func (c client) whenRead(id int) answer {
	c.Helper()
	for {
		if source := c.get("/v1/intake/%d", id); source.at("status") == "done" {
			return source
		}
	}
}
