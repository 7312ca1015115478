# Builds the binary and the .vsix of each platform. A version's tag also drafts a release with them.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # VS Code's name for each platform.
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025, ending: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      BINARY: babalint${{ matrix.ending }}
      BABALINT_BIN: ${{ github.workspace }}/target/dist/babalint${{ matrix.ending }}
      # Compiled in, as the URL that `babalint init --ci` writes.
      BABALINT_GIT: ${{ github.server_url }}/${{ github.repository }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep the line endings of the files that are compiled in
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Build the binary against an older glibc than the runner's
        if: runner.os == 'Linux'
        run: |
          docker run --rm --user "$(id -u):$(id -g)" --env BABALINT_GIT --volume "$PWD:/src" --workdir /src \
            rust:1-bookworm cargo build --locked --profile dist
      - name: Build the binary
        if: runner.os != 'Linux'
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable build --locked --profile dist
      - name: Check the example levels with it
        run: |
          "$BABALINT_BIN" check
      - name: Build the extension
        working-directory: editors/vscode
        run: |
          npm ci
          npm run package
          if [ "$PLATFORM" = linux-x64 ]; then npm run package:universal; fi
      - name: Collect the files
        run: |
          mkdir assets
          cp editors/vscode/*.vsix assets/
          cp LICENSE target/dist/
          cd target/dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../assets/babalint-$PLATFORM.zip" "$BINARY" LICENSE
          else
            tar -czf "../../assets/babalint-$PLATFORM.tar.gz" "$BINARY" LICENSE
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: assets
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum babalint-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes babalint-* SHA256SUMS
