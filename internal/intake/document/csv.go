package document

import (
	"cmp"
	"encoding/csv"
	"path"
	"strings"
)

// isSpreadsheet goes by a file's name, since only that tells it from prose with commas.
func isSpreadsheet(name string) bool {
	return strings.EqualFold(path.Ext(name), ".csv") || strings.EqualFold(path.Ext(name), ".tsv")
}

// openCSV reads a spreadsheet as a table.
func (o *opener) openCSV(p part) error {
	if err := o.spend(len(p.Data)); err != nil {
		return err
	}
	text := withLineFeeds(string(p.Data))
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separatorOf(text), -1, true
	rows, err := reader.ReadAll()
	if err != nil {
		return p.refuse("intake.broken_file")
	}
	passage := Passage{Part: p.Part, Written: p.Written}
	for number, cells := range rows {
		for i, cell := range cells {
			cells[i] = cmp.Or(strings.Join(strings.Fields(cell), " "), emptyCell)
		}
		passage.Lines = append(passage.Lines, Line{Text: tidy(strings.Join(cells, "\t")), Number: number + 1})
	}
	o.add(passage, whole)
	return nil
}

// separatorOf returns the mark that is on the most lines. Commas come last, since text has them too.
func separatorOf(text string) rune {
	separator, most := ',', 0
	for _, mark := range "\t;|," {
		lines := 0
		for line := range strings.Lines(text) {
			if strings.ContainsRune(line, mark) {
				lines++
			}
		}
		if lines > most {
			separator, most = mark, lines
		}
	}
	return separator
}
