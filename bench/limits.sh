#!/usr/bin/env bash
# How soon input past a limit is refused, how closely --memory and --timeout are kept, and how time
# and memory grow below the limits.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
cd "$scratch"
describe_machine

# refused LABEL COMMAND...
refused() {
  measure "${@:2}"
  if [ "$status" != 3 ] || ! grep -q 'limit reached' out; then die "$1: no limit was named: $(head -c 300 out)"; fi
  row "$(grep -o -m 1 'limit reached: [^(,]*' out | cut -c16-58)"
  holds "$cpu <= 2" || { echo "MISSED: $1 is not refused within 2 s" && missed=1; }
}

# hostile_rules LABEL CONDITION
hostile_rules() {
  echo "(position (x (_ BitVec 4000)) (y (_ BitVec 32000))) (moves m 1) (start 0 0) (first-to-move true)
    (legal true) (next x y) (first-wins true) (second-wins false) (over $2)" >hostile.game
  refused "$1" winproof solve hostile.game --method minimax
}

# Wraps standard input as the body of a certificate.
seal() {
  local byte sum=$((0xcbf29ce484222325))
  { echo 'winproof-certificate 1' && zstd -qc; } >sealed
  for byte in $(od -An -v -tu1 sealed); do sum=$(((sum ^ byte) * 0x100000001b3)); done
  cat sealed
  for byte in {0..7}; do printf '%b' "\\x$(printf %02x $((sum >> 8 * byte & 255)))"; done
}
repeat() { head -c "$1" /dev/zero | tr '\0' "$2"; }
# On hex:1, the lemma "true", up to its refutation.
lemma() { printf '\3hex\1%s\0\0L\1\2\1\0\1\0\0\0\0' 1; }

echo 'Past a limit:'
refused 'a large board' winproof solve hex:64
ln -s /dev/zero endless.game
refused 'an endless file' winproof solve endless.game
repeat 1000000 '(' >deep.game
refused 'deep nesting' winproof solve deep.game
hostile_rules 'an endless loop' '(fold (b true) ((i 0 9999999999)) b)'
hostile_rules 'many terms' '(= y (fold (z y) ((i 0 9999999)) (bvxor z i)))'
hostile_rules 'repeated terms' '(and (for ((i 0 99999)) (< (count y) 9)))'
hostile_rules 'many gates' '(= x (bvmul x (bvnot x)))'
hostile_rules 'a wide product' '(= y (bvmul y y))'
echo "(role a) (role b) $(seq -f '(n %g)' 100) (<= (init (big ?a ?b ?c ?d ?e)) (n ?a) (n ?b) (n ?c) (n ?d) (n ?e))" >big.kif
refused 'grounding' winproof solve big.kif
{ lemma && printf '\1' && repeat 300000000 '\2'; } | seal >bomb.cert
refused 'a decompression bomb' winproof-check bomb.cert
{ lemma && printf '\2' && repeat 1000000 '\3' && printf '\0\2\0\0\4' && repeat 1000000 '\1' && printf '\0'; } | seal >long.cert
refused 'a long clause, cited often' winproof-check long.cert

# kept_memory MB LABEL ARGUMENT...
kept_memory() {
  measure winproof "${@:3}" --memory "$1"
  row "$2, exit $status"
  target "within a quarter of --memory $1" "$peak <= 1.25 * $1"
}

# kept_time LABEL ARGUMENT...: by --timeout, and by Ctrl-C.
kept_time() {
  measure winproof "${@:2}" --timeout 0.3
  row "$1, --timeout 0.3"
  target 'stops within half a second' "$status == 3 && $wall <= 0.8"
  measure timeout --preserve-status --signal INT 0.3 winproof "${@:2}"
  row "$1, Ctrl-C after 0.3 s"
  target 'stops within half a second' "$status == 3 && $wall <= 0.8"
}

echo 'Limits that the user sets:'
kept_memory 100 'values' values subtract:1,2 --up-to 30000000 --json
kept_memory 100 'values of pairs' values wythoff --up-to 5000
awk 'BEGIN { print "heaps,nim_value"; for (n = 0; n < 3000000; n++) print n "," n % 4 }' >rows.csv
kept_memory 100 '--table' validate subtract:1-3 --table rows.csv
awk 'BEGIN { print "p cnf 9000000 3000000"; for (n = 1; n < 9000000; n += 3) print n, n + 1, n + 2, 0 }' >wide.cnf
echo 0 >wide.drat
kept_memory 100 'check-unsat' check-unsat wide.cnf wide.drat
kept_time 'grounding' solve big.kif
echo '(theorem t ((a (_ BitVec 64)) (b (_ BitVec 64)) (c (_ BitVec 64)))
  (= (bvmul a (bvadd b (bvxor c a))) (bvadd (bvmul a b) (bvmul a (bvsub (bvor c a) (bvand c a))))))' >hard.proof
kept_time 'Z3' prove hard.proof hex:2 --solver z3
kept_time 'CaDiCaL' prove hard.proof hex:2

# grows LABEL SMALL LARGE: checks both certificates, of which the second is about ten times the first.
grows() {
  local file
  for file in "$2" "$3"; do timed "$1, $(tail -n +2 "$file" | head -c -8 | zstd -dq | wc -c) bytes" winproof-check "$file"; done
}
chain() { seq "$1" | awk '{ print $1, $1 - 1 }' >"chain-$1"; }

echo 'Below the limits, with sizes after decompression:'
for size in 5 11; do winproof prove monotonicity hex:$size --cert lemma-$size >/dev/null; done
grows 'a lemma' lemma-5 lemma-11
for size in 20000 200000; do
  echo "(position (n (_ BitVec 20)) (b Bool)) (moves m 1) (start $size true) (first-to-move b) (over (= n 0))
    (legal true) (next (bvsub n 1) (not b)) (first-wins true) (second-wins false)" >long.game
  winproof solve long.game --cert strategy-$size >/dev/null
done
grows 'a strategy' strategy-20000 strategy-200000
for size in 500 5000; do
  chain $size
  winproof solve graph:chain-$size --start $size --cert graph-$size >/dev/null
done
grows 'a graph of moves' graph-500 graph-5000
finish
