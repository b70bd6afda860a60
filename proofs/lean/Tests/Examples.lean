import Winproof.Statement
/-! A win, a loss and a drawn board, proved from the statement file alone. They show that its
definitions can hold, and can fail. -/
namespace Winproof.Examples
open Board

theorem hex_cell {columns rows : Nat} {x y : Int} :
    (hex columns rows).Cell (x, y) ↔ 0 ≤ x ∧ x < rows ∧ 0 ≤ y ∧ y < columns := by
  simp only [Cell, Dot, reduceCtorEq, exists_false, false_and, not_false_eq_true, and_true]
  exact ⟨fun h => ⟨(h .first).1, (h .first).2, h .second⟩,
    fun h X => by cases X <;> simp [Player.along, length, h]⟩

/-- On two by two cells, b1 with either cell of the second row is a chain. -/
theorem bridge {stones : Site → Prop} {y : Int} (top : stones (0, 1)) (bottom : stones (1, y))
    (column : y = 0 ∨ y = 1) : (hex 2 2).Crosses .first stones :=
  ⟨(0, 1), (1, y), rfl, rfl, .inl ⟨by simp [hex_cell], top⟩,
    Chain.start.extend (by simp [Neighbours, steps]; omega) (.inl ⟨by simp [hex_cell]; omega, bottom⟩)⟩

/-- The first player wins Hex on two by two cells: b1, and then a cell of the second row. -/
theorem small_win : (hex 2 2).game.Wins .first .empty := by
  have free {p x y} : (hex 2 2).game.legal p (x, y) ↔
      (0 ≤ x ∧ x < 2 ∧ 0 ≤ y ∧ y < 2) ∧ ¬p.first (x, y) ∧ ¬p.second (x, y) := and_congr hex_cell .rfl
  have opening : (hex 2 2).game.legal .empty (0, 1) := by simp [free, Stones.empty]
  refine .ownTurn (0, 1) (fun _ => And.left) (· _ opening) rfl opening ?_
  have open' : (hex 2 2).game.legal ((hex 2 2).game.next .empty (0, 1)) (0, 0) := by
    rw [free]; simp [game, Stones.empty]
  refine .otherTurn (fun _ => And.right) (· _ open') nofun ⟨_, open'⟩ fun (x, y) reply => ?_
  simp only [free] at reply
  simp only [game, Stones.empty, false_or, Prod.mk.injEq] at reply
  obtain ⟨z, column, spare⟩ : ∃ z : Int, (z = 0 ∨ z = 1) ∧ ¬(x = 1 ∧ y = z) := ⟨1 - y, by omega⟩
  have answer : (hex 2 2).game.legal ⟨fun s => False ∨ s = (0, 1), fun s => False ∨ s = (x, y), .first⟩ (1, z) := by
    simp [free]; omega
  refine .ownTurn (1, z) (by simp [game, Stones.empty]; omega) (· _ answer) rfl answer ?_
  have last : (hex 2 2).game.legal ⟨fun s => (False ∨ s = (0, 1)) ∨ s = (1, z), fun s => False ∨ s = (x, y), .second⟩
      (1 - x, if x = 0 then 1 - z else 0) := by
    simp [free]; omega
  refine .otherTurn (by simp [game, Stones.empty]; omega) (· _ last) nofun ⟨_, last⟩ fun (u, v) final => ?_
  simp only [free] at final
  simp only [game, Stones.empty, false_or, Prod.mk.injEq] at final
  have crosses := bridge (stones := fun s => (False ∨ s = (0, 1)) ∨ s = (1, z)) (by simp) (.inr rfl) column
  exact .ending (by simp [game, Stones.empty]; omega) (by simp [game, Stones.empty, Free, hex_cell]; omega)
    ⟨crosses, (· crosses)⟩

/-- The first player loses Hex on one column of two cells, since the reply takes the other. -/
theorem small_loss : (hex 1 2).game.Wins .second .empty := by
  have free {p x y} : (hex 1 2).game.legal p (x, y) ↔
      (0 ≤ x ∧ x < 2 ∧ 0 ≤ y ∧ y < 1) ∧ ¬p.first (x, y) ∧ ¬p.second (x, y) := and_congr hex_cell .rfl
  have top : (hex 1 2).game.legal .empty (0, 0) := by simp [free, Stones.empty]
  refine .otherTurn (fun _ => And.left) (· _ top) nofun ⟨_, top⟩ fun (x, y) opening => ?_
  have opening := (free.1 opening).1
  have reply : (hex 1 2).game.legal ((hex 1 2).game.next .empty (x, y)) (1 - x, 0) := by
    rw [free]; simp [game, Stones.empty]; omega
  refine .ownTurn _ (fun _ => And.right) (· _ reply) rfl reply ?_
  have short : ¬(hex 1 2).Crosses .first fun s => False ∨ s = (x, y) := by
    rintro ⟨s, t, first, last, owns, chain⟩
    have owns' : (hex 1 2).Owns .first (fun s => False ∨ s = (x, y)) t := by cases chain <;> assumption
    simp [Owns, Dot] at owns owns'
    simp [owns.2, owns'.2, Player.along, length] at first last; omega
  exact .ending (by simp [game, Stones.empty]; omega) (by simp [game, Stones.empty, Free, hex_cell]; omega)
    ⟨short, short⟩

/-- With four neighbours a chequered board has no chain, so `Handout` is not true of every board. -/
theorem square_draws : ¬Handout (square 2) := fun handout => by
  have stuck {X parity} (h : (square 2).Crosses X fun s => (s.1 + s.2) % 2 = parity) : False := by
    obtain ⟨s, t, first, last, owns, chain⟩ := h
    have : t = s := by
      clear last
      induction chain with
      | start => rfl
      | extend _ near owned ih => subst ih; simp [Owns, Dot, Neighbours, steps] at owns owned near; omega
    simp [this, first, length] at last
  refine (handout.noDraw ⟨fun s => (s.1 + s.2) % 2 = 0, fun s => (s.1 + s.2) % 2 = 1, .first⟩ ?_).elim stuck stuck
  intro s ⟨_, even, odd⟩; simp only at even odd; omega

end Winproof.Examples
