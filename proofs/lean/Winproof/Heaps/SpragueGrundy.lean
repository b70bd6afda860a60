import Winproof.Games.Forcing
/-! The theorem of Sprague and Grundy, for sums of heaps. -/
namespace Winproof

@[simp] theorem nimSum_nil : nimSum [] = 0 := rfl
@[simp] theorem nimSum_cons {a rest} : nimSum (a :: rest) = a ^^^ nimSum rest := rfl
@[simp] theorem nimSum_append {a b} : nimSum (a ++ b) = nimSum a ^^^ nimSum b := by
  induction a <;> simp [Nat.xor_assoc, *]

theorem xor_cancel (a b : Nat) : a ^^^ (a ^^^ b) = b := by simp [← Nat.xor_assoc]

/-- To lower a nim sum to `v`, one of its two parts can be lowered. -/
theorem lt_xor {v a b : Nat} (h : v < a ^^^ b) : b ^^^ v < a ∨ a ^^^ v < b := by
  induction a using Nat.strongRecOn generalizing v b with
  | _ a ih =>
    by_cases zero : a = 0
    · simp_all
    have := @Nat.xor_div_two a b
    have := @Nat.xor_div_two b v
    have := @Nat.xor_div_two a v
    by_cases high : v / 2 < a / 2 ^^^ b / 2
    · have := ih (a / 2) (by omega) high; omega
    · have same : v / 2 = a / 2 ^^^ b / 2 := by omega
      have : a / 2 ^^^ v / 2 = b / 2 := by rw [same, xor_cancel]
      have : b / 2 ^^^ v / 2 = a / 2 := by rw [same, Nat.xor_comm (a / 2), xor_cancel]
      have := @Nat.xor_mod_two_eq_one a b
      have := @Nat.xor_mod_two_eq_one b v
      have := @Nat.xor_mod_two_eq_one a v
      omega

namespace HeapRules

/-- A move that takes nothing must split the heap, or play would never end. -/
def Finite (r : HeapRules) : Prop := ∀ take ∈ r.takes, take.least = 0 → take.digit = 4

instance (r : HeapRules) : Decidable r.Finite := by unfold Finite; infer_instance

def IsMex (r : HeapRules) (g : Nat → Nat) (heap : Nat) : Prop :=
  (∀ parts, r.Leaves heap parts → nimSum (parts.map g) ≠ g heap) ∧
    ∀ less < g heap, ∃ parts, r.Leaves heap parts ∧ nimSum (parts.map g) = less

def size (heaps : List Nat) : Nat := (heaps.map (2 * · - 1)).sum

variable {r : HeapRules} {g : Nat → Nat}

theorem Leaves.smaller (finite : r.Finite) {heap parts} (h : r.Leaves heap parts) :
    size parts < size [heap] ∧ ∀ part ∈ parts, part < heap := by
  obtain ⟨take, m, taken, least, -, sum, short, digit, positive, -⟩ := h
  have splits : taken = 0 → Nat.testBit 4 parts.length := fun e => finite take m (by omega) ▸ digit
  match parts, short with
  | [], _ | [_], _ | [_, _], _ => simp +decide [size] at sum positive splits ⊢ <;> omega

theorem lower {heaps : List Nat} (mex : ∀ heap ∈ heaps, r.IsMex g heap) {v} (less : v < nimSum (heaps.map g)) :
    ∃ after, r.Move heaps after ∧ nimSum (after.map g) = v := by
  induction heaps generalizing v with
  | nil => simp at less
  | cons heap rest ih =>
    rcases lt_xor less with h | h
    · obtain ⟨parts, leaves, value⟩ := (mex heap (by simp)).2 _ h
      refine ⟨parts ++ rest, ⟨[], heap, rest, parts, rfl, leaves, rfl⟩, ?_⟩
      rw [List.map_append, nimSum_append, value, Nat.xor_comm]; exact xor_cancel _ _
    · obtain ⟨_, ⟨left, k, right, parts, rfl, leaves, rfl⟩, value⟩ := ih (fun k m => mex k (by simp [m])) h
      refine ⟨heap :: (left ++ parts ++ right), ⟨heap :: left, k, right, parts, rfl, leaves, rfl⟩, ?_⟩
      rw [List.map_cons, nimSum_cons, value, xor_cancel]

theorem spragueGrundy (finite : r.Finite) {covers : Nat → Prop} (below : ∀ a b, a < b → covers b → covers a)
    (mex : ∀ heap, covers heap → r.IsMex g heap) (heaps X) (covered : ∀ heap ∈ heaps, covers heap) :
    r.game.Wins (if nimSum (heaps.map g) = 0 then X.other else X) (heaps, X) := by
  induction measure : size heaps using Nat.strongRecOn generalizing heaps X with
  | _ n ih =>
    have next (after) (move : r.Move heaps after) : nimSum (after.map g) ≠ nimSum (heaps.map g) ∧
        r.game.Wins (if nimSum (after.map g) = 0 then X else X.other) (after, X.other) := by
      obtain ⟨left, heap, right, parts, rfl, leaves, rfl⟩ := move
      have ⟨smaller, each⟩ := leaves.smaller finite
      refine ⟨fun e => (mex heap (covered _ (by simp))).1 parts leaves ?_, ?_⟩
      · simpa [Nat.xor_assoc, xor_cancel] using
          congrArg (fun n => nimSum (left.map g) ^^^ n ^^^ nimSum (right.map g)) e
      · simpa using ih _ (by simp [size] at smaller measure ⊢; omega) (left ++ parts ++ right) X.other
          (by have := covered heap; grind) rfl
    split
    next zero =>
      by_cases o : ∀ after, ¬r.Move heaps after
      · exact .ending trivial o (by simp [game])
      · refine .otherTurn trivial o (Player.ne_other X) (Classical.not_forall_not.1 o) fun after move => ?_
        have ⟨changes, wins⟩ := next after move
        rwa [if_neg (zero ▸ changes)] at wins
    next positive =>
      obtain ⟨after, move, zero⟩ := lower (fun k m => mex k (covered k m)) (Nat.pos_of_ne_zero positive)
      have wins := (next after move).2
      rw [if_pos zero] at wins
      exact .ownTurn after trivial (· after move) rfl move wins

end HeapRules
end Winproof
