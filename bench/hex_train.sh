#!/usr/bin/env bash
# Trains the network that guides the connection solver, and replaces its weights. It takes about
# 8 minutes. Rebuild afterwards.
# shellcheck source=bench/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

build "$WINPROOF_BIN" hex_train
"$WINPROOF_BIN/hex_train" >"$scratch/weights"
mv "$scratch/weights" "$root/src/search/connection/guide_weights.inc"
