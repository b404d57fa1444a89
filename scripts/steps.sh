# How build.sh reports its steps and skips those that are up to date. Everything goes to stderr.

STAMPS=target/stamps
current_step="Starting"

step() {
  current_step=$1
  printf '==> %s\n' "$1" >&2
}

fail() {
  printf 'build.sh: %s\n' "$1" >&2
  trap - EXIT
  exit 1
}

trap '[ $? -eq 0 ] || printf "build.sh: stopped at \"%s\". The cause is above.\n" "$current_step" >&2' EXIT

has() { command -v "$1" >/dev/null 2>&1; }

sha256() { if has sha256sum; then sha256sum "$@"; else shasum -a 256 "$@"; fi | cut -d ' ' -f 1; }

# at_least VERSION LEAST
at_least() { [ "$(printf '%s\n' "$2" "$1" | sort -t . -k 1,1n -k 2,2n | head -n 1)" = "$2" ]; }

# when_changed FUNCTION OUTPUT INPUT...: calls the function unless the output exists and the inputs are as they were.
when_changed() {
  local job=$1 output=$2 digest
  shift 2
  digest=$(find "$@" -type f -exec cksum {} + | sort | sha256)
  if [ -e "$output" ] && [ "$(cat "$STAMPS/$job" 2>/dev/null)" = "$digest" ]; then return; fi
  rm -f "$STAMPS/$job"
  "$job" >&2
  mkdir -p "$STAMPS"
  echo "$digest" >"$STAMPS/$job"
}

# download URL FILE SHA256: leaves the file only if it is whole and right.
download() {
  has curl || fail "curl is needed to download $1. Install it and run this again."
  mkdir -p "$(dirname "$2")"
  curl --fail --location --retry 3 --progress-bar --output "$2.part" "$1" ||
    fail "could not download $1. Check the network connection and the free disk space."
  if [ "$(sha256 "$2.part")" != "$3" ]; then
    rm "$2.part"
    fail "$1 does not have the expected SHA-256, $3. Something on the way has changed it."
  fi
  mv "$2.part" "$2"
}
