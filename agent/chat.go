package agent

import (
	"slices"

	"pencil/internal/assist"
	"pencil/internal/event"
	"pencil/internal/fault"
	"pencil/store"
)

// chat is a conversation inside one transaction. Whoever changes it saves it.
type chat struct {
	assist.Conversation
	service *Service
	tx      *store.Tx
}

// open returns a conversation to one of its people. To anyone else it does not exist.
func (s *Service) open(tx *store.Tx, by event.MemberID, id assist.ConversationID) (*chat, error) {
	c, _, err := tx.Conversation(id)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(c.People, by) {
		return nil, fault.New(fault.NotFound, "agent.no_conversation")
	}
	return &chat{Conversation: c, service: s, tx: tx}, nil
}

func (c *chat) save() error { return c.tx.SaveConversation(&c.Conversation) }

func (c *chat) announce() {
	c.tx.Publish(assist.StateUpdate{Origin: assist.Origin{Conversation: c.ID, Run: c.Run, Place: c.Place}, State: c.State})
}

// move feeds the state machine and carries out the effects that end things. The caller starts or queues any turn.
func (c *chat) move(input assist.Input, facts assist.Facts) (assist.Effect, error) {
	next, effect, err := c.State.Next(input, facts)
	if err != nil {
		return 0, err
	}
	if effect.Has(assist.StopTurn) && c.State.Busy() {
		if err := c.stopTurn(); err != nil {
			return 0, err
		}
	}
	if effect.Has(assist.DropQueue) {
		if err := c.dropQueue(); err != nil {
			return 0, err
		}
	}
	if effect.Has(assist.ClearHistory) {
		c.Leaf, c.Horizon, c.Run, c.Tokens, c.Task, c.Title, c.Views = 0, 0, 0, 0, nil, "", nil
	}
	c.State = next
	c.announce()
	return effect, nil
}

func (c *chat) stopTurn() error {
	run, _, err := c.tx.Run(c.Run)
	if err != nil {
		return err
	}
	c.tx.Publish(assist.AgentEnd{Origin: originOf(run), Status: assist.Cancelled})
	return endRun(c.tx, &run, assist.Cancelled)
}

func (c *chat) dropQueue() error {
	queue, err := c.queue()
	if err != nil {
		return err
	}
	for _, run := range queue {
		if err := endRun(c.tx, &run, assist.Cancelled); err != nil {
			return err
		}
	}
	return nil
}

// unfinished returns the turn under way and those queued, oldest first.
func (c *chat) unfinished() ([]assist.Run, error) {
	open, err := openRuns(c.tx)
	return slices.DeleteFunc(open, func(r assist.Run) bool { return r.Conversation != c.ID || r.SetAside() }), err
}

// queue returns the turns that wait behind the one under way, oldest first.
func (c *chat) queue() ([]assist.Run, error) {
	turns, err := c.unfinished()
	return slices.DeleteFunc(turns, func(r assist.Run) bool { return r.Status != assist.Queued }), err
}

// startNext begins the oldest queued turn. One whose speaker has left the household is dropped.
func (c *chat) startNext() error {
	queue, err := c.queue()
	if err != nil {
		return err
	}
	for _, run := range queue {
		if _, err := c.service.seat(c.tx, run.Request.Speaker); err == nil {
			_, err := c.submit(assist.OnSend, assist.Facts{HasContent: true}, run)
			return err
		}
		if err := endRun(c.tx, &run, assist.Cancelled); err != nil {
			return err
		}
	}
	return nil
}

func originOf(run assist.Run) assist.Origin {
	return assist.Origin{Conversation: run.Conversation, Run: run.ID, Place: run.Place, Speaker: run.Request.Speaker}
}

// only returns the exhibits of those kinds.
func only(exhibits []assist.Exhibit, kinds ...assist.ExhibitKind) []assist.Exhibit {
	return slices.DeleteFunc(slices.Clone(exhibits), func(x assist.Exhibit) bool { return !slices.Contains(kinds, x.Kind) })
}
