#!/usr/bin/env bash
# The general solver on long games, ill-formed games and small budgets.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# countdown START [SED-SCRIPT]: take 1 or 2; whoever takes the last wins.
countdown() {
  sed "${2:-}" >countdown.game <<END
(version 1)
(position (n (_ BitVec 32)) (first Bool))
(moves m 2)
(start $1 true)
(valid true)
(first-to-move first)
(legal (< m n))
(next (bvsub n (ite (= m 0) (_ bv1 32) (_ bv2 32))) (not first))
(over (= n 0))
(first-wins (not first))
(second-wins first)
END
}

countdown 60000
run 0 bash -c 'ulimit -s 1024 && winproof solve countdown.game --method general --json'
json '.certified and .outcome == "loss"'
countdown 4000000000
run 3 winproof solve countdown.game --method general --memory 200

# ill_formed CAUSE SED-SCRIPT
ill_formed() {
  countdown 4 "$2"
  run 2 winproof solve countdown.game --method general
  says "$1"
}
ill_formed 'not valid after the moves 0 1' 's/(valid true)/(valid (not (and (= n 1) first)))/'
ill_formed 'no legal move, after the moves 0 0 0 0' 's/(over (= n 0))/(over (and (= n 0) (not first)))/'
ill_formed 'both players have won after the moves 0 0 0 0' 's/(first-wins (not first))/(first-wins true)/'
ill_formed 'a cycle of length 2 repeats a position after the moves 0 0' 's/(_ bv1 32)/(_ bv0 32)/'

run 3 winproof solve mnk:7,7,5 --method general --timeout 0.3
