#!/usr/bin/env bash
# Certifies every .pg game of the outside test data, and compares the answers with its table.
# usage: pg.sh [--qubic] [FILE.qdimacs...]
# Each QBF is given to depqbf, beside the hypergraph game of the same name.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
games=$WINPROOF_DATA/pg
[ -f "$games/expected.tsv" ] || die "the outside test data is not at $WINPROOF_DATA"
describe_machine

# One row a game: its folder, CPU seconds, megabytes, and the bytes of its certificate.
while read -r file expected; do
  measure winproof solve "$games/$file" --json --timeout 60 --cert "$scratch/game.cert"
  jq -e ".certified and .black_wins == $expected" "$scratch/out" >/dev/null ||
    die "$file: black_wins is not certified as $expected: $(head -c 400 "$scratch/out")"
  winproof-check "$scratch/game.cert" --game "$games/$file" >/dev/null || die "$file: the pin fails"
  echo "${file%%/*} $cpu $peak $(wc -c <"$scratch/game.cert")" >>"$scratch/rows"
done < <(tail -n +2 "$games/expected.tsv")

# summary FOLDER: its files, those within 0.1 s, the median time, and the most of each measure.
summary() {
  grep "^$1" "$scratch/rows" | sort -k 2n | awk '
    { time[NR] = $2; quick += $2 <= 0.1; if ($3 > peak) peak = $3; if ($4 > bytes) bytes = $4 }
    END { print NR, quick, time[int((NR + 1) / 2)], time[NR], peak, bytes }'
}
columns() { printf '%-18s %6s %13s %9s %8s %8s %11s\n' "$@"; }

columns folder files 'within 0.1 s' 'median s' 'most s' 'most MB' 'most bytes'
while read -r folder; do
  read -ra figures < <(summary "$folder")
  columns "$folder" "${figures[@]}"
done < <(cut -d' ' -f1 "$scratch/rows" | sort -u)
read -r files quick _ slowest largest _ < <(summary '')
target "each of $files files within 10 s and 4 GB" "$slowest <= 10 && $largest <= 4096"
target "most within 0.1 s" "$quick > $files / 2"

# Black cannot win within the first few times; then a minute on the whole game.
qubic() {
  local times whole=$games/open/qubic_1_1_4x4x4.pg
  for times in 9 11; do
    sed -E "/^t1 /s/ t($((times + 1))|$((times + 2))) .*//" "$whole" >"$scratch/qubic.pg"
    timed "Qubic within $times times" winproof solve "$scratch/qubic.pg" --expect loss
  done
  measure winproof solve "$whole" --timeout 60
  row "Qubic, exit status $status"
}

for argument in "$@"; do
  if [ "$argument" = --qubic ]; then
    qubic
    continue
  fi
  name=$(basename "$argument" .qdimacs)
  timed "winproof $name" winproof solve "$games/hein-hypergraph/$name.pg"
  measure depqbf "$argument"
  row "depqbf $name: $(tail -n 1 "$scratch/out")"
done
finish
