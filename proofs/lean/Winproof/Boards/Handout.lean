import Winproof.Boards.NoDraw
import Winproof.Zones.Safe
/-! Determinacy, monotonicity and strategy stealing, for boards of every size. -/
namespace Winproof.Board
variable {b : Board} {p : Stones}

theorem next_valid {m} (v : b.game.valid p) (free : b.Free p m) : b.game.valid (b.game.next p m) := by
  obtain ⟨first, second, turn⟩ := p
  cases turn <;> simp only [game, Free] at * <;> grind

theorem free_next {m s} : b.Free (b.game.next p m) s ↔ b.Free p s ∧ s ≠ m := by
  obtain ⟨first, second, turn⟩ := p
  cases turn <;> simp only [game, Free] <;> grind

theorem exists_free (o : ¬b.game.over p) : ∃ m, b.Free p m := Classical.not_forall_not.1 o

open Classical in
theorem wellFormed (b : Board) : b.game.WellFormed where
  oneWinner p X _ _ := by cases X <;> simp [game, Player.other]
  canMove _ _ := exists_free
  progress := ⟨fun p => b.sites.countP (b.Free p ·), fun p m v _ (free : b.Free p m) =>
    ⟨next_valid v free, countP_lt (a := m) (by simp +contextual [free_next]) (mem_sites.2 free.1.1)
      (by simp [free_next, free])⟩⟩

theorem determinacy (v : b.game.valid p) : b.game.Wins .first p ↔ ¬b.game.Wins .second p :=
  ⟨fun h h' => h.excludes h'.avoidsLoss, fun h =>
    (b.wellFormed.determined (X := .first) v h).mono fun _ _ _ good => ⟨Classical.not_not.1 good, good⟩⟩

/-- The step that the printed proof of monotonicity skips: extra stones may fill the board. -/
theorem room_for_a_path (h : b.game.Wins .first p) : b.Crosses .first (¬p.second ·) := by
  have grows {p : Stones} {m s} (h : ¬(b.game.next p m).second s) : ¬p.second s := by
    obtain ⟨first, second, turn⟩ := p
    cases turn <;> simp_all [game]
  induction h with
  | ending v _ good => exact Crosses.mono good.1 fun s _ first second => v s ⟨first, second⟩
  | ownTurn _ _ _ _ _ _ ih => exact ih.mono fun _ _ => grows
  | otherTurn _ _ _ e _ ih => exact e.elim fun m l => (ih m l).mono fun _ _ => grows

theorem monotonicity (h : b.game.Wins .first p) (more : Site → Prop) (grows : ∀ s, p.first s → more s)
    (v : ∀ s, ¬(more s ∧ p.second s)) : b.game.Wins .first { p with first := more } := by
  have filled {p : Stones} {more} (h : b.game.Wins .first p) (v : ∀ s, ¬(more s ∧ p.second s))
      (o : b.game.over { p with first := more }) : b.game.Wins .first { p with first := more } := by
    have : b.Crosses .first more := (room_for_a_path h).mono fun s cell free =>
      Classical.not_not.1 fun h => o s ⟨cell, h, free⟩
    exact .ending v o ⟨this, (· this)⟩
  induction h generalizing more with
  | ending v' o good =>
    exact filled (.ending v' o good) v fun s free => o s ⟨free.1, mt (grows s) free.2.1, free.2.2⟩
  | @ownTurn p m v' o' t l f ih =>
    by_cases o : b.game.over { p with first := more }
    · exact filled (.ownTurn m v' o' t l f) v o
    obtain ⟨first, second, turn⟩ := p
    obtain rfl : turn = .first := t
    -- If the planned cell is among the extra stones, any free cell will do.
    obtain ⟨k, free, has⟩ : ∃ k, b.Free ⟨more, second, .first⟩ k ∧ (more m ∨ m = k) := by
      by_cases more m
      · exact (exists_free o).imp fun _ free => ⟨free, .inl ‹_›⟩
      · exact ⟨m, ⟨l.1, ‹_›, l.2.2⟩, .inr rfl⟩
    exact .ownTurn k v o rfl free (ih (fun s => more s ∨ s = k) (by simp only [game]; grind)
      (next_valid (b := b) (p := ⟨more, second, .first⟩) v free))
  | @otherTurn p v' o' t e f ih =>
    by_cases o : b.game.over { p with first := more }
    · exact filled (.otherTurn v' o' t e f) v o
    obtain ⟨first, second, turn⟩ := p
    obtain rfl : turn = .second := Player.ne_iff.1 t
    exact .otherTurn v o t (exists_free o) fun m free =>
      ih m ⟨free.1, mt (grows m) free.2.1, free.2.2⟩ more grows
        (next_valid (b := b) (p := ⟨more, second, .second⟩) v free)

/-- Reflects the board in its diagonal, and exchanges the players. -/
def mirror (p : Stones) : Stones := ⟨(p.second ·.swap), (p.first ·.swap), p.turn.other⟩

section symmetric
variable (square : b.length .first = b.length .second)
include square

theorem dot_swap {X s} : b.Dot X s.swap ↔ b.Dot X.other s := by
  cases X <;> simp [Dot, onGrid_iff, square, Player.along, Player.other] <;> grind

theorem cell_swap {s} : b.Cell s.swap ↔ b.Cell s := by
  simp [Cell, dot_swap square, onGrid_iff, square, Player.other]; grind

theorem free_swap {s} : b.Free (mirror p) s.swap ↔ b.Free p s := by
  simp [Free, mirror, cell_swap square]; grind

theorem crosses_swap {stones} (h : b.Crosses .second stones) : b.Crosses .first (stones ·.swap) := by
  obtain ⟨s, t, first, last, owns, chain⟩ := h
  have owned {s} (h : b.Owns .second stones s) : b.Owns .first (stones ·.swap) s.swap := by
    simpa [Owns, cell_swap square, dot_swap square, Player.other] using h
  refine ⟨s.swap, t.swap, first, square ▸ last, owned owns, ?_⟩
  clear last
  induction chain with
  | start => exact .start
  | extend _ near h ih =>
    exact ih.extend (by cases b <;> simp [Neighbours, steps] at near ⊢ <;> omega) (owned h)

/-- The rules favour the second player, who need not cross. It takes `noDraw` to make them fair. -/
theorem symmetry (noDraw : ∀ p, b.game.over p → b.Crosses .first p.first ∨ b.Crosses .second p.second)
    (h : b.game.Wins .second p) : b.game.Wins .first (mirror p) := by
  have valid {p} (v : b.game.valid p) : b.game.valid (mirror p) := fun s both => v s.swap both.symm
  have over {p} : b.game.over (mirror p) ↔ b.game.over p :=
    ⟨fun o s free => o _ ((free_swap square).2 free), fun o s free => o s.swap ((free_swap square).1 free)⟩
  have next {p m} : b.game.next (mirror p) m.swap = mirror (b.game.next p m) := by
    obtain ⟨first, second, turn⟩ := p
    cases turn <;> simp [game, mirror, Player.other, Prod.ext_iff, and_comm]
  induction h with
  | ending v o good =>
    have := crosses_swap square ((noDraw _ o).resolve_left good.1)
    exact .ending (valid v) (over.2 o) ⟨this, (· this)⟩
  | ownTurn m v o t l _ ih =>
    exact .ownTurn m.swap (valid v) (mt over.1 o) (congrArg Player.other t) ((free_swap square).2 l) (next ▸ ih)
  | otherTurn v o t _ _ ih =>
    refine .otherTurn (valid v) (mt over.1 o) (fun e => t ((Player.other_other _).symm.trans (congrArg Player.other e)))
      (exists_free (mt over.1 o)) fun m l => ?_
    have := ih m.swap ((free_swap square).1 l)
    rwa [← next] at this

theorem handout (triangular : b.Triangular) (nonempty : ∀ X, 0 < b.length X) : Handout b where
  determinacy _ := determinacy
  monotonicity _ more grows v h := monotonicity h more grows v
  noDraw := noDraw triangular nonempty
  firstPlayerWins := by
    have v : b.game.valid .empty := fun _ => And.left
    refine Classical.byContradiction fun loses => loses ?_
    have second := Classical.not_not.1 (mt (determinacy v).2 loses)
    have stolen := symmetry square (noDraw triangular nonempty) second
    have corner : b.Free .empty (0, 0) :=
      ⟨⟨by simp [onGrid_iff, nonempty], by simp [Dot, Player.along]⟩, id, id⟩
    exact .ownTurn (0, 0) v (· _ corner) rfl corner
      (monotonicity stolen _ (fun _ => False.elim) fun _ => And.right)

end symmetric
end Winproof.Board
