package web

import "pencil/internal/assist"

func (r *router) streamRoutes() {
	home := runEvents()
	home["event_changed"], home["assistant_status"], home["household_changed"] = eventJSON{}, assistantStatusJSON{}, householdChangeJSON{}
	register(r, r.streaming(route{"GET /v1/stream", "streamHousehold", "Follow events, runs and the feed", forWalls}, home),
		func(v *visitor, in *Resume) (*streamed, error) { return r.server.resume(v, *in, householdTopic()) })
	register(r, r.streaming(route{"GET /v1/runs/{id}/stream", "streamRun", "Follow one run", 0}, runEvents()),
		func(v *visitor, in *streamOf[assist.RunID]) (*streamed, error) {
			return r.server.resume(v, in.Resume, runTopic(in.ID))
		})
	register(r, r.streaming(route{"GET /v1/conversations/{id}/stream", "streamConversation", "Follow a conversation", 0}, chatEvents()),
		func(v *visitor, in *streamOf[assist.ConversationID]) (*streamed, error) {
			return r.server.resume(v, in.Resume, conversationTopic(in.ID))
		})
}

type streamOf[ID ~int64] struct {
	ID ID `path:"id"`
	Resume
}

func runEvents() map[string]any {
	events := map[string]any{"activity": activityJSON{}}
	for _, moment := range []assist.Moment{assist.RunStart, assist.RunPhase, assist.TaskStart, assist.TaskComplete, assist.RunComplete} {
		events[string(moment)] = runJSON{}
	}
	return events
}

func chatEvents() map[string]any {
	events := map[string]any{}
	for _, e := range []assist.ChatEvent{
		assist.AgentStart{}, assist.MessageStart{}, assist.MessageUpdate{}, assist.MessageEnd{}, assist.ToolStart{},
		assist.ToolEnd{}, assist.ViewUpdate{}, assist.AgentEnd{}, assist.StateUpdate{},
	} {
		events[e.Name()] = chatEventJSON{}
	}
	return events
}

func householdTopic() topic {
	return topic{covers: func(what any) bool {
		_, private := what.(assist.ChatEvent)
		return !private
	}}
}

func runTopic(id assist.RunID) topic {
	return topic{
		hello: connectedJSON{Run: id},
		covers: func(what any) bool {
			switch e := what.(type) {
			case assist.RunEvent:
				return e.Run.ID == id
			case assist.ActivityAdded:
				return e.Activity.Run == id
			}
			return false
		},
		check: func(c *call) error {
			_, err := c.opts.Agent.Run(c.tx, c.me.ID, id)
			return err
		},
	}
}

func conversationTopic(id assist.ConversationID) topic {
	return topic{
		hello: connectedJSON{Conversation: id},
		covers: func(what any) bool {
			e, isChat := what.(assist.ChatEvent)
			return isChat && e.From().Conversation == id
		},
		check: func(c *call) error {
			_, err := c.opts.Agent.State(c.tx, c.me.ID, id, c.Printer)
			return err
		},
	}
}

// turnTopic ends with one turn, which if repeated may be over already.
// With no conversation, the run is a task that has just been guided.
func turnTopic(conversation assist.ConversationID, id assist.RunID, repeated bool) topic {
	var ended bool // the journal has told of it, and so of all that came before
	t := runTopic(id)
	t.hello.Conversation = conversation
	t.covers = func(what any) bool {
		e, isChat := what.(assist.ChatEvent)
		if !isChat || e.From().Run != id {
			return false
		}
		_, last := e.(assist.AgentEnd)
		ended = ended || last
		return true
	}
	t.ending = func(c *call, inDoubt bool) (*frame, error) {
		run, err := c.opts.Agent.Run(c.tx, c.me.ID, id)
		switch {
		case err != nil:
			return nil, err
		case conversation == 0:
			return &frame{assist.AgentEnd{}.Name(), chatEventJSON{Run: id, Status: string(run.Status)}}, nil
		case ended:
			return &frame{}, nil
		case (inDoubt || repeated) && run.Status.Over():
			return c.frame(assist.AgentEnd{Origin: assist.Origin{Conversation: conversation, Run: id}, Status: run.Status, Failure: run.Failure})
		}
		return nil, nil
	}
	return t
}
