package bot

import (
	"strings"

	"pencil/internal/present"
	"pencil/internal/telegram"
)

// calendar says how to connect a phone. Its password lets one change any event, so it is for owners and members.
func (t *turn) calendar(string) error {
	if !t.me.Role.Edits() {
		return t.tell("bot.calendar_not_yours")
	}
	var login present.CalendarLogin
	var embedded bool
	if t.bot.opts.CalendarLogin != nil {
		login, embedded = t.bot.opts.CalendarLogin()
	}
	if !embedded {
		return t.tell("bot.calendar_external")
	}
	account := lines(t.say("bot.calendar_username")+" "+code(login.Username), t.say("bot.calendar_password")+" "+code(login.Password))
	if login.Loopback {
		return t.post(telegram.Message{HTML: paragraphs(t.say("bot.calendar_loopback"), account)})
	}
	html := paragraphs(
		lines(bold(t.say("bot.calendar_heading")), t.say("bot.calendar_server")+" "+code(login.Server), account),
		t.say("bot.calendar_apps"),
		t.say("bot.calendar_direct")+" "+code(login.Calendar),
	)
	if strings.HasPrefix(login.Server, "http://") {
		html = paragraphs(html, t.say("bot.calendar_plain_http"))
	}
	return t.post(telegram.Message{HTML: html})
}
