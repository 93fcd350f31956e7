package agent

import (
	"cmp"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/internal/roster"
	"pencil/store"
)

// Change sets a conversation's view, assistant or leaf.
func (s *Service) Change(tx *store.Tx, by event.MemberID, id assist.ConversationID, change assist.Change) error {
	c, err := s.open(tx, by, id)
	if err != nil {
		return err
	}
	return tx.Try(func() (err error) {
		if change.View != nil {
			err = c.setView(by, *change.View)
		}
		if err == nil && change.Assistant != 0 && change.Assistant != c.Assistant {
			err = c.handTo(by, change.Assistant)
		}
		if err == nil && change.Leaf != nil {
			err = c.navigate(*change.Leaf)
		}
		if err != nil {
			return err
		}
		return c.save()
	})
}

func (c *chat) setView(by event.MemberID, view assist.View) error {
	if err := checkView(c.tx, view); err != nil {
		return err
	}
	if err := c.pinView(); err != nil {
		return err
	}
	c.look(by, view)
	return nil
}

func (c *chat) look(by event.MemberID, view assist.View) {
	if c.Views == nil {
		c.Views = map[event.MemberID]assist.View{}
	}
	c.Views[by] = view
}

// pinView ties the queued turns to the view as it is, so that "this" does not follow the reader's eye while they wait.
func (c *chat) pinView() error {
	queue, err := c.queue()
	for i := 0; i < len(queue) && err == nil; i++ {
		queue[i].Request.View = cmp.Or(queue[i].Request.View, c.Views[queue[i].Request.Speaker])
		err = c.tx.SaveRun(&queue[i])
	}
	return err
}

func checkView(tx *store.Tx, view assist.View) error {
	if !view.Valid() {
		return fault.New(fault.Invalid, "agent.bad_view")
	}
	if view.Event == 0 {
		return nil
	}
	_, err := tx.Event(view.Event)
	return err
}

func (c *chat) handTo(by event.MemberID, assistant assist.AssistantID) error {
	if _, err := roster.Stored(c.tx, assistant); err != nil {
		return err
	}
	if err := c.interrupt(by, assist.OnAssistant); err != nil {
		return err
	}
	c.Assistant, c.Task = assistant, nil
	return nil
}

func (c *chat) navigate(leaf assist.MessageID) error {
	if c.State.Busy() {
		return fault.New(fault.Conflict, "agent.busy")
	}
	if err := c.has(leaf); err != nil {
		return err
	}
	c.Leaf, c.Horizon, c.Run, c.State = leaf, 0, 0, assist.Idle
	c.announce()
	return nil
}
