# shellcheck shell=bash
# Shared by the end-to-end tests. Each runs in a scratch folder, with both programs on PATH.
set -euo pipefail

WINPROOF_SOURCE=${WINPROOF_SOURCE:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
WINPROOF_BIN=${WINPROOF_BIN:-$WINPROOF_SOURCE/build}
WINPROOF_DATA=${WINPROOF_DATA:-$WINPROOF_SOURCE/../shared/data}
PATH=$WINPROOF_BIN:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAILED: line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

fail() {
  printf 'FAILED: %s\n  after: %s\n' "$1" "${last_command:-}" >&2
  head -c 4000 "$scratch/.out" "$scratch/.err" >&2 || true
  exit 1
}

# run STATUS COMMAND...: the command must exit with STATUS. The checks below read its output.
run() {
  local wanted=$1 status=0
  shift
  last_command=$*
  "$@" >"$scratch/.out" 2>"$scratch/.err" || status=$?
  [ "$status" = "$wanted" ] || fail "exit status $status, not $wanted"
  if [ "$status" != 0 ] && grep -q '^s VERIFIED' "$scratch/.out"; then
    fail "s VERIFIED with exit status $status"
  fi
}

output() { cat "$scratch/.out"; }
says() { grep -qF -- "$1" "$scratch/.out" "$scratch/.err" || fail "the output lacks: $1"; }
never_says() { ! grep -qF -- "$1" "$scratch/.out" "$scratch/.err" || fail "the output has: $1"; }

# json FILTER: the output is one JSON object, for which the jq filter is true.
json() {
  jq -es "length == 1 and (.[0] | $1)" "$scratch/.out" >/dev/null || fail "the JSON fails: $1"
}

needs_data() {
  [ -d "$WINPROOF_DATA" ] || {
    echo "skipped: the outside test data is not at $WINPROOF_DATA"
    exit 77
  }
}
