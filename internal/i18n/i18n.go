// Package i18n holds every sentence that a person reads, and writes dates the
// way each locale does.
//
// The catalogues are locales/<locale>/<area>.yaml. They are plain text, and
// whoever sends a sentence escapes it. An entry is a text/template, or a map of
// plural forms ("one", "other") that the argument Count chooses between.
// en-GB holds only what differs from en-US.
package i18n

import (
	"embed"
	"strings"
	"sync"
	"time"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"pencil/internal/fault"
)

//go:embed locales
var catalogues embed.FS

// printers lists the locales. The first is the default, and supplies what another lacks.
var printers = []*Printer{newPrinter("en-US"), newPrinter("en-GB"), newPrinter("zh-CN")}

// Printer writes for readers of one locale. It is safe for concurrent use.
type Printer struct {
	locale    string
	sentences func() *sentences
}

func newPrinter(locale string) *Printer {
	return &Printer{locale: locale, sentences: sync.OnceValue(func() *sentences { return newSentences(locale) })}
}

// Locales lists the locales that have a catalogue, the default first.
func Locales() []string {
	locales := make([]string, len(printers))
	for i, p := range printers {
		locales[i] = p.locale
	}
	return locales
}

// For returns the printer closest to a language tag or an Accept-Language
// header, or the default when none is close.
func For(locale string) *Printer {
	p, _ := Match(locale)
	return p
}

// Match is For, and also reports whether Pencil speaks the language at all.
func Match(locale string) (*Printer, bool) {
	for _, p := range printers {
		if p.locale == locale {
			return p, true
		}
	}
	wanted, _, _ := language.ParseAcceptLanguage(locale) // a malformed tag wants nothing
	for _, tag := range wanted {
		// The matcher alone would also offer English for Welsh or Hindi.
		_, index, _ := matcher().Match(tag)
		if base, _ := tag.Base(); strings.HasPrefix(printers[index].locale, base.String()+"-") {
			return printers[index], true
		}
	}
	return printers[0], false
}

// IsTag reports whether text is one language tag, such as "de-CH", whether or not Pencil speaks it.
func IsTag(text string) bool {
	const longest = 35 // RFC 5646, section 4.4.1
	_, err := language.Parse(text)
	return err == nil && len(text) <= longest
}

var matcher = sync.OnceValue(func() language.Matcher {
	tags := make([]language.Tag, len(printers))
	for i, p := range printers {
		tags[i] = language.MustParse(p.locale)
	}
	return language.NewMatcher(tags)
})

// Locale is the printer's entry in Locales.
func (p *Printer) Locale() string { return p.locale }

// Say returns the catalogue's sentence id, filled in from alternating names and
// values. An int named Count picks the plural form. A []string is written as by
// List and a time.Duration as "1 hour 30 minutes"; dates need a zone, so callers format
// them. An id that no catalogue has comes back as it is.
func (p *Printer) Say(id string, namesAndValues ...any) string {
	data := make(map[string]any, len(namesAndValues)/2)
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		name, _ := namesAndValues[i].(string)
		data[name] = p.argument(namesAndValues[i+1])
	}
	request := &goi18n.LocalizeConfig{MessageID: id, TemplateData: data, PluralCount: data["Count"]}
	for _, source := range []*Printer{p, printers[0]} {
		if sentence := source.sentences().localize(request); sentence != "" {
			return sentence
		}
	}
	return id
}

func (p *Printer) argument(value any) any {
	switch value := value.(type) {
	case []string:
		return p.List(value)
	case time.Duration:
		return p.length(value)
	default:
		return value
	}
}

// Explain returns a refusal's own sentence. Any other error gets a general
// one, since its text is for the log.
func (p *Printer) Explain(err error) string {
	if refusal := fault.As(err); refusal != nil {
		return p.Say(refusal.ID, refusal.Args...)
	}
	return p.Say("common.failed")
}

// List joins names: "Alex, Sam and Mia".
func (p *Printer) List(names []string) string {
	if len(names) == 0 {
		return ""
	}
	list, last := names[0], len(names)-1
	if last == 0 {
		return list
	}
	for _, name := range names[1:last] {
		list = p.Say("common.list_next", "List", list, "Name", name)
	}
	return p.Say("common.list_last", "List", list, "Name", names[last])
}
