import Winproof.Statement
/-! Chains, and an exact search for them in a graph. -/
namespace Winproof

namespace Chain
variable {α : Type} {R R' : α → α → Prop} {ok ok' : α → Prop} {a b c : α}

theorem mono (h : Chain R ok a b) (more : ∀ v, ok v → ok' v) : Chain R ok' a b := by
  induction h with
  | start => exact .start
  | extend _ r o ih => exact ih.extend r (more _ o)

theorem trans (h : Chain R ok a b) (h' : Chain R ok b c) : Chain R ok a c := by
  induction h' with
  | start => exact h
  | extend _ r o ih => exact ih.extend r o

theorem last (h : Chain R ok a b) (first : ok a) : ok b := by cases h <;> assumption

theorem reverse (symm : ∀ {u v}, R u v → R v u) (h : Chain R ok a b) (first : ok a) :
    Chain R ok b a := by
  induction h with
  | start => exact .start
  | extend h r _ ih => exact (Chain.start.extend (symm r) (h.last first)).trans ih

end Chain

/-- `2 ^ i`. Lean's own shift goes through big numbers even where the result is small. -/
@[inline] def bit (i : Nat) : Nat :=
  if i < 63 then ((1 : UInt64) <<< i.toUInt64).toNat else 1 <<< i

@[simp] theorem bit_eq (i : Nat) : bit i = 2 ^ i := by
  unfold bit
  split
  · exact (by decide : ∀ i < 63, ((1 : UInt64) <<< i.toUInt64).toNat = 2 ^ i) i ‹_›
  · exact Nat.one_shiftLeft i

namespace Graph

theorem Edge.symm {g : Graph} {u v} (h : g.Edge u v) : g.Edge v u := Or.symm h

def arcs (g : Graph) : List (Nat × Nat) := g.edges ++ g.edges.map fun (u, v) => (v, u)

theorem mem_arcs {g : Graph} {u v} : (u, v) ∈ g.arcs ↔ g.Edge u v := by
  simp [arcs, Edge]; grind

/-- Follows each arc that leaves the set, and keeps the others. -/
def sweep : List (Nat × Nat) → Nat → List (Nat × Nat) → Nat × List (Nat × Nat)
  | [], set, kept => (set, kept)
  | (u, v) :: rest, set, kept =>
    if set.testBit u then sweep rest (set ||| bit v) kept else sweep rest set ((u, v) :: kept)

def flood (arcs : List (Nat × Nat)) (set : Nat) : Nat :=
  if arcs.all fun (u, _) => !set.testBit u then set else
    let next := sweep arcs set []
    if _ : next.2.length < arcs.length then flood next.2 next.1 else set
termination_by arcs.length

theorem sweep_spec (arcs set kept) :
    (∀ v, set.testBit v → (sweep arcs set kept).1.testBit v) ∧
    (∀ e ∈ (sweep arcs set kept).2, e ∈ arcs ∨ e ∈ kept) ∧
    (∀ e, e ∈ arcs ∨ e ∈ kept → e ∈ (sweep arcs set kept).2 ∨ (sweep arcs set kept).1.testBit e.2) ∧
    ∀ P : Nat → Prop, (∀ e ∈ arcs, P e.1 → P e.2) → (∀ v, set.testBit v → P v) →
      ∀ v, (sweep arcs set kept).1.testBit v → P v := by
  fun_induction sweep arcs set kept with
  | case1 => grind
  | case2 u v rest set kept h ih =>
    obtain ⟨a, b, c, d⟩ := ih
    simp only [bit_eq, Nat.testBit_or, Nat.testBit_two_pow] at *
    refine ⟨by grind, by grind, by grind, fun P e s => d P (by grind) ?_⟩
    have := e (u, v); grind
  | case3 u v rest set kept h ih =>
    obtain ⟨a, b, c, d⟩ := ih
    exact ⟨a, by grind, by grind, fun P e s => d P (by grind) s⟩

theorem sweep_length (arcs set kept) : (sweep arcs set kept).2.length ≤ arcs.length + kept.length ∧
    ((∃ e ∈ arcs, set.testBit e.1) → (sweep arcs set kept).2.length < arcs.length + kept.length) := by
  fun_induction sweep arcs set kept with
  | case1 => simp
  | case2 => grind
  | case3 u v rest set kept h ih =>
    refine ⟨by grind, fun ⟨e, m, b⟩ => ?_⟩
    have := ih.2 ⟨e, by grind, b⟩
    grind

theorem flood_spec (arcs set) :
    (∀ v, set.testBit v → (flood arcs set).testBit v) ∧
    (∀ e ∈ arcs, (flood arcs set).testBit e.1 → (flood arcs set).testBit e.2) ∧
    ∀ P : Nat → Prop, (∀ e ∈ arcs, P e.1 → P e.2) → (∀ v, set.testBit v → P v) →
      ∀ v, (flood arcs set).testBit v → P v := by
  fun_induction flood arcs set with
  | case1 arcs set h => simp at h; grind
  | case2 arcs set _ next _ ih =>
    obtain ⟨a, b, c, d⟩ := sweep_spec arcs set []
    obtain ⟨a', b', d'⟩ := ih
    refine ⟨fun v h => a' v (a v h), fun e m h => ?_, fun P e s => d' P (by grind) (d P e s)⟩
    exact (c e (.inl m)).elim (b' e · h) (a' _)
  | case3 arcs set h next long =>
    refine absurd ((sweep_length arcs set []).2 ?_) long
    simpa using h

/-- The vertices to which a chain leads from `start`. -/
@[specialize] def reach (g : Graph) (allowed : Nat → Bool) (start : Nat) : Nat :=
  flood (g.arcs.filter fun (_, v) => allowed v) (bit start)

theorem testBit_reach {g : Graph} {allowed start v} :
    (g.reach allowed start).testBit v ↔ Chain g.Edge (allowed ·) start v := by
  obtain ⟨a, b, c⟩ := flood_spec (g.arcs.filter fun (_, v) => allowed v) (bit start)
  constructor
  · refine c (Chain g.Edge (allowed ·) start) ?_ (fun v h => ?_) v
    · intro ⟨u, v⟩ m h; simp [mem_arcs] at m; exact h.extend m.1 m.2
    · simp [Nat.testBit_two_pow] at h; exact h ▸ .start
  · intro h
    induction h with
    | start => exact a _ (by simp)
    | extend _ e o ih => exact b (_, _) (by simp [mem_arcs, e, o]) ih

def connects (g : Graph) (set : Nat) : Bool :=
  (g.reach (fun v => set.testBit v || g.cells ≤ v) g.cells).testBit (g.cells + 1)

theorem connects_iff {g : Graph} {set} : g.connects set ↔ g.Connected set := by
  simp [connects, testBit_reach, Connected]

end Graph
end Winproof
