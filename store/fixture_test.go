package store

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"pencil/internal/calsync"
	"pencil/internal/davdata"
	"pencil/internal/event"
	"pencil/internal/outbox"
)

// A fixture is a database as a release left it. "make fixture" writes that of today's format.
// It is copied before use, since SQLite may write even beside a file that it only reads.
func eachFixture(t *testing.T, test func(t *testing.T, file string)) {
	fixtures, _ := filepath.Glob("testdata/format-*.db")
	if today := fmt.Sprintf("format-%d.db", latestFormat()); !strings.Contains(strings.Join(fixtures, " "), today) {
		t.Errorf("there is no testdata/%s: run make fixture", today)
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			file := filepath.Join(t.TempDir(), databaseFile)
			noError(t, copyFile(fixture, file))
			test(t, file)
		})
	}
}

// tablesOf leaves out SQLite's own tables, and those behind an R-tree.
func tablesOf(t *testing.T, file string) []string {
	return strings.Fields(ask(t, file, `
		SELECT group_concat(name, ' ') FROM pragma_table_list
		WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite_%' AND name != 'goose_db_version'`))
}

func TestFixturesUseEveryTable(t *testing.T) {
	eachFixture(t, func(t *testing.T, file string) {
		for _, table := range tablesOf(t, file) {
			if ask(t, file, `SELECT count(*) FROM `+table) == "0" {
				t.Errorf("%s is empty: fill it in TestMakeFixture", table)
			}
		}
	})
}

func TestTodaysFixtureHasTodaysSchema(t *testing.T) {
	const schema = `SELECT group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema`
	fresh, fixture := t.TempDir(), filepath.Join(t.TempDir(), databaseFile)
	noError(t, openFolder(t, fresh).Close())
	noError(t, copyFile(fmt.Sprintf("testdata/format-%d.db", latestFormat()), fixture))
	if ask(t, fixture, schema) != ask(t, filepath.Join(fresh, databaseFile), schema) {
		t.Error("a migration was edited: if it has been released, add a new one instead; if not, run make fixture")
	}
}

func TestFixturesOpenWhole(t *testing.T) {
	eachFixture(t, func(t *testing.T, file string) {
		tables := tablesOf(t, file)
		db := openFolder(t, filepath.Dir(file))
		_, err := Inspect(t.Context(), filepath.Dir(file))
		noError(t, err)
		noError(t, db.Update(t.Context(), func(tx *Tx) error {
			known := knownValues(tx)
			for _, table := range tables {
				if len(known[table]) < 2 {
					t.Errorf("nothing reads %s", table)
					continue
				}
				for got, i := known[table][0], 1; i < len(known[table]); i++ {
					if !strings.Contains(got, known[table][i]) {
						t.Errorf("%s lacks %s in %s", table, known[table][i], got)
					}
				}
			}
			return nil
		}))
	})
}

// shown spells out the results of a query, or its error.
func shown(results ...any) string {
	if err, failed := results[len(results)-1].(error); failed {
		return err.Error()
	}
	text, _ := json.Marshal(results)
	return fmt.Sprintf("%+v %s", results, text)
}

// knownValues gives, for each table, what the store reads from it and then what has to be in that.
func knownValues(tx *Tx) map[string][]string {
	trip, _ := tx.Event(4)
	day := trip.Details().Span
	return map[string][]string{
		"settings": {shown(tx.Setting("configured_timezone")), "America/Chicago"},
		"members":  {shown(tx.Members()), "Alex", "owner", "alex@example.org", "Sam", "Mia", "child"},
		"invites":  {shown(tx.TakeInvite([]byte("invite"))), "Role:viewer By:1", "2027-03-10 16:00"},
		"groups":   {shown(tx.Groups()), "[-100]"},
		"events": {shown(tx.EventsIn([]event.State{event.Confirmed, event.Pending}, 0, 10)),
			"Costco run", "2027-03-13T", "Mia swim", "FREQ=WEEKLY", "America/Chicago", "Dentist", "pending", "春游", "picnic"},
		"event_extents":    {shown(tx.EventsNear(day.Start, day.End)), "春游", "Mia swim"},
		"history":          {shown(tx.History(1)), "Costco run", "Action:yes", "telegram"},
		"done":             {shown(all(tx, itself[bool], `SELECT count(*) > 0 FROM done WHERE result = 1`)), "[true]"},
		"cards":            {shown(tx.Cards(1)), "Chat:1 ", "Chat:2 "},
		"inbox":            {shown(tx.NextIncoming("2")), "UpdateID:900"},
		"outbox":           {shown(tx.Queued(3)), "Chat:-100", string(outbox.Telegram)},
		"dav_objects":      {shown(tx.DAVObjects(davdata.Filter{UID: "trip"})), "trip.ics"},
		"dav_extents":      {shown(tx.DAVObjects(davdata.Filter{From: day.Start, To: day.End})), "trip.ics"},
		"dav_changes":      {shown(tx.DAVChanges(0)), "trip.ics"},
		"calendars":        {shown(tx.Calendars()), "Key:embedded", "Active:true", "Token:data:,"},
		"calendar_links":   {shown(tx.Link(calsync.HomeOf(4))), "Name:trip.ics", "X-KEPT:yes"},
		"calendar_skipped": {shown(tx.SkippedObjects(1)), "task.ics"},
		"prompts":          {shown(tx.Prompts(2)), "Chat:2 Member:2"},
		"listings":         {shown(tx.Listing(1)), "map[3:1]"},
		"assistants":       {shown(tx.Assistants()), "coach", "Prefer mornings."},
		"conversations":    {shown(tx.ConversationAt(outbox.Place{Chat: 1})), "ID:1 ", "People:[1]"},
		"runs":             {shown(tx.Run(1)), "Status:completed"},
		"messages":         {shown(tx.Messages(1, 10)), "could Sam do the Costco run", "propose_event"},
		"results":          {shown(tx.Result(1)), "Name:week.md Type:text/markdown Size:6"},
		"activities":       {shown(tx.Activities(0, 10)), "file_made", "week.md"},
		"sign_in_links":    {shown(tx.TakeSignInLink([]byte("link"))), "Member:2 Wall:false"},
		"sign_ins":         {shown(tx.SignInWith([]byte("browser"))), "Wall:true Device:Kitchen"},
		"receipts":         {shown(tx.Receipt(1, "key")), fmt.Sprint([]byte(`{"id":3}`))},
		"intake_sources":   {shown(tx.UnreadSources()), "Newsletter", "for_model"},
		"intake_files":     {shown(tx.SourceFiles(1)), "news.txt", fmt.Sprint([]byte("Dentist on Friday"))},
		"intake_answers":   {shown(tx.SourceAnswer(1, []byte("question"))), `{"events":[]}`},
		"intake_findings":  {shown(tx.Findings(1)), "Dentist", "Outcome:known"},
		"intake_lists":     {shown(tx.ListsOf(1)), "Message:70"},
		"intake_marks":     {shown(tx.Mark("mark")), "Event:3", "Sequence:2"},
		"mail_seen":        {shown(tx.MailSeen("fingerprint")), "[true "},
		"mail_senders":     {shown(tx.WaitingSenders()), "tutor@music.example", "Recital"},
		"mail_waiting":     {shown(tx.HeldMail(1)), "[7]"},
	}
}
