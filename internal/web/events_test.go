package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/store"
)

func TestAnAskIsWordedForEachReader(t *testing.T) {
	h := newHome(t)
	owner, asked := h.owner(), h.as(sam)
	asked.do("POST "+asked.propose(`{"title":"Swim","when":"Saturday 9:30am"}`)+"/confirm", "").is(200)
	path := owner.propose(`{"title":"Costco <b>run</b>","when":"Saturday 10am","ask":"Sam","location":"Northgate"}`)
	asked.get("%s", path).has("title", "Costco <b>run</b>", "start", "2027-03-13T10:00:00+01:00", "waits_on_me", "true",
		"buttons.*.action", "[yes no counter]", "buttons.*.needs_terms", "[false false true]", "clashes.*.title", "[Swim]", "text.warnings.#", "1",
		"text.when", "Sat, Mar 13 · 10:00–11:00 AM · Northgate", "text.status", "❓ Needs confirmation", "text.details.0", "Alex asked Sam")
	owner.get("%s", path).has("waits_on_me", "false", "waits_on_id", "2")
	h.wall().get("%s", path).has("actions", "[]", "buttons", "[]", "change_action", "")
	chinese := asked.with("Accept-Language", "zh-CN,zh;q=0.9")
	if got := chinese.get("%s", path).at("when"); !strings.Contains(got, "3月13日") {
		t.Errorf("in Chinese: %s", got)
	}
	chinese.get("%s?locale=en-GB", path).has("when", "Sat 13 Mar · 10:00–11:00")
	asked.do("PATCH /v1/members/2", `{"preferences":{"locale":"en-GB"}}`).is(200)
	asked.with("Accept-Language", "cy").get("%s", path).has("when", "Sat 13 Mar · 10:00–11:00")
}

func TestAnAskIsCounteredAgreedAndUndone(t *testing.T) {
	h := newHome(t)
	owner, asked := h.owner(), h.as(sam)
	path := owner.propose(`{"title":"Costco run","when":"Saturday 10am","ask":"Sam"}`)
	owner.do("POST "+path+"/yes", "").refuses(403, "event.not_yours")
	asked.get("/v1/when?text=4pm&event_id=1").has("start", "2027-03-13T16:00:00+01:00")
	free := asked.get("%s/suggestions", path)
	start, end := free.at("suggestions.0.start"), free.at("suggestions.0.end")
	asked.do("POST "+path+"/counter", `{"span":{"start":%q,"end":%q}}`, end, start).refuses(422, "api.bad_span")
	asked.do("POST "+path+"/counter", `{"span":{"start":%q,"end":%q,"all_day":true}}`, start, end).refuses(422, "api.bad_span") // no whole day
	asked.do("POST "+path+"/counter", `{"version":1,"span":{"start":%q,"end":%q,"when":"as suggested"}}`, start, end).has("state", "pending", "start", start)
	owner.do("POST "+path+"/confirm", `{"version":1}`).refuses(409, "event.stale")
	owner.do("POST "+path+"/confirm", `{"version":2}`).has("state", "confirmed", "undo_until", "2027-03-10T08:10:00Z")
	owner.get("/v1/pending").has("open", "[]", "undoable.*.id", "[1]")
	asked.get("/v1/pending").has("undoable", "[]")
	owner.do("POST "+path+"/undo", "").has("state", "pending")
	owner.get("%s/history", path).has("history.*.action", "[propose counter confirm undo]", "history.1.source", "web", "history.1.by_id", "2")
	owner.get("/v1/events/9/history").refuses(404, "event.unknown")
	owner.do("POST "+path+"/expire", "").is(422)
}

func TestOneDateOfASeriesIsCancelledOrHandedBack(t *testing.T) {
	h := newHome(t)
	c := h.owner()
	path := c.propose(`{"title":"Mia's swim","when":"every Thursday 5pm"}`)
	c.do("POST "+path+"/confirm", "").has("series", "true", "for_ids", "[5]", "buttons.1.action", "cancel", "buttons.1.scopes.*.scope", "[one rest all]")
	const march = "/v1/agenda?from=2027-03-01&to=2027-04-01"
	dates := c.get(march).has("entries.*.first_day", "[2027-03-11 2027-03-18 2027-03-25]", "window.last_day", "2027-03-31")
	c.get("%s?occurrence=%s", path, dates.at("entries.1.occurrence")).has("first_day", "2027-03-18", "scope", "one")
	c.do("POST "+path+"/cancel", `{"occurrence":%s,"scope":"one"}`, dates.at("entries.1.occurrence")).has("state", "cancelled", "text.struck", "true")
	c.do("POST "+path+"/hand_back", `{"occurrence":%s}`, dates.at("entries.2.occurrence")).is(200)
	c.get(march).has("entries.*.needs_cover", "[false true]", "entries.1.warning", "Needs cover")
	h.as(sam).get("/v1/pending").has("open.*.first_day", "[2027-03-25]", "open.0.waits_on_me", "true")

	h.clock.Advance(49 * time.Hour)
	h.update(h.options.Planner.Tick)
	c.get("/v1/pending").has("open", "[]", "needs_cover.*.first_day", "[2027-03-25]")
}

func TestWhatExpiredIsNotSettled(t *testing.T) {
	h := newHome(t)
	h.owner().propose(`{"title":"Vet","when":"March 20 10am","ask":"Sam"}`)
	h.clock.Advance(49 * time.Hour)
	h.update(h.options.Planner.Tick)
	h.owner().get("/v1/pending").has("not_settled.0.expired", "true", "not_settled.0.buttons.*.action", "[ask_again]")
}

func TestBulkAnswersWhatItCanAndSaysWhyNot(t *testing.T) {
	h := newHome(t)
	c := h.owner()
	c.propose(`{"title":"Mine Friday 1pm"}`)
	h.as(sam).propose(`{"title":"Asked Friday 2pm","ask":"Alex"}`)
	c.propose(`{"title":"Theirs Friday 3pm","ask":"Sam"}`)
	c.do("POST "+c.propose(`{"title":"Moved Friday 4pm"}`)+"/modify", `{"when":"6pm"}`).is(200)
	c.do("POST /v1/events/bulk", `{"action":"confirm","ids":[1,2],"versions":[1]}`).refuses(422, "api.versions_mismatch")
	c.do("POST /v1/events/bulk", `{"action":"confirm","ids":[1,2,3,4,9],"versions":[1,1,1,1,1]}`).
		has("outcomes.*.status", "[200 200 403 409 404]", "outcomes.*.event.state", "[confirmed confirmed needs_confirmation pending <nil>]")
}

func TestListsArePagedAndFiltered(t *testing.T) {
	h := newHome(t)
	c, other := h.owner(), h.as(sam)
	for i, who := range []client{other, c, c, c, other} {
		who.propose(fmt.Sprintf(`{"title":"Match %c","when":"Friday %dpm"}`, 'A'+i, i+1))
	}
	c.do("POST /v1/events/3/decline", "").is(200)
	c.get("/v1/events?limit=2").has("events.*.id", "[5 4]", "next_cursor", "4")
	c.get("/v1/events?limit=2&cursor=4").has("events.*.id", "[2 1]", "next_cursor", "")
	c.get("/v1/events?limit=1&member_id=2").has("events.*.id", "[5]", "next_cursor", "5")
	c.get("/v1/events?state=cancelled,declined").has("events.*.id", "[3]")
	c.get("/v1/events?member_id=9").refuses(404, "household.unknown_member")
	c.get("/v1/events?state=cancelled&state=declined").refuses(422, "api.given_twice")
	c.get("/v1/events?state=lost").is(422)
	c.get("/v1/events?limit=101").is(422)
	c.get("/v1/agenda?when=Friday&member_id=2").has("entries.*.event_id", "[1 5]", "entries.0.pencilled", "true")
	next := c.get("/v1/activities?limit=4").has("activities.*.event_id", "[3 5 4 3]").at("next_cursor")
	c.get("/v1/activities?limit=4&cursor=%s", next).has("activities.*.event_id", "[2 1]", "next_cursor", "")
	c.get("/v1/activities?cursor=x").refuses(422, "api.bad_cursor")
}

func TestDaysAreTheHouseholds(t *testing.T) {
	h := newHome(t)
	c := h.owner()
	c.get("%s", c.propose(`{"title":"Camp","when":"March 27 to March 28"}`)).has("all_day", "true", "first_day", "2027-03-27", "last_day", "2027-03-28",
		"start", "2027-03-27T00:00:00+01:00", "end", "2027-03-29T00:00:00+02:00")
	c.propose(`{"title":"Lunch tomorrow noon"}`)
	c.get("/v1/free?when=tomorrow&minutes=300").has("free.*.when", "[Thu, Mar 11 · 1:00–9:00 PM]")
	c.get("/v1/when?text=%s", url.QueryEscape("Choir every Monday 7pm")).has("title", "Choir", "first_day", "2027-03-15", "rule_text", "Every Monday")
	c.get("/v1/when?text=Choir").is(422)
	c.get("/v1/agenda?from=2027-03-10&to=2027-03-10").refuses(422, "api.bad_window")
	c.get("/v1/agenda?from=2027-01-01&to=2029-01-01").refuses(422, "event.window")
	c.get("/v1/agenda?from=2027-02-30").is(422)
	h.clock.Advance(15*time.Hour + 30*time.Minute)
	c.get("/v1/agenda").has("window.first_day", "2027-03-11", "window.last_day", "2027-03-17")
}

func TestAnEventThatNeverEndsBreaksNoList(t *testing.T) {
	h := newHome(t)
	h.update(func(tx *store.Tx) error {
		span := event.Span{Start: h.clock.Now(), End: time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)}
		_, err := h.options.Planner.Import(tx, planner.Origin{Name: "Family"}, event.Details{Facts: event.Facts{Span: span}})
		return err
	})
	h.owner().get("/v1/agenda").is(200).has("entries.#", "1")
	h.owner().get("/v1/free?from=9999-12-31").is(200)
}

func TestAKeyMakesACommandHappenOnce(t *testing.T) {
	h := newHome(t)
	c := h.owner().with(idempotencyHeader, "k1")
	c.do("POST /v1/members", `{"name":""}`).is(422) // a refusal leaves the key unused
	first := c.do("POST /v1/members", `{"name":"Leo"}`).is(201).has("role", "child")
	h.stop()
	h.start()
	if again := c.do("POST /v1/members", `{ "name": "Leo" }`).is(201); again.text != first.text {
		t.Errorf("first %s, then %s", first.text, again.text)
	}
	c.do("POST /v1/members", `{"name":"Ida"}`).refuses(422, "api.key_reused")
	h.as(sam).with(idempotencyHeader, "k1").converse()
	for range 2 {
		c.with(idempotencyHeader, "k2").do("DELETE /v1/members/6", "").is(204)
		c.with(idempotencyHeader, "k3").do("POST /v1/events", `{"title":"Vet Friday 3pm"}`).has("id", "1", "duplicate", "")
	}
	h.owner().do("POST /v1/events", `{"title":"Vet Friday 3pm"}`).has("id", "1", "duplicate", "true")
	c.with(idempotencyHeader, strings.Repeat("k", maxKey+1)).do("POST /v1/conversations", "").refuses(422, "api.key_too_long")
	h.clock.Advance(keepReceipts + time.Second)
	h.update(h.server.Prune)
	c.do("POST /v1/members", `{"name":"Ida"}`).is(201)
}

func TestWhatDoesNotFitTheSchemaIsRefusedInTheReadersLanguage(t *testing.T) {
	c := newHome(t).owner()
	const post = "POST /v1/events"
	c.do(post, `{"title":`).refuses(400, "api.not_json")
	c.do(post, "").refuses(400, "api.not_json")
	c.with("Content-Type", "application/x-www-form-urlencoded").do(post, `{"title":"x"}`).refuses(415, "api.not_json")
	c.do(post, `{"title":%q}`, strings.Repeat("x", maxBody)).refuses(413, "api.too_big").has("detail", "This request's body can have up to 64 KiB.")
	c.do(post, `{"titel":"x"}`).refuses(422, "api.misfit").has("errors.*.location", "[body.titel]", "errors.0.value", "")
	c.get("/v1/events?limit=101&locale=zh-CN").refuses(422, "api.misfit").has("detail", "query.limit 中有缺少、未知或不允许的内容。/openapi.json 说明了可用的格式。")
	c.get("/v1/events").has("events", "[]")
}
