package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pencil/internal/bus"
	"pencil/internal/fault"
	"pencil/internal/outbox"
)

var noon = time.Date(2027, time.March, 10, 12, 0, 0, 0, time.UTC)

func openAt(t *testing.T, dir string) (*DB, error) {
	t.Helper()
	db, err := Open(t.Context(), dir, func() time.Time { return noon }, new(bus.Bus))
	if err == nil {
		t.Cleanup(func() { _ = db.Close() })
	}
	return db, err
}

func openFolder(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := openAt(t, dir)
	noError(t, err)
	return db
}

func openEmpty(t *testing.T) *DB {
	t.Helper()
	return openFolder(t, t.TempDir())
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheDatabaseIsDurableAndPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "our data? #1 100%")
	db, err := openAt(t, dir)
	noError(t, err)
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		got, err := Write(t.Context(), db, func(tx *Tx) (string, error) {
			value, _, err := one(tx, itself[string], "PRAGMA "+pragma)
			return value, err
		})
		if err != nil || got != want {
			t.Errorf("%s is %q (%v), want %q", pragma, got, err, want)
		}
	}
	for _, name := range []string{databaseFile, databaseFile + "-wal"} {
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
	if db.View(t.Context(), func(tx *Tx) error { return tx.SetSetting("a", "b") }) == nil {
		t.Error("a reader wrote")
	}
}

func TestASecondProcessAndANewerDatabaseAreRefused(t *testing.T) {
	dir := t.TempDir()
	db, err := openAt(t, dir)
	noError(t, err)
	if _, err := openAt(t, dir); fault.As(err) == nil || fault.As(err).ID != "store.in_use" {
		t.Errorf("a second Open gave %v", err)
	}
	noError(t, db.Update(t.Context(), func(tx *Tx) error {
		return tx.exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	}))
	noError(t, db.Close())
	for range 2 { // the refusal lets go of the folder
		if _, err := openAt(t, dir); fault.As(err) == nil || fault.As(err).ID != "store.too_new" {
			t.Errorf("a newer database gave %v", err)
		}
	}
}

func TestOnlyCommittedWorkIsKeptAndPublished(t *testing.T) {
	db := openEmpty(t)
	heard := bus.Subscribe[string](db.bus, 9)
	failure := errors.New("no")
	write := func(tx *Tx, key string) { noError(t, tx.SetSetting(key, "set")); tx.Publish(key) }

	if err := db.Update(t.Context(), func(tx *Tx) error { write(tx, "failed"); return failure }); !errors.Is(err, failure) {
		t.Errorf("Update gave %v", err)
	}
	func() {
		defer func() { _ = recover() }()
		_ = db.Update(t.Context(), func(tx *Tx) error { write(tx, "panicked"); panic("boom") })
	}()
	noError(t, db.Update(t.Context(), func(tx *Tx) error {
		if err := tx.Try(func() error { write(tx, "tried"); return failure }); !errors.Is(err, failure) {
			t.Errorf("Try gave %v", err)
		}
		return tx.Try(func() error { write(tx, "kept"); return nil })
	}))

	keys, err := Read(t.Context(), db, func(tx *Tx) ([]string, error) { return all(tx, itself[string], `SELECT key FROM settings`) })
	if err != nil || len(keys) != 1 || keys[0] != "kept" || len(heard.C) != 1 || <-heard.C != "kept" {
		t.Errorf("stored %v (%v), and %d more events were published", keys, err, len(heard.C))
	}
}

func TestAChangeWhileARowIsBeingSentIsNotLost(t *testing.T) {
	noError(t, openEmpty(t).Update(t.Context(), func(tx *Tx) error {
		due := func() []outbox.Row {
			rows, err := tx.DueRows(outbox.Telegram, 7, 9)
			noError(t, err)
			return rows
		}
		card := outbox.Posted{Place: outbox.Place{Chat: 7}, Message: 1, Event: 1}
		noError(t, errors.Join(tx.QueueCardEdit(card), tx.QueueCardEdit(card)))
		sending := due()
		if len(sending) != 1 {
			t.Fatalf("two edits of a card are %d rows", len(sending))
		}
		noError(t, errors.Join(tx.QueueCardEdit(card), tx.Sent(sending[0])))
		if sending = due(); len(sending) != 1 {
			t.Fatal("the edit that came during the send was lost")
		}
		noError(t, tx.Postpone(sending[0], noon.Add(time.Minute)))
		if next, err := tx.NextDue(outbox.Telegram); len(due()) != 0 || !next.Equal(noon.Add(time.Minute)) {
			t.Errorf("a postponed row is next due at %v (%v)", next, err)
		}
		return nil
	}))
}

func TestAnUpdateIsReceivedOnce(t *testing.T) {
	noError(t, openEmpty(t).Update(t.Context(), func(tx *Tx) error {
		for _, id := range []int64{50, 3, 50} { // ids can fall after a quiet week
			noError(t, tx.Receive(outbox.Incoming{BotID: 1, UpdateID: id, Lane: "a", Body: []byte("{}")}))
		}
		for _, want := range []int64{50, 3} {
			next, _, err := tx.NextIncoming("a")
			if err != nil || next.UpdateID != want {
				t.Fatalf("next is %d (%v), want %d", next.UpdateID, err, want)
			}
			noError(t, errors.Join(tx.FinishIncoming(next.ID), tx.Receive(next)))
		}
		if _, found, _ := tx.NextIncoming("a"); found {
			t.Error("an applied update came back")
		}
		return nil
	}))
}
