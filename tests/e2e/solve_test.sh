#!/usr/bin/env bash
# `solve` and `show` on the board games, and mistakes on the command line.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

for method in auto minimax; do
  run 0 winproof solve hex:3 --all-moves --method $method --cert hex.cert --json
  json '.certified and .outcome == "win" and .winning_moves == ["c1", "a2", "b2", "c2", "a3"]'
  run 0 winproof-check hex.cert --game hex:3 --json
  json '.winning_moves == ["c1", "a2", "b2", "c2", "a3"]'
  # In Hex the player with the shorter way across wins, whoever starts.
  run 0 winproof solve hex:2x3 --method $method --expect loss
  run 0 winproof solve hex:3x2 --method $method --to-move second --expect loss
  run 0 winproof solve square:3 --method $method --expect loss
  run 0 winproof solve hex:1 --moves a1 --method $method --all-moves --json
  json '.outcome == "loss" and .winning_moves == []'
done

# The move that `solve` names must win.
run 0 winproof solve bridgit:3 --moves 'a1 c1' --to-move second --json
json '.outcome == "win"'
run 0 winproof solve bridgit:3 --moves 'a1 c1' --to-move second --then "$(output | jq -r .move)" --expect loss

run 0 winproof solve bridgit
says "25 crossings"
never_says "s VERIFIED"
run 1 winproof solve bridgit:2 --expect loss --json
json '.verdict == "refuted" and .outcome == "win"'
run 0 winproof show HEX:3 --moves 'B2, a1' --json
json '.position == "Black on b2, White on a1, Black to move" and (.legal_moves | length) == 7'
run 0 winproof list --json
json '(.proofs | map(.name) | index("strategy-stealing")) and (.results | length > 20)'

usage_error() {
  run 2 winproof "${@:2}"
  says "$1"
  run 2 winproof "${@:2}" --json
  json '.verdict == "error" and .certified == false'
}
usage_error "did you mean 'bridgit'" solve bridgeit:4
usage_error "needs a size" solve hex:0
usage_error "needs a size" solve hex:-3
usage_error "that cell is occupied" solve hex:3 --moves 'a1 a1'
usage_error "that cell is occupied" solve hex:3 --first a1 --second A1
usage_error "no such cell" solve bridgit:4 --moves b1
usage_error "--heaps does not apply" solve hex:3 --heaps 3
usage_error "first or second" solve hex:3 --to-move third
usage_error "did you mean '--all-moves'" solve hex:3 --all-move
usage_error "--timeout takes" solve hex:3 --timeout soon
usage_error "cannot be written" solve hex:3 --cert missing/x.cert
usage_error "did you mean 'solve'" slove hex:3
run 3 winproof solve hex:100000
says "columns or rows of a board"
run 3 winproof solve hex:11 --timeout 0.2 --cert late.cert --json
json '.verdict == "unknown"'
[ -z "$(find . -name 'late.cert*')" ] || fail "a timeout left a file"
