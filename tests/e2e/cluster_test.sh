#!/usr/bin/env bash
# `split`, `work` and `merge`, by hand and under GNU parallel, and `solve --checkpoint`.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
export PARALLEL_HOME=$scratch

damage() { printf 'XXXX' | dd of="$1" bs=1 seek=$(($(wc -c <"$1") / 2)) conv=notrunc status=none; }
result() { output | jq -c '{outcome, winning_moves, goals}'; }

# as_in_one_run GAME...: three parts give the result of a plain solve.
as_in_one_run() {
  run 0 winproof solve "$@" --json
  local wanted
  wanted=$(result)
  rm -rf job saved
  run 0 winproof split "$@" --parts 3 --probe 0.001 --out job
  for index in 3 1 2; do run 0 winproof work job $index; done
  run 0 winproof merge job --cert job.cert
  run 0 winproof-check job.cert --json
  [ "$(result)" = "$wanted" ] || fail "the merged result is not $wanted"
  run 0 winproof solve "$@" --checkpoint saved --interval 0.01 --json
  [ "$(result)" = "$wanted" ] || fail "the result with a checkpoint is not $wanted"
}
as_in_one_run hex:5 --all-moves
as_in_one_run mnk:3,3,3 --all-moves
as_in_one_run mnk:4,3,4
as_in_one_run hex:1 --moves a1 --all-moves

# The folder moves, and GNU parallel runs it.
opening=(hex:6 --moves a2)
run 0 winproof split "${opening[@]}" --parts 4 --probe 0.001 --out first --json
json '.parts == 4 and .subgoals > 0 and .certified == false'
grep -q '^#SBATCH --array=1-4$' first/slurm.sh || fail "the job array is not 1-4"
cp -r first unfinished
folder="it's \$HOME {}"
mv first "$folder"
run 1 winproof merge "$folder" --json
json '.verdict == "rejected" and .missing == [1, 2, 3, 4]'
run 0 sh "$folder/parallel.sh" --json
run 0 winproof merge "$folder" --cert parallel.cert --json
outcome=$(output | jq -r .outcome)
run 0 winproof-check parallel.cert --game "${opening[@]}" --expect "$outcome"

# The same split again keeps the parts, and the line that it prints works as it stands.
run 0 winproof split "${opening[@]}" --parts 4 --out "$folder" --json
run 0 sh -c "$(output | jq -r .parallel)"
says "4 of 4 was done already"
run 2 winproof split hex:5 --parts 4 --out "$folder"
says "another job"

# Bad parts are named, and `work` repairs them, also twice at once.
mv "$folder" first
damage first/part-1.work
cp first/part-4.work first/part-2.work
cp job/part-3.work first/part-3.work
rm first/part-4.work
run 1 winproof merge first --cert bad.cert --json
json '.bad == [1, 2, 3] and .missing == [4]'
says "checksum"
says "another part"
says "another job"
[ ! -e bad.cert ] || fail "bad parts gave a certificate"
run 0 parallel --jobs 2 winproof work first ::: 1 1 2 2 3 3 4 4
run 0 winproof merge first --expect "$outcome"

# What is left of a folder can be split again.
run 0 winproof work unfinished 2
run 0 winproof split unfinished --parts 2 --probe 0.001 --likely-win --out rest
for index in 1 2; do run 0 winproof work rest $index; done
run 0 winproof merge rest --expect "$outcome"

for index in 0 5 x; do
  run 2 winproof work first $index
  says "INDEX runs from 1 to 4"
done
run 2 winproof split hex:3 --parts 0 --out none
run 2 winproof split hex:3 --parts 2
run 2 winproof split first --moves a1 --parts 2 --out none
run 2 winproof merge none
says "no job.work"
damage rest/job.work
run 1 winproof work rest 1
says "job.work is damaged"

# A limit saves the progress, in a part as in a whole solve.
run 3 winproof solve hex:9 --checkpoint large --timeout 0.3
says "the same command goes on"
run 0 winproof split large --parts 1 --out larger
run 3 winproof work larger 1 --timeout 1
[ ! -e larger/part-1.work ] || fail "an unfinished part counts as done"

# Ctrl-C lists the moves that are settled, with a checkpoint or without.
interrupt_at_a_win() {
  : >progress
  winproof solve hex:12 --all-moves --first "$(echo a{2..12})" --second "$(echo b{1..12})" \
    --to-move first --progress "$@" 2>progress &
  until grep -q 'a1 wins' progress || ! kill -0 $!; do sleep 0.05; done
  kill -INT $!
  wait $!
}
for saving in --threads=1 --checkpoint=stopped; do
  run 3 interrupt_at_a_win $saving
  says "interrupted"
  says "proved so far, but not certified: winning moves a1"
done

# A full disk leaves the last checkpoint as it was.
run 0 winproof solve hex:6 --moves f6 --checkpoint disk
cp disk/checkpoint.work before.work
run 2 bash -c 'ulimit -f 1 && exec winproof solve hex:6 --moves a2 --checkpoint disk'
says "cannot be written"
cmp before.work disk/checkpoint.work
run 0 winproof solve "${opening[@]}" --checkpoint disk --expect "$outcome" --json
json '.resumed'

# So does kill -9.
for delay in 0.03 0.06 0.1; do
  timeout --signal KILL $delay winproof solve "${opening[@]}" --checkpoint killed --interval 0.005 || true
done >/dev/null 2>&1
run 0 winproof solve "${opening[@]}" --checkpoint killed --expect "$outcome"
never_says "damaged"

cp killed/checkpoint.work before.work
run 2 winproof solve hex:5 --checkpoint killed
says "another game"
cmp before.work killed/checkpoint.work
damage killed/checkpoint.work
run 0 winproof solve "${opening[@]}" --checkpoint killed --expect "$outcome" --json
json '.resumed == false and (.warnings[0] | test("damaged"))'
sed -i '1s/1/3/' killed/checkpoint.work
run 2 winproof solve "${opening[@]}" --checkpoint killed
says "format is later"
run 2 winproof solve hex:3 --interval 5

# Files of versions 1 and 2 stay readable.
cp -r "$WINPROOF_SOURCE/tests/e2e/work-samples" samples
run 0 winproof work samples/zones 1 --json
json '.done_before'
run 0 winproof work samples/zones 2
run 0 winproof merge samples/zones --json
json '.outcome == "loss" and (.statement | test("Black on b2"))'
run 0 winproof solve mnk:3,3,3 --checkpoint samples/general --json
json '.resumed and .outcome == "draw"'
run 0 winproof split samples/segments --parts 1 --probe 0.001 --out from-segments --json
json '.subgoals == 0'
run 0 winproof solve hex:6 --moves a3 --checkpoint samples/segments --json
json '.resumed and .outcome == "loss"'
