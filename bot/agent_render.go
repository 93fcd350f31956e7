package bot

import (
	"fmt"

	"pencil/internal/assist"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/present"
	"pencil/internal/telegram"
	"pencil/store"
)

// renderAgent renders a row that the agent queued. One whose subject has since been deleted is empty.
func (s *scene) renderAgent(row outbox.Row) (p parcel, known bool, err error) {
	render, known := map[outbox.Kind]func(assist.Ref) (parcel, error){
		assist.AgentReply: s.agentReply, assist.AgentFailure: s.agentFailure, assist.AgentQueued: s.agentQueued,
		assist.TaskProposal: s.taskProposal, assist.RunProgress: s.runProgress, assist.ResultFile: s.resultFile,
	}[row.Kind]
	ref, err := outbox.Payload[assist.Ref](row)
	if known && err == nil {
		p, err = render(ref)
	}
	return p, known, err
}

func posting(m telegram.Message) parcel { return parcel{messages: []telegram.Message{m}} }

func (s *scene) agentReply(ref assist.Ref) (parcel, error) {
	reply, _, err := s.tx.Message(ref.Message)
	if err != nil {
		return parcel{}, err
	}
	m := telegram.Message{HTML: telegram.Escape(reply.Text)}
	if reply.Markdown {
		m.HTML = telegram.FromMarkdown(reply.Text)
	}
	p := posting(m)
	for _, exhibit := range reply.Exhibits {
		switch exhibit.Kind {
		case assist.Agenda:
			m, err = s.drawAgenda(daysCovering(exhibit.From, exhibit.To, s.home.Zone), 0, false)
		case assist.FreeTime:
			m, err = s.drawFree(planner.FreeQuery{Window: exhibit.Window(s.home.Zone), Length: exhibit.Length, People: exhibit.People})
		default:
			continue
		}
		if err != nil {
			return parcel{}, err
		}
		p.messages = append(p.messages, m)
	}
	return p, nil
}

func (s *scene) agentFailure(ref assist.Ref) (parcel, error) {
	run, _, err := s.tx.Run(ref.Run)
	if err != nil || run.Failure == nil {
		return parcel{}, err
	}
	retry := s.button(press{Verb: verbRetry, ID: int64(run.ID)}, "bot.control_retry")
	return posting(telegram.Message{HTML: telegram.Escape(s.words.Sentence(*run.Failure)), Keyboard: telegram.Keyboard{{retry}}}), nil
}

func (s *scene) agentQueued(ref assist.Ref) (parcel, error) {
	run, _, err := s.tx.Run(ref.Run)
	if err != nil || run.Status != assist.Queued {
		return parcel{}, err
	}
	return posting(telegram.Message{HTML: s.say("bot.queued"), ReplyTo: run.Request.Ref, Silent: true}), nil
}

func (s *scene) taskInWords(task assist.Task) assist.Task {
	if task.Routine != "" {
		return task.Routine.Task(s.words)
	}
	return task
}

func (s *scene) taskProposal(ref assist.Ref) (parcel, error) {
	c, _, err := s.tx.Conversation(ref.Conversation)
	if err != nil || !c.Task.ReadyToExecute() || c.Task.Proposal != ref.Run {
		return parcel{}, err
	}
	task := s.taskInWords(*c.Task)
	html := "📋 " + bold(telegram.Escape(task.Name))
	for i, step := range task.Steps {
		html = lines(html, fmt.Sprintf("%d. %s", i+1, telegram.Escape(step)))
	}
	answer := press{Verb: verbTask, ID: int64(ref.Run)}
	yes := s.button(answer.as(verbTask, "yes"), "bot.task_confirm")
	yes.Style = telegram.Green
	keyboard := telegram.Keyboard{{yes, s.button(answer.as(verbTask, "no"), "bot.task_drop")}}
	return posting(telegram.Message{HTML: paragraphs(html, s.say("bot.task_question")), Keyboard: keyboard}), nil
}

// runProgress keeps one message up to date with a task.
func (s *scene) runProgress(ref assist.Ref) (parcel, error) {
	run, found, err := s.tx.Run(ref.Run)
	if err != nil || !found {
		return parcel{}, err
	}
	run = run.In(s.words)
	m := telegram.Message{HTML: "📋 " + bold(telegram.Escape(run.Name)), Silent: true}
	for i, step := range run.Steps {
		mark := "○"
		if i < run.Step {
			mark = "✓"
		} else if i == run.Step && run.Status == assist.Running {
			mark = "▸"
		}
		m.HTML = lines(m.HTML, mark+" "+telegram.Escape(telegram.Shorten(step, 200)))
	}
	status := s.words.Say("bot.run_"+string(run.Status), "Task", telegram.Shorten(run.CurrentTask(), 200))
	if run.Failure != nil {
		status = present.Dotted(status, s.words.Sentence(*run.Failure))
	}
	m.HTML = paragraphs(m.HTML, telegram.Escape(status))
	var controls []telegram.Button
	for _, control := range run.Controls() {
		controls = append(controls, s.button(press{Verb: verbControl, ID: int64(run.ID), Arg: string(control)}, "bot.control_"+string(control)))
	}
	m.Keyboard = telegram.Keyboard{controls}
	if run.Place.Chat != s.place.Chat { // the group has become a supergroup, where that id is some other message
		return posting(m), nil
	}
	return parcel{
		messages: []telegram.Message{m}, edit: run.ProgressMessage,
		sent: func(tx *store.Tx, id int) error { return tx.SetProgressMessage(run.ID, id) },
		gone: func(tx *store.Tx) error { return tx.SetProgressMessage(run.ID, 0) }, // its next change posts a new one
	}, nil
}

func (s *scene) resultFile(ref assist.Ref) (parcel, error) {
	result, found, err := s.tx.Result(ref.Result)
	if err != nil || !found {
		return parcel{}, err
	}
	run, _, err := s.tx.Run(result.Run)
	caption := telegram.Escape(telegram.Shorten(run.In(s.words).Name, 200))
	return parcel{file: &attachment{name: result.Name, content: result.Content, caption: caption}}, err
}
