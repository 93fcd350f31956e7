package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pencil/internal/testkit/modeltest"
)

func TestATurnStreamsAndSharesItsView(t *testing.T) {
	h := newHome(t, withModel(modeltest.Call("list_events", "when", "next week"), modeltest.Text("**Glad** to help.")))
	c := h.owner()
	c.propose(`{"title":"Eye test","when":"March 17 9am"}`)
	path := c.converse()
	l := c.listen(path + "/stream")
	c.do("PATCH "+path+"/state", `{"view":{"name":"event"}}`).refuses(422, "agent.bad_view")
	c.do("PATCH "+path+"/state", `{"view":{"name":"event","event_id":1}}`).has("view.event_id", "1")
	run := c.do("POST "+path+"/messages", `{"text":"is next week busy, apart from this?"}`).is(201).at("run_id")
	l.until("tool_execution_start").has("tool", "list_events", "run_id", run)
	if slices.Contains(l.seen, "context_panel_update") {
		t.Error("the person's view was echoed")
	}
	view := l.until("context_panel_update").at("view.name")
	reply := l.until("message_end").has("message.exhibits.0.agenda.entries.*.title", "[Eye test]")
	l.until("agent_end").has("status", "completed", "ready_to_execute", "false")
	c.get("%s/state", path).has("status", "success", "view.name", view, "context.window_tokens", "4096", "leaf_id", reply.at("message.id"))
	c.do("POST "+path+"/messages", `{"text":"you are very kind"}`).is(201)
	l.until("message_update")
	l.until("message_end").has("message.html", "<p><strong>Glad</strong> to help.</p>\n")
	l.until("agent_end")

	first := c.get("%s", path).has("messages.0.text", "is next week busy, apart from this?", "messages.0.html", "").at("messages.0.id")
	c.do("POST "+path+"/fork", `{"leaf_id":%s}`, first).is(201).has("messages.#", "1", "id", "2")
	c.do("POST "+path+"/navigate", `{"leaf_id":%s}`, first).has("leaf_id", first)
	c.do("POST "+path+"/reset", "").has("leaf_id", "0", "status", "idle")
	c.get("/v1/conversations?limit=1").has("conversations.*.id", "[2]", "next_cursor", "2")
}

func TestAViewIsReplayedUnlessThePersonHasMovedOn(t *testing.T) {
	c := newHome(t).owner()
	path := c.converse()
	l := c.listen(path + "/stream")
	fromTheStart := c.with("Last-Event-ID", l.until("connected").id)
	c.do("POST "+path+"/messages", `{"text":"what's on next week?"}`).is(201)
	l.until("agent_end")
	fromTheStart.listen(path+"/stream").until("context_panel_update").has("view.date", "2027-03-15")

	c.do("PATCH "+path+"/state", `{"view":{"name":"month"}}`).is(200)
	late := fromTheStart.listen(path + "/stream")
	if late.until("agent_end"); slices.Contains(late.seen, "context_panel_update") {
		t.Errorf("the old view was told again: %v", late.seen)
	}
}

func TestAReplyUnderWayCanBeReadStoppedAndRetried(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("Hmm").Until(nil), modeltest.Fail(401), modeltest.Call("propose_event", "title", "Vet", "when", "Friday 3pm")))
	c := h.owner()
	path := c.converse()
	l := c.listen(path + "/stream")
	c.do("POST "+path+"/messages", `{"text":"could you sort the vet, Friday 3pm or so?"}`).is(201)
	l.until("message_update").has("text", "Hmm")
	c.do("POST "+path+"/messages", `{"text":"and then"}`).has("status", "queued")
	c.get("%s/state", path).has("status", "streaming", "partial", "Hmm", "queue.*.text", "[and then]")
	c.do("POST "+path+"/abort", "").has("status", "idle", "queue", "[]")
	l.until("agent_end").has("status", "cancelled")

	c.do("POST "+path+"/messages", `{"text":"tell me a joke"}`).is(201)
	l.until("agent_start")
	l.until("agent_end").has("status", "failed", "error", "The model's server refused the API key. Check model.api_key.")
	c.do("POST "+path+"/retry", `{"run_id":1}`).is(200)
	l.until("tool_execution_end")
	l.until("message_end").has("message.exhibits.0.event.title", "Vet", "message.exhibits.0.event.buttons.0.action", "confirm")
}

func TestATaskIsRefinedConfirmedGuidedAndDownloaded(t *testing.T) {
	release := make(chan struct{})
	h := newHome(t, withModel(modeltest.Text("Which week?"), modeltest.Call("propose_task", "name", "Errands", "steps", []string{"Think", "Think again"}),
		modeltest.Text("One.").Until(release), modeltest.Text("Two.")))
	c := h.owner()
	const chat, trigger = "POST /v1/assistants/1/chat", "POST /v1/assistants/1/trigger"
	for range 2 { // the second is a repeat
		l := c.with(idempotencyHeader, "k").stream(chat, `{"text":"sort my errands"}`)
		l.until("connected").has("conversation_id", "1", "run_id", "1")
		l.until("agent_end").has("ready_to_execute", "false")
		l.until("")
	}
	c.do(trigger, `{"conversation_id":1,"confirm":true}`).refuses(409, "task.not_ready")
	c.stream(chat, `{"text":"this one","conversation_id":1}`).until("agent_end").has("ready_to_execute", "true", "task.steps.#", "2")
	c.do(trigger, `{"conversation_id":1}`).refuses(422, "api.needs_confirm")
	c.do("POST /v1/assistants/2/trigger", `{"conversation_id":1,"confirm":true}`).refuses(409, "api.other_assistant")
	c.get("/v1/runs?tasks_only=true").has("runs", "[]")

	id := c.do(trigger, `{"conversation_id":1,"confirm":true}`).is(200).at("run_id")
	h.model.WaitForRequest(3)
	l := h.as(vic).listen("/v1/runs/" + id + "/stream")
	c.get("/v1/runs?status=running&assistant_id=1").has("runs.*.name", "[Errands]", "runs.*.current_task", "[Think]", "runs.0.controls", "[pause intervene cancel]")
	c.stream(chat, fmt.Sprintf(`{"text":"skip the mornings","run_id":%s}`, id)).until("agent_end")
	close(release)
	l.until("task_complete").has("controls", "[]")
	l.until("run_complete").has("status", "completed")
	if !h.model.Requests()[3].Mentions("skip the mornings") {
		t.Error("the guidance did not reach the model")
	}
	files := c.get("/v1/results?run_id=%s", id)
	file := c.get("/v1/results/%s", files.at("results.0.id")).carries("Content-Disposition", "attachment; filename").carries("Content-Security-Policy", dataPolicy)
	if fmt.Sprint(len(file.text)) != files.at("results.0.size") || !strings.Contains(file.text, "Errands") {
		t.Errorf("downloaded %q of %s", file.text, files.text)
	}
}

func TestAnAssistantCanBeSentBackAsItWasRead(t *testing.T) {
	c := newHome(t).owner()
	made := c.do("POST /v1/assistants", `{"name":"coach","quick_actions":[{"label":"Today","prompt":"what's on today?"}]}`).is(201)
	path := "/v1/assistants/" + made.at("id")
	c.do("PUT "+path, "%s", strings.Replace(made.text, `"instructions":""`, `"instructions":"Be brief."`, 1)).has("instructions", "Be brief.", "status", "idle")
	c.do("PUT "+path, `{"name":"coach","schedule":"sometimes"}`).is(422)
	c.do("PUT /v1/assistants/0", `{"name":"other"}`).is(422)
	conversation := c.converse()
	c.do("PATCH "+conversation+"/state", `{"assistant_id":%s}`, made.at("id")).has("instructions", "Be brief.", "quick_actions.*.label", "[Today]")
	l := c.listen(conversation + "/stream")
	c.do("POST "+conversation+"/messages", `{"quick_action":0}`).is(201)
	l.until("agent_end").has("status", "completed")
	c.do("DELETE "+path, "").is(204)
	c.get("%s", path).refuses(404, "assistant.unknown")
}
