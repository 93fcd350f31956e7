package browser_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pencil/internal/testkit/modeltest"
)

func TestATaskIsAssignedSteeredAndDownloaded(t *testing.T) {
	release := make(chan struct{})
	h := newHome(t,
		modeltest.RawCall("propose_task", `{"name": "Plan training", "steps": ["Look at the week", "Suggest two evenings"]}`),
		modeltest.Text("The week is quiet.").Until(release), modeltest.FailWith(http.StatusUnauthorized, "{}"), modeltest.Text("Tuesday and Thursday."))
	b := h.open(t)
	b.clicks(".tab", "Assistants")
	b.clicks("button", "New assistant")
	b.types("[name=display_name]", "Running coach")
	b.enters("[name=schedule]", "whenever")
	b.sees("dialog [role=alert]", "isn't a schedule")
	b.clicks("button", "Add a quick action")
	b.types("[name=label]", "Next run")
	b.types("[name=prompt]", "When can I run?")
	b.inspect("assistant-editor")
	b.enters("[name=schedule]", "0 18 29 2 *")

	b.clicksIn(".assistant", "Running coach", "Assign a task")
	b.enters("dialog textarea", "help me plan my training")
	b.sees(".task-plan", "Suggest two evenings")
	b.sees(".task-plan", "Everyone in the household sees")
	b.inspect("task")
	b.clicksIn(".task-plan", "Plan training", "Confirm")
	b.sees(".run [aria-current=step]", "Look at the week")
	b.sees(".assistant", "Working")
	b.inspect("run")
	h.model.WaitForRequest(2)
	b.clicksIn(".run", "Plan training", "Pause")
	b.sees(".run .pill", "Paused")
	close(release)
	b.sees(".run .done", "Look at the week")
	b.clicksIn(".run", "Plan training", "Guide")
	b.types("dialog textarea", "Never on Mondays")
	b.clicks("dialog button", "Send")
	b.clicksIn(".run", "Never on Mondays", "Resume")
	b.clicksIn(".run", "Failed", "Retry")
	b.sees(".run .pill", "Done")
	b.sees(".timeline", "Plan training")

	b.sees("a[download]", "Download")
	b.run(`fetch(all("a[download]").at(-1).href).then((r) => r.text()).then((text) => window.downloaded = text)`)
	b.until(`window.downloaded?.includes("Tuesday and Thursday.")`)
}

func TestAnOwnerRunsTheHousehold(t *testing.T) {
	h := newHome(t, modeltest.FailWith(http.StatusUnauthorized, "{}"))
	h.add(fields{"title": "Choir tomorrow 9am"})
	b := h.open(t)
	b.says("hello there")
	b.sees("button", "Retry")
	b.clicks(".tab", "Household")
	b.sees(".health li:has(.bad) .fix", "api_key")

	b.clicks("button", "Add a person")
	b.enters("[name=name]", "Noor")
	b.clicks("button", "Edit Noor")
	b.clicks("dialog button", "Remove")
	b.clicksIn("dialog", "Remove Noor?", "Remove")
	b.seesNo(".members li", "Noor")
	b.clicks("button", "Invite by Telegram")
	b.clicks("button", "Make a link")
	b.sees("dialog input", "t.me/pencil_bot?start=")
	b.clicks("dialog button", "Copy")
	b.inspect("invite")
	b.do(chromedp.KeyEvent(kb.Escape))

	b.clicks("button", "Dark")
	b.chooses("form[aria-label='Your settings'] [name=locale]", "zh-CN")
	b.clicks("form[aria-label='Your settings'] button", "Save")
	b.sees("h1", "家庭")
	b.do(chromedp.Reload())
	b.clicks(".tab", "待办")
	b.sees("[data-theme=dark] .card", "待确认")
}

func TestAWallOnlyLooksRollsOverAndCanBeSignedOut(t *testing.T) {
	h := newHome(t)
	h.add(fields{"title": "Choir today 7pm"}, "confirm")
	h.add(fields{"title": "Chess tomorrow 11am"})
	wall := h.signIn(t, fields{"wall": true})
	wall.sees(".wall-today .entry", "Choir")
	wall.clicks(".wall-coming .entry.pencilled", "Chess")
	wall.sees(".drawer .card:not(:has(button))", "Chess")

	// The page sets its clock by the server's whenever it hears from it, so each look moves it on afresh.
	wall.run(`import(new URL("core/session.js", location)).then((loaded) => window.session = loaded)`)
	wall.until(script(`(skipped += %s - session.serverNow(), all(".wall-today .entry", "Chess").length && !all(".entry", "Choir").length)`,
		h.now.AddDate(0, 0, 1).UnixMilli()))

	b := h.open(t)
	b.goes("#/household")
	b.clicksIn(".devices li", "Wall view", "Sign out")
	b.clicks("dialog .primary", "Sign out")
	wall.sees("h1", "Sign in with a link")
}
