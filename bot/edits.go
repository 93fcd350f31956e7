package bot

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/internal/when"
)

// What a command made, where that is not an event of its own.
const (
	madeNothing event.ID = 0
	handedOn    event.ID = -1 // to the model, or to the answer that completed it
)

// editWindow is how long an edit can make a command work that had not. What it made is remembered for longer.
const editWindow = 48 * time.Hour

func (t *turn) messageKey(kind string, message int) string {
	return fmt.Sprintf("%s:%d:%d", kind, t.place.Chat, message)
}

// setMade records what the command in a message made, if there is such a message.
func (t *turn) setMade(message int, id event.ID) error {
	if message == 0 {
		return nil
	}
	return t.tx.SetDone(t.messageKey("proposed", message), int64(id))
}

// noteText remembers the text of a command, and reports whether that is news.
// Telegram also reports edits that leave the text as it was.
func (t *turn) noteText() (changed bool, err error) {
	key, sum := t.messageKey("said", t.Message), int64(crc32.ChecksumIEEE([]byte(t.Text)))
	was, known, err := t.tx.Done(key)
	if err == nil && (known || t.wishes()) {
		err = t.tx.SetDone(key, sum)
	}
	return !known || was != sum, err
}

// wishes reports whether the turn's message is an /add, /ask or /hold.
func (t *turn) wishes() bool {
	to := t.address()
	return !to.OtherBot && slices.Contains([]string{"add", "ask", "hold"}, to.Command)
}

// edited makes what a message proposed follow its new text, while nobody else has had a say on it.
func (t *turn) edited() error {
	if changed, err := t.noteText(); err != nil || !changed {
		return err
	}
	to := t.address()
	w := t.wish(to.Command, to.Rest)
	stored, _, err := t.tx.Done(t.messageKey("proposed", t.Message))
	err = cmp.Or(err, t.dropQuestions(func(q question) bool { return q.Message == t.Message }))
	switch made := event.ID(stored); {
	case err != nil:
		return err
	case made != madeNothing && made != handedOn:
		return t.mend(made, w)
	case to.Command == "" || to.Command == "task":
		_, err = t.editTurn(to.Rest)
	case t.wishes() && w.Words != "":
		err = t.retryWish(w, made)
	}
	return err
}

// retryWish takes up an edited command that has no card of its own.
func (t *turn) retryWish(w wish, made event.ID) error {
	switch rerun, err := t.editTurn(t.asRequest(w)); {
	case err != nil, rerun:
		return cmp.Or(err, t.setMade(w.Message, handedOn))
	case made == handedOn, t.tx.Now().Sub(t.Sent) > editWindow:
		return nil
	}
	c, _ := commandNamed(w.Command)
	return c.run(t, w.Words)
}

// mend gives an open event the terms of its edited command, or withdraws it if the message no longer has an event.
// Where no change can express the terms, a new card takes its place.
func (t *turn) mend(id event.ID, w wish) error {
	e, err := t.tx.Event(id)
	if err != nil {
		return err
	}
	if unheard, err := planner.Unheard(t.tx, e, t.me.ID); err != nil {
		return err
	} else if !unheard {
		return t.tell("bot.edit_too_late")
	}
	proposal := t.proposal(w)
	read, err := t.findTime(proposal.Title)
	switch {
	case t.wishes() && isUnreadable(err) && t.needsTranslating(w.Words):
		return t.replaceEvent(e, w)
	case !t.wishes() || w.Words == "" || when.IsNoDate(err):
		return cmp.Or(t.takeBack(e), t.tell("bot.edited_away", "Title", t.words.Title(e.Offer.Facts)))
	case err != nil:
		return err
	case t.namesSeveral(w):
		return t.tell("bot.ask_one_or_all")
	case !proposal.Fits(e, t.home, read.Rule != ""):
		return t.replaceEvent(e, w)
	}
	return t.planner.Reword(t.tx, t.actor(), e.ID, planner.Rewording{Proposal: proposal})
}

func (t *turn) replaceEvent(e event.Event, w wish) error {
	if err := t.takeBack(e); err != nil {
		return err
	}
	return t.propose(w)
}

// takeBack withdraws what the turn's message proposed.
func (t *turn) takeBack(e event.Event) error {
	actor := t.actor()
	actor.Key += ":withdraw"
	_, err := t.planner.Act(t.tx, actor, planner.Request{Event: e.ID, Action: e.Retraction(t.me.Person())})
	return cmp.Or(err, t.setMade(t.Message, madeNothing))
}
