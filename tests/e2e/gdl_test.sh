#!/usr/bin/env bash
# GDL from file to checked certificate, and what the reader refuses.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Take one or two of seven matches; whoever takes the last wins.
cat >matches.kif <<'END'
(role left) (role right)
(<= (init (heap ?n)) (succ ?m ?n) (not (below_top ?n)))
(init (turn left))
(<= (below_top ?n) (succ ?n ?m))
(succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7)
(<= (less ?n 1 ?m) (succ ?m ?n))
(<= (less ?n 2 ?m) (succ ?m ?k) (succ ?k ?n))
(<= (legal ?r (take ?k)) (true (turn ?r)) (true (heap ?n)) (less ?n ?k ?m))
(<= (legal ?r (noop)) (not (true (turn ?r))) (role ?r))
(<= (next (heap ?m)) (does ?r (take ?k)) (true (heap ?n)) (less ?n ?k ?m))
(<= (next (turn ?r)) (does ?r noop))
(<= (terminal) (true (heap 0)))
(<= (goal ?r 0) (true (turn ?r)))
(<= (goal ?r 100) (role ?r) (true (turn ?s)) (distinct ?r ?s))
END
run 0 winproof solve matches.kif --all-moves --cert matches.cert --json
json '.certified and .outcome == "win" and .goals == [100, 0] and .winning_moves == ["(take 1)"]'
run 0 winproof-check matches.cert --game matches.kif --expect win --json
json '.goals == [100, 0]'
run 0 winproof solve matches.kif --moves '(TAKE 2)' --json
json '.outcome == "win" and .goals == [0, 100] and .move == "(take 2)"'
# Neither role has a choice here, and the one that does not wait is to move.
run 0 winproof solve matches.kif --moves '(take 2), ( take  2 )(take 2)' --json
json '.outcome == "win" and .goals == [0, 100] and .move == "(take 1)"'
run 2 winproof solve matches.kif --moves '(take 3)'
says 'the legal moves are (take 1) (take 2)'

{
  printf '\xef\xbb\xbf'
  tr 'a-z ' 'A-Z\t' <matches.kif | sed 's/$/ ; note\r\n\r/' | head -c -2
} >SAVED.GDL
run 0 winproof-check matches.cert --game SAVED.GDL
sed 's/(goal ?r 100)/(goal ?r 99)/' matches.kif >other.kif
run 1 winproof-check matches.cert --game other.kif
says 'another game'

# refused STATUS CAUSE SED-SCRIPT
refused() {
  sed "$3" matches.kif >bad.kif
  run "$1" winproof solve bad.kif
  says "$2"
  says bad.kif
}
refused 2 'bad.kif:1: the game has 3 roles' '1s/$/ (role third)/'
refused 2 'bad.kif:1: the game has 1 role' '1s/(role right)//'
refused 2 'declared twice' '1s/right/left/'
refused 2 'GDL-II' '1s/right/random/'
refused 2 "bad.kif:9: unsafe rule: no positive literal binds the variable '?r'" '9s/ (role ?r)//'
refused 2 'bad.kif:4: unsafe rule' '4s/(succ ?n ?m)/(or (succ ?n ?m) (succ 0 1))/'
refused 2 'bad.kif:4: unstratified' '4s/$/ (<= p (not q)) (<= q p)/'
refused 2 "bad.kif:12: 'terminal' must not depend on 'does'" '12s/(true (heap 0))/(does left noop)/'
refused 2 "bad.kif:3: 'init' must not depend" '3s/.*/(<= (init (turn left)) terminal)/'
refused 2 "bad.kif:3: 'true' cannot be defined" '3s/init/true/'
refused 2 "bad.kif:13: 'goal' takes 2 arguments, not 1" '13s/goal ?r/goal/'
refused 2 "bad.kif:5: this '(' is never closed" '5s/)$//'
refused 2 'is not a whole number' 's/100/lots/'
refused 2 'missing goal: no rule' '/goal/d'
refused 2 'never ends' '/terminal/d'
refused 2 'missing goal: a terminal state has none' '13d'
says 'after the moves (take 1) (take 1)'
refused 2 'ambiguous goal' '14s/ (distinct ?r ?s)//'
refused 2 'bad.kif:8: simultaneous moves' '8s/(true (turn ?r))/(role ?r)/'
refused 2 "'right' has no legal move" '9s/(role ?r)/& (not (true (heap 3)))/; 9s/$/ (<= (legal left noop) (true (turn right)))/'
refused 2 'a cycle of length' '7s/$/ (less 2 3 4)/'
# Also in a state that best play avoids.
refused 2 'simultaneous moves' '9s/$/ (<= (legal ?r extra) (role ?r) (true (heap 5)) (true (turn right)))/'
run 2 winproof solve bad.kif --moves '(take 2) (take 1)'
says 'simultaneous moves'
refused 3 'bad.kif:5: limit reached' '5s/$/ (big z) (<= (big (f ?x ?x)) (big ?x)) (<= (init ?x) (big ?x))/'

# A counter that nests without end is fine, as long as play stops it.
cat matches.kif - >counter.kif <<'END'
(init (step z))
(<= (next (step (s ?n))) (true (step ?n)))
END
run 0 winproof solve counter.kif --json
json '.goals == [100, 0]'
cat >endless.kif <<'END'
(role a) (role b) (init (step z)) (legal a go) (legal b noop) (goal a 0) (goal b 0)
(<= (next (step (s ?n))) (true (step ?n)))
(<= terminal (true (step z)) (true (step (s z))))
END
run 2 winproof solve endless.kif
says 'beyond the limits of grounding'

# Recursion over the state: two rooms that only reach each other are not reached.
cat >rooms.kif <<'END'
(role builder) (role visitor)
(door a b) (door b c) (door c b) (door c d) (door d d)
(init (open b c)) (init (open c b)) (init (open c d))
(<= (legal builder (open ?x ?y)) (door ?x ?y))
(legal visitor noop)
(<= (next (open ?x ?y)) (or (true (open ?x ?y)) (does builder (open ?x ?y))))
(next done)
(<= terminal (true done))
(reached a)
(<= (reached ?y) (reached ?x) (true (open ?x ?y)))
(<= (goal builder 70) (reached d))
(<= (goal builder 10) (not (reached d)))
(<= (goal visitor 80) (not (or (reached b) (reached c))))
(<= (goal visitor 30) (reached c))
END
run 0 winproof solve rooms.kif --all-moves --json
json '.goals == [70, 30] and .winning_moves == ["(open a b)"]'

# Light spreads along a path of 700 atoms, too many to unroll in full. From far-apart sources it does
# not settle in time, and the state is refused rather than misjudged.
lit_path() {
  echo '(role a) (role b) (legal a go) (legal b noop) (goal b 0) (next done) (<= terminal (true done))'
  echo '(<= (lit ?x) (arc ?x ?y) (true done) (not (true done)))'
  echo '(<= (lit ?x) (source ?x) (true done)) (<= (lit ?y) (lit ?x) (or (arc ?x ?y) (arc ?y ?x)))'
  echo '(<= dark (arc ?x ?y) (not (lit ?x))) (<= (goal a 0) dark) (<= (goal a 100) (not dark))'
  for ((i = 0; i < 699; i++)); do echo "(arc $i $((i + 1)))"; done
  seq -f '(source %g)' "$@"
}
lit_path 0 10 699 >path.kif
run 0 winproof solve path.kif --json
json '.goals == [100, 0]'
lit_path 350 350 >path.kif
run 2 winproof solve path.kif
says 'recursion over it is too long'

# The usual frame rule has an instance for each fact and each move, which are too many to list.
{
  seq -f '(n %g)' 9
  cat <<'END'
(role one) (role two) (legal two noop) (<= (init (chip ?x ?y)) (n ?x) (n ?y))
(<= (apart ?a ?b ?x ?y) (n ?a) (n ?b) (n ?x) (n ?y) (or (distinct ?a ?x) (distinct ?b ?y)))
(<= (legal one (lift ?a ?b ?c ?d)) (true (chip ?a ?b)) (true (chip ?c ?d)) (apart ?a ?b ?c ?d))
(<= (next (chip ?x ?y)) (true (chip ?x ?y)) (does one (lift ?a ?b ?c ?d)) (apart ?a ?b ?x ?y) (apart ?c ?d ?x ?y))
(<= terminal (not (true (chip 1 1))))
(<= (goal one 100) (not (true (chip 9 9)))) (<= (goal one 0) (true (chip 9 9))) (goal two 50)
END
} >frame.kif
run 0 winproof show frame.kif --moves '(lift 2 2 3 4) (lift 9 9 1 1)' --json
json '.over and (.position | [scan("chip")] | length == 77) and (.position | test("chip (2 2|3 4)") | not)'

# One goal may negate another, since no ground atom then depends on itself.
sed '13d; 14s/$/ (<= (goal ?r 0) (role ?r) (not (goal ?r 100)))/' matches.kif >negating.kif
run 0 winproof solve negating.kif --json && json '.goals == [100, 0]'
