#!/usr/bin/env bash
# Bridg-It and Shannon switching games by two trees, solved and checked on one thread.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# certify SECONDS LABEL ARGUMENT...
certify() {
  timed "$2" winproof solve "${@:3}" --threads 1 --cert "$scratch/cert" --json
  echo "  $(jq -r .outcome "$scratch/out") for the mover, in $(wc -c <"$scratch/cert") bytes"
  target "within $1 s" "$cpu <= $1"
}

# random_cells SEED ORDER COUNT: different crossings of a Bridg-It board.
random_cells() {
  awk -v seed="$1" -v side=$((2 * $2 - 1)) -v count="$3" 'BEGIN {
    srand(seed)
    while (count > 0) {
      x = int(rand() * side); y = int(rand() * side)
      if ((x + y) % 2 == 1 || (x, y) in seen) continue
      seen[x, y]; count--
      if (x >= 26) printf "%c", 96 + int(x / 26)
      printf "%c%d ", 97 + x % 26, y + 1
    } }'
}

# random_graph SEED VERTICES: 4,096 edges.
random_graph() {
  awk -v seed="$1" -v n="$2" 'BEGIN {
    srand(seed)
    for (i = 0; i < 4096; i++) {
      print (i < 4 ? "s" : "v" int(rand() * n)), (i >= 4092 ? "t" : "v" int(rand() * n))
    } }'
}

# chain LINKS: a path of double edges, the longest way to join the ends by two trees.
chain() {
  awk -v n="$1" 'BEGIN {
    for (i = 0; i < 2 * n; i++) {
      link = int(i / 2)
      print (link == 0 ? "s" : "v" link), (link == n - 1 ? "t" : "v" (link + 1))
    } }'
}

describe_machine
certify 2 "bridgit:32" bridgit:32 --expect win
certify 2 "bridgit:32, red to move" bridgit:32 --to-move second --expect win
for stones in 1 2 10 100 1000; do
  certify 2 "bridgit:32, after $stones random moves" bridgit:32 --moves "$(random_cells "$stones" 32 "$stones")"
done
certify 5 "bridgit:10, all moves" bridgit:10 --all-moves
for vertices in 100 1000 2000 3000; do
  random_graph "$vertices" "$vertices" >"$scratch/graph.txt"
  certify 10 "4,096 random edges on $vertices vertices" "shannon:$scratch/graph.txt"
done
chain 2048 >"$scratch/graph.txt"
certify 10 "a chain of 2,048 double edges" "shannon:$scratch/graph.txt" --to-move second --expect loss
finish
