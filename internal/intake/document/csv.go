package document

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"path"
	"strings"

	"pencil/internal/fault"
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
	if line := strayQuote(text); line > 0 {
		return fault.New(fault.Invalid, "intake.stray_quote", "Name", p.Part, "Line", line)
	}
	reader := rowReader(text)
	reader.LazyQuotes = true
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

func rowReader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separatorOf(text), -1
	reader.TrimLeadingSpace = reader.Comma != '\t' // it would take the tabs of empty cells too
	return reader
}

// strayQuote returns the line of a cell that opens with a quote and does not close with one, or zero. It would swallow the rows below.
func strayQuote(text string) (line int) {
	for reader := rowReader(text); ; {
		_, err := reader.Read()
		if bad, is := errors.AsType[*csv.ParseError](err); is && errors.Is(err, csv.ErrQuote) {
			return bad.StartLine
		} else if errors.Is(err, io.EOF) {
			return 0
		}
	}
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
