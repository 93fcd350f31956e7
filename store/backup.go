package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"
)

const (
	// BackupFolder is where, in the data folder, copies go by default.
	BackupFolder = "backups"

	draftPattern = ".pencil-draft-*"
	// A draft of this age was left by a process that was killed.
	abandonedAfter = 24 * time.Hour
)

// Backup copies the database in dir to the file target, which it replaces. It takes
// no lock and holds up no writer. The target appears whole and checked, or not at all.
func Backup(ctx context.Context, dir, target string) (summary Summary, err error) {
	live := filepath.Join(dir, databaseFile)
	if _, err := os.Stat(live); err != nil {
		return summary, err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return summary, err
	}
	err = writeWhole(target, func(draft string) error {
		if err := snapshot(ctx, live, draft); err != nil {
			return err
		}
		summary, err = inspectFile(ctx, draft)
		return err
	})
	return summary, err
}

// snapshot fills the empty file to with one consistent reading of a database and its log.
func snapshot(ctx context.Context, from, to string) error {
	return withFile(from, "ro", func(db *DB) error {
		_, err := db.readers.ExecContext(ctx, `VACUUM INTO ?`, to)
		return err
	})
}

// writeWhole has fill write a private draft beside target, and then puts that in its place for good.
func writeWhole(target string, fill func(draft string) error) error {
	folder, err := filepath.Abs(filepath.Dir(target))
	if err != nil {
		return err
	}
	sweepDrafts(folder)
	draft, err := os.CreateTemp(folder, draftPattern)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := draft.Close(); err != nil {
		return err
	}
	if err := fill(draft.Name()); err != nil {
		return err
	}
	if err := flush(draft.Name()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), target); err != nil {
		return err
	}
	return flush(folder)
}

func sweepDrafts(folder string) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be used fails the write that follows
	for _, entry := range entries {
		isDraft, _ := filepath.Match(draftPattern, entry.Name())
		if info, err := entry.Info(); isDraft && err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// flush puts a file, or a folder's list of names, on the disk.
func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
