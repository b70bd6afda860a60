import Winproof.Statement
/-! Forcing in any game, and the minimax recursion in one that is well formed. -/
namespace Winproof

@[simp] theorem Player.other_other (X : Player) : X.other.other = X := by cases X <;> rfl
@[simp] theorem Player.other_ne (X : Player) : X.other ≠ X := by cases X <;> decide
@[simp] theorem Player.ne_other (X : Player) : X ≠ X.other := by cases X <;> decide
theorem Player.ne_iff {X Y : Player} : X ≠ Y ↔ X = Y.other := by cases X <;> cases Y <;> decide

namespace Game
variable {P M : Type} {G : Game P M} {X : Player} {good good' : P → Prop} {p : P}

theorem Forces.valid (h : G.Forces X good p) : G.valid p := by cases h <;> assumption

theorem Forces.mono (h : G.Forces X good p) (weaker : ∀ q, G.valid q → G.over q → good q → good' q) :
    G.Forces X good' p := by
  induction h with
  | ending v o g => exact .ending v o (weaker _ v o g)
  | ownTurn m v o t l _ ih => exact .ownTurn m v o t l ih
  | otherTurn v o t e _ ih => exact .otherTurn v o t e ih

theorem Wins.avoidsLoss (h : G.Wins X p) : G.AvoidsLoss X p := Forces.mono h fun _ _ _ g => g.2

/-- Two strategies played against each other reach an ending that is good for both. -/
theorem Forces.meet (h : G.Forces X good p) (h' : G.Forces X.other good' p) :
    ∃ q, good q ∧ good' q := by
  induction h with
  | ending v o g => cases h' <;> first | contradiction | exact ⟨_, g, ‹_›⟩
  | ownTurn m v o t l _ ih =>
    cases h' with
    | ending => contradiction
    | ownTurn _ _ _ t' => simp [t] at t'
    | otherTurn _ _ _ _ all => exact ih (all m l)
  | otherTurn v o t e _ ih =>
    cases h' with
    | ending => contradiction
    | ownTurn m _ _ _ l f => exact ih m l f
    | otherTurn _ _ t' => exact absurd (Player.ne_iff.1 t) t'

theorem Wins.excludes (h : G.Wins X p) : ¬G.AvoidsLoss X.other p := fun h' => by
  obtain ⟨q, a, b⟩ := Forces.meet h h'
  simp at b
  exact b a.1

theorem forces_over (v : G.valid p) (o : G.over p) : G.Forces X good p ↔ good p :=
  ⟨fun h => by cases h <;> trivial, .ending v o⟩

theorem forces_own (v : G.valid p) (o : ¬G.over p) (t : G.turn p = X) :
    G.Forces X good p ↔ ∃ m, G.legal p m ∧ G.Forces X good (G.next p m) :=
  ⟨fun h => by cases h <;> first | contradiction | exact ⟨_, ‹_›, ‹_›⟩,
    fun ⟨m, l, f⟩ => .ownTurn m v o t l f⟩

theorem forces_other (v : G.valid p) (o : ¬G.over p) (t : G.turn p ≠ X) (e : ∃ m, G.legal p m) :
    G.Forces X good p ↔ ∀ m, G.legal p m → G.Forces X good (G.next p m) :=
  ⟨fun h => by cases h <;> first | contradiction | assumption, .otherTurn v o t e⟩

/-- Play stays valid, never sticks, and ends with one winner at most. -/
structure WellFormed (G : Game P M) : Prop where
  oneWinner : ∀ p X, G.valid p → G.over p → G.won X p → ¬G.won X.other p
  canMove : ∀ p, G.valid p → ¬G.over p → ∃ m, G.legal p m
  progress : ∃ rank : P → Nat, ∀ p m, G.valid p → ¬G.over p → G.legal p m →
    G.valid (G.next p m) ∧ rank (G.next p m) < rank p

theorem WellFormed.induction (wf : G.WellFormed) {motive : P → Prop}
    (step : ∀ p, G.valid p →
      (∀ m, ¬G.over p → G.legal p m → G.valid (G.next p m) ∧ motive (G.next p m)) → motive p)
    (p : P) (v : G.valid p) : motive p := by
  obtain ⟨rank, progress⟩ := wf.progress
  induction h : rank p using Nat.strongRecOn generalizing p with
  | _ n ih =>
    refine step p v fun m o l => ?_
    have ⟨v', less⟩ := progress p m v o l
    exact ⟨v', ih _ (h ▸ less) _ v' rfl⟩

/-- Zermelo's theorem. -/
theorem WellFormed.determined (wf : G.WellFormed) (v : G.valid p) (h : ¬G.Wins X.other p) :
    G.AvoidsLoss X p := by
  refine wf.induction (motive := fun p => ¬G.Wins X.other p → G.AvoidsLoss X p) ?_ p v h
  intro p v ih h
  by_cases o : G.over p
  · exact .ending v o fun w => h (.ending v o ⟨w, wf.oneWinner p _ v o w⟩)
  have e := wf.canMove p v o
  by_cases t : G.turn p = X
  · rw [Wins, forces_other v o (by simp [t]) e] at h
    simp only [Classical.not_forall] at h
    obtain ⟨m, l, h⟩ := h
    exact .ownTurn m v o t l ((ih m o l).2 h)
  · exact .otherTurn v o t e fun m l =>
      (ih m o l).2 fun w => h (.ownTurn m v o (Player.ne_iff.1 t) l w)

/-- An unfinished position has a best move, after which the winner is the same. -/
theorem WellFormed.bestMove (wf : G.WellFormed) (X : Player) (v : G.valid p) (o : ¬G.over p) :
    ∃ m, G.legal p m ∧ (G.Wins X p ↔ G.Wins X (G.next p m)) := by
  have e := wf.canMove p v o
  unfold Wins
  by_cases t : G.turn p = X
  · rw [forces_own v o t]; grind
  · rw [forces_other v o t e]; grind

end Game

/-- What a strategy achieves, apart from scores. -/
inductive Aim | finish | notLose | win
  deriving DecidableEq

def Aim.Good {P M : Type} (G : Game P M) (X : Player) : Aim → P → Prop
  | .finish => fun _ => True
  | .notLose => fun p => ¬G.won X.other p
  | .win => fun p => G.won X p ∧ ¬G.won X.other p

def Game.Achieves {P M : Type} (G : Game P M) (X : Player) (aim : Aim) : P → Prop :=
  G.Forces X (aim.Good G X)

def Aim.implies : Aim → Aim → Bool
  | _, .finish | .win, _ | .notLose, .notLose => true
  | _, _ => false

theorem Game.Achieves.weaken {P M : Type} {G : Game P M} {X a b p} (h : G.Achieves X a p)
    (weaker : a.implies b) : G.Achieves X b p :=
  Forces.mono h fun _ _ _ g => by cases a <;> cases b <;> simp_all [Aim.implies, Aim.Good]

end Winproof
