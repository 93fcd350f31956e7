package web

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/member"
	"pencil/internal/present"
	"pencil/store"
)

const signInPath = "/v1/sign-in"

func (r *router) signInRoutes() {
	signIn := r.operation(route{"POST " + signInPath, "signIn", "Trade a link's code for a cookie", forWalls})
	signIn.Security = []map[string][]string{{}}
	register(r, signIn, r.server.signIn)
	perform(r, route{"DELETE " + signInPath, "signOut", "End this sign-in", forWalls | secret}, (*call).signOut)
	handle(r, route{"GET /v1/me", "getMe", "Say who is signed in, and what they may do", forWalls}, (*call).getMe)
	handle(r, route{"GET /v1/sign-ins", "listSignIns", "List one's sign-ins; for an owner, everyone's", 0}, (*call).listSignIns)
	perform(r, route{"DELETE /v1/sign-ins/{id}", "revokeSignIn", "End a sign-in", 0}, (*call).revokeSignIn)
	handle(r, route{"POST /v1/sign-in-links", "makeSignInLink", "Make a one-time sign-in link", creates | secret}, (*call).makeSignInLink)
}

type meJSON struct {
	Member   *memberJSON `json:"member,omitzero" doc:"Absent on a wall"`
	Wall     bool        `json:"wall"`
	Can      abilities   `json:"can"`
	Locale   string      `json:"locale" doc:"Their own choice, or the household's"`
	Timezone string      `json:"timezone"`
	Now      time.Time   `json:"now" doc:"In the household's zone"`
	HasBot   bool        `json:"has_bot"`
	HasModel bool        `json:"has_model"`
	Loopback bool        `json:"loopback" doc:"Links work only on the machine that runs Pencil"`
	Version  string      `json:"version"`
}

type abilities struct {
	Chat   bool `json:"chat"`
	Answer bool `json:"answer" doc:"What is asked of them"`
	Edit   bool `json:"edit" doc:"Events, assistants and tasks"`
	Manage bool `json:"manage" doc:"Members and settings"`
}

func (c *call) getMe(*nothing) (meJSON, error) {
	role := c.me.Role
	out := meJSON{
		Wall:   c.signIn.Wall,
		Can:    abilities{Chat: !c.signIn.Wall, Answer: role.Answers(), Edit: role.Edits(), Manage: role == event.Owner},
		Locale: c.Home.LocaleOf(c.me.ID), Timezone: c.Home.Zone.String(), Now: c.Now,
		HasBot: c.opts.TelegramLink != nil, HasModel: c.opts.HasModel, Version: c.opts.Version,
	}
	if _, out.Loopback = c.opts.Root(); !out.Wall {
		out.Member = new(c.member(c.me))
	}
	return out, nil
}

type credentials struct {
	Code string `json:"code,omitzero" doc:"From the link"`
	Name string `json:"name,omitzero" doc:"Of the first owner, if the link makes them"`
}

func (s *Server) signIn(v *visitor, in *body[*credentials]) (*body[meJSON], error) {
	out, asked := new(body[meJSON]), given(in.Body)
	work := func(tx *store.Tx) (err error) {
		if v.secret, err = household.SignIn(tx, asked.Code, asked.Name, deviceOf(v.request.UserAgent())); err != nil {
			return err
		}
		if err := endReplaced(tx, v); err != nil {
			return err
		}
		c, err := s.begin(tx, v)
		if err == nil {
			out.Body, err = c.getMe(nil)
		}
		return err
	}
	var err error
	refused := s.attempts.try(v.request.RemoteAddr, s.opts.Now(), func() bool {
		err = s.opts.DB.Update(v.request.Context(), work)
		return !fault.Is(err, fault.NotFound)
	})
	if err = cmp.Or(refused, err); err == nil {
		s.setCookie(v, v.secret, cookieLifetime)
	}
	return out, err
}

// endReplaced ends the sign-in whose cookie the browser is about to lose.
func endReplaced(tx *store.Tx, v *visitor) error {
	cookies := v.request.CookiesNamed(cookieName)
	home, err := household.Load(tx)
	if err != nil || len(cookies) == 0 {
		return err
	}
	old, holds, err := home.SignedIn(tx, cookies[0].Value)
	if !holds {
		return err
	}
	return home.Revoke(tx, old.Member, old.ID)
}

// deviceOf names a browser well enough to tell it from a person's others: "Safari · iPad".
func deviceOf(userAgent string) string {
	firstOf := func(names ...string) string {
		at := slices.IndexFunc(names, func(name string) bool { return strings.Contains(userAgent, name) })
		if at < 0 {
			return ""
		}
		return cmp.Or(map[string]string{"Edg": "Edge", "CriOS": "Chrome", "FxiOS": "Firefox", "CrOS": "ChromeOS"}[names[at]], names[at])
	}
	return present.Dotted(firstOf("Edg", "Firefox", "FxiOS", "Chrome", "CriOS", "Safari"),
		firstOf("iPhone", "iPad", "Android", "Windows", "CrOS", "Mac", "Linux"))
}

func (c *call) signOut(*nothing) error {
	if c.visitor.hasToken {
		return nil
	}
	err := c.Home.Revoke(c.tx, c.signIn.Member, c.signIn.ID)
	if err == nil {
		c.setCookie(c.visitor, "", -time.Second)
	}
	return err
}

type signInJSON struct {
	ID        member.SignInID `json:"id"`
	Member    event.MemberID  `json:"member_id" doc:"On a wall, whoever set it up"`
	Wall      bool            `json:"wall"`
	Device    string          `json:"device"`
	Current   bool            `json:"current"`
	CreatedAt time.Time       `json:"created_at"`
	SeenAt    time.Time       `json:"seen_at" doc:"To within an hour"`
}

type signInList struct {
	SignIns []signInJSON `json:"sign_ins" nullable:"false"`
}

func (c *call) listSignIns(*nothing) (signInList, error) {
	all, err := c.Home.SignIns(c.tx, c.me.ID)
	return signInList{each(all, func(s member.SignIn) signInJSON {
		return signInJSON{
			ID: s.ID, Member: s.Member, Wall: s.Wall, Device: cmp.Or(s.Device, c.Say("api.unknown_device")), Current: s.ID == c.signIn.ID,
			CreatedAt: s.CreatedAt, SeenAt: s.SeenAt,
		}
	})}, err
}

func (c *call) revokeSignIn(in *byID[member.SignInID]) error {
	return c.Home.Revoke(c.tx, c.me.ID, in.ID)
}

type linkRequest struct {
	Member event.MemberID `json:"member_id,omitzero" doc:"Default: oneself. An owner may name an adult who has no Telegram account."`
	Wall   bool           `json:"wall,omitzero" doc:"For a shared screen: view-only, and good until revoked"`
}

func (c *call) makeSignInLink(in *body[*linkRequest]) (out linkJSON, err error) {
	var link household.Link
	if asked := given(in.Body); asked.Wall {
		link, err = household.WallLink(c.tx, c.me.ID)
	} else {
		link, err = household.SignInLink(c.tx, c.me.ID, cmp.Or(asked.Member, c.me.ID))
	}
	root, _ := c.opts.Root()
	return linkJSON{URL: link.URL(root), ExpiresAt: link.Expires}, err
}
