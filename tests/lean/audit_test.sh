#!/usr/bin/env bash
# The audit of the Lean code notices each way out of the logic.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"

cat >cheats.lean <<'END'
import Tests.Audit
theorem unproved : False := sorry
axiom assumed : False
theorem computed : 2 + 2 = 4 := by native_decide
def fast : Bool := true
@[implemented_by fast] def replaced : Bool := false
@[extern "c_function"] def foreign (n : Nat) : Nat := n
unsafe def risky : Nat := 0
partial def endless (n : Nat) : Nat := endless n
#audit
END
run 1 env -C "$WINPROOF_SOURCE/proofs/lean" lake env lean "$PWD/cheats.lean"
says 'unproved rests on the axiom sorryAx'
says 'assumed rests on the axiom assumed'
says 'computed rests on the axiom'
says 'replaced is implemented_by other code'
says 'foreign is extern'
says 'risky is unsafe'
says 'endless is partial or opaque'
