package agent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/assist"
	"pencil/internal/planner"
	"pencil/internal/testkit/modeltest"
	"pencil/store"
)

const gardenMail = "how is the garden?"

func (h *home) mail(text string) assist.Run {
	h.Helper()
	return get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Mail(tx, plannerID, assist.Request{Speaker: alex, Text: text})
	})
}

// rests waits until a mail is set aside or has ended.
func (h *home) rests(mail assist.Run) assist.Status {
	h.Helper()
	return h.until(mail, func(r assist.Run) bool { return r.Status == assist.Paused || r.Status.Over() }).Status
}

func outage(calls int) []modeltest.Step {
	return slices.Repeat([]modeltest.Step{modeltest.Fail(503)}, 3*calls)
}

func TestAMailWaitsForTheModel(t *testing.T) {
	h := withModel(t, append(outage(2), propose("Vet", "tomorrow 3pm"))...)
	mail := h.mail("I think the cat is due at the vet tomorrow at 3pm")
	expect(h, "status", h.rests(mail), assist.Paused)
	expect(h, "told", h.sent(), "text")
	h.stop()
	h.start()
	h.tick(59 * time.Second)
	expect(h, "too soon", h.rests(mail) == assist.Paused && len(h.model.Requests()) == 3, true)
	h.tick(time.Second)
	expect(h, "after another try", h.rests(mail) == assist.Paused && len(h.model.Requests()) == 6, true)
	expect(h, "told again", h.sent(), "")
	h.tick(16 * time.Hour)
	expect(h, "end", h.ended(mail).Status, assist.Completed)
	expect(h, "offers", h.offers(), "Vet 03-11 15:00")
	expect(h, "the failure", h.state().Failure, nil)
	messages := get(h, func(tx *store.Tx) ([]assist.Message, error) { return tx.Messages(h.chat, 10) })
	expect(h, "copies", len(slices.DeleteFunc(messages, func(m assist.Message) bool { return m.Role != assist.FromPerson })), 1)
}

func TestTheChatGoesOnWhileAMailWaits(t *testing.T) {
	release := make(chan struct{})
	h := withModel(t, append(outage(1), modeltest.Text("Green.").Until(release), modeltest.Text("Hello."), modeltest.Text("Wet."))...)
	mail := h.mail(gardenMail)
	h.rests(mail)
	typed := h.send(gardenMail)
	h.tick(time.Hour)
	expect(h, "while the chat is busy", h.rests(mail), assist.Paused)
	close(release)
	expect(h, "the same words, typed", h.answer(typed).Text, "Green.")
	expect(h, "times asked", strings.Count(string(h.lastRequest().Body), "garden"), 1)
	h.must(func(tx *store.Tx) error { return h.Reset(tx, alex, h.chat) })
	h.say("hello")
	h.tick(0)
	expect(h, "the mail's answer", h.answer(mail).Text, "Wet.")
	expect(h, "it follows the talk", h.lastRequest().Mentions("Hello.") && strings.Contains(h.lastRequest().Last(), gardenMail), true)
}

func TestAfterADayAMailFailsAndItsRetryKeepsItsAssistant(t *testing.T) {
	h := withModel(t, outage(2)...)
	mail := h.mail(gardenMail)
	h.rests(mail)
	h.tick(24 * time.Hour)
	expect(h, "status", h.rests(mail), assist.Failed)
	expect(h, "outbox", h.sent(), "text agent_failure")
	again := h.ended(get(h, func(tx *store.Tx) (assist.Run, error) { return h.Retry(tx, alex, h.chat, mail.ID) }))
	expect(h, "the retry", fmt.Sprint(again.Status, " ", again.Assistant, " ", again.Trigger), "completed 2 mail")
}

func TestOnlyTenMailsWaitAndNoneThatTheModelRefuses(t *testing.T) {
	h := withModel(t, append([]modeltest.Step{modeltest.Fail(400)}, outage(11)...)...)
	expect(h, "a refusal", h.rests(h.mail(gardenMail)), assist.Failed)
	for range 10 {
		expect(h, "status", h.rests(h.mail(gardenMail)), assist.Paused)
	}
	expect(h, "the eleventh", h.rests(h.mail(gardenMail)), assist.Failed)
}

func TestAWaitingMailGoesWithItsWriter(t *testing.T) {
	h := withModel(t, outage(1)...)
	mail := get(h, func(tx *store.Tx) (assist.Run, error) {
		return h.Mail(tx, plannerID, assist.Request{Speaker: sam, Text: gardenMail})
	})
	h.rests(mail)
	h.must(func(tx *store.Tx) error { return h.planner.RemoveMember(tx, planner.Actor{Member: alex}, sam) })
	h.tick(time.Minute)
	expect(h, "status", h.rests(mail), assist.Cancelled)
}

func TestALongMailThatWaitsCostsNobodyTheirHistory(t *testing.T) {
	h := withModel(t, slices.Concat([]modeltest.Step{modeltest.Text("Hello.")}, outage(2), []modeltest.Step{modeltest.Text("Wet.")})...)
	h.say("hello")
	short := h.mail(gardenMail)
	h.rests(short)
	expect(h, "the mail that fills the window", h.rests(h.mail(strings.Repeat("花园好吗", 1000))), assist.Paused)
	h.tick(time.Minute)
	expect(h, "the first mail", h.rests(short), assist.Completed)
	expect(h, "it follows the talk", h.lastRequest().Mentions("Hello.") && strings.Contains(h.lastRequest().Last(), gardenMail), true)
}
