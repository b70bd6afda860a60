import Winproof.Boards.Doors
import Winproof.Boards.Sites
/-! On a full board of Hex or Bridg-It, of any size, one of the players has crossed. -/
namespace Winproof.Board

/-- The grid from `(1, 1)` to `(w, h)` is coloured. `A` holds blue sites, includes those of the first
column, and spreads through blue. `C` does the same for red, from the first row. Then one of them
gets across. The proof frames the grid with reached sites before it and unreached ones after it. -/
theorem spreads_across {w h : Nat} (wide : 0 < w) (tall : 0 < h) (B A C : Nat → Nat → Prop)
    (startA : ∀ y, 1 ≤ y → y ≤ h → B 1 y → A 1 y) (startC : ∀ x, 1 ≤ x → x ≤ w → ¬B x 1 → C x 1)
    (spread : ∀ x y x' y', 1 ≤ x → x ≤ w → 1 ≤ y → y ≤ h → 1 ≤ x' → x' ≤ w → 1 ≤ y' → y' ≤ h →
      x' = x + 1 ∧ y' = y ∨ x' = x ∧ y' = y + 1 ∨ x = x' + 1 ∧ y' = y + 1 →
      (B x y → B x' y' → (A x y ↔ A x' y')) ∧ (¬B x y → ¬B x' y' → (C x y ↔ C x' y')))
    (shortA : ∀ y, ¬A w y) (shortC : ∀ x, ¬C x h) : False := by
  classical
  let blue (x y : Nat) : Bool := decide (x = 0 ∨ 1 ≤ y ∧ y ≤ h ∧ (x = w + 1 ∨ B x y))
  let reached (x y : Nat) : Bool := decide (x = 0 ∨ y = 0 ∨ x ≤ w ∧ y ≤ h ∧ (B x y ∧ A x y ∨ ¬B x y ∧ C x y))
  have spreads (x y x' y') (inside : x ≤ w + 1 ∧ y ≤ h + 1 ∧ x' ≤ w + 1 ∧ y' ≤ h + 1)
      (near : x' = x + 1 ∧ y' = y ∨ x' = x ∧ y' = y + 1 ∨ x = x' + 1 ∧ y' = y + 1) :
      Doors.Spreads blue reached x y x' y' := by
    have := spread x y x' y'
    simp only [Doors.Spreads, blue, reached, decide_eq_decide]
    clear spread
    grind (splits := 40)
  have frame := Doors.frame (blue := blue) (reached := reached) (width := w + 1) (height := h + 1)
    (fun x _ y _ => spreads _ _ _ _ (by omega) (by omega)) (fun x _ y _ => spreads _ _ _ _ (by omega) (by omega))
    (fun x _ y _ => spreads _ _ _ _ (by omega) (by omega))
    (fun y _ => by simp [Doors.door, blue, reached, Nat.not_succ_le_self])
  rw [parity_congr (h := fun _ => false) (by simp [Doors.door, reached, Nat.not_succ_le_self]), parity_false,
    parity_congr (h := fun x => true && 0 == x) (fun x _ => by cases x <;> simp [Doors.door, blue, reached]),
    parity_single] at frame
  simp at frame

/-- The boards whose sites make triangles. In Bridg-It a dot stands in for each diagonal. -/
def Triangular : Board → Prop
  | square _ => False
  | _ => True

variable {b : Board}

theorem chain_of_step (triangular : b.Triangular) {X stones} {s t : Site} (hs : b.Owns X stones s)
    (ht : b.Owns X stones t) (near : (hex 0 0).Neighbours false s t) :
    Chain (b.Neighbours false) (b.Owns X stones) s t := by
  cases b with
  | square => cases triangular
  | hex => exact Chain.start.extend near ht
  | bridgit n =>
    by_cases straight : s.1 = t.1 ∨ s.2 = t.2
    · exact Chain.start.extend (by simp [Neighbours, steps] at near ⊢; omega) ht
    have corner (u : Site) (dot : (bridgit n).Dot X u) (is : u = (s.1, t.2) ∨ u = (t.1, s.2)) :
        Chain ((bridgit n).Neighbours false) ((bridgit n).Owns X stones) s t := by
      refine (Chain.start.extend (c := u) ?_ (.inr dot)).extend ?_ ht <;>
        rcases is with rfl | rfl <;> simp [Neighbours, steps] at near ⊢ <;> omega
    have on := onGrid_iff.1 hs.onGrid
    have on' := onGrid_iff.1 ht.onGrid
    have other {u} (h : (bridgit n).Owns X stones u) : ¬(X.other.along u % 2 = 1 ∧ X.along u % 2 = 0) := by
      have := h.onGrid
      cases X <;> simp_all [Owns, Cell, Dot, Player.other] <;> omega
    have : (bridgit n).Dot X (s.1, t.2) ∨ (bridgit n).Dot X (t.1, s.2) := by
      have x := other hs
      have y := other ht
      cases X <;> simp [Dot, onGrid_iff, Player.along, Player.other, Neighbours, steps, on, on'] at x y near ⊢ <;>
        omega
    exact this.elim (corner _ · (.inl rfl)) (corner _ · (.inr rfl))

theorem noDraw (triangular : b.Triangular) (nonempty : ∀ X, 0 < b.length X) (p : Stones)
    (full : b.game.over p) : b.Crosses .first p.first ∨ b.Crosses .second p.second := by
  let site (x y : Nat) : Site := ((x : Int) - 1, (y : Int) - 1)
  let Reached (X : Player) (stones) (t) :=
    ∃ s, X.along s = 0 ∧ b.Owns X stones s ∧ Chain (b.Neighbours false) (b.Owns X stones) s t
  have red {x y} (_ : 1 ≤ x) (_ : x ≤ b.length .first) (_ : 1 ≤ y) (_ : y ≤ b.length .second)
      (h : ¬b.Owns .first p.first (site x y)) : b.Owns .second p.second (site x y) := by
    have on : b.OnGrid (site x y) := by simp only [onGrid_iff, site]; omega
    have : ¬b.Free p (site x y) := full _
    simp only [Owns, Free, Cell] at *; grind
  have spreads {X stones s t} (near : (hex 0 0).Neighbours false s t) (hs : b.Owns X stones s)
      (ht : b.Owns X stones t) : Reached X stones s ↔ Reached X stones t :=
    ⟨fun ⟨u, x, y, chain⟩ => ⟨u, x, y, chain.trans (chain_of_step triangular hs ht near)⟩,
      fun ⟨u, x, y, chain⟩ => ⟨u, x, y, chain.trans (chain_of_step triangular ht hs near.symm)⟩⟩
  refine Classical.byContradiction fun neither => spreads_across (nonempty .first) (nonempty .second)
    (fun x y => b.Owns .first p.first (site x y)) (fun x y => Reached .first p.first (site x y))
    (fun x y => Reached .second p.second (site x y)) ?_ ?_ ?_ ?_ ?_
  · exact fun y _ _ owns => ⟨_, rfl, owns, .start⟩
  · exact fun x low high h => ⟨_, rfl, red low high (Nat.le_refl _) (nonempty _) h, .start⟩
  · intro x y x' y' a1 a2 a3 a4 b1 b2 b3 b4 step
    have near : (hex 0 0).Neighbours false (site x y) (site x' y') := by
      simp [Neighbours, steps, site]; omega
    exact ⟨spreads near, fun u v => spreads near (red a1 a2 a3 a4 u) (red b1 b2 b3 b4 v)⟩
  · exact fun y ⟨s, first, owns, chain⟩ => neither (.inl ⟨s, _, first, rfl, owns, chain⟩)
  · exact fun x ⟨s, first, owns, chain⟩ => neither (.inr ⟨s, _, first, rfl, owns, chain⟩)

end Winproof.Board
