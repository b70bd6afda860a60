# shellcheck shell=bash
# Shared by the benchmarks: both programs on PATH, a scratch folder, timing, and targets.
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/lib.sh"
install_packages "${bench_packages[@]}"

export LC_ALL=C
WINPROOF_BIN=${WINPROOF_BIN:-$root/build}
WINPROOF_DATA=${WINPROOF_DATA:-$root/../shared/data}
[ -x "$WINPROOF_BIN/winproof" ] || die "$WINPROOF_BIN/winproof is not built; run scripts/reproduce"
PATH=$WINPROOF_BIN:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
missed=0

# measure COMMAND...: sets cpu and wall (seconds), peak (MB) and status. Output goes to $scratch/out.
measure() {
  status=0
  # GNU time gives the memory, and the shell gives milliseconds.
  local TIMEFORMAT='%3U %3S %3R'
  { time env time -o "$scratch/peak" -f %M "$@" >"$scratch/out" 2>&1 || status=$?; } 2>"$scratch/time"
  read -r cpu wall peak < <(awk -v kilobytes="$(tail -n 1 "$scratch/peak")" \
    '{ printf "%.3f %.3f %.0f\n", $1 + $2, $3, kilobytes / 1024 }' "$scratch/time")
}

# measure_best RUNS COMMAND...: like measure, with the figures of the run that took least CPU time.
measure_best() {
  local run best=()
  for ((run = 0; run < $1; run++)); do
    measure "${@:2}"
    [[ $status == 0 || $status == 20 ]] || return 0 # SAT tools exit with 20 for unsatisfiable
    if [ "$run" = 0 ] || holds "$cpu < ${best[0]}"; then best=("$cpu" "$wall" "$peak"); fi
  done
  cpu=${best[0]} wall=${best[1]} peak=${best[2]}
}

# timed LABEL COMMAND...: measures a command that must succeed, and prints a row.
timed() {
  measure "${@:2}"
  [ "$status" = 0 ] || die "$1: exit status $status: $(tail -n 5 "$scratch/out")"
  row "$1"
}

row() { printf '%-44s %8s s CPU %8s s wall %6s MB\n' "$1" "$cpu" "$wall" "$peak"; }

# holds CONDITION: a comparison of decimals, as in `holds "$cpu <= 1.5"`.
holds() { awk "BEGIN { exit !($1) }"; }

# target LABEL CONDITION: prints whether it is met. End the benchmark with `finish`.
target() {
  if holds "$2"; then
    echo "met:    $1 ($2)"
  else
    echo "MISSED: $1 ($2)"
    missed=1
  fi
}

finish() { exit "$missed"; }

describe_machine() {
  echo "$cores cores of$(grep -m 1 'model name' /proc/cpuinfo | cut -d: -f2)," \
    "$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)"
}
