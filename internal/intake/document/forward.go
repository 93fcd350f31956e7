package document

import (
	"net/mail"
	"slices"
	"strings"
	"time"

	"pencil/internal/fault"
	"pencil/internal/when"
)

// unfold cuts text into the words of its sender and of each mail forwarded in it, outermost
// first and never none. It drops quoted history and signatures.
func (o *opener) unfold(p Passage, lines []Line) (passages []Passage, err error) {
	for len(passages) <= maxNesting {
		at, h := nextHeader(lines)
		p.Lines = o.withoutSignature(withoutQuotes(lines[:at]), p.Mail > 0 || len(passages) > 0)
		passages = append(passages, p)
		if at == len(lines) || !h.announced && hasPrefix(p.Subject, replyPrefixes) {
			return passages, nil
		}
		if sent, known := o.sentAt(h.date, p.Written); known {
			p.Written = sent
		}
		p.Subject, lines = h.subject, lines[h.next:]
		if h.quoted {
			lines = dequoted(lines)
		}
	}
	return passages, overLimit{fault.New(fault.TooMuch, "intake.too_deep", "Limit", maxNesting)}
}

// header is the few fields that a mail program shows above a mail that it includes.
type header struct {
	date, subject string
	announced     bool // a line above says that it is a forward; Outlook's replies look like its forwards
	quoted        bool // the mail is quoted with ">", as Apple Mail does
	next          int  // the line after it
}

var (
	forwardMarks  = []string{"forwarded message", "begin forwarded message", "转发的邮件", "转发邮件", "下面是被转发的邮件"}
	originalMarks = []string{"original message", "原始邮件"}
)

// nextHeader finds where the first included mail starts, or returns the number of lines.
func nextHeader(lines []Line) (at int, h header) {
	for i, line := range lines {
		mark := markOf(line.Text)
		announced, first := slices.Contains(forwardMarks, mark), i
		if announced || slices.Contains(originalMarks, mark) {
			for first++; first < len(lines) && unquoted(lines[first].Text) == ""; {
				first++
			}
		}
		h, complete := readHeader(lines, first)
		if !complete && !announced {
			continue
		}
		h.announced, h.next, h.quoted = announced, max(h.next, first), first < len(lines) && isQuoted(lines[first].Text)
		if !isQuoted(line.Text) || announced && !isAfterAttribution(lines[:i]) {
			if i > 0 && strings.HasPrefix(lines[i-1].Text, "___") { // Outlook's rule
				i--
			}
			return i, h
		}
	}
	return len(lines), h
}

// markOf returns the words of a short line such as "--- Forwarded message ---".
func markOf(text string) string {
	if len(text) > 80 {
		return ""
	}
	return strings.ToLower(strings.Trim(text, ">-_:： *"))
}

// isAfterAttribution reports whether lines end inside the history of a reply.
func isAfterAttribution(lines []Line) bool {
	for _, line := range slices.Backward(lines[max(len(lines)-maxHistoryLines, 0):]) {
		if line.Text != "" && !isQuoted(line.Text) {
			return isAttribution(line.Text)
		}
	}
	return len(lines) > maxHistoryLines
}

const (
	maxHeaderLines  = 30  // it allows for a long list of recipients
	maxHistoryLines = 200 // so many quoted lines in a row are history, whatever came before
)

func readHeader(lines []Line, first int) (h header, complete bool) {
	var from, last string
	for i := first; i < min(len(lines), first+maxHeaderLines); i++ {
		text := unquoted(lines[i].Text)
		name, value := fieldOf(text)
		if name == "" && (last != "to" || !strings.Contains(text, "@")) {
			break
		}
		switch name {
		case "from":
			from = value
		case "date":
			h.date = value
		case "subject":
			h.subject = value
		case "":
			name = last
		}
		h.next, last = i+1, name
	}
	return h, from != "" && h.date != "" && (h.subject != "" || strings.Contains(from, "@"))
}

// fieldOf reads a line such as "*From:* Ada", and gives its name as one of four.
func fieldOf(text string) (name, value string) {
	at := strings.IndexAny(text, ":：")
	if at < 0 || at > len("> > *Attachments*") {
		return "", ""
	}
	value = strings.TrimLeft(text[at:], ":：* \t")
	switch strings.ToLower(strings.Trim(text[:at], ">* \t")) {
	case "from", "发件人":
		return "from", value
	case "date", "sent", "日期", "发送时间":
		return "date", value
	case "subject", "主题":
		return "subject", value
	case "to", "cc", "bcc", "reply-to", "importance", "attachments", "收件人", "抄送":
		return "to", value
	}
	return "", ""
}

// sentAt reads the date in a header, which must come before the mail that includes it.
func (o *opener) sentAt(text string, before time.Time) (time.Time, bool) {
	sent, err := mail.ParseDate(text)
	for words := strings.Fields(text); err != nil && len(words) > 0 && len(words) < 16; words = words[:len(words)-1] {
		var read when.Result // a zone or a time that is not understood is dropped from the end
		if read, err = when.Find(strings.Join(words, " "), when.Options{Now: before, Locale: o.Locale, Past: true}); err == nil {
			sent, _ = read.Span.In(before.Location())
		}
	}
	return sent.In(before.Location()), err == nil && sent.Before(before.AddDate(0, 0, 1))
}
