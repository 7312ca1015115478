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
      - name: Install babalint
        env:
          # The URL of babalint's repository.
          BABALINT_GIT: ""
        run: cargo install --locked --git "${BABALINT_GIT:?write its URL into .github/workflows/levels.yml}"
      - name: List what changed
        run: babalint diff --boards --rev "origin/$GITHUB_BASE_REF..." --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Check the levels
        if: ${{ !cancelled() }}
        run: babalint check --format github
      - name: Solve the levels
        if: ${{ !cancelled() }}
        run: babalint solve --format github
