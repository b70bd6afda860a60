import Winproof.Games.Chains
import Winproof.Heaps.Period
import Winproof.Verdict
/-! Record `N`, in normal play. The values are computed, and then each is checked to be a mex. -/
namespace Winproof.HeapRules

/-- The values of a heap's options. A split is listed once, with its smaller part first. -/
@[specialize] def optionValues (r : HeapRules) (g : Nat → Nat) (heap : Nat) : List Nat :=
  r.takes.flatMap fun take =>
    (List.range' take.least (min take.most heap + 1 - take.least)).flatMap fun taken =>
      let rest := heap - taken
      (if rest = 0 then (if take.digit.testBit 0 then [0] else [])
        else if take.digit.testBit 1 then [g rest] else []) ++
      if take.digit.testBit 2 then
        (List.range' 1 ((if r.unequal then rest - 1 else rest) / 2)).map fun a => g a ^^^ g (rest - a)
      else []

variable {r : HeapRules} {g : Nat → Nat}

theorem mem_optionValues {heap v} :
    v ∈ r.optionValues g heap ↔ ∃ parts, r.Leaves heap parts ∧ nimSum (parts.map g) = v := by
  simp only [optionValues, List.mem_flatMap, List.mem_range'_1, List.mem_append, List.mem_ite_nil_right,
    List.mem_map]
  constructor
  · rintro ⟨take, m, taken, range, h | ⟨digit, a, small, rfl⟩⟩
    · split at h <;> simp only [List.mem_ite_nil_right, List.mem_singleton] at h <;> obtain ⟨digit, rfl⟩ := h
      · exact ⟨[], ⟨take, m, taken, range.1, by omega, by simp; omega, by simp, digit, by simp⟩, rfl⟩
      · exact ⟨[heap - taken], ⟨take, m, taken, range.1, by omega, by simp; omega, by simp, digit,
          by simp; omega, by simp⟩, by simp⟩
    · refine ⟨[a, heap - taken - a], ⟨take, m, taken, range.1, by omega, ?_, by simp, digit, ?_⟩, by simp⟩ <;>
        cases h : r.unequal <;> simp [h] at small ⊢ <;> omega
  · rintro ⟨parts, ⟨take, m, taken, low, high, sum, short, digit, nonzero, differ⟩, rfl⟩
    refine ⟨take, m, taken, by omega, ?_⟩
    match parts, short with
    | [], _ => simp at sum; exact .inl (by rw [if_pos (by omega), if_pos (by exact digit)]; simp)
    | [a], _ =>
      simp at sum nonzero
      exact .inl (by rw [if_neg (by omega), if_pos (by exact digit), show heap - taken = a by omega]; simp)
    | [a, b], _ =>
      simp at sum nonzero differ
      refine .inr ⟨digit, min a b, by cases h : r.unequal <;> simp [h] at differ ⊢ <;> omega, ?_⟩
      by_cases order : a ≤ b
      · simp [Nat.min_eq_left order, show heap - taken - a = b by omega]
      · simp [Nat.min_eq_right (Nat.le_of_not_le order), show heap - taken - b = a by omega, Nat.xor_comm]

def setOf (values : List Nat) : Nat := values.foldl (· ||| bit ·) 0

theorem testBit_setOf {values v} : (setOf values).testBit v ↔ v ∈ values := by
  have (start : Nat) : (values.foldl (· ||| bit ·) start).testBit v ↔ start.testBit v ∨ v ∈ values := by
    induction values generalizing start with
    | nil => simp
    | cons _ _ ih => rw [List.foldl_cons, ih]; simp [Nat.testBit_two_pow, or_assoc, eq_comm (a := v)]
  simpa [setOf] using this 0

@[inline] def isMex (r : HeapRules) (g : Nat → Nat) (heap : Nat) : Bool :=
  let value := g heap
  setOf (r.optionValues g heap) % bit (value + 1) = bit value - 1

theorem isMex_sound {heap} (h : r.isMex g heap) : r.IsMex g heap := by
  have digits (i) := congrArg (Nat.testBit · i) (of_decide_eq_true h)
  simp only [bit_eq, Nat.testBit_mod_two_pow, Nat.testBit_two_pow_sub_one] at digits
  refine ⟨fun parts leaves e => ?_, fun less small => mem_optionValues.1 (testBit_setOf.1 ?_)⟩
  · simpa [testBit_setOf.2 (mem_optionValues.2 ⟨parts, leaves, e⟩)] using digits (g heap)
  · simpa [small, Nat.lt_succ_of_lt small] using digits less

def computeValues (r : HeapRules) (count : Nat) : Array Nat :=
  count.fold (init := #[]) fun heap _ values =>
    let seen := setOf (r.optionValues (values.getD · 0) heap)
    values.push (seen ^^^ (seen + 1)).log2

/-- About how many options the heaps below `count` have. -/
def work (r : HeapRules) (count : Nat) : Nat :=
  count * (r.takes.map fun take =>
    (min take.most count + 1 - take.least) * (if take.digit.testBit 2 then count / 4 + 1 else 1)).sum

/-- The specification asks for these, though no claim here says that a period is the least. -/
def isLeast (values : Array Nat) (period preperiod : Nat) : Bool :=
  (preperiod = 0 || values[preperiod - 1]! ≠ values[preperiod - 1 + period]!) &&
    (List.range' 1 (period - 1)).all fun d =>
      period % d ≠ 0 || (List.range' preperiod (period - d)).any fun h => values[h]! ≠ values[h + d]!

def check (r : HeapRules) (count period preperiod : Nat) : Verdict NimTable := do
  covered (r.Finite && count ≤ 1 <<< 26 && r.work count ≤ 1 <<< 32) "the table of nim values takes too long"
  let values := r.computeValues count
  let most := r.takes.foldl (max · ·.most) 0
  let table : NimTable := if period = 0 then ⟨values, none⟩ else ⟨values.extract 0 (preperiod + period), some period⟩
  require (if period = 0 then values.size = count else
      !r.unequal && r.takes.all (·.most ≤ most) && table.values.size = preperiod + period &&
      (if r.splits then 2 else 1) * (max preperiod 1 + period) + most ≤ count && period < count &&
      isLeast values period preperiod)
    "the table is too short for its period, or the period is not the least"
  require (count.all fun heap _ => r.isMex table.value heap) "the values do not have the period"
  pure table

theorem check_sound {count period preperiod table} (h : r.check count period preperiod = .ok table) :
    table.Correct r := by
  unpack [check] at h
  obtain ⟨⟨⟨finite, -⟩, -⟩, shape, checked, is⟩ := h
  rw [is] at shape checked
  have checked (heap) (small : heap < count) : r.IsMex table.value heap := by
    rw [Nat.all_eq_finRange_all, List.all_eq_true] at checked
    exact isMex_sound (checked ⟨heap, small⟩ (List.mem_finRange _))
  have mex (heap) (covers : table.Covers heap) : r.IsMex table.value heap := by
    by_cases none : period = 0
    · simp only [none, if_true, decide_eq_true_eq] at shape is
      exact checked heap (by simpa [NimTable.Covers, ← is, shape] using covers)
    simp only [none, if_false, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Bool.not_eq_true'] at shape is
    obtain ⟨⟨⟨⟨⟨equal, bounded⟩, size⟩, wide⟩, -⟩, -⟩ := shape
    refine periodic equal bounded (by omega) (fun heap far => ?_) wide checked heap
    simp only [NimTable.value, size, show table.period = some period by rw [← is], Option.getD_some,
      Nat.add_sub_cancel]
    rw [if_neg (by omega), if_neg (by omega), show heap + period - preperiod = heap - preperiod + period by omega,
      Nat.add_mod_right]
  exact ⟨mex, spragueGrundy finite (fun a b less => Or.imp_left (Nat.lt_trans less)) mex⟩

end Winproof.HeapRules
