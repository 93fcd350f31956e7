package calendar

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/event"
	"pencil/internal/ics"
	"pencil/store"
)

// A calendar app makes a "this and following" edit in two writes: it ends the
// series, and adds a new one. They may reach Pencil in either order and in
// different pulls, so each looks for the other.
const (
	longestBetweenHalves = 24 * time.Hour
	furthestMove         = 31 * 24 * time.Hour // from the first date cut off to the new series' first
	maxWaitingCuts       = 20
	cutsSetting          = "calendar.cuts"
)

// cut is the end that a calendar app put to a series.
type cut struct {
	Series   event.ID           `json:"series"`
	Calendar calsync.CalendarID `json:"calendar"`
	At       time.Time          `json:"at"`
	Dates    event.Details      `json:"dates"`   // those that it lost, with their people
	Related  []string           `json:"related"` // the series' UID, and those that it is related to
	Byline   string             `json:"byline"`
}

// fit says how well a new object answers to a cut.
type fit struct {
	signs int
	move  time.Duration
}

// enoughSigns is a relation, or any two of: the same title, the same byline, and repetition.
const enoughSigns = 2

func (f fit) beats(other fit) bool {
	return f.signs >= enoughSigns && f.move <= furthestMove && cmp.Or(f.signs-other.signs, cmp.Compare(other.move, f.move)) > 0
}

func (c cut) fit(link calsync.Link, entry ics.Entry) fit {
	f := fit{move: entry.Details.Span.Start.Sub(c.Dates.Span.Start).Abs()}
	switch {
	case link.Calendar != c.Calendar:
		return f
	case slices.ContainsFunc(entry.Related, func(uid string) bool { return slices.Contains(c.Related, uid) }):
		f.signs = enoughSigns
	case entry.Byline != "" && entry.Byline != c.Byline: // it was copied from other people's event
		return f
	}
	for _, sign := range []bool{
		strings.EqualFold(entry.Details.Title, c.Dates.Title), entry.Byline != "" && entry.Byline == c.Byline, entry.Details.Repeats(),
	} {
		if sign {
			f.signs++
		}
	}
	return f
}

// followCut is for a series that was as was before the calendar made it entry. If that cut off
// dates, they go on in the new event that fits best, or else wait for one to arrive.
func (r *remote) followCut(tx *store.Tx, was event.Event, entry ics.Entry, zone *time.Location) error {
	dates, found := ics.CutOff(was.Details(), entry.Details, zone)
	if !found || !was.Booked() {
		return nil
	}
	c := cut{Series: was.ID, Calendar: r.id, At: tx.Now(), Dates: dates, Related: append(entry.Related, entry.UID), Byline: entry.Byline}
	switch next, err := c.findContinuation(tx, zone); {
	case err != nil:
		return err
	case next != 0:
		return r.planner.CalendarContinued(tx, c.Series, c.Dates, next)
	}
	cuts, err := waitingCuts(tx)
	if err != nil {
		return err
	}
	return saveCuts(tx, append(cuts, c))
}

// findContinuation looks among the events that have lately arrived, and that nobody has touched since.
func (c cut) findContinuation(tx *store.Tx, zone *time.Location) (next event.ID, err error) {
	near, err := tx.EventsNear(c.Dates.Span.Start.Add(-furthestMove), c.Dates.Span.Start.Add(furthestMove))
	var best fit
	for _, e := range near {
		if e.Kind != event.Phone || e.Version > 1 || e.SplitFrom != 0 || c.At.Sub(e.ChangedAt) > longestBetweenHalves {
			continue
		}
		link, err := tx.Link(calsync.HomeOf(e.ID))
		if err != nil {
			return 0, err
		}
		if entry, err := readEntry(link.Text, zone); err == nil && c.fit(link, entry).beats(best) {
			next, best = e.ID, c.fit(link, entry)
		}
	}
	return next, err
}

// continueCut gives a new event the dates of the waiting cut that it fits best, if any.
func (r *remote) continueCut(tx *store.Tx, link calsync.Link, entry ics.Entry) error {
	cuts, err := waitingCuts(tx)
	at, best := -1, fit{}
	for i, c := range cuts {
		if f := c.fit(link, entry); f.beats(best) {
			at, best = i, f
		}
	}
	if at < 0 {
		return err
	}
	if err := r.planner.CalendarContinued(tx, cuts[at].Series, cuts[at].Dates, link.Event); err != nil {
		return err
	}
	return saveCuts(tx, slices.Delete(cuts, at, at+1))
}

func waitingCuts(tx *store.Tx) (cuts []cut, err error) {
	text, err := tx.Setting(cutsSetting)
	if err != nil || text == "" {
		return nil, err
	}
	if err := json.Unmarshal([]byte(text), &cuts); err != nil {
		return nil, fmt.Errorf("read the series that were ended: %w", err)
	}
	return slices.DeleteFunc(cuts, func(c cut) bool { return tx.Now().Sub(c.At) > longestBetweenHalves }), nil
}

func saveCuts(tx *store.Tx, cuts []cut) error {
	text, err := json.Marshal(cuts[max(0, len(cuts)-maxWaitingCuts):])
	if err != nil {
		return fmt.Errorf("store the series that were ended: %w", err)
	}
	return tx.SetSetting(cutsSetting, string(text))
}
