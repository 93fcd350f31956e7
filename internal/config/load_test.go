package config

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var machine = []string{"HOME=/home/kim", "TZ=Asia/Tokyo"}

func write(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustLoad(t *testing.T, path string, variables ...string) *Config {
	t.Helper()
	config, err := Load(path, slices.Concat(machine, variables))
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// flatten returns the value of each scalar by its path, secrets included.
func flatten(config *Config) map[string]string {
	values := map[string]string{}
	for _, s := range scalars(setting{value: reflect.ValueOf(config).Elem()}) {
		values[s.path] = fmt.Sprint(s.value)
		if secret, ok := s.value.Interface().(Secret); ok {
			values[s.path] = secret.Reveal()
		}
	}
	return values
}

func scalars(s setting) (all []setting) {
	if !s.isList() && !s.isSection() {
		return []setting{s}
	}
	for _, child := range s.children() {
		all = append(all, scalars(child)...)
	}
	return all
}

func wantValues(t *testing.T, config *Config, want map[string]string) {
	t.Helper()
	got := flatten(config)
	for path, value := range want {
		if got[path] != value {
			t.Errorf("%s is %q, want %q", path, got[path], value)
		}
	}
}

func TestDefaults(t *testing.T) {
	wantValues(t, mustLoad(t, "", "XDG_DATA_HOME=/data"), map[string]string{
		"data_dir": "/data/pencil", "listen": "127.0.0.1:8484", "timezone": "Asia/Tokyo", "locale": "en-US",
		"events.sync_coordination": "true", "expiry.after": "48h0m0s", "schedule.digest": "0 7 * * *", "model.base_url": "",
	})
}

func TestReadsEveryKey(t *testing.T) {
	config := mustLoad(t, "testdata/full.yaml")
	folder, _ := filepath.Abs("testdata/data")
	wantValues(t, config, map[string]string{
		"data_dir": folder, "public_url": "https://pencil.example.org", "timezone": "America/Chicago", "locale": "en-GB",
		"telegram.token": "4242:bot-secret", "telegram.groups[0]": "-1001234567890",
		"members[0].telegram_id": "1001", "members[1].name": "Zoë", "members[1].role": "member",
		"model.timeout": "1m30s", "model.vision": "true", "model.context_tokens": "8192",
		"assistants[0].instructions": "Be brief.\n\nBe kind.", "assistants[0].quick_actions[0].label": "Plan",
		"calendars[0].password": "007123", "calendars[1].url": "https://dav.example/work/",
		"calendars[1].username": "kim", "calendars[1].password": "url@secret",
		"feeds[0].url":    "https://school.example/path-token-secret/term.ics?key=query-token-secret",
		"mail.senders[0]": "@school.example", "events.sync_coordination": "false", "expiry.archive_after": "336h0m0s",
	})
}

func TestEveryScalarIsAVariable(t *testing.T) {
	fromFile := mustLoad(t, "testdata/full.yaml")
	want := flatten(fromFile)
	variables := []string{"PENCIL_TELEGRAM_GROUPS=-1001234567890, -5", "PENCIL_MAIL_SENDERS=@school.example"}
	for _, s := range scalars(setting{value: reflect.ValueOf(fromFile).Elem()}) {
		if value := want[s.path]; !strings.HasSuffix(s.path, "]") && value != "0" {
			variables = append(variables, s.variable()+"="+value)
		}
	}
	fromVariables := mustLoad(t, "", variables...)
	wantValues(t, fromVariables, want)
	if len(fromVariables.Warnings) > 0 {
		t.Error(fromVariables.Warnings)
	}
}

func TestVariablesBeatTheFile(t *testing.T) {
	here, _ := filepath.Abs("elsewhere")
	config := mustLoad(t, "testdata/full.yaml", "PENCIL_DATA_DIR=elsewhere", "PENCIL_EXPIRY_AFTER=3s", "PENCIL_LOCALE=",
		"PENCIL_TELEGRAM_GROUPS=-7", "PENCIL_TELEGRAM_TOKEN_FILE="+write(t, "\uFEFF1:from-file\r\n"), "PENCIL_CALENDARS_0_PASSWORD=new")
	wantValues(t, config, map[string]string{
		"data_dir": here, "expiry.after": "3s", "locale": "en-GB", "telegram.token": "1:from-file",
		"telegram.groups[0]": "-7", "telegram.groups[1]": "", "calendars[0].password": "new", "calendars[0].name": "Family",
	})
}

func TestEveryPathCountsFromWhereItWasWritten(t *testing.T) {
	here, _ := os.Getwd()
	for written, want := range map[string]struct{ inFile, inVariable string }{
		"~/mine": {"/home/kim/mine", "/home/kim/mine"},
		"/mine/": {"/mine", "/mine"},
		"./mine": {"FOLDER/mine", here + "/mine"},
	} {
		file := write(t, fmt.Sprintf("data_dir: %q\nbackup: {dir: %[1]q}\nmail: {url: 'imaps://a/', ca_file: %[1]q}", written))
		for _, key := range []string{"data_dir", "backup.dir", "mail.ca_file"} {
			wantValues(t, mustLoad(t, file), map[string]string{key: strings.Replace(want.inFile, "FOLDER", filepath.Dir(file), 1)})
			wantValues(t, mustLoad(t, file, variableFor(key)+"="+written), map[string]string{key: want.inVariable})
		}
	}
}

func TestAnUnknownVariableWarns(t *testing.T) {
	config := mustLoad(t, "", "PENCIL_TELEGRAM_TOKN=1:a", "PENCIL_CONFIG=x", "PENCIL_MEMBERS_0_NMAE=Kim", "PENCILS=3")
	want := []string{
		"PENCIL_MEMBERS_0_NMAE is not a setting and is ignored; did you mean PENCIL_MEMBERS_0_NAME?",
		"PENCIL_TELEGRAM_TOKN is not a setting and is ignored; did you mean PENCIL_TELEGRAM_TOKEN?",
	}
	if !slices.Equal(config.Warnings, want) || len(config.Members) > 0 {
		t.Errorf("warned %q, with the members %v", config.Warnings, config.Members)
	}
}

func TestOtherSpellingsOfAFileReadTheSame(t *testing.T) {
	const plain = "locale: en-GB\ncalendars:\n  - {name: A, url: 'http://a/', username: home}\n  - {name: B, url: 'http://b/', username: home}\n"
	want := flatten(mustLoad(t, write(t, plain), "PENCIL_DATA_DIR=/d"))
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00"
	for _, text := range []string{
		"\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		utf16,
		strings.ReplaceAll(plain, " ", "\u00A0"),
		"---\n" + plain + "model:\nfeeds: []\nmembers:\n  -\n",
		strings.Replace(plain, "en-GB", "en_GB.UTF-8", 1),
		`{"locale":"en-gb","calendars":[{"name":"A","url":"http://a/","username":"home"},{"name":"B","url":"http://home@b/"}]}`,
		"locale: en-GB\ncalendars:\n  - &a {name: A, url: 'http://a/', username: home}\n  - name: B\n    url: http://b/\n    <<: *a\n",
	} {
		if got := flatten(mustLoad(t, write(t, text), "PENCIL_DATA_DIR=/d")); !reflect.DeepEqual(got, want) {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestSecretsCannotBePrintedAndAreAllListed(t *testing.T) {
	config := mustLoad(t, "testdata/full.yaml")
	encoded, err := json.Marshal(config)
	if err != nil {
		t.Fatal(err)
	}
	hidden := struct{ config Config }{*config}
	printed := string(encoded) + fmt.Sprintf("%v %+v %#v %+v %#v %d", config, *config, *config, hidden, hidden, config.API)
	for _, secret := range []string{
		"bot-secret", "model-secret", "voice-secret", "007123", "url@secret", "path-token-secret", "query-token-secret",
		"embedded-secret", "mail-secret", "api-secret-0123456789",
	} {
		if strings.Contains(printed, secret) {
			t.Errorf("%s can be printed", secret)
		}
		if !slices.Contains(config.Secrets(), secret) {
			t.Errorf("%s would not be scrubbed", secret)
		}
	}
}

func TestTheExampleLoadsAsItIsAndWithEverythingOn(t *testing.T) {
	const path = "../../config.example.yaml"
	if got, want := flatten(mustLoad(t, path)), flatten(mustLoad(t, "")); !reflect.DeepEqual(got, want) {
		t.Errorf("as it is, it differs from the defaults: %v", got)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	config := mustLoad(t, write(t, regexp.MustCompile(`(?m)^( *)# `).ReplaceAllString(string(text), "$1")))
	if len(config.Members) == 0 || len(config.Calendars) == 0 || len(config.Assistants) == 0 || config.Model.Name == "" {
		t.Errorf("with everything on: %+v", config)
	}
}

func TestTheExampleHasEveryKey(t *testing.T) {
	text, err := os.ReadFile("../../config.example.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var check func(s setting, within string)
	check = func(s setting, within string) {
		if s.isList() {
			s = s.entry(0)
		}
		for _, child := range s.children() {
			pattern := `[ {]` + child.key() + `:`
			if s.path == "" {
				pattern = `(?m)^# ` + child.key() + `:.*(\n .*)*` // a section goes on while it is indented
			}
			found := regexp.MustCompile(pattern).FindString(within)
			switch {
			case found == "":
				t.Errorf("config.example.yaml lacks %s", child.path)
			case s.path == "":
				check(child, found)
			default:
				check(child, within)
			}
		}
	}
	check(setting{value: reflect.ValueOf(&Config{}).Elem()}, string(text))
}

func TestTheMachinesZoneHasAName(t *testing.T) {
	linked, copied, unnamed := t.TempDir(), t.TempDir(), t.TempDir()
	for _, err := range []error{
		os.Symlink("../usr/share/zoneinfo/Europe/Berlin", linked+"/localtime"),
		os.WriteFile(copied+"/localtime", nil, 0o600), os.WriteFile(copied+"/timezone", []byte("Asia/Seoul\n"), 0o600),
		os.WriteFile(unnamed+"/localtime", nil, 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ tz, etc, want string }{
		{"unset", linked, "Europe/Berlin"}, {"unset", copied, "Asia/Seoul"}, {"unset", t.TempDir(), "UTC"}, {"unset", unnamed, ""},
		{":America/Lima", linked, "America/Lima"}, {":" + linked + "/localtime", copied, "Europe/Berlin"}, {"", linked, "UTC"},
		{"CET-1CEST,M3.5.0,M10.5.0/3", linked, ""}, {"Local", linked, ""},
	} {
		env := map[string]string{"TZ": c.tz}
		if c.tz == "unset" {
			clear(env)
		}
		if zone := machineZone(env, c.etc); nameOf(zone) != c.want {
			t.Errorf("TZ %q: got %q, want %q", c.tz, nameOf(zone), c.want)
		}
	}
}

func nameOf(zone *time.Location) string {
	if zone == nil {
		return ""
	}
	return zone.String()
}
