package store

import (
	"cmp"

	"pencil/internal/assist"
)

const selectRuns = `SELECT id, coalesce(conversation_id, 0), progress_message, body FROM runs `

func runColumns(r *assist.Run) []any {
	return []any{&r.ID, &r.Conversation, &r.ProgressMessage, asJSON{r}}
}

// SaveRun updates a run or, if it has no id yet, adds it and sets it.
func (tx *Tx) SaveRun(r *assist.Run) (err error) {
	r.ID, _, err = one(tx, itself[assist.RunID], `
		INSERT INTO runs (id, conversation_id, assistant_id, member_id, status, created_at, body)
		VALUES (nullif(?1, 0), nullif(?2, 0), ?3, ?4, ?5, ?6, ?7)
		ON CONFLICT (id) DO UPDATE SET assistant_id = ?3, status = ?5, body = ?7
		RETURNING id`, r.ID, r.Conversation, r.Assistant, r.Request.Speaker, r.Status, millis{&r.CreatedAt}, asJSON{r})
	return err
}

// SetProgressMessage records which message shows a task's progress, so that it can be edited.
func (tx *Tx) SetProgressMessage(id assist.RunID, message int) error {
	return tx.exec(`UPDATE runs SET progress_message = ? WHERE id = ?`, message, id)
}

// Run returns a run, whoever asks.
func (tx *Tx) Run(id assist.RunID) (r assist.Run, found bool, err error) {
	return one(tx, runColumns, selectRuns+`WHERE id = ?`, id)
}

// RunShownIn returns the task whose progress a message of a chat shows.
func (tx *Tx) RunShownIn(chat int64, message int) (r assist.Run, found bool, err error) {
	return one(tx, runColumns, selectRuns+`
		WHERE conversation_id IS NULL AND progress_message = ? AND body ->> '$.place.Chat' = ?`, message, chat)
}

// Runs returns the runs that a filter picks. The query names only the conditions that are set, so that SQLite uses their indexes.
func (tx *Tx) Runs(f assist.RunFilter) ([]assist.Run, error) {
	query := selectRuns + `WHERE true`
	for _, condition := range []struct {
		set bool
		sql string
	}{
		{f.Reader != 0, `(conversation_id IS NULL OR member_id = ?1)`},
		{f.Conversation != 0, `conversation_id = ?2`},
		{f.Assistant != 0, `assistant_id = ?3`},
		{f.Status != "", `status = ?4`},
		{f.Open, `status IN ('queued', 'running', 'paused')`},
		{f.TasksOnly, `conversation_id IS NULL`},
		{f.Before != 0, `id < ?5`},
	} {
		if condition.set {
			query += ` AND ` + condition.sql
		}
	}
	return all(tx, runColumns, query+` ORDER BY id DESC LIMIT ?6`,
		f.Reader, f.Conversation, f.Assistant, f.Status, f.Before, cmp.Or(f.Limit, -1))
}

const resultFields = `f.id, f.run_id, r.body ->> 'trigger', f.name, f.type, length(f.content), f.created_at`

func resultColumns(r *assist.Result) []any {
	return []any{&r.ID, &r.Run, &r.Trigger, &r.Name, &r.Type, &r.Size, millis{&r.At}}
}

// AddResult stores a file and sets its id.
func (tx *Tx) AddResult(r *assist.Result) error {
	id, err := tx.insert(`INSERT INTO results (run_id, name, type, created_at, content) VALUES (?, ?, ?, ?, ?)`,
		r.Run, r.Name, r.Type, millis{&tx.now}, r.Content)
	r.ID = assist.ResultID(id)
	return err
}

// Result returns a file with its content.
func (tx *Tx) Result(id assist.ResultID) (r assist.Result, found bool, err error) {
	return one(tx, func(r *assist.Result) []any { return append(resultColumns(r), &r.Content) },
		`SELECT `+resultFields+`, f.content FROM results f JOIN runs r ON r.id = f.run_id WHERE f.id = ?`, id)
}

// Results returns a page of the files of one run, or with zero of all, newest first and without their content.
func (tx *Tx) Results(run assist.RunID, before assist.ResultID, limit int) ([]assist.Result, error) {
	return all(tx, resultColumns, `
		SELECT `+resultFields+` FROM results f JOIN runs r ON r.id = f.run_id
		WHERE f.id < iif(?1, ?1, 1 << 62) AND ?2 IN (0, f.run_id) ORDER BY f.id DESC LIMIT ?3`, before, run, limit)
}

// AddActivity appends a line about a task to the feed.
func (tx *Tx) AddActivity(a assist.Activity) error {
	return tx.exec(`INSERT INTO activities (run_id, body) VALUES (?, ?)`, a.Run, asJSON{a})
}

// Activities returns a page of those lines, newest first, from below the id before. Each has its id in its cursor.
func (tx *Tx) Activities(before int64, limit int) ([]assist.Activity, error) {
	return all(tx, func(a *assist.Activity) []any { return []any{&a.Cursor.Activity, asJSON{a}} },
		`SELECT id, body FROM activities WHERE id < iif(?1, ?1, 1 << 62) ORDER BY id DESC LIMIT ?2`, before, limit)
}
