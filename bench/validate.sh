#!/usr/bin/env bash
# Times `validate` and `view`, and strategies through the encoder.
# usage: bench/validate.sh [WOLVE]     WOLVE is the path of Benzene's wolve
# shellcheck source=bench/lib.sh
source "$(dirname "$0")/lib.sh"
describe_machine

timed 'solve bridgit:4 --evidence sat' winproof solve bridgit:4 --evidence sat
timed 'solve bridgit:4 --solver z3' winproof solve bridgit:4 --solver z3

timed "Gross's pairing, order 10" winproof validate bridgit:10 --pairing gross
target 'order 10 within 5 s' "$cpu <= 5"
timed "Gross's pairing, order 25" winproof validate bridgit:25 --pairing gross

awk 'BEGIN { print "heaps,nim_value"; for (n = 0; n < 1000000; n++) print n "," n % 4 }' >"$scratch/rows.csv"
timed 'a million rows of subtract:1-3' winproof validate subtract:1-3 --table "$scratch/rows.csv"
target 'a million rows within 10 s' "$cpu <= 10"

# near_checking LABEL ARGUMENT...: compares it with checking the same certificate.
near_checking() {
  timed "  check" winproof-check "$scratch/game.cert"
  local checking=$cpu
  timed "  $1" winproof "${@:2}"
  target "$1 within a second, or 10 times the check" "$cpu <= 1 || $cpu <= 10 * $checking"
}

for game in "$WINPROOF_DATA/gdl/connect-4-5x5.gdl" mnk:4,4,4 hex:7 bridgit:5 rook-ending.game; do
  timed "solve ${game##*/}" winproof solve "$game" --cert "$scratch/game.cert"
  near_checking 'view as a page' view "$scratch/game.cert" --out "$scratch/game.html"
  [[ $game != hex:* && $game != bridgit:* ]] || continue
  timed "  view as a file of plays" winproof view "$scratch/game.cert" --out "$scratch/game.strategy"
  near_checking 'validate --strategy' validate "$game" --strategy "$scratch/game.strategy"
done

if [ $# -gt 0 ]; then
  echo 'param_wolve max_time 1' >"$scratch/init.gtp"
  timed 'wolve on hex:5, pruned' winproof validate hex:5 --prune \
    --engine "'$1' --use-logfile=false --quiet" --engine-init "$scratch/init.gtp"
  grep '^Engine' "$scratch/out"
fi
finish
