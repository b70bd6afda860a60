import Winproof.Games.Machine
import Winproof.Lemmas.Aims
/-! A lemma `H ⇒ (G₁(q₁) ⇒ ... G(p))`, compiled so that a strategy can apply it. -/
namespace Winproof
open Term

/-- The same terms if they mention only the variables, and no `Win`. Either way, what comes back has
the value that a program finds. -/
def withoutWin (variables : List Variable) (terms : List Term) : List Term :=
  (Dag.of terms).substitute false variables (variables.map var)

theorem eval_withoutWin {r : Rules} {variables values terms} (distinct : variables.Nodup) (fit : Fits variables values) :
    (withoutWin variables terms).map (eval r.world (assign variables values)) =
      terms.map (eval (worldOf r.graphs) (assign variables values)) := by
  rw [withoutWin, Dag.eval_substitute, eval_assign distinct fit]; rfl

/-- An aim's number, and then a position. -/
abbrev Goal := List Nat

def Goal.Holds (r : Rules) : Goal → Prop
  | [] => True
  | aim :: p => AimNumber.Reached ⟨aim⟩ r p

structure Citation where
  variables : List Variable
  /-- How many of them are the position. -/
  fields : Nat
  extraWidths : List Nat
  premises : List AimNumber
  conclusion : AimNumber
  /-- `H`, and then the fields of each `qᵢ`. -/
  terms : List Term
  graphs : List Graph
  program : Program <| Gives fun inputs => terms.map (eval (worldOf graphs) (assign variables inputs))

namespace Citation

def premisesImply (fields : Nat) (conclusion : Term) : List AimNumber → List Term → Term
  | [], _ => conclusion
  | aim :: rest, terms => (aim.term (terms.take fields)).imp (premisesImply fields conclusion rest (terms.drop fields))

def statement (c : Citation) : Term :=
  let terms := withoutWin c.variables c.terms
  (terms.headD (const 1 0)).imp
    (premisesImply c.fields (c.conclusion.term ((c.variables.map var).take c.fields)) c.premises terms.tail)

def aimOf : Term → AimNumber × List Term
  | ⟨.win X, _, args, _⟩ => (⟨X.ctorIdx⟩, args)
  | ⟨_, _, [⟨.win X, _, args, _⟩], _⟩ => (⟨X.other.ctorIdx + 2⟩, args)
  | _ => (⟨0⟩, [])

def implications : Term → List Term × Term
  | ⟨.or, _, [⟨.not, _, [premise], _⟩, rest], _⟩ => let (more, last) := implications rest; (premise :: more, last)
  | last => ([], last)

/-- Takes the statement apart by guesswork, and then checks that the parts give it back. -/
def of (r : Rules) : Option Theorem → Verdict Citation
  | some (.formula variables statement) => do
    let (parts, last) := implications statement
    let premises := parts.tail.map aimOf
    let terms := parts.take 1 ++ premises.flatMap (·.2)
    let c : Citation := ⟨variables, r.fields.length, (variables.drop r.fields.length).map (·.width),
      premises.map (·.1), (aimOf last).1, terms, r.graphs, compile r.graphs variables terms⟩
    require (variables.Nodup && same c.statement statement) "a cited lemma has the wrong form"
    pure c
  | _ => throw (.rejected "a strategy cites a theorem that is no earlier lemma")

def goalsOf (fields : Nat) : List AimNumber → List Nat → List Goal
  | [], _ => []
  | aim :: rest, values => (aim.number :: values.take fields) :: goalsOf fields rest (values.drop fields)

/-- The subgoals, if the hypothesis is true. -/
def apply (c : Citation) (p extra : List Nat) : Option (List Goal) :=
  let inputs := if extra.isEmpty then p else p ++ extra
  if p.length = c.fields ∧ fits c.variables inputs then
    let values := c.program.run inputs
    if values.headD 0 % 2 = 1 then some (goalsOf c.fields c.premises values.tail) else none
  else none

def Sound (r : Rules) (c : Citation) : Prop :=
  ∀ p extra goals, c.apply p extra = some goals → r.game.valid p → (∀ g ∈ goals, g.Holds r) →
    c.conclusion.Reached r p

theorem premisesImply_holds {r : Rules} {env fields conclusion premises terms}
    (h : (premisesImply fields conclusion premises terms).Holds r.world env)
    (goals : ∀ g ∈ goalsOf fields premises (terms.map (eval r.world env)), g.Holds r) :
    conclusion.Holds r.world env := by
  induction premises generalizing terms with
  | nil => exact h
  | cons aim rest ih =>
    rw [goalsOf, List.forall_mem_cons, ← List.map_take, ← List.map_drop] at goals
    exact ih (holds_imp.1 h (AimNumber.term_holds goals.1)) goals.2

theorem sound {r : Rules} {c : Citation} (wf : r.game.WellFormed) (graphs : c.graphs = r.graphs)
    (distinct : c.variables.Nodup) (true : ∀ env, c.statement.Holds r.world env) : c.Sound r := by
  intro p extra goals h v subgoals
  have inputs : (if extra.isEmpty then p else p ++ extra) = p ++ extra := by cases extra <;> simp
  simp only [apply, inputs, Option.ite_none_right_eq_some, Option.some.injEq, fits_iff, Program.run_eq] at h
  obtain ⟨⟨length, fit⟩, hypothesis, rfl⟩ := h
  rw [graphs, ← eval_withoutWin distinct fit] at hypothesis subgoals
  have true := holds_imp.1 (true (assign c.variables (p ++ extra)))
  generalize withoutWin c.variables c.terms = terms at *
  have position : ((c.variables.map var).take c.fields).map (eval r.world (assign c.variables (p ++ extra))) = p := by
    rw [List.map_take, eval_assign distinct fit, List.take_left' length]
  rw [← position] at v ⊢
  refine AimNumber.reached wf v (premisesImply_holds (true ?_) (by rwa [List.map_tail]))
  cases terms
  · simp at hypothesis
  · exact hypothesis

theorem of_sound {r : Rules} {t c} (h : of r t = .ok c) (wf : r.game.WellFormed)
    (true : ∀ u, t = some u → u.Holds r) : c.Sound r := by
  unfold of at h
  split at h <;> unpack [same_iff] at h
  obtain ⟨⟨distinct, same⟩, rfl⟩ := h
  exact sound wf rfl distinct (same.symm ▸ true _ rfl)

end Citation
end Winproof
