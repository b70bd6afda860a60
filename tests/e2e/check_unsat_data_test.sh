#!/usr/bin/env bash
# The examples of drat-trim and lrat-trim get their published verdicts.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
needs_data

rows=0
while IFS=$'\t' read -r formula proof verdict; do
  formula=$WINPROOF_DATA/sat/$formula proof=$WINPROOF_DATA/sat/$proof
  if [ "$verdict" = verified ]; then
    run 0 winproof check-unsat "$formula" "$proof" --lrat-out trimmed.lrat
    says 's VERIFIED'
    run 0 winproof check-unsat "$formula" trimmed.lrat
  else
    run 1 winproof check-unsat "$formula" "$proof"
  fi
  rows=$((rows + 1))
done < <(tail -n +2 "$WINPROOF_DATA/sat/expected.tsv")
[ "$rows" -gt 0 ] || fail "expected.tsv has no rows"
