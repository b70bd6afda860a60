import Winproof.Sat.Arithmetic
import Winproof.Terms.Dag
/-! From terms to gates. -/
namespace Winproof.Build
open Valuation
variable {ν : Valuation} {W : World} {env : Env}

def inputs (t : Term) (low : Nat) : Nat → Build (List Nat)
  | 0 => pure []
  | count + 1 => do let w ← add (.input t low) 0; pure (w :: (← inputs t (low + 1) count))

theorem inputs_spec {t low count} :
    Builds ν (inputs t low count) (ν.number · = ν.term t / 2 ^ low % 2 ^ count) := by
  induction count generalizing low with
  | zero => exact .pure (by simp [number, Nat.mod_one])
  | succ count ih =>
    refine add_spec.bind fun w hw => ih.bind fun r hr => .pure ?_
    rw [number, hw, hr, output, Nat.toNat_testBit, Nat.pow_succ' (n := count), Nat.mod_mul,
      Nat.div_div_eq_div_mul, Nat.pow_succ]

def constant (value : Nat) : Nat → List Nat
  | 0 => []
  | count + 1 => value % 2 :: constant (value / 2) count

theorem number_constant {value count} : ν.number (constant value count) = value % 2 ^ count := by
  induction count generalizing value with
  | zero => simp [constant, number, Nat.mod_one]
  | succ count ih =>
    rw [constant, number, ih, Nat.pow_succ', Nat.mod_mul]
    rcases Nat.mod_two_eq_zero_or_one value with h | h <;> simp [h]

@[inline] def provided (c : Prop) [Decidable c] (build : Build (List Nat)) : Build (List Nat) :=
  if c then build else fail

theorem provided_spec {c : Prop} [Decidable c] {build P} (h : c → Builds ν build P) :
    Builds ν (provided c build) P := by
  unfold provided; split
  · exact h ‹_›
  · exact fail_spec

/-- The wires of an operator that is no input. The caller cuts them to the width. -/
def operation (width : Nat) (args : List (List Nat)) (op : Op) : Build (List Nat) :=
  let a := args.getD 0 []
  let b := args.getD 1 []
  let both := a.length = b.length ∧ a.length = width
  match op with
  | .const value => pure (constant value width)
  | .not => provided (a.length = width) (pure (a.map neg))
  | .and => provided both (bitwise and a b)
  | .or => provided both (bitwise or a b)
  | .xor => provided both (bitwise xor a b)
  | .add => provided both (sum a b 0)
  | .sub => provided both (difference a b)
  | .mul => provided both (product (List.replicate width 0) a b)
  | .div => provided both do pure (← division b a).1
  | .rem => provided both do pure (← division b a).2
  | .shiftLeft => provided (a.length = width) (shiftLeft a b)
  | .shiftRight => shiftRight a b
  | .equal => provided (a.length = b.length) do pure [← equal a b 1]
  | .less => provided (a.length = b.length) do pure [← less a b 0]
  | .ite => provided (b.length = (args.getD 2 []).length) (choose (a[0]?.getD 0) b (args.getD 2 []))
  | .concat low => provided (b.length = low) (pure (b ++ a))
  | .extract lowest => pure (a.drop lowest)
  | .var _ | .win _ | .connected _ => fail

theorem operation_spec {width args op} : Builds ν (operation width args op)
    (ν.number · % 2 ^ width = op.apply W env width (args.map ν.number) % 2 ^ width) := by
  have arg (i) : (args.map ν.number).getD i 0 = ν.number (args.getD i []) := by
    cases h : args[i]? <;> simp [h, number]
  simp only [operation, Op.apply, arg]
  generalize args.getD 0 [] = a, args.getD 1 [] = b, args.getD 2 [] = c
  cases op <;> simp only <;> try refine provided_spec fun h => ?_
  case var | win | connected => exact fail_spec
  case const => exact .pure (by simp [number_constant])
  case not =>
    refine .pure (Nat.eq_of_testBit_eq fun i => ?_)
    by_cases small : i < width <;> simp [testBit_number, small, h]
  case and => exact (bitwise_spec rfl and_spec h.1 (Nat.testBit_and _ _)).mono fun _ r => by rw [r.2]
  case or => exact (bitwise_spec rfl or_spec h.1 (Nat.testBit_or _ _)).mono fun _ r => by rw [r.2]
  case xor => exact (bitwise_spec rfl xor_spec h.1 (Nat.testBit_xor _ _)).mono fun _ r => by rw [r.2]
  case add => exact (sum_spec h.1).mono fun _ r => by simp [r.2, h.2]
  case sub => exact (difference_spec h.1).mono fun _ r => by simp [r.2, h.2]
  case mul => exact (product_spec (by simp [h.2])).mono fun _ r => by simp [r.2, h.2]
  case div => exact (division_spec (by omega)).bind fun _ r => .pure (by rw [r.1, h.2])
  case rem => exact (division_spec (by omega)).bind fun _ r => .pure (by rw [r.2.2])
  case shiftLeft => exact shiftLeft_spec.mono fun _ r => by simp [r.2, h]
  case shiftRight => exact shiftRight_spec.mono fun _ r => by rw [r.2]
  case equal =>
    exact (equal_spec h).bind fun w r => .pure (by congr 1; cases e : ν.wire w <;> simp_all [number])
  case less =>
    refine (less_spec h).bind fun w r => .pure ?_
    simp only [wire_zero, Bool.toNat_false, Nat.add_zero] at r
    simp only [← r]; cases e : ν.wire w <;> simp [number, e]
  case ite => exact (choose_spec h).mono fun _ r => by simp [r.2, ← testBit_number]
  case concat => exact .pure (by rw [number_append, h])
  case extract => exact .pure (by rw [number_drop])

def isInput : Op → Bool
  | .var _ | .win _ | .connected _ => true
  | _ => false

def term (t : Term) (args : List (List Nat)) : Build (List Nat) :=
  if isInput t.op then inputs t 0 t.width else do pure (fit t.width (← operation t.width args t.op))

theorem term_spec (meaning : ν.term = Term.eval W env) {t : Term} {args}
    (right : args.map ν.number = t.args.map (Term.eval W env)) :
    Builds ν (term t args) (ν.number · = t.eval W env) := by
  unfold term; split
  · exact inputs_spec.mono fun _ h => by simp [h, meaning, Nat.mod_eq_of_lt t.eval_lt]
  · exact (operation_spec (W := W) (env := env)).bind fun r h =>
      .pure (by rw [(fit_spec _ _).2, h, right, ← t.eval_eq])

def lines (all : Array Line) : Nat → Array (List Nat) → Build (Array (List Nat))
  | 0, wires => pure wires
  | left + 1, wires =>
    match all[wires.size]? with
    | none => pure wires
    | some line => do
      let result ← term line.term (line.args.map (wires.getD · []))
      lines all left (wires.push result)

theorem _root_.Winproof.Ordered.refers {all : Array Line} (h : Ordered all) {i line}
    (found : all[i]? = some line) : Refers (all.extract 0 i) line.args line.term.args := by
  induction h with
  | empty => simp at found
  | @push all last _ refers ih =>
    by_cases e : i = all.size
    · subst e; simp at found; subst found; simpa [Array.extract_push_of_le] using refers
    · have : all[i]? = some line := by grind
      rw [Array.extract_push_of_le (by grind)]; exact ih this

theorem lines_spec (meaning : ν.term = Term.eval W env) {all} (ordered : Ordered all) {left wires}
    (size : wires.size + left = all.size)
    (right : wires.map ν.number = (all.extract 0 wires.size).map (·.term.eval W env)) :
    Builds ν (lines all left wires) (·.map ν.number = all.map (·.term.eval W env)) := by
  induction left generalizing wires with
  | zero => exact .pure (by rw [right, show wires.size = all.size from size, Array.extract_size])
  | succ left ih =>
    have found : all[wires.size]? = some (all[wires.size]'(by omega)) := by simp
    rw [lines, found]
    refine (term_spec meaning ((ordered.refers found).map _ right)).bind fun r h =>
      ih (by simp; omega) ?_
    rw [Array.size_push, Array.extract_succ_right (by omega) (by omega), Array.map_push,
      Array.map_push, right, h]

/-- The wire of each term's lowest bit. -/
def lowestBits {terms} (d : Dag terms) : Build (List Nat) := do
  let wires ← lines d.lines d.lines.size #[]
  pure (d.roots.map fun i => (wires.getD i [])[0]?.getD 0)

theorem lowestBits_spec (meaning : ν.term = Term.eval W env) {terms} (d : Dag terms) :
    Builds ν (lowestBits d) (·.map ν.wire = terms.map fun t => (t.eval W env).testBit 0) := by
  refine (lines_spec meaning d.ordered (by simp) (by simp)).bind fun wires h => .pure ?_
  have := congrArg (List.map (Nat.testBit · 0)) (d.refers.map [] h)
  simpa only [List.map_map, Function.comp_def, testBit_number] using this

end Winproof.Build
