package eval

import (
	"slices"

	"pencil/internal/fault"
)

// Label names a case, and says which figures it counts toward.
type Label struct {
	ID      string `yaml:"id" json:"id"`
	Kind    string `yaml:"kind" json:"kind"`
	HeldOut bool   `yaml:"held_out" json:"held_out"`
}

func (l Label) part() string {
	if l.HeldOut {
		return "held-out"
	}
	return "tuning"
}

func (l Label) goesBy(name string) bool { return name == l.ID || name == l.Kind || name == l.part() }

// pick returns the cases that go by one of the names or, with none, all. A name that fits no case is refused with that sentence.
func pick[T interface{ goesBy(string) bool }](cases []T, names []string, refusal string) ([]T, error) {
	for _, name := range names {
		if !slices.ContainsFunc(cases, func(c T) bool { return c.goesBy(name) }) {
			return cases, fault.New(fault.NotFound, refusal, "Name", name)
		}
	}
	return slices.DeleteFunc(cases, func(c T) bool { return len(names) > 0 && !slices.ContainsFunc(names, c.goesBy) }), nil
}
