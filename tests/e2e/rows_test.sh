#!/usr/bin/env bash
# Files of rows, as people and programs save them: each is read rightly, or refused with its line.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# table STATUS TEXT [OPTION...]: in this game the nim value of a heap is its remainder by 4.
table() { printf '%b' "$2" >t.csv && run "$1" winproof validate subtract:1-3 --table t.csv "${@:3}"; }

table 0 'heaps,nim_value\n1e+05,0\n7.0,3\n'
table 0 ',heaps,outcome\n0,4,False\n1,5,True\n'
table 0 'heaps;outcome\r\n4;L\r\n5;W\r\n'
table 0 '"heaps" "nim_value"\n"1" 4 0\n"2" 5 1\n'
table 1 '   heaps outcome\n0      3       N\n1      4       N\n' && says ':3'
table 0 '# A010873, by heap\n0 0\n1 1\n'
table 1 'id,heaps,nim_value\n#1,4,9\n#2,5,9\n3,6,2\n' --json && json '.wrong_rows | length == 2'
table 2 '4,9\nheaps,nim_value\n6,2\n' && says 't.csv:1'
table 2 'heaps,nim_value\n4,0\n5 9\n' && says 't.csv:3'
table 2 'heaps,nim_value\n4,0,1,2\n' && says 't.csv:2'
table 2 'heaps,nim_value\n4,"0\n' && says 't.csv:2'
table 2 'heaps,outcome,note\n8,loss,"\n9,loss,"\n' && says 't.csv:2' && says 'might be a row'
table 2 'heaps,outcome,source,note\n1,win,book,"\n2,loss,",\n' && says 'might be a row'
table 2 'heaps,outcome,source,note\n1,win,book,"\n2,loss,"\n' && says 'might be a row'
table 0 'heaps,outcome,note,,\n8,loss,"two\nlines",,\n9,win,,,\n'
table 0 'note,heaps,outcome\n"two\nlines",8,loss\n'
table 0 'run7 v2\nheaps,nim_value\n4,0\n'
table 0 '0.333 nim-values\nheaps,nim_value\n4,0\n'
table 0 'heaps,outcome,note\n8,loss,"two\nlines, 9"\n'
table 2 '   heaps outcome\n10 10 win\n' && says 'might be an index'
table 2 'heaps;outcome\n1.000;win\n' && says 'thousands separators'
table 2 '1.000 7.000\n2 2\n' && says 't.csv:1'
table 2 '1,7.000\nheaps,nim_value\n2,2\n' && says 't.csv:1'
table 2 'heaps,outcome\n4,perhaps\n' && says 't.csv:2'
table 2 'heaps,nim_value\n4,0\n' --heap-count 2 && says '--heap-count'

# All that was not used is named.
table 0 'My results\n\nheaps,nim_value,score\n# checked twice\n4,0,99\n'
says 'score' && says 'line 1' && says 'line 4'
run 0 winproof validate subtract:1-3 --table t.csv --json
json '[.unused_columns[].column] == ["score"] and (.unused_lines | length > 1)'

# A field of the position is no claim, whatever its name.
echo '(position (n (_ BitVec 2)) (win Bool)) (moves m 1) (start 2 true) (first-to-move win) (over (= n 0))
  (legal true) (next (bvsub n 1) (not win)) (first-wins true) (second-wins false)' >win.game
printf 'n,win\n1,true\n' >fields.csv
run 2 winproof validate win.game --table fields.csv && says 'expected a header'

printf 'moves,winner\na1,White\nb2,black\n' >winners.csv
for pack in gzip xz zstd bzip2 'iconv -t UTF-16'; do
  $pack <winners.csv >packed
  run 0 winproof validate hex:3 --table packed
done
run 0 winproof validate hex:3 --table - <winners.csv
{ head -n 2 winners.csv | xz && printf '\0\0\0\0' && echo 'c3,black' | xz; } >padded.xz
run 1 winproof validate hex:3 --table padded.xz
for kind in 0 7 f; do
  { printf '%b' "\\x5$kind\\x2a\\x4d\\x18\\x02\\0\\0\\0xx" && zstd <winners.csv; } >skipping.zst
  run 0 winproof validate hex:3 --table skipping.zst
done

# Other formats are named.
printf 'PK\3\4' >book.xlsx
run 2 winproof validate hex:3 --table book.xlsx && says xlsx
{ gzip <winners.csv && echo 'c3,black'; } >appended.gz
run 2 winproof validate hex:3 --table appended.gz && says 'followed by other data'
{ gzip <winners.csv | head -c -8 && printf 'no check'; } >corrupt.gz
run 2 winproof validate hex:3 --table corrupt.gz && says 'is corrupt'
xz --format=lzma <winners.csv >old.lzma
run 2 winproof validate hex:3 --table old.lzma && says lzma
printf '#boardsize\n3 3\n' >game.ig
run 2 winproof solve game.ig && says Q-sage
printf 'p cnf 1 2\n1 0\n-1 0\n' >f.cnf
printf 'o 1 1 0\no 2 -1 0\na 3 0\nf 3 0\n' >f.frat
run 2 winproof check-unsat f.cnf f.frat && says FRAT
run 2 winproof solve nim --heaps 1,000 && says ambiguous

graph() { printf '%b' "$2" >g.txt && run "$1" winproof solve graph:g.txt "${@:3}"; }
graph 0 'source target\nsource mid\nmid target\n' --start source --json && json '.nim_value == 2'
json '.game | test("line 1 is an edge")'
graph 0 'from|to\nstart|Boston\nBoston|New York\n' --expect loss
graph 0 'from\tto\na\t\tb\n' --expect win
graph 0 'x a\nA x\n' --all-moves --cert case.cert
run 1 winproof-check case.cert --winning-moves A && says 'no legal move'
graph 2 'parent,child\na,b\nb,c\n' && says 'g.txt:1'
graph 2 '1,2.0\n2,3.0\n' && says 'g.txt:2'
graph 2 'from to\n2 1.000\n1 0\n' && says 'one vertex or two'
graph 2 'from,to\nstart,Paris\nParis Texas,\n' && says 'g.txt:3'
graph 2 'from,to\nNew York,Paris\nParis Texas\n' && says 'g.txt:3'
graph 2 'from;to\n5;1.000\n1000;0\n' && says 'one vertex or two'
graph 0 'from,to\na,b #note\nb c # first, then d\n' --expect loss
graph 2 'id,from,to\n1,hall,Room #A\n2,Room #A,exit\n' && says 'g.txt:3'
graph 0 'id,from,to\n#1,a,b\n#2,b,c\n' --expect loss
graph 2 'from,to\nhall,Room #1\n' && says 'g.txt:2' && says 'quote the name'
graph 2 'id,from,to\n1,hall,Room #1\n' && says 'g.txt:2'
graph 2 'from,to\nhall,Room #a\nRoom #a,exit\n' && says 'g.txt:3'
graph 2 'from,to\nhall,Big\nBig Room #a,exit\n' && says 'g.txt:3'
graph 0 'from,to\nhall,"Room #1"\n"Room #1",exit\n' --expect loss
graph 0 'from,to,note\nhall,exit,door #1\n' --expect win
graph 0 'from,to\ns,a\ns,b\ns,"a,b"\ns,c d\n"a,b",z\n' --all-moves --cert phrases.cert
run 2 winproof-check phrases.cert --winning-moves 'a,b "c d"' && says 'one move or several'
run 2 winproof-check phrases.cert --winning-moves 'a "c d' && says 'not closed'
run 1 winproof-check phrases.cert --winning-moves '"a,b" "c d"'
run 0 winproof-check phrases.cert --winning-moves '"a" "b" "c d"'
run 0 winproof-check phrases.cert --winning-moves 'a "c d" b'
# The vertex `2 1` has nim value 3, and the moves 2 and then 1 lead to nim value 1.
graph 0 'from,to\n2 2,2 1\n2 2,2\n2 1,1 1\n2 1,2\n2 1,1\n1 1,1\n2,1\n2,0\n1,0\n'
moves() { printf 'moves\tnim_value\n%b' "$2" >m.tsv && run "$1" winproof validate graph:g.txt --table m.tsv "${@:3}"; }
moves 2 '2 1\t1\n' && says 'm.tsv:2' && says 'one move or several'
moves 1 '"""2 1"""\t1\n' --json && json '.counterexample.moves == "\"2 1\""'
moves 2 '"""2,1"""\t1\n' && says 'm.tsv:2'
moves 0 '"""2 1"""\t3\n"""2"" ""1"""\t1\n'
graph 0 'Köln 東京\n' && says 'Köln' && says '東京'
graph 0 'a\xe2\x80\xaeb c\n' && says 'a\xe2\x80\xaeb'

printf 'a s\ns A\na t\na t\n' >cases.shannon
run 0 winproof solve shannon:cases.shannon --moves s-a --expect loss

printf '# wins: white\nb1 a1 a2\nb1 a2 b2\nb1 b2 a2\n' >white.strategy
run 1 winproof validate hex:2 --strategy white.strategy
printf 'b1 a1 a2\nb1 a2 b2\nb1 b2 a2\nb1 a1 z\n' >typo.strategy
run 2 winproof validate hex:2 --strategy typo.strategy && says 'typo.strategy:4'
printf 'first: b1\na2 b2\n' >labelled.pairing
run 2 winproof validate hex:2 --pairing labelled.pairing && says 'labelled.pairing:1'

# record MOVES [PROPERTIES]: shows a Hex record.
record() { printf '(;FF[4]GM[11]SZ[3]%b;%b)' "${2:-}" "$1" >r.sgf && run 0 winproof show r.sgf; }
record 'B[b2];W[swap];W[a1]' && says 'Black on b2, White on a1'
record 'B[b2];W[swap-pieces];W[a1]' && says 'Black on b2, White on a1'
record 'B[c1];W[swap-pieces];B[a1]' && says 'Black on a1, White on a3'
record 'B[a1]C[\x95\\];W[b2];B[c1]' 'CA[Shift_JIS]' && says 'Black on a1 c1, White on b2'
record 'AB[c1][b2]AW[a2][c2]PL[B]'
run 0 winproof solve r.sgf --json && json '.move == "a3" or .move == "b3"'
