import Winproof.Terms.Program
/-! Fixes the value of one variable, and folds the constants that follow from it. -/
namespace Winproof
namespace Term

def constant? (t : Term) : Option Nat :=
  match t.op with
  | .const value => some (value % bit t.width)
  | _ => none

/-- `other` joined with a constant, if that leaves it as it is or hides it. -/
def absorb (op : Op) (width : Nat) (known : Option Nat) (other : Term) : Option Term :=
  if other.width ≠ width then none else
  match op, known with
  | .and, some 0 => some (const width 0)
  | .and, some n => if n = bit width - 1 then some other else none
  | .or, some 0 | .xor, some 0 => some other
  | _, _ => none

def simplify (graphs : List Graph) (op : Op) (width : Nat) (args : List Term) : Term :=
  if args.all (·.constant?.isSome) then
    let values := args.map (·.constant?.getD 0)
    const width (compute graphs op width (bit width - 1) (values.getD 0 0) (values.getD 1 0) (values.getD 2 0))
  else (match op, args with
    | .ite, [test, a, b] =>
      test.constant?.bind fun n => (some (if n % 2 = 1 then a else b)).filter fun (t : Term) => t.width = width
    | _, [a, b] => (absorb op width a.constant? b).or (absorb op width b.constant? a)
    | _, _ => none).getD (make op width args)

def fixStep (graphs : List Graph) (v : Variable) (value : Nat) (t : Term) (args : List Term) : Term :=
  match t.op with
  | .var name => if ⟨name, t.width⟩ = v then const t.width value else var ⟨name, t.width⟩
  | op => simplify graphs op t.width args

variable {W : World} {env : Env}

theorem eval_constant? {t : Term} {n} (h : t.constant? = some n) : t.eval W env = n := by
  unfold constant? at h
  split at h <;> simp_all [eval_eq t, Op.apply]

theorem eval_constants {ts : List Term} (all : ts.all (·.constant?.isSome)) :
    ts.map (·.constant?.getD 0) = ts.map (eval W env) :=
  List.map_congr_left fun a m => by
    have ⟨n, h⟩ := Option.isSome_iff_exists.1 (List.all_eq_true.1 all a m)
    rw [eval_constant? h, h]; rfl

theorem eval_absorb {op width other result} {a : Term} (h : absorb op width a.constant? other = some result) :
    result.eval W env = (make op width [a, other]).eval W env ∧
      result.eval W env = (make op width [other, a]).eval W env := by
  have small := Nat.mod_eq_of_lt (other.eval_lt (W := W) (env := env))
  unfold absorb at h
  split at h
  · contradiction
  split at h
  all_goals first
    | contradiction
    | have := eval_constant? (W := W) (env := env) ‹a.constant? = _›
      simp at h
      obtain ⟨⟩ := h
      simp_all [eval_make, Op.apply, Nat.and_comm (2 ^ width - 1)]

theorem eval_simplify {graphs op width args} (notVariable : ∀ name, op ≠ .var name) :
    (simplify graphs op width args).eval (worldOf graphs) env =
      (make op width args).eval (worldOf graphs) env := by
  unfold simplify
  split
  next all =>
    have := eval_constants (W := worldOf graphs) (env := env) all
    simp only [this, bit_eq, compute_eq (env := env) notVariable, eval_const, eval_make, Nat.mod_mod]
  next =>
    have choice (o : Option Term) (t : Term)
        (h : ∀ r, o = some r → r.eval (worldOf graphs) env = t.eval (worldOf graphs) env) :
        (o.getD t).eval (worldOf graphs) env = t.eval (worldOf graphs) env := by cases o <;> simp_all
    refine choice _ _ fun r h => ?_
    split at h
    · simp only [Option.bind_eq_some_iff, Option.filter_eq_some_iff, Option.some.injEq,
        decide_eq_true_eq] at h
      obtain ⟨n, known, rfl, wide⟩ := h
      rw [← Nat.mod_eq_of_lt (eval_lt _), wide]
      simp only [eval_make, Op.apply, List.map, eval_constant? known]
      split <;> simp [*]
    · rcases Option.or_eq_some_iff.1 h with h | ⟨-, h⟩
      · exact (eval_absorb h).1
      · exact (eval_absorb h).2
    · contradiction

end Term

def Dag.fix {terms} (d : Dag terms) (graphs : List Graph) (v : Variable) (value : Nat) : List Term :=
  d.fold (Term.fixStep graphs v value)

theorem Dag.eval_fix {terms} (d : Dag terms) {graphs v value variables values} :
    (d.fix graphs v value).map (Term.eval (worldOf graphs) (assign variables values)) =
      terms.map (Term.eval (worldOf graphs) (assign (v :: variables) (value :: values))) :=
  d.fold_spec _ _ fun t args h => by
    rw [Term.eval_eq t, ← h, Term.fixStep]
    split
    next e => split <;> simp [Op.apply, assign, *]
    next notVariable =>
      rw [Term.eval_simplify fun name e => notVariable name e, Term.eval_make]
      cases e : t.op <;> first | rfl | exact (notVariable _ e).elim

end Winproof
