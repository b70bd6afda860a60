#!/usr/bin/env bash
# Published outcomes of m,n,k games of up to 12 cells, in both conventions.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
needs_data

declare -A outcomes=([P1]=win [P2]=loss [D]=draw)
count=0
while read -r m n k normal _ misere _; do
  [ $((m * n)) -le 12 ] || continue
  run 0 winproof solve "mnk:$m,$n,$k" --expect "${outcomes[$normal]}"
  run 0 winproof solve "mnk:$m,$n,$k" --misere --expect "${outcomes[$misere]}"
  count=$((count + 1))
done < <(tail -n +2 "$WINPROOF_DATA/partisan/mnk.tsv")
[ $count -ge 14 ] || fail "only $count rows were read"
