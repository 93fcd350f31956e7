//go:build linux

package soak

import (
	"fmt"
	"net/http"
	"slices"

	"pencil/internal/testkit/telegramtest"
)

// groupOf is the group in which the adult at that place starts stories. Each has one, since a group takes 20 messages a minute.
func groupOf(place int) int64 { return int64(-101 - place) }

// others returns the other adults, in an order of the dice's choosing.
func (s *story) others() []*telegramtest.Person {
	others := slices.DeleteFunc(slices.Clone(s.adults), func(p *telegramtest.Person) bool { return p == s.adult })
	s.dice.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	return others
}

func (s *story) ask() {
	asked := s.others()[0]
	s.say("/ask " + asked.Name + " " + s.wish())
	s.chats, s.pair = append(s.chats, s.adult), true
	s.proposed("needs_confirmation", asked)
}

// askInGroup has the Yes tapped on the group's card, which the private one has to follow.
func (s *story) askInGroup() {
	asked, place := s.others()[0], slices.Index(s.adults, s.adult)
	s.count("messages")
	s.groups[place].Says("/ask " + asked.Name + " " + s.wish())
	s.chats, s.pair = append(s.chats, s.groups[place]), true
	s.proposed("needs_confirmation", asked)
	s.act(asked.In(groupOf(place)), "yes", "confirmed")
}

// askAnyone has two adults say Yes at the same moment. Exactly one of them gets it.
func (s *story) askAnyone() {
	rivals := s.others()[:2]
	s.say("/ask anyone " + s.wish())
	s.chats, s.pair = append(s.chats, s.adult, rivals[0], rivals[1]), true
	s.expect("propose", "needs_confirmation")
	first, second := s.awaitCard(rivals[0]), s.awaitCard(rivals[1])
	s.tapAction(rivals[0], first, "yes")
	s.tapAction(rivals[1], second, "yes")
	s.expect("yes", "confirmed")
	s.answerer = rivals[0]
	s.await("one of two to be responsible", func() bool {
		var e struct {
			Responsible int `json:"responsible_id"`
		}
		s.request(http.MethodGet, fmt.Sprint("/v1/events/", s.id), "", "", &e)
		for _, rival := range rivals {
			if e.Responsible == firstAdultID+slices.Index(s.adults, rival) {
				s.answerer = rival
				return true
			}
		}
		return false
	})
}
