package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/household"
	"pencil/internal/intake/extract"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/store"
)

// maxName bounds what a source is called, in characters.
const maxName = 100

// take puts a reading's drafts to the planner, but for those that an earlier attempt has, and returns their findings.
func (j *job) take(tx *store.Tx, reading extract.Reading) (fresh []finding.Finding, err error) {
	name := []rune(strings.Join(strings.Fields(cmp.Or(reading.Title, j.source.Name)), " "))
	j.source.Name, j.source.Past, j.source.Notes = string(name[:min(len(name), maxName)]), reading.Past, nil
	for _, note := range reading.Notes {
		j.source.Notes = append(j.source.Notes, finding.Note(note))
	}
	earlier, err := tx.Findings(j.source.ID)
	if err != nil {
		return nil, err
	}
	from := outside(j.source, planner.Actor{Member: j.source.Member, Source: j.source.Via}, earlier)
	from.Says = reading.Drafts
	for _, draft := range reading.Drafts {
		if slices.ContainsFunc(earlier, func(f finding.Finding) bool { return isSame(f.Draft, draft) }) {
			continue
		}
		f, err := j.opts.Planner.Take(tx, from, draft)
		f.Index = len(earlier) + len(fresh)
		if err = cmp.Or(err, tx.SaveFinding(j.source.ID, f)); err != nil {
			return nil, err
		}
		if fresh = append(fresh, f); f.Outcome == finding.Pencilled {
			from.Made = append(from.Made, f.Event)
		}
	}
	return fresh, nil
}

func outside(source finding.Source, actor planner.Actor, findings []finding.Finding) planner.Outside {
	from := planner.Outside{Actor: actor, Origin: source.Name}
	for _, f := range findings {
		if f.Outcome == finding.Pencilled {
			from.Made = append(from.Made, f.Event)
		}
	}
	return from
}

func isSame(a, b finding.Draft) bool {
	return a.Intent == b.Intent && a.Where == b.Where && a.Quote == b.Quote && a.UID == b.UID && a.Occurrence == b.Occurrence &&
		a.Details.Title == b.Details.Title && a.Details.Span.Equal(b.Details.Span)
}

// tell shows a source to those whom it concerns: one event as its card, and anything else as a list.
// Whoever sent it always gets an answer, but a school's mail with no news disturbs nobody.
func (j *job) tell(tx *store.Tx, fresh []finding.Finding) error {
	posted, err := redrawLists(tx, j.source.ID)
	if err != nil {
		return err
	}
	news := slices.ContainsFunc(fresh, finding.Finding.News) || len(j.source.Notes) > 0 && j.source.Stage == finding.Done
	if !news && (posted > 0 || j.source.Member == 0) {
		return nil
	}
	places, err := audience(tx, j.source)
	for _, place := range places {
		if posted == 0 && j.isOneCard(fresh) {
			err = cmp.Or(err, tx.QueueCard(place, fresh[0].Event, fresh[0].Occurrence, j.source.Member))
			continue
		}
		row := outbox.Row{Kind: finding.Listed, Place: place, MergeKey: fmt.Sprintf("found:%d:%d", j.source.ID, place.Chat)}
		err = cmp.Or(err, tx.Enqueue(row.With(finding.Page{Source: j.source.ID})))
	}
	return err
}

func (j *job) isOneCard(fresh []finding.Finding) bool {
	return len(fresh) == 1 && fresh[0].Index == 0 && len(j.source.Notes) == 0 && j.source.Waiting == nil &&
		(fresh[0].Outcome == finding.Pencilled || fresh[0].Outcome == finding.Changed)
}

// audience returns the chats where a source is shown. An upload is answered in the dashboard alone.
func audience(tx *store.Tx, source finding.Source) (places []outbox.Place, err error) {
	switch {
	case source.Place.Chat != 0:
		return []outbox.Place{source.Place}, nil
	case source.Via == event.FromWeb:
		return nil, nil
	}
	home, err := household.Load(tx)
	if sender, _ := home.Member(source.Member); sender.InReach() || err != nil {
		return []outbox.Place{{Chat: sender.TelegramID}}, err
	}
	for _, m := range home.Members {
		if m.Role.Edits() && m.InReach() {
			places = append(places, outbox.Place{Chat: m.TelegramID})
		}
	}
	groups, err := tx.Groups()
	if len(places) == 0 && len(groups) > 0 {
		places = append(places, outbox.Place{Chat: groups[0]})
	}
	return places, err
}

// redrawLists brings a source's lists up to date in every chat, and returns how many there are.
func redrawLists(tx *store.Tx, id finding.SourceID) (int, error) {
	lists, err := tx.ListsOf(id)
	return len(lists), cmp.Or(err, Redraw(tx, lists...))
}

// Redraw queues an edit of each list.
func Redraw(tx *store.Tx, lists ...finding.PostedList) (err error) {
	for _, list := range lists {
		key := fmt.Sprintf("found-edit:%d:%d", list.Chat, list.Message)
		err = cmp.Or(err, tx.Enqueue(outbox.Row{Kind: finding.Listed, Place: list.Place, Message: list.Message, MergeKey: key}.With(list.Page)))
	}
	return err
}
