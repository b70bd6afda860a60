import Winproof.Games.Chains
import Winproof.Games.Forcing
/-! The list of a board's cells is the set of its cells. -/
namespace Winproof.Board
variable {b : Board} {s t : Site} {X : Player}

theorem onGrid_iff : b.OnGrid s ↔
    0 ≤ s.1 ∧ s.1 < b.length .first ∧ 0 ≤ s.2 ∧ s.2 < b.length .second :=
  ⟨fun h => ⟨(h .first).1, (h .first).2, h .second⟩, fun h X => by cases X <;> simp [Player.along, h]⟩

instance : Decidable (b.OnGrid s) := decidable_of_iff _ onGrid_iff.symm

theorem mem_sites : s ∈ b.sites ↔ b.OnGrid s := by
  have upTo (n : Nat) (x : Int) : x ∈ (List.range n).map Int.ofNat ↔ 0 ≤ x ∧ x < n := by
    simp only [List.mem_map, List.mem_range]
    exact ⟨by rintro ⟨k, h, rfl⟩; simpa, fun h => ⟨x.toNat, by omega, by simp; omega⟩⟩
  obtain ⟨x, y⟩ := s
  rw [onGrid_iff]
  cases b <;> simp only [sites, List.mem_flatMap, List.mem_map (l := List.map _ _), upTo, length,
    Prod.mk.injEq] <;> clear upTo <;> grind

theorem mem_cells : s ∈ b.cells ↔ b.Cell s := by
  cases b <;> simp [cells, mem_sites, Cell, Dot, Player.along, Player.other]
  grind

theorem Owns.onGrid {stones} (h : b.Owns X stones s) : b.OnGrid s := h.elim (·.1.1) (·.2.1)

theorem Neighbours.symm {corners} (h : b.Neighbours corners s t) : b.Neighbours corners t s := Or.symm h

theorem Crosses.mono {stones more : Site → Prop} {corners} (h : b.Crosses X stones corners)
    (grows : ∀ s, b.Cell s → stones s → more s) : b.Crosses X more corners := by
  obtain ⟨s, t, first, last, owns, chain⟩ := h
  have owned (s) (h : b.Owns X stones s) : b.Owns X more s := h.imp (fun h => ⟨h.1, grows s h.1 h.2⟩) id
  exact ⟨s, t, first, last, owned s owns, chain.mono owned⟩

end Winproof.Board
