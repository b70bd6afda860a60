import Winproof.Trees.Components
import Winproof.Zones.Record
/-! Record `F`: two trees win a game in which each cell is an edge. -/
namespace Winproof

/-- A guess at each cell's two neighbours. -/
def Graph.neighbourPairs (g : Graph) : Array (Nat × Nat) :=
  let around := g.arcs.foldl (fun lists (u, v) => lists.modify u (v :: ·)) (Array.replicate g.cells [])
  around.map fun list => (list.min?.getD g.cells, list.max?.getD g.cells)

/-- The number after the cells stands for the goal edge. -/
def Graph.ends (g : Graph) (pairs : Array (Nat × Nat)) (c : Nat) : Nat × Nat :=
  if c < g.cells then pairs.getD c (0, 0) else (g.cells, g.cells + 1)

structure Graph.Switching (g : Graph) (ends : Ends) : Prop where
  goal : ends g.cells = (g.cells, g.cells + 1)
  /-- An edge of the graph leads from a cell to one of its ends, or back. -/
  edges : ∀ u v, g.Edge u v → (u < g.cells ↔ g.cells ≤ v) ∧ (u < g.cells → v = (ends u).1 ∨ v = (ends u).2)
  cells : ∀ c < g.cells, (ends c).1 = (ends c).2 ∨ g.Edge c (ends c).1 ∧ g.Edge c (ends c).2

def Graph.isSwitching (g : Graph) (ends : Ends) : Bool :=
  let arcs := Std.HashSet.ofList g.arcs
  (g.arcs.all fun (u, v) => (u < g.cells ↔ g.cells ≤ v) ∧ (u < g.cells → v = (ends u).1 ∨ v = (ends u).2)) &&
    (List.range g.cells).all fun c => (ends c).1 = (ends c).2 ∨ (c, (ends c).1) ∈ arcs ∧ (c, (ends c).2) ∈ arcs

namespace Graph
variable {g : Graph} {ends : Ends}

theorem isSwitching_sound {pairs} (h : g.isSwitching (g.ends pairs)) : g.Switching (g.ends pairs) := by
  simp only [isSwitching, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, Std.HashSet.mem_ofList,
    List.contains_iff_mem, mem_arcs, List.mem_range] at h
  exact ⟨by simp [Graph.ends], fun u v e => h.1 (u, v) (mem_arcs.2 e), h.2⟩

theorem Switching.joins (h : g.Switching ends) {Z : Cells} (small : ∀ c, Z c → c < g.cells)
    (spans : Spans ends Z g.cells) : g.Joins Z g.cells (g.cells + 1) := by
  let ok (v : Nat) := Z v ∨ g.cells ≤ v ∨ v = g.cells ∨ v = g.cells + 1
  have {u v} (linked : Linked ends Z u v) : Chain g.Edge ok u v ∧ Chain g.Edge ok v u := by
    induction linked with
    | refl => exact ⟨.start, .start⟩
    | @edge c m =>
      rcases h.cells c (small c m) with loop | ⟨a, b⟩
      · exact loop ▸ ⟨.start, .start⟩
      have fixed {v} (e : g.Edge c v) : ok v := .inr (.inl ((h.edges _ _ e).1.1 (small c m)))
      exact ⟨(Chain.start.extend a.symm (.inl m)).extend b (fixed b), (Chain.start.extend b.symm (.inl m)).extend a (fixed a)⟩
    | symm _ ih => exact ih.symm
    | trans _ _ a b => exact ⟨a.1.trans b.1, b.2.trans a.2⟩
  rw [Spans, h.goal] at spans
  exact (this spans).1

theorem Switching.spans (h : g.Switching ends) {S : Cells} (joins : g.Joins S g.cells (g.cells + 1)) :
    Spans ends (fun c => c < g.cells ∧ S c) g.cells := by
  have {v} (chain : Chain g.Edge (fun v => S v ∨ g.cells ≤ v ∨ v = g.cells ∨ v = g.cells + 1) g.cells v) :
      if v < g.cells then ∀ w, w = (ends v).1 ∨ w = (ends v).2 → Linked ends (fun c => c < g.cells ∧ S c) g.cells w
      else Linked ends (fun c => c < g.cells ∧ S c) g.cells v := by
    induction chain with
    | start => simpa using Linked.refl _
    | @extend u v _ e ok ih =>
      have ⟨sides, forward⟩ := h.edges u v e
      split
      · rw [if_neg (by omega)] at ih
        have own : Spans ends (fun c => c < g.cells ∧ S c) v := .edge ⟨‹_›, by grind⟩
        rcases (h.edges v u e.symm).2 ‹_› with is | is <;> rw [is] at ih <;> rintro _ (rfl | rfl)
        · exact ih
        · exact ih.trans own
        · exact ih.trans own.symm
        · exact ih
      · rw [if_pos (by omega)] at ih
        exact ih v (forward (by omega))
  rw [Spans, h.goal]
  have := this joins
  rwa [if_neg (by omega)] at this

end Graph

structure TreeRoot where
  position : List Nat
  key : Option Nat
  (one two : Nat)

def membersBelow (n set : Nat) : List Nat := (List.range n).filter set.testBit

@[simp] theorem mem_membersBelow {n set c} : c ∈ membersBelow n set ↔ c < n ∧ set.testBit c := by
  simp [membersBelow]

/-- The condition on one tree, for a player who owns `own`. -/
def treeHolds (ends : Ends) (n : Nat) (join : Bool) (own tree other : Nat) : Bool :=
  if join then
    let joined := Parents.ofList ends (membersBelow n (own ||| tree))
    (n :: membersBelow n other).all (joined.spans <| ends ·)
  else
    let kept := own ||| tree ||| other
    (Parents.ofList ends ((List.range n).filter (!kept.testBit ·))).isForest ends (n :: membersBelow n tree)

theorem trees_safe {g : Graph} {ends} (shape : g.Switching ends) {join own one two rounds}
    (apart : ∀ c, ¬(Nat.testBit one c ∧ Nat.testBit two c))
    (left : treeHolds ends g.cells join own one two) (right : treeHolds ends g.cells join own two one) :
    Safe (g.Goal join g.cells (g.cells + 1)) rounds (· ∈ membersBelow g.cells own)
      (· ∈ membersBelow g.cells (own ||| one ||| two)) := by
  cases join
  · simp only [treeHolds, Bool.false_eq_true, if_false] at left right
    rw [Nat.or_assoc, Nat.or_comm two, ← Nat.or_assoc] at right
    exact Safe.twoForests (fun Z h joins => h (shape.spans joins)) (Parents.ofList_of.isForest left)
      (Parents.ofList_of.isForest right) (by simp; grind [-Nat.testBit_eq_decide_div_mod_eq])
      (by simp; grind [-Nat.testBit_eq_decide_div_mod_eq])
  have covers {one two} (h : treeHolds ends g.cells true own one two) :
      Covers ends g.cells (· ∈ membersBelow g.cells own) (· ∈ membersBelow g.cells one) (· ∈ membersBelow g.cells two) := by
    simp only [treeHolds, if_true, List.all_eq_true, Parents.ofList_of.spans] at h
    exact fun c m => (h c (List.mem_cons.2 m.symm)).mono (by simp; grind [-Nat.testBit_eq_decide_div_mod_eq])
  exact Safe.twoTrees Graph.goal_monotone (fun Z small spans => shape.joins small spans) (covers left) (covers right)
    (by simp; grind [-Nat.testBit_eq_decide_div_mod_eq]) (by simp; grind [-Nat.testBit_eq_decide_div_mod_eq])

namespace ZoneGoal
variable (z : ZoneGoal)

def treeRootHolds {r : Model} (machine : Machine r) (ends : Ends) (n : Nat) (root : TreeRoot) : Bool :=
  let p := root.position
  let own := z.own p ||| (root.key.map bit).getD 0
  z.canStart machine n p root.key && root.one &&& root.two = 0 && (root.one ||| root.two) &&& z.other p = 0 &&
    treeHolds ends n z.join own root.one root.two && treeHolds ends n z.join own root.two root.one

def checkTrees {r : Model} (machine : Machine r) (known : Theorems) (roots : List TreeRoot) : Verdict Theorem := do
  let g ← z.claimedGraph r known
  let pairs := g.neighbourPairs
  require (g.isSwitching (g.ends pairs)) "two trees need a graph in which each cell is an edge"
  require (roots.all (z.treeRootHolds machine (g.ends pairs) g.cells)) "two trees do not win their root"
  pure (.forces z.player { aim := .win } (.ofList (roots.map (·.position))))

variable {z} in
theorem checkTrees_sound {r : Model} {machine : Machine r} {known roots t}
    (h : z.checkTrees machine known roots = .ok t) (sorted : r.Sorted) (hold : known.Hold r.toRules) :
    t.Holds r.toRules := by
  unpack [checkTrees, List.all_eq_true] at h
  obtain ⟨g, made, shape, fit, rfl⟩ := h
  have claiming := claimedGraph_sound made sorted hold
  intro p listed
  obtain ⟨root, member, rfl⟩ : ∃ root ∈ roots, root.position = p := by simpa using listed
  have fit := fit root member
  simp only [treeRootHolds, canStart, Bool.and_eq_true, decide_eq_true_eq, Machine.statusAt_valid,
    Machine.statusAt_turn, eq_zero_iff_testBit] at fit
  obtain ⟨⟨⟨⟨⟨v, keyed⟩, apart⟩, clear⟩, left⟩, right⟩ := fit
  have disjoint := (claiming _ v).disjoint
  refine Claiming.follow claiming Graph.goal_monotone (key := root.key.getD 0) (Nat.le_refl _) v
    (trees_safe (Graph.isSwitching_sound shape) (fun c => by simpa using apart c) left right) (fun c m => ?_) fun c m _ => ?_
  all_goals
    have clear := clear c
    have disjoint := disjoint c
    clear left right apart shape claiming fit
    cases key : root.key <;> simp [key, cellsOf, Nat.testBit_two_pow] at m keyed clear disjoint ⊢ <;>
      grind [-Nat.testBit_eq_decide_div_mod_eq]

end ZoneGoal
end Winproof
