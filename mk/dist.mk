# Releases for Linux. SQLite is C, so each architecture needs its compiler.
# They carry the time zones, for machines that have neither zone files nor Go.
ARCHS ?= amd64 arm64
CC_amd64 ?= x86_64-linux-gnu-gcc
CC_arm64 ?= aarch64-linux-gnu-gcc
# Who answers for the .deb, as "Name <address>".
export MAINTAINER ?= The Pencil authors
NFPM_VERSION := 2.48.0
NFPM := .tools/nfpm-$(NFPM_VERSION)/nfpm

# The tag, such as v1.2.0, or else a number that grows with each commit.
VERSION ?= $(shell git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null || \
	echo v0.0.0+$$(git rev-list --count HEAD).$$(git describe --always --dirty))

.PHONY: dist

dist: $(NFPM) ## Build a tarball and a .deb for each of ARCHS into dist/
	rm -rf dist
	$(MAKE) --no-print-directory $(ARCHS:%=dist-%)
	cd dist && sha256sum pencil_* > SHA256SUMS

dist-%: NUMBER = $(VERSION:v%=%)
dist-%: NAME = pencil_$(NUMBER)_linux_$*
dist-%:
	@command -v $(CC_$*) >/dev/null || \
		{ echo "$* needs $(CC_$*) (Debian: apt install crossbuild-essential-$*); or set ARCHS" >&2; exit 1; }
	CGO_ENABLED=1 GOOS=linux GOARCH=$* CC=$(CC_$*) \
		$(GO) build -tags timetzdata -trimpath -ldflags '-s -w -X main.release=$(VERSION)' -o dist/$(NAME)/pencil ./cmd/pencil
	GO=$(GO) packaging/notices > dist/$(NAME)/NOTICES
	cp -R LICENSE README.md config.example.yaml docs packaging/pencil.service dist/$(NAME)
	tar -C dist --owner 0 --group 0 --sort name -czf dist/$(NAME).tar.gz $(NAME)
	ARCH=$* STAGE=dist/$(NAME) DEB_VERSION=$$(echo $(NUMBER) | sed -E 's/-(alpha|beta|rc)/~\1/; s/-/+/g') \
		LIBC_VERSION=$$(readelf -V dist/$(NAME)/pencil | grep -o 'GLIBC_2[.0-9]*' | cut -d _ -f 2 | sort -V | tail -n 1) \
		$(NFPM) package --config packaging/nfpm.yaml --packager deb --target dist/
	rm -r dist/$(NAME)

$(NFPM):
	GOBIN="$(CURDIR)/$(@D)" $(GO) install github.com/goreleaser/nfpm/v2/cmd/nfpm@v$(NFPM_VERSION)
