package bot_test

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"pencil/internal/finding"
	"pencil/internal/testkit/modeltest"
	"pencil/internal/testkit/telegramtest"
	"pencil/store"
)

const (
	threeDates = "Dear parents,\nPhotos <&>: 16 March\nDisco: 19 March, 6pm\nFair: 27 March"
	picture    = "\x89PNG\r\n\x1a\n\x00\x00"
	recording  = "OggS\x00\x02\x00\x00"
)

func TestALetterWithThreeDatesIsOneList(t *testing.T) {
	h := newHome(t)
	h.alex.Uploads("NEWS.TXT", threeDates)
	list := h.alex.Sees("[Add all (3)]")
	h.reads(list, `📨 NEWS.TXT
I found 3 dates.

1. Photos <&>
Tue, Mar 16 · All day
“Photos <&>: 16 March”

2. Disco
Fri, Mar 19 · 6:00–7:00 PM
“Disco: 19 March, 6pm”

3. Fair
Sat, Mar 27 · All day
“Fair: 27 March”
[1. Add][1. Modify][1. Ignore]
[2. Add][2. Modify][2. Ignore]
[3. Add][3. Modify][3. Ignore]
[Add all (3)]`)
	h.sam.Uploads("same.txt", threeDates)
	h.sam.Sees("Already pencilled in", "[Add all (3)]")

	h.toasts(h.alex.Taps(list, "3. Ignore"), "Ignored")
	h.toasts(h.alex.Taps(list, "Add all"), "changed since")
	h.alex.Taps(list, "2. Modify")
	h.alex.Replies(h.alex.Sees("Disco", "[Add to calendar]"), "7pm")
	h.toasts(h.alex.Taps(h.alex.Sees("7:00–8:00", "[Add all (2)]"), "Add all"), "Added 2 events")
	h.sam.Sees("16 March”\n✅ Already on the calendar", "6pm”\n✅ Already on the calendar", "Ignored")
	h.neverSees(h.sam, "Add")
}

func TestALongListHasPages(t *testing.T) {
	h := newHome(t)
	var letter string
	for _, club := range strings.Fields("Art Band Chess Dance Drama Film Golf Judo Polo") {
		letter += club + ": 16 March\n"
	}
	h.alex.In(group).Sends(map[string]any{"document": h.telegram.Stores("clubs.txt", []byte(letter)), "caption": "@pencil_bot", "reply_to_message": map[string]any{
		"message_id": 1, "date": 1, "chat": map[string]any{"id": group}, "from": map[string]any{"id": telegramtest.BotID},
	}})
	alex := h.alex.In(group)
	alex.Taps(alex.Sees("8. Judo", "[Add all (9)]"), "Next")
	h.toasts(h.vic.In(group).Taps(alex.Sees("9. Polo"), "9. Add"), "someone else")
	h.toasts(alex.Taps(alex.Sees("9. Polo"), "9. Add"), "Confirmed")
	alex.Sees("9. Polo", "✅ Confirmed", "[Add all (8)]")
}

func TestAListThatIsTappedBeforeItIsRecordedStays(t *testing.T) {
	h := newHome(t, func(h *home) {
		h.options.Wait = func(_ context.Context, pause time.Duration) {
			if pause != time.Minute {
				return
			}
			h.update(func(tx *store.Tx) error { // as a tap on the coming message would; its update took the id between
				source, err := tx.Source(1)
				return cmp.Or(err, tx.SaveList(finding.PostedList{Page: finding.Page{Source: 1}, Place: source.Place, Message: source.Message + 2}))
			})
		}
	})
	h.telegram.Refuse("sendMessage", h.alex.ID, telegramtest.Refusal{Code: 429, RetryAfter: 60})
	h.alex.Uploads("news.txt", threeDates)
	h.alex.Sees("[Add all (3)]")
	if h.settle(); len(h.alex.Showing("[Add all (3)]")) != 1 {
		t.Errorf("the chat has:\n%s", h.telegram.Transcript())
	}
}

func TestAForwardCountsFromItsOriginalAndIsNeverObeyed(t *testing.T) {
	h := newHome(t)
	origin := map[string]any{"type": "hidden_user", "date": h.clock.Now().AddDate(0, 0, -1).Unix()}
	h.alex.Sends(map[string]any{"text": "/invite\nDisco tomorrow 6pm", "forward_origin": origin})
	h.alex.Sees("Disco", "Wed, Mar 10 · 6:00", "“Disco tomorrow 6pm”", "[Add to calendar]", "[Ignore]")
	h.alex.Sends(map[string]any{"text": "Concert soon, details later", "forward_origin": origin})
	h.alex.Sees("no dates")
	h.neverSees(h.alex, "t.me")
}

func TestItAsksWhichEventIsMeant(t *testing.T) {
	h := newHome(t)
	h.book(h.alex, "Choir practice", "Monday 5pm")
	h.book(h.alex, "Football practice", "Tuesday 4pm")
	h.alex.Uploads("note.txt", "Practice is cancelled.")
	h.alex.Taps(h.alex.Sees("Which one is cancelled?", "Choir practice]", "Football practice]", "Ignore]"), "Football")
	h.alex.Taps(h.alex.Sees("📨", "Football practice", "Keep]"), "Cancel it")
	h.alex.Sees("📨", "Football practice", "🚫")
}

func TestAVoiceNoteIsShownAndHandledAsItsSpeakersMessage(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("Dentist on Friday at 3pm"), modeltest.Call("propose_event", "title", "Dentist", "when", "Friday at 3pm")))
	h.sam.Sends(map[string]any{"voice": h.telegram.Stores("v.oga", []byte(recording))})
	h.sam.Sees("🎤 “Dentist on Friday at 3pm”")
	h.sam.Sees("Dentist", "Fri, Mar 12", "[Confirm]")
	if sent := string(h.model.Requests()[0].Body); !strings.Contains(sent, `filename="voice.ogg"`) {
		t.Errorf("the recording went as %s", sent)
	}
}

func TestAForwardedVoiceNoteIsOutsideText(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("The disco is on Friday at 6pm.")))
	origin := map[string]any{"type": "hidden_user", "date": h.clock.Now().Unix()}
	h.sam.Sends(map[string]any{"voice": h.telegram.Stores("v.oga", []byte(recording)), "forward_origin": origin})
	h.sam.Sees("“The disco is on Friday at 6pm.”", "[Add to calendar]")
}

func TestAnAlbumIsOneSource(t *testing.T) {
	h := newHome(t, withModel(modeltest.Text("Disco\nFriday 19 March\n6pm"), modeltest.Text("Fair: 27 March")))
	for _, page := range []string{"1", "2"} {
		h.alex.Sends(map[string]any{"photo": []any{h.telegram.Stores("p.jpg", []byte(picture+page))}, "media_group_id": "a"})
	}
	h.later(3 * time.Second)
	h.alex.Sees("Disco", "Fair", "[Add all (2)]")
}

func TestWhatCannotBeReadSaysWhatToDo(t *testing.T) {
	h := newHome(t)
	for answer, message := range map[string]map[string]any{
		"model.vision":         {"photo": []any{h.telegram.Stores("p.jpg", []byte(picture))}},
		"set up transcription": {"voice": h.telegram.Stores("v.oga", []byte(recording))},
		"up to 20 MB":          {"document": map[string]any{"file_id": "big", "file_size": 21 << 20}},
		"5 minutes":            {"voice": map[string]any{"file_id": "long", "duration": 301}},
		"won't give me":        {"document": map[string]any{"file_id": "gone"}},
		"that kind of file":    {"video": map[string]any{"file_id": "film"}},
		"damaged":              {"document": h.telegram.Stores("a.pdf", []byte("%PDF-1.4 and no more"))},
	} {
		h.alex.SeesAfter(h.alex.Sends(message), answer)
	}
	h.vic.SeesAfter(h.vic.Uploads("news.txt", threeDates), "role")
}

func TestADownloadThatFailsIsTriedAgainAfterARestart(t *testing.T) {
	h := newHome(t)
	h.telegram.Refuse("getFile", 0, telegramtest.Refusal{Code: http.StatusBadGateway, Description: "Bad Gateway"})
	h.alex.Uploads("news.txt", threeDates)
	h.alex.Sees("no need to send it again")
	h.settle()
	h.stop()
	h.clock.Advance(time.Minute)
	h.start()
	h.alex.Sees("[Add all (3)]")
	h.neverSees(h.alex, "no need to send it again")
	if left, err := store.Read(t.Context(), h.options.DB, (*store.Tx).UnreadBytes); left > 0 || err != nil {
		t.Errorf("%d bytes are kept: %v", left, err)
	}
}
