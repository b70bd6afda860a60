# shellcheck shell=bash
# Set-up that the scripts share. It prints to standard error, so standard output holds only results.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

say() { printf '== %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

is_installed() {
  local name
  for name in ${1//|/ }; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] && return
  done
  return 1
}

first_available() {
  local name
  for name in ${1//|/ }; do
    [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]] && break
  done
  echo "$name"
}

# install_packages PACKAGE...: installs the missing ones on Debian and Ubuntu, and lists them elsewhere.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu. If a step fails, install your system's packages for: ${*##*|}"
    return
  fi
  local package missing=() names=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  [ ${#missing[@]} -gt 0 ] || return 0

  say "Installing the missing packages: ${missing[*]##*|}"
  local advice="as root, run: apt-get update && apt-get install ${missing[*]##*|}"
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || die "there is no sudo; $advice"
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable source fails the update, yet the packages may well come from another.
  "${apt[@]}" update >&2 || say "apt-get update failed; trying the package lists as they are"
  for package in "${missing[@]}"; do names+=("$(first_available "$package")"); done
  "${apt[@]}" -o DPkg::Lock::Timeout=120 install -y --no-install-recommends "${names[@]}" >/dev/null ||
    die "the installation failed; $advice"
}

# configure FOLDER [CMAKE OPTION...]: a folder that is already configured keeps its other settings.
configure() {
  local folder=$1 cache=$1/CMakeCache.txt first_time=()
  shift
  command -v cmake >/dev/null || die "cmake is not installed"
  # CMake refuses a cache that was made before the project was moved or copied.
  if [ -f "$cache" ] && ! [ "$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache")" -ef "$root" ]; then
    rm -rf "$cache" "$folder/CMakeFiles"
  fi
  if [ ! -f "$cache" ]; then
    first_time=(-DWINPROOF_UNITY=ON)
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
  fi
  cmake -S "$root" -B "$folder" "${first_time[@]}" "$@" >/dev/null || die "CMake could not configure $folder"
}

# build FOLDER [TARGET...]
build() {
  say "Building in $1"
  cmake --build "$1" --parallel "$cores" ${2:+--target} "${@:2}" >&2 || die "the build failed"
}
