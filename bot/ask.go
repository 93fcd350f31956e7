package bot

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pencil/internal/event"
	"pencil/internal/planner"
	"pencil/internal/telegram"
)

// ask in reply to a card, with only a name or nothing, hands that event over.
func (t *turn) ask(words string) error {
	about, isCard, err := t.repliedTo()
	if err != nil {
		return err
	}
	proposal := t.readAsk(words)
	switch {
	case !isCard:
		return t.propose(t.wish("ask", words))
	case proposal.Title == "":
	case strings.Contains(words, " "):
		return t.propose(t.wish("ask", words))
	default: // one word can only be a name, which the planner will refuse
		proposal.Ask = words
	}
	card, err := t.planner.Card(t.tx, about.event(), about.Occurrence)
	if err != nil {
		return err
	}
	return t.change(card, planner.Request{Event: about.event(), Action: event.HandOver, Occurrence: card.Occurrence, Ask: proposal.Ask})
}

// readAsk splits the words after /ask into whom to ask and what.
func (t *turn) readAsk(words string) planner.Proposal {
	proposal := planner.Proposal{Ask: planner.Anyone, Title: words}
	first, rest, _ := strings.Cut(words, " ")
	if m, afterName, named := t.home.LeadingName(words); named {
		proposal.Ask, proposal.Title = m.Name, afterName
	} else if strings.HasPrefix(first, "@") {
		proposal.Ask, proposal.Title = first, rest // the planner refuses it, and lists the names that it knows
	} else if meansAnyone(first) {
		proposal.Title = rest
	}
	proposal.Title = strings.TrimPrefix(proposal.Title, "to ")
	return proposal
}

func meansAnyone(word string) bool {
	words := []string{planner.Anyone, "anybody", "someone", "somebody", "everyone", "everybody"}
	return slices.Contains(words, strings.ToLower(strings.TrimRight(word, ",:")))
}

// questionNames answers an ask that does not plainly name one member or nobody, and reports whether it did.
func (t *turn) questionNames(w wish) (answered bool, err error) {
	if w.Command != "ask" || !t.me.Role.Edits() {
		return false, nil
	}
	if t.namesSeveral(w) {
		return true, t.tell("bot.ask_one_or_all")
	}
	if t.readAsk(w.Words).Title != w.Words {
		return false, nil
	}
	if name := t.unknownName(w.Words); name != "" {
		return true, t.askWhom(w, name)
	}
	return false, nil
}

// namesSeveral reports whether an ask begins as "Sam and Robin" does.
func (t *turn) namesSeveral(w wish) bool {
	joiner, rest, _ := strings.Cut(t.readAsk(w.Words).Title, " ")
	_, _, named := t.home.LeadingName(rest)
	return w.Command == "ask" && named && slices.Contains([]string{"and", "or", "&"}, strings.ToLower(joiner))
}

// addressing matches a capitalised word that is used as a name would be: "Bob, bins", "Bob to pick up", "Bob Costco run".
var addressing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\p{Lu}\p{Ll}+)(?:[,:] | (?:to|if|whether|can|could|will|would|please) | (\p{Lu}\pL*))`)
})

// unknownName returns the first of an ask's words if it reads as a name. Nothing tells
// "Bob pickup" from "School pickup", so that asks anyone, and its card says who that is.
func (t *turn) unknownName(words string) string {
	match := addressing().FindStringSubmatch(words)
	read, _ := t.findTime(words) // without a time it has no title, and is asked about that first
	if match == nil || !strings.HasPrefix(read.Title, match[1]) || !strings.Contains(read.Title[len(match[1]):], match[2]) {
		return ""
	}
	if _, _, isMember := t.home.LeadingName(match[2]); isMember { // "Take Mia to swim"
		return ""
	}
	return match[1]
}

// askWhom holds an ask back until its sender says whom it is for, so that no phone buzzes by mistake.
func (t *turn) askWhom(w wish, name string) error {
	id, err := t.addQuestion(question{Kind: askWho, wish: w, Sent: t.Sent})
	if err != nil {
		return err
	}
	choice := press{Verb: verbWhom, ID: id}
	var people []telegram.Button
	for _, adult := range t.home.Adults() {
		if adult.ID != t.me.ID {
			people = append(people, choice.as(verbWhom, base36(int64(adult.ID))).button(t.home.Name(adult.ID)))
		}
	}
	anyone := t.button(choice.as(verbWhom, argAnyone), "bot.not_a_name", "Name", name)
	m := telegram.Message{HTML: t.say("bot.ask_whom", "Name", name), Keyboard: append(grid(people, 3), []telegram.Button{anyone})}
	return t.postQuestion(id, t.Message, m)
}

func (t *turn) tappedWhom(p press) error {
	open, err := t.questions()
	at := slices.IndexFunc(open, func(q question) bool { return q.stored.ID == p.ID && q.Kind == askWho })
	if err != nil || at < 0 {
		return cmp.Or(err, errOldButton)
	}
	if p.Arg == argAnyone {
		return t.answerQuestion(open[at], planner.Anyone)
	}
	id, _ := fromBase36(p.Arg)
	chosen, err := t.home.Require(event.MemberID(id))
	if err != nil {
		return err
	}
	return t.answerQuestion(open[at], chosen.Name)
}

// chooseWhom sends the ask that askWhom held back. A member takes the unknown name's place; for anyone, it stays in the title.
func (t *turn) chooseWhom(q question, name string) error {
	w := q.wish
	if !meansAnyone(name) {
		if _, err := t.home.Named(name); err != nil {
			return err
		}
		_, w.Words, _ = strings.Cut(w.Words, " ")
	}
	w.Words, t.Sent = name+" "+w.Words, q.Sent
	return cmp.Or(t.dropQuestion(q), t.propose(w))
}
