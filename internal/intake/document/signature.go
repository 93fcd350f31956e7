package document

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"pencil/internal/when"
)

var (
	signOffs = []string{
		"regards", "kind regards", "best regards", "warm regards", "warmest regards", "best wishes", "with best wishes", "all the best",
		"best", "warmly", "sincerely", "yours sincerely", "yours faithfully", "sincerely yours", "yours", "cheers",
		"thanks", "many thanks", "thank you", "with thanks", "此致", "敬礼",
	}
	deviceLines = []string{"sent from my ", "get outlook for ", "sent from outlook", "sent from yahoo", "发自我的"}
	postscripts = []string{
		"p.s", "ps ", "ps:", "ps.", "ps,", "ps-", "pps", "n.b", "nb:",
		"dates", "diary", "key dates", "important dates", "upcoming", "coming up", "reminder",
	}
)

// signatureLines is the most that a signature has, with its address and small print.
const signatureLines = 12

// withoutSignature drops the sender's signature. A postscript, or news with a date, below it stays.
func (o *opener) withoutSignature(lines []Line, inMail bool) (kept []Line) {
	for i := 0; i < len(lines); i++ {
		text := lines[i].Text
		switch {
		case text == "--" && inMail && hasText(lines[i+1:min(i+2, len(lines))]):
			end := slices.IndexFunc(lines[i:], func(l Line) bool { return hasPrefix(l.Text, postscripts) })
			if end < 0 {
				return kept
			}
			i += end - 1
			kept = append(kept, Line{})
		case hasPrefix(text, deviceLines):
		case text == "--" && inMail, // set apart, it may be only a rule between two articles
			len(text) < 20 && slices.Contains(signOffs, strings.ToLower(strings.TrimRight(text, ",.!， "))) && hasText(kept):
			i += o.signatureLength(lines[i+1:], inMail)
			kept = append(kept, Line{})
		default:
			kept = append(kept, lines[i])
		}
	}
	return kept
}

func hasText(lines []Line) bool {
	return slices.ContainsFunc(lines, func(l Line) bool { return l.Text != "" })
}

// signatureLength counts the lines after a sign-off that are its signature.
// On paper, and when much follows, the letter goes on, and only the first block is.
// A date in that block is a banner's, unless it stands in a sentence.
func (o *opener) signatureLength(rest []Line, inMail bool) int {
	filled, block, paragraph := 0, 0, 0
	for i, line := range rest {
		switch {
		case hasPrefix(line.Text, postscripts):
			return i
		case line.Text != "" && filled == 0 && !couldBeName(line.Text):
			return 0
		case block > 0 && o.namesDay(line.Text):
			return paragraph
		case (endsSentence(line.Text) || isProse(line.Text)) && o.namesDay(line.Text):
			return i
		case line.Text != "":
			filled++
		case filled > 0:
			block, paragraph = cmp.Or(block, i), i
		}
		if filled > signatureLines || !inMail && block > 0 {
			return block
		}
	}
	return len(rest)
}

func couldBeName(text string) bool {
	return len(strings.Fields(text)) <= 6 && (!hasDigit(text) || !when.Mentions(text))
}

// namesDay reports whether a line may give a date, as "Monday to Friday, 8 to 4" does not.
func (o *opener) namesDay(text string) bool {
	read, err := when.Find(text, when.Options{Now: o.Now, Locale: o.Locale, Past: true})
	if err != nil {
		return !when.IsNoDate(err) && hasDigit(text)
	}
	return read.HasDay && read.Rule == "" && (!read.HasEnd || hasDigit(read.Phrase))
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }
