import Winproof.Terms.Dag
/-! Simultaneous substitution, and the witnesses that a term mentions. -/
namespace Winproof
namespace Term

def valueFor : List Variable → List Term → Variable → Term
  | v :: variables, t :: values, u =>
    if u = v then (if t.width = u.width then t else make (.extract 0) u.width [t])
    else valueFor variables values u
  | _, _, u => const u.width 0

def replace (keepWin : Bool) (variables : List Variable) (values : List Term) (t : Term)
    (args : List Term) : Term :=
  match t.op with
  | .var name => valueFor variables values ⟨name, t.width⟩
  | .win X => if keepWin then make (.win X) t.width args else const t.width 0
  | op => make op t.width args

variable {W : World} {env : Env}

theorem width_valueFor (variables values u) : (valueFor variables values u).width = u.width := by
  fun_induction valueFor variables values u <;> simp_all

theorem eval_valueFor (variables values u) : (valueFor variables values u).eval W env =
    assign variables (values.map (eval W env)) u % 2 ^ u.width := by
  induction variables generalizing values with
  | nil => simp [valueFor, assign]
  | cons v variables ih =>
    cases values with
    | nil => simp [valueFor, assign]
    | cons t values =>
      simp only [valueFor, assign, List.map_cons]
      split
      · split
        next e => rw [← e, Nat.mod_eq_of_lt (eval_lt t)]
        next => simp [eval_make, Op.apply]
      · exact ih _

end Term

/-- Puts values for the variables, and 0 for any other. Unless `keepWin`, `Win` becomes false. -/
def Dag.substitute {terms} (d : Dag terms) (keepWin : Bool) (variables : List Variable)
    (values : List Term) : List Term :=
  d.fold (Term.replace keepWin variables values)

theorem Dag.width_substitute {terms} (d : Dag terms) {keepWin variables values} :
    (d.substitute keepWin variables values).map Term.width = terms.map Term.width :=
  d.fold_spec _ _ fun t args _ => by
    unfold Term.replace; repeat' split
    all_goals simp [Term.width_valueFor]

theorem Dag.eval_substitute {terms} (d : Dag terms) {keepWin variables values} {W : World} {env} :
    (d.substitute keepWin variables values).map (Term.eval W env) =
      terms.map (Term.eval (if keepWin then W else ⟨fun _ _ => False, W.connected⟩)
        (assign variables (values.map (Term.eval W env)))) :=
  d.fold_spec _ _ fun t args h => by
    rw [Term.eval_eq t, ← h, Term.replace]
    cases t.op <;> cases keepWin <;> simp [Term.eval_make, Term.eval_valueFor, Op.apply]

namespace Term
variable {W : World} {env env' : Env}

def substitute (t : Term) (keepWin : Bool) (variables : List Variable) (values : List Term) : Term :=
  ((Dag.of [t]).substitute keepWin variables values).headD default

@[simp] theorem width_substitute {t : Term} {keepWin variables values} :
    (t.substitute keepWin variables values).width = t.width := by
  have ⟨_, a, b⟩ := List.map_eq_singleton_iff.1
    ((Dag.of [t]).width_substitute (keepWin := keepWin) (variables := variables) (values := values))
  simp [substitute, a, b]

theorem eval_substitute {t : Term} {keepWin variables values} :
    (t.substitute keepWin variables values).eval W env =
      t.eval (if keepWin then W else ⟨fun _ _ => False, W.connected⟩)
        (assign variables (values.map (eval W env))) := by
  have ⟨_, a, b⟩ := List.map_eq_singleton_iff.1 ((Dag.of [t]).eval_substitute (keepWin := keepWin)
    (variables := variables) (values := values) (W := W) (env := env))
  simp only [substitute, a, List.headD_cons, b]

def levelStep (t : Term) (levels : List Nat) : Nat :=
  levels.foldr max (match t.op with | .var (.witness step) => step + 1 | _ => 0)

/-- Every witness of the term comes from a step before this one. -/
def level : Term → Nat
  | ⟨op, width, args, hash⟩ => levelStep ⟨op, width, args, hash⟩ (args.map level)

def levels (terms : List Term) : List Nat := (Dag.of terms).fold levelStep

@[simp] theorem levels_eq {terms} : levels terms = terms.map level := by
  have := (Dag.of terms).fold_spec (f := levelStep) id level fun ⟨_, _, _, _⟩ values h => by
    rw [level]; simp_all [args]
  simpa [levels] using this

/-- They differ only in the witnesses of step `n` and later. -/
def AgreeBelow (n : Nat) (env env' : Env) : Prop :=
  ∀ v : Variable, (∀ step, v.name = .witness step → step < n) → env v = env' v

theorem eval_congr {n} (agree : AgreeBelow n env env') (t : Term) (h : t.level ≤ n) :
    t.eval W env = t.eval W env' := by
  induction t using induction with
  | step op width args hash ih =>
    have bound : ∀ (levels : List Nat) own, levels.foldr max own ≤ n → own ≤ n ∧ ∀ l ∈ levels, l ≤ n := by
      intro levels; induction levels <;> grind
    rw [level] at h
    have ⟨own, parts⟩ := bound _ _ h
    rw [eval, eval, List.map_congr_left fun a m => ih a m (parts _ (List.mem_map_of_mem m))]
    cases op <;> try rfl
    simp only [Op.apply]
    rw [agree _ fun step e => by simp only at e; subst e; exact own]

end Term
end Winproof
