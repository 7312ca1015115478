# Every file of a commit is passed, since a config can make levels of any ending. --force-exclude skips
# what a walk would skip, and checks all the levels of a config or a word list that has changed.
- id: babalint-release
  name: babalint
  description: Checks Baba Is You-style levels. Downloads the release's binary on first use.
  entry: packaging/hook check --force-exclude
  language: script
  require_serial: true

- id: babalint
  name: babalint
  description: Checks Baba Is You-style levels. Builds babalint with cargo on first use.
  entry: babalint check --force-exclude
  language: rust
  require_serial: true

- id: babalint-system
  name: babalint
  description: Checks Baba Is You-style levels with the babalint on PATH.
  entry: babalint check --force-exclude
  language: system
  require_serial: true
