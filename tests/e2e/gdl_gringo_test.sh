#!/usr/bin/env bash
# Random stratified programs over a random state, evaluated by gringo and by the GDL reader. Each
# derived atom becomes a legal move that wins, so --all-moves lists the program's model.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
command -v gringo >/dev/null || {
  echo "skipped: gringo is not installed"
  exit 77
}

# write_programs SEED: the same rules as game.kif and as game.lp.
write_programs() {
  awk -v seed="$1" '
    function below(n) { seed = (seed * 16807) % 2147483647; return int(seed / 7) % n }
    function constant(  k) {
      k = below(4)
      kif = k == 3 ? "(f c0)" : "c" k
      lp = k == 3 ? "f(c0)" : "c" k
    }
    # Only a positive literal may bring in a variable.
    function term(binds,  k) {
      k = below(3)
      if (below(7) == 0 || (!binds && !(k in bound))) return constant()
      bound[k]
      kif = "?v" k
      lp = "V" k
      if (binds && below(12) == 0) { kif = "(f " kif ")"; lp = "f(" lp ")" }
    }
    function atom(name, binds,  kif1, lp1) {
      term(binds); kif1 = kif; lp1 = lp; term(binds)
      kif = "(" name " " kif1 " " kif ")"
      lp = name == "distinct" ? lp1 " != " lp : name "(" lp1 "," lp ")"
      if (name == "state") kif = "(true " kif ")"
    }
    function relation(count,  k) {
      k = below(count + 2)
      return k < count ? "p" k : k == count ? "state" : "fixed"
    }
    function fact(name, before, after,  kif1, lp1) {
      constant(); kif1 = kif; lp1 = lp; constant()
      print before "(" name " " kif1 " " kif ")" after >"game.kif"
      print name "(" lp1 "," lp ")." >"game.lp"
    }
    # Relations 2s and 2s + 1 form stratum s.
    function rule(head,  lower, count, kif_body, lp_body) {
      split("", bound)
      lower = head - head % 2
      for (count = 1 + below(3); count > 0; count--) {
        atom(relation(lower + 2), 1); kif_body = kif_body " " kif; lp_body = lp_body ", " lp
      }
      if (below(2)) { atom(relation(lower), 0); kif_body = " (not " kif ")" kif_body; lp_body = lp_body ", not " lp }
      if (!below(3)) { atom("distinct", 0); kif_body = " " kif kif_body; lp_body = lp_body ", " lp }
      atom("p" head, 0)
      print "(<= " kif kif_body ")" >"game.kif"
      print lp " :- " substr(lp_body, 3) "." >"game.lp"
    }
    BEGIN {
      for (i = 0; i < 8; i++) { fact("state", "(init ", ")"); fact("fixed", "", "") }
      for (p = 0; p < 6; p++) {
        for (i = 0; i < 4; i++) rule(p)
        print "(<= (legal a (p" p " ?x ?y)) (p" p " ?x ?y))" >"game.kif"
      }
    }'
  cat >>game.kif <<'END'
(role a) (role b) (legal a pass) (legal b noop) (goal a 100) (goal b 0)
(thing c0) (thing c1) (thing c2) (thing (f c0))
(<= (next (state ?x ?y)) (thing ?x) (thing ?y))
(next done)
(<= terminal (true done))
END
}

atoms=0
for ((round = 1; round <= ${GDL_ROUNDS:-15}; round++)); do
  write_programs $((round * 1000003 % 2147483647))
  gringo --text --warn=none game.lp | sed -n '/^p/s/[(),.]//gp' | sort >expected
  # A rule that nothing uses has too many instances for flat grounding, so the rest is factored.
  { cat game.kif && seq -f '(n %g)' 90 && echo '(<= (idle ?a ?b ?c) (n ?a) (n ?b) (n ?c))'; } >factored.kif
  for file in game.kif factored.kif; do
    run 0 winproof solve $file --all-moves --json
    output | jq -r '.winning_moves[] | select(. != "pass")' | tr -d '() ' | sort >found
    cmp -s expected found || fail "round $round, $file differs from gringo: $(diff expected found | head)"
  done
  atoms=$((atoms + $(wc -l <found)))
done
[ "$atoms" -ge 100 ] || fail "the programs derive only $atoms atoms"
echo "$atoms atoms agree"
