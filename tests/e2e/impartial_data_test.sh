#!/usr/bin/env bash
# Published values of impartial games. IMPARTIAL_ALL=1 adds the slow rows.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
needs_data
if [ -n "${IMPARTIAL_ALL:-}" ]; then most_preperiod=400000 most_cells=25; else most_preperiod=8000 most_cells=20; fi

rows() { tail -n +2 "$WINPROOF_DATA/impartial/$1.tsv"; }
# The game that a table's name stands for, or nothing if it is not one of ours.
game_of() {
  case $1 in
    Nim) echo nim ;;
    GrundysGame | grundys_game) echo grundy ;;
    Kayles | kayles_0.77) echo octal:0.77 ;;
    DawsonsKayles) echo octal:0.07 ;;
    dawson_chess*) echo octal:0.137 ;;
    'Subtraction([2,3,7])') echo subtract:2,3,7 ;;
    'Subtraction([2,3,7], allbut'*) echo subtract:1,4-6,8-20 ;;
    subtract_a_square) echo subtract:1,4,9,16,25,36,49,64,81,100 ;;
  esac
}
base36='map("0123456789abcdefghijklmnopqrstuvwxyz"[.:. + 1]) | add'

periods=0
while IFS=$'\t' read -r code period preperiod _; do
  [ "$preperiod" -lt "$most_preperiod" ] || continue
  run 0 winproof values "octal:$code" --period
  says "from $preperiod on, the nim values repeat with period $period."
  periods=$((periods + 1))
done < <(rows octal-periods)
echo "$periods periods"

while IFS=$'\t' read -r code values _; do
  run 0 winproof values "octal:$code" --up-to 39 --json
  json "(.values | $base36) == \"$values\""
done < <(rows octal-first40)

while [ -n "${IMPARTIAL_ALL:-}" ] && IFS=$'\t' read -r code _ _ values _; do
  run 0 winproof values "octal:$code" --period --json
  json "(.values | $base36) == (\"${values//[()]/}\" | ascii_downcase)"
done < <(rows octal-values-periodic)

while IFS=$'\t' read -r name first values _; do
  game=$(game_of "$name")
  if [ -n "$game" ]; then
    run 0 winproof values "$game" --up-to 110 --json
    json ".values[$first:$first + ([$values] | length)] == [$values]"
  elif [[ $name == wythoff* ]]; then
    run 0 winproof values wythoff --up-to 20 --json
    # shellcheck disable=SC2016 # these are jq's variables
    case $name in
      *row_10) order='.values[210:231]' ;;
      *) order='.values as $v | [range(13) as $sum | range($sum + 1) | $v[21 * . + $sum - .]]' ;;
    esac
    json "($order) == [$values]"
  fi
done < <(rows nim-sequences)

while IFS=$'\t' read -r name _ values _; do
  game=$(game_of "$name")
  [ -n "$game" ] || continue
  run 0 winproof values "$game" --misere --up-to 20 --json
  json ".p_positions == ([$values] | indices(0))"
done < <(rows misere-heaps)

while IFS=$'\t' read -r height width value _; do
  [ $((height * width)) -le "$most_cells" ] || continue
  run 0 winproof solve "cram:${width}x$height" --json
  json ".certified and .nim_value == $value"
done < <(rows cram)

# The table gives what the two openings leave: rows of 13,13,13,11,11,11 and 13,13,13,13,8,8.
run 0 winproof solve chomp:13x6 --all-moves --json
json '.winning_moves | sort == ["i5", "l4"]'
