package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pencil/internal/cronspec"
	"pencil/store"
)

func (a *app) wireBackup(context.Context) error {
	if !a.cfg.Backup.Schedule.IsZero() {
		a.addJob("backup", a.cfg.Backup.Schedule, a.backUpIfDue)
	}
	return nil
}

// backUpIfDue goes by the newest copy, so downtime misses no backup and
// a run of restarts does not push the old ones out.
func (a *app) backUpIfDue(ctx context.Context) error {
	folder, now := backupFolder(a.cfg), a.now().UTC()
	earlier := scheduledBackups(folder, now)
	if len(earlier) > 0 && !backupDue(a.cfg.Backup.Schedule, earlier[0], now, a.zone()) {
		return nil
	}
	target := filepath.Join(folder, now.Format(scheduledName))
	summary, err := store.Backup(ctx, a.cfg.DataDir, target)
	if err != nil {
		return err
	}
	a.log.Info("backed up", "file", target, "events", summary.Events)
	for _, made := range earlier[min(a.cfg.Backup.Keep-1, len(earlier)):] {
		if err := os.Remove(filepath.Join(folder, made.Format(scheduledName))); err != nil {
			return err
		}
	}
	return nil
}

func backupDue(schedule cronspec.Spec, last, now time.Time, zone *time.Location) bool {
	if every := schedule.Interval(); every > 0 {
		return now.Sub(last) >= max(every*9/10, time.Second) // the timer rings at about the interval, not after it
	}
	return schedule.FiredBetween(last, now, zone)
}

// scheduledBackups returns when each copy in folder was made, newest first.
// It leaves out those from a clock that was ahead of now.
func scheduledBackups(folder string, now time.Time) (times []time.Time) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be used fails the backup itself
	for _, entry := range slices.Backward(entries) {
		if made, err := time.Parse(scheduledName, entry.Name()); err == nil && !made.After(now) {
			times = append(times, made)
		}
	}
	return times
}
