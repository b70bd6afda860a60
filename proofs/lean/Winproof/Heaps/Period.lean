import Winproof.Heaps.SpragueGrundy
/-! The periodicity theorem: far enough out, a heap and the heap one period larger have options of
the same values. -/
namespace Winproof.HeapRules
variable {r : HeapRules} {g : Nat → Nat}

def splits (r : HeapRules) : Bool := r.takes.any (·.digit.testBit 2)

/-- Turns each option of one heap into an option of the other, by resizing its largest part. -/
theorem resize (equal : r.unequal = false) {most large heap heap'}
    (bounded : ∀ take ∈ r.takes, take.most ≤ most) (positive : 0 < large)
    (far : (if r.splits then 2 * large - 1 else large) + most ≤ heap)
    (same : ∀ part, large ≤ part → ∃ part', 0 < part' ∧ part' + heap = part + heap' ∧ g part' = g part)
    {parts} (h : r.Leaves heap parts) :
    ∃ parts', r.Leaves heap' parts' ∧ nimSum (parts'.map g) = nimSum (parts.map g) := by
  obtain ⟨take, m, taken, low, high, sum, short, digit, nonzero, -⟩ := h
  have bound := bounded take m
  have make (parts' : List Nat) (length : parts'.length = parts.length) (sum : taken + parts'.sum = heap')
      (nonzero : 0 ∉ parts') : r.Leaves heap' parts' :=
    ⟨take, m, taken, low, high, sum, by omega, length ▸ digit, nonzero, by simp [equal]⟩
  match parts, short with
  | [], _ => simp at sum; split at far <;> omega
  | [a], _ =>
    simp at sum
    obtain ⟨a', _, _, value⟩ := same a (by split at far <;> omega)
    exact ⟨[a'], make _ rfl (by simp; omega) (by simp; omega), by simp [value]⟩
  | [a, b], _ =>
    rw [if_pos (show r.splits from List.any_eq_true.2 ⟨take, m, digit⟩)] at far
    simp at sum nonzero
    by_cases first : large ≤ a
    · obtain ⟨a', _, _, value⟩ := same a first
      exact ⟨[a', b], make _ rfl (by simp; omega) (by simp; omega), by simp [value]⟩
    · obtain ⟨b', _, _, value⟩ := same b (by omega)
      exact ⟨[a, b'], make _ rfl (by simp; omega) (by simp; omega), by simp [value]⟩

theorem periodic (equal : r.unequal = false) {most start period window}
    (bounded : ∀ take ∈ r.takes, take.most ≤ most) (positive : 0 < start ∧ 0 < period)
    (repeats : ∀ heap, start ≤ heap → g (heap + period) = g heap)
    (wide : (if r.splits then 2 else 1) * (start + period) + most ≤ window)
    (checked : ∀ heap < window, r.IsMex g heap) (heap) : r.IsMex g heap := by
  induction heap using Nat.strongRecOn with
  | _ heap ih =>
    by_cases inside : heap < window
    · exact checked heap inside
    obtain ⟨earlier, rfl⟩ : ∃ k, heap = k + period := ⟨heap - period, by split at wide <;> omega⟩
    have ⟨differs, reaches⟩ := ih earlier (by omega)
    rw [IsMex, repeats earlier (by split at wide <;> omega)]
    refine ⟨fun parts leaves => ?_, fun less small => ?_⟩
    · obtain ⟨parts', leaves, value⟩ := resize (g := g) (large := start + period) (heap' := earlier) equal bounded
        (by omega) (by split <;> simp_all <;> omega)
        (fun part _ => ⟨part - period, by omega, by omega, by
          rw [← repeats (part - period) (by omega)]; congr 1; omega⟩) leaves
      exact value ▸ differs parts' leaves
    · obtain ⟨parts, leaves, rfl⟩ := reaches less small
      exact resize (large := start) equal bounded positive.1 (by split <;> simp_all <;> omega)
        (fun part big => ⟨part + period, by omega, by omega, repeats part big⟩) leaves

end Winproof.HeapRules
