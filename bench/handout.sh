#!/usr/bin/env bash
# The targets for the handout, and its theorems on large boards.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
describe_machine

timed "reproduce" winproof reproduce --out "$scratch/results"
target "reproduce within 60 s and 2 GB" "$wall <= 60 && $peak <= 2048"
timed "solve bridgit:4" winproof solve bridgit:4
target "solve within 1 s" "$wall <= 1"
timed "check stealing" winproof-check "$scratch/results/strategy-stealing.cert"
target "check within 0.5 s" "$wall <= 0.5"

for game in hex:11 hex:19 bridgit:13; do
  for script in not-both monotonicity strategy-stealing; do
    timed "prove $script $game" winproof prove $script $game --cert "$scratch/large.cert"
    target "$(wc -c <"$scratch/large.cert") bytes, within 60 s" "$wall <= 60"
  done
done
finish
