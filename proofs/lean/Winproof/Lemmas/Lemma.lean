import Winproof.Lemmas.Facts
import Winproof.Sat.Refute
/-! Record `L`. A false statement has a counterexample of least measure. With the best witnesses,
every fact holds there, so the facts have no refutation. -/
namespace Winproof
open Term

def Step.witness (r : Rules) (step : Step) (number : Nat) : Variable :=
  ⟨.witness number, step.witnessWidth r⟩

def stepFacts (r : Rules) (known : Theorems) (l : Lemma) :
    List (Step × Nat) → Array Term → Verdict (Array Term)
  | [], facts => pure facts
  | (step, number) :: rest, facts => do
    let fact ← step.fact r known l (var (step.witness r number))
    stepFacts r known l rest (facts ++ fact.toArray)

def isAtom (t : Term) : Bool :=
  match t.op with
  | .win _ | .connected _ => true
  | _ => false

def congruence (o a : Term) : Option Term :=
  if o.op = a.op ∧ o.width = a.width ∧ o.args.length = a.args.length then
    some ((all (List.zipWith equal o.args a.args)).imp (o.equal a))
  else none

theorem congruence_holds {o a t W env} (h : congruence o a = some t) : t.Holds W env := by
  simp only [congruence, Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨⟨op, width, length⟩, rfl⟩ := h
  simp only [holds_imp, holds_all, holds_equal]
  intro same
  rw [eval_eq o, eval_eq a, op, width]
  congr 2
  generalize o.args = xs, a.args = ys at length same
  induction xs generalizing ys <;> cases ys <;> simp at length same ⊢
  next ih _ _ => exact ⟨same.1, ih _ length same.2⟩

/-- Checks that the specification asks for, and that the proof does not need. -/
def Lemma.requireScope (l : Lemma) (r : Rules) : Verdict Unit := do
  require (l.variables.Nodup && l.statement.width = 1) "a lemma has the wrong form"
  let steps := l.steps.toArray
  let terms := l.statement :: l.measure.toList ++ l.steps.flatMap (·.args)
  require ((Dag.of terms).lines.all fun ⟨t, _⟩ =>
      match t.op with
      | .var (.witness number) => steps[number]?.any (·.witnessWidth r = t.width)
      | .var name => l.variables.contains ⟨name, t.width⟩
      | _ => true)
    "a lemma uses a variable or witness that is not in scope"

/-- Each term, with the number of the first step whose witness it must not mention. -/
def Lemma.horizons (l : Lemma) : List (Term × Nat) :=
  (l.statement :: l.measure.toList).map (·, 0) ++
    l.steps.zipIdx.flatMap fun (step, number) => step.args.map (·, number)

def Lemma.check (l : Lemma) (r : Model) (known : Theorems) (proof : Refutation) : Verdict Theorem := do
  l.requireScope r.toRules
  require (((levels (l.horizons.map (·.1))).zip (l.horizons.map (·.2))).all fun (a, b) => a ≤ b)
    "a witness is used before the step that supplies it"
  require (!l.steps.any (·.needsWellFormed) || known.wellFormed r)
    "Win is unfolded before the game is proved well formed"
  let facts ← stepFacts r.toRules known l l.steps.zipIdx #[l.statement.not]
  let defined := l.steps.flatMap fun | .define terms => terms | _ => []
  let atoms := (((Dag.of (facts.toList ++ defined)).lines.map (·.term)).filter isAtom).toList
  covered (atoms.length ≤ 512) "a lemma has over 512 atoms"
  require (atoms.all fun a => (a.op matches .connected _) || r.IsPosition a.args)
    "the arguments of Win are not a position"
  let congruences := atoms.zipIdx.flatMap fun (a, i) => (atoms.take i).filterMap (congruence · a)
  refute (facts.toList ++ congruences) defined proof
  pure (.formula l.variables l.statement)

theorem stepFacts_all {r known l steps facts result} {P : Term → Prop}
    (h : stepFacts r known l steps facts = .ok result) (old : ∀ t ∈ facts, P t)
    (new : ∀ s ∈ steps, ∀ t, s.1.fact r known l (var (s.1.witness r s.2)) = .ok (some t) → P t) :
    ∀ t ∈ result, P t := by
  induction steps generalizing facts with
  | nil => simp_all [stepFacts]
  | cons s rest ih =>
    unpack [stepFacts] at h
    obtain ⟨fact, is, h⟩ := h
    refine ih h (fun t m => ?_) fun s m => new s (by simp [m])
    rcases Array.mem_append.1 m with m | m
    · exact old t m
    · exact new s (by simp) t (by simp_all)

/-- Witnesses can be chosen one after another, since no step sees a later one. -/
theorem exists_witnesses (r : Rules) (steps : List Step) (env : Env)
    (early : ∀ i (step : Step), steps[i]? = some step → ∀ t ∈ step.args, t.level ≤ i) (n : Nat) :
    ∃ env', AgreeBelow 0 env env' ∧ ∀ i < n, ∀ step : Step, steps[i]? = some step →
      step.Served r env' ((var (step.witness r i)).eval r.world env') := by
  induction n with
  | zero => exact ⟨env, fun _ _ => rfl, by simp⟩
  | succ n ih =>
    obtain ⟨env', agree, served⟩ := ih
    obtain ⟨x, best⟩ : ∃ x, ∀ step : Step, steps[n]? = some step →
        step.Served r env' (x % 2 ^ step.witnessWidth r) := by
      cases steps[n]? with
      | none => simp
      | some step =>
        by_cases h : ∃ x < 2 ^ step.witnessWidth r, step.Wants r (step.args.map (eval r.world env')) x
        · obtain ⟨x, small, wanted⟩ := h
          exact ⟨x, fun _ e _ _ _ => by cases e; rwa [Nat.mod_eq_of_lt small]⟩
        · exact ⟨0, fun _ e x small wanted => by cases e; exact (h ⟨x, small, wanted⟩).elim⟩
    let env'' : Env := fun v => if v.name = .witness n then x else env' v
    have same : AgreeBelow n env' env'' := fun v h => by grind
    refine ⟨env'', fun v h => (agree v h).trans (same v (by grind)), fun i small step is => ?_⟩
    have args : step.args.map (eval r.world env'') = step.args.map (eval r.world env') :=
      List.map_congr_left fun t m => (eval_congr same t (by have := early i step is t m; omega)).symm
    simp only [Step.Served, args]
    by_cases e : i = n
    · subst e; simpa [env'', Step.witness, Step.Served] using best step is
    · simpa [env'', Step.witness, Step.Served, e] using served i (by omega) step is

theorem Lemma.check_sound {l : Lemma} {r : Model} {known : Theorems} {proof t}
    (h : l.check r known proof = .ok t) (sorted : r.Sorted) (hold : known.Hold r.toRules) :
    t = .formula l.variables l.statement ∧ ∀ env, l.statement.Holds r.world env := by
  unpack [check] at h
  obtain ⟨-, -, levels, wf, facts, made, -, -, _, refuted, rfl⟩ := h
  have early : ∀ t n, (t, n) ∈ l.horizons → t.level ≤ n := by
    simpa [List.zip_map'] using levels
  refine ⟨rfl, fun env => ?_⟩
  induction size : (l.measure.map (eval r.world env)).getD 0 using Nat.strongRecOn generalizing env with
  | _ n smaller =>
    refine Classical.byContradiction fun false => ?_
    obtain ⟨env', agree, served⟩ := exists_witnesses r.toRules l.steps env
      (fun i step is t m => early t i (List.mem_append_right _ (List.mem_flatMap.2
        ⟨(step, i), List.mem_zipIdx_iff_getElem?.2 is, by simpa⟩))) l.steps.length
    have below : l.HoldsBelow r.world env' := fun measure is other less => by
      rw [← eval_congr agree measure (early _ _ (by simp [horizons, is]))] at less
      exact smaller _ (by simpa [← size, is]) other rfl
    refine refute_sound refuted r.world env' fun t m => ?_
    rcases List.mem_append.1 m with m | m
    · refine stepFacts_all made ?_ (fun (step, i) m t is => ?_) t (Array.mem_toList_iff.1 m)
      · simp only [List.mem_toArray, List.mem_singleton, forall_eq, holds_not]
        rwa [Holds, ← eval_congr agree l.statement (early _ _ (by simp [horizons]))]
      · have here := List.mem_zipIdx_iff_getElem?.1 m
        refine Step.fact_holds is sorted hold (fun needs => hold.wellFormed sorted ?_) below rfl
          (served i (List.getElem?_eq_some_iff.1 here).1 step here)
        simpa [List.any_eq_true.2 ⟨step, List.mem_of_getElem? here, needs⟩] using wf
    · obtain ⟨_, -, m⟩ := List.mem_flatMap.1 m
      obtain ⟨_, -, is⟩ := List.mem_filterMap.1 m
      exact congruence_holds is

end Winproof
