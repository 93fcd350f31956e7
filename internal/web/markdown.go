package web

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// markdown has no parsers for HTML, so tags in a model's prose stay text.
var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(
				util.Prioritized(parser.NewThematicBreakParser(), 1), util.Prioritized(parser.NewListParser(), 2),
				util.Prioritized(parser.NewListItemParser(), 3), util.Prioritized(parser.NewATXHeadingParser(), 4),
				util.Prioritized(parser.NewFencedCodeBlockParser(), 5), util.Prioritized(parser.NewBlockquoteParser(), 6),
				util.Prioritized(parser.NewParagraphParser(), 7),
			),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewLinkParser(), 2),
				util.Prioritized(parser.NewEmphasisParser(), 3),
			),
		)),
		goldmark.WithRendererOptions(html.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(inertLinks{}, 1))),
	)
})

// inertLinks writes a link or an image as its words and then its address. Text in a mail
// can steer a model, and a link that hides where it goes could carry the calendar away.
type inertLinks struct{}

func (inertLinks) RegisterFuncs(functions renderer.NodeRendererFuncRegisterer) {
	functions.Register(ast.KindImage, func(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) { return ast.WalkContinue, nil })
	functions.Register(ast.KindLink, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
		if !entering {
			_, err = w.WriteString(" (" + string(util.EscapeHTML(node.(*ast.Link).Destination)) + ")")
		}
		return ast.WalkContinue, err
	})
}

// safeHTML renders a model's Markdown as HTML that loads nothing and leads nowhere.
func safeHTML(text string) string {
	var out strings.Builder
	_ = markdown().Convert([]byte(text), &out) // it fails only if its writer does
	return out.String()
}
