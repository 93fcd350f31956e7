// Package extract finds the events in mail and files. It stores nothing and knows nothing of the calendar.
//
// Code reads first: calendars, JSON-LD, lists, tables and the plainest sentences. The model gets
// only the sentences that are left, and only names their events: every date is computed from the source's words.
package extract

import (
	"context"
	"slices"
	"time"

	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/intake/document"
	"pencil/internal/llm"
)

// The limits on one source, beside those of package document.
const (
	maxDrafts   = 200
	maxPieces   = 40 // questions to the model about its text
	maxPictures = 10
	maxNotes    = 10
)

// Model is a language model. It is never offered a tool.
type Model interface {
	Chat(ctx context.Context, request llm.Request, show func(string)) (llm.Reply, error)
	ContextTokens() int
	Vision() bool
}

// Transcriber turns speech into text.
type Transcriber interface {
	Transcribe(ctx context.Context, audio llm.Audio) (string, error)
}

// Reader reads sources for one household at one time.
type Reader struct {
	Model       Model       // may be nil
	Transcriber Transcriber // may be nil
	Now         time.Time   // in the household's zone; what has ended by then is left out
	Locale      string
	OutsideOnly bool // leave out what the sender of a mail wrote themselves
}

// Reading is what a source says.
type Reading struct {
	Title  string // a mail's subject
	Drafts []finding.Draft
	Notes  []error // faults that say what could not be read, and what to do
	Past   int     // dates left out because they have passed
	// Unreadable says that no part of it could be opened. Notes then says why.
	Unreadable bool
	// Unfinished says that some of it waits for the model or the transcription server.
	Unfinished bool
}

// Read reads files as one source. If it is past a limit, the error is a fault and nothing is found.
// If a server is down, the error is that server's, and the Reading is Unfinished but holds all that code found.
func (r Reader) Read(ctx context.Context, files ...finding.File) (Reading, error) {
	s, err := r.open(files)
	if err != nil {
		return Reading{Title: s.Title}, err
	}
	byCode := s.reading
	for _, step := range []func(context.Context) error{s.hearRecordings, s.seePictures, s.askModel} {
		if err := step(ctx); err != nil {
			s.reading, s.Unfinished = byCode, true
			return s.finish(err)
		}
	}
	return s.finish(nil)
}

// Skim is Read without any call to a server. The Reading is Unfinished if Read would make one.
func (r Reader) Skim(files ...finding.File) (Reading, error) {
	s, err := r.open(files)
	if err != nil {
		return Reading{Title: s.Title}, err
	}
	s.Unfinished = len(s.recordings)+len(s.pictures) > 0 || r.Model != nil && len(s.clues) > 0
	if r.Model == nil {
		s.noteUnread()
	}
	return s.finish(nil)
}

// reading is all that has been found so far. Its lists only grow, so a copy is a snapshot.
type reading struct {
	Reading
	subjects []finding.Draft // what subject lines say, which counts only where the text is silent
	clues    []clue          // sentences that code cannot read
}

// source is one source being read.
type source struct {
	Reader
	reading
	rendered   map[int]bool // the mails whose text only repeats their structured data
	pictures   []document.Blob
	recordings []document.Blob
	unseen     bool // a mail's layout has pictures that nothing can read
}

func (r Reader) open(files []finding.File) (*source, error) {
	doc, err := document.Open(document.Options{Now: r.Now, Locale: r.Locale, OutsideOnly: r.OutsideOnly}, files...)
	s := &source{Reader: r, rendered: map[int]bool{}}
	s.Title, s.Notes = doc.Title, doc.Problems
	if err != nil {
		return s, err
	}
	for _, calendar := range doc.Calendars {
		s.readCalendar(calendar)
	}
	for _, data := range doc.LinkedData {
		s.readLinkedData(data)
	}
	for _, passage := range doc.Passages {
		if passage.Mail == 0 || !s.rendered[passage.Mail] {
			s.readPassage(passage)
		}
	}
	s.sortMedia(doc)
	s.Unreadable = len(s.Notes) > 0 && len(doc.Passages)+len(s.Drafts)+s.Past+len(s.pictures)+len(s.recordings) == 0
	return s, s.checkCount()
}

func (s *source) checkCount() error {
	if len(s.Drafts) > maxDrafts {
		return fault.New(fault.TooMuch, "intake.too_many_events", "Limit", maxDrafts)
	}
	return nil
}

func (s *source) finish(failure error) (Reading, error) {
	for _, d := range s.subjects {
		if !slices.ContainsFunc(s.Drafts, func(other finding.Draft) bool { return s.sameDay(d, other) || d.Intent != finding.Announce }) {
			s.add(d)
		}
	}
	if err := s.checkCount(); err != nil {
		return Reading{Title: s.Title}, err
	}
	if s.unseen && len(s.Drafts) == 0 && s.Past == 0 {
		s.note(fault.New(fault.Invalid, "intake.no_vision"))
	}
	s.Notes = s.Notes[:min(len(s.Notes), maxNotes)]
	slices.SortStableFunc(s.Drafts, func(a, b finding.Draft) int { return dayOf(a).Start.Compare(dayOf(b).Start) })
	return s.Reading, failure
}

// note adds a fault, unless the last one says the same.
func (s *source) note(problem error) {
	if last := len(s.Notes) - 1; last < 0 || len(fault.As(problem).Args) > 0 || fault.As(s.Notes[last]).ID != fault.As(problem).ID {
		s.Notes = append(s.Notes, problem)
	}
}
