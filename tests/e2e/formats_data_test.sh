#!/bin/bash
# Published files: a sample of the .pg games, and Hex records. bench/pg.sh runs every .pg game.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
needs_data

sample='3x3_torus_w|hein_(04|07|09)|browne|1_1_00011020_4x4_b|k_04_m_(07|11)|depth_(9|17_2291880)'
count=0
while read -r file expected; do
  run 0 winproof solve "$WINPROOF_DATA/pg/$file" --json
  json ".certified and .black_wins == $expected"
  count=$((count + 1))
done < <(grep -E "$sample" "$WINPROOF_DATA/pg/expected.tsv")
[ "$count" -ge 20 ] || fail "only $count .pg files were found"

run 0 winproof solve "$WINPROOF_DATA/hex/puzzles/5x5-berge-1.sgf" --to-move second --expect win
run 0 winproof show "$WINPROOF_DATA/hex/records/little-golem-1.hsgf" --move-number 3 --json
json '.position == "Black on g7, White on l12, White to move"'
for record in "$WINPROOF_DATA"/hex/records/*.hsgf; do run 0 winproof show "$record"; done
