package web

import (
	"strings"
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/household"
	"pencil/store"
)

const day = 24 * time.Hour

func codeIn(url string) string {
	_, code, _ := strings.Cut(url, "#/sign-in/")
	code, _, _ = strings.Cut(code, "?")
	return code
}

func (h *home) printedLink(botGivesLinks bool) string {
	return h.link(func(tx *store.Tx) (household.Link, error) { return household.OwnerLink(tx, botGivesLinks) })
}

func (c client) tryCode(code string) answer { return c.do("POST /v1/sign-in", `{"code":%q}`, code) }

func TestALinkWorksOnceAndNotForLong(t *testing.T) {
	h := newHome(t)
	url := h.owner().do("POST /v1/sign-in-links", "").is(201).at("url")
	h.stranger().get("%s", strings.TrimPrefix(url, "http://192.168.1.20:8484")).is(200) // a preview
	iPad := h.stranger().with("User-Agent", "Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Safari/604.1")
	first := iPad.tryCode(codeIn(url)).is(200).has("member.name", "Alex", "can.manage", "true", "now", "2027-03-10T09:00:00+01:00", "timezone", "Europe/Berlin")
	first.carries("Set-Cookie", "HttpOnly; SameSite=Strict") // and not Secure, which plain HTTP would not send back
	iPad.withCookieOf(first).get("/v1/sign-ins").has("sign_ins.*.device", "[Safari · iPad]", "sign_ins.0.current", "true")
	iPad.tryCode(codeIn(url)).refuses(401, "sign_in.bad_link")

	replaced, late := h.linkFor(sam), h.linkFor(sam)
	iPad.tryCode(replaced).is(401)
	h.clock.Advance(household.LinkLifetime)
	iPad.tryCode(late).is(401)
	iPad.with("X-Forwarded-Proto", "https").tryCode(h.linkFor(sam)).carries("Set-Cookie", "Secure")
}

func TestASignInLastsWhileItIsUsedAndAWallUntilRevoked(t *testing.T) {
	h := newHome(t)
	used, idle, wall := h.as(sam), h.as(sam), h.wall()
	for range 2 {
		h.clock.Advance(60 * day)
		used.get("/v1/me").is(200).carries("Set-Cookie", "Max-Age=34560000")
	}
	idle.get("/v1/me").is(401)
	h.update(h.server.Prune)
	wall.get("/v1/me").is(200).has("wall", "true", "member", "", "can.edit", "false", "can.chat", "false")
	id := used.get("/v1/sign-ins").has("sign_ins.*.wall", "[true false]").at("sign_ins.0.id")
	used.do("DELETE /v1/sign-ins/"+id, "").is(204)
	wall.get("/v1/me").is(401)
	used.do("DELETE /v1/sign-in", "").is(204).carries("Set-Cookie", "Max-Age=0")
	used.get("/v1/me").is(401)
}

func TestSigningInAgainEndsTheBrowsersLastSignIn(t *testing.T) {
	h := newHome(t)
	tablet := h.as(alex)
	tablet.signIn(codeIn(tablet.do("POST /v1/sign-in-links", `{"wall":true}`).at("url"))).get("/v1/me").has("wall", "true")
	tablet.get("/v1/me").is(401)
}

func TestSomeoneWhoIsRemovedAndComesBackIsStillSignedOut(t *testing.T) {
	h := newHome(t)
	c, wall, unused := h.as(sam), h.wall(), h.linkFor(sam)
	h.owner().do("DELETE /v1/members/2", "").is(204)
	_, code, _ := strings.Cut(h.owner().do("POST /v1/invites", "").is(201).at("url"), "?start=")
	h.update(func(tx *store.Tx) error { _, err := household.Join(tx, code, 102, "Sam"); return err })
	h.owner().get("/v1/members").has("members.1.id", "2")
	c.get("/v1/me").is(401)
	wall.get("/v1/me").is(401)
	c.tryCode(unused).is(401)
}

func TestThePrintedLinkMakesTheFirstOwnerAndLaterLetsThemBackIn(t *testing.T) {
	h := newHome(t, func(h *home) { h.seeds = nil })
	h.owner().get("/v1/me").refuses(403, "api.no_owner")
	code := h.printedLink(false)
	h.clock.Advance(time.Hour)
	h.stranger().do("POST /v1/sign-in", `{"code":%q,"name":%q}`, code, strings.Repeat("x", 500)).refuses(422, "household.bad_name")
	c := h.stranger().withCookieOf(h.stranger().do("POST /v1/sign-in", `{"code":%q,"name":"Jo"}`, code).has("member.role", "owner"))
	c.do("POST "+c.propose(`{"title":"Dentist Friday 3pm"}`)+"/confirm", "").has("state", "confirmed")

	h.stranger().signIn(h.printedLink(false)).get("/v1/me").has("member.name", "Jo")
	earlier := h.printedLink(true) // with a bot that Jo has yet to open
	h.update(func(tx *store.Tx) error {
		code, _ := household.OwnerInvite(tx)
		_, err := household.Join(tx, code, 101, "Joanna")
		return err
	})
	c.get("/v1/members").has("members.*.name", "[Jo]", "members.0.telegram", "true")
	if code := h.printedLink(true); code != "" || earlier == "" {
		t.Errorf("printed %q before the owner could ask the bot, and %q after", earlier, code)
	}
	h.stranger().tryCode(earlier).is(401)
}

func TestThePrintedLinkMakesNoSecondOwnerAfterTelegramsDid(t *testing.T) {
	h := newHome(t, func(h *home) { h.seeds = nil })
	code := h.printedLink(true)
	h.update(func(tx *store.Tx) error {
		invite, _ := household.OwnerInvite(tx)
		_, err := household.Join(tx, invite, 101, "Joanna")
		return err
	})
	h.stranger().signIn(code).get("/v1/members").has("members.*.name", "[Joanna]")
}

func TestAnOwnerMakesLinksOnlyForThoseWhoCannotAskTheBot(t *testing.T) {
	h := newHome(t)
	const request = "POST /v1/sign-in-links"
	id := h.owner().do("POST /v1/members", `{"name":"Gran","role":"responder"}`).is(201).at("id")
	h.stranger().signIn(codeIn(h.owner().do(request, `{"member_id":%s}`, id).at("url"))).get("/v1/me").has("member.role", string(event.Responder))
	h.owner().do(request, `{"member_id":2}`).refuses(403, "sign_in.theirs_to_ask")
	h.owner().do(request, `{"member_id":5}`).refuses(409, "sign_in.child")
	h.as(sam).do(request, `{"member_id":%s}`, id).refuses(403, "household.owners_only")
	h.as(vic).do(request, "").is(201)
}

func TestGuessesAreLimitedButNeverLockOutABrowser(t *testing.T) {
	h := newHome(t)
	signedIn, wrong := h.as(sam), h.stranger().with("Authorization", "Bearer wrong")
	for range freeAttempts / 2 {
		wrong.get("/v1/me").refuses(401, "api.bad_token")
		h.stranger().tryCode("wrong").is(401)
	}
	code := h.linkFor(vic)
	h.owner().get("/v1/me").refuses(429, "api.too_many_attempts").carries("Retry-After", "10")
	h.stranger().tryCode(code).is(429)
	signedIn.with("Authorization", "Basic cHJveHk6cHc=").get("/v1/me").is(200)
	h.clock.Advance(attemptPause)
	h.owner().get("/v1/me").is(200)
	h.stranger().tryCode(code).is(200)
}

func TestWithNoTokenSetAnEmptyOneIsWrong(t *testing.T) {
	newHome(t, func(h *home) { h.options.Token = "" }).stranger().with("Authorization", "Bearer ").get("/v1/me").is(401)
}

func TestAnotherSiteCannotUseTheCookie(t *testing.T) {
	h := newHome(t, func(h *home) { h.options.PublicURL = "https://pencil.example.org" })
	c := h.as(alex)
	for _, other := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://127.0.0.1:9"}, {"Origin", "null"}} {
		c.with(other...).do("POST /v1/conversations", "").refuses(403, "api.cross_site")
		h.stranger().with(other...).tryCode(h.linkFor(sam)).is(403)
	}
	for _, own := range []string{h.url, "https://pencil.example.org"} {
		c.with("Origin", own).do("POST /v1/conversations", "").is(201)
	}
}
