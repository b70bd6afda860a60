#!/usr/bin/env bash
# The two checkers never disagree on the forger's certificates, where both give a verdict.
# FORGER_CASES (2,000) and FORGER_SEED choose them.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"
export WINPROOF_SOURCE
cases=${FORGER_CASES:-2000}

# The forger alters these too, so that it meets each kind of strategy on boards and in rules files.
given() { run 0 winproof "$@" --cert "given-$((++number)).cert"; }
number=0
given solve connect4:2x2 --all-moves
given solve hex:2 --method general --lemmas bridgit-lemmas --all-moves
given solve hex:4 --all-moves
given solve bridgit:3 --moves a1 --method zones
given solve bridgit:3 --all-moves
printf 's a\ns b\na b\na t\nb t\nb t\na a\n' >edges
given solve shannon:edges --to-move second --all-moves
given solve square:3
given solve mnk:3,3,3 --moves 'a1 b2 c3 a3' --all-moves
given solve hex:2 --evidence sat
given prove determinacy hex:2
given values octal:0.07 --up-to 30

mkdir corpus
"$WINPROOF_BIN/tests/forge_corpus" "$cases" "${FORGER_SEED:-1}" corpus given-*.cert

# verdicts CHECKER: a line for each file, with its verdict, outcome and digest of terms.
verdicts() {
  # A status above 3 is a crash, which 255 makes xargs report. Lean panics on standard error.
  # shellcheck disable=SC2016
  find corpus -name '*.cert' | sort | xargs -n 500 bash -c '"$@"; [ $? -le 3 ] || exit 255' - "$1" 2>>panics |
    awk 'function flush() { if (file) print file, verdict, outcome, terms }
      /^Certificate:/ { flush(); file = $2; verdict = "verified"; outcome = terms = "-" }
      /^(Rejected|Error):/ { verdict = "rejected" }
      /^Unknown:/ { verdict = "unknown" }
      /^Outcome:/ { outcome = $2 }
      /^Terms:/ { terms = $2 }
      END { flush() }'
}
verdicts winproof-check >fast.txt &
verdicts winproof-lean >lean.txt
wait $!
[ ! -s panics ] || fail "a checker crashed: $(head -n 3 panics)"

paste fast.txt lean.txt | awk -v cases="$cases" '
  function differ(a, b) { return a != "-" && b != "-" && a != b }
  $1 != $5 { print "a verdict is missing:", $0; exit wrong = 1 }
  $2 == "unknown" || $6 == "unknown" { open++; next }
  $2 != $6 || differ($3, $7) || differ($4, $8) { print "they disagree:", $0; wrong++; next }
  { count[$2]++ }
  END {
    printf "%d certificates: both accept %d, both reject %d, no verdict from one on %d\n",
      NR, count["verified"], count["rejected"], open
    exit wrong || NR < cases || count["verified"] < NR / 50 || count["rejected"] < NR / 5
  }' || {
  kept=$(mktemp -d)
  mv corpus "$kept"
  fail "the corpus is kept in $kept"
}
