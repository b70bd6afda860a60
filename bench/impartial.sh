#!/usr/bin/env bash
# The targets for impartial games. Each time includes the check of the certificate.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
describe_machine

# within SECONDS LABEL COMMAND...
within() {
  timed "${@:2}"
  target "within $1 s and 2 GB" "$cpu <= $1 && $peak <= 2048"
}

while read -r code period preperiod seconds; do
  within "$seconds" "period of $code" winproof values "octal:$code" --period
  grep -q "from $preperiod on, the nim values repeat with period $period\." "$scratch/out" ||
    die "$code: not the published period"
done <<'ROWS'
0.16 149459 105351 5
0.56 144 326640 5
0.127 4 46578 5
0.376 4 2268248 60
0.354 1180 10061916 60
ROWS

within 2 "subtract:2,5,7 to heap 10^7" winproof values subtract:2,5,7 --up-to 10000000 --json
within 10 "multiples of 4" winproof validate subtract:1-3 --p-positions 'h1 % 4 == 0'
within 10 "multiples of 4, misère" winproof validate subtract:1-3 --misere --p-positions 'h1 % 4 == 1'
within 10 "subtract:1,3,4, modulo 7" winproof validate subtract:1,3,4 --p-positions 'h1 % 7 in (0, 2)'
sum=h1 any=h1
for heaps in 2 3 4 5; do
  sum+=" ^ h$heaps" any+=" | h$heaps"
  within 10 "Bouton, $heaps heaps" winproof validate nim --heap-count $heaps --p-positions "($sum) == 0"
  within 10 "Bouton, $heaps heaps, misère" \
    winproof validate nim --heap-count $heaps --misere --p-positions "($sum) == (($any) <= 1)"
done

timed "solve chomp:10x8 --all-moves" winproof solve chomp:10x8 --all-moves
timed "solve cram:5x5" winproof solve cram:5x5
timed "solve cram:6x4" winproof solve cram:6x4

if [ -d "$WINPROOF_DATA" ]; then
  export WINPROOF_BIN WINPROOF_DATA
  IMPARTIAL_ALL=1 timed "all the published tables" bash "$root/tests/e2e/impartial_data_test.sh"
fi
finish
