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

# speed LABEL PROGRAM: sets `rate` to the expansions a second on 7x6, up to the first report of 4 million.
speed() {
  local started=$EPOCHREALTIME count word
  rate=
  while [ -z "$rate" ] && read -r _ count word; do
    [[ $word == expansions* && $count -ge 4000000 ]] || continue
    rate=$(awk "BEGIN { printf \"%.0f\", $count / ($EPOCHREALTIME - $started) }")
  done < <(exec "$2" solve "$rules" --threads 1 --memory 8000 --timeout 120 --progress 2>&1)
  [ -n "$rate" ] || die "$2 did not report 4 million expansions"
  kill $!
  printf '%-44s %8s expansions a second\n' "$1" "$rate"
}

# no_slower ARGUMENT...: the two take turns, since the machine's speed drifts.
no_slower() {
  local before=1e9 now=1e9
  for _ in 1 2 3; do
    measure "$earlier" solve "$@" --threads 1
    if holds "$cpu < $before"; then before=$cpu; fi
    measure winproof solve "$@" --threads 1
    [ "$status" = 0 ] || die "$*: exit status $status"
    if holds "$cpu < $now"; then now=$cpu; fi
  done
  target "${*##*/} is no slower" "$now <= 1.05 * $before + 0.02"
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
