# --force-exclude makes babalint skip the files of a commit that are excluded or are no levels.
- id: babalint
  name: babalint
  description: Checks Baba Is You-style levels. Builds babalint with cargo on first use.
  entry: babalint check --force-exclude
  language: rust
  files: (?i)\.(json|l|ld)$
  require_serial: true

- id: babalint-system
  name: babalint
  description: Checks Baba Is You-style levels with the babalint on PATH.
  entry: babalint check --force-exclude
  language: system
  files: (?i)\.(json|l|ld)$
  require_serial: true
