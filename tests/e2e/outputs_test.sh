#!/usr/bin/env bash
# No output harms an input or another output, and none is stale after a failed run.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

cp "$WINPROOF_SOURCE/fuzz/seeds/rules/counters.game" r.game
printf 'moves,outcome\na1,win\n' >t.csv
echo '(define yes true)' >words.proof
echo '(import words) (theorem t () yes)' >s.proof
ln -s r.game link.game
ln r.game hard.game
run 0 winproof solve hex:3 --cert a.cert
run 0 winproof split hex:3 --parts 1 --out job
run 0 winproof work job 1
sha256sum r.game t.csv words.proof a.cert job/job.work >sums

refused() { run 2 "$@" && says 'would overwrite the input' && run 0 sha256sum --check sums; }
for name in r.game ./r.game link.game hard.game; do refused winproof solve r.game --cert $name; done
refused winproof validate hex:3 --table t.csv --junit t.csv
refused winproof prove s.proof hex:2 --cert words.proof
refused winproof view a.cert --out a.cert --format html
refused winproof merge job --cert job/job.work
refused winproof-check a.cert --rules-out a.cert
run 2 winproof validate hex:3 --table t.csv --junit same --cert ./same && says 'would both write'

chmod 640 a.cert
run 0 winproof solve hex:2 --cert a.cert
[ "$(stat -c %a a.cert)" = 640 ] || fail "the mode of a replaced file changed"

winproof solve hex:2 --cert - 2>/dev/null | run 0 winproof-check - --game hex:2
[ ! -e ./- ] || fail "a file is named -"
echo 'the log so far' >log
winproof validate hex:3 --table t.csv --junit /dev/stdout >>log 2>/dev/null
run 0 cat log && says 'the log so far' && says '<testsuite'

# xml EXPRESSION: prints that part of the JUnit report.
xml() { run 0 xmllint --xpath "$1" junit.xml; }
run 0 winproof validate hex:3 --table t.csv --junit junit.xml
xml 'count(//failure|//error)' && says 0
run 1 winproof validate hex:3 --table <(printf 'moves,outcome\na1,loss\n') --junit junit.xml
xml 'string(//failure)' && says win
for failing in '2 hex:3 --table absent.csv' '2 go:9 --table t.csv' '3 hex:11 --table t.csv --timeout 0.1' \
  '1 hex:2 --winning-moves a1'; do
  run 0 winproof validate hex:3 --table t.csv --junit junit.xml
  read -ra words <<<"$failing"
  run "${words[0]}" winproof validate "${words[@]:1}" --junit junit.xml
  xml 'count(//failure|//error) > 0' && says true
done

# Queries of an earlier run go, and the user's own files stay.
run 0 winproof encode "$WINPROOF_SOURCE/proofs/certificates/no-draw.cert" --format dimacs --out queries
echo mine >queries/mine.cnf
run 0 winproof encode a.cert --lemmas-only --format dimacs --out queries
run 0 winproof encode a.cert --lemmas-only --format dimacs --out fresh
run 0 diff <(ls queries) <({ ls fresh && echo mine.cnf; } | sort)
run 0 winproof solve hex:4 --cert four.cert
run 0 winproof encode four.cert --format dimacs --out four && says 'search'
