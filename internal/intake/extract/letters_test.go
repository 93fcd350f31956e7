package extract_test

import "testing"

func TestOneNameCanHaveSeveralDates(t *testing.T) {
	for text, want := range map[string]string{
		"Swimming: 10, 17 and 24 May, 4pm":                     "Swimming, May 10 16:00; Swimming, May 17 16:00; Swimming, May 24 16:00",
		"Swimming - May 10th & 17th":                           "Swimming, May 10; Swimming, May 17",
		"Play: Tuesday 18 May at 2pm and Friday 4 June at 6pm": "Play, May 18 14:00; Play, Jun 4 18:00",
		"Play: 18 May and 4 June, 6pm":                         "",
		"Cancelled: 10, 17 and 24 May":                         "",
		"Rooms: 3 and 4":                                       "",
	} {
		finds(t, reader(), text, want)
	}
}

func TestEverydayWordsAreTakenAsMeant(t *testing.T) {
	for text, want := range map[string]string{
		"Sun hats\nSun cream":                     "",
		"Sat: Swim gala":                          "Swim gala, Mar 13",
		"Summer camp runs from 4 June to 6 June.": "Summer camp, Jun 4..Jun 7",
		"You're invited to Ella's party!\nSunday 16th May, 2pm\nJump Zone":   "Ella's party, May 16 14:00",
		"Sports day has moved from 14 May to 21 May, same time.":             "move Sports day, May 21, was May 14",
		"Tennis on 10 May is cancelled and has been rescheduled for 17 May.": "move Tennis, May 17, was May 10",
		"Tennis on 10 May is cancelled and will not be rescheduled.":         "cancel Tennis, was May 10",
	} {
		finds(t, reader(), text, want)
	}
}

func TestWhatOnlyLooksLikeASignOffHidesNothing(t *testing.T) {
	for _, text := range []string{
		"Dear parents,\n\nThank you\n\nFair: 4 June\nDisco: 11 June",
		"Our news.\n\n--\n\nFair: 4 June\n\n--\n\nDisco: 11 June\n\n--\n\nMs Hall\nOpen evening: 18 June",
	} {
		finds(t, reader(), mail("News", plain(text)), "Fair, Jun 4; Disco, Jun 11")
	}
}

func TestAReminderThatSaysHowToCancelIsStillAnEvent(t *testing.T) {
	r, _ := withModel(t, answer("Appointment|13 May at 3:40pm||new"))
	finds(t, r, "Your appointment is on 13 May at 3:40pm, reply CANCEL to cancel", "Appointment, May 13 15:40")
}

func TestADateThatCannotBeReadIsPointedOut(t *testing.T) {
	r, _ := withModel(t, answer("家长会|3月19日下午3点||new"))
	for _, text := range []string{"Sports day: Friday 15 May, 9am", "家长会将于3月19日下午3点举行。"} { // 15 May is a Saturday
		notes(t, finds(t, r, text, ""), "intake.unclear_date")
	}
}

func TestNewsBelowASignOffIsRead(t *testing.T) {
	for _, below := range []string{
		"Thanks,\nAlex\nP.S. The disco is on 19 March.",
		"Thanks,\nP.S. Disco: 19 March",
		"Thanks,\nAlex\n\nPS, the disco is on 19 March",
		"Thanks,\nAlex\nOh, and the disco is on 19 March.",
		"Thanks,\nAlex\nYear 4 teacher\n\nDisco: 19 March",
		"Thanks,\n\nAlex\n\nDisco\nFriday 19 March",
		"-- \nAlex\nOpen evening: 4 June\n\nP.S. Disco: 19 March",
	} {
		notes(t, finds(t, reader(), mail("News", plain("Hello all.\n\n"+below)), "Disco, Mar 19"))
	}
	const signature = "Hello all.\n\nThanks,\nAlex\nTel 020 7946 0018\n\nI work Monday to Thursday.\nOffice: Mon-Fri 8am-4pm"
	notes(t, finds(t, reader(), mail("News", plain(signature)), ""))
}

func TestPaperworkAndOffersMakeNoEvents(t *testing.T) {
	for text, want := range map[string]string{
		"Invoice 12/05":                    "",
		"Invoice\nDate: 12 May 2027":       "",
		"Statement date: 1 April":          "",
		"Offer valid until 30 June":        "",
		"Sale ends Friday!":                "",
		"Your voucher expires on 30 June.": "",
		"20% off until 19 March":           "",
		"Invoice due by 12 May":            "Invoice due, May 12",
		"Order pizza: 12 May":              "Order pizza, May 12",
		"Passport expires 30 June":         "Passport expires, Jun 30",
		"Bake sale: 4 June, 2pm until 4pm": "Bake sale, Jun 4 14:00..Jun 4 16:00",
	} {
		notes(t, finds(t, reader(), text, want))
	}
}
