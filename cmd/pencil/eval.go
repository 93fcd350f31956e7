package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"pencil/internal/eval"
	"pencil/internal/fault"
	"pencil/internal/i18n"
	"pencil/internal/llm"
)

type evalCmd struct {
	configFlag
	File    *os.File `arg:"" optional:"" help:"Conversations of your own. Default: those that come with Pencil."`
	Only    []string `placeholder:"NAME" help:"Play only these: ids, kinds, \"tuning\" or \"held-out\"."`
	Letters bool     `help:"Score the reading of letters instead: dates found, and dates invented."`
	NoModel bool     `help:"Score what Pencil does with no model."`
	JSON    bool     `help:"Report in JSON, with every transcript."`
}

func (c *evalCmd) Run(ctx context.Context, stdout io.Writer, cli *kong.Context) error {
	cfg, err := c.load()
	if err != nil {
		return err
	}
	options := eval.Options{Words: i18n.For(cfg.Locale), Progress: func(done, total int) { drawProgress(cli.Stderr, done, total) }}
	if !c.NoModel {
		if cfg.Model.BaseURL == "" {
			return fault.New(fault.Invalid, "eval.no_model")
		}
		if options.Model, err = newModel(cfg.Model, slog.Default()); err != nil {
			return err
		}
	}
	report, err := c.score(ctx, options)
	fmt.Fprintf(cli.Stderr, "\r%*s\r", 2*barWidth, "")
	if failure, ok := errors.AsType[*llm.Error](err); ok {
		return fault.New(fault.Conflict, "eval.model_failed", "Sentence", options.Words.Explain(failure), "Detail", failure.Error())
	} else if err != nil {
		return err
	}
	if c.JSON {
		encoder := newEncoder(stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(report)
	}
	return report.Print(stdout, options.Words)
}

type printable interface {
	Print(w io.Writer, words *i18n.Printer) error
}

func (c *evalCmd) score(ctx context.Context, options eval.Options) (printable, error) {
	if c.Letters && c.File != nil {
		return nil, errors.Join(fault.New(fault.Invalid, "letters.no_file"), c.File.Close())
	} else if c.Letters {
		return eval.ReadLetters(ctx, options, c.Only)
	}
	suite, err := c.suite()
	if err != nil {
		return nil, err
	}
	return suite.Run(ctx, options)
}

func (c *evalCmd) suite() (suite *eval.Suite, err error) {
	if c.File == nil {
		suite, err = eval.Shipped()
	} else {
		suite, err = eval.Read(c.File)
		err = errors.Join(err, c.File.Close())
	}
	if err != nil {
		return nil, err
	}
	return suite, suite.Keep(c.Only)
}

const barWidth = 30

func drawProgress(w io.Writer, done, total int) {
	filled := barWidth * done / total
	fmt.Fprintf(w, "\r%s%s %d/%d", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), done, total)
}
