#!/usr/bin/env bash
# Connect Four, certified, beside Steininger's uncertified solver and against published results.
# usage: bench/connect4.sh PEER|- [SECTION...]     the sections are: main openings sizes positions hints
# PEER is the program c4 of ChristopheSteininger/c4, set to solve 7x6 weakly on one thread.
# shellcheck disable=SC2317 # the sections are called by name
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
[ $# -gt 0 ] || die "usage: bench/connect4.sh PEER|- [SECTION...]"
peer=$1
shift
data=$WINPROOF_DATA/connect-four
alone=(--threads 1 --memory 8000)
describe_machine

section_main() {
  timed "7x6, solved and checked" winproof solve connect4 "${alone[@]}" --expect win --cert "$scratch/c4.cert" --progress
  grep -E '^(c a strategy of|Searched|Certificate)' "$scratch/out"
  local own=$cpu positions
  positions=$(sed -n 's/^c a strategy of \([0-9]*\) positions/\1/p' "$scratch/out")
  target "a certificate under 20 MB" "$(stat -c %s "$scratch/c4.cert") < 20e6"
  timed "7x6, checked" winproof-check "$scratch/c4.cert" --game connect4 --expect win --threads 1
  target "checked within 10 s" "$cpu <= 10"
  target "at most 50 bytes a position" "$peak * 2^20 <= 50 * $positions"
  [ "$peer" != - ] || return 0
  timed "7x6, by the peer" env GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "$peer" <<<''
  target "at most 4 times the peer" "$own <= 4 * $cpu"
  target "the goal: no slower than the peer" "$own <= $cpu"
}

section_openings() {
  local column result
  while read -r column result; do
    result=$(tr -d '\r' <<<"$result" | sed 's/win/loss/; t; s/loss/win/')
    timed "opening $column: a $result for O" winproof solve connect4 --moves "$column" "${alone[@]}" --expect "$result"
  done < <(grep '^[0-9]' "$data/openings.tsv")
}

section_sizes() {
  local width height winner
  while read -r width height winner _; do
    winner=$(sed 's/first/win/; s/second/loss/' <<<"$winner")
    timed "${width}x$height: a $winner" winproof solve "connect4:${width}x$height" "${alone[@]}" --expect "$winner"
    if [ "$width $height" = '6 5' ]; then target "6x5 within 1 s" "$cpu <= 1"; fi
    holds "$cpu <= 120" || target "${width}x$height within 120 s" "$cpu <= 120"
  done < <(awk '$1 ~ /^[0-9]/ && $1 * $2 <= 36' "$data/sizes.tsv")
}

section_positions() {
  local sample
  for sample in endgame_L1:1000 midgame_L1:1000 midgame_L2:1000 opening_L1:100 opening_L2:100 opening_L3:20; do
    awk -v OFS='\t' -v set="${sample%:*}" -v most="${sample#*:}" 'NR == 1 { print "moves", "outcome" }
      $1 == set && taken++ < most { print $2, ($3 > 0 ? "win" : $3 < 0 ? "loss" : "draw") }' \
      "$data/positions.tsv" >"$scratch/table.tsv"
    timed "${sample%:*}, ${sample#*:} rows" winproof validate connect4 --table "$scratch/table.tsv" "${alone[@]}"
  done
}

# The rules come from a file, so that winproof knows no more than the example solver does.
from_hints() {
  local size=$1 outcome=$2 seconds=$3 file
  local game=("$root/encodings/connect4.game" --set "columns=${size%x*},rows=${size#*x}")
  # shellcheck disable=SC2016 # the inner shell expands them
  measure bash -c '"$1" "$2" "$3" >"$4"' - "$scratch/solver" "${size%x*}" "${size#*x}" "$scratch/whole.csv"
  row "$size, the example solver"
  awk 'NR == 1 || NR % 10' "$scratch/whole.csv" >"$scratch/missing.csv"
  awk -F, -v OFS=, -v columns="${size%x*}" 'NR > 1 && NR % 10 == 0 { $2 = $2 % columns + 1 } 1' \
    "$scratch/whole.csv" >"$scratch/wrong.csv"
  for file in whole missing wrong; do
    timed "$size, from hints: $file" winproof solve "${game[@]}" --lemmas "$root/examples/hints/knowledge.proof" \
      --hints "$scratch/$file.csv" "${alone[@]}" --expect "$outcome"
    grep -E '^(Hints|Searched|Certificate)' "$scratch/out"
    if [ "$file" = whole ]; then target "within $seconds s" "$cpu <= $seconds"; fi
  done
  timed "$size, from hints, with shipped lemmas" winproof solve "connect4:$size" --hints "$scratch/whole.csv" \
    "${alone[@]}" --expect "$outcome"
  target "within $seconds s" "$cpu <= $seconds"
}

section_hints() {
  "${CXX:-c++}" -O2 -march=native -std=c++20 "$root/examples/hints/connect4.cpp" -o "$scratch/solver"
  from_hints 6x5 draw 10
  from_hints 7x6 win 60
}

[ $# -gt 0 ] || set -- main openings sizes positions hints
for section in "$@"; do "section_$section"; done
finish
