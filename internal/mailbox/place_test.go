package mailbox

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pencil/internal/finding"
	"pencil/internal/testkit/mailtest"
	"pencil/store"
)

// oldMail is a mail for each of the days before the rig began.
func (r *rig) oldMail(days int) (mails []mailtest.Stored) {
	for age := days; age > 0; age-- {
		m := r.mail(school, fmt.Sprint("Old ", age))
		m.Sent = m.Sent.Add(-time.Duration(age+2) * day)
		mails = append(mails, stored(m))
	}
	return mails
}

func (r *rig) validity() uint32 {
	s, err := store.Read(r.t.Context(), r.DB, loadState)
	r.must(err)
	return s.Validity
}

func TestOnlyMailSinceTheFirstStartIsReadAndNoneIsMarked(t *testing.T) {
	r := unopened(t)
	recent := r.mail(school, "An hour before")
	recent.Sent = recent.Sent.Add(-time.Hour)
	r.dovecot.Deliver(append(r.oldMail(20), stored(recent))...)
	r.clock.Advance(time.Minute)
	r.send(school, "Before the first connection")
	before := r.dovecot.Inbox()

	r.reads("Before the first connection")
	r.reads()
	r.tells(alexChat, "I now read the mail that arrives at "+mailtest.Username)
	if after := r.dovecot.Inbox(); !reflect.DeepEqual(after, before) {
		t.Errorf("the inbox changed from\n%v\nto\n%v", before, after)
	}
}

func TestThePlaceOutlastsRestartsOfPencilAndOfTheServer(t *testing.T) {
	r := newRig(t)
	r.send(school, "One")
	r.reads("One")
	r.send(school, "Two")
	r.dovecot.Stop()
	r.reads()
	r.restart()
	r.dovecot.Resume()
	r.send(school, "Three")
	r.reads("Two", "Three")
	r.restart()
	r.reads()
	r.tells(alexChat)
}

func TestARenumberedFolderLosesAndRepeatsNothing(t *testing.T) {
	for name, keepsArrival := range map[string]bool{"restored": true, "moved to another server": false} {
		t.Run(name, func(t *testing.T) {
			r := unopened(t)
			r.dovecot.Deliver(r.oldMail(10)...)
			r.reads()
			r.clock.Advance(time.Hour)
			r.send(school, "Read already")
			r.send("tutor@music.example", "Waiting")
			r.reads("Read already")
			r.clock.Advance(time.Hour)
			r.send(school, "Not yet read")

			before, mails := r.validity(), r.dovecot.Inbox()
			slices.Reverse(mails)
			for i := range mails {
				if !keepsArrival {
					mails[i].Arrived = r.Now()
				}
			}
			r.dovecot.Rebuild(mails...)
			r.send(school, "Since")
			r.reads("Not yet read", "Since")
			if r.validity() == before {
				t.Fatal("the UIDVALIDITY did not change")
			}
			r.decide("tutor@music.example", finding.SenderAllowed)
			r.reads("Waiting")
			r.reads()
		})
	}
}

func TestAFolderThatHasGoneBackUnderTheSameValidityLosesNothing(t *testing.T) {
	r := newRig(t)
	r.send(school, "In the backup")
	r.reads("In the backup")
	_, err := r.change(t.Context(), func(_ *store.Tx, s *state) error { s.Last = 9; return nil })
	r.must(err)
	r.send(school, "After the restore")
	r.reads("After the restore")
}

func TestOldMailThatTricklesIntoARenumberedFolderIsNotRead(t *testing.T) {
	r := newRig(t)
	old := r.oldMail(5)
	r.dovecot.Rebuild()
	r.reads()
	r.clock.Advance(time.Hour)
	r.dovecot.Deliver(append(old[1:], stored(r.mail(school, "New")))...)
	r.reads("New")

	r.clock.Advance(settling)
	r.dovecot.Deliver(old[0]) // by now, somebody put it there to be read
	r.reads("Old 5")
}

func TestPruningLetsNothingBeReadAgain(t *testing.T) {
	r := newRig(t)
	for _, subject := range []string{"March", "April", "May", "June"} {
		r.clock.Advance(25 * day)
		r.send(school, subject)
		r.send(subject+"@spam.example", "Offer")
		r.reads(subject)
		r.update(r.Prune)
	}
	r.update(func(tx *store.Tx) error {
		senders, err := tx.SenderPage(0, 10)
		if len(senders) != 2 {
			t.Errorf("kept %+v, want the last two", senders)
		}
		return err
	})
	r.send(school, "Before a long outage")
	r.clock.Advance(200 * day)
	r.update(r.Prune)
	r.dovecot.Rebuild(r.dovecot.Inbox()...)
	r.reads("Before a long outage")
}

func TestACopyOfAMailIsNotReadAgain(t *testing.T) {
	r := newRig(t)
	letter := stored(r.mail(school, "Trip"))
	r.dovecot.Deliver(letter, letter, stored(r.mail(school, "Trip")))
	r.reads("Trip", "Trip")
}

func TestCorrectingTheFolderLosesNoMail(t *testing.T) {
	r := unopened(t)
	r.Account.URL += "X"
	r.restart()
	r.reads()
	r.tells(alexChat, "won't open that folder")
	r.send(school, "Meanwhile")
	r.clock.Advance(time.Hour)
	r.Account.URL = r.dovecot.PlainURL
	r.restart()
	r.reads("Meanwhile")
	r.tells(alexChat, "I now read")
}
