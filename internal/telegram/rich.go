package telegram

import (
	"encoding/json"
	"strings"

	"github.com/go-telegram/bot/models"
)

// richText returns the words of a message that has blocks in place of a text: a line
// for each block and each row of a table, with a tab after each cell.
func richText(m *models.RichMessage) string {
	var tree any
	if wire, err := json.Marshal(m); err != nil || json.Unmarshal(wire, &tree) != nil {
		return ""
	}
	var text strings.Builder
	writeRich(&text, tree)
	return text.String()
}

// writeRich goes by the names of fields, which all the many kinds of block and of text share.
func writeRich(text *strings.Builder, node any, after ...string) {
	switch node := node.(type) {
	case string:
		text.WriteString(node)
	case []any:
		for _, child := range node {
			writeRich(text, child, after[min(1, len(after)):]...)
			text.WriteString(strings.Join(after[:min(1, len(after))], ""))
		}
	case map[string]any:
		writeRich(text, node["text"])
		writeRich(text, node["items"], "")
		writeRich(text, node["blocks"], "\n")
		writeRich(text, node["cells"], "\n", "\t")
	}
}
