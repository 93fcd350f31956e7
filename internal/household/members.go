package household

import (
	"net/mail"
	"slices"

	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/member"
	"pencil/store"
)

const (
	maxMembers     = 100
	maxEmailLength = 254 // RFC 5321
)

// Changed is published on the bus when a member or a setting has changed.
type Changed struct {
	Member event.MemberID // nobody for a setting of the household's
}

// Add lets an owner add someone without a Telegram account: a child, or an adult who will link one later.
func Add(tx *store.Tx, by event.MemberID, name string, role event.Role) (member.Member, error) {
	home, err := loadAsOwner(tx, by)
	if err != nil {
		return member.Member{}, err
	}
	return home.add(tx, member.Member{Name: name, Role: role})
}

func (h Household) add(tx *store.Tx, m member.Member) (_ member.Member, err error) {
	if len(h.Members) >= maxMembers {
		return m, fault.New(fault.TooMuch, "household.full", "Limit", maxMembers)
	}
	if err := checkRole(m.Role); err != nil {
		return m, err
	}
	if m.Name, err = h.freeName(m.Name, 0); err != nil {
		return m, err
	}
	m.Prefs = member.DefaultPrefs()
	// Someone who comes back is the same person in history.
	if old, back := first(h.former, func(old member.Member) bool { return m.TelegramID != 0 && old.TelegramID == m.TelegramID }); back {
		m.ID, m.Prefs = old.ID, old.Prefs
	}
	err = save(tx, &m)
	return m, err
}

// Rename changes a name. People may change their own, and owners anyone's.
func Rename(tx *store.Tx, by, id event.MemberID, name string) error {
	return edit(tx, by, id, func(home Household, m *member.Member) (err error) {
		m.Name, err = home.freeName(name, id)
		return err
	})
}

// SetEmail changes the address from which a member's mail is read. People may change their own, and owners anyone's.
func SetEmail(tx *store.Tx, by, id event.MemberID, address string) error {
	return edit(tx, by, id, func(home Household, m *member.Member) error {
		parsed, err := mail.ParseAddress(address)
		if address != "" && (err != nil || parsed.Address != address || len(address) > maxEmailLength) {
			return fault.New(fault.Invalid, "household.bad_email", "Address", shortened(address))
		}
		if other, taken := home.ByEmail(address); taken && other.ID != id {
			return fault.New(fault.Conflict, "household.email_taken", "Name", other.Name)
		}
		m.Email = address
		return nil
	})
}

// SetRole lets an owner change a member's role. The last owner stays one.
// It calls release afterwards, to free the events that relied on the old role.
func SetRole(tx *store.Tx, by, id event.MemberID, role event.Role, release func() error) error {
	return demote(tx, by, id, release, func(m *member.Member) error {
		if role == event.Child && m.TelegramID != 0 {
			return fault.New(fault.Invalid, "household.child_with_account", "Name", m.Name)
		}
		m.Role = role
		return checkRole(role)
	})
}

// Remove lets an owner take someone out of the household. The last owner stays.
// It calls release afterwards, to free the events that relied on them.
func Remove(tx *store.Tx, by, id event.MemberID, release func() error) error {
	return demote(tx, by, id, release, func(m *member.Member) error {
		m.Removed = true
		return tx.ForgetChat(m.TelegramID)
	})
}

func demote(tx *store.Tx, by, id event.MemberID, release func() error, change func(*member.Member) error) error {
	return tx.Try(func() error {
		home, err := loadAsOwner(tx, by)
		if err != nil {
			return err
		}
		m, err := home.Require(id)
		if err != nil {
			return err
		}
		if err := change(&m); err != nil {
			return err
		}
		if m.Removed || m.Role != event.Owner {
			if _, found := first(home.Members, func(o member.Member) bool { return o.Role == event.Owner && o.ID != id }); !found {
				return fault.New(fault.Conflict, "household.last_owner")
			}
			if err := tx.DropInvites(id); err != nil {
				return err
			}
		}
		if err := save(tx, &m); err != nil {
			return err
		}
		return release()
	})
}

// SetReachable records whether Telegram takes private messages to an account.
func SetReachable(tx *store.Tx, telegramID int64, reachable bool) error {
	home, err := Load(tx)
	m, found := home.ByTelegram(telegramID)
	if err != nil || !found || m.Unreachable != reachable {
		return err
	}
	m.Unreachable = !reachable
	return save(tx, &m)
}

// edit makes a change that people may make to themselves, and owners to anyone.
func edit(tx *store.Tx, by, id event.MemberID, change func(Household, *member.Member) error) error {
	home, err := loadAsOwner(tx, by)
	if err != nil && (by != id || !fault.Is(err, fault.Forbidden)) {
		return err
	}
	m, err := home.Require(id)
	if err != nil {
		return err
	}
	if err := change(home, &m); err != nil {
		return err
	}
	return save(tx, &m)
}

func save(tx *store.Tx, m *member.Member) error {
	err := tx.SaveMember(m)
	tx.Publish(Changed{Member: m.ID})
	return err
}

func checkRole(role event.Role) error {
	if !slices.Contains([]event.Role{event.Owner, event.Member, event.Responder, event.Viewer, event.Child}, role) {
		return fault.New(fault.Invalid, "household.bad_role", "Role", string(role))
	}
	return nil
}
