#!/usr/bin/env bash
# Solving with --lemmas: the forms that people write, what is reported, and saved work.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

uses() { json "[.lemmas[] | select(.name == \"$1\") | .uses] | add $2"; }

# A symmetry needs only its map. Two of them give all eight of the square.
cat >square.proof <<'END'
(import finiteness)
(define-fun flip ((S Cells)) Cells
  (bits (for ((y 0 rows) (x 0 columns)) (bit S (+ (* y columns) (- columns 1 x))))))
(define-fun turn ((S Cells)) Cells
  (bits (for ((y 0 rows) (x 0 columns)) (bit S (+ (* (- columns 1 x) columns) y)))))
(symmetry mirror ((p Position)) (list (flip p.X) (flip p.O) p.x-to-move))
(symmetry rotation ((p Position)) (list (turn p.X) (turn p.O) p.x-to-move))
END
run 0 winproof solve mnk:4,4,4 --cert plain.cert
run 0 winproof solve mnk:4,4,4 --lemmas square.proof --cert square.cert --json
json '.certified and .outcome == "draw"'
uses mirror '> 0'
uses rotation '> 0'
[ "$(wc -c <square.cert)" -lt "$(wc -c <plain.cert)" ] || fail "the symmetries save nothing"
run 0 winproof-check square.cert --game mnk:4,4,4 --expect draw
says 'a strategy that cites lemmas'
[ "$(head -n 1 square.cert)" = 'winproof-certificate 2' ] || fail "not format 2"
run 0 winproof solve mnk:3,3,3 --moves a1 --all-moves --lemmas square.proof --json
json '.winning_moves == []'
run 0 winproof solve mnk:3,3,3 --moves 'a1 b1' --all-moves --lemmas square.proof --cert moves.cert --json
json '.winning_moves == ["a2", "b2", "a3"]'

# A false map, and a false lemma, are refuted with their boards. Nothing is written.
sed 's/(list (flip p.X) (flip p.O)/(list (flip p.X) p.O/' square.proof >wrong-map.proof
run 1 winproof solve mnk:3,3,3 --lemmas wrong-map.proof --cert none.cert
says 'wrong-map.proof:6: mirror'
cat >false.proof <<'END'
(lemma over-is-won ((p Position)) (=> (valid p) (over p) (win X p)))
END
run 1 winproof solve mnk:3,3,3 --lemmas false.proof --cert none.cert --json
json '.verdict == "refuted" or .verdict == "rejected"'
run 1 winproof solve mnk:3,3,3 --lemmas false.proof
says 'false.proof:1: over-is-won'
says 'winproof show mnk:3,3,3'
[ ! -e none.cert ] || fail "a certificate was written"

# A leaf, with the players' names and no `use` of finiteness. Another variable needs a witness.
cat >room.proof <<'END'
(import finiteness)
(lemma room ((p Position))
  (=> (valid p) (win O p) (has-row (bvnot p.X)))
  (measure (rank p))
  (unfold c O p)
  (induct (next p c)))
(lemma fenced ((p Position) (Fence Cells))
  (=> (valid p) (= Fence p.X) (not (has-row (bvnot Fence))) (not (win O p)))
  (use room p))
(lemma no-win ((p Position)) (=> (valid p) (disjoint p.X p.O)))
END
run 0 winproof solve mnk:4,3,4 --lemmas room.proof
says "fenced: cannot be used, as a position does not give its variable 'Fence'"
says 'no-win: cannot be used, as it says nothing of who wins'
run 0 winproof solve mnk:4,3,4 --lemmas room.proof --json
uses room '> 0'
sed 's/(use room p))/(witness Fence p.X) &/' room.proof >witness.proof
run 0 winproof solve mnk:4,3,4 --lemmas witness.proof --json
json '.lemmas[] | select(.name == "fenced") | has("unusable") | not'
sed 's/(use room p))/(witness Hedge p.X) &/' room.proof >witness.proof
run 2 winproof solve mnk:4,3,4 --lemmas witness.proof
says 'witness.proof:9'

# A script may cite a solved position, which search must confirm.
cat >solved.proof <<'END'
(import finiteness)
(theorem centre-or-corner ()
  (and (not (win X start)) (win X (next (next start 0) 1)))
  (solved (not (win X start)))
  (solved (win X (next (next start 0) 1))))
END
run 0 winproof prove solved.proof mnk:3,3,3 --cert solved.cert
run 0 winproof-check solved.cert --game mnk:3,3,3 --statement solved.proof
run 0 winproof encode solved.cert --lemmas-only --format dimacs --out solved
sed 's/(not (win X start))/(win X start)/' solved.proof >unsolved.proof
run 1 winproof prove unsolved.proof mnk:3,3,3
says 'unsolved.proof:4: search finds that this is false: the position is a draw'

# An order, in a script or in the rules, changes the search and no result.
echo '(order ((p Position) (m Move)) (ite (= m 5) 1 (bvand m 0)))' >order.proof
run 0 winproof solve mnk:4,4,3 --lemmas order.proof --json
json '.outcome == "win" and .move == "b2"'
{
  cat "$WINPROOF_SOURCE/encodings/tic-tac-toe.game"
  echo '(order m)'
} >ordered.game
run 0 winproof solve ordered.game --cert ordered.cert --expect draw
run 0 winproof-check ordered.cert --game tic-tac-toe.game
echo '(order m)' >>ordered.game
run 2 winproof solve ordered.game && says 'is given twice'
echo '(order ((p Position) (m Move)) (_ bv0 49))' >order.proof
run 2 winproof solve mnk:3,3,3 --lemmas order.proof && says 'at most 48 bits'
echo '(order ((p Position) (m Move)) (win first p))' >order.proof
run 2 winproof solve mnk:3,3,3 --lemmas order.proof && says 'an order cannot use'

# The handout's game cites the handout's theorem.
run 0 winproof solve bridgit:3 --method general --cert bridgit.cert --json
uses monotonicity-for-red '> 0'
run 0 winproof-check bridgit.cert --game bridgit:3 --expect win
run 0 winproof solve bridgit:3 --method general --lemmas none --cert plain.cert
never_says 'Lemmas:'
[ "$(head -n 1 plain.cert)" = 'winproof-certificate 1' ] || fail "not format 1"
run 2 winproof solve hex:3 --method zones --lemmas bridgit-lemmas
run 2 winproof solve mnk:3,3,3 --lemmas absent.proof

# Every command that reads a strategy reads one that cites lemmas.
for format in html svg dot strategy; do run 0 winproof view moves.cert --out "moves.$format"; done
run 0 winproof solve mnk:3,3,3 --lemmas square.proof --cert draw.cert
run 0 winproof view draw.cert --out draw.strategy
run 0 winproof validate mnk:3,3,3 --strategy draw.strategy
run 0 winproof encode draw.cert --format dimacs --out queries
run 2 winproof solve mnk:3,3,3 --lemmas square.proof --evidence sat
run 0 winproof validate mnk:3,3,3 --moves 'a1 b1' --winning-moves 'a2 b2 a3' --lemmas square.proof

# Saved work holds its lemmas, so the script may go.
run 0 winproof solve mnk:4,4,4 --lemmas square.proof --checkpoint saved --json
run 0 winproof solve mnk:4,4,4 --lemmas square.proof --checkpoint saved --json
json '.resumed and .outcome == "draw"'
cp square.proof passing.proof
run 0 winproof split mnk:4,4,4 --lemmas passing.proof --parts 3 --probe 0.001 --out job
rm passing.proof
run 2 winproof split mnk:4,4,4 --parts 3 --out job --lemmas room.proof
for part in 1 2 3; do run 0 winproof work job $part; done
run 0 winproof merge job --cert merged.cert --json
json '.outcome == "draw"'
run 0 winproof-check merged.cert --game mnk:4,4,4
says 'a strategy that cites lemmas'
cp -r "$WINPROOF_SOURCE/tests/e2e/work-samples/lemmas" sample
run 0 winproof work sample 1 --json
json '.done_before'
run 0 winproof work sample 2
run 0 winproof merge sample --json
json '.outcome == "draw"'

# Without a compiler the rules are interpreted, and the output says so.
run 0 env WINPROOF_LLVM=absent.so winproof solve mnk:4,4,4 --json
json '.outcome == "draw" and (.notes[0] | test("interpreted.*absent.so"))'
run 0 winproof solve mnk:4,4,4 --json
json 'has("notes") | not'
