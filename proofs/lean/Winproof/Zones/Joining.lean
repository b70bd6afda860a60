import Winproof.Games.Chains
import Winproof.Terms.Basic
import Winproof.Zones.Safe
/-! Sets of cells that join two vertices, and dead cells. A set is the binary digits of a number. -/
namespace Winproof

def cellsOf (set : Nat) : Cells := fun v => set.testBit v

@[inline] def minus (a b : Nat) : Nat := a ^^^ (a &&& b)

@[simp] theorem testBit_minus {a b i} : (minus a b).testBit i = (a.testBit i && !b.testBit i) := by
  simp [minus]; cases a.testBit i <;> simp

/-- The place of a set's lowest member, by counting the zeros below it. No proof relies on this. -/
@[inline] def someMember (set : Nat) : Nat :=
  let word : UInt64 := .ofNat set
  if word = 0 then set.log2 else
    let x : UInt64 := UInt64.land (word - 1) word.complement
    let x : UInt64 := x - UInt64.land (x >>> 1) 0x5555555555555555
    let x : UInt64 := UInt64.land x 0x3333333333333333 + UInt64.land (x >>> 2) 0x3333333333333333
    UInt64.toNat ((((x + (x >>> 4)) &&& 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >>> 56)

namespace Graph
variable {g : Graph} {S T : Cells} {x y z : Nat}

/-- A path leads from `x` to `y` through `S` and the fixed vertices. -/
def Joins (g : Graph) (S : Cells) (x y : Nat) : Prop :=
  Chain g.Edge (fun v => S v ∨ g.cells ≤ v ∨ v = x ∨ v = y) x y

def Adjacent (g : Graph) : Nat → Nat → Prop := g.Joins fun _ => False

theorem Joins.mono (h : g.Joins S x y) (more : ∀ v, S v → T v ∨ v = x ∨ v = y) : g.Joins T x y :=
  Chain.mono h (by grind)

theorem Joins.symm (h : g.Joins S x y) : g.Joins S y x :=
  (h.reverse Edge.symm (by simp)).mono (by grind)

theorem Joins.trans (h : g.Joins S x y) (h' : g.Joins S y z) (via : S y ∨ g.cells ≤ y ∨ y = x) :
    g.Joins S x z :=
  (Chain.mono h (by grind)).trans (Chain.mono h' (by grind))

/-- The cells and ends that are adjacent to `u`. -/
def row (g : Graph) (u : Nat) : Nat :=
  let fixed := g.reach (g.cells ≤ ·) u
  g.arcs.foldl (fun row (a, b) => if fixed.testBit a then row ||| bit b else row) (bit u) % bit (g.cells + 2)

theorem testBit_row {u v} : (g.row u).testBit v ↔ v < g.cells + 2 ∧ g.Adjacent u v := by
  have fold (fixed : Nat) (arcs : List (Nat × Nat)) (start : Nat) :
      (arcs.foldl (fun row (a, b) => if fixed.testBit a then row ||| bit b else row) start).testBit v ↔
        start.testBit v ∨ ∃ a, (a, v) ∈ arcs ∧ fixed.testBit a := by
    induction arcs generalizing start with
    | nil => simp
    | cons e rest ih =>
      rw [List.foldl_cons, ih]
      obtain ⟨a, b⟩ := e
      by_cases h : fixed.testBit a <;> simp [h, Nat.testBit_two_pow, or_and_right, exists_or, and_assoc]
      grind
  rw [row, bit_eq (_ + 2), Nat.testBit_mod_two_pow, Bool.and_eq_true, fold]
  simp only [decide_eq_true_eq, bit_eq, Nat.testBit_two_pow, mem_arcs, testBit_reach]
  refine and_congr_right fun _ => ⟨?_, fun h => ?_⟩
  · rintro (rfl | ⟨a, edge, h⟩)
    · exact .start
    · exact Chain.extend (h.mono (by grind)) edge (by simp)
  · have walk {c} (h : Chain g.Edge (fun w => False ∨ g.cells ≤ w ∨ w = u ∨ w = v) u c) :
        (c = u ∨ c ≠ v) ∧ Chain g.Edge (g.cells ≤ ·) u c ∨ ∃ a, g.Edge a v ∧ Chain g.Edge (g.cells ≤ ·) u a := by
      induction h with
      | start => exact .inl ⟨.inl rfl, .start⟩
      | @extend b c _ edge ok ih =>
        refine ih.elim (fun ⟨_, ih⟩ => ?_) .inr
        by_cases last : c = v
        · exact .inr ⟨b, last ▸ edge, ih⟩
        by_cases first : c = u
        · exact .inl ⟨.inl first, first ▸ .start⟩
        · exact .inl ⟨.inr last, ih.extend edge (by simpa [last, first] using ok)⟩
    exact (walk h).imp (by grind) id

/-- A path through `d` can take the detour between two of its neighbours. -/
theorem Joins.avoid {d} (cell : d < g.cells) (h : g.Joins S x y)
    (detour : ∀ a b, (S a ∨ a = x ∨ a = y) → (S b ∨ b = x ∨ b = y) → a ≠ d → b ≠ d →
      g.Adjacent d a → g.Adjacent d b → g.Joins (((S.remove d).add x).add y) a b) :
    g.Joins (S.remove d) x y := by
  by_cases isEnd : d = x ∨ d = y
  · exact h.mono (by grind [Cells.remove])
  let T := ((S.remove d).add x).add y
  let fixed := Chain g.Edge (g.cells ≤ ·)
  -- `a` is the last vertex so far that is neither `d` nor merely fixed.
  let Good (a) := (S a ∨ a = x ∨ a = y) ∧ a ≠ d ∧ g.Joins T x a
  have adjacent {a b} (h : fixed a b) : g.Adjacent a b := Chain.mono h (by grind)
  have step {a b c} (h : fixed a b) (edge : g.Edge b c) : g.Adjacent a c :=
    Chain.extend (h.mono (by grind)) edge (by simp)
  have onward {a c} (good : Good a) (member : (S c ∨ c = x ∨ c = y) ∧ c ≠ d)
      (near : g.Adjacent a c ∨ g.Adjacent d a ∧ g.Adjacent d c) : Good c := by
    refine ⟨member.1, member.2, good.2.2.trans ?_ (by grind [Cells.add, Cells.remove])⟩
    exact near.elim (Joins.mono · (by simp)) fun near =>
      detour a c good.1 member.1 good.2.1 member.2 near.1 near.2
  have walk {c} (h : Chain g.Edge (fun v => S v ∨ g.cells ≤ v ∨ v = x ∨ v = y) x c) :
      ∃ a, Good a ∧ (fixed a c ∨ g.Adjacent d a ∧ fixed d c) := by
    induction h with
    | start => exact ⟨x, ⟨by simp, by grind, .start⟩, .inl .start⟩
    | @extend b c _ edge ok ih =>
      obtain ⟨a, good, way⟩ := ih
      by_cases isFixed : g.cells ≤ c
      · exact ⟨a, good, way.imp (·.extend edge isFixed) (·.imp id (·.extend edge isFixed))⟩
      by_cases isDead : c = d
      · subst isDead
        exact ⟨a, good, .inr ⟨way.elim (Joins.symm <| step · edge) (·.1), .start⟩⟩
      · exact ⟨c, onward good (by grind) (way.imp (step · edge) (·.imp id (step · edge))), .inl .start⟩
  obtain ⟨a, good, way⟩ := walk h
  exact (onward good (by grind) (way.imp adjacent (·.imp id adjacent))).2.2.mono (by grind [Cells.add])

end Graph

/-- The rows of a graph's cells and ends. -/
structure Adjacency (g : Graph) where
  rows : Array Nat
  correct : ∀ u v, (rows.getD u 0).testBit v ↔ u < g.cells + 2 ∧ v < g.cells + 2 ∧ g.Adjacent u v

def Adjacency.of (g : Graph) : Adjacency g :=
  ⟨(Array.range (g.cells + 2)).map g.row, fun u v => by
    by_cases h : u < g.cells + 2 <;> simp [h, Graph.testBit_row]⟩

namespace Adjacency
variable {g : Graph} (table : Adjacency g)

/-- Floods until `wanted` is reached. `unused` holds the cells that may still be passed through. -/
def spread (rows : @& Array Nat) (wanted : Nat) : (fuel reached unused : Nat) → Bool
  | 0, _, _ => false
  | fuel + 1, reached, unused =>
    if minus wanted reached = 0 then true else
      let v := someMember (reached &&& unused)
      (reached &&& unused).testBit v && spread rows wanted fuel (reached ||| rows.getD v 0) (minus unused (bit v))

@[inline] def joinsAll (through start wanted : Nat) : Bool :=
  spread table.rows wanted (g.cells + 4) (table.rows.getD start 0) through

theorem joinsAll_sound {table : Adjacency g} {through start wanted} (h : table.joinsAll through start wanted) :
    ∀ v, wanted.testBit v → g.Joins (cellsOf through) start v := by
  have spreads (fuel reached unused) (h : spread table.rows wanted fuel reached unused)
      (joined : ∀ v, reached.testBit v → g.Joins (cellsOf through) start v)
      (owned : ∀ v, unused.testBit v → through.testBit v) (v) (m : wanted.testBit v) :
      g.Joins (cellsOf through) start v := by
    induction fuel generalizing reached unused with
    | zero => simp [spread] at h
    | succ fuel ih =>
      simp only [spread] at h
      split at h
      next done => exact joined v (by simpa [m] using eq_zero_iff_testBit.1 done v)
      next =>
        simp only [Bool.and_eq_true, Nat.testBit_and] at h
        refine ih _ _ h.2 (fun w m => ?_) (by simp +contextual [owned])
        rw [Nat.testBit_or, Bool.or_eq_true, table.correct] at m
        exact m.elim (joined w) fun m =>
          (joined _ h.1.1).trans (Graph.Joins.mono m.2.2 (by simp)) (.inl (owned _ h.1.2))
  exact spreads _ _ _ h (fun v m => Graph.Joins.mono ((table.correct _ _).1 m).2.2 (by simp)) fun _ => id

def pairwiseJoined (through : Nat) : (fuel set : Nat) → Bool
  | 0, _ => false
  | fuel + 1, set =>
    if set = 0 then true else
      let v := someMember set
      let rest := minus set (bit v)
      table.joinsAll through v rest && pairwiseJoined through fuel rest

theorem pairwiseJoined_sound {table : Adjacency g} {through fuel set} (h : table.pairwiseJoined through fuel set)
    {a b} (ma : set.testBit a) (mb : set.testBit b) : g.Joins (cellsOf through) a b := by
  induction fuel generalizing set with
  | zero => simp [pairwiseJoined] at h
  | succ fuel ih =>
    simp only [pairwiseJoined] at h
    split at h
    · simp_all
    rw [Bool.and_eq_true] at h
    have joined := joinsAll_sound h.1
    have ih := ih h.2
    simp only [testBit_minus, bit_eq, Nat.testBit_two_pow, Bool.and_eq_true, Bool.not_eq_true',
      decide_eq_false_iff_not] at joined ih
    by_cases x : someMember set = a <;> by_cases y : someMember set = b
    · exact x ▸ y ▸ .start
    · exact x ▸ joined b ⟨mb, y⟩
    · exact y ▸ (joined a ⟨ma, x⟩).symm
    · exact ih ⟨ma, x⟩ ⟨mb, y⟩

/-- Whether `killer` makes `victim` dead, for a link from `x` to `y`. -/
def kills (x y owned zone victim killer : Nat) : Bool :=
  let through := minus (owned ||| bit killer ||| bit x ||| bit y) (bit victim)
  let usable := minus (zone ||| through) (bit victim)
  victim < g.cells && killer < g.cells && victim ≠ killer && usable >>> (g.cells + 2) = 0 &&
    table.pairwiseJoined through (g.cells + 4) (table.rows.getD victim 0 &&& usable)

theorem kills_sound {table : Adjacency g} {x y owned zone victim killer}
    (h : table.kills x y owned zone victim killer) :
    Safe.Dead (g.Joins · x y) victim ((cellsOf owned).add killer) (cellsOf zone) := by
  simp only [kills, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨⟨⟨cell, -⟩, -⟩, small⟩, joined⟩ := h
  rw [Nat.shiftRight_eq_div_pow, Nat.div_eq_zero_iff_lt (Nat.two_pow_pos _)] at small
  refine fun S has within h => h.avoid cell fun a b ma mb na nb nearA nearB => ?_
  have member {a} (m : S a ∨ a = x ∨ a = y) (other : a ≠ victim) (near : g.Adjacent victim a) :
      (table.rows.getD victim 0 &&& minus (zone ||| minus (owned ||| bit killer ||| bit x ||| bit y)
        (bit victim)) (bit victim)).testBit a := by
    rw [Nat.testBit_and, Bool.and_eq_true, table.correct]
    refine (fun usable => ⟨⟨by omega, lt_of_testBit small usable, near⟩, usable⟩) ?_
    have := within a
    simp [Nat.testBit_two_pow, cellsOf] at this ⊢; grind
  refine (pairwiseJoined_sound joined (member ma na nearA) (member mb nb nearB)).mono fun v => ?_
  have := has v
  simp [Nat.testBit_two_pow, cellsOf, Cells.add, Cells.remove] at this ⊢; grind

end Adjacency
end Winproof
