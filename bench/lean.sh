#!/usr/bin/env bash
# winproof-lean beside winproof-check: on all that `reproduce` writes, the samples, and two large results.
# usage: bench/lean.sh [CERT...]     after scripts/lean. Given certificates, it takes only those.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
[ -x "$WINPROOF_BIN/winproof-lean" ] || die "winproof-lean is not built; run scripts/lean"
describe_machine

if [ $# = 0 ]; then
  winproof reproduce --out "$scratch/results" >/dev/null
  winproof solve hex:7 --all-moves --threads "$cores" --cert "$scratch/hex-7-openings.cert" >/dev/null
  winproof solve connect4 --threads "$cores" --cert "$scratch/connect4.cert" >/dev/null
  set -- "$scratch"/results/*.cert "$root"/proofs/certificates/*.cert "$scratch"/*.cert
fi

accepted=0 slow=0 most=0
for certificate in "$@"; do
  name=$(basename "$certificate")
  measure winproof-check "$certificate"
  [ "$status" = 0 ] || die "winproof-check does not accept $name"
  fast=$cpu
  measure winproof-lean "$certificate"
  if [ "$status" = 3 ]; then
    printf '%-36s %s\n' "$name" "$(sed -n 's/^Unknown: *this checker //p' "$scratch/out")"
    continue
  fi
  [ "$status" = 0 ] || die "winproof-lean does not accept $name: $(tail -n 2 "$scratch/out")"
  accepted=$((accepted + 1))
  most=$((peak > most ? peak : most))
  holds "$cpu <= 1 || $cpu <= 10 * $fast" || slow=$((slow + 1))
  if holds "$cpu > 0.3"; then printf '%-36s %8s s, against %8s s %6s MB\n' "$name" "$cpu" "$fast" "$peak"; fi
done
echo "$accepted of $# are covered and accepted. Those that are not listed take at most 0.3 s."
target "none takes over 10 times as long and over 1 s" "$slow == 0"
target "within 8 GB" "$most <= 8000"
finish
