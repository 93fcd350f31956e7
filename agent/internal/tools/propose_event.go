package tools

import (
	"errors"
	"strings"

	"pencil/agent/internal/ground"
	"pencil/agent/internal/plain"
	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/planner"
	"pencil/internal/when"
)

const awaitsAnswer = "A card is shown. It is not booked until a person confirms it."

func proposeEvent() tool {
	return tool{
		name:        "propose_event",
		description: "Pencil in a new event, or ask someone to do something.",
		parameters: []parameter{
			{"title", "string", "Short, without the time", true},
			{"when", "string", "The speaker's words for the day, time and any repeat", true},
			{"ask", "string", "The adult who is asked to do it, or anyone", false},
			{"location", "string", "", false},
			{"for", "string", "The child it is for", false},
			{"hold", "boolean", "Only keep the time free", false},
		},
		run: Desk.propose,
	}
}

func (d Desk) propose(args arguments) (Outcome, error) {
	change, err := d.asChange(args)
	if err != nil {
		return Outcome{}, err
	} else if change != nil {
		return d.change(change)
	}
	proposal := planner.Proposal{Title: args.text("title"), Ask: d.asked(args.text("ask")), For: namesOf(d.people(args.text("for")))}
	proposal.Hold = plain.Holds(d.ownWords()) || args.flag("hold") && (len(d.Said.Earlier) > 0 || ground.Foreign(d.Said.Text) ||
		d.saysAny("hold", "keep", "block", "tentativ", "provisional", "maybe", "might", "for now", "reserve", "save"))
	if proposal.Title == "" && !proposal.Hold {
		return Outcome{}, badCall("title is missing.")
	}
	if all := d.Said.All(); !d.Task && !d.mentions(proposal.Title) && !when.Mentions(all) && !plain.Requests(all) && !ground.Foreign(all) {
		return Outcome{}, fault.New(fault.Invalid, "agent.only_remark") // the model made all of it up
	}
	if location := args.text("location"); d.mentionsPlace(location) && !strings.EqualFold(location, proposal.Title) {
		proposal.Location = location
	}
	if proposal.When, err = d.timeFor(args.text("when"), proposal.Title); err != nil {
		return Outcome{}, err
	}
	if len(d.Revises) > 0 {
		if outcome, revised, err := d.revise(proposal); revised || err != nil {
			return outcome, err
		}
	}
	made, err := d.Planner.Propose(d.Tx, d.Actor, proposal)
	if err != nil {
		return Outcome{}, err
	}
	outcome := showing(assist.Proposal, made.Event.ID, made.Occurrence, awaitsAnswer)
	outcome.Revised = len(d.Revises) > 0
	if made.Duplicate {
		outcome.Exhibits[0].Kind, outcome.Result, outcome.Note = assist.Card, "It is there already.", d.Words.Say("agent.already_there")
	}
	return outcome, nil
}

func (d Desk) timeFor(claimed, title string) (string, error) {
	words, err := d.Said.Time(claimed, title)
	if own, _ := when.Parse(words, d.Said.Options); !own.HasClock && d.offered(claimed) {
		return claimed, nil
	}
	if errors.Is(err, ground.ErrUnsupported) {
		return "", fault.New(fault.Invalid, "agent.when", "Title", title)
	}
	return words, err
}

// revise gives the card that the message made before it was edited the new terms. Where a
// change cannot express them, it withdraws that card, and reports false so that a new one is made.
func (d Desk) revise(proposal planner.Proposal) (outcome Outcome, revised bool, err error) {
	e, err := d.Tx.Event(d.Revises[0])
	if err != nil || e.Agreed != nil || e.Offer == nil || e.Offer.By != d.Speaker.ID {
		return outcome, false, err
	}
	options := d.Said.Options
	options.Hint = proposal.Title
	read, err := when.Parse(proposal.When, options)
	if err != nil {
		return outcome, false, err
	}
	if !proposal.Fits(e, d.Household, read.Rule != "") {
		actor := d.Actor
		actor.Key += ":withdraw"
		_, err = d.Planner.Act(d.Tx, actor, planner.Request{Event: e.ID, Action: e.Retraction(d.Speaker.Person())})
		return outcome, false, err
	}
	outcome = showing(assist.Proposal, e.ID, event.Whole, awaitsAnswer)
	outcome.Revised = true
	return outcome, true, d.Planner.Reword(d.Tx, d.Actor, e.ID, planner.Rewording{Proposal: proposal, Whole: true})
}
