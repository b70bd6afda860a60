#!/usr/bin/env bash
# A GTP engine for tests, with no undo: pairing_engine.sh MANNER PAIRING-FILE [LOG]
# In the manner `right` it follows the pairing. The others follow it for one move, then fail.
manner=$1 log=${3:-/dev/null}
declare -A partner owner
cells=()
while read -r one other; do
  [[ $one == '#'* ]] && continue
  cells+=("$one" ${other:+"$other"})
  [ -z "$other" ] || partner[$one]=$other partner[$other]=$one
done <"$2"

choose() {
  local cell
  for cell in "${!partner[@]}"; do
    move=${partner[$cell]}
    [[ $manner == right && ${owner[$cell]} == white && -z ${owner[$move]} ]] && return
  done
  for move in "${cells[@]}"; do [ -z "${owner[$move]}" ] && return; done
}

echo 'a banner, as real engines print'
while read -r command colour move; do
  reply=
  case $command in
    boardsize | set_level) ;;
    clear_board) owner=() ;;
    play) owner[$move]=$colour ;;
    quit) exit ;;
    genmove)
      for cell in "${cells[@]}"; do printf '%s,' "${owner[$cell]}"; done >>"$log"
      echo >>"$log"
      choose
      [ "${#owner[@]}" = 0 ] || case $manner in
        resigning) move=resign ;;
        cheating) move=${cells[0]} ;;
        dying) echo 'out of ideas' >&2 && exit 7 ;;
        slow)
          sleep 60 &
          echo "$$ $!" >"$log"
          wait
          ;;
      esac
      owner[$move]=$colour reply=${move^^}
      ;;
    *) printf '? unknown command\n\n' && continue ;;
  esac
  printf '= %s\r\n\r\n' "$reply"
done
