#!/usr/bin/env bash
# Tables of claims, as people save them.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

printf 'heaps,outcome,nim_value\n"3,4,5",N,2\n"1,2,3",P,0\n7,win,\n' >clean.csv
printf '\xef\xbb\xbfNim, by hand\r\n\r\nNote;Nim Value;HEAPS;Outcome\r\n"a;\r\n""b""";2.0;3,4,5;n\r\n;;;\r\n;0;1 2 3;p\r\n;;7;WIN' >sheet.csv
printf 'heaps\toutcome\n(3, 4, 5)\tN\n[1, 2, 3]\tloss\n7\twin\n' >script.tsv
printf 'heaps,outcome\n3,4,5,N\n1,2,3,P\n7,N\n' >unquoted.csv
printf '# A001477\n0 0\n1 1\n\n2 2\n' >b.txt
for file in clean.csv sheet.csv script.tsv unquoted.csv b.txt; do
  run 0 winproof validate nim --table "$file" --cert t.cert --json
  json '.certified and .rows == 3'
done
run 0 winproof-check t.cert --json
json '.table[2] == "heaps 2: win, nim value 2"'
run 0 winproof validate nim --table - <clean.csv

printf 'heaps,nim_value,outcome\n4,0,P\n5,2,\n6,2,N\n8,,N\n' >wrong.csv
run 1 winproof validate subtract:1-3 --table wrong.csv --junit t.xml --cert no.cert --json
json '.verdict == "refuted" and [.wrong_rows[].line] == [3, 5] and .counterexample.heaps == "5"'
grep -q 'tests="4" failures="2"' t.xml || fail 'the JUnit report is wrong'
[ ! -e no.cert ] || fail 'a false claim left a certificate'
run 1 winproof validate subtract:1-3 --table wrong.csv
says 'wrong.csv:3: heaps 5: nim value 1, not 2'
says 'wrong.csv:5: heaps 8: a loss, not a win'

printf 'heaps,outcome\n1,P\n1 1,N\n2 2,P\n1 1 1,P\n' >misere.csv
run 0 winproof validate nim --misere --table misere.csv
run 1 winproof validate nim --table misere.csv
printf 'heaps,outcome\n1 2,P\n3 5,P\n4 6,N\n' >wythoff.csv
run 0 winproof validate wythoff --table wythoff.csv
printf 'moves,outcome\n,N\n4,P\n4 3,N\n' >moves.csv
run 0 winproof validate subtract:1-3 --heaps 6 --table moves.csv
printf 'moves,nim_value\n,2\nb1-c1,0\na1-b1,1\n' >cram.csv
run 0 winproof validate cram:4x1 --table cram.csv
printf 'moves,outcome\n,win\nb2,loss\nA1,win\n"a1 b2",loss\n' >hex.csv
run 0 winproof validate hex:3 --table hex.csv --cert hex.cert
run 0 winproof-check hex.cert --game hex:3
printf 'moves,outcome\n,draw\nb2 b1,win\nb2 a1,win\n' >noughts.csv
run 1 winproof validate mnk:3,3,3 --table noughts.csv --json
json '.wrong_rows == [{line: 4, moves: "b2 a1", outcome: "draw", claimed_outcome: "win"}]'

# refuses GAME TABLE MESSAGE
refuses() {
  printf '%b' "$2" >bad.csv
  run 2 winproof validate "$1" --table bad.csv
  says "bad.csv:$3"
}
refuses nim 'size,who\n1,N\n' '1: expected a header'
refuses nim 'heaps,outcome\n' '1: no row'
refuses nim 'heaps,outcome\n1,N\n2,maybe\n' '3: an outcome is'
refuses nim 'heaps,outcome\n-1,N\n' '2: a heap is a whole number'
refuses nim 'heaps,outcome\n"1,N\n2,N\n' '2: a quote is not closed'
refuses nim '0 0\n1 1\n2\n' '3: a line of a b-file'
refuses wythoff 'heaps,outcome\n1,N\n' "2: Wythoff's game"
refuses hex:3 'moves,outcome\na1 a1,win\n' "2: the move 'a1' is illegal"
refuses hex:3 'moves,nim_value\na1,1\n' '2: nim values need'
refuses hex:3 'heaps,outcome\n1,N\n' '2: there are no heaps'
refuses nim 'heaps,outcome\n# a comment\n1,N\n#N/A,N\n' '4: a heap is a whole number'
refuses nim 'heaps,outcome\n"1,000",N\n' '2: write heaps without thousands'
