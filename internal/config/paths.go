package config

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
)

// findPaths makes every setting that names a file or a folder absolute.
func (l *loader) findPaths() error {
	c := l.config
	c.DataDir = cmp.Or(c.DataDir, l.usualDataDir())
	return cmp.Or(l.findPath("data_dir", &c.DataDir), l.findPath("backup.dir", &c.Backup.Dir), l.findPath("mail.ca_file", &c.Mail.CAFile))
}

func (l *loader) usualDataDir() string {
	switch {
	case filepath.IsAbs(l.env["XDG_DATA_HOME"]):
		return filepath.Join(l.env["XDG_DATA_HOME"], "pencil")
	case runtime.GOOS == "darwin":
		return "~/Library/Application Support/pencil"
	}
	return "~/.local/share/pencil"
}

// findPath reads a relative path from where it was written: beside the file, or
// for a variable in the working folder.
func (l *loader) findPath(key string, path *string) (err error) {
	switch rest, inHome := strings.CutPrefix(*path, "~/"); {
	case *path == "":
		return nil
	case inHome && l.env["HOME"] == "":
		return errors.New(l.speaker().Say("config.no_home", "Key", key, "Variable", variableFor(key)))
	case inHome:
		*path = filepath.Join(l.env["HOME"], rest)
	case !filepath.IsAbs(*path) && l.origins[key] != variableFor(key):
		*path = filepath.Join(filepath.Dir(l.config.File), *path)
	}
	*path, err = filepath.Abs(*path)
	return err
}
