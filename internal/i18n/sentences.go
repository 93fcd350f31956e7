package i18n

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// sentences is as much of one locale's catalogue as has been needed. All of it would take
// nearly 1 MiB, so an area is read when it is first used, and so is an entry made ready.
type sentences struct {
	locale string

	mu        sync.Mutex
	unused    map[string]map[string]*goi18n.Message // by area, then id
	bundle    *goi18n.Bundle
	localizer *goi18n.Localizer
}

func newSentences(locale string) *sentences {
	bundle := goi18n.NewBundle(language.MustParse(locale))
	return &sentences{
		locale: locale, unused: map[string]map[string]*goi18n.Message{}, bundle: bundle, localizer: goi18n.NewLocalizer(bundle, locale),
	}
}

// localize returns "" if the locale lacks the entry.
func (s *sentences) localize(request *goi18n.LocalizeConfig) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	area, _, _ := strings.Cut(request.MessageID, ".")
	if s.unused[area] == nil {
		s.read(area)
	}
	if message := s.unused[area][request.MessageID]; message != nil {
		s.bundle.MustAddMessages(language.MustParse(s.locale), message)
		delete(s.unused[area], message.ID)
	}
	sentence, _ := s.localizer.Localize(request) // an entry without plural forms, given a Count, yields its text and an error
	return sentence
}

func (s *sentences) read(area string) {
	messages, err := readCatalogue(s.locale, area)
	if err != nil {
		return // the files are compiled in, and the tests read them all
	}
	s.unused[area] = make(map[string]*goi18n.Message, len(messages))
	for _, message := range messages {
		s.unused[area][message.ID] = message
	}
}

// readCatalogue reads the files of the areas that match a pattern.
func readCatalogue(locale, areas string) ([]*goi18n.Message, error) {
	files, err := fs.Glob(catalogues, "locales/"+locale+"/"+areas+".yaml")
	if err != nil {
		return nil, err
	}
	var all []*goi18n.Message
	for _, file := range files {
		text, err := catalogues.ReadFile(file)
		if err != nil {
			return nil, err
		}
		messages, err := goi18n.ParseMessageBytes(text, yaml.Unmarshal)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		all = append(all, messages...)
	}
	return all, nil
}
