#!/usr/bin/env bash
# Installs and packs the existing build, and uses the results away from the checkout.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"

run 0 cmake --install "$WINPROOF_BIN" --prefix prefix
PATH=$scratch/prefix/bin:${PATH#"$WINPROOF_BIN:"}
run 0 winproof solve hex:3 --cert hex3.cert
run 0 winproof prove prefix/share/winproof/proofs/no-draw.proof hex:3
run 0 winproof-check prefix/share/winproof/proofs/certificates/no-draw.cert
run 0 grep 'The winproof authors' prefix/share/doc/winproof/copyright

# Every command has a man page, free of warnings, with each option of its --help.
for command in $(winproof --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p'); do
  run 0 groff -man -ww -Tascii -P-cbou "prefix/share/man/man1/winproof-$command.1"
  never_says warning
  options=$(winproof "$command" --help | grep -oE '^ +(-., *)?--[a-z-]+' | grep -o -- '--.*' | grep -vx -- --help)
  [[ $options == *--json* ]] || fail "no options were found in the help of $command"
  for option in $options; do says "$option"; done
done
[ -n "${command:-}" ] || fail "--help lists no commands"
run 0 groff -man -ww -Tascii -P-cbou prefix/share/man/man1/winproof{,-check}.1
says 'bridgit:N'
says '--statement'

# completes WORD...: prints what bash offers for the last word.
completes() {
  bash -c 'source prefix/share/bash-completion/completions/winproof
           COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _winproof "$1"; echo "[${COMPREPLY[*]}]"' - "$@"
}
run 0 completes winproof sol && says '[solve]'
run 0 completes winproof solve --all && says '[--all-moves]'
run 0 completes winproof solve bri && says '[bridgit:]'
run 0 completes winproof solve hex:3 --expect '' && says '[win loss draw]'
run 0 completes winproof prove no-d && says '[no-draw]'
run 0 completes winproof view hex && says '[hex3.cert]'
run 0 completes winproof-check --sta && says '[--statement --start]'

run 0 cmake -S prefix/share/winproof/examples/verify -B example -DCMAKE_PREFIX_PATH="$scratch/prefix"
run 0 cmake --build example
run 0 example/first-player-wins hex3.cert hex:3
says 'Black has a winning strategy'
run 1 example/first-player-wins hex3.cert hex:4
head -c 100 hex3.cert >damaged.cert
run 1 example/first-player-wins damaged.cert hex:3
run 2 example/first-player-wins absent.cert hex:3

# The library's JSON is the program's, also for a list that is stored packed.
run 0 winproof values subtract:1,2,5 --up-to 70000 --cert long.cert
cat >example/json.cpp <<'END'
#include <iostream>
#include <winproof/verify.hpp>
int main(int, char** argv) { std::cout << winproof::verify_file(argv[1]).json << '\n'; }
END
sed 's/main.cpp/json.cpp/' prefix/share/winproof/examples/verify/CMakeLists.txt >example/CMakeLists.txt
run 0 cmake -S example -B json -DCMAKE_PREFIX_PATH="$scratch/prefix"
run 0 cmake --build json
run 0 cmp <(json/first-player-wins long.cert) <(winproof-check long.cert --json)
run 0 json/first-player-wins long.cert && json '.values | length == 70001'

run 0 cmake -S prefix/share/winproof/examples/solve -B solving -DCMAKE_PREFIX_PATH="$scratch/prefix"
run 0 cmake --build solving
run 0 solving/best-openings hex:3 a1 b2 z9
says 'Winning openings: c1 a2 b2 c2 a3'
says 'a1: answered by b2'
says 'b2: every reply loses'
says 'z9'
run 2 solving/best-openings go:19

if ! command -v dpkg-shlibdeps >/dev/null; then
  echo "skipped the package: dpkg-shlibdeps is absent"
  exit 0
fi
run 0 cpack --config "$WINPROOF_BIN/CPackConfig.cmake" -B package -D WINPROOF_THIS_MACHINE=ON
run 0 dpkg-deb --field package/*.deb Depends
says libzstd
# Z3 may come from outside the distribution, and is then in no package.
if [[ $(ldd "$WINPROOF_BIN/winproof") =~ libz3[^\ ]*\ =\>\ (/usr)?/lib ]]; then says libz3; fi
run 0 dpkg-deb --extract package/*.deb unpacked
run 0 ls unpacked/usr/share/{man/man1/winproof.1.gz,bash-completion/completions/winproof,winproof/encodings}
run 0 unpacked/usr/bin/winproof reproduce strategy-stealing --out results
run 0 unpacked/usr/bin/winproof-check results/strategy-stealing.cert --game bridgit:4 --expect win
