package extract

import (
	"slices"
	"strings"

	"pencil/internal/when"
)

// isOpeningHours reports whether text is small print such as "Open Monday to Friday, 7am to 6pm".
func isOpeningHours(text string, read when.Result) bool {
	const hours vocabulary = " open opens hours available office reception "
	return hours.in(text) && (strings.Contains(read.Rule, "DAILY") || strings.Contains(read.Rule, "MO,TU"))
}

// isSmallPrint reports whether a date is only that of a piece of paperwork, or the end of an offer.
// "Invoice due" and "Passport expires" are neither.
func isSmallPrint(title, text string) bool {
	const (
		papers vocabulary = " invoice receipt statement order ref reference account quotation "
		labels vocabulary = " date no number id your our of "
	)
	saysMore := func(word string) bool { return !papers.has(word) && !labels.has(word) && !hasDigit(word) }
	return papers.in(title) && !slices.ContainsFunc(words(title), saysMore) || patterns().offerEnds.MatchString(text)
}
