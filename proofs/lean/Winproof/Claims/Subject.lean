import Winproof.Boards.Rules
/-! Claims about a board speak of its plain definition. Others speak of the rule terms. -/
namespace Winproof

structure Subject where
  model : Model
  board : Option Board
  sorted : model.Sorted
  same : ∀ b, board = some b → model = b.model ∧ b.cells.Nodup

namespace Subject

def ofTerms? (model : Model) : Option Subject :=
  if sorted : model.Sorted then some ⟨model, none, sorted, by simp⟩ else none

def ofBoard? (b : Board) : Option Subject :=
  let model := b.model
  if h : model.Sorted ∧ b.cells.Nodup then some ⟨model, b, h.1, by simp [model, h.2]⟩ else none

def theorem_ (s : Subject) (statement : Term) : Claim :=
  match s.board with
  | some b => .boardTheorem b statement
  | none => .rulesTheorem s.model.toRules statement

def solved (s : Subject) (p : List Nat) (outcome : Outcome) (winning : Option (List Nat)) : Claim :=
  match s.board with
  | some b => .boardSolved b (b.members (p.getD 0 0)) (b.members (p.getD 1 0))
      (if p.getD 2 0 = 1 then .first else .second) outcome (winning.map (·.map b.site))
  | none => .rulesSolved s.model.toRules p outcome winning

theorem theorem_holds {s : Subject} {statement : Term} (h : ∀ env, statement.Holds s.model.world env) :
    (s.theorem_ statement).Holds := by
  unfold theorem_
  split <;> rw [Claim.Holds]
  next b is => rwa [← Board.world_eq (s.same b is).2, ← (s.same b is).1]
  next => exact h

theorem solved_holds {s : Subject} {p outcome winning}
    (h : Fits s.model.fields p ∧ s.model.game.Solved p outcome winning) : (s.solved p outcome winning).Holds := by
  unfold solved
  split <;> rw [Claim.Holds]
  next b is =>
    rw [(s.same b is).1] at h
    rw [Board.mem_members, Board.mem_members]
    exact (Board.simulation (s.same b is).2).solved h.1 h.2
  next => exact h.2

end Subject
end Winproof
