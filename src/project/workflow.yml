name: Levels
on: pull_request
permissions:
  contents: read
jobs:
  babalint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
