package bot

import (
	"cmp"
	"strconv"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/roster"
	"pencil/internal/telegram"
)

// conversation returns the chat's conversation with the agent.
func (t *turn) conversation() (assist.Conversation, error) {
	return t.bot.opts.Agent.Open(t.tx, t.me.ID, t.place, 0)
}

// withConversation calls the agent about the chat's conversation.
func (t *turn) withConversation(call func(assist.ConversationID) error) error {
	c, err := t.conversation()
	if err != nil {
		return err
	}
	return call(c.ID)
}

func (t *turn) request(text string) assist.Request {
	return assist.Request{Key: t.key(), Speaker: t.me.ID, Source: event.FromTelegram, Text: text, SentAt: t.Sent, Ref: t.Message}
}

func (t *turn) send(request assist.Request) error {
	return t.withConversation(func(id assist.ConversationID) error {
		_, err := t.bot.opts.Agent.Send(t.tx, id, request)
		return err
	})
}

func viewOf(p press) assist.View {
	return assist.View{Name: assist.EventView, Event: p.event(), Occurrence: p.shownAt()}
}

// lookAt makes an event what the sender means by "this" in the chat.
func (t *turn) lookAt(p press) error {
	return t.withConversation(func(id assist.ConversationID) error {
		return t.bot.opts.Agent.Change(t.tx, t.me.ID, id, assist.Change{View: new(viewOf(p))})
	})
}

// converse hands free text to the agent. What it replies to goes along as a quote, which is never obeyed.
func (t *turn) converse(text string) error {
	request := t.request(text)
	about, isCard, err := t.repliedTo()
	run, isRun, runErr := t.tx.RunShownIn(t.place.Chat, t.ReplyTo)
	switch {
	case err != nil || runErr != nil:
		return cmp.Or(err, runErr)
	case isCard:
		request.View = viewOf(about)
	case t.ReplyTo != 0 && isRun && !run.Status.Over():
		return t.guide(press{ID: int64(run.ID)}, text)
	case t.ReplyUser != t.bot.me.ID && t.ReplyText != "":
		request.Text, request.Quoted = cmp.Or(text, t.own().Say("bot.as_request_forward")), t.ReplyText
	case text == "":
		return t.tell("bot.listening")
	}
	return t.send(request)
}

// translateTime lets the model put the answer to Counter, Modify or Reschedule into English.
func (t *turn) translateTime(p press, text string) error {
	request := t.request(text)
	request.View, request.Action = viewOf(p), p.action()
	return t.send(request)
}

// editTurn runs a turn again with its message's new text, and reports whether the agent still allowed that.
func (t *turn) editTurn(text string) (bool, error) {
	c, found, err := t.tx.ConversationAt(t.place)
	if err != nil || !found || text == "" || t.Forwarded {
		return false, err
	}
	return t.bot.opts.Agent.Edit(t.tx, c.ID, t.request(text))
}

// stop needs no answer of its own: the agent says what was already done.
func (t *turn) stop(string) error {
	return t.withConversation(func(id assist.ConversationID) error { return t.bot.opts.Agent.Abort(t.tx, t.me.ID, id) })
}

// stopDraft is Telegram's Stop button. One pressed too late must not stop the turn that came next.
func (t *turn) stopDraft() error {
	c, err := t.conversation()
	if err != nil || !c.State.Busy() || int(draftID(c.Run)) != t.Draft {
		return err
	}
	return t.stop("")
}

func (t *turn) reset(string) error {
	err := t.withConversation(func(id assist.ConversationID) error { return t.bot.opts.Agent.Reset(t.tx, t.me.ID, id) })
	return cmp.Or(err, t.tell("bot.fresh_start"))
}

func (t *turn) retry(p press) error {
	return t.withConversation(func(id assist.ConversationID) error {
		_, err := t.bot.opts.Agent.Retry(t.tx, t.me.ID, id, assist.RunID(p.ID))
		return cmp.Or(err, t.show(telegram.Message{HTML: "<i>" + t.say("bot.retried") + "</i>"}, nil))
	})
}

// assistant shows the chat's assistant with its quick actions, and the others to choose from.
func (t *turn) assistant(string) error {
	c, err := t.conversation()
	if err != nil {
		return err
	}
	all, err := roster.List(t.tx, t.words.Printer)
	var current, others string
	var actions, choices []telegram.Button
	for _, a := range all {
		if a.ID != c.Assistant {
			about := telegram.Shorten(cmp.Or(a.Description, a.Name), 120)
			others = lines(others, "• "+t.say("bot.setting_line", "Name", a.DisplayName, "Value", about))
			choices = append(choices, t.button(press{Verb: verbAssist, ID: int64(a.ID)}, "bot.switch_to", "Name", a.DisplayName))
			continue
		}
		current = lines(bold(t.say("bot.talking_to", "Name", a.DisplayName)), telegram.Escape(a.Description))
		for i, action := range a.QuickActions {
			actions = append(actions, press{Verb: verbQuick, ID: int64(a.ID), Arg: strconv.Itoa(i)}.button(action.Label))
		}
	}
	if others != "" {
		others = lines(t.say("bot.other_assistants"), others)
	}
	return t.show(telegram.Message{HTML: paragraphs(current, others), Keyboard: append(grid(actions, 2), grid(choices, 1)...)}, err)
}

func (t *turn) chooseAssistant(p press) error {
	return t.withConversation(func(id assist.ConversationID) error {
		if err := t.bot.opts.Agent.Change(t.tx, t.me.ID, id, assist.Change{Assistant: assist.AssistantID(p.ID)}); err != nil {
			return err
		}
		return t.assistant("")
	})
}

// quickAction goes back to the button's own assistant first, should the chat have changed since.
func (t *turn) quickAction(p press) error {
	c, err := t.conversation()
	if owner := assist.AssistantID(p.ID); err == nil && c.Assistant != owner {
		err = t.bot.opts.Agent.Change(t.tx, t.me.ID, c.ID, assist.Change{Assistant: owner})
	}
	if err != nil {
		return err
	}
	request := t.request("")
	request.QuickAction = new(number(p.Arg))
	return t.send(request)
}

// task begins to work out something for the assistant to do in the background.
func (t *turn) task(words string) error {
	if words == "" {
		return t.prompt(question{Kind: askCommand, wish: wish{Command: "task"}}, t.Message, "task")
	}
	request := t.request(words)
	request.AsTask = true
	return t.send(request)
}

func (t *turn) answerTask(p press) error {
	c, err := t.conversation()
	if err != nil {
		return err
	}
	if c.Task == nil || c.Task.Proposal != assist.RunID(p.ID) {
		return errOldButton
	}
	outcome := "bot.task_dropped"
	if p.Arg == "yes" {
		outcome = "bot.task_started"
	}
	_, err = t.bot.opts.Agent.SettleTask(t.tx, t.me.ID, c.ID, assist.RunID(p.ID), p.Arg == "yes")
	return t.show(telegram.Message{HTML: t.say(outcome, "Name", t.taskInWords(*c.Task).Name)}, err)
}

func (t *turn) controlRun(p press) error {
	if assist.Control(p.Arg) == assist.Guide {
		return t.prompt(question{Kind: askGuide, Press: p}, t.Message, "guide")
	}
	_, err := t.bot.opts.Agent.Control(t.tx, t.me.ID, assist.RunID(p.ID), assist.Control(p.Arg), "")
	if err == nil && assist.Control(p.Arg) == assist.Pause {
		t.toast = t.own().Say("bot.pausing")
	}
	return err
}

func (t *turn) guide(p press, text string) error {
	if _, err := t.bot.opts.Agent.Control(t.tx, t.me.ID, assist.RunID(p.ID), assist.Guide, text); err != nil {
		return err
	}
	return t.tell("bot.guided")
}
