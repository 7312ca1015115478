# shellcheck shell=bash
# What a release's files are called, and how to get the binary out of them. The scripts beside this one source it.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
  echo "error: $1" >&2
  exit 2
}

own_version() {
  sed -n '/^\[package\]/,/^version/s/^version = "\([^"]*\)".*/\1/p' "$checkout/Cargo.toml"
}

# Sets `archive` and `binary` to their names on this machine. A platform has the name that VS Code gives it.
name_files() {
  case "$(uname -s) $(uname -m)" in
    "Linux x86_64") archive=babalint-linux-x64.tar.gz binary=babalint ;;
    "Linux aarch64") archive=babalint-linux-arm64.tar.gz binary=babalint ;;
    "Darwin x86_64") archive=babalint-darwin-x64.tar.gz binary=babalint ;;
    "Darwin arm64") archive=babalint-darwin-arm64.tar.gz binary=babalint ;;
    MINGW* | MSYS*) archive=babalint-win32-x64.zip binary=babalint.exe ;;
    *) fail "no release has a binary for $(uname -sm); build babalint from source" ;;
  esac
}

checksum_of() {
  if command -v sha256sum > /dev/null; then sha256sum; else shasum -a 256; fi < "$1" | cut -d ' ' -f 1
}

# download RELEASE_URL FOLDER [CHECKSUM] leaves the binary in the folder, but only if its archive has the right checksum.
download() (
  release=$1 folder=$2 expected=${3:-}
  mkdir -p "$folder"
  unpacked=$(mktemp -d "$folder/download.XXXXXX")
  trap 'rm -rf "$unpacked"' EXIT
  cd "$unpacked" || exit
  fetch() {
    curl --fail --silent --show-error --location --proto-redir =https --retry 3 --max-time 300 --output "$1" --url "$release/$1" ||
      fail "cannot download $release/$1; is that release published?"
  }
  if [ -z "$expected" ]; then
    fetch SHA256SUMS
    expected=$(awk -v name="$archive" '$2 == name || $2 == "*" name { print $1; exit }' SHA256SUMS)
    [ -n "$expected" ] || fail "$release/SHA256SUMS has no checksum for $archive"
  fi
  fetch "$archive"
  found=$(checksum_of "$archive")
  [ "$found" = "$(tr A-F a-f <<< "$expected")" ] || fail "$archive has the checksum $found, and not $expected; it was not run"
  case $archive in
    *.zip) unzip -q "$archive" "$binary" ;;
    *) tar -xzf "$archive" "$binary" ;;
  esac
  mv "$binary" ..
)
