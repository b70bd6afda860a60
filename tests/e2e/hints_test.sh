#!/usr/bin/env bash
# Hints from the example solver, as they are and spoilt, and files that are malformed.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

"${CXX:-c++}" -O2 -std=c++20 "$WINPROOF_SOURCE/examples/hints/connect4.cpp" -o solver
./solver 5 4 10 >hints.csv
rows=$(($(wc -l <hints.csv) - 1))
solve() { run "$1" winproof solve connect4:5x4 --lemmas none --hints "${@:2}"; }

solve 0 hints.csv --json
json ".certified and .outcome == \"draw\" and .hints.rows == $rows and .hints.followed > 0"
clean=$(output | jq -c .hints)
run 0 bash -c './solver 5 4 10 | gzip | winproof solve connect4:5x4 --hints - --json'
json ".outcome == \"draw\" and .hints.rows == $rows and .hints.followed > 0"

# As a spreadsheet saves it.
{
  printf '\xef\xbb\xbfMy hints\r\n\r\n'
  sed 's/,/;/; s/moves;move/Moves;MOVE/; s/$/\r/' hints.csv
} >saved.csv
solve 0 saved.csv --json
json ".hints == $clean"

awk -F, -v OFS=, 'NR == 1 || NR % 3 { if (NR % 3 == 2) $2 = $2 % 5 + 1; print }' hints.csv >spoilt.csv
solve 0 spoilt.csv --json
json '.certified and .outcome == "draw" and .hints.failed > 0'

# A hint is followed where it works, and by fields as by moves. An illegal one only fails.
printf 'moves\tmove\n\tc3\n' >corner.tsv
run 0 winproof solve mnk:3,3,3 --hints corner.tsv --json
json '.hints == {rows: 1, followed: 1, failed: 0}'
printf 'X,O,x-to-move,move\n0x1,0,0,b1\n2,0,0,b1\n' >fields.csv
run 0 winproof solve mnk:3,3,3 --hints fields.csv --json
json '.outcome == "draw" and .hints == {rows: 2, followed: 0, failed: 2}'

# malformed TEXT MESSAGE
malformed() {
  printf '%b' "$1" >bad.csv
  solve 2 bad.csv
  says "$2"
}
malformed 'moves,move\n1,2\n1,x\n' 'bad.csv:3'
malformed 'moves,move\n1,2\n11111,2\n' 'bad.csv:3'
malformed 'moves,move\n1,2\n1,2,3\n' 'bad.csv:3'
malformed 'moves,outcome\n1,win\n' 'bad.csv:1'
solve 2 absent.csv
run 2 winproof solve hex:3 --method zones --hints corner.tsv
