package document

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"pencil/internal/fault"
)

// A PDF can make its parser loop, overflow the stack or inflate without end, and Go can
// recover from none of these. So each is read by a child process: this same program,
// started under the name childName, with no environment and these limits.
const (
	childName   = "pencil-pdf"
	childMemory = 256 << 20
	childStack  = 32 << 20
)

var childTime = 20 * time.Second

// The child is caught here, and not in main, so that every program which can open a PDF can also be one.
func init() {
	if len(os.Args) == 1 && os.Args[0] == childName {
		os.Exit(serveChild())
	}
}

// pdfText is the child's answer.
type pdfText struct {
	Pages   []string
	Count   int // of pages, which are left out when they are too many
	Trouble string
}

const (
	pdfLocked = "locked"
	pdfBroken = "broken"
)

func (o *opener) openPDF(p part) error {
	text, err := readInChild(p.Data)
	switch _, died := errors.AsType[*exec.ExitError](err); {
	case died:
		return p.refuse("intake.pdf_too_hard")
	case err != nil:
		return fault.New(fault.Invalid, "intake.pdf_no_reader", "Name", p.Part, "Cause", err.Error())
	case text.Trouble == pdfLocked:
		return p.refuse("intake.pdf_locked")
	case text.Trouble != "":
		return p.refuse("intake.broken_file")
	case text.Count > maxPages:
		return fault.New(fault.TooMuch, "intake.too_many_pages", "Name", p.Part, "Limit", maxPages)
	case strings.TrimSpace(strings.Join(text.Pages, "")) == "":
		return p.refuse("intake.pdf_scan")
	}
	passage := Passage{Part: p.Part, Written: p.Written}
	for i, page := range text.Pages {
		if err := o.spend(len(page)); err != nil {
			return err
		}
		passage.Lines = append(passage.Lines, o.withoutSignature(splitLines(page, i+1), false)...)
	}
	o.add(passage, wrapped)
	return nil
}

func readInChild(data []byte) (text pdfText, err error) {
	program, err := os.Executable()
	if err != nil {
		return text, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), childTime)
	defer cancel()
	child := exec.CommandContext(ctx, program) //nolint:gosec // this same program
	child.Args, child.Env, child.Stdin = []string{childName}, []string{}, bytes.NewReader(data)
	answer, err := child.Output()
	if err != nil {
		return text, err
	}
	return text, json.Unmarshal(answer, &text)
}

func serveChild() (status int) {
	answer := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // the parser prints some of its complaints
	debug.SetMaxStack(childStack)
	go watchChild()
	data, err := io.ReadAll(os.Stdin)
	if err != nil || answer.Encode(parsePDF(data)) != nil {
		return 1
	}
	return 0
}

// watchChild ends the child at its limits, also when no parent is left to do so.
func watchChild() {
	used := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for began := time.Now(); time.Since(began) < childTime; time.Sleep(10 * time.Millisecond) {
		if metrics.Read(used); used[0].Value.Uint64() > childMemory {
			break
		}
	}
	os.Exit(1)
}
