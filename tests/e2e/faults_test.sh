#!/usr/bin/env bash
# A full disk, a closed pipe, an unwritable path or an interrupt leaves no partial certificate and
# destroys no older one. The solver's environment variables change nothing.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

mkdir out
run 0 winproof solve hex:2 --cert out/kept.cert
cp out/kept.cert older
untouched() {
  cmp older out/kept.cert || fail "the older certificate has changed"
  [ "$(ls -A out)" = kept.cert ] || fail "something is left behind: $(ls -A out)"
}

# A limit on file size makes a write fail halfway, as a full disk does.
with_small_disk() { (ulimit -f 2 && "$@"); }
run 2 with_small_disk winproof prove monotonicity hex:3 --cert out/kept.cert
says 'cannot be written'
untouched
run 2 with_small_disk winproof prove monotonicity hex:3 --cert out/new.cert --json
json '.verdict == "error" and .certified == false'
untouched
run 2 winproof solve hex:2 --cert /dev/full

for path in out/absent/new.cert out/kept.cert/new.cert out ''; do
  run 2 winproof solve hex:2 --cert "$path"
  untouched
done

# A verdict that could not be delivered is no success.
into_full_disk() { "$@" >/dev/full; }
run 2 into_full_disk winproof-check older
says 'the output could not be written'
mkfifo pipe
# shellcheck disable=SC2094 # the only reader is closed before the command starts
into_closed_pipe() { "$@" 3<>pipe >pipe 3<&-; }
run 2 into_closed_pipe winproof-check older
run 2 into_closed_pipe winproof solve hex:3 --cert whole.cert
run 0 winproof-check whole.cert --game hex:3

for signal in INT TERM; do
  run 3 timeout --preserve-status -s $signal 1 winproof solve hex:11 --cert out/kept.cert --json
  json '.verdict == "unknown"'
  untouched
done
run 137 timeout --foreground -s KILL 0.3 winproof solve hex:11 --cert out/kept.cert
untouched
run 3 winproof prove monotonicity hex:25 --timeout 0.2 --cert out/kept.cert
untouched

run 0 winproof prove strategy-stealing hex:3 --cert plain.cert
run 0 env CADICAL_BINARY=0 CADICAL_PHASE=0 CADICAL_SEED=7 CADICAL_SHUFFLE=1 CADICAL_VERBOSE=3 \
  CADICAL_QUIET=0 CADICAL_LRAT=1 CADICAL_FACTOR=1 CADICAL_API_TRACE=trace \
  winproof prove strategy-stealing hex:3 --cert steered.cert --json
json '.certified'
cmp plain.cert steered.cert || fail "CADICAL_ variables changed the certificate"
[ ! -e trace ] || fail "CaDiCaL wrote a trace"
