// Package config reads Pencil's settings from a YAML file and the environment.
//
// The struct tags are the one table of settings. "key" is the name in the file,
// and in capitals the name of the variable. "default" is written as in the
// file. "form" names a check in forms, and "oneof" lists the words allowed.
// "required" holds once anything in the field's section is set, and "unique"
// across the entries of a list.
package config

import (
	"time"

	"pencil/internal/cronspec"
)

// Config is the checked settings, with defaults filled in.
type Config struct {
	DataDir          string         `key:"data_dir"` // absolute
	Listen           string         `key:"listen" form:"listen" default:"127.0.0.1:8484"`
	PublicURL        string         `key:"public_url" form:"base_url"`
	Timezone         *time.Location `key:"timezone"` // never nil; its String is an IANA name
	Locale           string         `key:"locale" form:"locale" default:"en-US"`
	LogLevel         string         `key:"log_level" oneof:"debug info warn error" default:"info"`
	Telegram         Telegram       `key:"telegram"`
	Members          []Member       `key:"members"`
	Model            Model          `key:"model"`
	Transcription    Transcription  `key:"transcription"`
	Assistants       []Assistant    `key:"assistants"`
	Calendars        []Calendar     `key:"calendars"`
	Feeds            []Feed         `key:"feeds"`
	EmbeddedCalendar Login          `key:"embedded_calendar"`
	Mail             Mail           `key:"mail"`
	Events           Events         `key:"events"`
	Expiry           Expiry         `key:"expiry"`
	Schedule         Schedule       `key:"schedule"`
	API              API            `key:"api"`
	Backup           Backup         `key:"backup"`

	ZoneIsMachines bool     // no timezone was given
	File           string   // the file that was read, if any
	FileHasSecrets bool     // as opposed to variables alone
	Warnings       []string // sentences about what was ignored

	secrets []Secret
}

// Secrets lists every text in the settings that must stay out of the log.
func (c *Config) Secrets() []string {
	texts := make([]string, len(c.secrets))
	for i, secret := range c.secrets {
		texts[i] = secret.Reveal()
	}
	return texts
}

// Telegram is the bot's account. Without a token there is no bot.
type Telegram struct {
	Token  Secret  `key:"token" form:"telegram_token"`
	APIURL string  `key:"api_url" form:"base_url" default:"https://api.telegram.org"`
	Groups []int64 `key:"groups" form:"group_id"`
}

// Member seeds a member of the household. One without a Telegram id is a child, unless an owner.
type Member struct {
	Name       string `key:"name" required:"true" unique:"true"`
	TelegramID int64  `key:"telegram_id" form:"user_id" unique:"true"`
	Role       string `key:"role" oneof:"owner member responder viewer" default:"member"`
	Email      string `key:"email" form:"email"`
}

// Model is an OpenAI-compatible server. Without a base URL there is no model.
type Model struct {
	BaseURL         string        `key:"base_url" form:"base_url" required:"true"`
	Name            string        `key:"name" required:"true"`
	APIKey          Secret        `key:"api_key"`
	Timeout         time.Duration `key:"timeout" default:"2m"`
	Provider        string        `key:"provider" oneof:"openai ollama llama.cpp vllm openrouter gemini deepseek generic"`
	ContextTokens   int           `key:"context_tokens" form:"tokens" default:"4096"`
	ReasoningEffort string        `key:"reasoning_effort" oneof:"none minimal low medium high xhigh max"`
	Vision          bool          `key:"vision"`
}

// Transcription is an OpenAI-compatible server for voice notes.
type Transcription struct {
	BaseURL string `key:"base_url" form:"base_url" required:"true"`
	Name    string `key:"name" required:"true"`
	APIKey  Secret `key:"api_key"`
}

// Assistant seeds an assistant's profile.
type Assistant struct {
	Name         string        `key:"name" required:"true" unique:"true"`
	DisplayName  string        `key:"display_name"`
	Description  string        `key:"description"`
	Instructions string        `key:"instructions"`
	QuickActions []QuickAction `key:"quick_actions"`
	Model        string        `key:"model"` // another model's name on the same server
	Email        string        `key:"email" form:"email"`
	Schedule     cronspec.Spec `key:"schedule"`
}

// QuickAction is a button that sends a prompt to its assistant.
type QuickAction struct {
	Label  string `key:"label" required:"true"`
	Prompt string `key:"prompt" required:"true"`
}

// Calendar is a CalDAV calendar, or the server that has it. A login that was
// written inside the URL is moved to Username and Password.
type Calendar struct {
	Name     string `key:"name" required:"true" unique:"true"`
	URL      string `key:"url" form:"url" required:"true"`
	Username string `key:"username"`
	Password Secret `key:"password"`
	For      string `key:"for"` // the member whom its events count for
}

// Feed is a read-only iCalendar address, always http or https.
type Feed struct {
	Name string `key:"name" required:"true" unique:"true"`
	URL  Secret `key:"url" form:"feed_url" required:"true"` // a private feed's address is its password
	For  string `key:"for"`
}

// Login is the embedded calendar's account. What is unset, Pencil chooses.
type Login struct {
	Username string `key:"username" form:"username"`
	Password Secret `key:"password"`
}

// Mail is an IMAP mailbox. Its URL holds no login, as with Calendar.
type Mail struct {
	URL      string   `key:"url" form:"mail_url" required:"true"`
	Username string   `key:"username"`
	Password Secret   `key:"password"`
	Senders  []string `key:"senders" form:"sender"`
	CAFile   string   `key:"ca_file"` // absolute
}

// Events says what is written to the calendar.
type Events struct {
	SyncCoordination bool `key:"sync_coordination" default:"true"`
}

// Expiry says how long events stay open, and then listed.
type Expiry struct {
	After        time.Duration `key:"after" default:"48h"`
	ArchiveAfter time.Duration `key:"archive_after" default:"168h"`
}

// Schedule says when the timed jobs run.
type Schedule struct {
	Expire cronspec.Spec `key:"expire" default:"@every 1m"`
	Sync   cronspec.Spec `key:"sync" default:"@every 30s"`
	Mail   cronspec.Spec `key:"mail" default:"@every 1m"`
	Digest cronspec.Spec `key:"digest" default:"0 7 * * *"`
}

// API is the bearer token that acts as the first owner.
type API struct {
	Token Secret `key:"token" form:"api_token"`
}

// Backup says when Pencil copies its database by itself. Without a schedule it does not.
type Backup struct {
	Schedule cronspec.Spec `key:"schedule"`
	Keep     int           `key:"keep" form:"copies" default:"14"`
	Dir      string        `key:"dir"` // absolute
}
