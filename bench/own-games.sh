#!/usr/bin/env bash
# The example rules files that are too slow for `reproduce`.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
describe_machine

timed "rook ending, mate in 16" winproof solve rook-ending.game --start mate-in-16 --expect win
grep '^Certificate' "$scratch/out"
timed "rook ending, no mate in 15" winproof solve rook-ending.game --start mate-in-15 --expect loss
grep '^Certificate' "$scratch/out"
finish
