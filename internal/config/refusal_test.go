package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pencil/internal/i18n"
)

func TestAWrongFileGetsItsLineAndTheFix(t *testing.T) {
	for text, want := range map[string]string{
		"\ntimezon: UTC":                                       "line 2: timezon is not a setting; did you mean timezone?",
		"telegram:\n  tokne: 1:hush":                           "line 2: telegram.tokne is not a setting; did you mean token?",
		"Data-Dir: x":                                          "did you mean data_dir?",
		"expiry: {never: true}":                                "expiry.never is not a setting; the ones here are after and archive_after.",
		"telegram:\ntoken: 1:hush":                             "line 2: token belongs in a section; indent it under telegram / api.",
		"model:\n  name: a\n  locale: en":                      "line 3: locale belongs at the top level",
		"telegram:\n  token:1:hush":                            "line 2: telegram must be made of keys and values",
		"telegram: {token: hush}":                              "telegram.token is not a bot's token",
		"telegram:\n  token: “1:hush”":                         "line 2: telegram.token is in curly quotes",
		"telegram: {groups: [-1, 5]}":                          "telegram.groups[1] must be a group's Telegram id",
		"telegram: {groups: -1}":                               "telegram.groups must be a list",
		"timezone: america/new york":                           "did you mean America/New_York?",
		"timezone: EST":                                        "timezone must be a time zone named for a city",
		"timezone: Local":                                      "timezone must be a time zone named for a city",
		"locale: cy":                                           "locale must be one of en-US, en-GB, zh-CN",
		"locale: zh\nlisten: 8484":                             "第 2 行：listen 必须是地址加端口",
		"listen: localhost:99999":                              "listen must be an address and a port",
		"expiry: {after: 48}":                                  "expiry.after must be a length of time with its unit",
		"expiry: {after: -1h}":                                 "expiry.after must be a length of time",
		"events: {sync_coordination: maybe}":                   "must be true or false",
		"schedule: {digest: 'TZ=UTC'}":                         "schedule.digest must be a schedule",
		"schedule:\n  sync: @every 30s":                        "line 2: this is not valid YAML",
		"api: {token: hush}":                                   "api.token must be at least 16 characters",
		"api:\n  token: *hush":                                 "line 2: api.token must be a single value; put it in quotes",
		"api:\n  token: &hush":                                 "line 2",
		"api:\n  token: !hush":                                 "line 2",
		"api:\n  token: \"hush":                                "line 2: this is not valid YAML",
		"locale: en\nlocale: en":                               "line 2: this is not valid YAML",
		"\nmodel:\n  name: qwen":                               "line 3: model has no base_url; add one.",
		"model: {base_url: 'localhost:1/v1'}":                  "model.base_url must be a full address",
		"members:\n- {name: A}\n- {name: a}":                   "line 3: members[1].name is the same as members[0].name",
		"members:\n- {name: A, role: admin}":                   "members[0].role must be one of owner, member, responder, viewer.",
		"members:\n- {telegram_id: '@alex'}":                   "members[0].telegram_id must be the person's Telegram id",
		"members:\n- {name: A}\n- {name: ''}":                  "line 3: members[1] has no name; add one.",
		"members:\n- name: Zo\xEB":                             "line 2: this is not UTF-8 text",
		"feeds: [{name: A, url: ftp://hush}]":                  "feeds[0].url must be a full address",
		"members: [" + strings.Repeat("{name: A},", 201) + "]": "members has more than 200 entries",
		"members: " + strings.Repeat("[", 30000):               "line 1: this is nested more than 20 deep",
		"members:\n" + strings.Repeat("- ", 30000):             "line 2: this is nested more than 20 deep",
		strings.Repeat("# padding\n", 7000):                    "the file is larger than 64 KiB",
	} {
		_, err := Load(write(t, text), machine)
		wantRefusal(t, err, want)
	}
}

func TestAWrongVariableGetsItsNameAndTheFix(t *testing.T) {
	for variables, want := range map[string]string{
		"PENCIL_TELEGRAM_TOKEN=bot1:hush":                "PENCIL_TELEGRAM_TOKEN: telegram.token is not a bot's token",
		"PENCIL_MODEL_API_KEY=hush":                      "PENCIL_MODEL_API_KEY: model has no base_url",
		"PENCIL_API_TOKEN=hush PENCIL_API_TOKEN_FILE=x":  "PENCIL_API_TOKEN_FILE is set as well",
		"PENCIL_API_TOKEN_FILE=" + t.TempDir() + "/none": "PENCIL_API_TOKEN_FILE: the file cannot be read (no such file or directory)",
		"PENCIL_API_TOKEN_FILE=" + write(t, "\n"):        "the file is empty",
		"PENCIL_MEMBERS_1_NAME=Kim":                      "PENCIL_MEMBERS_1_NAME: members[0] is empty",
		"TZ=Nowhere":                                     "set timezone or PENCIL_TIMEZONE",
		"HOME=":                                          "set data_dir or PENCIL_DATA_DIR",
	} {
		_, err := Load("", slices.Concat(machine, strings.Fields(variables)))
		wantRefusal(t, err, want)
	}
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q and no secret", err, want)
	}
}

func TestEveryFormHasItsSentence(t *testing.T) {
	for form := range forms {
		if id := "config.want_" + form; i18n.For("en-US").Say(id) == id {
			t.Errorf("%s is not in the catalogue", id)
		}
	}
}

func FuzzLoad(f *testing.F) {
	full, err := os.ReadFile("testdata/full.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(full)
	f.Add([]byte("members: [&a {name: A}, {<<: *a, name: B}]\n---\n? locale\n: >\n  en\n"))
	path := filepath.Join(f.TempDir(), "config.yaml")
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		config, err := Load(path, machine)
		if err != nil && !strings.HasPrefix(err.Error(), path) {
			t.Errorf("the error does not say where: %v", err)
		}
		if err == nil && (config.Timezone == nil || config.Expiry.After <= 0 || config.Schedule.Expire.IsZero()) {
			t.Errorf("a default was lost: %+v", config)
		}
	})
}
