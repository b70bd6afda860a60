#!/usr/bin/env bash
# Certifies the published GDL games, and compares their goal values with the table.
# usage: bench/gdl.sh [--open]    --open also tries connect-4-5x5, for at most two minutes
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
games=$WINPROOF_DATA/gdl
[ -d "$games" ] || die "the games are not at $games; set WINPROOF_DATA"
describe_machine

# certify FILE GOALS: solves, checks the certificate against the file, and sets `solving`.
certify() {
  timed "solve $1" winproof solve "$games/$1" --cert "$scratch/game.cert"
  solving=$cpu
  timed "  check $(wc -c <"$scratch/game.cert") bytes" \
    winproof-check "$scratch/game.cert" --game "$games/$1" --json
  jq -e ".goals == [$2]" "$scratch/out" >/dev/null || die "$1: the goals are not $2"
}

slowest=0
while read -r file goals; do
  certify "$file" "$goals"
  if holds "$solving > $slowest"; then slowest=$solving; fi
  if [ "$file" = break-through-4x4.gdl ]; then
    target "faster than enumerating it, in 4 s" "$solving < 4"
  fi
done < <(awk -F '\t' 'NR > 1 && $4 != "" { print $1, $4 "," $5 }
  $4 == "" && $2 ~ /^first player wins/ { print $1, "100,0" }' "$games/expected.tsv")
target "each game within 20 s" "$slowest <= 20"

if [ "${1:-}" = --open ]; then
  measure winproof solve "$games/connect-4-5x5.gdl" --timeout 120 --json
  row "solve connect-4-5x5.gdl: $(jq -c '.goals // .verdict' "$scratch/out")"
fi
finish
