package config

import (
	"cmp"
	"errors"
	"os"
	"reflect"
	"strings"

	"pencil/internal/i18n"
)

// Load returns the defaults, overlaid by the file at path unless that is empty,
// then by the PENCIL_ variables in environ, which is shaped like os.Environ.
// An error's text is one sentence for the person who starts Pencil: where, what
// is wrong and the fix. It never quotes a value, which may be a secret.
func Load(path string, environ []string) (*Config, error) {
	l := &loader{config: &Config{File: path}, env: map[string]string{}, origins: map[string]string{}}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		l.env[name] = value
	}
	root := setting{value: reflect.ValueOf(l.config).Elem()}
	root.setDefaults()
	for _, step := range []func(setting) error{l.readFile, l.readVariables, l.checkComplete} {
		if err := step(root); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(l.findPaths(), l.findZone()); err != nil {
		return nil, err
	}
	for i := range l.config.Calendars {
		calendar := &l.config.Calendars[i]
		moveLogin(&calendar.URL, &calendar.Username, &calendar.Password)
	}
	moveLogin(&l.config.Mail.URL, &l.config.Mail.Username, &l.config.Mail.Password)
	return l.config, nil
}

type loader struct {
	config  *Config
	env     map[string]string
	origins map[string]string // for each path that was given, the file and line or the variable
}

// speaker writes in the locale that has been read so far.
func (l *loader) speaker() *i18n.Printer { return i18n.For(l.config.Locale) }

// refuse words a fault as the error that Load returns.
func (l *loader) refuse(where, key string, problem error) error {
	p := l.speaker()
	if key == "" {
		return errors.New(p.Say("config.problem", "Where", where, "Problem", p.Explain(problem)))
	}
	return errors.New(p.Say("config.problem_with_key", "Where", where, "Key", key, "Problem", p.Explain(problem)))
}

// assign gives a scalar setting the value that was written at where. Blank text leaves it as it is.
func (l *loader) assign(s setting, text, where string) error {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if err := s.parse(text); err != nil {
		return l.refuse(where, s.path, err)
	}
	secret, private := s.value.Interface().(Secret)
	if private {
		text = secret.Reveal() // as it is kept, and so as it would be logged
	}
	for _, part := range secretsIn(text, private) {
		l.config.secrets = append(l.config.secrets, NewSecret(part))
	}
	l.noteOrigin(s, where)
	return nil
}

// noteOrigin records where s was given, and the sections around it if they are new.
func (l *loader) noteOrigin(s setting, where string) {
	l.origins[s.path] = where
	for _, section := range s.within {
		if l.origins[section] == "" {
			l.origins[section] = where
		}
	}
}

func (l *loader) findZone() error {
	if l.config.Timezone == nil {
		l.config.Timezone, l.config.ZoneIsMachines = machineZone(l.env, "/etc"), true
	}
	if l.config.Timezone == nil {
		return errors.New(l.speaker().Say("config.no_zone"))
	}
	return nil
}

// cause drops the operation and path from a file error, which the sentence around it gives.
func cause(err error) string {
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		return pathError.Err.Error()
	}
	return err.Error()
}
