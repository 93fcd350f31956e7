package web

import (
	"strings"
	"testing"
)

func TestTheDashboardIsCompressedAndRevalidated(t *testing.T) {
	c := newHome(t).stranger()
	c.get("/").is(200).carries("Content-Type", "text/html").carries("Content-Security-Policy", "default-src 'none'").carries("Content-Security-Policy", "script-src 'self';")
	plain := c.with("Accept-Encoding", "identity").get("/js/app.js").carries("Content-Type", "text/javascript").carries("X-Content-Type-Options", "nosniff")
	gzipping := c.with("Accept-Encoding", "gzip, br")
	small := gzipping.get("/js/app.js").carries("Content-Encoding", "gzip").carries("Vary", "Accept-Encoding")
	if len(small.text) >= len(plain.text) || c.get("/js/app.js").text != plain.text || small.header.Get("ETag") == plain.header.Get("ETag") {
		t.Errorf("%d bytes with %v, and compressed %d with %v", len(plain.text), plain.header, len(small.text), small.header)
	}
	gzipping.with("If-None-Match", small.header.Get("ETag")).get("/js/app.js").is(304)
	for _, path := range []string{"/js", "/js/", "/missing.js", "/%2e%2e/server.go"} {
		c.get("%s", path).is(404)
	}
	c.do("POST /", "").is(405)
}

func TestTheDashboardsSentencesNeedNoSignIn(t *testing.T) {
	h := newHome(t)
	h.owner().do("PATCH /v1/settings", `{"locale":"en-GB"}`).is(200).carries("Cache-Control", "no-store")
	h.stranger().get("/sentences.json").has("locale", "en-GB")
	h.stranger().with("Accept-Language", "zh").get("/sentences.json").has("locale", "zh-CN").carries("Vary", "Accept-Language")
	if text := h.stranger().get("/sentences.json?locale=en-US").has("locale", "en-US").text; strings.Contains(text, `"api.`) {
		t.Errorf("other areas are served too: %s", text)
	}
}

func TestAModelsProseLoadsNothingAndLeadsNowhere(t *testing.T) {
	for text, want := range map[string]string{
		"**Friday** is\nfree":                   "<p><strong>Friday</strong> is<br>\nfree</p>\n",
		"- one":                                 "<ul>\n<li>one</li>\n</ul>\n",
		"<script>alert(1)</script>":             "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>\n",
		"a <img src=x onerror=alert(1)>":        "<p>a &lt;img src=x onerror=alert(1)&gt;</p>\n",
		"![map](https://x.example/?d=secret)":   "<p>map</p>\n",
		`[tap](https://x.example/"><b>) please`: "<p>tap (https://x.example/&quot;&gt;&lt;b&gt;) please</p>\n",
	} {
		if got := safeHTML(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
