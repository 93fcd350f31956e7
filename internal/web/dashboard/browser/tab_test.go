package browser_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// tab is one person's browser, with cookies of its own.
type tab struct {
	*network
	t   *testing.T
	ctx context.Context
}

// probes runs in every page before its own scripts. It finds elements, collects errors, and lets a test move the clock and fire timers.
// A toast stays until the test fires its timer, however slow the machine.
const probes = `
window.faults = [];
addEventListener("error", (e) => faults.push(e.message));
addEventListener("unhandledrejection", (e) => faults.push(String(e.reason?.stack ?? e.reason)));
addEventListener("securitypolicyviolation", (e) => faults.push("policy: " + e.violatedDirective));
window.all = (selector, text = "") => [...document.querySelectorAll(selector)].filter((e) =>
	e.checkVisibility() && [e.textContent, e.ariaLabel, e.value].join(" ").includes(text));
window.reach = (e) => {
	if (!e || e.disabled || e.closest(".card-actions[aria-busy=true]")) return null;
	e.scrollIntoView({block: "nearest", inline: "nearest"});
	const box = e.getBoundingClientRect(), point = {X: box.x + box.width / 2, Y: box.y + box.height / 2};
	return e.contains(document.elementFromPoint(point.X, point.Y)) ? point : null;
};
window.intervals = [];
{ const set = setInterval; window.setInterval = (run, every) => (intervals.push({run, every}), set(run, every)); }
window.toastTimers = [];
{ const set = setTimeout; window.setTimeout = (run, ...rest) => new Error().stack.includes("toast.js") ? toastTimers.push(run) : set(run, ...rest); }
window.skipped = 0;
{ const now = Date.now; Date.now = () => now() + skipped; }`

func newTab(t *testing.T, program string) *tab {
	t.Helper()
	n := newNetwork(t, program)
	ctx, cancel := chromedp.NewContext(browser(t), chromedp.WithNewBrowserContext())
	b := &tab{network: n, t: t, ctx: ctx}
	t.Cleanup(func() {
		defer cancel()
		if faults, _ := chromedp.Run(ctx, chromedp.Evaluate[[]string]("faults")); len(faults) > 0 {
			t.Errorf("the page's scripts failed: %q", faults)
		}
	})
	b.do()
	command(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probes})
	command(b, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Kathmandu"}) // never the household's
	b.do(chromedp.EmulateViewport(1440, 900))
	b.prefer("light")
	return b
}

func command[P, R any](b *tab, name cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, name, params); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) prefer(scheme string) {
	command(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

// script fills a format with values as JavaScript literals.
func script(format string, values ...any) string {
	literals := make([]any, len(values))
	for i, value := range values {
		literals[i], _ = json.Marshal(value)
	}
	return fmt.Sprintf(format, literals...)
}

// run evaluates an expression once.
func (b *tab) run(expression string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void]("void (" + expression + ")"))
}

// until waits for an expression to be truthy.
func (b *tab) until(expression string) {
	b.t.Helper()
	var err error
	if !eventually(func() (holds bool) {
		holds, err = chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		return holds
	}) {
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("location.hash + ' ' + document.body.innerText"))
		b.t.Fatalf("never true: %s (%v). The page:\n%s", expression, err, text)
	}
}

func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.until(script("all(%s, %s).length", selector, text))
}

func (b *tab) seesNo(selector, text string) {
	b.t.Helper()
	b.until(script("!all(%s, %s).length", selector, text))
}

// press finds an element, checks that nothing covers it and clicks it, all in one step, so that it cannot move in between.
func (b *tab) press(find string) {
	b.t.Helper()
	b.until("((e) => reach(e) && (e.focus(), e.click(), true))(" + find + ")")
}

func (b *tab) clicks(selector, text string) {
	b.t.Helper()
	b.press(script("all(%s, %s)[0]", selector, text))
}

// clicksIn presses a control of the element that shows some text.
func (b *tab) clicksIn(selector, text, label string) {
	b.t.Helper()
	b.press(script(`all(%s, %s).flatMap((e) => all("button, input", %s).filter((c) => e.contains(c)))[0]`, selector, text, label))
}

// types replaces what a field holds.
func (b *tab) types(selector, text string) {
	b.t.Helper()
	b.until(script("((e) => e && (e.focus(), e.select(), document.activeElement === e))(all(%s)[0])", selector))
	command(b, input.InsertText, input.InsertTextParams{Text: text})
}

// enters types, and presses Enter.
func (b *tab) enters(selector, text string) {
	b.t.Helper()
	b.types(selector, text)
	command(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
}

func (b *tab) chooses(selector, value string) {
	b.t.Helper()
	b.until(script(`((e) => e && (e.value = %s, e.dispatchEvent(new Event("change", {bubbles: true}))))(all(%s)[0])`, value, selector))
}

func (b *tab) goes(hash string) {
	b.t.Helper()
	b.run(script("location.hash = %s", hash))
}

// swipes drags a finger from the middle of an element.
func (b *tab) swipes(selector, text string, distance float64) {
	b.t.Helper()
	b.until(script("window.point = reach(all(%s, %s)[0])", selector, text))
	point, err := chromedp.Run(b.ctx, chromedp.Evaluate[struct{ X, Y float64 }]("point"))
	if err != nil {
		b.t.Fatal(err)
	}
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		command(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: point.X, Y: point.Y})
	for step := 1.0; step <= 6; step++ {
		touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: point.X + distance*step/6, Y: point.Y})
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
}
