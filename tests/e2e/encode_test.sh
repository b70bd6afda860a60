#!/usr/bin/env bash
# Strategies through the encoder, and the files that `encode` writes.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# all_unsatisfiable DIR: the stock solvers agree, and each LRAT file refutes its formula.
all_unsatisfiable() {
  local file
  for file in "$1"/*; do
    case $file in
      *.cnf) run 20 cadical -q "$file" ;;
      *.lrat) run 0 winproof check-unsat "${file%.lrat}.cnf" "$file" ;;
      *.smt2)
        run 0 z3 "$file"
        [ "$(output)" = unsat ] || fail "$file is not unsatisfiable"
        ;;
      *) fail "unexpected file $file" ;;
    esac
  done
}

for position in 'hex:3 --moves a1' 'bridgit:2' 'square:3' 'hex:3x2 --to-move second'; do
  read -ra game <<<"$position"
  run 0 winproof solve "${game[@]}" --method minimax --all-moves --json
  expected=$(output | jq -c '[.outcome, .winning_moves]')
  for way in '--evidence sat' '--solver z3' '--evidence direct --solver cadical'; do
    read -ra options <<<"$way"
    run 0 winproof solve "${game[@]}" "${options[@]}" --all-moves --json
    json "[.outcome, .winning_moves] == $expected"
  done
done

run 0 winproof solve bridgit:3 --evidence sat --cert sat.cert --json
json '.certified and .outcome == "win" and (.rests_on | all(test("zone") | not))'
run 0 winproof-check sat.cert --game bridgit:3 --expect win
run 0 winproof solve bridgit:2 --evidence sat --method minimax --expect win
run 0 winproof solve hex:3 --solver z3 --json
json '.certified == false and .outcome == "win"'
run 1 winproof solve hex:3 --solver z3 --expect loss
run 0 winproof solve mnk:3,3,3 --moves 'b2 a1' --evidence sat --all-moves --expect draw
run 2 winproof solve hex:3 --solver z3 --cert z3.cert
run 2 winproof solve hex:3 --evidence hearsay

run 0 winproof encode sat.cert --out from-regions --json
json '.files | any(endswith(".lrat"))'
all_unsatisfiable from-regions
for method in auto minimax; do
  run 0 winproof solve hex:3 --moves 'a1 b2 c1' --method "$method" --cert direct.cert
  run 0 winproof encode direct.cert --out "restated-$method"
  says 'restated as regions'
  all_unsatisfiable "restated-$method"
done
for format in dimacs smt2; do
  run 0 winproof encode strategy-stealing bridgit:2 --format "$format" --out "stealing-$format"
  all_unsatisfiable "stealing-$format"
done
run 0 winproof encode no-draw square:3 --out false
run 10 cadical -q false/no-draw.cnf

head -c 200 sat.cert >cut.cert
run 1 winproof encode cut.cert --out nothing
[ ! -e nothing ] || fail 'a damaged certificate was encoded'
run 0 winproof solve nim --heaps 1,2,4 --cert nim.cert
run 0 winproof encode nim.cert --out nim --json
json '.not_encoded == ["nim_value"]'
run 3 winproof solve subtract:1-3 --heaps 1000000007 --evidence sat
run 2 winproof encode sat.cert
run 2 winproof encode sat.cert --moves a1 --out nothing
run 2 winproof encode no-draw hex:3 --format qdimacs --out nothing
