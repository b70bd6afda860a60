#!/usr/bin/env bash
# The zone solver, from the command line to the checker.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

run 0 winproof solve hex:4 --all-moves --cert four.cert --json
json '.certified and (.winning_moves | sort) == ["a4", "b3", "c2", "d1"]'
run 0 winproof-check four.cert --game hex:4 --expect win
says "zone rules"
run 1 winproof-check four.cert --game hex:4 --moves a1

run 0 winproof solve bridgit:4 --all-moves --threads 2 --json
json '.winning_moves | length == 25'
run 0 winproof solve square:4 --expect loss
run 0 winproof solve hex:5x4 --to-move second --expect loss
run 0 winproof solve hex:2 --first 'a1 b1 b2' --second a2 --all-moves --json
json '.outcome == "loss" and .winning_moves == []'

# One thread always does the same search.
run 0 winproof solve hex:6 --moves a3 --threads 1 --cert once.cert
run 0 winproof solve hex:6 --moves a3 --threads 1 --cert again.cert
cmp once.cert again.cert || fail "two runs differ"

run 3 winproof solve hex:9 --all-moves --timeout 0.3 --cert never.cert
[ ! -e never.cert ] || fail "a search that timed out left a certificate"
