#!/usr/bin/env bash
# Connect Four against published results: small boards, and Pons's endgames and middle games.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
needs_data
data=$WINPROOF_DATA/connect-four

while read -r width height winner _; do
  run 0 winproof solve "connect4:${width}x$height" --json
  json "(.winner // \"draw\") == \"$winner\""
done < <(awk '$1 ~ /^[0-9]/ && $1 * $2 <= 24' "$data/sizes.tsv")

awk -v OFS='\t' 'NR == 1 { print "moves", "outcome" }
  $1 ~ /^(endgame|midgame)_L1$/ { print $2, ($3 > 0 ? "win" : $3 < 0 ? "loss" : "draw") }' \
  "$data/positions.tsv" >outcomes.tsv
[ "$(wc -l <outcomes.tsv)" = 2001 ] || fail "the data lacks rows"
run 0 winproof validate connect4 --table outcomes.tsv --json
json '.certified'
