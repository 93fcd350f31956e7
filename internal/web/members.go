package web

import (
	"cmp"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/member"
)

func (r *router) memberRoutes() {
	handle(r, route{"GET /v1/members", "listMembers", "List the members, oldest first", forWalls}, (*call).listMembers)
	handle(r, route{"POST /v1/members", "addMember", "Add a child, or an adult with no Telegram account", creates}, (*call).addMember)
	handle(r, route{"PATCH /v1/members/{id}", "changeMember", "Change a member or their preferences", 0}, (*call).changeMember)
	perform(r, route{"DELETE /v1/members/{id}", "removeMember", "Remove a member, and end their sign-ins", 0}, (*call).removeMember)
	handle(r, route{"POST /v1/invites", "invite", "Make a one-time link to the Telegram bot", creates | secret}, (*call).invite)
}

type memberJSON struct {
	ID          event.MemberID `json:"id"`
	Name        string         `json:"name"`
	Role        event.Role     `json:"role" enum:"owner,member,responder,viewer,child"`
	RoleText    string         `json:"role_text"`
	CanBeAsked  bool           `json:"can_be_asked"`
	Telegram    bool           `json:"telegram" doc:"They have linked an account"`
	Unreachable bool           `json:"unreachable" doc:"Telegram refused the last message to them"`
	Email       string         `json:"email,omitzero" doc:"Shown to themselves and to owners"`
	Prefs       *preferences   `json:"preferences,omitzero" doc:"Shown to themselves and to owners"`
}

// preferences has every field in an answer, and in a request those that are to change.
type preferences struct {
	Locale          *string `json:"locale,omitzero" doc:"Empty: the household's"`
	ReminderMinutes *int    `json:"reminder_minutes,omitzero" doc:"Zero: no reminders"`
	Digest          *bool   `json:"digest,omitzero"`
	DigestAt        *string `json:"digest_at,omitzero" doc:"Empty: by the household's schedule" example:"07:00"`
	WeekAhead       *bool   `json:"week_ahead,omitzero"`
	QuietFrom       *string `json:"quiet_from,omitzero" example:"22:00"`
	QuietUntil      *string `json:"quiet_until,omitzero" doc:"The same as quiet_from: no quiet hours" example:"07:00"`
}

func (c *call) member(m member.Member) memberJSON {
	out := memberJSON{
		ID: m.ID, Name: m.Name, Role: m.Role, RoleText: c.Role(m.Role), CanBeAsked: m.Role.Answers(),
		Telegram: m.TelegramID != 0, Unreachable: m.Unreachable,
	}
	if p := m.Prefs; m.ID == c.me.ID || c.me.Role == event.Owner {
		out.Email = m.Email
		out.Prefs = &preferences{
			Locale: &p.Locale, ReminderMinutes: &p.ReminderMinutes, Digest: &p.Digest, DigestAt: new(""), WeekAhead: &p.WeekAhead,
			QuietFrom: new(p.QuietFrom.String()), QuietUntil: new(p.QuietUntil.String()),
		}
		if p.DigestAt != nil {
			out.Prefs.DigestAt = new(p.DigestAt.String())
		}
	}
	return out
}

// over returns the preferences with the given fields in place of the old ones.
func (p preferences) over(old member.Prefs) member.Prefs {
	prefs := member.Prefs{
		Locale: *cmp.Or(p.Locale, &old.Locale), ReminderMinutes: *cmp.Or(p.ReminderMinutes, &old.ReminderMinutes),
		Digest: *cmp.Or(p.Digest, &old.Digest), WeekAhead: *cmp.Or(p.WeekAhead, &old.WeekAhead),
		DigestAt:  cmp.Or(clock(p.DigestAt), old.DigestAt),
		QuietFrom: *cmp.Or(clock(p.QuietFrom), &old.QuietFrom), QuietUntil: *cmp.Or(clock(p.QuietUntil), &old.QuietUntil),
	}
	if p.DigestAt != nil && *p.DigestAt == "" {
		prefs.DigestAt = nil
	}
	return prefs
}

// clock reads "07:00". Other text gives a value that the household refuses.
func clock(text *string) *member.Clock {
	if text == nil {
		return nil
	}
	at, err := time.Parse("15:04", *text)
	if err != nil {
		return new(member.Day)
	}
	return new(member.Clock(at.Hour()*60 + at.Minute()))
}

type memberList struct {
	Members []memberJSON `json:"members" nullable:"false"`
}

func (c *call) listMembers(*nothing) (memberList, error) {
	return memberList{each(c.Home.Members, c.member)}, nil
}

type newMember struct {
	Name string     `json:"name"`
	Role event.Role `json:"role,omitzero" enum:"owner,member,responder,viewer,child" default:"child"`
}

func (c *call) addMember(in *body[newMember]) (memberJSON, error) {
	m, err := household.Add(c.tx, c.me.ID, in.Body.Name, in.Body.Role)
	return c.member(m), err
}

type memberChange struct {
	Name  *string      `json:"name,omitzero"`
	Role  event.Role   `json:"role,omitzero" enum:"owner,member,responder,viewer,child"`
	Email *string      `json:"email,omitzero"`
	Prefs *preferences `json:"preferences,omitzero"`
}

type changeMemberInput struct {
	ID   event.MemberID `path:"id"`
	Body memberChange
}

// changeMember changes the role last, since an owner who steps down can do nothing after that.
func (c *call) changeMember(in *changeMemberInput) (out memberJSON, err error) {
	change := in.Body
	m, err := c.Home.Require(in.ID)
	if err == nil && change.Name != nil {
		err = household.Rename(c.tx, c.me.ID, m.ID, *change.Name)
	}
	if err == nil && change.Email != nil {
		err = household.SetEmail(c.tx, c.me.ID, m.ID, *change.Email)
	}
	if err == nil && change.Prefs != nil {
		err = household.SetPrefs(c.tx, c.me.ID, m.ID, change.Prefs.over(m.Prefs))
	}
	if err == nil && change.Role != "" && change.Role != m.Role {
		err = c.opts.Planner.SetRole(c.tx, c.actor(), m.ID, change.Role)
	}
	if err != nil {
		return out, err
	}
	home, err := household.Load(c.tx)
	m, _ = home.Member(m.ID)
	return c.member(m), err
}

func (c *call) removeMember(in *byID[event.MemberID]) error {
	return c.opts.Planner.RemoveMember(c.tx, c.actor(), in.ID)
}

type invitation struct {
	Role   event.Role     `json:"role,omitzero" enum:"owner,member,responder,viewer" doc:"Of someone new. Default: member"`
	Member event.MemberID `json:"member_id,omitzero" doc:"In place of role: link a Telegram account to this member"`
}

type linkJSON struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

func (c *call) invite(in *body[*invitation]) (out linkJSON, err error) {
	var code string
	if asked := given(in.Body); asked.Member != 0 {
		code, err = household.LinkInvite(c.tx, c.me.ID, asked.Member)
	} else {
		code, err = household.Invite(c.tx, c.me.ID, cmp.Or(asked.Role, event.Member))
	}
	if err != nil {
		return out, err
	}
	if c.opts.TelegramLink == nil {
		return out, fault.New(fault.Conflict, "api.no_bot")
	}
	if out.URL = c.opts.TelegramLink(code); out.URL == "" {
		return out, fault.New(fault.Conflict, "api.bot_not_connected")
	}
	out.ExpiresAt = c.Now.Add(household.InviteLifetime)
	return out, nil
}
