package document

import "strings"

var (
	replyPrefixes   = []string{"re:", "aw:", "sv:", "回复:", "回复：", "答复:", "答复："}
	forwardPrefixes = []string{"fwd:", "fw:", "wg:", "转发:", "转发："}
)

func hasPrefix(text string, prefixes []string) bool { return prefixOf(text, prefixes) != "" }

func prefixOf(text string, prefixes []string) string {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return text[:len(prefix)]
		}
	}
	return ""
}

func bareSubject(subject string) string {
	for {
		prefix := prefixOf(subject, replyPrefixes) + prefixOf(subject, forwardPrefixes)
		if prefix == "" {
			return subject
		}
		subject = strings.TrimSpace(subject[len(prefix):])
	}
}

// Topic is the passage's subject without "Fwd:" or "Re:".
func (p Passage) Topic() string { return bareSubject(p.Subject) }

// Reply reports whether the passage answers an earlier mail, whose subject it only repeats.
func (p Passage) Reply() bool { return hasPrefix(p.Subject, replyPrefixes) }

// Forward reports whether the passage is a note above a forward, whose subject it only repeats.
func (p Passage) Forward() bool { return hasPrefix(p.Subject, forwardPrefixes) }
