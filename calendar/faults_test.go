package calendar

import (
	"bytes"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/event"
	"pencil/internal/i18n"
	"pencil/internal/testkit/davtest"
)

func TestAnOutageShowsOnTheCardAndIsToldOnce(t *testing.T) {
	server := davtest.StartRadicale(t)
	phone := server.NewCalendar(t)
	r := syncedWith(t, phone)
	server.Stop()
	id := r.book("Flu jab Friday 3pm")
	fail := func(after time.Duration) {
		r.clock.Advance(after)
		if r.tryWrite() == nil || r.tryPull() == nil {
			t.Fatal("the outage went unnoticed")
		}
	}
	fail(0)
	r.wantTrouble(id, "")
	fail(time.Minute)
	r.wantTrouble(id, "isn't answering")
	r.wantTold()
	fail(10 * time.Minute)
	r.wantTold("Check that its server is running")
	r.restart(sourceOf("Family", phone))
	fail(time.Hour)
	r.wantTold()
	if health := r.healthOfFirst(); health.Waiting != 1 || health.Since.IsZero() || !strings.Contains(i18n.For("en").Explain(health.Fault), "isn't working") {
		t.Errorf("health is %+v", health)
	}

	server.Start(t)
	r.sync()
	r.wantOn(phone, "12 15:00 Flu jab")
	r.wantTrouble(id, "")
	r.wantTold("Family is syncing again")
	if health := r.healthOfFirst(); health.Fault != nil || health.Waiting != 0 {
		t.Errorf("health is %+v", health)
	}
}

func TestAShortOutageIsToldToNobody(t *testing.T) {
	r := syncedWith(t, otherPencil(t))
	r.wire.set(answer(http.StatusBadGateway))
	_ = r.tryPull()
	r.wire.set(nil)
	r.sync()
	r.wantTold()
}

func TestARefusedPasswordIsToldAtOnceAndNotHammered(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	wrong := sourceOf("Family", phone)
	wrong.Password = "mistyped"
	r.restart(wrong)
	id := r.book("Vet Friday 3pm")
	for range 5 {
		_, _ = r.tryWrite(), r.tryPull()
	}
	if sent := r.wire.take(); len(sent) != 1 {
		t.Errorf("sent %q", sent)
	}
	r.wantTrouble(id, "An owner has to fix")
	r.wantTold("refused my username or password")

	r.restart(sourceOf("Family", phone))
	r.sync()
	r.wantOn(phone, "12 15:00 Vet")
	r.wantTold("syncing again")
}

func TestRetryAfterIsHonoured(t *testing.T) {
	r := syncedWith(t, otherPencil(t))
	r.wire.once("REPORT", func(*http.Request, func() (*http.Response, error)) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"120"}}, Body: http.NoBody}, nil
	})
	_ = r.tryPull()
	r.clock.Advance(119 * time.Second)
	if _ = r.tryPull(); len(r.wire.take()) != 1 {
		t.Error("asked again too soon")
	}
	r.clock.Advance(time.Second)
	r.pull()
}

func TestARefusalShowsOnTheCardAndHoldsUpNothingElse(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	r.wire.set(answer(http.StatusForbidden, "PUT"))
	first, second := r.book("Vet Friday 3pm"), r.book("Swim Saturday 3pm")
	r.write()
	r.wantTrouble(first, "may be read-only")
	r.wantTrouble(second, "may be read-only")
	r.wantTold("I couldn't save “Vet” to the Family calendar (error 403)")
	r.wantQuiet()

	r.wire.set(nil)
	r.act(second, event.Cancel)
	r.book("Choir Sunday 3pm")
	r.write()
	r.wantTrouble(second, "")
	r.wantOn(phone, "14 15:00 Choir")
	r.clock.Advance(time.Minute)
	r.write()
	r.wantTrouble(first, "")
	r.wantOn(phone, "12 15:00 Vet", "14 15:00 Choir")
}

func TestAnEventThatBreaksTheServerHoldsUpNoOther(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	r.wire.set(func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		body, _ := io.ReadAll(req.Body)
		if req.Body = io.NopCloser(bytes.NewReader(body)); bytes.Contains(body, []byte("Poison")) {
			return answer(http.StatusInternalServerError)(req, pass)
		}
		return pass()
	})
	r.book("Poison Friday 3pm")
	r.book("Swim Saturday 3pm")
	_, _ = r.tryWrite(), r.tryWrite()
	r.wantOn(phone, "13 15:00 Swim")
}

func TestAWriteThatArrivesLateIsNotDoubled(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	id := r.book("Vet Friday 3pm")
	var name, text string
	r.wire.once("PUT", func(req *http.Request, _ func() (*http.Response, error)) (*http.Response, error) {
		body, _ := io.ReadAll(req.Body)
		name, text = req.URL.Path[strings.LastIndex(req.URL.Path, "/")+1:], string(body)
		return nil, errCut
	})
	_ = r.tryWrite()
	r.act(id, event.Cancel)
	r.write()
	phone.Put(name, text)
	r.sync()
	r.wantAgenda()
	r.wantOn(phone)
}

func TestAPullThatCrossesAWriteRevertsNothing(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	id := r.book("Vet Friday 3pm")
	r.write()
	reports := 0
	r.wire.set(func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		resp, err := pass()
		if req.Method == "REPORT" {
			if reports++; reports == 2 { // the pull now holds the old version
				r.move(id, "4pm")
				r.write()
			}
		}
		return resp, err
	})
	r.pull()
	r.wantAgenda("12 16:00 Vet")
	r.edit(phone, "SUMMARY:Vet", "SUMMARY:Vet with Rex")
	r.pull()
	r.wantAgenda("12 16:00 Vet with Rex")
}

// rewriting changes the body of every answer.
func rewriting(change func(string) string) hook {
	return func(_ *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		resp, err := pass()
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		changed := *resp
		changed.Body = io.NopCloser(strings.NewReader(change(string(body))))
		return &changed, err
	}
}

var responses = regexp.MustCompile(`(?s)<response>.*</response>`)

func withoutResponses(body string) string {
	if !strings.Contains(body, "sync-token") {
		return body
	}
	return responses.ReplaceAllString(body, "")
}

func TestAFailedOrPartialAnswerDeletesNothing(t *testing.T) {
	phone := davtest.Radicale(t)
	phone.Put("a.ics", object("a", "Swim", 16))
	r := syncedWith(t, phone)
	for _, fault := range []hook{
		answer(http.StatusInternalServerError), answer(http.StatusNotFound), answer(http.StatusOK), loseRequest,
		rewriting(func(body string) string { return body[:len(body)/2] }), rewriting(withoutResponses),
	} {
		r.clock.Advance(listEvery)
		r.wire.set(fault)
		_ = r.tryPull()
		r.wantAgenda("16 17:00 Swim")
	}
}

func TestTheDailyListingFindsWhatATokenMissed(t *testing.T) {
	phone := davtest.Radicale(t)
	phone.Put("a.ics", object("a", "Swim", 16))
	r := syncedWith(t, phone)
	phone.Delete("a.ics")
	phone.Put("b.ics", object("b", "Choir", 17))
	r.wire.once("REPORT", rewriting(withoutResponses))
	r.sync()
	r.wantAgenda("16 17:00 Swim")
	r.clock.Advance(listEvery)
	r.pull()
	r.wantAgenda("17 17:00 Choir")
}

func TestAServerWithoutReportsOrETagsOnPut(t *testing.T) {
	phone := davtest.Radicale(t)
	r := newRig(t, sourceOf("Family", phone))
	r.wire.set(func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		resp, err := answer(http.StatusNotImplemented, "REPORT")(req, pass)
		if err == nil && req.Method == http.MethodPut {
			resp.Header.Del("ETag")
		}
		return resp, err
	})
	id := r.book("Vet Friday 3pm")
	r.write()
	r.move(id, "4pm")
	r.write()
	r.edit(phone, "SUMMARY:Vet", "SUMMARY:Vet with Rex")
	r.pull()
	r.wantAgenda("12 16:00 Vet with Rex")
	phone.Delete(r.only(phone))
	r.pull()
	r.wantAgenda()
}

func TestABadObjectIsSetAsideAndReportedOnce(t *testing.T) {
	phone := davtest.Radicale(t)
	spoil := rewriting(strings.NewReplacer("20270317T170000", "teatime").Replace)
	phone.Put("good.ics", object("good", "Swim", 16))
	phone.Put("old.ics", object("old", "Old", 17))
	phone.Put("task.ics", strings.ReplaceAll(davtest.Object("task", "SUMMARY:Milk"), "VEVENT", "VTODO"))
	r := newRig(t, sourceOf("Family", phone))
	r.wire.set(spoil)
	r.sync()
	r.wantAgenda("16 17:00 Swim")
	r.wantTold()

	phone.Put("good.ics", object("good", "Swim", 17))
	r.sync()
	r.clock.Advance(listEvery)
	r.sync()
	r.wantTold("I can't read “good.ics” in Family")
	r.wantAgenda("16 17:00 Swim")
	if aside := r.healthOfFirst().SetAside; len(aside) != 2 {
		t.Errorf("set aside: %q", aside)
	}

	id := r.entries()[0].Event
	r.move(id, "6pm")
	r.write()
	r.wantTrouble(id, "can't safely edit")
	r.wantText(phone.Get("good.ics"), "20270317T170000")

	phone.Put("good.ics", object("good", "Swim gala", 16))
	phone.Delete("old.ics")
	r.sync()
	r.wantTrouble(id, "")
	r.wantOn(phone, "16 18:00 Swim gala")
	if aside := r.healthOfFirst().SetAside; len(aside) != 0 {
		t.Errorf("still set aside: %q", aside)
	}
}

func TestACalendarThatMovedIsFollowed(t *testing.T) {
	phone := davtest.Radicale(t)
	old := sourceOf("Family", phone)
	old.URL = strings.TrimSuffix(phone.URL, "/") + "-old/"
	r := newRig(t, old)
	r.sync()
	r.wire.set(func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		if moved := strings.Replace(req.URL.Path, "-old/", "/", 1); moved != req.URL.Path {
			return &http.Response{StatusCode: http.StatusMovedPermanently, Header: http.Header{"Location": {moved}}, Body: http.NoBody}, nil
		}
		return pass()
	})
	r.book("Vet Friday 3pm")
	r.write()
	r.wantOn(phone, "12 15:00 Vet")
}

func TestATapWaitsForNoPullFeedOrOtherCalendar(t *testing.T) {
	phone, other := otherPencil(t), otherPencil(t)
	other.Put("a.ics", object("a", "Swim", 16))
	sources := []Source{sourceOf("Family", phone), sourceOf("Work", other)}
	r := newRig(t, sources...)
	r.sync()
	r.restart(append(sources, Source{Name: "School", URL: other.URL + "a.ics"})...)
	r.wire.set(func(req *http.Request, pass func() (*http.Response, error)) (*http.Response, error) {
		if req.Method != http.MethodPut || !strings.HasPrefix(req.URL.String(), phone.URL) {
			<-req.Context().Done()
		}
		return pass()
	})
	r.wire.take()
	r.move(r.entries()[0].Event, "6pm")
	r.run()
	var hanging []string
	r.eventually("four requests to hang", func() bool { hanging = append(hanging, r.wire.take()...); return len(hanging) == 4 })
	r.book("Vet Friday 3pm")
	r.eventually("the event on the calendar", func() bool { return len(phone.List()) == 1 })
	if sent := r.wire.take(); !slices.Equal(sent, []string{"PUT"}) {
		t.Errorf("sent %q", sent)
	}
}

func TestRunRetriesByItselfAndHearsTheEmbeddedServer(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	r.wire.once("PUT", loseRequest)
	r.run()
	r.book("Vet Friday 3pm")
	r.eventually("the retry", func() bool { return len(phone.List()) == 1 })

	r = newRig(t)
	phone = r.withEmbedded()
	r.run()
	r.eventually("the first pull", func() bool { state, _ := r.remotes[0].state(t.Context()); return state.Token != "" })
	phone.Put("a.ics", object("a", "Swim", 16))
	r.eventually("the phone's event", func() bool { return len(r.agenda()) == 1 })
}

func TestEveryFaultHasASentence(t *testing.T) {
	for _, kind := range []string{
		faultOutage, faultCertificate, faultPassword, faultDigest, faultForbidden, faultGone, faultCannotCreate, faultNotCalDAV,
		faultOtherHost, faultNoETags, faultFeedOutage, faultFeedAddress, faultFeedContent, faultFeedSize,
	} {
		sentence := (&source{config: Source{Name: "Ours"}}).sentence(calsync.Fault{Kind: kind})
		for _, locale := range i18n.Locales() {
			if text := i18n.For(locale).Say(sentence.ID, sentence.Args...); !strings.Contains(text, "Ours") {
				t.Errorf("%s in %s: %q", kind, locale, text)
			}
		}
	}
}

func TestAnUndoRemembersThatAWriteInDoubtHadArrived(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	id := r.book("Vet Friday 3pm")
	r.sync()
	r.move(id, "4pm")
	r.wire.once("PUT", loseReply)
	_ = r.tryWrite()
	r.move(id, "5pm")
	r.act(id, event.Cancel)
	r.write()
	r.act(id, event.Undo)
	r.write()
	r.wantOn(phone, "12 17:00 Vet")
	r.wantTold()
}

func TestAWriteThatFailedDoesNotWaitForAClockThatWasPutBack(t *testing.T) {
	phone := otherPencil(t)
	r := syncedWith(t, phone)
	r.book("Dentist Friday 3pm")
	r.wire.set(answer(http.StatusBadGateway))
	_ = r.tryWrite()
	r.wire.set(nil)
	r.clock.Advance(-24 * time.Hour)
	r.write()
	r.wantText(phone.Get(r.only(phone)), "Dentist")
}
