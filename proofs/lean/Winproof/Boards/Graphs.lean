import Winproof.Boards.Sites
/-! A board's graphs, as the specification numbers them. Their ends are joined just where a chain of
sites crosses the board. -/
namespace Winproof.Board

def dots (b : Board) (X : Player) : List Site :=
  match b with
  | bridgit _ =>
    (match X with | .first => b.sites | .second => b.sites.map fun (x, y) => (y, x)).filter
      fun s => X.along s % 2 = 1 ∧ X.other.along s % 2 = 0
  | _ => []

/-- The sites just off `X`'s two sides are the source and the target. -/
def vertex (b : Board) (X : Player) (cells dots : List Site) (s : Site) : Option Nat :=
  if b.OnGrid s then
    if s ∈ cells then some (cells.idxOf s)
    else if s ∈ dots then some (cells.length + 2 + dots.idxOf s) else none
  else if 0 ≤ X.other.along s ∧ X.other.along s < b.length X.other then
    if X.along s = -1 then some cells.length
    else if X.along s = b.length X then some (cells.length + 1) else none
  else none

/-- Neighbours have an edge if both are on the grid, or one is and the step is straight. -/
abbrev Linked (b : Board) (s t : Site) : Prop :=
  b.OnGrid s ∧ b.OnGrid t ∨ (b.OnGrid s ∨ b.OnGrid t) ∧ (s.1 = t.1 ∨ s.2 = t.2)

def framed (b : Board) : List Site :=
  (List.range (b.length .first + 2)).flatMap fun (x : Nat) =>
    (List.range (b.length .second + 2)).map fun (y : Nat) => ((x : Int) - 1, (y : Int) - 1)

def graph (b : Board) (X : Player) (corners : Bool) : Graph :=
  let cells := b.cells
  let dots := b.dots X
  { cells := cells.length
    vertices := cells.length + 2 + dots.length
    edges := b.framed.flatMap fun s => (b.vertex X cells dots s).toList.flatMap fun u =>
      (b.steps corners).filterMap fun d =>
        let t := (s.1 + d.1, s.2 + d.2)
        if b.Linked s t then (b.vertex X cells dots t).map (u, ·) else none }

variable {b : Board} {s t : Site} {X : Player} {u v : Nat} {corners : Bool}

theorem mem_dots : s ∈ b.dots X ↔ b.Dot X s := by
  obtain ⟨x, y⟩ := s
  cases b <;> cases X <;> simp [dots, Dot, mem_sites, onGrid_iff, length]
  grind

abbrev At (b : Board) (X : Player) (s : Site) (v : Nat) : Prop := b.vertex X b.cells (b.dots X) s = some v

theorem At.framed (h : b.At X s v) : s ∈ b.framed := by
  have : -1 ≤ s.1 ∧ s.1 ≤ b.length .first ∧ -1 ≤ s.2 ∧ s.2 ≤ b.length .second := by
    have := onGrid_iff (b := b) (s := s)
    cases X <;> simp only [At, vertex, Player.along, Player.other] at h <;> grind
  simp only [Board.framed, List.mem_flatMap, List.mem_map, List.mem_range]
  exact ⟨(s.1 + 1).toNat, by omega, (s.2 + 1).toNat, by omega, by ext <;> simp <;> omega⟩

theorem mem_edges : (u, v) ∈ (b.graph X corners).edges ↔
    ∃ s t, b.At X s u ∧ b.At X t v ∧ (t.1 - s.1, t.2 - s.2) ∈ b.steps corners ∧ b.Linked s t := by
  simp only [graph, List.mem_flatMap, Option.mem_toList, List.mem_filterMap,
    Option.ite_none_right_eq_some, Option.map_eq_some_iff, Prod.mk.injEq]
  constructor
  · rintro ⟨s, -, u, hu, d, step, linked, v, hv, rfl, rfl⟩
    exact ⟨s, _, hu, hv, by simpa [Int.add_comm s.1, Int.add_comm s.2] using step, linked⟩
  · rintro ⟨s, t, hu, hv, step, linked⟩
    have : (s.1 + (t.1 - s.1), s.2 + (t.2 - s.2)) = t := by ext <;> simp <;> omega
    exact ⟨s, hu.framed, u, hu, _, step, by simp only [this]; exact ⟨linked, v, hv, trivial, rfl⟩⟩

theorem edge_iff : (b.graph X corners).Edge u v ↔
    ∃ s t, b.At X s u ∧ b.At X t v ∧ b.Neighbours corners s t ∧ b.Linked s t := by
  have symm {s t} (h : b.Linked s t) : b.Linked t s := by grind
  simp only [Graph.Edge, mem_edges]
  constructor
  · rintro (⟨s, t, x, y, step, linked⟩ | ⟨s, t, x, y, step, linked⟩)
    · exact ⟨s, t, x, y, .inl step, linked⟩
    · exact ⟨t, s, y, x, .inr step, symm linked⟩
  · rintro ⟨s, t, x, y, step | step, linked⟩
    · exact .inl ⟨s, t, x, y, step, linked⟩
    · exact .inr ⟨t, s, y, x, step, symm linked⟩

theorem set_iff (distinct : b.cells.Nodup) (m : s ∈ b.cells) {set} :
    b.set set s ↔ set.testBit (b.cells.idxOf s) := by
  constructor
  · rintro ⟨i, is, h⟩
    obtain ⟨small, rfl⟩ := List.getElem?_eq_some_iff.1 is
    rwa [distinct.idxOf_getElem]
  · exact fun h => ⟨_, by rw [List.getElem?_eq_getElem (List.idxOf_lt_length_of_mem m), List.getElem_idxOf], h⟩

theorem At.inside (distinct : b.cells.Nodup) (h : b.At X s v) (on : b.OnGrid s) (set : Nat) :
    v ≠ b.cells.length ∧ v ≠ b.cells.length + 1 ∧
      (set.testBit v ∨ b.cells.length ≤ v ↔ b.Owns X (b.set set) s) := by
  simp only [At, vertex, on, if_true] at h
  split at h
  next m =>
    cases h
    have small := List.idxOf_lt_length_of_mem m
    have cell := mem_cells.1 m
    have : ¬b.Dot X s := by cases X <;> simp [cell.2]
    exact ⟨by omega, by omega, by simp [Owns, set_iff distinct m, cell, this, Nat.not_le.2 small]⟩
  next =>
    simp only [Option.ite_none_right_eq_some, Option.some.injEq, mem_dots] at h
    exact ⟨by omega, by omega, fun _ => .inr h.1, fun _ => .inr (by omega)⟩

theorem At.outside (h : b.At X s v) (off : ¬b.OnGrid s) :
    X.along s = -1 ∧ v = b.cells.length ∨ X.along s = b.length X ∧ v = b.cells.length + 1 := by
  simp only [At, vertex, off, if_false] at h; grind

theorem At.unique (h : b.At X s v) (h' : b.At X t v) (on : b.OnGrid s) (on' : b.OnGrid t) : s = t := by
  have same {l : List Site} (x : s ∈ l) (y : t ∈ l) (e : l.idxOf s = l.idxOf t) : s = t := by
    rw [← List.getElem_idxOf (List.idxOf_lt_length_of_mem x), ← List.getElem_idxOf (List.idxOf_lt_length_of_mem y)]
    simp only [e]
  simp only [At, vertex, on, on', if_true] at h h'
  have := @same b.cells
  have := @same (b.dots X)
  have := @List.idxOf_lt_length_of_mem _ s _ _ b.cells
  have := @List.idxOf_lt_length_of_mem _ t _ _ b.cells
  grind

theorem Owns.vertex {stones} (h : b.Owns X stones s) : ∃ v, b.At X s v := by
  have := h.imp (mem_cells.2 ·.1) mem_dots.2
  simp only [At, Board.vertex, h.onGrid, if_true]
  split
  · exact ⟨_, rfl⟩
  · exact ⟨_, if_pos (this.resolve_left ‹_›)⟩

theorem Neighbours.close (h : b.Neighbours corners s t) (X : Player) :
    X.along s ≤ X.along t + 1 ∧ X.along t ≤ X.along s + 1 := by
  cases b <;> cases corners <;> cases X <;> simp [Neighbours, steps, Player.along] at h ⊢ <;> omega

/-- A site on one of `X`'s sides has an edge to that side's end. -/
theorem edge_to_end (h : b.At X s v) (on : b.OnGrid s) (last : Bool)
    (side : X.along s = if last then (b.length X : Int) - 1 else 0) :
    (b.graph X corners).Edge v (b.cells.length + last.toNat) := by
  let d : Int := if last then 1 else -1
  let t : Site := match X with | .first => (s.1 + d, s.2) | .second => (s.1, s.2 + d)
  have bounds := onGrid_iff.1 on
  refine edge_iff.2 ⟨s, t, h, ?_, ?_, .inr ⟨.inl on, by cases X <;> simp [t]⟩⟩
  · have off : ¬b.OnGrid t := by
      cases X <;> cases last <;> simp [t, d, onGrid_iff, Player.along] at side ⊢ <;> omega
    simp only [At, vertex, off, if_false]
    cases X <;> cases last <;> simp [t, d, Player.along, Player.other] at side ⊢ <;> grind
  · cases b <;> cases corners <;> cases X <;> cases last <;> simp [Neighbours, steps, t, d] <;> omega

theorem connected_iff (distinct : b.cells.Nodup) {set} :
    (b.graph X corners).Connected set ↔ b.Crosses X (b.set set) corners := by
  let Reached (t) := ∃ s, X.along s = 0 ∧ b.Owns X (b.set set) s ∧
    Chain (b.Neighbours corners) (b.Owns X (b.set set)) s t
  constructor
  · have walk {v} (h : Chain (b.graph X corners).Edge (fun v => set.testBit v ∨ b.cells.length ≤ v) b.cells.length v) :
        b.Crosses X (b.set set) corners ∨ v = b.cells.length ∨ ∃ t, b.OnGrid t ∧ b.At X t v ∧ Reached t := by
      induction h with
      | start => simp
      | @extend u v _ edge owned ih =>
        refine ih.elim .inl fun ih => ?_
        obtain ⟨s, t, hu, hv, near, linked⟩ := edge_iff.1 edge
        have close := near.close X
        by_cases on : b.OnGrid s
        · obtain ⟨r, onR, hr, first, start, owns, chain⟩ := ih.resolve_left (hu.inside distinct on set).1
          obtain rfl := hu.unique hr on onR
          by_cases on' : b.OnGrid t
          · exact .inr (.inr ⟨t, on', hv, first, start, owns,
              chain.extend near ((hv.inside distinct on' set).2.2.1 owned)⟩)
          · rcases hv.outside on' with h | h
            · exact .inr (.inl h.2)
            · exact .inl ⟨first, s, start, by have := on X; omega, owns, chain⟩
        · have on' : b.OnGrid t := by grind
          have source : X.along s = -1 := by
            rcases ih with e | ⟨r, onR, hr, -⟩
            · have := hu.outside on; omega
            · have := hu.outside on; have := hr.inside distinct onR set; omega
          exact .inr (.inr ⟨t, on', hv, t, by have := on' X; omega,
            (hv.inside distinct on' set).2.2.1 owned, .start⟩)
    intro h
    rcases walk h with h | h | ⟨t, on, hv, -⟩
    · exact h
    · simp [graph] at h
    · exact ((hv.inside distinct on set).2.1 rfl).elim
  · rintro ⟨s, t, first, last, owns, chain⟩
    have walk {t} (h : Chain (b.Neighbours corners) (b.Owns X (b.set set)) s t) (v) (hv : b.At X t v) :
        Chain (b.graph X corners).Edge (fun v => set.testBit v ∨ b.cells.length ≤ v) b.cells.length v := by
      induction h generalizing v with
      | start =>
        exact Chain.start.extend (edge_to_end hv owns.onGrid false first).symm
          ((hv.inside distinct owns.onGrid set).2.2.2 owns)
      | extend h near owned ih =>
        obtain ⟨u, hu⟩ := (h.last owns).vertex
        exact (ih u hu).extend (edge_iff.2 ⟨_, _, hu, hv, near, .inl ⟨(h.last owns).onGrid, owned.onGrid⟩⟩)
          ((hv.inside distinct owned.onGrid set).2.2.2 owned)
    obtain ⟨v, hv⟩ := (chain.last owns).vertex
    exact (walk chain v hv).extend (edge_to_end hv (chain.last owns).onGrid true last) (.inr (Nat.le_succ _))

end Winproof.Board
