import Winproof.Games.Forcing
import Winproof.Terms.Substitute
/-! The rules at a symbolic position: a term for each field. -/
namespace Winproof
open Term

/-- Rules, with the terms that proofs need and that mean nothing in a claim. -/
structure Model extends Rules where
  /-- The rank, and a legal move. -/
  induction : Option (Term × Term)
  /-- None, or one for each player. -/
  scores : List Term
  /-- The count of moves, if the game gives one. -/
  count : Option Nat

def Rules.Sorted (r : Rules) : Prop :=
  (r.move :: r.fields).Nodup ∧ r.next.map Term.width = r.fields.map (·.width) ∧
    (r.won .first).width = 1 ∧ (r.won .second).width = 1 ∧ r.over.width = 1 ∧ r.legal.width = 1

instance (r : Rules) : Decidable r.Sorted := by unfold Rules.Sorted; infer_instance

def fits : @& List Variable → @& List Nat → Bool
  | v :: variables, n :: values => n >>> v.width == 0 && fits variables values
  | [], [] => true
  | _, _ => false

@[simp] theorem fits_iff {variables values} : fits variables values ↔ Fits variables values := by
  induction variables generalizing values <;> cases values <;>
    simp [fits, Fits, Nat.shiftRight_eq_div_pow, *]

theorem fits_eval {W env variables} {p : List Term} (h : p.map Term.width = variables.map (·.width)) :
    Fits variables (p.map (eval W env)) := by
  induction variables generalizing p <;> cases p <;> simp [Fits] at h ⊢
  next ih _ _ => exact ⟨h.1 ▸ eval_lt _, ih h.2⟩

theorem eval_assign {W variables values} (distinct : variables.Nodup) (h : Fits variables values) :
    (variables.map var).map (eval W (assign variables values)) = values := by
  induction variables generalizing values <;> cases values <;> simp [Fits] at h ⊢
  next v variables ih n values =>
    simp only [List.nodup_cons] at distinct
    refine ⟨by simp [assign, Nat.mod_eq_of_lt h.1], Eq.trans ?_ (ih distinct.2 h.2)⟩
    rw [List.map_map]
    exact List.map_congr_left fun u m => by simp [assign, show u ≠ v by grind]

namespace Rules
variable (r : Rules)

def here : List Term := r.fields.map var
def noMove : Term := const r.move.width 0
def IsPosition (p : List Term) : Prop := p.map Term.width = r.fields.map (·.width)
instance (p) : Decidable (r.IsPosition p) := by unfold IsPosition; infer_instance

def «at» (rule : Term) (p : List Term) (m := r.noMove) : Term :=
  rule.substitute false (r.move :: r.fields) (m :: p)

def after (p : List Term) (m : Term) : List Term :=
  (Dag.of r.next).substitute false (r.move :: r.fields) (m :: p)

def turnOf (X : Player) (p : List Term) : Term :=
  match X with
  | .first => r.at r.firstToMove p
  | .second => (r.at r.firstToMove p).not

variable {r} {env : Env} {p : List Term} {m : Term}

@[simp] theorem width_at {rule} : (r.at rule p m).width = rule.width := width_substitute
@[simp] theorem eval_noMove : r.noMove.eval r.world env = 0 := by simp [noMove]

@[simp] theorem eval_at {rule} : (r.at rule p m).eval r.world env =
    r.value rule (p.map (eval r.world env)) (m.eval r.world env) := eval_substitute

@[simp] theorem eval_after : (r.after p m).map (eval r.world env) =
    r.game.next (p.map (eval r.world env)) (m.eval r.world env) := Dag.eval_substitute _

theorem here_isPosition : r.IsPosition r.here := by simp [IsPosition, here]

theorem after_isPosition (sorted : r.Sorted) : r.IsPosition (r.after p m) :=
  (Dag.width_substitute _).trans sorted.2.1

theorem holds_valid (h : r.IsPosition p) :
    (r.at r.valid p).Holds r.world env ↔ r.game.valid (p.map (eval r.world env)) := by
  simp [Holds, game, fits_eval h]

@[simp] theorem holds_over :
    (r.at r.over p).Holds r.world env ↔ r.game.over (p.map (eval r.world env)) := by
  simp [Holds, game]

@[simp] theorem holds_won {X} :
    (r.at (r.won X) p).Holds r.world env ↔ r.game.won X (p.map (eval r.world env)) := by
  simp [Holds, game]

theorem holds_legal (h : m.width = r.move.width) : (r.at r.legal p m).Holds r.world env ↔
    r.game.legal (p.map (eval r.world env)) (m.eval r.world env) := by
  simp [Holds, game, ← h, eval_lt]

@[simp] theorem holds_turnOf {X} :
    (r.turnOf X p).Holds r.world env ↔ r.game.turn (p.map (eval r.world env)) = X := by
  cases X <;> simp only [turnOf, holds_not] <;> simp [Holds, game]

@[simp] theorem world_wins : r.world.wins = r.game.Wins := rfl

theorem width_won (sorted : r.Sorted) (X) : (r.won X).width = 1 := by
  cases X <;> simp [sorted.2.2]

/-- The fields and the move can take any values. -/
theorem exists_env (sorted : r.Sorted) {p m} (position : Fits r.fields p) (move : m < 2 ^ r.move.width) :
    ∃ env, r.here.map (eval r.world env) = p ∧ (var r.move).eval r.world env = m := by
  have := eval_assign (W := r.world) (values := m :: p) sorted.1 ⟨move, position⟩
  simp only [List.map_cons, List.cons.injEq] at this
  exact ⟨_, this.2, this.1⟩

end Rules
end Winproof
