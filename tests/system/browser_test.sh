#!/usr/bin/env bash
# Plays whole games on the pages that `view` writes, in headless Chromium.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"

CHROMIUM=${CHROMIUM:-$(command -v chromium || true)}
if [ -z "$CHROMIUM" ]; then
  echo "skipped: chromium is not on PATH, and CHROMIUM names no browser"
  exit 77
fi
export CHROMIUM
bash -c 'source "$1/lib.sh" && source "$1/web.sh" && install_web_tools' - "$WINPROOF_SOURCE/scripts"
node "$WINPROOF_SOURCE/tests/browser/pages.mjs"
