package mailbox

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/emersion/go-imap/v2"

	"pencil/internal/household"
	"pencil/store"
)

const (
	// dailyMails is how many of one sender's mails are read in a day. The others wait on the server.
	dailyMails = 50
	// maxDeferred mails are read within keepWaiting, so the search of a renumbered folder finds them all again.
	maxDeferred = 1000
)

// allowance is a sender's use of a day, which begins with their first mail.
type allowance struct {
	Since time.Time `json:"since"`
	Used  int       `json:"used"`
	Told  bool      `json:"told"` // that it is used up
}

// isOver also holds once the clock has been set back past its start.
func (a allowance) isOver(now time.Time) bool { return now.Sub(a.Since) >= day || now.Before(a.Since) }

// deferred is a mail that waits for its sender's next allowance.
type deferred struct {
	UID    imap.UID `json:"uid"`
	Sender string   `json:"sender"`
}

// mailsLeft is how many more of a sender's mails may be read now.
func (s *state) mailsLeft(sender string, now time.Time) int {
	if a := s.Allowances[sender]; !a.isOver(now) {
		return dailyMails - a.Used
	}
	return dailyMails
}

// spend counts a mail against its sender's allowance.
func (s *state) spend(sender string, now time.Time) {
	maps.DeleteFunc(s.Allowances, func(_ string, a allowance) bool { return a.isOver(now) })
	a, begun := s.Allowances[sender]
	if !begun {
		a.Since = now
	}
	if s.Allowances == nil {
		s.Allowances = map[string]allowance{}
	}
	a.Used++
	s.Allowances[sender] = a
}

// deferredDue lists the deferred mail that may be read now, oldest first.
func (s *state) deferredDue(now time.Time) (uids []imap.UID) {
	taken := map[string]int{}
	for _, mail := range s.Deferred {
		if taken[mail.Sender] < s.mailsLeft(mail.Sender, now) {
			uids = append(uids, mail.UID)
			taken[mail.Sender]++
		}
	}
	slices.Sort(uids)
	return uids
}

// putOff leaves the mail for a later day, and says so once for each allowance.
func (m *arrival) putOff(tx *store.Tx, s *state) error {
	s.Deferred = append(s.Deferred, deferred{m.uid, m.sender})
	a := s.Allowances[m.sender]
	if a.Told {
		return nil
	}
	a.Told = true
	s.Allowances[m.sender] = a
	var errs []error
	for _, reader := range m.concerned() {
		errs = append(errs, m.home.Tell(tx, reader, "mail.too_many", "From", m.sender, "Limit", strconv.Itoa(dailyMails)))
	}
	return errors.Join(errs...)
}

// standStill is for a mail that cannot even be deferred. It tells the owners once a day, and returns errFull.
func (m *arrival) standStill(ctx context.Context) error {
	err := m.DB.Update(ctx, func(tx *store.Tx) error {
		fresh, err := tx.MarkDone("flooded:"+tx.Now().In(m.home.Zone).Format(time.DateOnly), 0)
		if err != nil || !fresh {
			return err
		}
		return household.TellOwners(tx, "mail.flooded", "From", m.sender, "Limit", strconv.Itoa(maxDeferred))
	})
	if err != nil {
		return err
	}
	return errFull
}
