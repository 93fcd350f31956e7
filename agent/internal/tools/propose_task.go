package tools

import (
	"cmp"
	"fmt"

	"pencil/agent/internal/prompt"
	"pencil/internal/assist"
	"pencil/internal/fault"
)

// The limits on a task. Lengths are in characters.
const (
	MaxSteps    = 8
	maxStep     = 300
	maxTaskName = 60
)

func proposeTask() tool {
	return tool{
		name:        "propose_task",
		description: "Propose the task. It starts when the speaker confirms it.",
		parameters: []parameter{
			{"name", "string", "A few words", true},
			{"steps", "array", "Each a full request with its own days, such as: List what is on next week", true},
		},
		run: Desk.proposeTask,
	}
}

func (d Desk) proposeTask(args arguments) (Outcome, error) {
	steps := args.list("steps")
	switch {
	case !d.Speaker.Role.Edits():
		return Outcome{}, fault.New(fault.Forbidden, "assistant.not_allowed")
	case len(steps) == 0 || len(steps) > MaxSteps:
		return Outcome{}, badCall(fmt.Sprintf("steps must be a list of 1 to %d texts.", MaxSteps))
	}
	task := assist.Task{Name: prompt.Clip(cmp.Or(args.text("name"), steps[0]), maxTaskName)}
	for _, step := range steps {
		task.Steps = append(task.Steps, prompt.Clip(step, maxStep))
	}
	return Outcome{Result: "The speaker is asked to confirm it.", Task: &task}, nil
}
