package web

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/internal/planner"
	"pencil/internal/present"
	"pencil/store"
)

const (
	cookieName     = "pencil_sign_in"
	cookieLifetime = 400 * 24 * time.Hour // the most that browsers allow; use renews it
	touchEvery     = time.Hour
)

// visitor is one request, with the credentials that came with it.
type visitor struct {
	request  *http.Request
	response http.ResponseWriter
	hasToken bool
	secret   string // from the cookie

	// Set once they are known.
	member event.MemberID // zero on a wall
	wall   bool
	locale string
}

type visitorKey struct{}

func visitorOf(ctx context.Context) *visitor { return ctx.Value(visitorKey{}).(*visitor) }

func (v *visitor) words() *i18n.Printer { return wordsFor(v.request, v.locale) }

// wordsFor takes the locale that a request asks for or, if Pencil speaks none such, the usual one.
func wordsFor(r *http.Request, usual string) *i18n.Printer {
	for _, wanted := range []string{r.URL.Query().Get("locale"), r.Header.Get("Accept-Language")} {
		if words, spoken := i18n.Match(wanted); spoken {
			return words
		}
	}
	return i18n.For(usual)
}

// call is a visitor inside a transaction. Handlers are its methods.
type call struct {
	*Server
	present.Reader
	tx      *store.Tx
	visitor *visitor
	me      member.Member // on a wall, a viewer who is nobody
	signIn  member.SignIn // zero with the token
}

func (c *call) actor() planner.Actor { return planner.Actor{Member: c.me.ID, Source: event.FromWeb} }

// begin finds out who a visitor is. Every transaction does so anew, so that a removal or a new role holds at once.
func (s *Server) begin(tx *store.Tx, v *visitor) (*call, error) {
	home, err := household.Load(tx)
	if err != nil {
		return nil, err
	}
	c, known := &call{Server: s, tx: tx, visitor: v}, false
	if v.hasToken {
		if c.me, known = home.FirstOwner(); !known {
			return nil, fault.New(fault.Forbidden, "api.no_owner")
		}
	} else {
		if c.signIn, known, err = home.SignedIn(tx, v.secret); err != nil {
			return nil, err
		} else if !known {
			return nil, errSignedOut
		}
		if c.me, _ = home.Member(c.signIn.Member); c.signIn.Wall {
			c.me = member.Member{Role: event.Viewer}
		}
	}
	v.member, v.wall, v.locale = c.me.ID, c.signIn.Wall, home.LocaleOf(c.me.ID)
	c.Reader = present.For(home, c.me.ID, tx.Now())
	c.Printer = v.words()
	return c, nil
}

// transaction is DB.View or DB.Update.
type transaction func(context.Context, func(*store.Tx) error) error

func (s *Server) within(transact transaction, v *visitor, work func(*call) error) error {
	return transact(v.request.Context(), func(tx *store.Tx) error {
		c, err := s.begin(tx, v)
		if err != nil {
			return err
		}
		return work(c)
	})
}

// admit refuses a stranger or a flood, and keeps the sign-in of anyone else alive.
func (s *Server) admit(v *visitor) error {
	if err := s.readCredentials(v); err != nil {
		return err
	}
	var stale bool
	err := s.within(s.opts.DB.View, v, func(c *call) error {
		stale = !v.hasToken && c.Now.Sub(c.signIn.SeenAt) >= touchEvery
		return s.pace.spend(c.signIn.ID, s.opts.Now())
	})
	if err == nil && stale {
		s.setCookie(v, v.secret, cookieLifetime)
		if err := s.within(s.opts.DB.Update, v, func(c *call) error { return c.tx.TouchSignIn(c.signIn.ID) }); err != nil {
			s.opts.Log.Warn("could not renew a sign-in", "error", err) // on a full disk, people can still look
		}
	}
	return err
}

// readCredentials ignores other schemes than Bearer, which belong to a proxy in front.
func (s *Server) readCredentials(v *visitor) error {
	scheme, token, _ := strings.Cut(v.request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		cookie, err := v.request.Cookie(cookieName)
		if err != nil {
			return errSignedOut
		}
		v.secret = cookie.Value
		return nil
	}
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.opts.Token))
	err := s.attempts.try(v.request.RemoteAddr, s.opts.Now(), func() bool {
		v.hasToken = s.opts.Token != "" && subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
		return v.hasToken
	})
	if err == nil && !v.hasToken {
		return errBadToken
	}
	return err
}

// setCookie marks the cookie Secure only where the browser uses HTTPS: on a LAN it would never be sent back.
func (s *Server) setCookie(v *visitor, secret string, lifetime time.Duration) {
	r := v.request
	secure := r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https:") ||
		strings.EqualFold(s.opts.PublicURL, "https://"+r.Host)
	http.SetCookie(v.response, &http.Cookie{ //nolint:gosec // see above
		Name: cookieName, Value: secret, Path: "/v1", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: secure, SameSite: http.SameSiteStrictMode,
	})
}
