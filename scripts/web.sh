# shellcheck shell=bash disable=SC2154
# Set-up for the tools that lint and test the pages. Source scripts/lib.sh first.

# Installs Node.js if there is none, then the locked packages unless they are there already.
install_web_tools() {
  command -v npm >/dev/null || install_packages nodejs npm
  local stamp=$root/node_modules/.installed-from
  cmp -s "$root/package-lock.json" "$stamp" && return
  say "Installing the packages of package-lock.json"
  (cd "$root" && npm ci --ignore-scripts --silent) >&2 || die "npm ci failed"
  cp "$root/package-lock.json" "$stamp"
}
