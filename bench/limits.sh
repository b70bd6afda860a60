#!/usr/bin/env bash
# How soon input past a limit is refused, and how time and memory grow below the limits.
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
echo "(role a) (role b) $(seq -f '(n %g)' 100) (<= (big ?a ?b ?c ?d ?e) (n ?a) (n ?b) (n ?c) (n ?d) (n ?e))" >big.kif
refused 'grounding' winproof solve big.kif
{ lemma && printf '\1' && repeat 300000000 '\2'; } | seal >bomb.cert
refused 'a decompression bomb' winproof-check bomb.cert
{ lemma && printf '\2' && repeat 1000000 '\3' && printf '\0\2\0\0\4' && repeat 1000000 '\1' && printf '\0'; } | seal >long.cert
refused 'a long clause, cited often' winproof-check long.cert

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
