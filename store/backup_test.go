package store

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"pencil/internal/fault"
	"pencil/internal/member"
)

func refused(t *testing.T, err error, id string) {
	t.Helper()
	if refusal := fault.As(err); refusal == nil || refusal.ID != id {
		t.Fatalf("got %v, want %s", err, id)
	}
}

func setNote(t *testing.T, db *DB, note string) {
	t.Helper()
	noError(t, db.Update(t.Context(), func(tx *Tx) error { return tx.SetSetting("note", note) }))
}

// ask returns the one value that a query finds in a database file.
func ask(t *testing.T, file, query string) (value string) {
	t.Helper()
	noError(t, withFile(file, "ro", func(db *DB) error { return db.readers.QueryRow(query).Scan(&value) }))
	return value
}

const theNote = `SELECT value FROM settings WHERE key = 'note'`

// backedUp returns an open database whose note is "after", and its backup, whose note is "before".
func backedUp(t *testing.T) (db *DB, dir, backup string) {
	t.Helper()
	dir, backup = t.TempDir(), filepath.Join(t.TempDir(), "my copy?#%.db")
	db = openFolder(t, dir)
	setNote(t, db, "before")
	_, err := Backup(t.Context(), dir, backup)
	noError(t, err)
	setNote(t, db, "after")
	return db, dir, backup
}

func TestABackupIsConsistentWhileWritesGoOn(t *testing.T) {
	dir, target := t.TempDir(), filepath.Join(t.TempDir(), "new", "copy.db")
	db := openFolder(t, dir)
	writeBoth := func(n int) error {
		return db.Update(context.Background(), func(tx *Tx) error {
			return tx.exec(`REPLACE INTO settings VALUES ('n', ?); INSERT INTO groups VALUES (?, 0)`, strconv.Itoa(n), n)
		})
	}
	noError(t, writeBoth(1))
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	writer.Go(func() {
		for n := 2; ctx.Err() == nil; n++ {
			if err := writeBoth(n); err != nil {
				t.Error(err)
			}
		}
	})
	for range 5 {
		summary, err := Backup(t.Context(), dir, target)
		noError(t, err)
		if n := ask(t, target, `SELECT value FROM settings WHERE key = 'n'`); n != strconv.Itoa(len(summary.Groups)) {
			t.Errorf("%s writes in one table, %d in the other", n, len(summary.Groups))
		}
	}
	files, _ := os.ReadDir(filepath.Dir(target))
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 || len(files) != 1 {
		t.Errorf("left %v, with %v: %v", files, info, err)
	}
}

func TestAFailedBackupLeavesTheLastOne(t *testing.T) {
	db, dir, backup := backedUp(t)
	noError(t, db.Close())
	noError(t, os.Truncate(filepath.Join(dir, databaseFile), 9000))
	_, err := Backup(t.Context(), dir, backup)
	files, _ := os.ReadDir(filepath.Dir(backup))
	if err == nil || len(files) != 1 || ask(t, backup, theNote) != "before" {
		t.Errorf("left %v: %v", files, err)
	}
}

func TestRestoreRefusesAndChangesNothing(t *testing.T) {
	db, dir, backup := backedUp(t)
	_, _, err := Restore(t.Context(), dir, backup, time.Now())
	refused(t, err, "store.stop_first")
	noError(t, db.Close())

	sound, err := os.ReadFile(backup)
	noError(t, err)
	scribbled := append([]byte{}, sound...)
	clear(scribbled[4096*3 : 4096*6])
	for name, bad := range map[string]struct {
		content    []byte
		change, id string
	}{
		"empty":     {id: "store.not_ours"},
		"text":      {content: []byte("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n"), id: "store.damaged"},
		"cut short": {content: sound[:len(sound)/2], id: "store.damaged"},
		"scribbled": {content: scribbled, id: "store.damaged"},
		"foreign":   {change: `CREATE TABLE recipes (name)`, id: "store.not_ours"},
		"newer":     {content: sound, change: `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`, id: "store.too_new"},
		"orphan":    {content: sound, change: `PRAGMA foreign_keys = off; INSERT INTO history VALUES (1, 77, 0, '{}')`, id: "store.damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "bad.db")
			noError(t, os.WriteFile(file, bad.content, 0o600))
			if bad.change != "" {
				noError(t, withFile(file, "rw", func(db *DB) error { _, err := db.writer.Exec(bad.change); return err }))
			}
			_, _, err := Restore(t.Context(), dir, file, time.Now())
			refused(t, err, bad.id)
			if note := ask(t, filepath.Join(dir, databaseFile), theNote); note != "after" {
				t.Errorf("the note is %q", note)
			}
		})
	}
}

func TestRestoreAfterACrashIgnoresTheOldLogButKeepsIt(t *testing.T) {
	_, running, backup := backedUp(t)
	dir := t.TempDir()
	for _, name := range []string{databaseFile, databaseFile + "-wal", databaseFile + "-shm"} {
		noError(t, copyFile(filepath.Join(running, name), filepath.Join(dir, name)))
	}
	for _, want := range []string{"before", "after"} { // the second undoes the first
		_, kept, err := Restore(t.Context(), dir, backup, time.Now())
		noError(t, err)
		noError(t, openFolder(t, dir).Close())
		if note := ask(t, filepath.Join(dir, databaseFile), theNote); note != want {
			t.Errorf("the note is %q, want %q", note, want)
		}
		backup = kept
	}
}

func TestRestoreReplacesADamagedDatabaseOrNone(t *testing.T) {
	_, _, backup := backedUp(t)
	broken, fresh := t.TempDir(), filepath.Join(t.TempDir(), "new")
	noError(t, os.WriteFile(filepath.Join(broken, databaseFile), []byte("what a failing card left"), 0o600))
	for dir, want := range map[string]string{broken: "what a failing card left", fresh: ""} {
		_, kept, err := Restore(t.Context(), dir, backup, time.Now())
		noError(t, err)
		if old, _ := os.ReadFile(kept); string(old) != want || ask(t, filepath.Join(dir, databaseFile), theNote) != "before" {
			t.Errorf("kept %q, want %q", old, want)
		}
	}
}

func TestRestoreReusesNoIdAndRevivesNoSignIn(t *testing.T) {
	db, dir, backup := backedUp(t)
	noError(t, db.Update(t.Context(), func(tx *Tx) error { return tx.AddSignIn([]byte("secret"), &member.SignIn{Member: 1}, 5) }))
	_, err := Backup(t.Context(), dir, backup)
	noError(t, err)
	var last int64
	for round := range 3 {
		id, err := Write(t.Context(), db, func(tx *Tx) (int64, error) { return tx.AddListing(nil) })
		noError(t, err)
		signIns, err := Read(t.Context(), db, (*Tx).SignIns)
		if id <= last || err != nil || round > 0 && len(signIns) > 0 {
			t.Errorf("id %d after %d, with the sign-ins %v: %v", id, last, signIns, err)
		}
		last = id
		noError(t, db.Close())
		_, _, err = Restore(t.Context(), dir, backup, time.Now())
		noError(t, err)
		db = openFolder(t, dir)
	}
}

// nextRelease is today's migrations and one more, which changes data.
func nextRelease(t *testing.T) fs.FS {
	files := fstest.MapFS{"migrations/9000_shout.sql": {Data: []byte("-- +goose Up\nUPDATE settings SET value = upper(value);")}}
	names, _ := fs.Glob(migrations, "migrations/*")
	for _, name := range names {
		text, err := migrations.ReadFile(name)
		noError(t, err)
		files[name] = &fstest.MapFile{Data: text}
	}
	return files
}

func TestAMigrationWaitsForItsBackup(t *testing.T) {
	db, dir, _ := backedUp(t)
	live, folder := filepath.Join(dir, databaseFile), filepath.Join(dir, BackupFolder)
	noError(t, db.migrate(t.Context(), live, migrations))
	if _, err := os.Stat(folder); err == nil {
		t.Error("a start with nothing to migrate made a backup")
	}

	noError(t, os.WriteFile(folder, nil, 0o600))
	refused(t, db.migrate(t.Context(), live, nextRelease(t)), "store.no_backup")
	if ask(t, live, theNote) != "after" {
		t.Error("it migrated without a backup")
	}

	noError(t, os.Remove(folder))
	noError(t, db.migrate(t.Context(), live, nextRelease(t)))
	if ask(t, live, theNote) != "AFTER" {
		t.Error("it did not migrate")
	}
	noError(t, db.Close())
	_, _, err := Restore(t.Context(), dir, filepath.Join(folder, "format-"+strconv.FormatInt(latestFormat(), 10)+".db"), time.Now())
	noError(t, err)
	noError(t, openFolder(t, dir).Close())
	if ask(t, live, theNote) != "after" {
		t.Error("going back to this release did not bring its data back")
	}
}
