#!/usr/bin/env bash
# `play`, in the terminal and as a GTP engine.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

typing() { tr ';' '\n' <<<"$1" | winproof play "${@:2}"; }
winproof solve hex:3 --cert hex.cert >/dev/null
every_cell='a1;b1;c1;a2;b2;c2;a3;b3;c3'

for source in hex.cert hex:3; do
  run 0 typing "$every_cell" $source
  says 'You are White'
  says 'Game over: Black has won'
done
run 0 typing $'A1\r;undo;undo;z9;hint;quit;a1' hex.cert --json
json '(.moves | length == 1) and .certified and .result == null'
says 'There is nothing to undo'
says 'no such cell'
says 'Every move loses'

# On the winning side, a hint wins, and from a game a mistake is punished.
run 0 typing 'hint' hex.cert --as first && says ' wins.'
run 0 typing 'b2;b2' hex.cert --as first && says 'that cell is occupied'
run 0 typing "$every_cell" hex:3 --as first && says 'Game over: White has won'
run 0 typing 'a1' hex.cert --as first && says 'without a certificate'
run 0 typing 'hint' mnk:3,3,3 && says 'does not lose'
run 0 typing "$every_cell" mnk:3,3,3 --json && json '.result == "O has won"'
run 0 typing 'a1;c1;b2;a3;c3' bridgit:2 && says 'blue has won' && says '======='

printf '%s\n' '#times' 't1 t2 t3' '#blackturns' 't1 t3' '#positions' 'a b c' '#blackwins' 'a b' 'b c' >fork.pg
run 0 typing 'a' fork.pg --json && json '.moves == ["b", "a", "c"] and .result == "Black has won"'

# Heaps too large for a listed strategy are played by their nim values.
run 0 typing '0,200,172;0,172,0' nim --heaps 100,200,300 --json
json '.moves == ["100,200,172", "0,200,172", "0,172,172", "0,172,0", "0,0,0"]'
run 2 typing '' nim --heaps 1000000000000,5 && says 'no moves to play'

run 0 typing '1 protocol_version;boardsize 4;boardsize 3 3;# remark;play b c1;play w c1;7 undo;undo;x' hex.cert --gtp
[ "$(output | tr '\n' '|')" = '=1 2||? unacceptable size: the board is 3 by 3||= ||= ||? illegal move||=7 ||? cannot undo||? unknown command||' ] ||
  fail "the GTP responses differ"
run 0 typing 'play b a1;play b a2;genmove w' hex.cert --gtp && says '? the certificate does not cover'
run 0 typing 'play b a1;play b a2;genmove b;genmove w;genmove b;genmove w;genmove b;final_score' hex:3 --gtp
says '= B+'
run 0 winproof validate hex:3 --engine 'winproof play hex.cert --gtp'

run 2 typing '' "$WINPROOF_SOURCE/proofs/certificates/strategy-stealing.cert" && says 'gives no moves'
run 2 typing '' hex.cert --moves a1 && says 'has its own position'
run 2 typing '' absent.cert && says 'cannot be read'
run 2 typing '' hxe:3 && says "did you mean"
mkfifo silent
run 3 winproof play hex.cert --timeout 0.3 <>silent
