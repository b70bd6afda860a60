/-! Counting modulo 2, for the arguments about paths and doors. -/
namespace Winproof

/-- Whether an odd count of the numbers below `n` have the property. -/
def parity (f : Nat → Bool) : Nat → Bool
  | 0 => false
  | n + 1 => parity f n ^^ f n

theorem parity_xor {f h : Nat → Bool} {n} :
    parity (fun v => f v ^^ h v) n = (parity f n ^^ parity h n) := by
  induction n with
  | zero => rfl
  | succ n ih => simp only [parity, ih]; cases parity f n <;> cases f n <;> cases h n <;> simp

theorem parity_single {f : Nat → Bool} {a n} :
    parity (fun v => f v && a == v) n = (decide (a < n) && f a) := by
  induction n <;> simp only [parity, *] <;> grind

theorem parity_congr {f h : Nat → Bool} {n} (same : ∀ v < n, f v = h v) : parity f n = parity h n := by
  induction n <;> simp only [parity] <;> grind

theorem parity_false {n} : parity (fun _ => false) n = false := by induction n <;> simp [parity, *]

end Winproof
