package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"pencil/internal/household"
	"pencil/store"
)

// file is something that stays the same for as long as the process runs.
type file struct {
	plain, gzipped []byte
	hash           string
}

// mediaTypes comes before the machine's own table, which may lack these or have them wrong.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".json": "application/json", ".webmanifest": "application/manifest+json", ".svg": "image/svg+xml", ".woff2": "font/woff2",
}

func (s *Server) serveDashboard(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if info, err := fs.Stat(s.opts.Dashboard, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, http.StatusText(http.StatusMethodNotAllowed), http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Content-Security-Policy", pagePolicy)
	s.serveFile(w, r, name, func() ([]byte, error) { return fs.ReadFile(s.opts.Dashboard, name) })
}

func (s *Server) serveOpenAPI(w http.ResponseWriter, r *http.Request) {
	s.serveFile(w, r, "/openapi.json", func() ([]byte, error) { return json.Marshal(s.api().OpenAPI()) })
}

// serveSentences gives the dashboard its own words. It needs them before anyone has signed in.
func (s *Server) serveSentences(w http.ResponseWriter, r *http.Request) {
	home, _ := store.Read(r.Context(), s.opts.DB, household.Load) // without it, the default locale will do
	words := wordsFor(r, home.Locale)
	w.Header().Add("Vary", "Accept-Language")
	s.serveFile(w, r, "/sentences."+words.Locale()+".json", func() ([]byte, error) {
		sentences, err := words.Area("ui")
		if err != nil {
			return nil, err
		}
		return json.Marshal(map[string]any{"locale": words.Locale(), "sentences": sentences})
	})
}

// serveFile reads and compresses a file once. Browsers ask each time whether it changed, so an upgrade shows at once.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request, name string, read func() ([]byte, error)) {
	kept, found := s.files.Load(name)
	if !found {
		content, err := read()
		if err != nil {
			s.refuse(&visitor{request: r, response: w}, err)
			return
		}
		kept, _ = s.files.LoadOrStore(name, newFile(content))
	}
	f, header := kept.(*file), w.Header()
	content, tag := f.plain, f.hash
	if len(f.gzipped) < len(f.plain) && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content, tag = f.gzipped, f.hash+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	mediaType, known := mediaTypes[path.Ext(name)]
	if !known {
		mediaType = cmp.Or(mime.TypeByExtension(path.Ext(name)), "text/plain; charset=utf-8")
	}
	header.Set("Content-Type", mediaType)
	header.Set("ETag", `"`+tag+`"`)
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func newFile(content []byte) *file {
	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	_, _ = writer.Write(content) // a buffer takes everything
	_ = writer.Close()
	sum := sha256.Sum256(content)
	return &file{plain: content, gzipped: gzipped.Bytes(), hash: fmt.Sprintf("%x", sum[:10])}
}
