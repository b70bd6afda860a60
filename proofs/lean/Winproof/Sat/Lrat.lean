import Winproof.Sat.Circuit
/-! LRAT without RAT steps. A literal is a wire, so the numbering of variables needs no proof. -/
namespace Winproof

structure Derived where
  literals : List Nat
  /-- Clauses, counted from 0. -/
  hints : List Nat

def Valuation.Satisfies (ν : Valuation) (clause : List Nat) : Prop := ∃ l ∈ clause, ν.wire l

/- A literal is false in round `now` just if its stamp is `now`, so no round cleans up. -/
namespace Lrat

/-- `unit` is 0, or one more than the literal that is not false. The result is 0 if there are two
such literals, and otherwise one more than the last `unit`. -/
def scan (stamps : @& Array Nat) (now : Nat) : @& List Nat → Nat → Nat
  | [], unit => unit + 1
  | l :: rest, unit =>
    if stamps.getD l 0 = now then scan stamps now rest unit
    else if unit = 0 ∨ unit = l + 1 then scan stamps now rest (l + 1) else 0

theorem scan_spec {stamps now clause unit result} (h : scan stamps now clause unit = result + 1) :
    (unit ≠ 0 → result = unit) ∧ ∀ l ∈ clause, stamps.getD l 0 = now ∨ result = l + 1 := by
  fun_induction scan stamps now clause unit <;> grind

/-- Returns the stamps if the hints end in a conflict, and otherwise an empty array. -/
def propagate (clauses : @& Array (List Nat)) (now : Nat) (stamps : Array Nat) (conflict : Bool) :
    @& List Nat → Array Nat
  | [] => if conflict then stamps else #[]
  | hint :: hints =>
    if _ : hint < clauses.size then
      match scan stamps now clauses[hint] 0 with
      | 0 => #[]
      | 1 => propagate clauses now stamps true hints
      | l + 2 => propagate clauses now (stamps.setIfInBounds (neg l) now) false hints
    else #[]

variable {ν : Valuation}

/-- No stamp is from the future, and if `assumed`, those of this round are on false literals. -/
def Stamped (ν : Valuation) (assumed : Prop) (now : Nat) (stamps : Array Nat) : Prop :=
  ∀ l, stamps.getD l 0 ≤ now ∧ (assumed → stamps.getD l 0 = now → ν.wire l = false)

theorem Stamped.set {assumed now stamps l} (h : Stamped ν assumed now stamps)
    (false : assumed → ν.wire l = false) : Stamped ν assumed now (stamps.setIfInBounds l now) := by
  intro k; have := h k
  simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at *; grind

theorem propagate_spec {clauses now stamps hints} {conflict : Bool} {assumed : Prop}
    (true : ∀ c ∈ clauses, ν.Satisfies c) (stamped : Stamped ν assumed now stamps)
    (absurd : conflict → ¬assumed) (ok : (propagate clauses now stamps conflict hints).size ≠ 0) :
    ¬assumed ∧ Stamped ν assumed now (propagate clauses now stamps conflict hints) := by
  fun_induction propagate clauses now stamps conflict hints with
  | case1 => exact ⟨absurd rfl, stamped⟩
  | case2 | case3 | case6 => simp at ok
  | case4 stamps _ hint _ small h ih =>
    have ⟨l, member, holds⟩ := true clauses[hint] (by simp)
    have := (scan_spec h).2 l member
    exact ih stamped (by have := stamped l; grind) ok
  | case5 stamps _ hint _ small unit h ih =>
    have ⟨l, member, holds⟩ := true clauses[hint] (by simp)
    have := (scan_spec h).2 l member
    exact ih (stamped.set (by have := stamped l; simp; grind)) (by simp) ok

def refutes (clauses : Array (List Nat)) (now : Nat) (stamps : Array Nat) : List Derived → Bool
  | [] => false
  | ⟨literals, hints⟩ :: rest =>
    let now := now + 1
    let stamps := propagate clauses now (literals.foldl (·.setIfInBounds · now) stamps) false hints
    if stamps.size = 0 then false
    else if rest.isEmpty then literals.isEmpty
    else refutes (clauses.push literals) now stamps rest

theorem refutes_sound {clauses now stamps proof} (true : ∀ c ∈ clauses, ν.Satisfies c)
    (past : ∀ l, stamps.getD l 0 ≤ now) (h : refutes clauses now stamps proof) : False := by
  induction proof generalizing clauses now stamps with
  | nil => simp [refutes] at h
  | cons step rest ih =>
    obtain ⟨literals, hints⟩ := step
    have assume (ls : List Nat) (part : ∀ l ∈ ls, l ∈ literals) (s)
        (h : Stamped ν (¬ν.Satisfies literals) (now + 1) s) :
        Stamped ν (¬ν.Satisfies literals) (now + 1) (ls.foldl (·.setIfInBounds · (now + 1)) s) := by
      induction ls generalizing s with
      | nil => exact h
      | cons l ls ih => exact ih (by grind) _ (h.set (by simp [Valuation.Satisfies]; grind))
    simp only [refutes] at h
    split at h
    · contradiction
    have ⟨derived, stamped⟩ := propagate_spec (hints := hints) (conflict := false) true
      (assume literals (fun _ => id) stamps fun l => by have := past l; omega) (by simp) ‹_›
    split at h
    · simp_all [Valuation.Satisfies]
    · exact ih (by grind) (fun l => (stamped l).1) h

end Lrat
end Winproof
