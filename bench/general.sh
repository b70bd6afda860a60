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

# speed PROGRAM: sets `rate` to the expansions a second on 5x5, with the certificate left out.
speed() {
  timed "5x5 by $1" "$1" solve "$rules" --set columns=5,rows=5 --threads 1 --progress
  rate=$(awk -v cpu="$cpu" '/^c [0-9]+ expansions; a strategy/ { count = $2 } END { printf "%.0f", count / cpu }' "$scratch/out")
  echo "$rate expansions a second"
}

# no_slower LABEL ARGUMENT...
no_slower() {
  measure_best 3 "$earlier" solve "${@:2}" --threads 1
  local before=$cpu
  measure_best 3 winproof solve "${@:2}" --threads 1
  target "$1 is no slower" "$cpu <= 1.05 * $before + 0.02"
}

timed "7x6 with lemmas, one thread" winproof solve connect4 --threads 1
one=$wall
timed "7x6 with lemmas, two threads" winproof solve connect4 --threads 2
target "two threads gain 1.6" "$one / $wall >= 1.6"
finish
