//go:build linux

package soak

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// faults are mistakes that a maintainer could make. Each is compiled into a copy of the program.
var faults = []struct {
	name, file, sound, faulty string
	complaint                 *regexp.Regexp
}{
	{
		"updates that were stored but not applied are dropped at the start", "bot/inbox.go",
		"in.lanes.wake(waiting...)",
		`for _, lane := range waiting {
			_ = in.bot.opts.DB.Update(ctx, func(tx *store.Tx) error { u, _, _ := tx.NextIncoming(lane); return tx.FinishIncoming(u.ID) })
		}`,
		regexp.MustCompile(`^story: .* never came`),
	},
	{
		"an update that Telegram sends again counts as new", "bot/inbox.go",
		"woken = append(woken, lane)", // the id in its body changes too, since the planner keeps a key of its own
		`woken, u.ID = append(woken, lane), u.ID+tx.Now().UnixMicro()
		raw = fmt.Appendf(nil, "%s,\"update_id\":%d}", raw[:len(raw)-1], u.ID)`,
		regexp.MustCompile(`^(chat: .*added it twice|runs: |database: )`),
	},
	{
		"a message leaves the outbox although Telegram was down", "bot/sender.go",
		"case telegram.Outage, telegram.Throttled,", "case telegram.Throttled,",
		regexp.MustCompile(`^(story: .* never came|chat: )`),
	},
	{
		"a new object whose reply was lost is written again under another name", "calendar/write.go",
		"case link.Phase.InDoubt():\n\t\treturn stepLook, nil",
		`case link.Phase == calsync.Creating:
			link.Phase, link.Name, link.UID = calsync.Absent, "", ""
			return r.plan(tx, row, link, looked)
		case link.Phase.InDoubt():
			return stepLook, nil`,
		regexp.MustCompile(`^(calendar|database): `),
	},
	{
		"a write to the calendar overwrites whatever is there", "calendar/write.go",
		"case calsync.Replacing:\n\t\tetag, err = client.Replace(ctx, link.Name, davclient.ETag(link.ETag), link.Sent)",
		`case calsync.Replacing:
			latest, failure := client.Get(ctx, link.Name)
			if err = failure; err == nil {
				etag, err = client.Replace(ctx, link.Name, latest.ETag, link.Sent)
			}`,
		regexp.MustCompile(`^story: .* never came: the last change, after .*edit confirm\]`),
	},
}

func plant(t *testing.T, file, sound, faulty string) map[string]string {
	source, err := os.ReadFile(filepath.Join(moduleRoot, file))
	must(t, err)
	if strings.Count(string(source), sound) != 1 {
		t.Fatalf("%s no longer has, once, the code that this fault replaces: %q", file, sound)
	}
	return map[string]string{file: strings.Replace(string(source), sound, faulty, 1)}
}

func TestPlantedFaultsAreNoticed(t *testing.T) {
	if !*planted {
		t.Skip("it takes minutes: run make soak-planted")
	}
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			h := newHome(t, build(t, plant(t, fault.file, fault.sound, fault.faulty)))
			h.patience = 15 * time.Second
			a := new(audit)
			for round := 0; round < 20 && len(a.complaints) == 0; round++ { // a fault has to strike before it can be noticed
				var last *life
				last, a = h.soak(25)
				last.kill()
			}
			at := slices.IndexFunc(a.complaints, fault.complaint.MatchString)
			if at < 0 {
				t.Fatalf("no complaint like %q among %s", fault.complaint, a.report())
			}
			t.Logf("%d complaints, such as: %s", len(a.complaints), a.complaints[at])
		})
	}
}
