#!/usr/bin/env bash
# A quick part of bench/gdl.sh: published games, against their table of goal values.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
needs_data

for game in tic-tac-toe break-through-2x6 break-through-4x4 connect-3-4x4 connect-4-4x4 \
  dots-and-boxes-2x2 gttt-4x4-1-1-tippy gttt-4x4-2-2-elly; do
  goals=$(awk -F '\t' -v file="$game.gdl" '$1 == file { print $4 "," $5 }' "$WINPROOF_DATA/gdl/expected.tsv")
  run 0 winproof solve "$WINPROOF_DATA/gdl/$game.gdl" --cert game.cert
  run 0 winproof-check game.cert --game "$WINPROOF_DATA/gdl/$game.gdl" --json
  json ".goals == [$goals]"
done
