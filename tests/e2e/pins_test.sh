#!/usr/bin/env bash
# Pins compare with what was proved, and the output says what they were and which game it was.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

pinned() { json ".pinned == ($(jq -n '$ARGS.positional' --args "$@"))"; }

run 0 winproof solve hex:3 --moves a1 --all-moves --cert a1.cert
run 0 winproof-check a1.cert --json && pinned
run 0 winproof-check a1.cert --game hex:3 --moves a1 --expect win --winning-moves B2 --json
pinned rules position outcome winning_moves
run 1 winproof-check a1.cert --winning-moves 'b2 c1' && says 'the winning moves are b2'
run 1 winproof-check a1.cert --winning-moves ''
run 1 winproof-check a1.cert --winning-moves 'b2 a1' && says 'no legal move'
run 0 winproof solve hex:3 --cert start.cert
run 1 winproof-check start.cert --winning-moves b2 && says 'does not decide every move'

# Neither --version nor --help is a way round a pin.
run 2 winproof-check a1.cert --expect loss --version
run 2 winproof-check a1.cert --expect loss --help

# A solved position meets a statement that says the same, and no other.
for body in '(win first start):0' '(win second start):1' '(or (win first start) (win second start)):1'; do
  echo "(theorem t () ${body%:*})" >claim.proof
  run "${body#*:}" winproof-check start.cert --game hex:3 --statement claim.proof
done
echo '(theorem black-wins () (win first start))' >claim.proof
run 1 winproof-check a1.cert --statement claim.proof
run 0 winproof solve hex:3 --moves b2 --cert b2.cert
run 1 winproof-check b2.cert --statement claim.proof
run 0 winproof-check start.cert --statement claim.proof --json && pinned statement
json '(.scripts | tostring | test("claim.proof")) and (.script_text | test("win first start"))'

# A table is about its rows, and not about the start.
printf 'moves,outcome\na1,win\nb2,loss\n' >rows.csv
run 0 winproof validate hex:3 --table rows.csv --cert rows.cert
run 0 winproof-check rows.cert --game hex:3 --json && pinned rules
run 1 winproof-check rows.cert --game hex:3 --expect win
run 0 winproof-check rows.cert --game hex:3 --moves b2 --expect loss --json && pinned rules position outcome
run 1 winproof-check rows.cert --game hex:3 --moves c3 && says 'does not list'
run 0 winproof-check rows.cert --game hex:3 --table rows.csv --json && pinned rules table
run 1 winproof-check rows.cert --table <(printf 'moves,outcome\na1,loss\n') && says ':2: the certificate states'
run 1 winproof-check rows.cert --table <(printf 'moves,outcome\nc1,loss\n') && says 'states nothing of'
run 2 winproof-check rows.cert --table <(printf 'moves,outcome\n')
printf 'first,second,to_move,outcome\nb2,,second,loss\n' >stones.csv
run 0 winproof-check rows.cert --game hex:3 --table stones.csv
run 1 winproof-check rows.cert --game hex:3 --moves c3 --table stones.csv && says 'does not list'

# A theorem is about no position, and its game has one start.
echo '(theorem t ((a Bool)) (= a a))' >any.proof
run 0 winproof prove any.proof hex:3 --cert any.cert
run 1 winproof-check any.cert --game hex:3 --moves a1 && says 'about many positions'
run 0 winproof prove any.proof subtract:1 --heaps 3 --cert any.cert
run 0 winproof-check any.cert --game subtract:1 --heaps 3
run 1 winproof-check any.cert --game subtract:1 --heaps 2

# The P-positions of a graph say nothing of a vertex beside a spare heap.
echo 'a b' >edge
run 0 winproof values graph:edge --cert edge.cert
run 0 winproof-check edge.cert --table <(printf 'v,n,b,outcome\n0,0,1,loss\n')
run 1 winproof-check edge.cert --table <(printf 'v,n,b,outcome\n0,1,1,loss\n') && says 'states nothing of'

# The number of heaps is that of the claim, whatever the certificate's game is labelled.
run 0 winproof values nim --up-to 5 --cert single.cert
run 1 winproof-check single.cert --game nim --heap-count 5 && says 'another number of heaps'
run 0 winproof-check single.cert --table <(printf '4 4\n5 5\n')
run 1 winproof-check single.cert --table <(printf '5 5\n6 6\n')

# Rules that differ give another digest, and a failed pin names the rule.
rules() {
  printf '%s\n' '(position (n (_ BitVec 2)) (b Bool)) (moves m 1) (start 2 true) (first-to-move b)' \
    "(legal true) (next (bvsub n 1) (not b)) (over (= n $1)) (first-wins (not b)) (second-wins b)" \
    '(picture (text "counters: " (value n)))'
}
rules 0 >real.game
rules 1 >other.game
run 0 winproof solve other.game --cert other.cert
run 1 winproof-check other.cert --game real.game && says 'the rules differ in over'
run 0 winproof-check other.cert --rules-out held.game --json
json ".rules_sha256 == \"$(sha256sum <held.game | cut -c1-64)\""
run 0 cmp held.game other.game
run 0 winproof-check other.cert && says 'counters: 2' && says "$(sha256sum <other.game | cut -c1-64)"
run 0 winproof show other.cert && says 'counters: 2'
run 2 winproof-check start.cert --rules-out none.game

# What a reader could not know is said.
run 0 winproof prove finiteness hex:2 && says 'then not (first-wins((B, R, b)) and second-wins((B, R, b)))'
echo '(theorem t ((B Cells)) (=> (distinct B B) (win second start)))' >vacuous.proof
run 0 winproof prove vacuous.proof hex:2 --cert vacuous.cert --json && json .vacuous
run 0 winproof-check vacuous.cert && says 'No example was given'
echo '(theorem t ((a (_ BitVec 2))) (= a a))' >trivial.proof
run 0 winproof prove trivial.proof grundy --heaps 2 && says 'at most 2 tokens in all'
printf '#positions\n1 2\n#times\nt1\n#blackturns\nt1\n#blackwins\n1 2\n' >short.pg
run 0 winproof solve short.pg && says 'counts for White'
run 0 winproof solve "$WINPROOF_SOURCE/fuzz/seeds/gdl/counters.kif" && says "the file's first role"

# A theorem about all positions meets no pin of a position that moves lead to.
run 0 winproof prove trivial.proof nim --heaps 2,2 --cert trivial.cert
run 0 winproof-check trivial.cert --game nim --heaps 2,2
run 1 winproof-check trivial.cert --game nim --heaps 3,3 --moves '2,3 2,2' && says 'many positions'
