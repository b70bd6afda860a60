#!/usr/bin/env bash
# Runs that would go on for minutes stop when they are told to. bench/limits.sh measures how soon.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# signalled SIGNAL COMMAND...: sends it once the command has begun.
signalled() { timeout --preserve-status --kill-after 20 --signal "$1" 1 "${@:2}"; }

for signal in HUP USR1 XCPU; do
  run 3 signalled $signal winproof solve hex:9 --checkpoint "saved-$signal" --memory 500
  says 'interrupted'
  [ -s "saved-$signal/checkpoint.work" ] || fail "SIG$signal saved no checkpoint"
done

# Z3 would take SIGINT for itself.
echo '(theorem t ((a (_ BitVec 64)) (b (_ BitVec 64)) (c (_ BitVec 64)))
  (= (bvmul a (bvadd b (bvxor c a))) (bvadd (bvmul a b) (bvmul a (bvsub (bvor c a) (bvand c a))))))' >hard.proof
run 3 signalled INT winproof prove hard.proof hex:2 --solver z3 && says interrupted
run 3 winproof prove hard.proof hex:2 --solver z3 --timeout 0.2 && says '--timeout'

{
  echo '(role a) (role b) (<= (legal a (m ?a ?b ?c ?d ?e)) (n ?a) (n ?b) (n ?c) (n ?d) (n ?e))'
  printf '(n %d) ' {1..40}
} >huge.kif
run 3 winproof show huge.kif --timeout 0.05 && says '--timeout'
