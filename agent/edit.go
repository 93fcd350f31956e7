package agent

import (
	"slices"
	"strings"

	"pencil/agent/internal/ground"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/internal/when"
	"pencil/store"
)

// Edit gives new text to the speaker's latest message, which request.Ref names.
// If its turn is unfinished, or what it proposed is still open, the turn runs
// again on a branch and updates the same cards. It reports false for any other edit.
func (s *Service) Edit(tx *store.Tx, id assist.ConversationID, request assist.Request) (bool, error) {
	old, found, err := newestRun(tx, assist.RunFilter{Conversation: id, Reader: request.Speaker})
	if err != nil || !found || old.Request.Ref != request.Ref || old.Request.Text == strings.TrimSpace(request.Text) {
		return false, err
	}
	open, err := openProposals(tx, old)
	if err != nil || old.Status.Over() && len(open) == 0 {
		return false, err
	}
	edited := old.Request
	edited.Key, edited.Text = request.Key, request.Text
	_, err = s.accept(tx, id, edited, func(c *chat, run assist.Run) (assist.Run, error) {
		input := assist.OnSend
		if c.Run == old.ID {
			input = assist.OnEdit
		}
		run.Turn.Revises, run.Turn.Made = open, old.Turn.Made
		return c.replace(old.ID, input, assist.Facts{HasContent: run.Request.Text != ""}, run)
	})
	return err == nil, err
}

// openProposals returns what a turn proposed, or was to revise, on which its speaker's word is still the last.
func openProposals(tx *store.Tx, run assist.Run) ([]event.ID, error) {
	var ids, open []event.ID
	for _, proposal := range only(run.Turn.Exhibits, assist.Proposal) {
		ids = append(ids, proposal.Event)
	}
	for _, id := range append(ids, run.Turn.Revises...) {
		e, err := tx.Event(id)
		if err != nil {
			return nil, err
		}
		theirs := e.State.Open() && e.Offer.By == run.Request.Speaker
		if theirs && slices.Contains(run.Turn.Made, id) {
			if theirs, err = planner.Unheard(tx, e, run.Request.Speaker); err != nil {
				return nil, err
			}
		}
		if theirs && !slices.Contains(open, id) {
			open = append(open, id)
		}
	}
	return open, nil
}

// revisable returns the cards that a call may update, and moves them to the front of Revises. A new
// event takes over only a card that the message itself made, and by preference the one with its title.
func (w *work) revisable(call assist.Call) ([]event.ID, error) {
	turn := &w.run.Turn
	if call.Tool != proposeEvent {
		return turn.Revises, nil
	}
	var named, made, changed []event.ID
	for _, id := range turn.Revises {
		switch e, err := w.tx.Event(id); {
		case err != nil:
			return nil, err
		case !slices.Contains(turn.Made, id):
			changed = append(changed, id)
		case strings.Contains(strings.ToLower(call.Arguments), strings.ToLower(e.Details().Title)):
			named = append(named, id)
		default:
			made = append(made, id)
		}
	}
	turn.Revises = slices.Concat(named, made, changed)
	return slices.Concat(named, made), nil
}

// noteMade remembers which of a call's proposals are new events.
func (w *work) noteMade(exhibits []assist.Exhibit) error {
	for _, proposal := range only(exhibits, assist.Proposal) {
		e, err := w.tx.Event(proposal.Event)
		if err != nil {
			return err
		}
		if e.Version == 1 {
			w.run.Turn.Made = append(w.run.Turn.Made, e.ID)
		}
	}
	return nil
}

// withdrawEditedOut takes back the open cards that the message made, and that its new text has no use for.
func (w *work) withdrawEditedOut() error {
	turn := &w.run.Turn
	for _, id := range turn.Revises {
		e, err := w.tx.Event(id)
		if err != nil {
			return err
		}
		theirs := slices.Contains(turn.Made, id) && e.Agreed == nil && e.Offer != nil && e.Offer.By == w.Speaker.ID
		shown := slices.ContainsFunc(turn.Exhibits, func(x assist.Exhibit) bool { return x.Event == id })
		if !theirs || shown || stillHas(w.run.Request.Text, e.Offer.Facts.Title) {
			continue
		}
		request := planner.Request{Event: id, Action: e.Retraction(w.Speaker.Person())}
		if e.Check(request.Action, event.Situation{By: w.Speaker.Person()}) != nil { // their role has changed since
			continue
		}
		if _, err := w.service.planner.Act(w.tx, w.desk().Actor, request); err != nil {
			return err
		}
		turn.Notes = append(turn.Notes, w.Words.Say("agent.edited_out", "Title", e.Offer.Facts.Title))
	}
	return nil
}

// stillHas reports whether text has an event's title and may have a time.
// The speaker's words decide that, so a model that overlooks an event cannot withdraw it.
func stillHas(text, title string) bool {
	return ground.SharedWords(text, title) == ground.SharedWords(title, title) && (when.Mentions(text) || ground.Foreign(text))
}
