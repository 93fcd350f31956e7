package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"

	"pencil/internal/calsync"
	"pencil/internal/fault"
)

// Summary is what a sound database holds.
type Summary struct {
	Format    int64 // the number of its last migration
	Events    int
	Groups    []int64
	Calendars []calsync.Calendar
}

// Inspect checks the whole database in dir, without changing it or taking the
// folder. With no database there, the error is fs.ErrNotExist.
func Inspect(ctx context.Context, dir string) (Summary, error) {
	return inspectFile(ctx, filepath.Join(dir, databaseFile))
}

// withFile lends work a connection to an existing file, in SQLite's mode "ro" or "rw".
func withFile(path, mode string, work func(*DB) error) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return err
	}
	pool, err := sql.Open("sqlite3", dataSource(path)+"&mode="+mode)
	if err != nil {
		return err
	}
	pool.SetMaxOpenConns(1)
	return errors.Join(work(&DB{writer: pool, readers: pool, now: time.Now}), pool.Close())
}

func inspectFile(ctx context.Context, path string) (summary Summary, err error) {
	err = withFile(path, "ro", func(db *DB) error {
		return db.View(ctx, func(tx *Tx) (err error) {
			if summary.Format, err = tx.checkFormat(path); err != nil {
				return err
			}
			if err := tx.checkIntegrity(path); err != nil {
				return err
			}
			var errs [3]error
			summary.Events, _, errs[0] = one(tx, itself[int], `SELECT count(*) FROM events`)
			summary.Groups, errs[1] = tx.Groups()
			summary.Calendars, errs[2] = tx.Calendars()
			return errors.Join(errs[:]...)
		})
	})
	if failure, ok := errors.AsType[sqlite3.Error](err); ok && (failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB) {
		err = damaged(path, failure.Error())
	}
	return summary, err
}

func damaged(path, cause string) error {
	return fault.New(fault.Invalid, "store.damaged", "File", path, "Cause", cause)
}

// checkFormat refuses another program's database, and a newer release's.
func (tx *Tx) checkFormat(path string) (int64, error) {
	tables, _, err := one(tx, itself[int], `SELECT count(*) FROM sqlite_schema WHERE name IN ('goose_db_version', 'event_extents')`)
	if err != nil {
		return 0, err
	} else if tables != 2 {
		return 0, fault.New(fault.Invalid, "store.not_ours", "File", path)
	}
	format, _, err := one(tx, itself[int64], `SELECT max(version_id) FROM goose_db_version`)
	if known := latestFormat(); err == nil && format > known {
		err = fault.New(fault.Conflict, "store.too_new", "File", path, "Found", format, "Known", known)
	}
	return format, err
}

func latestFormat() int64 {
	files, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is sound, and goose checks the names
	format, _ := goose.NumericComponent(files[len(files)-1])
	return format
}

func (tx *Tx) checkIntegrity(path string) error {
	problem, found, err := one(tx, itself[string], `
		SELECT integrity_check FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' refers to none in ' || parent FROM pragma_foreign_key_check`)
	if found {
		return damaged(path, problem)
	}
	return err
}
