package config

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pencil/internal/fault"
	"pencil/internal/yamldepth"
)

const largestFileKiB = 64

// readText returns a small text file's content, with Unix line ends.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fault.New(fault.Invalid, "config.unreadable", "Cause", cause(err))
	}
	defer func() { _ = file.Close() }()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, largestFileKiB<<10+1))
	if err != nil {
		return "", fault.New(fault.Invalid, "config.unreadable", "Cause", cause(err))
	}
	if len(text) > largestFileKiB<<10 {
		return "", fault.New(fault.TooMuch, "config.too_large", "KiB", largestFileKiB)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

// fileReader walks the YAML tree itself, because the library's decoder keeps no
// lines for later errors and reads the password 0123 as the number 83.
type fileReader struct {
	*loader
	anchors map[string]ast.Node
}

func (l *loader) readFile(root setting) error {
	if l.config.File == "" {
		return nil
	}
	text, err := readText(l.config.File)
	if err != nil {
		return l.refuse(l.config.File, "", err)
	}
	text = strings.ReplaceAll(text, "\u00A0", " ") // as in settings copied from a web page
	r := fileReader{l, map[string]ast.Node{}}
	if at := strings.IndexAny(text, "\uFFFD\x00"); at >= 0 {
		return l.refuse(r.line(1+strings.Count(text[:at], "\n")), "", fault.New(fault.Invalid, "config.not_utf8"))
	}
	tokens := lexer.Tokenize(text + "\n") // without the line end, it drops a last "!word"
	if deep := yamldepth.Past(tokens); deep != nil {
		return l.refuse(r.line(deep.Position.Line), "", fault.New(fault.TooMuch, "config.too_deep", "Most", yamldepth.Limit))
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return r.syntaxError(err)
	}
	for _, document := range file.Docs {
		if err := r.read(root, document.Body); err != nil {
			return err
		}
	}
	l.config.FileHasSecrets = len(l.config.secrets) > 0 // the variables are read later
	return nil
}

func (r fileReader) line(number int) string {
	return r.speaker().Say("config.line", "File", r.config.File, "Line", number)
}

func (r fileReader) where(node ast.Node) string { return r.line(node.GetToken().Position.Line) }

// syntaxError leaves out the library's excerpt of the file, which may show a secret.
func (r fileReader) syntaxError(err error) error {
	where, detail := r.config.File, ""
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		where, detail = r.line(syntax.GetToken().Position.Line), syntax.GetMessage()
	}
	return r.refuse(where, "", fault.New(fault.Invalid, "config.not_yaml", "Detail", detail))
}

func (r fileReader) read(s setting, node ast.Node) error {
	switch node := node.(type) {
	case nil, *ast.NullNode, *ast.DirectiveNode:
		return nil
	case *ast.TagNode: // far likelier a password that starts with "!"
	case *ast.AnchorNode:
		if node.Value.Type() != ast.NullType {
			err := r.read(s, node.Value)
			r.anchors[node.Name.GetToken().Value] = node.Value // only now, so that it cannot contain itself
			return err
		}
	case *ast.AliasNode:
		if target := r.anchors[node.Value.GetToken().Value]; target != nil {
			return r.read(s, target)
		}
	case *ast.MappingNode:
		if s.isSection() {
			return r.readSection(s, node.Values)
		}
	case *ast.SequenceNode:
		if s.isList() {
			return r.readList(s, node)
		}
	case ast.ScalarNode:
		if !s.isSection() && !s.isList() {
			return r.readScalar(s, node)
		}
	}
	return r.refuse(r.where(node), s.path, wrongShape(s))
}

func wrongShape(s setting) error {
	switch {
	case s.isList():
		return fault.New(fault.Invalid, "config.want_list")
	case s.isSection():
		return fault.New(fault.Invalid, "config.want_section", "Example", s.children()[0].key())
	default:
		return fault.New(fault.Invalid, "config.want_scalar")
	}
}

func (r fileReader) readScalar(s setting, node ast.ScalarNode) error {
	written := node.GetToken()
	if block, ok := node.(*ast.LiteralNode); ok {
		return r.assign(s, block.Value.Value, r.where(node))
	}
	if written.Type == token.StringType && (inQuotes(written.Value, "“", "”") || inQuotes(written.Value, "‘", "’")) {
		return r.refuse(r.where(node), s.path, fault.New(fault.Invalid, "config.curly_quotes"))
	}
	return r.assign(s, written.Value, r.where(node))
}

func inQuotes(text, opening, closing string) bool {
	return strings.HasPrefix(text, opening) && strings.HasSuffix(text, closing)
}

func (r fileReader) readList(list setting, node *ast.SequenceNode) error {
	if len(node.Values) > mostEntries {
		return r.refuse(r.where(node), list.path, fault.New(fault.TooMuch, "config.too_many", "Most", mostEntries))
	}
	for _, item := range node.Values {
		if item.Type() == ast.NullType {
			continue
		}
		entry := list.entry(list.value.Len())
		if entry.isSection() {
			r.noteOrigin(entry, r.where(item))
		}
		if err := r.read(entry, item); err != nil {
			return err
		}
	}
	return nil
}

func (r fileReader) readSection(section setting, pairs []*ast.MappingValueNode) error {
	// What "<<" brings in goes first, so that the section's own keys win.
	if at := slices.IndexFunc(pairs, func(pair *ast.MappingValueNode) bool { return pair.Key.IsMergeKey() }); at >= 0 {
		if err := r.read(section, pairs[at].Value); err != nil {
			return err
		}
	}
	fields := section.children()
	for _, pair := range pairs {
		if pair.Key.IsMergeKey() {
			continue
		}
		key := pair.Key.GetToken().Value
		at := slices.IndexFunc(fields, func(field setting) bool { return field.key() == key })
		if at < 0 {
			return r.refuse(r.where(pair.Key), "", unknownKey(section, key))
		}
		if fields[at].isList() {
			fields[at].value.SetZero()
		}
		if err := r.read(fields[at], pair.Value); err != nil {
			return err
		}
	}
	return nil
}
