backup.done:
  one: "Backed up {{.Count}} event to {{.File}}, and checked the copy."
  other: "Backed up {{.Count}} events to {{.File}}, and checked the copy."
backup.failed: "No backup was made at {{.File}}: {{.Cause}}"
backup.exists: "{{.File}} already exists. Name a new file, or a folder."
backup.no_database: "There is no database in {{.Folder}}. Give the --config or PENCIL_DATA_DIR that Pencil runs with."
backup.restored:
  one: "Restored {{.Count}} event from {{.File}} into {{.Folder}}. Start Pencil; browsers have to sign in again."
  other: "Restored {{.Count}} events from {{.File}} into {{.Folder}}. Start Pencil; browsers have to sign in again."
backup.kept: "The database that it replaced is kept as {{.File}}."
backup.not_restored: "Nothing was restored: {{.Cause}}"
backup.unreadable: "Nothing was restored: {{.File}} cannot be read ({{.Cause}}). Check its path, and that Pencil's user may read it."
backup.is_folder: "Nothing was restored: {{.File}} is a folder. Name one of the .db files in it."
