package bot

import (
	"cmp"
	"slices"
	"strings"

	"pencil/internal/fault"
	"pencil/internal/planner"
	"pencil/internal/telegram"
	"pencil/internal/when"
)

// wish is an /add, /ask or /hold.
type wish struct {
	Command string `json:"command,omitzero"`
	Words   string `json:"words,omitzero"`
	// Message holds all of it, so that an edit of that message mends its card. It is zero once an answer has added to it.
	Message int `json:"message,omitzero"`
}

// wish begins one with the turn's own message, which is either the command or the answer to a bare one.
func (t *turn) wish(command, words string) wish {
	if t.address().Command == "" {
		return wish{Command: command, Words: words}
	}
	return wish{command, words, t.Message}
}

func (t *turn) add(words string) error  { return t.propose(t.wish("add", words)) }
func (t *turn) hold(words string) error { return t.propose(t.wish("hold", words)) }

func (t *turn) proposal(w wish) planner.Proposal {
	if w.Command == "ask" {
		return t.readAsk(w.Words)
	}
	return planner.Proposal{Title: w.Words, Hold: w.Command == "hold"}
}

// propose makes a wish's card, or asks for what it lacks.
func (t *turn) propose(w wish) error {
	if w.Words == "" && t.me.Role.Edits() {
		return t.prompt(question{Kind: askCommand, wish: w}, t.Message, w.Command)
	}
	if asked, err := t.questionNames(w); asked || err != nil {
		return err
	}
	outcome, err := t.planner.Propose(t.tx, t.actor(), t.proposal(w))
	refusal := fault.As(err)
	switch {
	case isUnreadable(err) && t.needsTranslating(w.Words):
		return cmp.Or(t.setMade(w.Message, handedOn), t.converse(t.asRequest(w)))
	case isUnreadable(err), refusal != nil && (refusal.ID == "event.which_day" || refusal.ID == "event.no_title"):
		w.Words = usablePart(w.Words, refusal)
		return t.promptWith(question{Kind: askCommand, wish: w}, t.Message, telegram.Message{
			HTML: telegram.Escape(t.words.Explain(err)), Placeholder: t.words.Say("bot.hint_answer"),
		})
	case err != nil:
		return err
	}
	shown := press{ID: int64(outcome.Event.ID), Occurrence: outcome.Occurrence}
	if outcome.Duplicate {
		return cmp.Or(t.tell("bot.duplicate"), t.lookAt(shown))
	}
	// A hand-over changes an event whose card may be far up the chat.
	err = t.tx.QueueCard(t.place, outcome.Event.ID, outcome.Occurrence, t.me.ID)
	return cmp.Or(err, t.setMade(w.Message, outcome.Event.ID), t.lookAt(shown))
}

// asRequest words a wish for the model, which translates it.
func (t *turn) asRequest(w wish) string {
	return t.own().Say("bot.as_request_"+w.Command, "Words", w.Words)
}

// findTime splits words into a time and a title.
func (t *turn) findTime(words string) (when.Result, error) {
	options, err := t.planner.Reading(t.tx, t.actor())
	if err != nil {
		return when.Result{}, err
	}
	return when.Find(words, options)
}

// usablePart is a command's words without those that a refusal found wrong. Words that were only too few stay.
func usablePart(words string, refusal *fault.Error) string {
	at := slices.Index(refusal.Args, any("Words"))
	if at < 0 || slices.Contains([]string{"when.no_date", "when.which_day", "when.which_time"}, refusal.ID) {
		return words
	}
	wrong, _ := refusal.Args[at+1].(string)
	return strings.TrimSpace(strings.Replace(words, wrong, "", 1))
}

// completeCommand adds an answer to what a command had, unless the answer says it all again.
func (t *turn) completeCommand(had wish, answer string) error {
	if err := t.setMade(had.Message, handedOn); err != nil {
		return err
	}
	if c, _ := commandNamed(had.Command); had.Words == "" {
		return c.run(t, answer)
	}
	if read, err := t.findTime(answer); err != nil || read.Title == "" {
		answer = strings.TrimSpace(had.Words + " " + answer)
	} else if asked, _, named := t.home.LeadingName(had.Words); named && had.Command == "ask" && t.readAsk(answer).Ask == planner.Anyone {
		answer = asked.Name + " " + answer
	}
	return t.propose(wish{Command: had.Command, Words: answer})
}
