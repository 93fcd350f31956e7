// Package store keeps Pencil's state in SQLite. It holds every query and
// migration, and no rules.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"

	"pencil/internal/bus"
	"pencil/internal/fault"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	databaseFile = "pencil.db"
	lockFile     = "pencil.lock"
	maxReaders   = 4
	idleReaders  = 1 // each holds its own schema, statements and pages

	// A database in an earlier format is one whose first start was cut short, and holds nothing.
	firstReleasedFormat = 8
)

// DB is the database in one data folder, which it holds for this process alone.
type DB struct {
	writer  *sql.DB // one connection, so that writers queue here instead of polling SQLite's lock
	readers *sql.DB
	lock    *flock.Flock
	now     func() time.Time
	bus     *bus.Bus
}

// Open creates or migrates the database in dir. It refuses a folder that another
// process holds, and a database from a newer release. Transactions read their
// time from now, and publish on events once they have committed.
func Open(ctx context.Context, dir string, now func() time.Time, events *bus.Bus) (*DB, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	db := &DB{lock: lock, now: now, bus: events}
	if err := db.connect(ctx, filepath.Join(dir, databaseFile)); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// lockFolder makes dir if need be, and takes it. Its only fault is that another process has it.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fault.New(fault.Conflict, "store.in_use", "Folder", dir)
	}
	return lock, err
}

// dataSource names a file to the driver, with the options that every connection has.
func dataSource(path string) string {
	return (&url.URL{Scheme: "file", Path: path}).String() + "?_busy_timeout=5000&_foreign_keys=on"
}

func (db *DB) connect(ctx context.Context, path string) error {
	// SQLite would make the file readable by all, and gives its WAL the same mode.
	file, err := os.OpenFile(filepath.Clean(path), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	dsn := dataSource(path) + "&_stmt_cache_size=32"
	if db.writer, err = sql.Open("sqlite3", dsn+"&_journal_mode=WAL&_synchronous=FULL&_txlock=immediate"); err != nil {
		return err
	}
	db.writer.SetMaxOpenConns(1)
	if db.readers, err = sql.Open("sqlite3", dsn+"&_query_only=on"); err != nil {
		return err
	}
	db.readers.SetMaxOpenConns(maxReaders)
	db.readers.SetMaxIdleConns(idleReaders)
	db.readers.SetConnMaxIdleTime(time.Minute)
	return db.migrate(ctx, path, migrations)
}

func (db *DB) migrator(source fs.FS) (*goose.Provider, error) {
	files, err := fs.Sub(source, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, db.writer, files)
}

// migrate changes nothing until it has a copy of the database in its present format.
func (db *DB) migrate(ctx context.Context, path string, source fs.FS) error {
	provider, err := db.migrator(source)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("open %s: %w", path, err)
	case current > latest:
		return fault.New(fault.Conflict, "store.too_new", "File", path, "Found", current, "Known", latest)
	case current == latest:
		return nil
	case current >= firstReleasedFormat:
		dir := filepath.Dir(path)
		target := filepath.Join(dir, BackupFolder, fmt.Sprintf("format-%d.db", current))
		if _, err := Backup(ctx, dir, target); err != nil {
			return fault.New(fault.Conflict, "store.no_backup", "File", target, "Cause", err.Error())
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate %s: %w", path, err)
	}
	return nil
}

// Ping reports whether the database can be read.
func (db *DB) Ping(ctx context.Context) error {
	return db.View(ctx, func(tx *Tx) error {
		_, err := tx.Setting("")
		return err
	})
}

// Close releases the database and its folder.
func (db *DB) Close() error {
	var errs []error
	for _, pool := range []*sql.DB{db.readers, db.writer} {
		if pool != nil {
			errs = append(errs, pool.Close())
		}
	}
	return errors.Join(append(errs, db.lock.Unlock())...)
}
