#!/usr/bin/env bash
# Reads the newest version of each game of ggp-org/ggp-repository, within 30 s and 4 GB. Then gringo
# makes a random play of it, and the two must agree on the state and the moves, half way and at the end.
# usage: bench/ggp.sh GAMES [NAME...]     GAMES is that repository's folder war/root/games
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
[ -d "${1:-}" ] || die "usage: bench/ggp.sh GAMES [NAME...]"
install_packages gringo
games=$(realpath "$1")
shift
cd "$scratch"
describe_machine
RANDOM=1

as_kif() { tr -d '"' | tr , ' '; }
# derive FILE...: what follows from the rules and these facts.
derive() { timeout 20 gringo --text --warn=none game.lp "$@" >model; }
# arguments_of RELATION [ROLE]
arguments_of() { sed -n "s/^p_$1(${2:+$2,}\(.*\))\.\$/\1/p" model; }
set_state() { arguments_of "$1" | sed 's/.*/p_true(&)./' >state.lp; }

# Sets `mover` as docs/specification.md says, or fails if both roles have a choice.
find_mover() {
  local idle='^"(noop|no-op|no_op|nop|wait|nil|nothing|idle)"$' role choice=() idles=() control=()
  for role in 0 1; do
    choice[role]=$(($(wc -l <"legal-$role") > 1))
    idles[role]=$(grep -cE "$idle" "legal-$role" || true)
    control[role]=$(grep -cF "((\"control\",${roles[role]}))" state.lp || true)
  done
  mover=$((choice[0] ? 0 : choice[1] ? 1 : idles[0] != idles[1] ? idles[0] : control[1] > control[0]))
  ((!(choice[0] && choice[1])))
}

# Writes the moves so far, the state and the mover's legal moves of each step, and sets `steps`.
random_play() {
  local role count moves='' played=()
  derive && set_state init || return 1
  mapfile -t roles < <(sed -n 's/^p_role(\(.*\))\.$/\1/p' game.lp)
  for ((steps = 0; steps <= 60; steps++)); do
    derive state.lp || return 1
    echo "$moves" >"moves-$steps"
    arguments_of true | as_kif | sort >"state-$steps"
    : >"legal-moves-$steps"
    if grep -qx 'p_terminal\.' model; then return; fi
    for role in 0 1; do arguments_of legal "${roles[role]}" | sort >"legal-$role"; done
    if ! [ -s legal-0 ] || ! [ -s legal-1 ] || ! find_mover; then break; fi
    as_kif <"legal-$mover" | sort >"legal-moves-$steps"
    for role in 0 1; do
      count=$(wc -l <"legal-$role")
      played[role]=$(sed -n "$((RANDOM % count + 1))p" "legal-$role")
      echo "p_does(${roles[role]},${played[role]})."
    done >does.lp
    moves+=" $(as_kif <<<"${played[mover]}")"
    derive state.lp does.lp && set_state next || return 1
  done
  steps=$((steps - 1))
}

# agrees FILE STEP
agrees() {
  winproof show "$1" --moves "$(cat "moves-$2")" --json >shown || return 1
  jq -r '.legal_moves[]?' shown | sort | cmp -s - "legal-moves-$2" || return 1
  jq -e --arg facts "the state {$(paste -sd ' ' "state-$2")}" \
    '.position | startswith($facts) or startswith("the initial state")' shown >/dev/null
}

declare -A tally=()
names=()
[ $# -gt 0 ] || mapfile -t names < <(ls "$games")
for name in "${names[@]}" "$@"; do
  file=$(find "$games/$name" -name '*.kif' | awk '{ print gsub("/", "/"), $0 }' | sort -V | tail -n 1 | cut -d ' ' -f 2-)
  [ -n "$file" ] || continue
  measure winproof show "$file" --timeout 30 --memory 4000
  if grep -q 'exactly two roles' out; then continue; fi
  case $status in
    0) result='read, but gringo gave up' ;;
    2) result='refused as out of scope' ;;
    *) result='past a limit' ;;
  esac
  if [ "$status" = 0 ] && awk -f "$root/bench/kif_to_asp.awk" "$file" >game.lp && random_play; then
    result='read, and agrees with gringo'
    if ! agrees "$file" $((steps / 2)) || ! agrees "$file" "$steps"; then
      result='read, but DIFFERS from gringo'
      missed=1
    fi
  fi
  echo "$(row "$name")  $result"
  tally[$result]=$((${tally[$result]:-0} + 1))
done
for result in "${!tally[@]}"; do echo "${tally[$result]} $result"; done | sort -rn
finish
