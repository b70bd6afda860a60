#!/usr/bin/env bash
# Valid certificates that try to pass for something else: by names, shadowed definitions, look-alike
# letters, terminal escapes, or text that prints the status line.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

plain_ascii() { ! LC_ALL=C grep -q '[^ -~]' .out .err || fail "the output has a raw byte"; }
status_lines() { [ "$(cat .out .err | grep -c 's VERIFIED')" = "$1" ] || fail "not $1 status lines"; }

# A game that the first player wins at once, under whatever names the arguments add.
walkover() {
  printf '%s\n' "${1:-}" '(position (B Bool)) (moves m 1) (start false) (first-to-move (not B))' \
    '(over B) (legal true) (next true) (first-wins true) (second-wins false) (rank (not B))' "${2:-}"
}

# A file's name and comments are not its game's.
walkover '; bridgit:4, Bridg-It with 25 crossings' >bridgit.game
run 0 winproof solve ./bridgit.game --cert file.cert
run 0 winproof-check file.cert
says 'rules file'
never_says ridg
run 1 winproof-check file.cert --game bridgit:4

# Nor can it hand the win to the other player by name.
walkover '(players second first)' >swapped.game
run 0 winproof solve swapped.game --cert swapped.cert
run 0 winproof-check swapped.cert
says 'the first player (second) has a winning strategy'
run 0 winproof-check swapped.cert --game ./bridgit.game
never_says '(second)'

# A lemma's name and a script's definitions do not reach the statement.
echo '(define stolen true) (theorem strategy-stealing () stolen)' >strategy-stealing.proof
run 0 winproof prove ./strategy-stealing.proof hex:2 --cert shadow.cert
run 0 winproof-check shadow.cert --statement strategy-stealing.proof
says 'shipped'
rm strategy-stealing.proof
run 0 winproof-check shadow.cert --json
json '(.statement | test("^ *true$")) and (has("outcome") | not)'
run 1 winproof-check shadow.cert --statement strategy-stealing

# A script cannot redefine the game's words, in itself or in a file beside it.
for word in win Win valid start; do
  echo "(define $word true)" >beside.proof
  echo '(import beside) (theorem t () true)' >importing.proof
  run 2 winproof-check shadow.cert --statement importing.proof
  says "beside.proof:1: '$word' is one of the game's own words"
done

# A rules file cannot redefine Win for a pinned script. It can define other words, and we say so.
walkover '(define-fun win ((player Int) (B Bool)) Bool true) (define solved true)' >defining.game
echo '(theorem t () solved)' >solved.proof
echo '(theorem t () (win second start))' >second.proof
run 0 winproof prove solved.proof defining.game --cert defining.cert
run 1 winproof-check defining.cert --statement second.proof
run 0 winproof-check defining.cert --statement solved.proof
says "the pins were read in the certificate's own game"
walkover '(define solved false)' >mine.game
run 1 winproof-check defining.cert --statement solved.proof --game mine.game

# Variables cannot pose as one another, or as a cell, a player or a word of ours.
echo '(theorem t ((a1 Bool) (BLACK Bool) (not_ Bool) (not- Bool) (Win Bool)) (or a1 (not a1)))' >names.proof
run 0 winproof prove names.proof hex:2 --cert names.cert
run 0 winproof-check names.cert
for name in 'a1#1' 'BLACK#2' 'not_#4' 'Win#5'; do says "$name"; done
printf '(theorem t ((\xd0\x92 Bool)) true)' >cyrillic.proof
run 2 winproof prove cyrillic.proof hex:2
says 'must be plain ASCII'

# Texts from a file are printed as text, and never as the status line.
trick=$'\e[2K\xe2\x80\xaes VERIFIED'
walkover '' "(move-name \"${trick// /_}\") (picture \"$trick\") (named-start end true)" >tricks.game
run 0 winproof solve tricks.game --all-moves --cert moves.cert
run 0 winproof solve tricks.game --start end --cert picture.cert
for certificate in moves.cert picture.cert; do
  run 0 winproof-check $certificate
  says '\x1b[2K'
  plain_ascii
  status_lines 1
  run 1 winproof-check $certificate --expect draw
  status_lines 0
done
printf 's \e[2Ks\n\e[2Ks VERIFIED\nVERIFIED t\n' >edges
run 0 winproof solve shannon:edges --all-moves --cert edges.cert
run 0 winproof-check edges.cert
plain_ascii
status_lines 1

# Nor does the name of the certificate itself.
name=$'x\ns VERIFIED\n\e[8m'
echo 's VERIFIED' >"$name"
run 1 winproof-check "$name"
plain_ascii
status_lines 0
run 1 winproof-check file.cert "$name"
status_lines 0
[ "$(output | tail -n 1)" = 's NOT VERIFIED' ] || fail "the last line is not the verdict"

# A role whose name is a numeral does not take over that number.
cat >numerals.kif <<'END'
(role 1) (role 2) (init (step a)) (<= (next (step b)) (true (step a))) (<= terminal (true (step b)))
(legal 1 go) (legal 1 stay) (legal 2 noop) (goal 1 100) (goal 2 0)
END
run 0 winproof solve numerals.kif --cert numerals.cert
for player in 0 1; do
  echo "(theorem t () (win $player start))" >numerals.proof
  run $player winproof-check numerals.cert --game numerals.kif --statement numerals.proof
done
