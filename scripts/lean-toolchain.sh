# shellcheck shell=bash disable=SC2154
# Finds the Lean that proofs/lean pins. It follows lib.sh.

lean_version=$(sed 's/.*:v//' "$root/proofs/lean/lean-toolchain")

has_pinned_lean() {
  command -v lake >/dev/null &&
    [[ $(cd "$root/proofs/lean" && lean --version 2>/dev/null) == *"version $lean_version,"* ]]
}

# use_lean: puts it on PATH. If it is not there, micromamba installs it in WINPROOF_LEAN.
use_lean() {
  export LEAN_NUM_THREADS=$cores
  has_pinned_lean && return
  local prefix=${WINPROOF_LEAN:-${XDG_CACHE_HOME:-$HOME/.cache}/winproof/lean-$lean_version}
  PATH=$prefix/bin:$PATH
  has_pinned_lean && return
  command -v micromamba >/dev/null ||
    die "this needs Lean $lean_version. Install elan, Lean's version manager, which fetches it by itself;" \
      "or install micromamba, with which this script installs conda-forge's lean4"
  say "Installing conda-forge's lean4 $lean_version, about 3 GB, in $prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "lean4=$lean_version" >&2 || die "micromamba could not install lean4 $lean_version"
  has_pinned_lean || die "$prefix does not hold Lean $lean_version"
}
