package bot_test

import (
	"regexp"
	"strings"
	"testing"

	"pencil/internal/event"
	"pencil/internal/i18n"
	"pencil/internal/present"
	"pencil/internal/testkit/telegramtest"
)

func codeIn(t *testing.T, text string) string {
	t.Helper()
	match := regexp.MustCompile(`t\.me/pencil_bot\?start=(\w+)`).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no link in %q", text)
	}
	return match[1]
}

func TestTheFirstLinkMakesAnOwnerWhoSetsTheZone(t *testing.T) {
	h := newHome(t, func(h *home) { h.seeds.Members = nil })
	h.stranger.Asks("hello", "only work for one household")
	code := codeIn(t, h.printed())
	h.stranger.Taps(h.stranger.Asks("/start "+code, "Hi Kim", "Europe/Berlin (it's 9:00 AM there)"), "Time zone")
	question := h.stranger.Sees("Which time zone?")
	h.stranger.SeesAfter(h.stranger.Replies(question, "Atlantis"), "I don't know the time zone")
	h.stranger.SeesAfter(h.stranger.Replies(question, "new york"), "America/New_York (it's 3:00 AM there)")
	h.sam.Asks("/start "+code, "has been used")
}

func TestAnInviteBringsSomeoneInWithItsRoleAndTheirLanguage(t *testing.T) {
	h := newHome(t)
	h.sam.Asks("/invite", "Only an owner")
	h.alex.Taps(h.alex.Asks("/invite", "Member"), "Responder")
	h.stranger.Language = "zh-hans"
	h.stranger.Asks("/start "+codeIn(t, h.alex.Sees("will be Responder").Text), "Kim，你好")
	h.alex.Sees("Kim has joined")
	h.alex.Says("/ask Kim Pickup Friday 3pm")
	h.stranger.Sees("Alex请Kim帮忙", "周五", "[好][不行]")
}

func TestAStrangerGetsOneRefusalAndCostsNoModelCall(t *testing.T) {
	h := newHome(t, withModel())
	for _, text := range []string{"/start", "/week", "what's on?"} {
		h.stranger.Says(text)
	}
	h.settle()
	if screen := h.stranger.Screen(); len(screen) != 1 || len(h.model.Requests()) != 0 {
		t.Errorf("%d model calls, and the stranger sees %v", len(h.model.Requests()), screen)
	}
}

func TestAnOwnerManagesMembers(t *testing.T) {
	h := newHome(t)
	list := h.alex.Asks("/members", "Vic · Viewer")
	h.alex.Taps(list, "Add a child")
	h.alex.Replies(h.alex.Sees("child's name"), "Leo")
	h.alex.Asks("/add Leo judo Friday 4pm", "For Leo")

	h.alex.Taps(list, "Vic")
	h.alex.Taps(h.alex.Sees("[Viewer][Owner]"), "Member")
	h.vic.Sees("Alex changed your role to Member")
	h.toasts(h.alex.Taps(h.alex.Asks("/members Alex", "[Remove]"), "Viewer"), "needs an owner")

	h.alex.Asks("/ask Sam Pickup Friday 3pm", "Pickup")
	h.alex.Taps(h.alex.Asks("/members Sam", "[Remove]"), "Remove")
	h.alex.Taps(h.alex.Sees("Remove Sam from the household?"), "Remove Sam")
	h.alex.Sees("Pickup", "Not booked: Sam")
	h.sam.Asks("/week", "only work for one household")
	if seen := h.robin.Asks("/members", "Leo · Child"); seen.Buttons != nil || seen.Shows("Sam") {
		t.Errorf("a member sees:\n%s", seen)
	}
}

func TestEverySettingChanges(t *testing.T) {
	for _, c := range []struct{ setting, choice, typed, want string }{
		{"Language", "English (UK)", "", "Quiet hours: 22:00 – 07:00"},
		{"Reminders", "Off", "", "Reminders: Off"},
		{"Reminders", "Other…", "45", "Reminders: 45 minutes before"},
		{"Morning digest", "Off", "", "Morning digest: Off"},
		{"Morning digest", "Other…", "6:45", "Morning digest: 6:45 AM"},
		{"Sunday look", "Off", "", "Sunday look: Off"},
		{"Quiet hours", "Off", "", "Quiet hours: Off"},
		{"Quiet hours", "Other…", "9:30pm to 6:30am", "Quiet hours: 9:30 PM – 6:30 AM"},
		{"Your name", "", "Alexis", "Your name: Alexis"},
		{"Household language", "简体中文", "", "家庭语言：简体中文"},
	} {
		t.Run(c.want, func(t *testing.T) {
			h := newHome(t)
			screen := h.alex.Asks("/settings", "Your settings")
			h.alex.Taps(screen, c.setting)
			if c.choice != "" {
				h.alex.Taps(h.alex.Sees("[Back]"), c.choice)
			}
			if c.typed != "" {
				h.alex.Replies(h.alex.SeesAfter(screen.ID), c.typed)
			}
			h.alex.Sees(c.want)
		})
	}
}

func TestOnlyAnOwnerSeesTheHouseholdsSettings(t *testing.T) {
	h := newHome(t)
	if seen := h.sam.Asks("/settings", "Reminders"); seen.Shows("Time zone") {
		t.Errorf("a member sees:\n%s", seen)
	}
}

func TestTheCalendarsPasswordGoesOnlyToOwnersAndMembersInPrivate(t *testing.T) {
	login := present.CalendarLogin{Server: "https://home.example/dav/", Calendar: "https://home.example/dav/c/", Username: "home", Password: "s<cret"}
	h := newHome(t, func(h *home) { h.options.CalendarLogin = func() (present.CalendarLogin, bool) { return login, true } })
	h.sam.In(group).Asks("/calendar", "private chat")
	h.sam.Sees("https://home.example/dav/", "s<cret")
	h.vic.Asks("/calendar", "for owners and members")
	h.neverSees(h.sam.In(group), "s<cret")
	h.neverSees(h.vic, "s<cret")
}

func TestALoopbackAddressIsNotOfferedToAPhone(t *testing.T) {
	login := present.CalendarLogin{Server: "http://127.0.0.1:8484/dav/", Loopback: true}
	h := newHome(t, func(h *home) { h.options.CalendarLogin = func() (present.CalendarLogin, bool) { return login, true } })
	h.alex.Asks("/calendar", "public_url")
	h.neverSees(h.alex, "127.0.0.1")
}

func TestAGroupIsServedOnceAMemberBringsTheBotIn(t *testing.T) {
	h := newHome(t)
	h.stranger.In(-7).AddsBot()
	h.alex.In(-7).Says("/week")
	h.neverSees(h.alex.In(-7), "Nothing on")
	h.alex.In(-7).Sees("I don't work in this group yet")
	h.alex.In(-7).Asks("/start@pencil_bot", "privacy mode")

	sam := h.sam.In(-8)
	sam.AddsBot()
	sam.Sees("privacy mode", "make me an admin")
	sam.PromotesBot()
	sam.Sees("I can hear everything")
	sam.Asks("@pencil_bot Haircut Friday 4pm", "📅 Haircut")
}

func TestInAGroupTheBotStaysOutOfOtherTalk(t *testing.T) {
	h := newHome(t, withModel(), func(h *home) { h.telegram.TurnPrivacyOff() })
	alex := h.alex.In(group)
	for _, text := range []string{"Dentist Friday 3pm", "/today@weather_bot", "/roll", "hi @someone_else"} {
		alex.Says(text)
	}
	alex.Sends(map[string]any{"text": "/add Party Friday 8pm", "forward_origin": map[string]any{"type": "hidden_user", "date": 1}})
	h.neverSees(alex)
	alex.Sends(map[string]any{"text": "/today", "sender_chat": map[string]any{"id": group}})
	alex.Sees("anonymously")
}

func TestAnAnswerStaysInItsForumTopic(t *testing.T) {
	h := newHome(t)
	h.alex.In(group).Sends(map[string]any{"text": "/add Choir Friday 7pm", "is_topic_message": true, "message_thread_id": 42})
	if card := h.alex.In(group).Sees("Choir"); card.Topic != 42 {
		t.Errorf("posted in topic %d", card.Topic)
	}
}

func TestHelpFitsTheRoleAndTheMenuIsRegisteredInEachLanguage(t *testing.T) {
	var helper *telegramtest.Person
	h := newHome(t, func(h *home) { helper = h.join("Gran", event.Responder) })
	h.alex.Asks("/help", "/add", "sees every event")
	helper.Asks("/help", "Tap Yes", "sees every event")
	h.vic.Asks("/help", "You're a viewer")
	h.neverSees(h.vic, "/add")
	languages := map[string]bool{}
	for _, locale := range i18n.Locales() {
		languages[strings.Split(locale, "-")[0]] = true
	}
	h.telegram.Await("every menu", func() bool { return len(h.telegram.Calls("setMyCommands")) == len(languages) })
}

func TestAChineseHouseholdNeedsNoModelForNumericDates(t *testing.T) {
	h := newHome(t, func(h *home) { h.seeds.Locale = "zh-CN" })
	h.alex.Asks("/help", "/add 牙医 3/12 15:00")
	h.alex.Taps(h.alex.Asks("/add 牙医 3/12 15:00", "📅 牙医", "周五", "15:00"), "修改")
	card := h.alex.SeesAfter(h.alex.Replies(h.alex.Sees("改到什么时候"), "16:00"), "牙医", "16:00–17:00")
	h.alex.SeesAfter(h.alex.Replies(card, "好的。"), "已确认")
}
