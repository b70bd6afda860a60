#!/usr/bin/env bash
# Runs the ```sh blocks of README.md and docs/, in order, in one scratch folder for each page.
# Every command must succeed, unless its line ends in "# exit N". Other blocks are not run.
# usage: docs_test.sh [PAGE...]
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"

script_of() {
  awk '
    /^ *```/ { inside = !open && /```sh *$/; open = !open; margin = index($0, "`"); next }
    !inside { next }
    { $0 = substr($0, margin) }
    match($0, /# exit [1-3] *$/) {
      print substr($0, 1, RSTART - 1) " && exited 0 " $NF " || exited $? " $NF
      next
    }
    { print }
  ' "$1"
}

# run_page FILE: fails at the first command that does.
run_page() {
  local folder
  folder=$(mktemp -d -p "$scratch")
  cp -r "$WINPROOF_SOURCE"/{proofs,encodings,examples} "$folder"
  mkdir "$folder/build"
  ln -s "$WINPROOF_BIN"/winproof{,-check} "$folder/build"
  {
    cat <<'START'
set -e
trap 'echo "this failed: $BASH_COMMAND" >&2' ERR
exited() { [ "$1" = "$2" ] || { echo "exit status $1, not $2" >&2; exit 1; }; }
START
    script_of "$1"
  } >"$folder/.page.sh"
  (cd "$folder" && bash .page.sh </dev/null)
}

# The runner itself must notice a failure, a wrong status, and which blocks to leave alone.
# shellcheck disable=SC2016,SC2317
sample() { printf '```%s\n%s\n```\n' "$@" >sample.md && run_page sample.md; }
run 1 sample sh $'false\ntrue'
run 1 sample sh 'true # exit 1'
run 1 sample sh 'false # exit 2'
run 0 sample sh 'false # exit 1' console false

[ $# -gt 0 ] || set -- README.md "$WINPROOF_SOURCE"/docs/*.md
status=0
for page in "$@"; do
  page=${page#"$WINPROOF_SOURCE/"}
  if ! run_page "$WINPROOF_SOURCE/$page" >page.log 2>&1; then
    echo "FAILED: $page"
    tail -n 12 page.log
    status=1
  fi
done
exit $status
