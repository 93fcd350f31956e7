package main

import (
	"cmp"
	"os"
	"strings"
	"time"

	"pencil/internal/config"
	"pencil/internal/fault"
	"pencil/internal/i18n"
)

const defaultConfigFile = "config.yaml"

// configFlag is embedded in each command that reads the configuration.
type configFlag struct {
	Config string `env:"PENCIL_CONFIG" placeholder:"FILE" help:"Configuration file. Default: config.yaml, if there is one."`

	locale string // once it is known
}

func (f *configFlag) load() (*config.Config, error) {
	path := f.Config
	if _, err := os.Stat(defaultConfigFile); path == "" && err == nil {
		path = defaultConfigFile
	}
	cfg, err := config.Load(path, os.Environ())
	if err == nil {
		f.locale = cfg.Locale
	}
	return cfg, err
}

// spokenLocale is the language in which execute words the command's error.
func (f *configFlag) spokenLocale() string { return f.locale }

// scene is the moment, zone and locale from which words for a time are read.
type scene struct {
	Now    string `json:"now" placeholder:"TIME" help:"The time to count from, as 2027-03-10T09:00. Default: now."`
	Zone   string `json:"zone" placeholder:"ZONE" help:"The household's time zone. Default: the configured one."`
	Locale string `json:"locale" placeholder:"LOCALE" help:"The order of day and month, such as en-GB. Default: the configured one."`
}

func configuredScene(cfg *config.Config) scene {
	return scene{Zone: cfg.Timezone.String(), Locale: cfg.Locale}
}

// or takes what s leaves out from usual.
func (s scene) or(usual scene) scene {
	return scene{Now: cmp.Or(s.Now, usual.Now), Zone: cmp.Or(s.Zone, usual.Zone), Locale: cmp.Or(s.Locale, usual.Locale)}
}

// moment checks the whole scene, and returns its time in its zone.
func (s scene) moment() (time.Time, error) {
	zone, err := time.LoadLocation(s.Zone)
	switch {
	case err != nil:
		return time.Time{}, fault.New(fault.Invalid, "when.command_bad_zone", "Value", s.Zone)
	case !i18n.IsTag(s.Locale):
		return time.Time{}, fault.New(fault.Invalid, "when.command_bad_locale", "Value", s.Locale)
	case s.Now == "":
		return time.Now().In(zone), nil
	}
	for _, layout := range []string{wallLayout, "2006-01-02T15:04", time.DateOnly, time.RFC3339} {
		if parsed, err := time.ParseInLocation(layout, strings.Replace(s.Now, " ", "T", 1), zone); err == nil {
			return parsed.In(zone), nil
		}
	}
	return time.Time{}, fault.New(fault.Invalid, "when.command_bad_now", "Value", s.Now)
}
