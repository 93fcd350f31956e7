package bot

import (
	"strconv"
	"strings"

	"pencil/internal/event"
	"pencil/internal/telegram"
)

// A button's callback data is a promise to every card still on someone's phone,
// so a verb or a field never changes its meaning. A new layout takes a new first field.
//
//	1:verb:id:version:occurrence:scope:arg
//
// Numbers are in base 36. Zero is left empty, and empty fields at the end are left out.
// Data says only what was asked for: the database decides who may do it, and whether it still holds.
const layout = "1"

// verb is what a button asks for. Every event.Action is a verb too, as in
// "1:yes:2s:3"; its arg is then empty unless noted.
//
//	counter, modify, reschedule, ask_again   arg: a free time that was offered, as "start.end" in Unix minutes
//	hand_over                                arg: the member to ask, or "any"
type verb string

// The verbs that are about an event: its id, version and occurrence.
const (
	verbOpen    verb = "o" // post its card
	verbBack    verb = "b" // close the menu on its card
	verbMore    verb = "m" // open the menu of rarer changes
	verbField   verb = "f" // ask for a new title or place, or list whom it could be for; arg: the field
	verbFor     verb = "w" // add someone to whom it is for, or take them off; arg: the member
	verbOther   verb = "r" // take the other reading of its date
	verbHistory verb = "h" // tell its history
)

// The other verbs.
const (
	verbAgenda  verb = "A" // redraw an agenda; arg: its first day and its length, as "2027-03-10.7"; id: the page
	verbPick    verb = "K" // the same, with a button for each event
	verbChoose  verb = "N" // the same as verbPick, in a new message
	verbPending verb = "P" // redraw /pending; id: the page
	verbAll     verb = "L" // answer a whole listing; id: the listing; arg: "yes" or "no"
	verbOlder   verb = "H" // show the history before the row id
	verbSetting verb = "S" // open or change a setting; arg: "name" or "name=value"
	verbMember  verb = "M" // open or change a member; id: the member; arg: see members.go
	verbInvite  verb = "I" // make a link; arg: the role; id: the member whom it is for, if any
	verbAssist  verb = "C" // choose the assistant id
	verbQuick   verb = "Q" // run a quick action; id: the assistant; arg: its index
	verbRetry   verb = "R" // run the failed turn id again
	verbTask    verb = "T" // answer the task that the turn id proposed; arg: "yes" or "no"
	verbFound   verb = "F" // act on the list of the source id; arg: see intake_list.go
	verbControl verb = "U" // pause, resume, cancel, retry or guide the run id; arg: which
	verbWhom    verb = "W" // say whom to ask; id: the question; arg: the member, or "any"

	// verbSender decides on the mail sender id. Its arg is their standing, and its version the list
	// to redraw: a daily list's number or, below zero, a page of /mail counted from -1.
	verbSender     verb = "E"
	verbSenderPage verb = "G" // redraw /mail; id: the page
)

// press is the content of a button.
type press struct {
	Verb       verb             `json:"verb"`
	ID         int64            `json:"id,omitzero"`
	Version    int              `json:"version,omitzero"`
	Occurrence event.Occurrence `json:"occurrence,omitzero"`
	Scope      event.Scope      `json:"scope,omitzero"`
	Arg        string           `json:"arg,omitzero"`
}

func (p press) event() event.ID { return event.ID(p.ID) }

func (p press) action() event.Action { return event.Action(p.Verb) }

// aboutEvent tells the lower-case verbs from the others.
func (p press) aboutEvent() bool { return p.Verb >= "a" }

// as returns the press with another verb and arg.
func (p press) as(v verb, arg string) press {
	p.Verb, p.Arg = v, arg
	return p
}

func (p press) button(label string) telegram.Button {
	fields := []string{layout, string(p.Verb), base36(p.ID), base36(int64(p.Version)), base36(int64(p.Occurrence)), string(p.Scope), p.Arg}
	for fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return telegram.Button{Label: label, Data: strings.Join(fields, ":")}
}

func readPress(data string) (p press, ok bool) {
	var fields [7]string
	copy(fields[:], strings.SplitN(data, ":", len(fields)))
	id, idOK := fromBase36(fields[2])
	version, versionOK := fromBase36(fields[3])
	occurrence, occurrenceOK := fromBase36(fields[4])
	p = press{verb(fields[1]), id, int(version), event.Occurrence(occurrence), event.Scope(fields[5]), fields[6]}
	return p, fields[0] == layout && p.Verb != "" && idOK && versionOK && occurrenceOK
}

func base36(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 36)
}

func fromBase36(field string) (n int64, ok bool) {
	n, err := strconv.ParseInt(field, 36, 64)
	return n, err == nil || field == ""
}
