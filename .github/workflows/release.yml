# Builds the playground, and the wheel, the archive and the .vsix of each platform. A version's tag also drafts a
# release with them.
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
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version, by which the Action and the hook find their release
        if: github.ref_type == 'tag'
        run: |
          . packaging/release.sh
          [ "$GITHUB_REF_NAME" = "v$(own_version)" ] || fail "Cargo.toml has the version $(own_version)"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Build the playground, and the page that export fills
        working-directory: editors/web
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
          npm ci
          RUSTUP_TOOLCHAIN=stable npm run build
          mv dist/index.html dist/babalint-playground.html
          mv dist/player.html dist/babalint-player.html
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: editors/web/dist/babalint-*.html
          if-no-files-found: error

  build:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        # VS Code's name for each platform. Zig links against an older glibc than the runner's.
        include:
          - { platform: linux-x64, runner: ubuntu-24.04, flags: --zig --compatibility manylinux_2_28 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, flags: --zig --compatibility manylinux_2_28 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025, ending: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      # The compiler that .cargo/link-order.lds was recorded with.
      RUSTUP_TOOLCHAIN: "1.95"
      BABALINT_BIN: ${{ github.workspace }}/target/installed/bin/babalint${{ matrix.ending }}
      # Compiled in, as the repository that `babalint init --ci` names.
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
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v8
        with:
          name: web
          path: target/web
      - name: Build the wheel
        env:
          BABALINT_PAGE: ${{ github.workspace }}/target/web/babalint-player.html
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
          pip install 'maturin[zig]>=1.9,<2'
          maturin build --profile dist --out assets ${{ matrix.flags }}
      - name: Try the wheel's binary, and archive it
        run: |
          pip install --no-index --target target/installed assets/*.whl
          "$BABALINT_BIN" check
          "$BABALINT_BIN" export --to html --out target/pack.html levels/pack
          packaging/archive "$BABALINT_BIN" assets
      - name: Build the extension
        working-directory: editors/vscode
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          npm ci
          npm run package
          if [ "$PLATFORM" = linux-x64 ]; then npm run package:universal; fi
          cp ./*.vsix ../../assets/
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
