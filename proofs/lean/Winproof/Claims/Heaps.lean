import Winproof.Certificate
/-! Claims that a table of nim values decides. -/
namespace Winproof

def Theorems.lastTable (known : Theorems) : Option (HeapRules × NimTable) :=
  known.toList.reverse.findSome? fun | .table rules table => some (rules, table) | _ => none

theorem Theorems.Hold.lastTable {known : Theorems} {r rules table} (hold : known.Hold r)
    (h : known.lastTable = some (rules, table)) : table.Correct rules := by
  obtain ⟨t, m, is⟩ := List.exists_of_findSome?_eq_some h
  have := hold t (by simpa using m)
  cases t <;> cases is
  exact this

namespace NimTable

instance (t : NimTable) (heap) : Decidable (t.Covers heap) := by unfold Covers; infer_instance

def outcome (t : NimTable) (heaps : List Nat) : Outcome := if nimSum (heaps.map t.value) = 0 then .loss else .win

theorem Correct.solved {t : NimTable} {rules heaps} (h : t.Correct rules) (covers : ∀ heap ∈ heaps, t.Covers heap) :
    (Claim.heapsSolved rules heaps (t.outcome heaps)).Holds := by
  rw [Claim.Holds]
  refine fun X => ⟨?_, by simp⟩
  have := h.2 heaps X covers
  unfold outcome
  by_cases zero : nimSum (heaps.map t.value) = 0 <;> simp only [zero, if_true, if_false] at this ⊢ <;> exact this

end NimTable

def noTable : Failure := .notCovered "a claim about heaps that no table of nim values in normal play decides"

/-- The outcome of each list of heaps, with the table that gives their nim values. -/
def Theorems.heapRows (known : Theorems) (rows : List Row) : Verdict Claim :=
  match known.lastTable with
  | none => throw noTable
  | some (rules, table) => do
    covered (rows.all (·.place.all (table.Covers ·))) "heaps beyond the table of nim values"
    require (rows.all fun row => table.outcome row.place = row.outcome &&
      row.nimValue.all (· = nimSum (row.place.map table.value))) "the table of nim values refutes a row"
    pure (.all (.nimValues rules table :: rows.map fun row => .heapsSolved rules row.place (table.outcome row.place)))

theorem Theorems.heapRows_sound {known : Theorems} {r rows claim} (hold : known.Hold r)
    (h : known.heapRows rows = .ok claim) : claim.Holds := by
  unfold heapRows at h
  split at h <;> unpack [List.all_eq_true] at h
  obtain ⟨covers, -, rfl⟩ := h
  have correct := hold.lastTable ‹_›
  rw [Claim.Holds, List.forall_mem_cons, List.forall_mem_map]
  exact ⟨by rwa [Claim.Holds], fun row m => correct.solved (covers row m)⟩

/-- The heaps of a position, unless its spare heap is in use. -/
def Rules.heapsOf (r : Rules) (p : List Nat) : Option (List Nat) :=
  let named := (r.fields.map (·.name)).zip p
  if named.any fun (name, size) => name = .text "n" && size ≠ 0 then none
  else some ((named.filter fun (name, size) => name ≠ .text "b" && size ≠ 0).map (·.2))

end Winproof
