// Package yamldepth checks how deep YAML nests before it is parsed, since the parser's memory grows with the square of the depth.
package yamldepth

import "github.com/goccy/go-yaml/token"

// Limit is the deepest that a file may nest.
const Limit = 20

// Past finds where brackets, or the dashes on one line, nest past Limit. It returns nil if they don't.
func Past(tokens token.Tokens) *token.Token {
	brackets, dashes := 0, map[int]int{}
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
			dashes[t.Position.Line]++
		}
		if brackets+dashes[t.Position.Line] > Limit {
			return t
		}
	}
	return nil
}
