package web

import (
	"pencil/internal/fault"
	"pencil/internal/household"
	"pencil/internal/i18n"
)

func (r *router) settingsRoutes() {
	handle(r, route{"GET /v1/settings", "getSettings", "Get the household's settings", forWalls}, (*call).getSettings)
	handle(r, route{"PATCH /v1/settings", "changeSettings", "Change the household's settings", 0}, (*call).changeSettings)
	handle(r, route{"GET /v1/calendar-login", "getCalendarLogin", "Get what a phone needs to connect", 0}, (*call).getCalendarLogin)
}

type settingsJSON struct {
	Timezone string   `json:"timezone"`
	Locale   string   `json:"locale"`
	Locales  []string `json:"locales" nullable:"false" doc:"Those that Pencil speaks"`
}

func (c *call) getSettings(*nothing) (settingsJSON, error) {
	return settingsJSON{Timezone: c.Home.Zone.String(), Locale: c.Home.Locale, Locales: i18n.Locales()}, nil
}

type settingsChange struct {
	Timezone *string `json:"timezone,omitzero" example:"Europe/Berlin"`
	Locale   *string `json:"locale,omitzero" example:"en-GB"`
}

func (c *call) changeSettings(in *body[settingsChange]) (out settingsJSON, err error) {
	if zone := in.Body.Timezone; zone != nil {
		err = household.SetZone(c.tx, c.me.ID, *zone)
	}
	if locale := in.Body.Locale; err == nil && locale != nil {
		err = household.SetLocale(c.tx, c.me.ID, *locale)
	}
	if err != nil {
		return out, err
	}
	if c.Home, err = household.Load(c.tx); err != nil {
		return out, err
	}
	return c.getSettings(nil)
}

// CalendarLogin is what a person types into a calendar app.
type CalendarLogin struct {
	Server   string `json:"server" doc:"For an app that discovers calendars, as phones do"`
	Calendar string `json:"calendar" doc:"For an app that wants one calendar's own address"`
	Username string `json:"username"`
	Password string `json:"password"`
	Loopback bool   `json:"loopback" doc:"Only this machine can reach it, so it is no use to a phone"`
}

func (c *call) getCalendarLogin(*nothing) (CalendarLogin, error) {
	if !c.me.Role.Edits() {
		return CalendarLogin{}, fault.New(fault.Forbidden, "api.calendar_not_yours")
	}
	login, served := c.opts.CalendarLogin()
	if !served {
		return login, fault.New(fault.NotFound, "api.calendar_elsewhere")
	}
	return login, nil
}
