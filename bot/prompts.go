package bot

import (
	"cmp"
	"encoding/json"
	"time"

	"pencil/internal/event"
	"pencil/internal/outbox"
	"pencil/internal/planner"
	"pencil/internal/telegram"
	"pencil/store"
)

// answerWindow is how long the next message in a private chat may answer a question without replying to it.
const answerWindow = 10 * time.Minute

// question is what a prompt asked for, kept until its answer comes.
type question struct {
	Kind  questionKind `json:"kind"`
	Press press        `json:"press,omitzero"` // the tap that led to it
	wish               // or the command that lacked something
	Sent  time.Time    `json:"sent,omitzero"` // when that was written

	stored outbox.Prompt
}

type questionKind string

const (
	askTime    questionKind = "time"
	askField   questionKind = "field"
	askCommand questionKind = "command"
	askWho     questionKind = "who"
	askSetting questionKind = "setting"
	askName    questionKind = "name" // of the member in Press, or of a new child
	askGuide   questionKind = "guide"
)

// promptMessage is the payload of kindPrompt.
type promptMessage struct {
	Prompt  int64            `json:"prompt"`
	Message telegram.Message `json:"message"`
}

// prompt asks the sender to type something. The catalogue has its words as "bot.ask_"
// and the topic, and an example for the input field as "bot.hint_" and the topic.
func (t *turn) prompt(q question, replyTo int, topic string, args ...any) error {
	return t.promptWith(q, replyTo, telegram.Message{HTML: t.say("bot.ask_"+topic, args...), Placeholder: t.words.Say("bot.hint_" + topic)})
}

// promptWith sends a message with a placeholder: a ForceReply, whose answer arrives even in a group's privacy mode.
func (t *turn) promptWith(q question, replyTo int, m telegram.Message) error {
	id, err := t.addQuestion(q)
	if err != nil {
		return err
	}
	return t.postQuestion(id, replyTo, m)
}

func (t *turn) addQuestion(q question) (id int64, err error) {
	encoded, err := json.Marshal(q)
	if err != nil {
		return 0, err
	}
	return t.tx.AddPrompt(outbox.Prompt{Chat: t.place.Chat, Member: t.me.ID, Question: encoded})
}

func (t *turn) postQuestion(id int64, replyTo int, m telegram.Message) error {
	if !t.private() {
		m.HTML = mention(t.me) + ": " + m.HTML
	}
	return t.tx.Enqueue(outbox.Row{Kind: kindPrompt, Place: t.place, Message: replyTo}.With(promptMessage{id, m}))
}

func (t *turn) askTime(posted outbox.Posted, card planner.Card, p press) error {
	return t.prompt(question{Kind: askTime, Press: p}, posted.Message, "time", "Title", t.words.Title(card.Facts))
}

func (s *scene) renderPrompt(row outbox.Row) (parcel, error) {
	asked, err := outbox.Payload[promptMessage](row)
	asked.Message.ReplyTo = row.Message
	sent := func(tx *store.Tx, id int) error {
		if open, err := tx.SetPromptMessage(asked.Prompt, id); err != nil || open {
			return err
		}
		return tx.Enqueue(outbox.Row{Kind: kindRemove, Place: row.Place, Message: id}) // it was answered on its way
	}
	return parcel{messages: []telegram.Message{asked.Message}, sent: sent}, err
}

// questions returns the chat's open questions, newest first.
func (t *turn) questions() (open []question, err error) {
	prompts, err := t.tx.Prompts(t.place.Chat)
	for _, stored := range prompts {
		q := question{stored: stored}
		if err := json.Unmarshal(stored.Question, &q); err != nil {
			return nil, err
		}
		open = append(open, q)
	}
	return open, err
}

// dropQuestions takes back those of the sender's questions that no longer need an answer.
func (t *turn) dropQuestions(moot func(question) bool) error {
	open, err := t.questions()
	for _, q := range open {
		if q.stored.Member == t.me.ID && moot(q) {
			err = cmp.Or(err, t.dropQuestion(q))
		}
	}
	return err
}

func (t *turn) dropQuestion(q question) error {
	if err := t.tx.ClosePrompt(q.stored.ID); err != nil || q.stored.Message == 0 {
		return err
	}
	return t.tx.Enqueue(outbox.Row{Kind: kindRemove, Place: t.place, Message: q.stored.Message})
}

// questionAnswered finds the question that a message answers: the one that it replies to, or
// the sender's latest if the message is just what that asked for and comes soon after it.
func (t *turn) questionAnswered(text string) (q question, found bool, err error) {
	open, err := t.questions()
	var latest *question
	for i, q := range open {
		if t.ReplyTo != 0 && q.stored.Message == t.ReplyTo {
			return q, true, err
		}
		if latest == nil && q.stored.Member == t.me.ID {
			latest = &open[i]
		}
	}
	if err != nil || latest == nil || t.Sent.Sub(latest.stored.AskedAt) > answerWindow {
		return q, false, err
	}
	q = *latest
	about, isCard, err := t.repliedTo()
	switch {
	case q.stored.Message == 0 && t.ReplyUser == t.bot.me.ID && t.Buttons == nil: // the answer overtook the note of its sending
		return q, true, err
	case err != nil, isCard && (q.Kind != askTime || about.ID != q.Press.ID), !t.private() && t.ReplyUser != t.bot.me.ID:
		return q, false, err
	case q.Kind == askTime, q.Kind == askCommand && q.Words != "":
		found, err = t.isOnlyATime(text)
	case q.Kind == askWho:
		_, unknown := t.home.Named(text)
		found = unknown == nil || meansAnyone(text)
	}
	return q, found, err
}

// answerQuestion takes an answer. If it is refused the question stays open, to be answered again.
func (t *turn) answerQuestion(q question, text string) error {
	if q.stored.Member != t.me.ID {
		sentence := "bot.not_your_question"
		if q.Kind == askTime {
			sentence = "bot.not_your_time"
		}
		return t.tell(sentence, "Who", t.home.Name(q.stored.Member))
	}
	if err := t.tx.ClosePrompt(q.stored.ID); err != nil {
		return err
	}
	switch q.Kind {
	case askTime:
		return t.typedTime(q.Press, text)
	case askField:
		return t.typedField(q.Press, text)
	case askCommand:
		return t.completeCommand(q.wish, text)
	case askWho:
		return t.chooseWhom(q, text)
	case askSetting:
		return t.typedSetting(q.Press.Arg, text)
	case askName:
		return t.typedName(event.MemberID(q.Press.ID), text)
	}
	return t.guide(q.Press, text)
}
