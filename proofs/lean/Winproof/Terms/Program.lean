import Winproof.Games.Chains
import Winproof.Terms.Dag
/-! Evaluates terms without `Win`, by compiling them once to a straight-line program.
Registers are natural numbers, which Lean keeps in a machine word while they are below `2 ^ 63`. -/
namespace Winproof

/-- The world of the rules, in which nobody wins. -/
def worldOf (graphs : List Graph) : World :=
  ⟨fun _ _ => False, fun graph set => ∃ g, graphs[graph]? = some g ∧ g.Connected set⟩

/-- `a * 2 ^ b`, cut to the width. -/
@[inline] def shiftLeftWithin (width mask a b : Nat) : Nat :=
  if width ≤ b then 0
  else if width < 64 then (a.toUInt64 <<< b.toUInt64 &&& mask.toUInt64).toNat
  else a <<< b &&& mask

theorem shiftLeftWithin_eq {width a b} :
    shiftLeftWithin width (2 ^ width - 1) a b = a * 2 ^ b % 2 ^ width := by
  refine Nat.eq_of_testBit_eq fun i => ?_
  unfold shiftLeftWithin
  split
  · simp [Nat.testBit_mul_two_pow]; omega
  split
  · have : b % 2 ^ 64 % 64 = b := by omega
    simp only [UInt64.toNat_and, UInt64.toNat_shiftLeft, Nat.toUInt64_eq, UInt64.toNat_ofNat', this,
      Nat.testBit_and, Nat.testBit_mod_two_pow, Nat.testBit_shiftLeft, Nat.testBit_mul_two_pow,
      Nat.testBit_two_pow_sub_one]
    cases a.testBit (i - b) <;> rw [Bool.eq_iff_iff] <;> simp <;> omega
  · simp [Nat.shiftLeft_eq]

/-- `mask` is `2 ^ width - 1`. For a variable, `a` is its value. -/
@[inline] def compute (graphs : List Graph) (op : Op) (width mask : Nat) (a b c : Nat) : Nat :=
  match op with
  | .var _ => a &&& mask
  | .const value => value &&& mask
  | .not => (a ^^^ mask) &&& mask
  | .and => a &&& b &&& mask
  | .or => (a ||| b) &&& mask
  | .xor => (a ^^^ b) &&& mask
  | .add => (a + b) &&& mask
  | .sub => (a + (mask + 1 - b)) &&& mask
  | .mul => (a * b) &&& mask
  | .div => (if b = 0 then mask else a / b) &&& mask
  | .rem => (a % b) &&& mask
  | .shiftLeft => shiftLeftWithin width mask a b
  | .shiftRight => a >>> b &&& mask
  | .equal => (if a = b then 1 else 0) &&& mask
  | .less => (if a < b then 1 else 0) &&& mask
  | .ite => (if a &&& 1 = 1 then b else c) &&& mask
  | .concat low => (shiftLeftWithin width mask a low + b) &&& mask
  | .extract lowest => a >>> lowest &&& mask
  | .win _ => 0
  | .connected graph => (if graphs[graph]?.any (·.connects a) then 1 else 0) &&& mask

theorem compute_eq {graphs op width env} {args : List Nat} (notVariable : ∀ name, op ≠ .var name) :
    compute graphs op width (2 ^ width - 1) (args.getD 0 0) (args.getD 1 0) (args.getD 2 0) =
    op.apply (worldOf graphs) env width args % 2 ^ width := by
  have := Nat.sub_add_cancel (Nat.two_pow_pos width)
  cases op <;> simp only [compute, Op.apply, Nat.and_two_pow_sub_one_eq_mod, shiftLeftWithin_eq,
    Nat.shiftRight_eq_div_pow, Nat.and_one_is_mod, Nat.mod_add_mod]
  case var => exact absurd rfl (notVariable _)
  case sub => rw [show 2 ^ width - 1 + 1 = 2 ^ width from this]
  case win X => simp [show ¬(worldOf graphs).wins X args from id]
  case connected graph =>
    have (set : Nat) : (worldOf graphs).connected graph set ↔ graphs[graph]?.any (·.connects set) := by
      simp [worldOf, Option.any_eq_true, Graph.connects_iff]
    simp only [this]

/-- An operand is 0 for none, or else one more than its register. A variable's is its place. -/
structure Instruction where
  (op : Op) (width mask a b c : Nat)

@[inline] def operand (registers : Array Nat) (i : Nat) : Nat :=
  if i = 0 then 0 else registers.getD (i - 1) 0

/-- `List.getD`, which would allocate an option. -/
def input : @& List Nat → Nat → Nat
  | [], _ => 0
  | n :: _, 0 => n
  | _ :: rest, i + 1 => input rest i

@[simp] theorem input_eq {inputs i} : input inputs i = inputs.getD i 0 := by
  induction inputs generalizing i <;> cases i <;> simp [input, *]

@[inline] def Instruction.run (i : Instruction) (graphs : List Graph) (inputs : List Nat)
    (registers : Array Nat) : Nat :=
  match i.op with
  | .var _ => input inputs i.a &&& i.mask
  | op => compute graphs op i.width i.mask (operand registers i.a) (operand registers i.b) (operand registers i.c)

def Instruction.of (variables : List Variable) (line : Line) : Instruction :=
  let width := line.term.width
  let place (k : Nat) := (line.args.map (· + 1)).getD k 0
  match line.term.op with
  | .var name =>
    if ⟨name, width⟩ ∈ variables then ⟨.var name, width, bit width - 1, variables.idxOf ⟨name, width⟩, 0, 0⟩
    else ⟨.const 0, width, 0, 0, 0, 0⟩
  | op => ⟨op, width, bit width - 1, place 0, place 1, place 2⟩

theorem assign_eq (variables values v) :
    assign variables values v = if v ∈ variables then values.getD (variables.idxOf v) 0 else 0 := by
  induction variables generalizing values with
  | nil => simp [assign]
  | cons u variables ih => cases values <;> simp [assign, ih, List.idxOf_cons] <;> grind

theorem Instruction.run_of {variables line graphs inputs registers}
    (right : line.args.map (registers.getD · 0) =
      line.term.args.map (Term.eval (worldOf graphs) (assign variables inputs))) :
    (of variables line).run graphs inputs registers =
      line.term.eval (worldOf graphs) (assign variables inputs) := by
  have place (k) : operand registers ((line.args.map (· + 1)).getD k 0) =
      (line.args.map (registers.getD · 0)).getD k 0 := by
    cases h : line.args[k]? <;> simp [operand, h]
  rw [Term.eval_eq, ← right]
  simp only [of]
  split
  next e => split <;> simp [run, Op.apply, assign_eq, compute, *]
  next notVariable =>
    rw [← compute_eq fun name e => notVariable name e]
    simp only [run, place, bit_eq]

def execute (code : @& Array Instruction) (graphs : @& List Graph) (inputs : @& List Nat) : Array Nat :=
  code.foldl (fun registers i => registers.push (i.run graphs inputs registers)) (.emptyWithCapacity code.size)

def gather (registers : @& Array Nat) : @& List Nat → List Nat
  | [] => []
  | i :: rest => registers.getD i 0 :: gather registers rest

theorem gather_eq {registers places} : gather registers places = places.map (registers.getD · 0) := by
  induction places <;> simp [gather, *]

/-- The graph of a function. Unlike the function, it need not exist when the checker runs. -/
def Gives (f : List Nat → List Nat) (inputs outputs : List Nat) : Prop := outputs = f inputs

structure Program (spec : List Nat → List Nat → Prop) where
  code : Array Instruction
  outputs : List Nat
  graphs : List Graph
  correct : ∀ inputs, spec inputs (gather (execute code graphs inputs) outputs)

@[inline] def Program.run {spec} (p : Program spec) (inputs : List Nat) : List Nat :=
  gather (execute p.code p.graphs inputs) p.outputs

@[simp] theorem Program.run_eq {f} (p : Program (Gives f)) (inputs) : p.run inputs = f inputs := p.correct inputs

@[inline] def Program.cast {spec spec'} (p : Program spec) (same : spec = spec') : Program spec' :=
  { p with correct := same ▸ p.correct }

theorem Gives.congr {f g} (same : ∀ inputs, f inputs = g inputs) : Gives f = Gives g := by rw [funext same]

def compile (graphs : List Graph) (variables : List Variable) (terms : List Term) :
    Program <| Gives fun inputs => terms.map (Term.eval (worldOf graphs) (assign variables inputs)) :=
  let d := Dag.of terms
  { code := d.lines.map (.of variables), outputs := d.roots, graphs
    correct inputs := by
      rw [Gives, gather_eq, ← List.map_id (List.map _ d.roots)]
      refine d.refers.map 0 ?_
      have ordered := d.ordered
      generalize d.lines = lines at ordered
      simp only [execute, Array.emptyWithCapacity_eq]
      induction ordered with
      | empty => simp
      | push line _ refers ih =>
        rw [Array.map_push, Array.foldl_push, Array.map_push, Array.map_push, ih,
          Instruction.run_of ((List.map_id _).symm.trans (refers.map 0 ih))]
        rfl }

end Winproof
