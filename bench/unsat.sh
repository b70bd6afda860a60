#!/usr/bin/env bash
# check-unsat beside drat-trim and lrat-trim, on proofs that the stock cadical writes here.
# usage: bench/unsat.sh DRAT_TRIM LRAT_TRIM [CAKE_LPR]     the paths of those programs
# shellcheck disable=SC2317 # the generators are called by name

# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

[ $# -ge 2 ] || die "usage: bench/unsat.sh DRAT_TRIM LRAT_TRIM [CAKE_LPR]"
for program in "$@"; do command -v "$program" >/dev/null || die "$program is not a program"; done
drat_trim=$1 lrat_trim=$2 cake_lpr=${3:-}

# dimacs AWK_PROGRAM: adds the header. The program has its own random(n), the same in every awk.
dimacs() {
  awk "function random(n) { seed = (seed * 48271 + 1) % 2147483647; return seed % n } $1" |
    awk '{ line[NR] = $0; for (i = 1; i <= NF; i++) if ($i * $i > top * top) top = $i < 0 ? -$i : $i }
         END { print "p cnf", top, NR; for (i = 1; i <= NR; i++) print line[i], 0 }'
}

random_3sat() {
  dimacs "BEGIN { n = $1; seed = 1
    for (c = 0; c < 4.5 * n; c++) { line = \"\"
      for (k = 0; k < 3; k++) line = line (random(2) ? \"-\" : \"\") (1 + random(n)) \" \"
      print line } }"
}

pigeonhole() {
  dimacs "BEGIN { n = $1
    for (p = 0; p <= n; p++) { line = \"\"
      for (h = 1; h <= n; h++) { line = line (p * n + h) \" \"
        for (q = 0; q < p; q++) print -(p * n + h), -(q * n + h) }
      print line } }"
}

# miter BITS OPERATION: circuits for a * b and b * a, or for (a + b) + c and (c + b) + a, differ.
miter() {
  dimacs "
    function AND(a, b) { v++; print -v, a; print -v, b; print v, -a, -b; return v }
    function XOR(a, b) { v++; print -v, a, b; print -v, -a, -b; print v, -a, b; print v, a, -b; return v }
    function add(sum, term, i, half, carry, next_carry) { carry = zero
      for (i = 1; i <= n; i++) { half = XOR(sum[i], term[i])
        next_carry = -AND(-AND(sum[i], term[i]), -AND(half, carry))
        sum[i] = XOR(half, carry); carry = next_carry } }
    function product(out, a, b, i, j, row) { for (i = 1; i <= n; i++) out[i] = zero
      for (j = 1; j <= n; j++) {
        for (i = 1; i <= n; i++) row[i] = i < j ? zero : AND(a + i - j + 1, b + j)
        add(out, row) } }
    function total(out, a, c, i, b_bits, c_bits) {
      for (i = 1; i <= n; i++) { out[i] = a + i; b_bits[i] = 2 * n + i; c_bits[i] = c + i }
      add(out, b_bits); add(out, c_bits) }
    BEGIN { n = $1; zero = v = 3 * n + 1; print -zero; $2(left, 0, n); $2(right, n, 0)
      for (i = 1; i <= n; i++) line = line XOR(left[i], right[i]) \" \"
      print line }"
}

# verified LABEL RUNS COMMAND...: the peers' exit status does not give their verdict.
verified() {
  measure_best "$2" "${@:3}"
  grep -qa 's VERIFIED' "$scratch/out" || die "$1: not verified: $(tail -n 5 "$scratch/out")"
  row "  $1"
}

size_of() { awk "BEGIN { printf \"%.1f MB\", $(wc -c <"$1") / 1e6 }"; }

text=$scratch/text.lrat binary=$scratch/binary.lrat
declare -A our_sum their_sum

compare() {
  local name=$1 formula=$2 drat=$3 ours lrat
  echo "$name"
  verified "DRAT, $(size_of "$drat"): winproof" 1 winproof check-unsat "$formula" "$drat"
  ours=$cpu
  verified "DRAT: drat-trim" 1 "$drat_trim" "$formula" "$drat"
  target "DRAT at least as fast as drat-trim" "$ours <= $cpu"

  verified "DRAT to LRAT: winproof" 1 winproof check-unsat "$formula" "$drat" --lrat-out "$text"
  if [ -n "$cake_lpr" ]; then verified "that LRAT: cake_lpr" 1 "$cake_lpr" "$formula" "$text"; fi
  # lrat-trim does not check RAT steps.
  [ "$(winproof check-unsat "$formula" "$text" --json | jq .rat_steps)" = 0 ] || return 0
  "$lrat_trim" -q "$text" "$binary"
  for lrat in "$binary" "$text"; do
    verified "$(basename "$lrat" .lrat) LRAT, $(size_of "$lrat"): winproof" 5 winproof check-unsat "$formula" "$lrat"
    ours=$cpu
    # Forward checking without trimming is lrat-trim's streaming mode; the faster mode counts.
    verified "lrat-trim" 5 "$lrat_trim" "$formula" "$lrat"
    local default=$cpu
    verified "lrat-trim --forward --no-trim" 5 "$lrat_trim" --forward --no-trim "$formula" "$lrat"
    if holds "$default < $cpu"; then cpu=$default; fi
    our_sum[$lrat]+=" + $ours" their_sum[$lrat]+=" + $cpu"
  done
}

describe_machine
for instance in "random_3sat 270" "pigeonhole 9" "miter 8 product" "miter 300 total"; do
  $instance >"$scratch/formula.cnf"
  cadical -q "$scratch/formula.cnf" "$scratch/proof.drat" >/dev/null || [ $? = 20 ] || die "$instance is not refuted"
  compare "$instance" "$scratch/formula.cnf" "$scratch/proof.drat"
done

ramsey=$WINPROOF_DATA/sat/drat-trim/R_4_4_18
if [ -f "$ramsey.cnf" ]; then
  bzip2 -dc "$ramsey.drat.bz2" >"$scratch/proof.drat"
  compare R_4_4_18 "$ramsey.cnf" "$scratch/proof.drat"
else
  echo "skipped R_4_4_18: the outside test data is not at $WINPROOF_DATA"
fi
# A single LRAT check can be so short that starting the program decides the ratio.
for lrat in "$binary" "$text"; do
  target "$(basename "$lrat" .lrat) LRAT within 1.2 times lrat-trim, in all" \
    "${our_sum[$lrat]# + } <= 1.2 * (${their_sum[$lrat]# + })"
done
finish
