import Winproof.Claims.Example
import Winproof.Claims.Heaps
import Winproof.Claims.Positions
import Winproof.Claims.Subject
/-! Reads the claim that a certificate asks for off its theorems. -/
namespace Winproof.Subject
open Term
variable (s : Subject) (machine : Machine s.model) (known : Theorems)

/-- A lemma with no variables whose statement is `Win(X, p)` states the outcome of `p`. -/
def groundWin (X : Player) (statement : Term) : Verdict Claim := do
  require (Term.same (win X (withoutWin [] statement.args)) statement) "a position depends on Win"
  let p := (compile s.model.graphs [] statement.args).run []
  pure (s.solved p (if (machine.statusAt p).turn = X then .win else .loss) none)

def lastTheorem (exampleValues : Option (List Nat)) : Verdict Claim :=
  match known.back? with
  | some (.formula variables statement) => do
    require (exampleValues.all (machine.isExample variables statement))
      "the example does not meet the theorem's hypotheses"
    match variables, statement.op with
    | [], .win X => s.groundWin machine X statement
    | _, _ => pure (s.theorem_ statement)
  | _ => throw (.rejected "the last theorem is not a lemma")

def position (isHeapGame : Bool) (p : List Nat) (allMoves : Bool) : Verdict Claim := do
  (if allMoves then s.model.requireFewMoves else pure ())
  match known.solve machine p allMoves, known.lastTable, s.model.heapsOf p with
  | some (outcome, winning), _, _ => pure (s.solved p outcome winning)
  | none, some (_, table), some heaps => do
    covered (!allMoves) "the winning moves of heaps, by a table of nim values"
    require (machine.statusAt p).valid "the position is not valid"
    known.heapRows [⟨heaps, table.outcome heaps, none⟩]
  | _, _, _ => throw (if isHeapGame then noTable else .rejected "the theorems do not decide the claim")

def row (row : Row) : Verdict Claim := do
  covered row.nimValue.isNone "a nim value that strategies prove"
  require (known.outcome? machine row.place = some row.outcome) "the theorems do not give a row its outcome"
  pure (s.solved row.place row.outcome none)

def conclude (isHeapGame : Bool) : Request → Verdict Claim
  | .theorem exampleValues => s.lastTheorem machine known exampleValues
  | .position p allMoves => s.position machine known isHeapGame p allMoves
  | .heapsUpTo largest =>
    match known.lastTable with
    | some (rules, table) => do
      covered (table.Covers largest) "heaps beyond the table of nim values"
      pure (.nimValues rules table)
    | none => throw noTable
  | .rows rows => do
    require (!rows.isEmpty) "a table has no row"
    if isHeapGame then known.heapRows rows else .all <$> rows.mapM (s.row machine known)

variable {s machine known} {claim : Claim}

theorem groundWin_sound {X statement} (h : s.groundWin machine X statement = .ok claim)
    (true : ∀ env, statement.Holds s.model.world env) : claim.Holds := by
  unpack [groundWin, same_iff, Program.run_eq, Machine.statusAt_turn] at h
  obtain ⟨is, rfl⟩ := h
  have wins := holds_win.1 (is.symm ▸ true (assign [] []) : (win X (withoutWin [] statement.args)).Holds s.model.world (assign [] []))
  rw [eval_withoutWin (by simp) (by simp [Fits]), Rules.world_wins] at wins
  refine solved_holds ⟨wins.valid.1, ?_, by simp⟩
  generalize statement.args.map _ = p at wins
  by_cases t : s.model.game.turn p = X
  · simpa [t]
  · simpa [t, ← Player.ne_iff.1 (Ne.symm t)]

theorem conclude_sound {isHeapGame request} (h : s.conclude machine known isHeapGame request = .ok claim)
    (hold : known.Hold s.model.toRules) : claim.Holds := by
  cases request with
  | «theorem» values =>
    simp only [conclude, lastTheorem] at h
    split at h <;> unpack [] at h
    have true := hold _ (Array.mem_of_back? ‹_›)
    obtain ⟨-, h⟩ := h
    split at h
    · exact groundWin_sound h true
    · exact pure_ok.1 h ▸ theorem_holds true
  | position p allMoves =>
    unpack [conclude, position] at h
    obtain ⟨-, -, h⟩ := h
    split at h <;> unpack [] at h
    · exact h ▸ solved_holds (Theorems.solve_sound hold ‹_›)
    · exact Theorems.heapRows_sound hold h.2.2
  | heapsUpTo largest =>
    simp only [conclude] at h
    split at h <;> unpack [] at h
    rw [← h.2, Claim.Holds]
    exact hold.lastTable ‹_›
  | rows rows =>
    unpack [conclude] at h
    obtain ⟨-, h⟩ := h
    split at h
    · exact Theorems.heapRows_sound hold h
    obtain ⟨claims, each, rfl⟩ := map_ok.1 h
    rw [Claim.Holds]
    intro c m
    obtain ⟨_, -, is⟩ := mapM_ok each c m
    unpack [row] at is
    exact is.2.2 ▸ solved_holds (Theorems.outcome?_sound hold is.2.1)

end Winproof.Subject
