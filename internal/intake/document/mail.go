package document

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jhillyerd/enmime/v2"

	"pencil/internal/fault"
	"pencil/internal/finding"
)

// OwnWords returns what the sender of a mail wrote themselves, without quoted history
// and signature, and whether they forwarded or attached anything. The error is a fault.
func OwnWords(raw []byte) (own string, hasOutside bool, err error) {
	if err := CheckSize(finding.File{Data: raw}); err != nil {
		return "", false, err
	}
	o := &opener{Options: Options{Now: time.Now()}}
	m, err := o.parseMail(part{Blob: Blob{Data: raw, Written: o.Now}})
	if err != nil {
		return "", false, err
	}
	if err := o.spend(len(m.text)); err != nil {
		return "", false, err
	}
	passages, err := o.unfold(m.Passage, splitLines(m.text, 0))
	attached := slices.ContainsFunc(m.attached, func(p part) bool { return !p.Decoration })
	if m.Forward() && len(passages) == 1 && !attached { // there is no telling where the forward starts
		return "", true, err
	}
	var text strings.Builder
	for _, line := range passages[0].Lines {
		text.WriteString(line.Text + "\n")
	}
	return strings.TrimSpace(text.String()), len(passages) > 1 || attached || len(o.LinkedData) > 0, err
}

// letter is a mail, decoded.
type letter struct {
	Passage
	text     string
	layout   layout
	attached []part
}

func (o *opener) openMail(p part) error {
	if p.depth > maxNesting {
		return overLimit{fault.New(fault.TooMuch, "intake.too_deep", "Limit", maxNesting)}
	}
	m, err := o.parseMail(p)
	if err != nil {
		return err
	}
	o.Title = cmp.Or(o.Title, bareSubject(m.Subject))
	if err := o.addText(m.Passage, m.text, m.layout); err != nil {
		return err
	}
	written := m.Written
	if last := len(o.Passages) - 1; last >= 0 && o.Passages[last].Mail == m.Mail {
		written = o.Passages[last].Written // a forward brings the original's attachments
	}
	for _, attachment := range m.attached {
		attachment.Written = written
		if err := o.open(attachment); err != nil {
			return err
		}
	}
	return nil
}

func (o *opener) parseMail(p part) (m letter, err error) {
	parser := enmime.NewParser(enmime.DisableTextConversion(true), enmime.DisableCharacterDetection(true),
		enmime.MaxMIMEParts(max(maxParts-o.parts, 1)), enmime.MaxStoredPartErrors(1), enmime.SkipMalformedParts(true))
	envelope, err := parser.ReadEnvelope(bytes.NewReader(p.Data))
	if _, crowded := errors.AsType[*enmime.TooManyPartsError](err); crowded {
		return m, overLimit{fault.New(fault.TooMuch, "intake.too_many_parts", "Limit", maxParts)}
	} else if err != nil {
		return m, p.refuse("intake.broken_mail")
	}
	o.mails++
	m.Passage = Passage{Part: p.Part, Subject: tidy(envelope.GetHeader("Subject")), Written: p.Written, Mail: o.mails}
	if sent, err := envelope.Date(); err == nil && sent.Before(o.Now) {
		m.Written = sent.In(o.Now.Location())
	}
	return m, o.gather(&m, envelope.Root, p.depth+1, envelope.HTML)
}

// gather walks a mail's parts. Apple Mail cuts a body in pieces around its attachments, so each piece counts.
func (o *opener) gather(m *letter, node *enmime.Part, depth int, layoutHTML string) error {
	o.parts++
	p := part{Blob: Blob{Part: cmp.Or(tidy(node.FileName), m.Part), Data: node.Content, Written: m.Written, Mail: m.Mail}, depth: depth}
	p.Decoration = node.ContentID != "" && strings.Contains(layoutHTML, "cid:"+node.ContentID)
	disposition := strings.ToLower(node.Header.Get("Content-Disposition")) // the library reads it only beside a type
	inBody := node.FileName == "" && (disposition == "" || disposition == "inline")
	switch {
	case node.FirstChild != nil:
		for _, child := range worthReading(node) {
			if err := o.gather(m, child, depth, layoutHTML); err != nil {
				return err
			}
		}
	case inBody && node.ContentType == "text/html":
		text, err := o.fromHTML(p)
		m.text, m.layout = m.text+text, whole
		return err
	case inBody && (node.ContentType == "text/plain" || node.ContentType == "") && textKind(node.Content) != kindCalendar:
		m.text += string(node.Content) + "\n"
	case !isEnvelopeMatter(node.ContentType) && len(node.Content) > 0:
		m.attached = append(m.attached, p)
	}
	return nil
}

// worthReading lists a part's children. Of alternatives it drops plain text that also
// comes as HTML, which alone has the tables and the structured data.
func worthReading(node *enmime.Part) (children []*enmime.Part) {
	hasHTML := node.ContentType == "multipart/alternative" && node.DepthMatchFirst(func(p *enmime.Part) bool {
		return p.ContentType == "text/html" && len(bytes.TrimSpace(p.Content)) > 0
	}) != nil
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		if !hasHTML || child.ContentType != "text/plain" {
			children = append(children, child)
		}
	}
	return children
}

// isEnvelopeMatter reports whether a part is for mail programs, not for readers.
func isEnvelopeMatter(contentType string) bool {
	return strings.HasSuffix(contentType, "-signature") || strings.HasSuffix(contentType, "vcard") ||
		slices.Contains([]string{"application/pgp-keys", "text/x-amp-html", "text/watch-html", "message/delivery-status"}, contentType)
}
