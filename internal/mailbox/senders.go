package mailbox

import (
	"context"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"

	"pencil/internal/event"
	"pencil/internal/finding"
	"pencil/internal/household"
	"pencil/internal/member"
	"pencil/internal/outbox"
	"pencil/store"
)

// maxListed is how many unknown senders one day's list holds. The others follow on later days.
const maxListed = 10

// configuredAs returns the entry of Senders that covers an address, in lower case: itself, or a domain that it lies in.
func (b *Box) configuredAs(address string) (sender string, found bool) {
	for _, sender := range b.Senders {
		sender = strings.ToLower(sender)
		if domain, whole := strings.CutPrefix(sender, "@"); whole && inDomain(domainOf(address), domain) || sender == address {
			return sender, true
		}
	}
	return "", false
}

// released returns the waiting mail whose sender has since been allowed, configured or made a member's address.
func (b *Box) released(tx *store.Tx) (uids []imap.UID, err error) {
	home, err := household.Load(tx)
	if err != nil {
		return nil, err
	}
	senders, err := tx.WaitingSenders()
	for _, sender := range senders {
		_, isMember := home.ByEmail(sender.Address)
		_, isConfigured := b.configuredAs(sender.Address)
		if !isMember && !isConfigured && sender.Standing != finding.SenderAllowed {
			continue
		}
		held, err := tx.HeldMail(sender.ID)
		if err != nil {
			return nil, err
		}
		for _, uid := range held {
			uids = append(uids, imap.UID(uid))
		}
	}
	slices.Sort(uids)
	return uids, err
}

// senderList is the unknown senders who have written since they were last listed, and the owners to show them to.
type senderList struct {
	senders []int64
	home    household.Household
	owners  []member.Member
}

// dueList returns a list without senders if there was one in the last day, or no owner can be reached.
func dueList(tx *store.Tx) (list senderList, err error) {
	s, err := loadState(tx)
	if err != nil || tx.Now().Sub(s.ListedAt) < day {
		return list, err
	}
	if list.home, err = household.Load(tx); err != nil {
		return list, err
	}
	cannotDecide := func(m member.Member) bool { return m.Role != event.Owner || !m.InReach() }
	list.owners = slices.DeleteFunc(slices.Clone(list.home.Members), cannotDecide)
	senders, err := tx.WaitingSenders()
	for _, sender := range senders {
		if sender.Standing == finding.SenderUnknown && !sender.Listed && len(list.senders) < maxListed && len(list.owners) > 0 {
			list.senders = append(list.senders, sender.ID)
		}
	}
	return list, err
}

func (b *Box) listUnknown(ctx context.Context) error {
	list, err := store.Read(ctx, b.DB, dueList)
	if err != nil || len(list.senders) == 0 {
		return err
	}
	_, err = b.change(ctx, func(tx *store.Tx, s *state) error {
		s.ListedAt = tx.Now()
		number := int(tx.Now().Unix())
		for _, id := range list.senders {
			if err := tx.MarkListed(id, number); err != nil {
				return err
			}
		}
		for _, owner := range list.owners {
			row := outbox.Row{Kind: outbox.MailSenders, Place: outbox.Place{Chat: owner.TelegramID}, Member: owner.ID}
			row.NotBefore = owner.Prefs.AfterQuiet(tx.Now().In(list.home.Zone))
			if err := tx.Enqueue(row.With(number)); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}
