package household

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/member"
	"pencil/store"
)

const (
	zoneKey   = "timezone"
	localeKey = "locale"

	// maxReminder is the longest that a reminder can come before its event.
	maxReminder = 24 * time.Hour
)

// zones saves reading the zone database in every transaction.
var zones sync.Map

// LoadZone returns the zone with an IANA name.
func LoadZone(name string) (*time.Location, error) {
	if zone, known := zones.Load(name); known {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fault.New(fault.Invalid, "household.bad_zone", "Zone", shortened(name))
	}
	zones.Store(name, zone)
	return zone, nil
}

func loadSettings(tx *store.Tx) (*time.Location, string, error) {
	name, err := tx.Setting(zoneKey)
	if err != nil {
		return nil, "", err
	}
	locale, err := tx.Setting(localeKey)
	if err != nil {
		return nil, "", err
	}
	zone, err := LoadZone(cmp.Or(name, "UTC"))
	return zone, cmp.Or(locale, i18n.Locales()[0]), err
}

// SetZone lets an owner change the household's zone. Events keep their instants.
func SetZone(tx *store.Tx, by event.MemberID, name string) error {
	if _, err := LoadZone(name); err != nil {
		return err
	}
	return set(tx, by, zoneKey, name)
}

// SetLocale lets an owner change the locale of groups, and of members who chose none.
func SetLocale(tx *store.Tx, by event.MemberID, locale string) error {
	if err := checkLocale(locale); err != nil {
		return err
	}
	return set(tx, by, localeKey, locale)
}

// SetPrefs changes a member's preferences. People may change their own, and owners anyone's.
func SetPrefs(tx *store.Tx, by, id event.MemberID, prefs member.Prefs) error {
	if prefs.Locale != "" {
		if err := checkLocale(prefs.Locale); err != nil {
			return err
		}
	}
	if prefs.ReminderMinutes < 0 || prefs.ReminderMinutes > int(maxReminder.Minutes()) {
		return fault.New(fault.Invalid, "household.bad_reminder", "Limit", maxReminder)
	}
	for _, clock := range []*member.Clock{prefs.DigestAt, &prefs.QuietFrom, &prefs.QuietUntil} {
		if clock != nil && (*clock < 0 || *clock >= member.Day) {
			return fault.New(fault.Invalid, "household.bad_clock")
		}
	}
	return edit(tx, by, id, func(_ Household, m *member.Member) error {
		m.Prefs = prefs
		return nil
	})
}

func set(tx *store.Tx, by event.MemberID, key, value string) error {
	if _, err := loadAsOwner(tx, by); err != nil {
		return err
	}
	tx.Publish(Changed{})
	return tx.SetSetting(key, value)
}

func checkLocale(locale string) error {
	language, _, _ := strings.Cut(locale, "-")
	if printer, known := i18n.Match(locale); !known || !i18n.IsTag(locale) || !strings.HasPrefix(printer.Locale(), language+"-") {
		return fault.New(fault.Invalid, "household.bad_locale", "Locale", shortened(locale), "Known", i18n.Locales())
	}
	return nil
}
