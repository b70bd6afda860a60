#!/usr/bin/env bash
# Impartial games at the sizes that users bring, each within 4 GB.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
cd "$scratch"
describe_machine

# within SECONDS LABEL ARGUMENT...
within() {
  timed "$2" winproof "${@:3}"
  target "$2 within $1 s" "$cpu <= $1 && $peak <= 4096"
}

awk 'BEGIN { srand(1); for (v = 1; v <= 250000; v++) for (k = 0; k < 4; k++) print "v" v, "v" int(rand() * v) }' >edges
within 10 'a graph of a million edges' solve graph:edges --start v250000
within 10 'the P-positions of that graph' values graph:edges
within 2 'the period of subtract:1-100000' values subtract:1-100000 --period
primes=$(seq 2 99999 | factor | awk 'NF == 2 { print $2 }' | paste -sd ,)
within 10 'the primes below 100,000, to heap 100,000' values "subtract:$primes" --up-to 100000
within 2 'misère Nim with 900 heaps' solve nim --misere --heaps "$(seq -s , 900)"
within 10 'Wythoff at 10000,16180' solve wythoff --heaps 10000,16180
finish
