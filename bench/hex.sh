#!/usr/bin/env bash
# Certified Hex and Bridg-It, beside Benzene's uncertified DFPN solver. One thread unless it says so.
# usage: bench/hex.sh WOLVE [PART...]     the path of Benzene's wolve, or - to do without
#   PART: hex6, hex7, e4, puzzles, bridgit, threads, nodes or earlier; by default all
# EARLIER names the winproof of another release. The part `eight`, all openings of 8x8, runs only
# if asked for, and keeps its checkpoint in the folder that EIGHT names.
# shellcheck disable=SC2317 # the parts are called by name
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

[ $# -ge 1 ] || die "usage: bench/hex.sh WOLVE [PART...]"
wolve=$1
shift
[ "$wolve" = - ] || command -v "$wolve" >/dev/null || die "$wolve is not a program"
[ $# -gt 0 ] || set -- hex6 hex7 e4 puzzles bridgit threads nodes earlier
data=$WINPROOF_DATA/hex
letters=({a..z})

has_data() { [ -d "$data" ] || { echo "skipped: $1 needs the outside data at $data" && false; }; }
sum() { awk "BEGIN { printf \"%.2f\", $1 }"; }

openings() {
  for row in $(seq "$1"); do printf "%s$row\n" "${letters[@]:0:$1}"; done
}

# certify LABEL ARGUMENT...: solves and checks. Sets solving, solving_peak, checking and wins.
certify() {
  timed "$1" winproof solve "${@:2}" --threads 1 --memory 8000 --cert "$scratch/cert"
  solving=$cpu solving_peak=$peak
  grep '^Searched' "$scratch/out"
  timed "  winproof-check" winproof-check "$scratch/cert" --threads 1 --json
  checking=$cpu
  wins=$(jq -r '(.winning_moves // []) | sort | join(" ")' "$scratch/out")
  echo "  $(wc -c <"$scratch/cert") bytes, SHA-256 $(sha256sum <"$scratch/cert" | cut -c-64)"
}

# benzene SIZE OPENING...: each with a cleared table. Sets peer, without the time to start up,
# and peer_wins.
benzene() {
  local opening start
  measure "$wolve" --use-logfile=false --quiet <<<"boardsize $1 $1"
  start=$cpu
  for opening in "${@:2}"; do
    printf 'boardsize %s %s\nclear_board\ndfpn-clear-tt\nplay b %s\ndfpn-solve-state w\n' "$1" "$1" "$opening"
  done >"$scratch/gtp"
  timed "  Benzene, with $start s to start" "$wolve" --use-logfile=false --quiet <"$scratch/gtp"
  peer=$(sum "$cpu - $start")
  peer_wins=$(grep -E '^= (black|white)' "$scratch/out" | paste - <(printf '%s\n' "${@:2}") |
    awk '$2 == "black" { print $3 }' | sort | xargs)
}

same() { [ "$1" = "$2" ] && echo 1 || echo 0; }

match_table() {
  has_data "the table of openings" || return 0
  local table
  table=$(awk -v n="$1" '$1 == n && $3 == "black" { print $2 }' "$data/openings.tsv" | sort | xargs)
  target "the winners match the table" "$(same "$wins" "$table")"
}

all_openings() {
  local size=$1 apart=0 opening cells
  mapfile -t cells < <(openings "$size")
  certify "hex:$size, all openings" "hex:$size" --all-moves
  target "checking takes under a tenth of the solving time" "$checking < $solving / 10"
  target "within 8 GB" "$solving_peak <= 8000"
  match_table "$size"
  for opening in "${cells[@]}"; do
    timed "$opening" winproof solve "hex:$size" --moves "$opening" --threads 1 >/dev/null
    apart=$(sum "$apart + $cpu")
  done
  echo "  one run for each opening: $apart s CPU"
  [ "$wolve" != - ] || return 0
  benzene "$size" "${cells[@]}"
  target "the winners match Benzene's" "$(same "$wins" "$peer_wins")"
  target "at most half of Benzene's time" "$solving <= $peer / 2"
}

part_hex6() { all_openings 6; }
part_hex7() { all_openings 7; }

part_e4() {
  certify "hex:8, e4" hex:8 --moves e4 --expect loss
  target "checking takes under a tenth of the solving time" "$checking < $solving / 10"
  [ "$wolve" = - ] || benzene 8 e4
}

part_puzzles() {
  has_data puzzles || return 0
  local file mover outcome seconds slowest=0 total=0 count=0
  while IFS=, read -r file mover outcome _ seconds; do
    [[ $seconds =~ ^(over )?[0-9] ]] || continue
    timed "$file (Benzene: $seconds)" \
      winproof solve "$data/puzzles/$file" --to-move "$mover" --expect "$outcome" --threads 1
    if holds "$cpu > $slowest"; then slowest=$cpu; fi
    total=$(sum "$total + $cpu") count=$((count + 1))
  done < <(tr '\t' , <"$data/puzzles/expected.tsv")
  echo "$count puzzles in $total s CPU"
  target "each puzzle within 30 s" "$slowest <= 30"
}

part_bridgit() {
  certify "bridgit:4, by zones" bridgit:4 --method zones --expect win
  target "bridgit:4 within 1 s" "$solving <= 1"
  certify "bridgit:5, by zones" bridgit:5 --method zones --expect win
  target "bridgit:5 within 10 s" "$solving <= 10"
  certify "bridgit:5, all openings, by zones" bridgit:5 --method zones --all-moves
  target "all 41 openings win" "$(wc -w <<<"$wins") == 41"
}

# beside_earlier ARGUMENT...: adds the CPU times to `now` and `before`.
beside_earlier() {
  timed "$*, the earlier release" "$EARLIER" solve "$@" --threads 1 --memory 8000
  grep '^Searched' "$scratch/out"
  before=$(sum "$before + $cpu")
  timed "$*" winproof solve "$@" --threads 1 --memory 8000
  grep '^Searched' "$scratch/out"
  now=$(sum "$now + $cpu")
}

part_earlier() {
  [ -n "${EARLIER:-}" ] || { echo "skipped: EARLIER names no program" && return; }
  local opening now=0 before=0
  for opening in a1 d2 c5 d4 e4; do beside_earlier hex:8 --moves "$opening"; done
  target "8x8 is three times as fast" "$before >= 3 * $now"
  now=0 before=0
  beside_earlier hex:7 --all-moves
  target "7x7 is no slower" "$before >= $now"
}

part_eight() {
  certify "hex:8, all openings" hex:8 --all-moves --checkpoint "${EIGHT:-$scratch/eight}"
  match_table 8
  if command -v winproof-lean >/dev/null; then timed "  winproof-lean" winproof-lean "$scratch/cert"; fi
}

# speed_up ARGUMENT...
speed_up() {
  timed "$*, one thread" winproof solve "$@" --threads 1
  local alone=$wall
  timed "$*, two threads" winproof solve "$@" --threads 2
  target "two threads are 1.6 times as fast" "$alone >= 1.6 * $wall"
  # Cores that share hardware slow each other, which bounds what threads can gain.
  # shellcheck disable=SC2016 # the inner shell expands it
  timed "$*, two programs" sh -c '"$@" & "$@" && wait $!' sh winproof solve "$@" --threads 1
  echo "  this machine's two cores do $(sum "2 * $alone / $wall") times the work of one"
}

part_threads() {
  speed_up hex:7 --all-moves
  speed_up hex:8 --moves e4
}

# These counts change only if the search does, or the compiler's floating-point arithmetic.
part_nodes() {
  local task
  for task in "hex:6 --all-moves" "hex:7 --moves c2" "bridgit:4 --all-moves"; do
    # shellcheck disable=SC2086 # several arguments
    echo "$task: $(winproof solve $task --method zones --threads 1 | sed -n 's/^Searched: *//p')"
  done
}

describe_machine
for part in "$@"; do
  declare -F "part_$part" >/dev/null || die "there is no part called $part"
  "part_$part"
done
finish
