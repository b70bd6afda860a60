import Winproof.Sat.Circuit
/-! The circuits of the operators. A number is a list of wires, the lowest first. -/
namespace Winproof

namespace Valuation
variable {ν : Valuation}

def number (ν : Valuation) : List Nat → Nat
  | [] => 0
  | w :: rest => (ν.wire w).toNat + 2 * ν.number rest

theorem number_lt (a) : ν.number a < 2 ^ a.length := by
  induction a with
  | nil => simp [number]
  | cons w _ ih => have := (ν.wire w).toNat_le; simp only [number, List.length_cons]; omega

theorem testBit_number (a i) : (ν.number a).testBit i = ν.wire (a[i]?.getD 0) := by
  induction a generalizing i with
  | nil => simp [number]
  | cons w a ih =>
    have half : ((ν.wire w).toNat + 2 * ν.number a) / 2 = ν.number a := by
      have := (ν.wire w).toNat_le; omega
    cases i with
    | zero => cases h : ν.wire w <;> simp [number, h]
    | succ i => simp [number, Nat.testBit_succ, half, ih]

theorem number_append (a b) : ν.number (a ++ b) = ν.number b * 2 ^ a.length + ν.number a := by
  induction a <;> simp [number, *]; grind

@[simp] theorem number_zeros (n) : ν.number (List.replicate n 0) = 0 := by
  induction n <;> simp [number, List.replicate_succ, *]

theorem number_take (n a) : ν.number (List.take n a) = ν.number a % 2 ^ n :=
  Nat.eq_of_testBit_eq fun i => by
    simp only [testBit_number, Nat.testBit_mod_two_pow, List.getElem?_take]; split <;> simp [*]

theorem number_drop (n a) : ν.number (List.drop n a) = ν.number a / 2 ^ n :=
  Nat.eq_of_testBit_eq fun i => by simp [testBit_number, Nat.testBit_div_two_pow, Nat.add_comm]

theorem number_neg (a : List Nat) : ν.number (a.map neg) + ν.number a + 1 = 2 ^ a.length := by
  induction a with
  | nil => rfl
  | cons w a ih => cases h : ν.wire w <;> simp [number, h] <;> omega

end Valuation

namespace Build
open Valuation
variable {ν : Valuation}

/-- `width` wires that hold `n`. -/
def Is (ν : Valuation) (width n : Nat) (wires : List Nat) : Prop :=
  wires.length = width ∧ ν.number wires = n

def fit (width : Nat) (a : List Nat) : List Nat :=
  if a.length = width then a else a.take width ++ List.replicate (width - a.length) 0

theorem fit_spec (width a) : Is ν width (ν.number a % 2 ^ width) (fit width a) := by
  unfold fit
  split
  next h => exact ⟨h, by rw [← h, Nat.mod_eq_of_lt (number_lt a)]⟩
  next => exact ⟨by simp; omega, by simp [number_append, number_take]⟩

@[specialize] def bitwise (f : Nat → Nat → Build Nat) : List Nat → List Nat → Build (List Nat)
  | x :: a, y :: b => do let w ← f x y; pure (w :: (← bitwise f a b))
  | _, _ => pure []

theorem bitwise_spec {f} {op : Bool → Bool → Bool} (zero : op false false = false)
    (each : ∀ {x y}, Builds ν (f x y) (ν.wire · = op (ν.wire x) (ν.wire y))) {a b n}
    (same : a.length = b.length)
    (bits : ∀ i, Nat.testBit n i = op ((ν.number a).testBit i) ((ν.number b).testBit i)) :
    Builds ν (bitwise f a b) (Is ν a.length n) := by
  suffices h : Builds ν (bitwise f a b) fun r => r.length = a.length ∧
      ∀ i : Nat, ν.wire (r[i]?.getD 0) = op (ν.wire (a[i]?.getD 0)) (ν.wire (b[i]?.getD 0)) from
    h.mono fun r h => ⟨h.1, Nat.eq_of_testBit_eq fun i => by simp [bits, testBit_number, h.2]⟩
  clear bits
  induction a generalizing b with
  | nil => obtain rfl := List.eq_nil_of_length_eq_zero same.symm; exact .pure (by simp [zero])
  | cons x a ih =>
    cases b with
    | nil => simp at same
    | cons y b =>
      exact each.bind fun w hw => (ih (by simpa using same)).bind fun r hr =>
        .pure ⟨by simp [hr.1], fun i => by cases i <;> simp [hw, hr.2]⟩

def choose (test : Nat) (a b : List Nat) : Build (List Nat) := bitwise (mux test) a b

theorem choose_spec {t a b} (same : a.length = b.length) :
    Builds ν (choose t a b) (Is ν a.length (if ν.wire t then ν.number a else ν.number b)) :=
  bitwise_spec (op := fun x y => if ν.wire t then x else y) (by simp) mux_spec same
    fun _ => by split <;> rfl

def sum : List Nat → List Nat → Nat → Build (List Nat)
  | x :: a, y :: b, carry => do
    let half ← xor x y
    let digit ← xor half carry
    let both ← and x y
    let carried ← and half carry
    let carry ← or both carried
    pure (digit :: (← sum a b carry))
  | _, _, _ => pure []

theorem sum_spec {a b c} (same : a.length = b.length) : Builds ν (sum a b c)
    (Is ν a.length ((ν.number a + ν.number b + (ν.wire c).toNat) % 2 ^ a.length)) := by
  induction a generalizing b c with
  | nil => exact .pure (by simp [Is, number, Nat.mod_one])
  | cons x a ih =>
    cases b with
    | nil => simp at same
    | cons y b =>
      refine xor_spec.bind fun _ h1 => xor_spec.bind fun d h2 => and_spec.bind fun _ h3 =>
        and_spec.bind fun _ h4 => or_spec.bind fun c' h5 => (ih (by simpa using same)).bind
        fun r hr => .pure ⟨by simp [hr.1], ?_⟩
      have full : (ν.wire x).toNat + (ν.wire y).toNat + (ν.wire c).toNat =
          (ν.wire d).toNat + 2 * (ν.wire c').toNat := by
        rw [h5, h4, h3, h2, h1]; cases ν.wire x <;> cases ν.wire y <;> cases ν.wire c <;> rfl
      have := (ν.wire d).toNat_le
      simp only [number, hr.2, List.length_cons, Nat.pow_succ', Nat.mod_mul]
      congr 1
      · omega
      · congr 2; omega

def difference (a b : List Nat) : Build (List Nat) := sum a (b.map neg) 1

theorem difference_spec {a b} (same : a.length = b.length) : Builds ν (difference a b)
    (Is ν a.length ((ν.number a + (2 ^ a.length - ν.number b)) % 2 ^ a.length)) := by
  refine (sum_spec (by simpa using same)).mono fun r h => ⟨h.1, ?_⟩
  have := number_neg (ν := ν) b
  rw [h.2, same]; congr 1; simp; omega

def equal : List Nat → List Nat → Nat → Build Nat
  | x :: a, y :: b, sofar => do let differ ← xor x y; equal a b (← and sofar (neg differ))
  | _, _, sofar => pure sofar

theorem equal_spec {a b r} (same : a.length = b.length) :
    Builds ν (equal a b r) fun w => ν.wire w ↔ ν.wire r ∧ ν.number a = ν.number b := by
  induction a generalizing b r with
  | nil => obtain rfl := List.eq_nil_of_length_eq_zero same.symm; exact .pure (by simp)
  | cons x a ih =>
    cases b with
    | nil => simp at same
    | cons y b =>
      refine xor_spec.bind fun _ h1 => and_spec.bind fun _ h2 =>
        (ih (by simpa using same)).mono fun w h => ?_
      simp only [h, h2, wire_neg, h1, number]
      cases ν.wire x <;> cases ν.wire y <;> cases ν.wire r <;> simp <;> omega

def less : List Nat → List Nat → Nat → Build Nat
  | x :: a, y :: b, sofar => do
    let below ← and (neg x) y
    let atMost ← or (neg x) y
    let kept ← and atMost sofar
    less a b (← or below kept)
  | _, _, sofar => pure sofar

theorem less_spec {a b r} (same : a.length = b.length) :
    Builds ν (less a b r) fun w => ν.wire w ↔ ν.number a < ν.number b + (ν.wire r).toNat := by
  induction a generalizing b r with
  | nil => 
    obtain rfl := List.eq_nil_of_length_eq_zero same.symm
    exact .pure (by cases ν.wire r <;> simp)
  | cons x a ih =>
    cases b with
    | nil => simp at same
    | cons y b =>
      refine and_spec.bind fun _ h1 => or_spec.bind fun _ h2 => and_spec.bind fun _ h3 =>
        or_spec.bind fun _ h4 => (ih (by simpa using same)).mono fun w h => ?_
      simp only [h, h4, h3, h2, wire_neg, h1, number]
      cases ν.wire x <;> cases ν.wire y <;> cases ν.wire r <;> simp <;> omega

/-- `total + a * b`. -/
def product (total a : List Nat) : List Nat → Build (List Nat)
  | [] => pure total
  | y :: b => do
    let row ← bitwise (fun x _ => and x y) a a
    product (← sum total row 0) (fit a.length (0 :: a)) b

theorem product_spec {total a b} (same : total.length = a.length) : Builds ν (product total a b)
    (Is ν a.length ((ν.number total + ν.number a * ν.number b) % 2 ^ a.length)) := by
  induction b generalizing total a with
  | nil => exact .pure ⟨same, by simp [number, ← same, Nat.mod_eq_of_lt (number_lt total)]⟩
  | cons y b ih =>
    have doubled := fit_spec (ν := ν) a.length (0 :: a)
    refine (bitwise_spec (op := fun x _ => x && ν.wire y) (n := ν.number a * (ν.wire y).toNat) rfl
      and_spec rfl fun i => by cases ν.wire y <;> simp).bind fun row hr =>
      (sum_spec (same.trans hr.1.symm)).bind fun t ht =>
      (ih (by rw [ht.1, doubled.1, same])).mono fun r h => ⟨h.1.trans doubled.1, ?_⟩
    rw [h.2, ht.2, doubled.1, doubled.2, hr.2, same, Nat.mod_add_mod, Nat.add_mod, Nat.mod_mul_mod,
      ← Nat.add_mod]
    congr 1; simp [number]; grind

/-- The quotient and the remainder. -/
def division (b : List Nat) : List Nat → Build (List Nat × List Nat)
  | [] => pure ([], List.replicate b.length 0)
  | x :: a => do
    let (quotient, rest) ← division b a
    let rest := fit b.length (x :: rest)
    let goes := neg (← less rest b 0)
    let smaller ← difference rest b
    pure (goes :: quotient, ← choose goes smaller rest)

private theorem long_division (a b x : Nat) (bit : x ≤ 1) (positive : 0 < b) :
    let r := x + 2 * (a % b)
    (x + 2 * a) / b = (if r < b then 0 else 1) + 2 * (a / b) ∧
      (x + 2 * a) % b = if r < b then r else r - b := by
  intro r
  have := Nat.div_add_mod a b
  have := Nat.mod_lt a positive
  rw [Nat.div_mod_unique positive]
  split <;> simp only [Nat.mul_add, Nat.mul_left_comm b 2] <;> omega

theorem division_spec {a b} (short : a.length ≤ b.length) : Builds ν (division b a) fun (q, r) =>
    ν.number q = (if ν.number b = 0 then 2 ^ a.length - 1 else ν.number a / ν.number b) ∧
      Is ν b.length (ν.number a % ν.number b) r := by
  induction a with
  | nil => exact .pure (by simp [Is, number])
  | cons x a ih =>
    refine (ih (by simp at short; omega)).bind fun (q, r) ⟨hq, hr⟩ => ?_
    have ⟨length, shifted⟩ := fit_spec (ν := ν) b.length (x :: r)
    have small : ν.number (x :: r) < 2 ^ b.length := by
      have := number_lt (ν := ν) (x :: a)
      have := Nat.pow_le_pow_right (n := 2) (by omega) short
      have := Nat.mod_le (ν.number a) (ν.number b)
      simp only [number, hr.2] at *; omega
    rw [Nat.mod_eq_of_lt small] at shifted
    refine (less_spec length).bind fun l hl => (difference_spec length).bind fun d hd =>
      (choose_spec hd.1).bind fun c hc => .pure ?_
    have bound := number_lt (ν := ν) b
    have sub : ν.number b ≤ ν.number (x :: r) → ν.number d = ν.number (x :: r) - ν.number b := by
      intro le
      rw [hd.2, shifted, length, show ν.number (x :: r) + (2 ^ b.length - ν.number b) =
        ν.number (x :: r) - ν.number b + 2 ^ b.length by omega, Nat.add_mod_right, Nat.mod_eq_of_lt]
      omega
    simp only [Is, hc.1, hd.1, length, hc.2, shifted, number, hq, hr.2, wire_neg, wire_zero,
      Bool.toNat_false, Nat.add_zero, true_and] at hl sub ⊢
    by_cases zero : ν.number b = 0
    · have := Nat.two_pow_pos a.length
      simp [zero] at hl sub
      simp [zero, hl, sub]; omega
    · have ⟨u, v⟩ := long_division (ν.number a) (ν.number b) _ (ν.wire x).toNat_le (by omega)
      rw [u, v]
      cases h : ν.wire l <;> simp [h] at hl
      · simp [zero, Nat.not_lt.2 hl, sub hl]
      · simp [zero, hl]

/-- A barrel shifter, where `move` shifts by a fixed distance. -/
@[specialize] def shift (move : List Nat → Nat → List Nat) (a : List Nat) (distance : Nat) :
    List Nat → Build (List Nat)
  | [] => pure a
  | y :: amount => do
    shift move (← choose y (fit a.length (move a distance)) a) (2 * distance) amount

theorem shift_spec {move} {by' : Nat → Nat → Nat} {width}
    (moves : ∀ a d, a.length = width → ν.number (move a d) % 2 ^ width = by' (ν.number a) d)
    (zero : ∀ n, n < 2 ^ width → by' n 0 = n) (add : ∀ n d e, by' (by' n d) e = by' n (d + e))
    {a d amount} (length : a.length = width) :
    Builds ν (shift move a d amount) (Is ν width (by' (ν.number a) (d * ν.number amount))) := by
  induction amount generalizing a d with
  | nil => exact .pure ⟨length, (zero _ (length ▸ number_lt a)).symm⟩
  | cons y amount ih =>
    have moved := fit_spec (ν := ν) a.length (move a d)
    refine (choose_spec moved.1).bind fun c hc => (ih (by rw [hc.1, moved.1, length])).mono
      fun r h => ⟨h.1, ?_⟩
    rw [h.2, hc.2, moved.2, length, moves a d length, number]
    cases ν.wire y <;> simp [add] <;> congr 1 <;> grind

def shiftLeft (a amount : List Nat) : Build (List Nat) :=
  shift (fun a distance => List.replicate (min distance a.length) 0 ++ a) a 1 amount

theorem shiftLeft_spec {a b} :
    Builds ν (shiftLeft a b) (Is ν a.length (ν.number a * 2 ^ ν.number b % 2 ^ a.length)) := by
  refine (shift_spec (by' := fun n d => n * 2 ^ d % 2 ^ a.length) ?_ ?_ ?_ rfl).mono (by simp)
  · intro c d same
    refine Nat.eq_of_testBit_eq fun i => ?_
    simp only [number_append, number_zeros, Nat.add_zero, List.length_replicate, same,
      Nat.testBit_mod_two_pow, Nat.testBit_mul_two_pow]
    by_cases d ≤ a.length
    · rw [Nat.min_eq_left ‹_›]
    · by_cases i < a.length <;> simp [*] <;> grind
  · intro n h; simp [Nat.mod_eq_of_lt h]
  · intro n d e; simp [Nat.pow_add, Nat.mul_assoc]

def shiftRight (a amount : List Nat) : Build (List Nat) := shift (·.drop ·) a 1 amount

theorem shiftRight_spec {a b} :
    Builds ν (shiftRight a b) (Is ν a.length (ν.number a / 2 ^ ν.number b)) := by
  refine (shift_spec (by' := fun n d => n / 2 ^ d) ?_ (by simp) ?_ rfl).mono (by simp)
  · intro c d same
    rw [number_drop, Nat.mod_eq_of_lt (Nat.lt_of_le_of_lt (Nat.div_le_self _ _) (same ▸ number_lt c))]
  · intro n d e; simp [Nat.pow_add, Nat.div_div_eq_div_mul]

end Build
end Winproof
