package agent

import (
	"regexp"
	"sync"

	"pencil/agent/internal/ground"
	"pencil/agent/internal/plain"
	"pencil/internal/llm"
	"pencil/internal/when"
)

// reading is what the request plainly asks for, if anything.
func (w *work) reading() (plain.Reading, bool) {
	if w.refining() || w.run.Routine != "" || w.run.Request.Action != "" {
		return plain.Reading{}, false
	}
	desk := w.desk()
	reader := plain.Reader{Home: w.Household, Options: desk.Said.Options, Unfinished: w.run.Turn.Answers}
	reading, ok := reader.Read(desk.Said.Text)
	if !ok && w.recall(&desk) == nil && len(desk.Said.Earlier) > 0 {
		return reader.Resume(desk.Said.Earlier[0], desk.Said.Text)
	}
	return reading, ok
}

var agendaQuestion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:any|what|which|how many) (?:other )?(?:meetings?|appointments?|events?|activities|plans)\b|` +
		`有(?:什么|啥|哪些|没有)(?:安排|日程|事|会议?|活动)|有(?:安排|日程|事|会议?|活动)吗`)
})

// asksWhatIsOn reports whether a message asks what is on on some days, in more
// words than are plain. A model that answers without looking has made its answer up.
func (w *work) asksWhatIsOn() bool {
	said := w.desk().Said
	own := plain.OwnWords(said.Text)
	if w.refining() || !agendaQuestion().MatchString(own) || plain.WantsChange(own) {
		return false
	}
	_, named := said.Day(own)
	return named
}

// alone returns the request's newest message, if it may call for a tool and makes sense without
// the history. A small model that has talked for a turn or two tends to go on talking.
func (w *work) alone(request llm.Request, plainly bool) []llm.Message {
	said := w.desk().Said
	own := plain.OwnWords(said.Text)
	switch {
	case plainly || w.chat == nil || w.refining() || w.run.Turn.Round > 0 || len(request.Messages) < 2:
	case plain.OnlyTime(own, said.Options) || plain.Remarks(own):
	case when.Mentions(own) || plain.Requests(own) || plain.Amends(own) || plain.CallsOff(own) || ground.Foreign(own):
		return request.Messages[len(request.Messages)-1:]
	}
	return nil
}
