package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
)

// wallLayout is how a command's JSON gives a time on the household's wall clock.
const wallLayout = "2006-01-02T15:04:05"

// readLimited reads the start of a file or, for "-", of the standard input.
func readLimited(path string, limit int64) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, limit))
	}
	file, err := os.Open(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

// newEncoder writes JSON for a terminal or a pipe, where "&" needs no escape.
func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
