#!/usr/bin/env bash
# Long solves. Usage: bench/cluster.sh [parts] [kills] [checking]   (default: all)
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
cd "$scratch"
read -ra opening <<<"${OPENING:-hex:7 --moves a4}"

calculate() { awk "BEGIN { printf \"%.2f\", $1 }"; }

# Adds the CPU time of a command that must succeed to `total`.
charge() {
  measure "$@"
  [ "$status" = 0 ] || die "$*: exit status $status: $(tail -n 5 "$scratch/out")"
  total=$(calculate "$total + $cpu")
}

# in_parts LABEL COMMAND: split, COMMAND INDEX for each part, and merge.
in_parts() {
  local index longest=0 total=0
  rm -rf job
  charge winproof split "${opening[@]}" --parts 16 --out job
  local splitting=$cpu
  for index in {1..16}; do
    "$2" "$index"
    if holds "$cpu > $longest"; then longest=$cpu; fi
  done
  charge winproof merge job --cert merged.cert --expect "$outcome"
  echo "$1: $total s CPU, $(calculate "$total / $single") times one run (split $splitting s," \
    "longest part $longest s, merge $cpu s, $(wc -c <merged.cert) bytes)"
  target "$1 cost at most twice one run" "$total <= 2 * $single"
}

# shellcheck disable=SC2317
in_turn() { charge winproof work job "$1"; }

# As if all started at the same moment, on machines that share no disk.
# shellcheck disable=SC2317
in_isolation() {
  rm -rf node
  mkdir node
  cp job/job.work node
  charge winproof work node "$1"
  cp node/part-*.work job
}

parts() {
  in_parts "16 parts in one folder" in_turn
  in_parts "16 isolated parts" in_isolation
}

# Each life is a random share of what one run takes, so that twenty kills spread over the solve.
kills() {
  local killed=0 finished=0 delay
  local solve=(winproof solve "${opening[@]}" --checkpoint saved --cert killed.cert
    --interval "$(calculate "0.01 + $single_wall / 60")" --expect "$outcome")
  RANDOM=${SEED:-1}
  while [ $killed -lt 20 ]; do
    delay=$(calculate "0.01 + $single_wall * $RANDOM / 32768 / 8")
    measure timeout --signal KILL "$delay" "${solve[@]}"
    case $status in
      137) killed=$((killed + 1)) ;;
      0) finished=$((finished + 1)) && rm -r saved ;;
      *) die "exit status $status after $killed kills: $(cat "$scratch/out")" ;;
    esac
    ! grep -q damaged "$scratch/out" || die "a kill damaged the checkpoint"
  done
  timed "the run after 20 kills ($finished ended early)" "${solve[@]}"
  measure winproof-check killed.cert --game "${opening[@]}" --expect "$outcome"
  target "its certificate gives the same result" "$status == 0"
}

checking() {
  local file larger small_cpu small_peak ratio
  read -ra larger <<<"${LARGER:-hex:7 --all-moves}"
  total=0
  charge winproof split "${larger[@]}" --parts 4 --out larger
  for index in {1..4}; do charge winproof work larger "$index"; done
  charge winproof merge larger --cert larger.cert
  echo "${larger[*]} in 4 parts: $total s CPU"
  # The hardest opening has a fifth of the whole board's proof, so the scale starts at an easier one.
  charge winproof solve hex:7 --moves b4 --cert small.cert
  for file in single.cert small.cert; do
    measure_best 3 winproof-check $file
    row "check $(wc -c <$file) bytes"
  done
  small_cpu=$cpu small_peak=$peak
  ratio=$(calculate "$(wc -c <larger.cert) / $(wc -c <small.cert)")
  timed "check $(wc -c <larger.cert) bytes, 2 threads" winproof-check larger.cert --threads 2
  measure_best 3 winproof-check larger.cert
  row "check $(wc -c <larger.cert) bytes"
  target "the merged certificate is ten times as large" "$ratio >= 10"
  target "time grows no faster" "$cpu <= $ratio * $small_cpu"
  target "memory grows no faster" "$peak <= $ratio * $small_peak"
}

describe_machine
timed "one run of ${opening[*]}" winproof solve "${opening[@]}" --cert single.cert --json
single=$cpu single_wall=$wall outcome=$(jq -r .outcome "$scratch/out")
[ $# -gt 0 ] || set -- parts kills checking
for section; do
  case $section in
    parts) parts ;;
    kills) kills ;;
    checking) checking ;;
    *) die "unknown section: $section" ;;
  esac
done
finish
