import Winproof.Games.Forcing
/-! Two games that are the same up to the names of their positions and moves. -/
namespace Winproof

structure Simulation {P M Q N : Type} (G : Game P M) (H : Game Q N) (sound : P → Prop)
    (position : P → Q) (move : M → N) : Prop where
  valid : ∀ p, sound p → (G.valid p ↔ H.valid (position p))
  over : ∀ p, sound p → (G.over p ↔ H.over (position p))
  turn : ∀ p, sound p → G.turn p = H.turn (position p)
  won : ∀ p X, sound p → (G.won X p ↔ H.won X (position p))
  legal : ∀ p n, sound p → (H.legal (position p) n ↔ ∃ m, G.legal p m ∧ move m = n)
  next : ∀ p m, sound p → G.legal p m →
    sound (G.next p m) ∧ position (G.next p m) = H.next (position p) (move m)

namespace Simulation
variable {P M Q N : Type} {G : Game P M} {H : Game Q N} {sound position move} {p : P}

theorem achieves (same : Simulation G H sound position move) (X aim) (ok : sound p) :
    G.Achieves X aim p ↔ H.Achieves X aim (position p) := by
  have good (p) (ok : sound p) : aim.Good G X p ↔ aim.Good H X (position p) := by
    cases aim <;> simp [Aim.Good, same.won _ _ ok]
  constructor
  · intro h
    induction h with
    | ending v o g => exact .ending ((same.valid _ ok).1 v) ((same.over _ ok).1 o) ((good _ ok).1 g)
    | ownTurn m v o t l _ ih =>
      have ⟨ok', next⟩ := same.next _ m ok l
      exact .ownTurn (move m) ((same.valid _ ok).1 v) (mt (same.over _ ok).2 o) (same.turn _ ok ▸ t)
        ((same.legal _ _ ok).2 ⟨m, l, rfl⟩) (next ▸ ih ok')
    | otherTurn v o t e _ ih =>
      refine .otherTurn ((same.valid _ ok).1 v) (mt (same.over _ ok).2 o) (same.turn _ ok ▸ t)
        (e.elim fun m l => ⟨_, (same.legal _ _ ok).2 ⟨m, l, rfl⟩⟩) fun n legal => ?_
      obtain ⟨m, l, rfl⟩ := (same.legal _ _ ok).1 legal
      have ⟨ok', next⟩ := same.next _ m ok l
      exact next ▸ ih m l ok'
  · intro h
    generalize is : position p = q at h
    induction h generalizing p with subst is
    | ending v o g => exact .ending ((same.valid _ ok).2 v) ((same.over _ ok).2 o) ((good _ ok).2 g)
    | ownTurn n v o t legal _ ih =>
      obtain ⟨m, l, rfl⟩ := (same.legal _ _ ok).1 legal
      have ⟨ok', next⟩ := same.next _ m ok l
      exact .ownTurn m ((same.valid _ ok).2 v) (mt (same.over _ ok).1 o) (same.turn _ ok ▸ t) l (ih ok' next)
    | otherTurn v o t e _ ih =>
      refine .otherTurn ((same.valid _ ok).2 v) (mt (same.over _ ok).1 o) (same.turn _ ok ▸ t)
        (e.elim fun n l => ((same.legal _ _ ok).1 l).imp fun _ => And.left) fun m l => ?_
      have ⟨ok', next⟩ := same.next _ m ok l
      exact ih _ ((same.legal _ _ ok).2 ⟨m, l, rfl⟩) ok' next

theorem wins (same : Simulation G H sound position move) (X) (ok : sound p) :
    G.Wins X p ↔ H.Wins X (position p) := same.achieves X .win ok

theorem solved (same : Simulation G H sound position move) (ok : sound p) {outcome winning}
    (h : G.Solved p outcome winning) : H.Solved (position p) outcome (winning.map (·.map move)) := by
  refine ⟨?_, fun _ mapped n => ?_⟩
  · have := h.1
    cases outcome <;> simp only [← same.turn _ ok, ← same.wins _ ok] at this ⊢ <;> try exact this
    exact this.imp (same.achieves _ .notLose ok).1 (same.achieves _ .notLose ok).1
  obtain ⟨moves, is, rfl⟩ := Option.map_eq_some_iff.1 mapped
  simp only [List.mem_map, h.2 moves is, same.legal _ _ ok, ← same.over _ ok, ← same.turn _ ok]
  have after (m) (l : G.legal p m) (X) : G.Wins X (G.next p m) ↔ H.Wins X (H.next (position p) (move m)) := by
    rw [← (same.next p m ok l).2, same.wins _ (same.next p m ok l).1]
  grind

end Simulation
end Winproof
