import Winproof.Games.Chains
import Winproof.Games.Parity
import Winproof.Terms.Basic
/-! Paths and cuts: the evidence that a set of cells joins a graph's ends, or does not. -/
namespace Winproof.Graph
open Term

def Bounded (g : Graph) : Prop :=
  g.cells + 2 ≤ g.vertices ∧ ∀ e ∈ g.edges, e.1 < g.vertices ∧ e.2 < g.vertices

instance (g : Graph) : Decidable g.Bounded := by unfold Bounded; infer_instance

def pathWidth (g : Graph) : Nat := max g.edges.length 1

def ownsBoth (g : Graph) (set : Term) (u v : Nat) : Term :=
  let owns (v : Nat) := if v < g.cells then set.digit v else const 1 1
  (owns u).and (owns v)

def degree (chosen : Term) (v : Nat) : List ((Nat × Nat) × Nat) → Term → Term
  | [], sofar => sofar
  | ((a, b), i) :: rest, sofar =>
    let sofar := if a = v then sofar.xor (chosen.digit i) else sofar
    degree chosen v rest (if b = v then sofar.xor (chosen.digit i) else sofar)

def pathTerm (g : Graph) (set chosen : Term) : Term :=
  let edges := g.edges.zipIdx
  all (edges.map (fun ((u, v), i) => (chosen.digit i).imp (g.ownsBoth set u v)) ++
    (List.range g.vertices).map fun v =>
      let odd := degree chosen v edges (const 1 0)
      if v = g.cells ∨ v = g.cells + 1 then odd else odd.not)

def cutTerm (g : Graph) (set side : Term) : Term :=
  all (side.digit g.cells :: (side.digit (g.cells + 1)).not ::
    g.edges.map fun (u, v) => (g.ownsBoth set u v).imp ((side.digit u).equal (side.digit v)))

def Owned (g : Graph) (set v : Nat) : Prop := set.testBit v ∨ g.cells ≤ v

/-- Whether an odd number of the chosen edges end at `v`. -/
def odd (chosen : Nat → Bool) (v : Nat) : List ((Nat × Nat) × Nat) → Bool
  | [] => false
  | ((a, b), i) :: rest => (chosen i && (a == v ^^ b == v)) ^^ odd chosen v rest

/-- The chosen edges are owned, and have odd degree just at the source and at `last`. -/
def IsPath (g : Graph) (set chosen last : Nat) : Prop :=
  (∀ e ∈ g.edges.zipIdx, chosen.testBit e.2 → g.Owned set e.1.1 ∧ g.Owned set e.1.2) ∧
    ∀ v < g.vertices, odd chosen.testBit v g.edges.zipIdx = (g.cells == v ^^ last == v)

def IsCut (g : Graph) (set side : Nat) : Prop :=
  side.testBit g.cells ∧ ¬side.testBit (g.cells + 1) ∧
    ∀ e ∈ g.edges, g.Owned set e.1 ∧ g.Owned set e.2 → (side.testBit e.1 ↔ side.testBit e.2)

variable {g : Graph} {W : World} {env : Env}

theorem holds_ownsBoth {set u v} : (g.ownsBoth set u v).Holds W env ↔
    g.Owned (set.eval W env) u ∧ g.Owned (set.eval W env) v := by
  simp only [ownsBoth, holds_and, Owned]
  refine and_congr ?_ ?_ <;> split <;> simp <;> omega

theorem holds_degree {chosen v edges sofar} : (degree chosen v edges sofar).Holds W env ↔
    ¬(sofar.Holds W env ↔ odd (chosen.eval W env).testBit v edges) := by
  induction edges generalizing sofar with
  | nil => simp [degree, odd]
  | cons e rest ih =>
    obtain ⟨⟨a, b⟩, i⟩ := e
    simp only [degree, ih, odd]
    cases h : (chosen.eval W env).testBit i <;> by_cases x : a = v <;> by_cases y : b = v <;>
      simp [x, y, h] <;> grind

theorem holds_pathTerm {set chosen} : (g.pathTerm set chosen).Holds W env ↔
    g.IsPath (set.eval W env) (chosen.eval W env) (g.cells + 1) := by
  simp only [pathTerm, holds_all, List.forall_mem_append, List.forall_mem_map, holds_imp, holds_digit,
    holds_ownsBoth, List.mem_range]
  refine and_congr .rfl (forall₂_congr fun v _ => ?_)
  split <;> simp [holds_degree] <;> grind

theorem holds_cutTerm {set side} :
    (g.cutTerm set side).Holds W env ↔ g.IsCut (set.eval W env) (side.eval W env) := by
  have same (u v) := eval_eq_iff (W := W) (env := env) (a := side.digit u) (b := side.digit v) rfl rfl
  simp only [cutTerm, holds_all, List.forall_mem_cons, List.forall_mem_map, holds_imp, holds_digit,
    holds_ownsBoth, holds_not, holds_equal, same, IsCut]

theorem IsCut.separates {set side} (cut : g.IsCut set side) : ¬g.Connected set := by
  have inside {v} (h : Chain g.Edge (g.Owned set) g.cells v) : side.testBit v := by
    induction h with
    | start => exact cut.1
    | extend h edge owned ih =>
      have before := h.last (.inr (Nat.le_refl _))
      rcases edge with e | e
      · exact (cut.2.2 _ e ⟨before, owned⟩).1 ih
      · exact (cut.2.2 _ e ⟨owned, before⟩).2 ih
  exact fun h => cut.2.1 (inside h)

theorem component_closed {set} {e : Nat × Nat} (m : e ∈ g.edges) (owned : g.Owned set e.1 ∧ g.Owned set e.2) :
    Chain g.Edge (g.Owned set) g.cells e.1 ↔ Chain g.Edge (g.Owned set) g.cells e.2 :=
  ⟨(·.extend (.inl m) owned.2), (·.extend (.inr m) owned.1)⟩

theorem exists_cut (bounded : g.Bounded) {set} (h : ¬g.Connected set) :
    ∃ side < 2 ^ g.vertices, g.IsCut set side := by
  let side := g.reach (fun v => set.testBit v || g.cells ≤ v) g.cells % 2 ^ g.vertices
  have mem (v) : side.testBit v ↔ v < g.vertices ∧ Chain g.Edge (g.Owned set) g.cells v := by
    simp [side, testBit_reach]; exact fun _ => .rfl
  refine ⟨side, Nat.mod_lt _ (Nat.two_pow_pos _), ?_, ?_, fun e m owned => ?_⟩
  · exact (mem _).2 ⟨by have := bounded.1; omega, .start⟩
  · exact fun b => h ((mem _).1 b).2
  · simp [mem, bounded.2 e m, component_closed m owned]

theorem odd_toggle {chosen : Nat → Bool} {i v edges k} :
    odd (fun j => chosen j ^^ decide (i = j)) v (List.zipIdx edges k) =
      (odd chosen v (edges.zipIdx k) ^^
        (decide (k ≤ i) && edges[i - k]?.any fun e => e.1 == v ^^ e.2 == v)) := by
  induction edges generalizing k with
  | nil => simp [odd]
  | cons e rest ih =>
    simp only [List.zipIdx_cons, odd, ih]
    rcases Nat.lt_trichotomy i k with h | h | h
    · simp [Nat.ne_of_lt h, Nat.not_le.2 h, show ¬k + 1 ≤ i by omega]
    · subst h; simp [Nat.not_succ_le_self]; grind
    · rw [show i - k = i - (k + 1) + 1 by omega]
      simp [Nat.ne_of_gt h, Nat.le_of_lt h, show k + 1 ≤ i from h]

theorem exists_path {set v} (h : Chain g.Edge (g.Owned set) g.cells v) :
    ∃ chosen < 2 ^ g.pathWidth, g.IsPath set chosen v := by
  induction h with
  | start =>
    refine ⟨0, Nat.two_pow_pos _, by simp, fun v _ => ?_⟩
    induction g.edges.zipIdx <;> simp_all [odd]
  | @extend a b h edge owned ih =>
    obtain ⟨chosen, small, fine, degrees⟩ := ih
    have before := h.last (.inr (Nat.le_refl _))
    obtain ⟨i, e, is, ends⟩ : ∃ (i : Nat) (e : _), g.edges[i]? = some e ∧ (e = (a, b) ∨ e = (b, a)) := by
      rcases edge with m | m <;> obtain ⟨i, is⟩ := List.getElem?_of_mem m <;> exact ⟨i, _, is, by simp⟩
    have toggled : (chosen ^^^ 2 ^ i).testBit = fun j => chosen.testBit j ^^ decide (i = j) := by
      funext j; simp [Nat.testBit_two_pow]
    refine ⟨chosen ^^^ 2 ^ i, Nat.xor_lt_two_pow small (Nat.pow_lt_pow_right (by omega) ?_), ?_, ?_⟩
    · have := (List.getElem?_eq_some_iff.1 is).1; unfold pathWidth; omega
    · intro f m
      have := fine f m
      have := List.mem_zipIdx_iff_getElem?.1 m
      rw [toggled]
      by_cases i = f.2 <;> rcases ends with rfl | rfl <;> simp_all <;> grind
    · intro v small
      rw [toggled, odd_toggle, degrees v small]
      rcases ends with rfl | rfl <;> simp [is] <;> grind

/-- A component has an even number of vertices of odd degree. -/
theorem IsPath.joins (bounded : g.Bounded) {set chosen} (path : g.IsPath set chosen (g.cells + 1)) :
    g.Connected set := by
  refine Classical.byContradiction fun apart => ?_
  obtain ⟨side, -, source, target, closed⟩ := exists_cut bounded apart
  have even (edges : List _) (part : ∀ e ∈ edges, e ∈ g.edges.zipIdx) :
      parity (fun v => side.testBit v && odd chosen.testBit v edges) g.vertices = false := by
    induction edges with
    | nil => simp [odd, parity_false]
    | cons e rest ih =>
      have m := part e (by simp)
      have edge := List.fst_mem_of_mem_zipIdx m
      simp only [odd, Bool.and_xor_distrib_left (side.testBit _), parity_xor, ih (by grind)]
      cases taken : chosen.testBit e.2
      · simp [parity_false]
      · simp [Bool.and_xor_distrib_left, parity_xor, parity_single, bounded.2 _ edge,
          Bool.eq_iff_iff.2 (closed _ edge (path.1 e m taken))]
  have total := even _ fun _ => id
  rw [parity_congr fun v small => by rw [path.2 v small, Bool.and_xor_distrib_left], parity_xor,
    parity_single, parity_single] at total
  have := bounded.1
  simp [source, target] at total; omega

end Winproof.Graph
