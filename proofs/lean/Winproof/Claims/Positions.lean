import Winproof.Games.Machine
import Winproof.Theorems
/-! Reads the outcome of a position, and its winning moves, off the forcing theorems. -/
namespace Winproof.Theorems
variable {r : Model} (known : Theorems) (machine : Machine r)

def outcome? (p : List Nat) : Option Outcome :=
  let mover := (machine.statusAt p).turn
  if known.forces mover { aim := .win } p then some .win
  else if known.forces mover.other { aim := .win } p then some .loss
  else if known.forces .first { aim := .notLose } p ∧ known.forces .second { aim := .notLose } p then some .draw
  else none

def winningMoves? (p : List Nat) : Option (List Nat) :=
  let status := machine.statusAt p
  let moves := if status.over then [] else machine.legalMoves p
  let wins (m : Nat) := (machine.play p m).any (known.forces status.turn { aim := .win })
  let fails (m : Nat) := (machine.play p m).any (known.forces status.turn.other { aim := .notLose })
  if moves.all fun m => wins m || fails m then some (moves.filter wins) else none

def solve (p : List Nat) (allMoves : Bool) : Option (Outcome × Option (List Nat)) := do
  let outcome ← known.outcome? machine p
  if allMoves then (known.winningMoves? machine p).map (outcome, some ·) else some (outcome, none)

variable {known machine} {p : List Nat}

theorem outcome?_sound (hold : known.Hold r.toRules) {outcome} (h : known.outcome? machine p = some outcome) :
    Fits r.fields p ∧ r.game.Solved p outcome none := by
  simp only [outcome?, Machine.statusAt_turn] at h
  repeat' split at h
  all_goals cases h
  iterate 2 next h => exact ⟨(hold.forces h).valid.1, hold.forces h, by simp⟩
  next h => exact ⟨(hold.forces h.1).valid.1, ⟨hold.forces h.1, hold.forces h.2⟩, by simp⟩

theorem winningMoves?_sound (hold : known.Hold r.toRules) {moves} (h : known.winningMoves? machine p = some moves)
    (m) : m ∈ moves ↔ ¬r.game.over p ∧ r.game.legal p m ∧ r.game.Wins (r.game.turn p) (r.game.next p m) := by
  simp only [winningMoves?, Option.ite_none_right_eq_some, Option.some.injEq, Machine.statusAt_over] at h
  obtain ⟨decided, rfl⟩ := h
  by_cases o : r.game.over p <;> simp [o, Option.any_eq_true, and_assoc] at decided ⊢
  refine fun legal => ⟨hold.forces, fun wins => ?_⟩
  exact ((decided m legal).resolve_right fun h => wins.excludes (hold.forces h.2)).2

theorem solve_sound (hold : known.Hold r.toRules) {allMoves outcome winning}
    (h : known.solve machine p allMoves = some (outcome, winning)) :
    Fits r.fields p ∧ r.game.Solved p outcome winning := by
  obtain ⟨_, decided, h⟩ := Option.bind_eq_some_iff.1 h
  have ⟨fits, solved⟩ := outcome?_sound hold decided
  split at h <;> simp only [Option.map_eq_some_iff, Option.some.injEq, Prod.mk.injEq] at h
  · obtain ⟨moves, sorted, rfl, rfl⟩ := h
    exact ⟨fits, solved.1, fun _ e => Option.some.inj e ▸ winningMoves?_sound hold sorted⟩
  · exact h.1 ▸ h.2 ▸ ⟨fits, solved⟩

end Winproof.Theorems
