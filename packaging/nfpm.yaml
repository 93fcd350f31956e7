# "make dist" sets the variables.
name: pencil
arch: ${ARCH}
version: ${DEB_VERSION}
version_schema: none
section: net
priority: optional
maintainer: ${MAINTAINER}
license: MIT
description: |
  Scheduling assistant for a household
  Pencil keeps a CalDAV calendar from a Telegram chat. What arrives is pencilled
  in, and goes on the calendar when the right person says yes.
depends:
  - libc6 (>= ${LIBC_VERSION})
  - adduser
  - ca-certificates
contents:
  - {src: "${STAGE}/pencil", dst: /usr/bin/pencil, expand: true, file_info: {mode: 0755}}
  - {src: packaging/pencil.service, dst: /lib/systemd/system/pencil.service, file_info: {mode: 0644}}
  - {src: packaging/config.yaml, dst: /etc/pencil/config.yaml, type: config|noreplace, file_info: {mode: 0640}}
  - {src: config.example.yaml, dst: /usr/share/doc/pencil/config.example.yaml}
  - {src: README.md, dst: /usr/share/doc/pencil/README.md}
  - {src: "${STAGE}/NOTICES", dst: /usr/share/doc/pencil/NOTICES, expand: true}
  - {src: LICENSE, dst: /usr/share/doc/pencil/copyright}
  - {src: docs/, dst: /usr/share/doc/pencil/docs/}
scripts:
  postinstall: packaging/postinst
  preremove: packaging/prerm
  postremove: packaging/postrm
