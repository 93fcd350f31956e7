package household

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/internal/testkit/storetest"
	"pencil/store"
)

const alex, sam, mia, maryAnn event.MemberID = 1, 2, 3, 4

var seeds = Seeds{Zone: "Europe/Berlin", Locale: "en-GB", Groups: []int64{-5}, Members: []member.Member{
	{Name: "Alex", TelegramID: 101, Role: event.Owner}, {Name: "Sam", TelegramID: 102}, {Name: "Mia"}, {Name: "Mary Ann"},
}}

// story runs each step in a transaction of its own, as long after the last as an invite lasts.
func story(t *testing.T, steps ...func(*store.Tx)) {
	t.Helper()
	clock := storetest.NewClock(time.Date(2027, time.March, 10, 9, 0, 0, 0, time.UTC))
	db, _ := storetest.Open(t, clock.Now)
	for _, step := range steps {
		ok(t, db.Update(t.Context(), func(tx *store.Tx) error { step(tx); return nil }))
		clock.Advance(InviteLifetime)
	}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, id string) {
	t.Helper()
	if f := fault.As(err); f == nil || f.ID != id {
		t.Errorf("got %v, want the refusal %s", err, id)
	}
}

func load(t *testing.T, tx *store.Tx) Household {
	t.Helper()
	home, err := Load(tx)
	ok(t, err)
	return home
}

func nothing() error { return nil }

func TestTheConfigOnlySeeds(t *testing.T) {
	story(t, func(tx *store.Tx) {
		ok(t, Seed(tx, seeds))
		ok(t, Remove(tx, alex, sam, nothing))
		ok(t, Rename(tx, alex, mia, "Mimi"))
		ok(t, SetZone(tx, alex, "Asia/Tokyo"))
		ok(t, tx.RemoveGroup(-5))

		ok(t, Seed(tx, seeds))
		home := load(t, tx)
		groups, _ := tx.Groups()
		if len(home.Members) != 3 || home.Name(mia) != "Mimi" || home.Zone.String() != "Asia/Tokyo" || len(groups) != 0 {
			t.Errorf("a restart undid what people changed: %+v, groups %v", home, groups)
		}
		if home.Name(sam) != "Sam" || !home.IsChild(mia) {
			t.Errorf("history has lost a name, or Mia is no child: %+v", home)
		}

		ok(t, Seed(tx, Seeds{Zone: "Europe/Paris", Locale: "en-GB", Members: []member.Member{{Name: "Robin", TelegramID: 103}}}))
		if home = load(t, tx); len(home.Members) != 4 || home.Zone.String() != "Europe/Paris" {
			t.Errorf("a change to the config was ignored: %+v", home)
		}
	})
}

func TestAnAddressAddedToTheConfigLaterIsAppliedOnce(t *testing.T) {
	story(t, func(tx *store.Tx) {
		later := Seeds{Zone: seeds.Zone, Locale: seeds.Locale, Members: []member.Member{{Name: "Sam", TelegramID: 102, Email: "sam@example.org"}}}
		ok(t, Seed(tx, seeds))
		ok(t, Seed(tx, later))
		if m, _ := load(t, tx).ByEmail("sam@example.org"); m.ID != sam {
			t.Errorf("the address is that of %+v", m)
		}
		ok(t, SetEmail(tx, sam, sam, "new@example.org"))
		ok(t, Seed(tx, later))
		if m, _ := load(t, tx).Member(sam); m.Email != "new@example.org" {
			t.Errorf("a restart brought back %s", m.Email)
		}
	})
}

func TestThePrintedInviteIsVoidOnceAnOwnerCameInAnotherWay(t *testing.T) {
	story(t, func(tx *store.Tx) {
		printed, _ := OwnerInvite(tx)
		link, _ := OwnerLink(tx, true)
		_, err := SignIn(tx, link.Code, "Alex", "")
		ok(t, err)
		own, _ := LinkInvite(tx, alex, alex)
		_, err = Join(tx, own, 101, "Alex")
		ok(t, err)
		_, err = Join(tx, printed, 999, "Stranger")
		refused(t, err, "household.bad_invite")
	})
}

func TestInvitesWorkOnceAndRunOut(t *testing.T) {
	var late string
	story(t, func(tx *store.Tx) {
		old, _ := OwnerInvite(tx)
		code, _ := OwnerInvite(tx)
		_, err := Join(tx, old, 101, "Alex")
		refused(t, err, "household.bad_invite")
		if m, err := Join(tx, code, 101, "Alex"); err != nil || m.Role != event.Owner {
			t.Fatalf("the first link gave %+v, %v", m, err)
		}
		_, err = Join(tx, code, 999, "Stranger")
		refused(t, err, "household.bad_invite")
		if code, _ = OwnerInvite(tx); code != "" {
			t.Error("there is an owner's link although there is an owner")
		}

		code, _ = Invite(tx, alex, event.Responder)
		_, err = Join(tx, code, 101, "Alex")
		refused(t, err, "household.already_member")
		if m, err := Join(tx, code, 102, "alex"); err != nil || m.Role != event.Responder || m.Name != "alex 2" {
			t.Errorf("the invite that its maker tried first gave %+v, %v", m, err)
		}
		_, err = Invite(tx, sam, event.Owner)
		refused(t, err, "household.owners_only")
		late, _ = Invite(tx, alex, event.Member)
	}, func(tx *store.Tx) {
		_, err := Join(tx, late, 103, "Robin")
		refused(t, err, "household.bad_invite")
	})
}

func TestTheLastOwnerStaysAndAFormerOwnersInvitesEnd(t *testing.T) {
	story(t, func(tx *store.Tx) {
		ok(t, Seed(tx, seeds))
		refused(t, Remove(tx, alex, alex, nothing), "household.last_owner")
		refused(t, SetRole(tx, alex, alex, event.Member, nothing), "household.last_owner")
		refused(t, SetRole(tx, sam, sam, event.Owner, nothing), "household.owners_only")
		refused(t, Rename(tx, sam, alex, "Al"), "household.owners_only")
		code, _ := Invite(tx, alex, event.Owner)
		ok(t, SetRole(tx, alex, sam, event.Owner, nothing))
		ok(t, Remove(tx, sam, alex, nothing))
		_, err := Join(tx, code, 101, "Alex")
		refused(t, err, "household.bad_invite")

		code, _ = Invite(tx, sam, event.Viewer)
		if m, err := Join(tx, code, 101, "Alex"); err != nil || m.ID != alex || m.Role != event.Viewer {
			t.Errorf("coming back gave %+v, %v", m, err)
		}
	})
}

func TestNames(t *testing.T) {
	story(t, func(tx *store.Tx) {
		ok(t, Seed(tx, seeds))
		xiaoming, err := Add(tx, alex, "小明", event.Child)
		ok(t, err)
		home := load(t, tx)
		for text, want := range map[string]string{"sam, Costco run": "Costco run", "@Sam x": "x", "Mary Ann swim": "swim", "Mary swim": "swim", "Samba class": "Samba class", "Mia's swim": "Mia's swim"} {
			if _, rest, _ := home.LeadingName(text); rest != want {
				t.Errorf("after the name in %q comes %q, want %q", text, rest, want)
			}
		}
		for title, want := range map[string][]event.MemberID{"Pick up mia": {mia}, "Mia’s party with Sam": {mia}, "Trip to Miami": nil, "带小明游泳": {xiaoming.ID}} {
			if got := home.ChildrenIn(title); !slices.Equal(got, want) {
				t.Errorf("%q names %v, want %v", title, got, want)
			}
		}
		if got, err := home.Listed("Mary Ann, and Mia & sam"); err != nil || !slices.Equal(got, []event.MemberID{sam, mia, maryAnn}) {
			t.Errorf("the list is %v, %v", got, err)
		}
		_, err = home.Listed("Mia and Zed")
		refused(t, err, "household.unknown_name")
	})
}

func TestBadSettingsAreRefused(t *testing.T) {
	story(t, func(tx *store.Tx) {
		ok(t, Seed(tx, seeds))
		refused(t, SetZone(tx, alex, "Local"), "household.bad_zone")
		refused(t, SetZone(tx, sam, "UTC"), "household.owners_only")
		refused(t, SetLocale(tx, alex, "tlh"), "household.bad_locale")
		refused(t, SetPrefs(tx, sam, sam, member.Prefs{ReminderMinutes: 9999}), "household.bad_reminder")
		refused(t, SetPrefs(tx, sam, sam, member.Prefs{QuietFrom: member.Day}), "household.bad_clock")
		refused(t, SetEmail(tx, sam, sam, "Sam <sam@example.org>"), "household.bad_email")
		ok(t, SetPrefs(tx, sam, sam, member.Prefs{Locale: "zh-CN"}))
		if home := load(t, tx); home.LocaleOf(sam) != "zh-CN" || home.LocaleOf(alex) != "en-GB" {
			t.Errorf("locales are %s and %s", home.LocaleOf(sam), home.LocaleOf(alex))
		}
	})
}

func TestOversizedValuesAreRefusedBriefly(t *testing.T) {
	story(t, func(tx *store.Tx) {
		ok(t, Seed(tx, seeds))
		long := strings.Repeat("a", 5000)
		_, unknown := load(t, tx).Named(long)
		_, many := load(t, tx).Listed(strings.Repeat("Mia, ", maxMembers+1))
		for id, err := range map[string]error{
			"household.unknown_name": unknown,
			"household.full":         many,
			"household.bad_email":    SetEmail(tx, sam, sam, long+"@example.org"),
			"household.bad_zone":     SetZone(tx, alex, long),
			"household.bad_locale":   SetLocale(tx, alex, strings.Repeat("en-GB,", 100)),
		} {
			refused(t, err, id)
			if sentence := i18n.For("en-US").Explain(err); len(sentence) > 200 {
				t.Errorf("%s takes %d bytes", id, len(sentence))
			}
		}
	})
}

func TestANameIsStoredAsItCanBeTyped(t *testing.T) {
	story(t, func(tx *store.Tx) {
		ok(t, Seed(tx, seeds))
		ok(t, Rename(tx, sam, sam, "@Jo\x00 Lee"))
		if m, err := load(t, tx).Named("@Jo"); err != nil || m.Name != "Jo Lee" {
			t.Errorf("got %q, %v", m.Name, err)
		}
	})
}
