#!/bin/bash
# Hex records, Shannon games and .pg files, through solve and the checker.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# reads TEXT POSITION [OPTION...]: the record gives that position.
reads() {
  printf '%s' "$1" >game.sgf
  run 0 winproof show game.sgf --json "${@:3}"
  json ".position == \"$2\""
}

# refuses NAME TEXT CAUSE
refuses() {
  printf '%b' "$2" >"${1#shannon:}"
  run 2 winproof solve "$1"
  says "$3"
}

hex='(;FF[4]GM[11]SZ[3]'
reads "$hex;AB[a1:b2]AW[c1][c3]AE[b1]PL[W])" 'Black on a1 a2 b2, White on c1 c3, White to move'
reads "$hex;AB[a1]AW[c1];W[b2])" 'Black on a1, White on c1, White to move' --move-number 0
reads "$hex;B[a2]C[a \\] and (;W[a1\\])](;W[b1](;B[c1])(;B[c2]))(;W[b3]))" \
  'Black on c1 a2, White on b1, White to move'
reads "$hex;B[a2];W[swap-pieces])" 'White on b1, Black to move'
reads "$hex;B[a2];W[swap-sides])" 'Black on a2, White to move'
reads "$hex;B[a2];W[c2];B[swap-pieces])" 'Black on b3, White on b1, White to move'
reads "${hex}AP[HexGui:0.9.0];B[a2];W[swap-pieces];W[b2])" 'Black on a2, White on b2, Black to move'
reads "${hex}AP[HexGui:0.10.GIT];B[a2];W[swap-pieces])" 'White on b1, Black to move'
reads "$hex;B[a2];W[resign])" 'Black on a2, White to move'
reads "$hex;B[a2];W[pass])" 'Black on a2, Black to move'
reads '(;FF[4]EV[hex]SZ[3];W[ab];B[swap];W[cb];B[resign])' 'Black on c2, White on b1, White to move'
reads '(;FF[4]EV[hex]SZ[3];W[ab];B[swap];W[cb])' 'Black on a2, White to move' --move-number 1
reads $'\xef\xbb\xbf( ;gm[11]\r\n\tSiZe[4:2] ;B [D2]\r\n)\r\n\r\n' 'Black on d2, White to move'
json '.game | startswith("hex:4x2")'
run 2 winproof show game.sgf --move-number 2
says 'takes 0 to 1'

refuses bad.sgf '(;GM[1]SZ[9];B[aa])' 'bad.sgf:1: this is not a Hex record'
refuses bad.sgf '(;SZ[9];B[aa])' 'looks like a Go record'
refuses bad.sgf "$hex\n;B[a1]\n;W[a1])" "bad.sgf:3: 'a1' is occupied"
refuses bad.sgf "$hex\n;B[d1])" "bad.sgf:2: 'd1' is not a cell"
refuses bad.sgf '(;GM[11]SZ[3:2];B[a1];W[swap-pieces])' 'unequal sides'
refuses bad.sgf "$hex;B[a1]" 'the file ends before'
refuses bad.sgf "$hex\nC[open\n\n" "bad.sgf:2: this '[' is never closed"
refuses bad.sgf "$hex)\n$hex)" 'bad.sgf:2: a second game'

# A record and its position pin each other.
echo "$hex;B[a1];W[b2])" >game.hsgf
run 0 winproof solve game.hsgf --cert record.cert --expect loss
run 0 winproof-check record.cert --game hex:3 --first a1 --second b2
run 0 winproof solve hex:3 --moves a1 --cert named.cert
run 0 winproof-check named.cert --game game.hsgf --move-number 1
run 1 winproof-check named.cert --game game.hsgf

# Parallel edges, a loop, and a far end that cannot be reached.
printf 's a\na t\na t\nb b\n' >graph.txt
run 0 winproof solve shannon:graph.txt --all-moves --cert graph.cert --json
json '.certified and .winning_moves == ["s-a"]'
run 0 winproof solve shannon:graph.txt --moves 't-a' --expect win
printf '\xef\xbb\xbffrom,to\r\n\r\nS,a\r\na\tT # twice\r\na T\r\nb b' >saved.txt
run 0 winproof-check graph.cert --game shannon:saved.txt
printf 's a\nb t\n' >apart.txt
run 0 winproof solve shannon:apart.txt --expect loss
run 1 winproof-check graph.cert --game shannon:apart.txt
echo 's t' >direct.txt
run 0 winproof solve shannon:direct.txt --expect win
run 0 winproof solve shannon:direct.txt --to-move second --expect win
refuses shannon:bad.txt 's a\n\na t 3\n' 'bad.txt:3: expected an edge'
refuses shannon:bad.txt 's a\n' "no edge has the vertex 't'"

# black_wins VALUE TEXT: leaves game.pg and game.cert.
black_wins() {
  printf '%b' "$2" >game.pg
  run 0 winproof solve game.pg --cert game.cert --json
  json ".certified and .black_wins == $1"
  run 0 winproof-check game.cert --game game.pg --json
  json ".black_wins == $1"
}

board='#positions\na b c d\n#times\nt1 t2 t3\n'
turns='#blackturns\nt1 t3\n'
fork='#blackwins\na b\na c\n'
black_wins false "$board#blackturns\nt2 t3\n$fork"
black_wins true "$board#blackturns\nt2 t3\n$fork#firstmoves\nb d\n"
black_wins false "$board$turns$fork#firstmoves\nb d\n"
black_wins false "$board$turns$fork#whitewins\nd\n"
black_wins false "$board$turns$fork#whiteinitials\nc\n"
black_wins true "$board#blackturns\n$fork#blackinitials\na\nb\n"
black_wins false "#positions\n#times\nt1 t3\n$turns#edges\n#source\ns\n#target\nt\n"
black_wins true "$board$turns#edges\nS a\na b\na c\nb T\nc T\n#source\nS\n#target\nT\n"
neighbours='#blackwins\n#neighbours\na b c\nb a\nc a\n#startboarder\na\n#endboarder\nb c\n'
black_wins true "$board$turns$neighbours"
black_wins true "$fork$turns$board"
run 0 winproof solve game.pg --all-moves --json
json '.winning_moves == ["a"] and .move == "a"'
run 0 winproof prove determinacy game.pg
run 0 winproof solve game.pg --moves 'b' --json
json '.black_wins == false and .outcome == "win"'
printf '\xef\xbb\xbf%% saved\r\n#Times\r\n\r\nt1\tt2\tt3\r\n#positions\r\na b\r\nc d %% two lines\r\n' >saved.pg
printf '#blackturns\r\nT1 T3\r\n#blackwins\r\nb a\r\na c' >>saved.pg
run 0 winproof-check game.cert --game saved.pg
printf '%b' "$board#blackturns\nt1 t2\n$fork" >other.pg
run 1 winproof-check game.cert --game other.pg

refuses bad.pg "$board$turns#blackgoal\nup(p1,p0)\n" "bad.pg:7: the section '#blackgoal'"
refuses bad.pg "$board$turns#blackwins\na e\n" "bad.pg:8: 'e' is not listed in #positions"
refuses bad.pg "$board#blackturns\nt4\n$fork" "bad.pg:6: 't4' is not listed in #times"
refuses bad.pg "$board$fork" 'no #blackturns'
refuses bad.pg "$board$turns" 'no #blackwins'
refuses bad.pg "$board$turns$fork$neighbours" 'both by #blackwins and by a graph'
refuses bad.pg "$board$turns$neighbours#neighbours\nd a\n" 'directed graphs'
refuses bad.pg "$board$turns$fork#blackinitials\na\n#whiteinitials\na\n" 'both players start on'
refuses bad.pg "$board$turns$fork#blackinitials\na\n#firstmoves\na\n" 'is taken at the start'
refuses bad.pg "#version\n2.0\n$board$turns$fork" 'only #version 1.0'

# Ten layers of six positions have too many paths to list.
{
  echo '#positions' {0..9}{a..f} && echo '#times' {1..19} && echo '#blackturns' {1..19..2}
  printf '%s\n' '#source s' '#target t' '#edges' 's 0'{a..f} 't 9'{a..f}
  for layer in {0..8}; do printf '%s\n' "$layer"{a..f}" $((layer + 1))"{a..f}; done
} >layers.pg
run 3 winproof solve layers.pg
says 'short paths of a graph'
