#!/usr/bin/env bash
# Trains the network that guides the connection solver, and replaces its weights. Rebuild afterwards.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

"${CXX:-c++}" -std=c++20 -O2 -march=native -I"$root/src" "$root/bench/hex_train.cpp" \
  "$WINPROOF_BIN"/libwinproof_{search,check,rules,kernel}.a -lfmt -lzstd -pthread -o "$scratch/train"
"$scratch/train" >"$scratch/weights"
mv "$scratch/weights" "$root/src/search/connection/guide_weights.inc"
