#!/usr/bin/env bash
# Connect Four as a named game: its notation, its pins, and play to the end.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

run 0 winproof show connect4 --moves 445
says 'XO in column 4, X in column 5 (from the bottom up), O to move'
run 0 winproof solve connect4 --moves '4 4 5 5' --cert open.cert --json
json '.outcome == "win" and (.move == "3" or .move == "6")'
run 0 winproof-check open.cert --game connect4:7x6 --moves 4455 --expect win
run 1 winproof-check open.cert --game connect4:7x7 --moves 4455
run 1 winproof-check open.cert --game connect4 --moves 4456
run 0 winproof show connect4:10x4 --moves 10
says 'X in column 10'
run 2 winproof show connect4 --moves 4444444
says 'that column is full'
run 2 winproof show connect4 --moves 8
says 'the columns are 1 to 7'
for size in 7 0x6 x6; do
  run 2 winproof show connect4:$size
  says "needs columns and rows"
done
run 3 winproof show connect4:17x6

for size in 1x1 1x4 4x1 2x5 3x3; do run 0 winproof solve "connect4:$size" --expect draw; done

run 0 winproof solve connect4:6x4 --cert second.cert --expect loss --json
for lemma in win-in-one no-safe-move forced-move dead-stones follow-up mirror; do
  json ".lemmas[] | select(.name == \"$lemma\") | .uses > 0"
done
# Whatever X tries, the game goes on to its end, also where a lemma ended the proof.
for step in 1 2 3 5; do
  seq 60 | awk -v step=$step '{ print int($1 * $1 * step / 7) % 6 + 1 }' >moves.txt
  run 0 winproof play second.cert --json <moves.txt
  json '.result == "O has won"'
done
run 0 winproof view second.cert --out second.svg
grep -q 'class="connect-four"' second.svg || fail "the board is not drawn"
