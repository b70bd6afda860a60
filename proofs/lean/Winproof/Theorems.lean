import Std.Data.HashSet
import Winproof.Games.Rules
import Winproof.Verdict
/-! What the records of a certificate have proved so far. -/
namespace Winproof
open Term

/-- Claims state no scores, so the bounds on them are checked but have no part in the proof. -/
structure Objective where
  aim : Aim
  ownScore : Nat := 0
  otherScore : Nat := 65535

def Objective.implies (a b : Objective) : Bool :=
  a.aim.implies b.aim && b.ownScore ≤ a.ownScore && a.otherScore ≤ b.otherScore

inductive Theorem
  | formula (variables : List Variable) (statement : Term)
  | forces (X : Player) (objective : Objective) (positions : Std.HashSet (List Nat))
  | table (rules : HeapRules) (table : NimTable)

def Theorem.Holds (r : Rules) : Theorem → Prop
  | formula _ statement => ∀ env, statement.Holds r.world env
  | forces X objective positions => ∀ p ∈ positions, r.game.Achieves X objective.aim p
  | table rules t => t.Correct rules

abbrev Theorems := Array Theorem

namespace Theorems

def Hold (known : Theorems) (r : Rules) : Prop := ∀ t ∈ known, t.Holds r

def forces (known : Theorems) (X : Player) (objective : Objective) (p : List Nat) : Bool :=
  known.any fun
    | .forces Y achieved positions => Y = X && achieved.implies objective && positions.contains p
    | _ => false

/-- Whether a side lemma has been proved. -/
def have? (known : Theorems) (r : Rules) (wanted : Term) : Bool :=
  known.any fun
    | .formula variables statement => same statement wanted && variables = r.fields ++ [r.move]
    | _ => false

variable {known : Theorems} {r : Rules}

theorem Hold.push (hold : known.Hold r) {t : Theorem} (h : t.Holds r) : Hold (known.push t) r := by
  intro u m; rcases Array.mem_push.1 m with m | rfl
  · exact hold u m
  · exact h

theorem Hold.forces (hold : known.Hold r) {X objective p} (h : known.forces X objective p) :
    r.game.Achieves X objective.aim p := by
  obtain ⟨t, m, h⟩ := Array.any_eq_true'.1 h
  cases t <;> simp [Objective.implies] at h
  obtain ⟨⟨rfl, ⟨weaker, -⟩, -⟩, member⟩ := h
  exact (hold _ m p member).weaken weaker

theorem Hold.have? (hold : known.Hold r) {wanted} (h : known.have? r wanted) (env) :
    wanted.Holds r.world env := by
  obtain ⟨t, m, h⟩ := Array.any_eq_true'.1 h
  cases t <;> simp at h
  exact h.1 ▸ hold _ m env

end Theorems

def Rules.wellFormedTerm (r : Rules) (rank someMove : Term) : Term :=
  let p := r.here
  let m := var r.move
  let q := r.after p m
  (r.at r.valid p).imp <| (r.at r.over p).ite ((r.at (r.won .first) p).and (r.at (r.won .second) p)).not <|
    (r.at r.legal p (r.at someMove p)).and <|
      (r.at r.legal p m).imp ((r.at r.valid q).and ((r.at rank q).less (r.at rank p)))

def Theorems.wellFormed (known : Theorems) (r : Model) : Bool :=
  r.induction.any fun (rank, someMove) =>
    someMove.width = r.move.width && known.have? r.toRules (r.wellFormedTerm rank someMove)

theorem Theorems.Hold.wellFormed {known : Theorems} {r : Model} (hold : known.Hold r.toRules)
    (sorted : r.Sorted) (h : known.wellFormed r) : r.game.WellFormed := by
  simp only [Theorems.wellFormed, Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨rank, someMove⟩, -, width, proved⟩ := h
  have at' (p m) (v : r.game.valid p) (small : m < 2 ^ r.move.width) :
      (r.game.over p → ¬(r.game.won .first p ∧ r.game.won .second p)) ∧
      (¬r.game.over p → r.game.legal p (r.value someMove p) ∧ (r.game.legal p m →
        r.game.valid (r.game.next p m) ∧ r.value rank (r.game.next p m) < r.value rank p)) := by
    obtain ⟨env, position, move⟩ := Rules.exists_env sorted v.1 small
    have := hold.have? proved env
    simp only [Rules.wellFormedTerm, holds_imp, holds_ite, holds_not, holds_and, holds_less,
      Rules.holds_valid Rules.here_isPosition, Rules.holds_valid (Rules.after_isPosition sorted),
      Rules.holds_over, Rules.holds_won, Rules.holds_legal (m := var r.move) rfl,
      Rules.holds_legal (Rules.width_at.trans width), Rules.eval_at, Rules.eval_after,
      Rules.eval_noMove, position, move] at this
    exact this v
  refine ⟨fun p X v o => ?_, fun p v o => ⟨_, ((at' p 0 v (Nat.two_pow_pos _)).2 o).1⟩,
    (r.value rank ·), fun p m v o l => ((at' p m v l.1).2 o).2 l⟩
  have := (at' p 0 v (Nat.two_pow_pos _)).1 o
  cases X <;> simp only [Player.other] <;> grind

end Winproof
