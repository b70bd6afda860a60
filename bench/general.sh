#!/usr/bin/env bash
# The general solver with no lemmas: its speed beside an earlier build, and on two threads.
# usage: bench/general.sh RULES [EARLIER]
# RULES is a rules file for Connect Four with the parameters `columns` and `rows`. EARLIER is a
# winproof from before rules were compiled.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
[ $# -gt 0 ] || die "usage: bench/general.sh RULES [EARLIER]"
rules=$1 earlier=${2:-}
describe_machine

# speed LABEL PROGRAM: sets `rate` to the expansions a second on 7x6, up to the last report in 25 s.
speed() {
  local started=$EPOCHREALTIME count word
  while read -r _ count word; do
    [ "$word" != expansions ] || rate=$(awk "BEGIN { printf \"%.0f\", $count / ($EPOCHREALTIME - $started) }")
  done < <("$2" solve "$rules" --threads 1 --memory 8000 --timeout 25 --progress 2>&1)
  printf '%-44s %8s expansions a second\n' "$1" "$rate"
}

# no_slower ARGUMENT...
no_slower() {
  measure_best 2 "$earlier" solve "$@" --threads 1
  local before=$cpu
  measure_best 2 winproof solve "$@" --threads 1
  target "${*##*/} is no slower" "$cpu <= 1.05 * $before + 0.02"
}

# gain LABEL ARGUMENT...
gain() {
  timed "$1, one thread" winproof solve "${@:2}" --threads 1
  local one=$wall
  timed "$1, two threads" winproof solve "${@:2}" --threads 2
  target "two threads gain 1.6" "$one / $wall >= 1.6"
}

speed "compiled" winproof
if [ -n "$earlier" ]; then
  compiled=$rate
  speed "the earlier build" "$earlier"
  target "10 times as many expansions" "$compiled >= 10 * $rate"
  for game in break-through-3x5 dots-and-boxes-2x3 gttt-4x4-2-2-skinny connect-4-5x5; do
    no_slower "$WINPROOF_DATA/gdl/$game.gdl"
  done
  no_slower rook-ending.game --start mate-in-16
  no_slower rook-ending.game --start mate-in-15
fi
gain "6x5 with no lemmas" "$rules" --set columns=6,rows=5
gain "7x6 with lemmas" connect4
finish
