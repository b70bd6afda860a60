#!/usr/bin/env bash
# check-unsat on the stock cadical's proofs, in every wrapping, and on damaged ones.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

pigeonhole() {
  awk -v n="$1" 'BEGIN { print "p cnf", n * (n + 1), (n + 1) * (1 + n * n / 2)
    for (p = 0; p <= n; p++) { line = ""
      for (h = 1; h <= n; h++) { line = line (p * n + h) " "
        for (q = 0; q < p; q++) print -(p * n + h), -(q * n + h), 0 }
      print line 0 } }'
}

# The proofs are longer than the reader's buffer.
pigeonhole 8 >f.cnf
run 20 cadical -q f.cnf binary.drat
pigeonhole 6 >small.cnf
run 20 cadical -q --no-binary small.cnf text.drat

run 0 winproof check-unsat f.cnf binary.drat --lrat-out f.lrat
[ "$(output | grep -c '^s ')" = 1 ] || fail "there must be one status line"
says 's VERIFIED'
says 'binary DRAT'
run 0 winproof check-unsat f.cnf f.lrat --json
json '.verdict == "verified" and .format == "lrat" and .binary == false and .warnings == []'
json '.clauses == 297 and .variables == 72 and .lemmas == .checked and .rat_steps == 0'
run 0 winproof check-unsat small.cnf text.drat --lrat-out small.lrat
says 'text DRAT'
run 0 winproof check-unsat small.cnf small.lrat --lrat-out again.lrat
cmp small.lrat again.lrat

# The content, not the name, says how a file is packed. Streams may follow one another.
for packer in gzip bzip2 xz zstd; do
  "$packer" -1 -c small.cnf >packed.cnf
  { head -c 1000 small.lrat | "$packer" -1 && tail -c +1001 small.lrat | "$packer" -1; } >packed
  run 0 winproof check-unsat packed.cnf packed
  head -c "$(($(wc -c <packed) / 2))" packed >cut-short
  run 1 winproof check-unsat small.cnf cut-short
  says 'cut-short: the compressed data is cut short'
  { head -c -4 packed.cnf && printf 'XXXX'; } >corrupt.cnf
  run 2 winproof check-unsat corrupt.cnf text.drat
  says 'corrupt.cnf: the compressed data'
done
zstd --long=30 <small.cnf >wide.cnf
run 0 winproof check-unsat wide.cnf small.lrat
printf '\x28\xb5\x2f\xfd\x04\xa8\x8b\x01\x00' >wide.zst
printf '\xfd7zXZ\0\0\0\xff\x12\xd9\x41\x02\0\x21\x01\x28\0\0\0\xe6\xa0\x11\xb3' >wide.xz
for file in wide.zst wide.xz; do
  run 3 winproof check-unsat "$file" small.lrat
  says 'the window of a compressed file'
done
gzip -1 -c f.lrat | run 0 winproof check-unsat f.cnf -
run 0 winproof check-unsat - <(cat text.drat) <small.cnf
run 0 winproof check-unsat <(sed 's/$/\r/' small.cnf | iconv -t UTF-16) <(sed 's/$/\r/' small.lrat)

# A rejection leaves an earlier output alone.
sed '$d' small.cnf >satisfiable.cnf
for proof in text.drat small.lrat /dev/null; do
  run 1 winproof check-unsat satisfiable.cnf "$proof" --lrat-out again.lrat --json
  json '.verdict == "rejected"'
done
cmp small.lrat again.lrat
head -c 5000 binary.drat >half.drat
run 1 winproof check-unsat f.cnf half.drat
run 1 winproof check-unsat small.cnf small.lrat --format drat

sed '1s/.*/p cnf 42 1/' small.cnf >miscounted.cnf
run 0 winproof check-unsat miscounted.cnf small.lrat
says 'miscounted.cnf:1: the header counts 1 clauses, but the file has 133'

run 2 winproof check-unsat text.drat small.cnf
says "text.drat:1: expected the header 'p cnf"
run 2 winproof check-unsat small.cnf absent.drat --json
json '.verdict == "error" and (.message | contains("absent.drat"))'
run 2 winproof check-unsat small.cnf .
run 2 winproof check-unsat - - </dev/null
run 2 winproof check-unsat small.cnf text.drat --lrat-out text.drat
says 'would overwrite'
run 2 winproof check-unsat small.cnf text.drat --lrat-out no/such/folder.lrat

mkfifo silent
run 3 winproof check-unsat small.cnf silent --timeout 0.2 --json
json '.verdict == "unknown"'
run 3 winproof check-unsat small.cnf <(yes '1 2 3 4 5 6 7 8 9 0') --memory 100 --timeout 60
says memory
