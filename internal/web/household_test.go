package web

import (
	"context"
	"errors"
	"strings"
	"testing"

	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/store"
)

func TestAChangeToAMemberIsWholeOrNothing(t *testing.T) {
	h := newHome(t)
	c := h.as(sam)
	c.do("PATCH /v1/members/2", `{"name":"Boss","role":"owner"}`).refuses(403, "household.owners_only")
	c.do("PATCH /v1/members/2", `{"name":"Boss","preferences":{"quiet_from":"25:00"}}`).refuses(422, "household.bad_clock")
	c.do("PATCH /v1/members/2", `{"role":"member","preferences":{"digest":false,"digest_at":"06:30","reminder_minutes":0}}`).
		has("name", "Sam", "preferences.digest", "false", "preferences.digest_at", "06:30", "preferences.reminder_minutes", "0", "preferences.quiet_from", "22:00")
	c.do("PATCH /v1/members/2", `{"preferences":{"digest_at":""}}`).has("preferences.digest_at", "", "preferences.digest", "false")
	c.get("/v1/members").has("members.0.email", "", "members.0.preferences", "")
	h.owner().get("/v1/members").has("members.0.email", "alex@example.org")
	h.owner().do("PATCH /v1/members/1", `{"role":"viewer"}`).refuses(409, "household.last_owner")
	h.owner().do("PATCH /v1/members/2", `{"role":"viewer"}`).is(200)
	c.do("POST /v1/events", `{"title":"Vet Friday 3pm"}`).is(403)
}

func TestSettingsChangeEveryTime(t *testing.T) {
	c := newHome(t).owner()
	path := c.propose(`{"title":"Vet Friday 3pm"}`)
	c.do("PATCH /v1/settings", `{"timezone":"Asia/Tokyo","locale":"xx"}`).refuses(422, "household.bad_locale")
	c.do("PATCH /v1/settings", `{"locale":"en-GB"}`).has("timezone", "Europe/Berlin", "locale", "en-GB")
	c.do("PATCH /v1/settings", `{"timezone":"Europe/London"}`).is(200)
	c.get("%s", path).has("when", "Fri 12 Mar · 14:00–15:00")
}

func TestAnInviteTiesATelegramAccountToAMember(t *testing.T) {
	h := newHome(t)
	id := h.owner().do("POST /v1/members", `{"name":"Gran","role":"responder"}`).at("id")
	_, code, _ := strings.Cut(h.owner().do("POST /v1/invites", `{"member_id":%s}`, id).is(201).at("url"), "?start=")
	h.update(func(tx *store.Tx) error { _, err := household.Join(tx, code, 777, "Margaret"); return err })
	h.owner().get("/v1/members").has("members.#", "6", "members.5.name", "Gran", "members.5.telegram", "true")
}

func TestAnInviteNeedsABot(t *testing.T) {
	newHome(t, func(h *home) { h.options.TelegramLink = nil }).owner().do("POST /v1/invites", "").refuses(409, "api.no_bot")
}

func TestHealthGivesEachFaultItsFix(t *testing.T) {
	newHome(t, func(h *home) {
		h.options.Health = func(context.Context) ([]Part, error) {
			return []Part{{Kind: "telegram", Off: true}, {Kind: "calendar", Name: "Family", Waiting: 2}, {Kind: "model", Fault: fault.New(fault.Conflict, "model.bad_key")}}, nil
		}
	}).owner().get("/v1/health").has("ok", "false", "parts.*.status", "[off ok failing]", "parts.*.name", "[Telegram Family Model]",
		"parts.2.detail", "The model's server refused the API key. Check model.api_key.")
}

func TestAFailureTellsTheVisitorNothingOfItsCause(t *testing.T) {
	got := newHome(t, func(h *home) {
		h.options.Health = func(context.Context) ([]Part, error) { return nil, errors.New("open /srv/private") }
	}).owner().get("/v1/health").is(500)
	if strings.Contains(got.text, "private") || got.at("detail") == "" {
		t.Error(got.text)
	}
}
