// Pencil keeps a household's calendar from a Telegram chat.
//
// This package is the command line, and the only place where the parts are wired together.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"pencil/internal/fault"
	"pencil/internal/i18n"
)

// commands is the command line. A command's Run method may take a
// context.Context, which ends on a signal, and an io.Writer, the standard output.
type commands struct {
	Serve   serveCmd   `cmd:"" default:"withargs" help:"Run Pencil. This is the default."`
	When    whenCmd    `cmd:"" help:"Show how Pencil reads a date or time."`
	Expand  expandCmd  `cmd:"" help:"List the occurrences in an iCalendar file."`
	Extract extractCmd `cmd:"" help:"Show the events that Pencil finds in files. Nothing is stored."`
	Eval    evalCmd    `cmd:"" help:"Score the configured model on sample conversations."`
	Doctor  doctorCmd  `cmd:"" help:"Check the set-up, and say how to fix what is wrong."`
	Backup  backupCmd  `cmd:"" help:"Copy the database. Pencil may be running."`
	Restore restoreCmd `cmd:"" help:"Put a backup in place of the database. Pencil must be stopped."`
	Version versionCmd `cmd:"" help:"Name this build."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	parser := kong.Must(&commands{},
		kong.Name("pencil"),
		kong.Description("Pencil keeps a household's calendar from a Telegram chat."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(stdout, stderr),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.BindTo(stdout, (*io.Writer)(nil)))
	locale := os.Getenv("PENCIL_LOCALE")
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintln(stderr, "pencil:", i18n.For(locale).Say("serve.usage", "Problem", err.Error()))
		return 2
	}
	if err := command.Run(); err != nil {
		if configured, ok := command.Selected().Target.Addr().Interface().(interface{ spokenLocale() string }); ok {
			locale = cmp.Or(configured.spokenLocale(), locale)
		}
		fmt.Fprintln(stderr, "pencil:", describe(i18n.For(locale), err))
		return 1
	}
	return 0
}

// describe words an error for whoever runs Pencil, who also gets the causes that a member is spared.
func describe(speaker *i18n.Printer, err error) string {
	if fault.As(err) != nil {
		return speaker.Explain(err)
	}
	return err.Error()
}
