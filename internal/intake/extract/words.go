package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The most characters that a draft keeps.
const (
	maxField     = 200 // of a title or a place
	maxQuote     = 300
	maxNotesText = 1000
)

// cut shortens text to a number of characters.
func cut(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// clip is cut for one line.
func clip(text string, limit int) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return cut(strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), blank), " "), limit)
}

// words returns the runs of letters and of digits in lower case. Each Chinese character is one.
func words(text string) (list []string) {
	text = strings.ToLower(text)
	start, class := 0, 0
	for i, r := range text + " " {
		next := 0
		switch {
		case unicode.IsDigit(r):
			next = 1
		case r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r):
			next = 3 + i
		case unicode.IsLetter(r):
			next = 2
		}
		if next != class {
			if class != 0 {
				list = append(list, text[start:i])
			}
			start, class = i, next
		}
	}
	return list
}

// vocabulary is words parted by spaces, with one at each end.
type vocabulary string

func (v vocabulary) has(word string) bool { return strings.Contains(string(v), " "+word+" ") }

func (v vocabulary) in(text string) bool { return slices.ContainsFunc(words(text), v.has) }

const (
	// proseWords are in sentences, greetings and small print, and not in the names of events.
	proseWords vocabulary = " is are was were be been will would shall should could can has have had do does did not i we you he she it they" +
		" us me there that which who if when because please thanks thank dear hi hello hey happy see hope enjoy sorry ll re ve" +
		" sent posted updated published printed issued dated received copyright unsubscribe hours ignore "
	// headingWords make up headings such as "Dates for your diary", which name no event.
	headingWords vocabulary = " date dates for your the diary key important upcoming coming up" +
		" events event calendar term spring summer autumn" +
		" winter fall this next week month reminder reminders details save what s on when time times a note notes and of from to at" +
		" newsletter news update schedule fyi tbc start starts end ends p ps nb open opens "
	pastWords   vocabulary = " was were had took went enjoyed came visited won thank thanks last "
	futureWords vocabulary = " will is are please next going ll forward remember due "
	doubtWords  vocabulary = " if unless not never might whether should could case t "
	moveWords   vocabulary = " moved moving move moves rescheduled reschedule postponed changed change" +
		" instead now forward pushed switched 改 推 延 "
	cancelWords   vocabulary = " cancelled canceled cancel cancelling canceling cancellation postponed 消 "
	weekdayWords  vocabulary = " monday tuesday wednesday thursday friday saturday sunday "
	monthWords    vocabulary = " january february march april may june july august september october november december "
	connectors    vocabulary = " on at the of from by to until and between in st nd rd th s 00 "
	abbreviations vocabulary = " mr mrs ms dr st no vs mon tue tues wed thu thur thurs fri sat sun" +
		" jan feb mar apr jun jul aug sep sept oct nov dec "
)

// callsOff reports whether text may tell of a cancellation, as a reminder's "reply C to cancel" does not.
func callsOff(text string) bool {
	const ways vocabulary = " reply call text ring phone click tap "
	if ways.in(text) {
		return slices.ContainsFunc(words(text), func(word string) bool { return word != "cancel" && cancelWords.has(word) }) ||
			cancelWords.in(text) && slices.Contains(words(text), "we")
	}
	return cancelWords.in(text)
}

const (
	maxTitleWords = 14
	// maxSentence is the most bytes read as one sentence. Text that never ends one is cut at spaces.
	maxSentence = 800
	separators  = " \t:：,，;-–—|·•*●▪◦@"
)

// isName reports whether text could be what an event is called.
func isName(text string) bool {
	list := words(text)
	limit := maxTitleWords
	if len(text) > 2*utf8.RuneCountInString(text) { // Chinese
		limit *= 2
	}
	return len(list) <= limit && !slices.ContainsFunc(list, proseWords.has) &&
		!strings.ContainsAny(text, "?？") && !strings.Contains(text, "://") &&
		strings.ContainsFunc(text, unicode.IsLetter) && slices.ContainsFunc(list, func(word string) bool { return !headingWords.has(word) })
}

// asTitle trims a name, and gives it a capital.
func asTitle(text string) string {
	text = strings.TrimRight(strings.Trim(text, separators+"_#"), separators+".!。！(（")
	for _, opener := range []string{
		"and ", "also ", "reminder:", "save the date:", "this year's ", "this year’s ", "the ", "our ", "your ", "a ", "an ",
	} {
		if len(text) > len(opener) && strings.EqualFold(text[:len(opener)], opener) {
			text = strings.TrimSpace(text[len(opener):])
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// withoutBullet drops the mark or the number that opens an item of a list.
func withoutBullet(text string) string {
	if number, rest, found := strings.Cut(text, " "); found && len(number) <= 3 && strings.Trim(number, "0123456789") == ")" {
		return rest
	}
	return strings.TrimLeftFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`"“'‘([`, r)
	})
}

// sentences cuts a line where a sentence ends, and at semicolons.
func sentences(text string) (list []string) {
	start := 0
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		if r == utf8.RuneError {
			continue
		}
		if strings.ContainsRune("。！？；", r) || i-start > maxSentence && (r == ' ' || i-start > 2*maxSentence) ||
			strings.ContainsRune(".!?;", r) && endsAt(text[start:i], r, text[end:]) {
			list, start = append(list, strings.TrimSpace(text[start:end])), end
		}
	}
	if rest := strings.TrimSpace(text[start:]); rest != "" {
		list = append(list, rest)
	}
	return list
}

func endsAt(before string, mark rune, after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
	last := strings.ToLower(before[strings.LastIndexAny(before, " .(")+1:])
	switch {
	case !strings.HasPrefix(after, " "):
		return false
	case mark != '.':
		return true
	case last == "m": // of "p.m."
		following, _, _ := strings.Cut(after[1:], " ")
		return unicode.IsUpper(next) && !weekdayWords.in(following) && strings.ToUpper(following) != following
	}
	initial := len(last) == 1 && !unicode.IsDigit(rune(last[0]))
	return !unicode.IsLower(next) && !abbreviations.has(last) && !initial
}
