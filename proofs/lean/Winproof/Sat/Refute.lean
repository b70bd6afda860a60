import Winproof.Sat.Blast
import Winproof.Sat.Lrat
import Winproof.Verdict
/-! From gates to clauses, and the conclusion that some facts cannot all hold. -/
namespace Winproof

/-- The gates in the order of their variables. A wrong order can only make a refutation fail. -/
def Circuit.numbering (c : Circuit) (roots : List Nat) : Array Nat := Id.run do
  let mut order := #[0]
  let mut seen := (Array.replicate c.gates.size false).set! 0 true
  for root in roots do
    let mut stack := #[root / 2]
    while !stack.isEmpty do
      let gate := stack.back!
      let pending := match c.gates.getD gate .zero with
        | .and a b | .xor a b => if !seen[a / 2]! then a / 2 else if !seen[b / 2]! then b / 2 else 0
        | _ => 0
      if pending != 0 then stack := stack.push pending
      else
        stack := stack.pop
        if !seen[gate]! then order := order.push gate; seen := seen.set! gate true
  return order

def Circuit.addClauses (c : Circuit) (clauses : Array (List Nat)) (i : Nat) : Array (List Nat) :=
  let g := 2 * i
  match c.gates[i]? with
  | some .zero => clauses.push [neg g]
  | some (.and a b) => ((clauses.push [neg g, a]).push [neg g, b]).push [g, neg a, neg b]
  | some (.xor a b) =>
    (((clauses.push [neg g, a, b]).push [neg g, neg a, neg b]).push [g, neg a, b]).push [g, a, neg b]
  | _ => clauses

theorem Circuit.addClauses_true {ν : Valuation} {c : Circuit} (obeys : ν.Obeys c) {clauses i}
    (true : ∀ k ∈ clauses, ν.Satisfies k) : ∀ k ∈ c.addClauses clauses i, ν.Satisfies k := by
  unfold addClauses
  split <;> try exact true
  all_goals
    have := obeys.2 _ _ ‹_›
    simp only [Array.mem_push, or_imp, forall_and, forall_eq, eq_true true, true_and]
    simp [Valuation.Satisfies, this, Valuation.output] <;> grind

/-- As the certificate has it: a literal is twice its variable, plus 1 if it is negative. -/
abbrev Refutation := List Derived

def blastingCost (lines : Array Line) : Nat :=
  lines.foldl (init := 0) fun cost ⟨t, _⟩ =>
    let last := (t.args.getLast?.getD t).width
    cost + match t.op with
      | .mul | .div | .rem | .shiftLeft | .shiftRight => t.width * last
      | _ => t.width

/-- `defined` terms get variables, but are not asserted. -/
def refute (facts defined : List Term) (proof : Refutation) : Verdict Unit := do
  let dag := Dag.of (facts ++ defined)
  covered (blastingCost dag.lines ≤ 1 <<< 28) "a lemma takes too many steps of bit-blasting"
  let built := (Build.lowestBits dag {}).1
  let circuit := built.2
  covered circuit.ordered "a lemma has too many gates"
  let order := circuit.numbering built.1
  let clauses := order.foldl circuit.addClauses #[] ++ ((built.1.take facts.length).map ([·])).toArray
  require (proof.all (·.literals.all fun l => 2 ≤ l && l / 2 ≤ order.size))
    "LRAT: a literal is not one of the formula's"
  let proof := proof.map fun d =>
    { d with literals := d.literals.map fun l => 2 * order.getD (l / 2 - 1) 0 + l % 2 }
  require (Lrat.refutes clauses 0 (.replicate (2 * circuit.gates.size) 0) proof)
    "LRAT: the hints do not refute the formula"

theorem refute_sound {facts defined proof u} (h : refute facts defined proof = .ok u) (W env) :
    ¬∀ fact ∈ facts, fact.Holds W env := by
  intro all
  unpack [refute] at h
  obtain ⟨-, ordered, -, refuted⟩ := h
  obtain ⟨ν, meaning, obeys⟩ := Circuit.exists_valuation ordered (Term.eval W env)
  have bits := Build.lowestBits_spec meaning (Dag.of (facts ++ defined)) {} obeys
  refine Lrat.refutes_sound (ν := ν) (fun k clause => ?_)
    (fun l => by rw [Array.getD_eq_getD_getElem?, Array.getElem?_replicate]; split <;> simp) refuted
  rcases Array.mem_append.1 clause with gate | fact
  · exact Array.foldl_induction (motive := fun _ (ks : Array _) => ∀ k ∈ ks, ν.Satisfies k) (by simp)
      (fun _ _ => Circuit.addClauses_true obeys) k gate
  · obtain ⟨w, member, rfl⟩ := List.mem_map.1 (List.mem_toArray.1 fact)
    have := List.mem_map_of_mem (f := ν.wire) member
    rw [List.map_take, bits, ← List.map_take, List.take_left] at this
    obtain ⟨t, member, e⟩ := List.mem_map.1 this
    exact ⟨w, by simp, e ▸ Term.holds_iff_testBit.1 (all t member)⟩

end Winproof
