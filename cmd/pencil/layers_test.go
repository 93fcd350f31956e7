package main

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers gives the direction of calls, from the bottom up. A package imports
// only from the layers before its own, except that pure ones may import each other.
var layers = []struct {
	name     string
	packages string
}{
	{"pure", "internal/fault internal/event internal/member internal/outbox internal/assist internal/when internal/ics " +
		"internal/calsync internal/davdata internal/cronspec internal/finding internal/i18n"},
	{"plumbing", "internal/bus internal/logging internal/yamldepth internal/web/dashboard"},
	{"store", "store"},
	{"clients", "internal/llm internal/davclient internal/telegram"},
	{"household", "internal/household"},
	{"planner", "internal/planner internal/roster"},
	{"readers", "agent/internal/ground agent/internal/plain agent/internal/prompt agent/internal/report"},
	{"tools", "agent/internal/tools"},
	{"wording", "internal/present"},
	{"agent", "agent internal/activity"},
	{"documents", "internal/intake/document"},
	{"extraction", "internal/intake/extract"},
	{"intake", "internal/intake"},
	{"front doors", "bot calendar scheduler internal/mailbox internal/web internal/davserver internal/eval"},
	{"configuration", "internal/config"},
	{"command line", "cmd/pencil"},
}

// offLimits lists what a layer may not import although it lies below, or outside the module.
var offLimits = map[string][]string{
	"pure":    {"os", "net", "net/http"},
	"store":   {"net/http"},
	"clients": {"pencil/store"},
}

func layerOf(path string) int {
	for i, layer := range layers {
		if slices.Contains(strings.Fields(layer.packages), path) {
			return i
		}
	}
	return -1
}

// objection says why a listed package may not have an import, or "" if it may.
func objection(from, imported string) string {
	own := layerOf(from)
	path, ours := strings.CutPrefix(imported, "pencil/")
	switch target := layerOf(path); {
	case slices.Contains(offLimits[layers[own].name], imported):
		return "it is off limits in the layer " + layers[own].name
	case imported == "database/sql" && from != "store":
		return "every query belongs in store"
	case !ours:
		return ""
	case target < 0:
		return "it is in no layer"
	case target > own || target == own && layers[own].name != "pure":
		return layers[target].name + " is not below " + layers[own].name
	}
	return ""
}

func TestImportsFollowTheDirectionOfCalls(t *testing.T) {
	const root = "../.."
	checked := 0
	err := fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir != "." && entry.Name()[0] == '.' || entry.Name() == "testdata" || dir == "third_party" || dir == "internal/testkit" {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(filepath.Join(root, dir), 0) // most folders hold no Go
		switch {
		case len(pkg.GoFiles) == 0:
		case layerOf(dir) < 0:
			t.Errorf("%s is in no layer: add it to the table in this file", dir)
		default:
			checked++
			for _, imported := range pkg.Imports {
				if why := objection(dir, imported); why != "" {
					t.Errorf("%s may not import %s: %s", dir, imported, why)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d packages: %v", checked, err)
	}
}

func TestWrongImportsAreNoticed(t *testing.T) {
	for _, wrong := range [][2]string{
		{"bot", "pencil/calendar"},
		{"internal/planner", "pencil/agent"},
		{"store", "pencil/internal/household"},
		{"internal/event", "pencil/store"},
		{"internal/when", "os"},
		{"agent", "database/sql"},
		{"agent", "pencil/internal/testkit/modeltest"},
		{"bot", "pencil/internal/config"},
	} {
		if objection(wrong[0], wrong[1]) == "" {
			t.Errorf("%s could import %s", wrong[0], wrong[1])
		}
	}
}
