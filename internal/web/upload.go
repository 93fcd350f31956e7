package web

import (
	"cmp"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"time"

	"pencil/internal/fault"
	"pencil/internal/finding"
	"pencil/internal/intake/document"
)

const (
	// maxUpload leaves room around the largest source for a form's framing, and maxAttached for base64.
	maxUpload     = document.MaxBytes + 1<<20
	maxAttached   = maxUpload * 4 / 3
	uploadTimeout = 5 * time.Minute
)

// readUpload takes the files of a form, or the body as one file. Nothing is written to a temporary folder.
func readUpload(v *visitor, name string) (files []finding.File, err error) {
	tooBig := fault.New(fault.TooMuch, "intake.too_big", "Limit", document.MaxBytes>>20)
	if v.request.ContentLength > maxUpload {
		return nil, tooBig
	}
	_ = http.NewResponseController(v.response).SetReadDeadline(time.Now().Add(uploadTimeout)) // not every writer has deadlines
	v.request.Body = http.MaxBytesReader(v.response, v.request.Body, maxUpload)
	if form, notForm := v.request.MultipartReader(); notForm == nil {
		files, err = readForm(form)
	} else {
		files = []finding.File{{Name: cmp.Or(name, v.words().Say("intake.name_upload"))}}
		files[0].Data, err = io.ReadAll(v.request.Body)
	}
	switch _, over := errors.AsType[*http.MaxBytesError](err); {
	case over:
		return nil, tooBig
	case err != nil:
		return nil, fault.New(fault.Invalid, "intake.upload_cut")
	case len(files) == 1 && len(files[0].Data) == 0:
		return nil, fault.New(fault.Invalid, "intake.empty", "Name", files[0].Name)
	}
	return files, nil
}

func readForm(form *multipart.Reader) (files []finding.File, err error) {
	for len(files) <= document.MaxFiles {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short gives a wrapped one
			break
		} else if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		if part.FileName() != "" || part.FormName() == "file" {
			files = append(files, finding.File{Name: part.FileName(), Data: data})
		}
	}
	return files, nil
}
