package mailbox

import (
	"fmt"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"pencil/internal/testkit/mailtest"
	"pencil/store"
)

// flood delivers mails from as many addresses of the school, and returns them with their subjects.
func (r *rig) flood(count int) (mails []mailtest.Stored, subjects []string) {
	for i := range count {
		subjects = append(subjects, fmt.Sprint("News ", i))
		mails = append(mails, stored(r.mail(fmt.Sprintf("office@class%d.school.example", i), subjects[i])))
	}
	r.dovecot.Deliver(mails...)
	return mails, subjects
}

func TestMailPastASendersAllowanceWaitsAndHoldsUpNobodyElse(t *testing.T) {
	r := newRig(t)
	_, subjects := r.flood(2*dailyMails + 2)
	r.send(sam, "Dentist")
	r.reads(append(subjects[:dailyMails:dailyMails], "Dentist")...)
	r.tells(alexChat, "up to 50 mails a day from @school.example")
	r.clock.Advance(day - time.Minute)
	r.restart()
	r.reads()

	r.clock.Advance(time.Minute)
	r.send(school, "Latest")
	r.reads(subjects[dailyMails : 2*dailyMails]...)
	r.tells(alexChat, "up to 50 mails a day")
	r.dovecot.Delete(2*dailyMails + 1)
	r.clock.Advance(day)
	r.reads(subjects[2*dailyMails+1], "Latest")
	r.reads()
	r.tells(alexChat)
}

func TestDeferredMailOutlastsARenumbering(t *testing.T) {
	r := newRig(t)
	mails, subjects := r.flood(dailyMails + 1)
	r.reads(subjects[:dailyMails]...)
	r.dovecot.Rebuild(mails[1:]...)
	r.reads()
	r.clock.Advance(day)
	r.reads(subjects[dailyMails])
}

func TestWithTooMuchDeferredAllMailWaitsUntilTheFloodIsDeleted(t *testing.T) {
	r := newRig(t)
	_, err := r.change(t.Context(), func(tx *store.Tx, s *state) error {
		s.Allowances = map[string]allowance{"@school.example": {Since: tx.Now(), Used: dailyMails, Told: true}}
		for i := range imap.UID(maxDeferred) {
			s.Deferred = append(s.Deferred, deferred{1000 + i, "@school.example"})
		}
		return nil
	})
	r.must(err)
	r.send(school, "One too many")
	r.send(sam, "Dentist")
	for _, told := range [][]string{{"1000 mails are waiting"}, nil} {
		r.reads()
		r.tells(alexChat, told...)
		r.clock.Advance(fullPause)
	}
	r.dovecot.Delete(1)
	r.reads("Dentist")
}
