import Std.Data.HashMap
import Winproof.Terms.Basic
/-! Circuits of and and xor gates, with the simplifications that the specification fixes. -/
namespace Winproof

/-- A wire is twice the number of a gate, plus 1 if it is negated. So 0 is false, and 1 is true. -/
@[inline] def neg (w : Nat) : Nat := w ^^^ 1

inductive Gate | zero | input (t : Term) (digit : Nat) | and (a b : Nat) | xor (a b : Nat)

structure Circuit where
  gates : Array Gate := #[.zero]
  /-- Only a hint: an entry is compared with the gate before it is used. -/
  known : Std.HashMap Nat Nat := {}
  /-- The circuit grew too large, or was asked for a term of the wrong sort. -/
  failed : Bool := false

structure Valuation where
  gate : Nat → Bool
  zero : gate 0 = false
  term : Term → Nat

namespace Valuation

def wire (ν : Valuation) (w : Nat) : Bool := ν.gate (w / 2) ^^ (w % 2 == 1)

def output (ν : Valuation) : Gate → Bool
  | .zero => false
  | .input t digit => (ν.term t).testBit digit
  | .and a b => ν.wire a && ν.wire b
  | .xor a b => ν.wire a ^^ ν.wire b

def Obeys (ν : Valuation) (c : Circuit) : Prop :=
  c.failed = false ∧ ∀ i g, c.gates[i]? = some g → ν.gate i = ν.output g

variable {ν : Valuation}

@[simp] theorem wire_zero : ν.wire 0 = false := by simp [wire, ν.zero]
@[simp] theorem wire_one : ν.wire 1 = true := by simp [wire, ν.zero]
@[simp] theorem wire_double {i} : ν.wire (2 * i) = ν.gate i := by simp [wire]
@[simp] theorem wire_neg {w} : ν.wire (neg w) = !ν.wire w := by
  have : ((w ^^^ 1) % 2 == 1) = !(w % 2 == 1) := by
    have := @Nat.xor_mod_two_eq_one w 1
    rw [Bool.eq_iff_iff]; simp
  simp [wire, neg, Nat.xor_div_two, this]

end Valuation

/-- Adds gates to a circuit. -/
def Build (α : Type) :=
  (c : Circuit) → { result : α × Circuit // ∀ ν : Valuation, ν.Obeys result.2 → ν.Obeys c }

@[always_inline] instance : Monad Build where
  pure a := fun c => ⟨(a, c), fun _ => id⟩
  bind first rest := fun c =>
    match first c with
    | ⟨(a, c), back⟩ => ⟨(rest a c).1, fun ν obeys => back ν ((rest a c).2 ν obeys)⟩

/-- The result is right if `ν` obeys the circuit that is left. Reasoning back from the finished
circuit spares a proof that wires keep their meaning. -/
def Builds {α : Type} (ν : Valuation) (build : Build α) (right : α → Prop) : Prop :=
  ∀ c, ν.Obeys (build c).1.2 → right (build c).1.1

namespace Builds
variable {α β : Type} {ν : Valuation} {P P' : α → Prop} {Q : β → Prop} {m : Build α}

theorem pure {a : α} (h : P a) : Builds ν (Pure.pure a) P := fun _ _ => h

theorem bind {f : α → Build β} (first : Builds ν m P) (rest : ∀ a, P a → Builds ν (f a) Q) :
    Builds ν (m >>= f) Q :=
  fun c obeys => rest _ (first c ((f _ _).2 ν obeys)) _ obeys

theorem mono (h : Builds ν m P) (weaker : ∀ a, P a → P' a) : Builds ν m P' :=
  fun c obeys => weaker _ (h c obeys)

end Builds

namespace Build
variable {ν : Valuation}

def fail {α : Type} [Inhabited α] : Build α :=
  fun c => ⟨(default, { c with failed := true }), fun _ obeys => nomatch obeys.1⟩

theorem fail_spec {α : Type} [Inhabited α] {P : α → Prop} : Builds ν fail P :=
  fun _ obeys => nomatch obeys.1

def mostGates : Nat := 1 <<< 23

def add (gate : Gate) (key : Nat) : Build Nat := fun c =>
  if c.gates.size < mostGates then
    match c with
    | ⟨gates, known, failed⟩ =>
      let i := gates.size
      ⟨(2 * i, ⟨gates.push gate, known.insert key i, failed⟩), fun ν obeys =>
        ⟨obeys.1, fun j g h => obeys.2 j g (by grind)⟩⟩
  else fail c

theorem add_spec {gate key} : Builds ν (add gate key) (ν.wire · = ν.output gate) := by
  intro ⟨gates, known, failed⟩
  unfold add
  split
  · exact fun obeys => by simpa using obeys.2 gates.size gate (by simp)
  · exact fail_spec (P := (ν.wire · = ν.output gate)) _

/-- Distinct for distinct gates, and small enough to need no big number. -/
@[inline] def keyOf (isXor : Bool) (a b : Nat) : Nat :=
  (((a.toUInt64 <<< 31 ||| b.toUInt64 <<< 1 ||| isXor.toUInt64) * 0x9e3779b97f4a7c15) &&&
    0x3fffffffffffffff).toNat

@[inline] def isGate (isXor : Bool) (a b : Nat) : Option Gate → Bool
  | some (.and x y) => !isXor && x == a && y == b
  | some (.xor x y) => isXor && x == a && y == b
  | _ => false

def shared (isXor : Bool) (a b : Nat) : Build Nat := fun c =>
  let key := keyOf isXor a b
  let i := c.known.getD key 0
  if isGate isXor a b c.gates[i]? then ⟨(2 * i, c), fun _ => id⟩
  else add (if isXor then .xor a b else .and a b) key c

theorem shared_spec {isXor a b} : Builds ν (shared isXor a b)
    (ν.wire · = ν.output (if isXor then .xor a b else .and a b)) := by
  intro c
  simp only [shared]
  split
  next h =>
    intro obeys
    unfold isGate at h
    split at h
    iterate 2 next found => have := obeys.2 _ _ found; simp_all
    contradiction
  next => exact add_spec c

def and (a b : Nat) : Build Nat :=
  if a = 0 ∨ b = 0 ∨ a = neg b then pure 0
  else if a = 1 ∨ a = b then pure b
  else if b = 1 then pure a
  else shared false a b

theorem and_spec {a b} : Builds ν (and a b) (ν.wire · = (ν.wire a && ν.wire b)) := by
  unfold and
  split
  next h => exact .pure (by rcases h with h | h | h <;> simp [h])
  split
  next h => exact .pure (by rcases h with h | h <;> simp [h])
  split
  next h => exact .pure (by simp [h])
  exact shared_spec

def xor (a b : Nat) : Build Nat := do
  let x := 2 * (a / 2)
  let y := 2 * (b / 2)
  let plain ← (if x = y then pure 0 else if x = 0 then pure y else if y = 0 then pure x
    else shared true x y : Build Nat)
  pure (if a % 2 = b % 2 then plain else neg plain)

theorem xor_spec {a b} : Builds ν (xor a b) (ν.wire · = (ν.wire a ^^ ν.wire b)) := by
  refine .bind (P := (ν.wire · = (ν.wire (2 * (a / 2)) ^^ ν.wire (2 * (b / 2))))) ?_ fun w h => .pure ?_
  · repeat' split
    iterate 3 exact .pure (by simp only [*]; simp)
    exact shared_spec
  · simp only [Valuation.wire_double] at h
    have parts (w) : ν.wire w = (ν.gate (w / 2) ^^ (w % 2 == 1)) := rfl
    rw [parts a, parts b]
    rcases Nat.mod_two_eq_zero_or_one a with x | x <;>
      rcases Nat.mod_two_eq_zero_or_one b with y | y <;> simp [x, y, h]

def or (a b : Nat) : Build Nat := do pure (neg (← and (neg a) (neg b)))

theorem or_spec {a b} : Builds ν (or a b) (ν.wire · = (ν.wire a || ν.wire b)) :=
  and_spec.bind fun _ h => .pure (by simp [h])

def mux (test a b : Nat) : Build Nat :=
  if a = b then pure a else do or (← and test a) (← and (neg test) b)

theorem mux_spec {t a b} :
    Builds ν (mux t a b) (ν.wire · = if ν.wire t then ν.wire a else ν.wire b) := by
  unfold mux
  split
  · exact .pure (by simp [*])
  · exact and_spec.bind fun _ x => and_spec.bind fun _ y => or_spec.mono fun _ z => by
      cases h : ν.wire t <;> simp [x, y, z, h]

end Build

/-! Some valuation obeys every circuit whose gates use only earlier ones. -/

def Gate.Before (i : Nat) : Gate → Bool
  | .and a b | .xor a b => a / 2 < i && b / 2 < i
  | _ => true

def Circuit.ordered (c : Circuit) : Bool :=
  !c.failed && (match c.gates[0]? with | some Gate.zero => true | _ => false) &&
    Nat.all c.gates.size fun i _ => c.gates[i].Before i

def Circuit.value (c : Circuit) (term : Term → Nat) (i : Nat) : Bool :=
  let wire (w : Nat) := (if _ : w / 2 < i then c.value term (w / 2) else false) ^^ (w % 2 == 1)
  match c.gates[i]? with
  | some (.input t digit) => (term t).testBit digit
  | some (.and a b) => wire a && wire b
  | some (.xor a b) => wire a ^^ wire b
  | _ => false

theorem Circuit.exists_valuation {c : Circuit} (h : c.ordered) (term : Term → Nat) :
    ∃ ν : Valuation, ν.term = term ∧ ν.Obeys c := by
  simp only [ordered, Bool.and_eq_true, Nat.all_eq_finRange_all, List.all_eq_true] at h
  obtain ⟨⟨fine, first⟩, before⟩ := h
  refine ⟨⟨c.value term, ?_, term⟩, rfl, by simpa using fine, fun i g found => ?_⟩
  · rw [value]; split at first <;> simp_all
  · have ⟨small, is⟩ := Array.getElem?_eq_some_iff.1 found
    have := before ⟨i, small⟩ (List.mem_finRange _)
    simp only [is] at this
    show c.value term i = _
    rw [value, found]
    cases g <;> simp_all [Valuation.output, Valuation.wire, Gate.Before]

end Winproof
