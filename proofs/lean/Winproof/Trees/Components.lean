import Std.Data.HashMap
import Winproof.Trees.Matroid
/-! Union and find. A vertex's parent is a smaller one, so the search for its root ends. -/
namespace Winproof

abbrev Parents := Std.HashMap Nat Nat

def Parents.root (p : Parents) (v : Nat) : Nat :=
  if p.getD v v < v then root p (p.getD v v) else v

namespace Parents

def spans (p : Parents) (edge : Nat × Nat) : Bool := p.root edge.1 = p.root edge.2

def add (p : Parents) (edge : Nat × Nat) : Parents :=
  let (a, b) := (p.root edge.1, p.root edge.2)
  p.insert (max a b) (min a b)

def Of (p : Parents) (ends : Ends) (S : Cells) : Prop := ∀ u v, p.root u = p.root v ↔ Linked ends S u v

variable {p : Parents} {ends : Ends} {S : Cells}

theorem root_is_root (v) : ¬p.getD (p.root v) (p.root v) < p.root v := by
  fun_induction root p v <;> assumption

theorem root_of_root {v} (h : ¬p.getD v v < v) : p.root v = v := by rw [root, if_neg h]

theorem root_insert {high low} (top : ¬p.getD high high < high) (bottom : ¬p.getD low low < low) (order : low ≤ high) (v) :
    root (p.insert high low) v = if p.root v = high then low else p.root v := by
  induction v using Nat.strongRecOn with
  | _ v ih =>
    rw [root, Std.HashMap.getD_insert]
    by_cases same : high = v
    · subst same
      simp only [BEq.rfl, if_true, root_of_root top]
      split
      · rw [ih low ‹_›, root_of_root bottom]; split <;> rfl
      · omega
    · simp only [beq_iff_eq, same, if_false]
      split
      · rw [ih _ ‹_›, root.eq_1 p v, if_pos ‹p.getD v v < v›]
      · rw [root_of_root ‹_›, if_neg (Ne.symm same)]

theorem empty_of : Of {} ends fun _ => False := fun u v => by
  rw [root_of_root (by simp), root_of_root (by simp)]
  refine ⟨(· ▸ .refl _), fun h => ?_⟩
  induction h <;> simp_all

theorem Of.add (h : p.Of ends S) (c) : (p.add (ends c)).Of ends (S.add c) := fun u v => by
  have a := root_is_root (p := p) (ends c).1
  have b := root_is_root (p := p) (ends c).2
  simp only [linked_add, ← h _ _, Parents.add]
  rcases Nat.le_total (p.root (ends c).1) (p.root (ends c).2) with order | order
  · simp only [Nat.max_eq_right order, Nat.min_eq_left order, root_insert b a order]; clear a b h; grind
  · simp only [Nat.max_eq_left order, Nat.min_eq_right order, root_insert a b order]; clear a b h; grind

def ofList (ends : Ends) (edges : List Nat) : Parents := edges.foldl (·.add <| ends ·) {}

theorem ofList_of {edges} : (ofList ends edges).Of ends (· ∈ edges) := by
  have (p : Parents) (S) (h : p.Of ends S) : (edges.foldl (·.add <| ends ·) p).Of ends fun c => S c ∨ c ∈ edges := by
    induction edges generalizing p S with
    | nil => simpa
    | cons e rest ih => simpa [Cells.add, or_assoc] using ih _ _ (h.add e)
  simpa [ofList] using this _ _ empty_of

theorem Of.spans (h : p.Of ends S) {c} : p.spans (ends c) ↔ Spans ends S c := by
  simpa [Parents.spans, Spans] using h _ _

def isForest (ends : Ends) (p : Parents) : List Nat → Bool
  | [] => true
  | e :: rest => !p.spans (ends e) && isForest ends (p.add (ends e)) rest

theorem Of.isForest (h : p.Of ends S) {edges} (forest : p.isForest ends edges) : Forest ends S edges := by
  induction edges generalizing p S with
  | nil => trivial
  | cons e rest ih =>
    simp only [Parents.isForest, Bool.and_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, h.spans] at forest
    exact ⟨forest.1, ih (h.add e) forest.2⟩

end Parents
end Winproof
