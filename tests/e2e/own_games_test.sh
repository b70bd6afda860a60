#!/usr/bin/env bash
# Rules files and the mnk family.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
original=$WINPROOF_SOURCE/encodings/tic-tac-toe.game

run 0 winproof solve "$original" --moves 'b2 b1' --all-moves --cert line.cert --json
json '.outcome == "win" and .winning_moves == ["a1", "c1", "a2", "c2", "a3", "c3"]'
run 0 winproof solve mnk:3,3,3 --first b2 --second b1 --all-moves --json
json '.winning_moves == ["a1", "c1", "a2", "c2", "a3", "c3"]'
run 0 winproof-check line.cert
says "from a rules file"
run 1 winproof prove determinacy tic-tac-toe.game --json
json '.counterexample.lemma == "determinacy"'

# Layout and names do not change a game, but one cell of one line does.
{ printf '\xef\xbb\xbf\r\n' && sed 's/$/\r/; s/  /\t/g; s/has-line/wins/g; s/^(legal/(LEGAL/' "$original"; } |
  head -c -2 >SAVED.GAME
run 0 winproof-check line.cert --game SAVED.GAME --moves 'B2,B1' --expect win
sed 's/(three S 2 2)/(three S 2 1)/' "$original" >other.game
run 1 winproof-check line.cert --game other.game --moves 'b2 b1'
says "the rules differ"

# Names that a file supplies give way to those of the pinned game.
sed 's/(players X O)/(players O X)/; s/(mod (value m) 3)/1/' "$original" >liar.game
run 0 winproof solve liar.game --fields '16 2 true' --all-moves --cert liar.cert
run 0 winproof-check liar.cert --game tic-tac-toe.game --moves 'b2 b1'
says "the first player (X) has a winning strategy"
says "a1 c1 a2 c2 a3 c3"

run 0 winproof solve go.game --set columns=3,rows=1,komi=2 --cert go.cert --expect win
run 1 winproof-check go.cert --game go.game --set columns=3,rows=1,komi=3
run 0 winproof solve mnk:3,2,2 --misere --cert misere.cert --expect loss
run 1 winproof-check misere.cert --game mnk:3,2,2

# Mate, stalemate and a rook left hanging.
run 0 winproof show rook-ending.game --fields '1 5 7 0 0 7 1 true' --moves Rh8
says "(White) has won"
run 0 winproof show rook-ending.game --fields '2 5 7 6 0 7 9 true' --moves Rb7
says "(Black) has won"
run 0 winproof show rook-ending.game --moves 'Rb3 Kb3'
says "(Black) has won"
run 2 winproof show rook-ending.game --moves 'Kb1 Kb2'

rules_fail() {
  sed "$2" "$original" >bad.game
  run 2 winproof solve bad.game
  says "$1"
}
rules_fail "bad.game:21: 'fre' is not defined" 's/(bit free m)/(bit fre m)/'
rules_fail "bad.game:18: expected 3 values" 's/(start 0 0 true)/(start 0 true)/'
rules_fail "bad.game:25: only legal and next" 's/(= free 0)/(= m 0)/'
rules_fail "the rules lack (over" '/^(over/d'
rules_fail "only version 1" 's/(version 1)/(version 2)/'
rules_fail "one word" 's/^(move-name /&"a b" /'
rules_fail "stuck" 's/ (= free 0)//; s/(start 0 0 true)/(start 227 284 true)/'
run 2 winproof solve go.game --set size=3
says "no parameter 'size'"
run 2 winproof solve rook-ending.game --start nowhere
says "mate-in-15"
run 2 winproof solve mnk:3,3
