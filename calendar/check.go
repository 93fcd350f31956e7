package calendar

import (
	"context"
	"errors"
	"time"

	"pencil/internal/calsync"
	"pencil/internal/davclient"
	"pencil/internal/fault"
	"pencil/internal/ics"
)

// Check reads a calendar's listing and returns how many objects it has. It changes
// nothing, so missing means that the first sync has yet to make the calendar.
// known is what the database remembers. The error is a fault that names the fix.
func Check(ctx context.Context, config Source, known []calsync.Calendar) (objects int, missing bool, err error) {
	state := withKey(known, keyOf("calendar", config))
	account := davclient.Account{URL: config.URL, Username: config.Username, Password: config.Password, Transport: davclient.NewTransport()}
	location, err := account.Find(ctx, config.Name)
	if errors.Is(err, davclient.ErrNoCalendar) && state.Location == "" && state.ReadFault.Kind != faultCannotCreate {
		return 0, true, nil
	}
	if errors.Is(err, davclient.ErrNoCalendar) {
		if location, err = state.Location, nil; location == "" { // else it may only have been renamed
			return 0, false, refusal(config, state.ReadFault)
		}
	}
	if err == nil {
		objects, err = countObjects(ctx, account, location)
	}
	if err != nil {
		return 0, false, refusal(config, classify(err, false))
	}
	return objects, false, refusal(config, state.WriteFault)
}

func countObjects(ctx context.Context, account davclient.Account, location string) (int, error) {
	client, err := account.Open(location)
	if err != nil {
		return 0, err
	}
	listing, err := client.Changes(ctx, "")
	return len(listing.Present), err
}

// CheckFeed fetches and reads a feed. The error is a fault that names the fix.
func CheckFeed(ctx context.Context, config Source, zone *time.Location) error {
	text, _, err := davclient.FetchFeed(ctx, feedTransport(), config.URL, davclient.Validators{})
	if err == nil {
		_, err = ics.Read(text, zone)
	}
	return refusal(config, classify(err, true))
}

// refusal words a fault. It is nil for none.
func refusal(config Source, found calsync.Fault) error {
	if found.Kind == "" {
		return nil
	}
	sentence := (&source{config: config}).sentence(found)
	return fault.New(fault.Conflict, sentence.ID, sentence.Args...)
}
