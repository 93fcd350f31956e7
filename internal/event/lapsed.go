package event

import "slices"

// Unanswered returns the expired offer that a card at an occurrence shows, or nil.
// Of several it is the latest, and one for exactly those dates before any other.
func (e Event) Unanswered(at Occurrence) *Offer {
	if e.Expired {
		return e.Dropped
	}
	if i := e.lapsedAt(at); i >= 0 {
		return &e.Lapsed[i]
	}
	return nil
}

// AllUnanswered lists the offers that expired and that nothing has settled since.
func (e Event) AllUnanswered() []Offer {
	if e.Expired {
		return []Offer{*e.Dropped}
	}
	return e.Lapsed
}

func (e Event) lapsedAt(at Occurrence) int {
	found := -1
	for i, o := range slices.Backward(e.Lapsed) {
		if o.ShownAt() == at {
			return i
		}
		if found < 0 && o.Concerns(at) {
			found = i
		}
	}
	return found
}

// AnsweredBy reports whether the facts now agreed for its date have changed in what the offer was about.
func (o Offer) AnsweredBy(agreed Facts) bool {
	return slices.Contains(differences(o.Was, agreed), o.question())
}

// Replaces reports whether the offer puts the question of an earlier one afresh, for all of its dates.
func (o Offer) Replaces(earlier Offer) bool {
	return o.question() == earlier.question() && o.Concerns(earlier.Occurrence) && (o.Scope != One || earlier.Scope == One)
}

// question is what an offer is chiefly about.
type question int

// The questions, the weightiest first.
const (
	whoGoes question = iota
	whetherAndWhen
	where
	forWhom
	whatName
)

func (o Offer) question() question {
	switch {
	case o.Asks:
		return whoGoes
	case o.Removes || o.Series != nil:
		return whetherAndWhen
	default:
		return slices.Min(append(differences(o.Was, o.Facts), whatName))
	}
}

func differences(a, b Facts) (differ []question) {
	for q, differs := range []bool{
		whoGoes:        a.People.Responsible != b.People.Responsible,
		whetherAndWhen: !a.Span.Equal(b.Span),
		where:          a.Location != b.Location,
		forWhom:        !slices.Equal(a.People.For, b.People.For),
		whatName:       a.Title != b.Title,
	} {
		if differs {
			differ = append(differ, question(q))
		}
	}
	return differ
}
