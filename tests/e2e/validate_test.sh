#!/usr/bin/env bash
# Claims of strategies, pairings, winning moves and engines: true, false and malformed.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# The counterexample's command line is accepted, and shows the same position.
replays() {
  local words
  mapfile -t words < <(output | jq -r '.counterexample.arguments[]')
  run 0 winproof show "${words[@]}"
}

# Strategies. Black joins the two rows of hex:2 from b1.
printf '# winproof-strategy 1\n# wins: first\nb1 a1 a2\nb1 a2 b2\nb1 b2 a2\n' >good.strategy
printf '\xef\xbb\xbfMy 2x2 strategy\r\n\r\n1. B1, A1, A2, B2\r\nb1;a2;b2 # why not\r\nb1\tb2\ta2' >untidy.strategy
printf 'b1 a2 b2\nb1 * a2\n' >star.strategy
grep -v 'b1 a2' good.strategy >gap.strategy
sed 's/b1 a2 b2/b1 a2 a2/' good.strategy >illegal.strategy
sed 's/b1 a2 b2/b1 a2 a1 b2/' good.strategy >lost.strategy
for evidence in direct sat; do
  for file in good untidy star; do
    run 0 winproof validate hex:2 --strategy "$file.strategy" --evidence "$evidence" --cert s.cert
    run 0 winproof-check s.cert --game hex:2 --expect win
  done
  for fault in 'gap/unanswered reply/b1 a2' 'illegal/illegal move/b1 a2' 'lost/lost ending/b1 a2 a1 b2'; do
    IFS=/ read -r file kind moves <<<"$fault"
    run 1 winproof validate hex:2 --strategy "$file.strategy" --evidence "$evidence" --cert no.cert --json
    json ".verdict == \"refuted\" and (.counterexample | .kind == \"$kind\" and .moves == \"$moves\")"
    replays
  done
done
[ ! -e no.cert ] || fail 'a false claim left a certificate'
run 1 winproof validate hex:2 --strategy gap.strategy --solver z3
says 'satisfiable'
printf 'a1 a2\na2 b2\nb2 a2\n' >second.strategy
run 0 winproof validate hex:2 --moves b1 --strategy - --expect loss <second.strategy
printf 'b1 a1 a2\nb1 a2 =\nb1 b2 a2\n' >dangling.strategy
run 1 winproof validate hex:2 --strategy dangling.strategy
says 'dangling.strategy:2: unanswered reply'
sed 's/strategy 1/strategy 2/' good.strategy >future.strategy
run 2 winproof validate hex:2 --strategy future.strategy
says 'future.strategy:1'
run 2 winproof validate hex:2 --strategy /dev/null
printf '1,1 0,1 0,0\n1,1, 1,0, 0,0\n' >nim.strategy
run 0 winproof validate nim --heaps 1,2 --strategy nim.strategy
run 1 winproof validate nim --heaps 1,2 --misere --strategy nim.strategy --evidence sat
says 'lost ending'
run 0 winproof encode hex:2 --strategy gap.strategy --out gap
run 10 cadical -q gap/regions-0001.cnf

# Pairings.
gross=$WINPROOF_SOURCE/examples/gross-bridgit4.pairing
run 0 winproof validate bridgit:4 --pairing "$gross" --cert p.cert
run 0 winproof-check p.cert --game bridgit:4 --expect win
run 0 winproof validate bridgit:4 --moves a1 --pairing "$gross" --expect loss
run 0 winproof validate bridgit:3 --pairing gross --solver z3
sed '$d' "$gross" >short.pairing
run 1 winproof validate bridgit:4 --pairing short.pairing --json
mapfile -t words < <(output | jq -r '.counterexample.arguments[]')
run 0 winproof solve "${words[@]}" --json
json '.winner == "second"'
printf 'Pairs\r\nA1,A2\r\nB1-B2\r\n' >either.pairing
run 1 winproof validate hex:2 --pairing either.pairing
printf 'a1 a2\nb1 a2\n' >twice.pairing
run 2 winproof validate hex:2 --pairing twice.pairing
says 'twice.pairing:2: a2 is paired twice'
run 0 winproof encode bridgit:3 --pairing gross --out pairs
for file in pairs/*.cnf; do run 20 cadical -q "$file"; done

# Winning moves.
run 0 winproof validate hex:3 --winning-moves 'C1,a2 b2 c2 a3' --cert w.cert
says 'written to w.cert'
run 0 winproof-check w.cert --game hex:3
run 0 winproof validate hex:3 --moves b2 --winning-moves ''
run 1 winproof validate hex:3 --winning-moves 'a1 b1 b2 c2 a3' --cert no.cert --junit w.xml --json
json '.counterexample | .not_winning == ["a1", "b1"] and .not_listed == ["c1", "a2"]'
replays
grep -q 'tests="7" failures="4"' w.xml || fail 'the JUnit report is wrong'
[ ! -e no.cert ] || fail 'a false claim left a certificate'
run 2 winproof validate hex:3 --winning-moves z9
run 0 winproof validate nim --heaps 1000000,3 --winning-moves 3,3
run 1 winproof validate nim --heaps 1000000,3 --winning-moves 4,3 --json
json '.counterexample | .heaps == "4,3" and .reply == "3,3"'

# Engines.
printf 'a1\nb2 a3\nc1 c3\n' >'order 2.pairing'
engine() { echo "bash '$WINPROOF_SOURCE/tests/e2e/pairing_engine.sh' $1 '${2:-order 2.pairing}' $1.log"; }
echo 'set_level 1 # a comment' >init.gtp
run 0 winproof validate bridgit:2 --engine "$(engine right)" --engine-init init.gtp --cert e.cert --json
json ".engine_positions == $(sort -u right.log | wc -l) and .engine_positions == $(wc -l <right.log)"
run 0 winproof-check e.cert --game bridgit:2 --expect win
run 0 winproof validate bridgit:4 --engine "$(engine right "$gross")" --prune
says "not the engine's every answer"
run 1 winproof validate bridgit:4 --engine "$(engine greedy "$gross")" --prune
for fault in 'greedy/lost ending' 'resigning/resignation' 'cheating/illegal move'; do
  run 1 winproof validate bridgit:2 --engine "$(engine "${fault%/*}")" --json
  json ".verdict == \"refuted\" and .counterexample.kind == \"${fault#*/}\""
  replays
done
run 3 winproof validate bridgit:2 --engine "$(engine dying)"
says 'exited with status 7'
says '> genmove black'
says 'out of ideas'
run 3 winproof validate bridgit:2 --engine "$(engine slow)" --move-timeout 1
says 'hung'
read -ra processes <slow.log
for process in "${processes[@]}"; do
  for _ in {1..50}; do
    state=$(cut -d ' ' -f 3 "/proc/$process/stat" 2>/dev/null) || continue 2
    [ "$state" != Z ] || continue 2
    sleep 0.1
  done
  fail "the process $process was left behind"
done
run 3 winproof validate bridgit:2 --engine 'true ; touch shelled'
[ ! -e shelled ] || fail 'the command went through a shell'
run 2 winproof validate bridgit:2 --engine ./no-such-engine
echo 'no_such_command' >init.gtp
run 2 winproof validate bridgit:2 --engine "$(engine right)" --engine-init init.gtp
says 'init.gtp:1'
