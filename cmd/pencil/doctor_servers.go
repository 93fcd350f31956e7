package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"time"

	"pencil/calendar"
	"pencil/internal/llm"
	"pencil/internal/mailbox"
	"pencil/internal/telegram"
)

func (d *doctor) checkTelegram(ctx context.Context) {
	if !d.cfg.Telegram.Token.IsSet() {
		d.say(noted, "serve.no_token")
		return
	}
	client, err := telegram.New(d.cfg.Telegram.Token.Reveal(), d.cfg.Telegram.APIURL)
	if err != nil {
		d.fail(err)
		return
	}
	me, err := client.Identify(ctx)
	switch {
	case telegram.AsError(err).Trouble == telegram.BadToken:
		d.say(failed, "doctor.bad_token")
		return
	case err != nil:
		d.say(failed, "doctor.no_telegram", "Cause", err.Error())
		return
	}
	d.say(passed, "doctor.token", "Bot", me.Username)
	groups := slices.Compact(slices.Sorted(slices.Values(slices.Concat(d.stored.Groups, d.cfg.Telegram.Groups))))
	for _, group := range groups {
		d.checkGroup(ctx, client, me, group)
	}
	if len(groups) == 0 && !me.HearsAll {
		d.say(unused, "doctor.privacy_on")
	}
}

func (d *doctor) checkGroup(ctx context.Context, client *telegram.Client, me telegram.Identity, group int64) {
	in, admin, err := client.Standing(ctx, group)
	id := strconv.FormatInt(group, 10)
	// The config only seeds groups, so one that the database lacks is either new, or was left or renumbered.
	mayBeFormer := d.stored.Format > 0 && !slices.Contains(d.stored.Groups, group)
	switch {
	case !in && mayBeFormer:
		d.say(noted, "doctor.not_in_group", "Group", id, "Bot", me.Username)
	case err != nil:
		d.say(failed, "doctor.no_telegram", "Cause", err.Error())
	case !in:
		d.say(failed, "doctor.not_in_group", "Group", id, "Bot", me.Username)
	case admin || me.HearsAll:
		d.say(passed, "doctor.group", "Group", id)
	default:
		d.say(noted, "doctor.group_privacy", "Group", id)
	}
}

func (d *doctor) checkCalendars(ctx context.Context) {
	calendars, feeds := calendarSources(d.cfg)
	if len(calendars) == 0 {
		d.say(passed, "doctor.embedded")
	}
	for _, source := range calendars {
		switch objects, missing, err := calendar.Check(ctx, source, d.stored.Calendars); {
		case err != nil:
			d.fail(err)
		case missing:
			d.say(noted, "doctor.calendar_missing", "Calendar", source.Name)
		default:
			d.say(passed, "doctor.calendar", "Calendar", source.Name, "Count", objects)
		}
	}
	for _, source := range feeds {
		if err := calendar.CheckFeed(ctx, source, d.cfg.Timezone); err != nil {
			d.fail(err)
		} else {
			d.say(passed, "doctor.feed", "Calendar", source.Name)
		}
	}
}

func (d *doctor) checkMailbox(ctx context.Context) {
	if d.cfg.Mail.URL == "" {
		d.say(unused, "doctor.no_mailbox")
	} else if report, err := mailbox.Check(ctx, mailAccount(d.cfg)); err != nil {
		d.fail(err)
	} else {
		d.say(passed, "doctor.mailbox", "Folder", report.Folder, "Count", report.Mails)
	}
}

// checkModel asks for one tool call, which is the least that Pencil needs of a model.
func (d *doctor) checkModel(ctx context.Context) {
	if d.cfg.Model.BaseURL == "" {
		d.say(unused, "doctor.no_model")
		return
	}
	client, err := newModel(d.cfg.Model, slog.New(slog.DiscardHandler))
	if err != nil {
		d.fail(err)
		return
	}
	began := time.Now()
	reply, err := client.Chat(ctx, trialRequest(), nil)
	failure, _ := errors.AsType[*llm.Error](err)
	switch {
	case llm.CauseOf(err) == llm.Unreachable:
		d.say(failed, "doctor.model_down", "Cause", cmp.Or(failure.Detail, failure.Error()))
	case failure != nil:
		d.say(failed, "doctor.model_failed", "Problem", d.words.Explain(err), "Cause", failure.Error())
	case err != nil:
		d.fail(err)
	case !slices.ContainsFunc(reply.Calls, isTrialCall):
		d.say(failed, "doctor.model_no_call", "Model", d.cfg.Model.Name)
	default:
		d.say(passed, "doctor.model", "Model", d.cfg.Model.Name, "Seconds", strconv.FormatFloat(time.Since(began).Seconds(), 'f', 1, 64))
	}
}

const trialTool = "propose_event"

func trialRequest() llm.Request {
	return llm.Request{
		System:   "You keep a calendar. Call " + trialTool + " for each event that the speaker mentions.",
		Messages: []llm.Message{{Role: llm.User, Text: "Put the dentist down for Friday at 3pm"}},
		Tools: []llm.Tool{{Name: trialTool, Description: "Propose a new event.", Parameters: json.RawMessage(
			`{"type":"object","properties":{"title":{"type":"string"},"when":{"type":"string"}},"required":["title","when"]}`)}},
	}
}

func isTrialCall(call llm.ToolCall) bool {
	var arguments struct{ Title, When string }
	err := json.Unmarshal([]byte(call.Arguments), &arguments)
	return call.Name == trialTool && err == nil && arguments.Title != "" && arguments.When != ""
}
