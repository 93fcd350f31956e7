package main

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pencil/internal/testkit/davtest"
)

func TestItStartsOnAFullDiskAndRecovers(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
		t.Skipf("cannot mount a small file system: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	restart := func(p *program) (*program, *davtest.Calendar) {
		if p != nil {
			if err := p.stop(); err != nil {
				t.Fatal(err)
			}
			fillDisk(t, dir)
		}
		p = prepare(t, dir, "", time.Now)
		_ = p.fillReserve(t.Context()) // as its job will; a full disk takes only a part
		p.start(t)
		login, _ := p.calendarLogin()
		return p, davtest.Open(t, login.Calendar, login.Username, login.Password)
	}
	p, phone := restart(nil)
	putOnPhone(phone, "a", "Art")
	awaitBooked(t, p, "Art")

	for range 2 {
		p, phone = restart(p)
		if statusOf(t, p.url+"/healthz") != http.StatusOK || !strings.Contains(phone.Get("a.ics"), "Art") {
			t.Fatal("it serves no reads")
		}
	}
	if err := os.Remove(filepath.Join(dir, "ballast")); err != nil {
		t.Fatal(err)
	}
	putOnPhone(phone, "b", "Ballet")
	awaitBooked(t, p, "Art", "Ballet")

	if err := errors.Join(p.stop(), os.Remove(filepath.Join(dir, reserveFile))); err != nil {
		t.Fatal(err)
	}
	fillDisk(t, dir)
	if said, _ := asProcess(t, "PENCIL_DATA_DIR="+dir).CombinedOutput(); !strings.Contains(string(said), "room") || strings.Contains(string(said), "restore") {
		t.Errorf("with no reserve either, it says %q", said)
	}
}

func TestAStartThatFailsLeavesTheReserve(t *testing.T) {
	p := prepare(t, t.TempDir(), "", time.Now)
	for _, dir := range []string{p.cfg.DataDir, t.TempDir()} { // the folder is taken; only the port is
		said, _ := asProcess(t, "PENCIL_DATA_DIR="+dir, "PENCIL_LISTEN="+p.listener.Addr().String()).CombinedOutput()
		if info, err := os.Stat(filepath.Join(dir, reserveFile)); err != nil || info.Size() != reserveSize {
			t.Errorf("after %q the reserve is %v: %v", said, info, err)
		}
	}
}

func fillDisk(t *testing.T, dir string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, "ballast"), make([]byte, 8<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk did not fill: %v", err)
	}
}

func TestRootLeavesAnotherUsersFolderAlone(t *testing.T) {
	dir := t.TempDir()
	if err := os.Chown(dir, os.Geteuid()+1, -1); err != nil {
		t.Skipf("cannot give a folder away: %v", err)
	}
	operate(t, dir, 1, "belongs to another user", "backup")
	operate(t, dir, 1, "belongs to another user", "restore", "main.go")
	if said, _ := asProcess(t, "PENCIL_DATA_DIR="+dir).CombinedOutput(); !strings.Contains(string(said), "belongs to another user") {
		t.Errorf("the start says %q", said)
	}
	if made, _ := os.ReadDir(dir); len(made) > 0 {
		t.Errorf("it made %v", made)
	}
}
