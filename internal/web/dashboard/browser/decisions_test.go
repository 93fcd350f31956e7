package browser_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pencil/internal/testkit/modeltest"
)

func TestWithNoSettingsTheFirstOwnerAddsAndConfirms(t *testing.T) {
	browser(t)
	p := start(t, "")
	b := newTab(t, p.url)
	b.opens("")
	b.sees("h1", "Sign in with a link")
	b.opens(p.prints(`(\S+#/sign-in/\S+)`))
	b.sees("h1", "Welcome to Pencil")
	b.until(`!isSecureContext && location.hash === ""`)
	b.inspect("first-sign-in")
	b.enters("[name=name]", "Robin")
	b.sees(".empty", "Nothing needs you")
	b.inspect("first-page")

	b.types("#quick-add", "Dentist tomorrow 3pm")
	b.sees(".reading mark", "3:00–4:00 PM")
	b.clicks("button", "Pencil in")
	b.sees(".glance .entry.pencilled", "Dentist")
	b.clicksIn(".card", "Dentist", "Confirm")
	b.sees(".glance .entry:not(.pencilled) .entry-time", "3:00")

	b.enters("#quick-add", "Paint the fence")
	b.sees(".quick-add [role=alert]", "")
	b.sees("#quick-add", "Paint the fence")
}

func TestADecisionTravelsInEachDirection(t *testing.T) {
	h := newHome(t)
	b := h.open(t)
	h.sam.Says("/ask Alex Costco run tomorrow 10am")
	b.sees(".card[data-state=needs_confirmation]", "Sam asked Alex")
	b.sees(".tab .count", "1")
	b.clicksIn(".card", "Costco run", "Yes")
	h.sam.Sees("Costco run", "✅ Confirmed")

	b.types("#quick-add", "Boiler check tomorrow 2pm")
	b.chooses(".quick-add select", "ask:Sam")
	b.clicks("button", "Pencil in")
	b.sees("section", "Waiting for others")
	h.sam.Taps(h.sam.Sees("Boiler check", "[Yes]"), "Yes")
	b.sees(".glance .entry:not(.pencilled)", "Boiler check")
	b.seesNo(".card", "Boiler check")
}

func TestBulkAnswersOnlyThePickedVersions(t *testing.T) {
	h := newHome(t)
	choir, chess, judo := h.add(fields{"title": "Choir tomorrow 9am"}), h.add(fields{"title": "Chess tomorrow 11am"}), h.add(fields{"title": "Judo tomorrow 2pm"})
	b := h.open(t)
	b.clicks(".pick-all input", "")
	b.sees(".bulk", "3 selected")
	h.api("POST", judo+"/modify", fields{"when": "4pm"})
	b.sees(".bulk", "2 selected")
	b.inspect("bulk")
	b.clicks("button", "Confirm all")
	h.reaches(choir, "confirmed")
	h.reaches(chess, "confirmed")
	h.reaches(judo, "pending")

	b.clicksIn(".decided li", "Choir", "Undo")
	b.sees(".card.pencilled", "Choir")
	b.clicks(".pick-all input", "")
	b.clicks("button", "Decline all")
	b.clicksIn(".toast", "Declined 2 events", "Undo")
	h.reaches(choir, "pending")
	h.reaches(judo, "pending")

	b.sees(".decided li", "Chess")
	b.until(`(skipped += 60_000, !all(".decided").length)`) // Undo is not offered past its time
}

func TestSwipeDecidesAndADeclinedCardIsStruckOut(t *testing.T) {
	h := newHome(t)
	choir, chess := h.add(fields{"title": "Choir tomorrow 9am"}), h.add(fields{"title": "Chess tomorrow 11am"})
	b := h.open(t)
	b.clicks("button", "Close the chat")
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch))
	b.run(`new MutationObserver(() => window.struck ||= all(".fading .card.struck", "Chess").length).observe(document.body, {subtree: true, attributes: true})`)

	b.swipes(".card-when", "9:00", -50) // too short to count
	b.swipes(".card-when", "9:00", 130)
	h.reaches(choir, "confirmed")
	b.seesNo(".card", "Choir")
	b.swipes(".card-when", "11:00", -130)
	h.reaches(chess, "cancelled")
	b.until("window.struck")
	b.seesNo(".card", "Chess")

	b.sees(".toast", "Chess")
	b.run("toastTimers.forEach((run) => run())")
	b.seesNo(".toast", "")
	b.clicks(".closed [role=switch]", "")
	b.sees(".closed .card.struck", "Chess")
}

func TestOneDateOfASeriesMovesAndKeepsItsHistory(t *testing.T) {
	h := newHome(t)
	h.add(fields{"title": "Mia's piano", "when": "tomorrow 5pm every week"}, "confirm")
	h.add(fields{"title": "Leo's judo tomorrow 9am"}, "confirm")
	b := h.open(t)
	b.do(chromedp.KeyEvent("a"))
	b.clicks(".people .chip", "Mia")
	b.sees(".calendar .entry", "piano")
	b.seesNo(".entry", "judo")
	b.clicks(".entry", "piano")
	b.clicksIn(".drawer", "piano", "Reschedule")
	b.types("[name=when]", "6pm")
	b.sees("dialog .reading", "6:00–7:00 PM")
	b.inspect("reschedule")
	b.clicks("dialog button", "Pencil it in")
	b.sees(".entry.pencilled", "6:00")
	b.clicksIn(".drawer", "Instead of", "Confirm")
	b.sees(".drawer .timeline", "moves to")
	b.until(`all(".entry.wide .entry-time").map((e) => e.textContent[0]).join() === "6,5"`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.seesNo(".drawer", "")
}

func TestMarkupStaysText(t *testing.T) {
	const title = `<img src=x class=injected> <b>&amp;</b> "{{.Title}}" ${1}`
	h := newHome(t, modeltest.Text("**Bold** <i class=injected>plain</i>"))
	h.add(fields{"title": title, "when": "tomorrow 3pm", "location": "<p class=injected>"})
	b := h.open(t)
	b.enters(".chat textarea", "hello <u class=injected>")
	b.sees(".prose strong", "Bold")
	b.sees(".prose", "<i class=injected>")
	b.clicksIn(".card", title, "Confirm")
	b.sees(".toast", title)
	for page, selector := range map[string]string{"agenda": ".calendar .entry", "wall": ".wall .entry", "assistants": ".main .timeline", "month?event=1": ".drawer"} {
		b.goes("#/" + page)
		b.sees(selector, title)
		b.until(`!document.querySelector(".injected")`)
	}
}

func TestACutStreamCatchesUp(t *testing.T) {
	h := newHome(t)
	choir := h.add(fields{"title": "Choir tomorrow 9am"})
	b := h.open(t)
	b.sees(".card", "Choir")
	b.setDown(true)
	b.sees(".banner", "Offline")
	b.clicksIn(".card", "Choir", "Confirm")
	b.sees(".toast", "Can't reach Pencil")
	b.inspect("offline")
	h.api("POST", choir+"/decline", nil)
	h.add(fields{"title": "Chess tomorrow 11am"})

	b.setDown(false)
	b.sees(".card", "Chess")
	b.seesNo(".card", "Choir")
	b.seesNo(".banner", "")
}

func TestAReadThatFailedIsMadeAgain(t *testing.T) {
	h := newHome(t)
	b := h.open(t)
	b.sees(".empty", "Nothing needs you")
	b.refuse("/v1/pending")
	h.add(fields{"title": "Chess tomorrow 11am"})
	b.sees(".glance .entry", "Chess")
	b.refuse("")
	b.sees(".card", "Chess")
}
