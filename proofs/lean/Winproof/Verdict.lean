/-! The two ways in which a check can fail. -/
namespace Winproof

inductive Failure
  /-- The certificate breaks the specification. -/
  | rejected (reason : String)
  /-- No verdict: this checker lacks the rule, or has met a limit. -/
  | notCovered (reason : String)

abbrev Verdict := Except Failure

@[inline] def require (condition : Bool) (reason : String) : Verdict Unit :=
  if condition then .ok () else .error (.rejected reason)

@[inline] def covered (condition : Bool) (reason : String) : Verdict Unit :=
  if condition then .ok () else .error (.notCovered reason)

@[inline] def found {α : Type} (value : Option α) (reason : String) : Verdict α :=
  match value with
  | some a => .ok a
  | none => .error (.rejected reason)

/-! With these, `simp` turns "the checks succeeded" into the conditions that they tested. -/

variable {α β : Type}

@[simp] theorem require_ok {c reason u} : require c reason = .ok u ↔ c := by cases c <;> simp [require]
@[simp] theorem covered_ok {c reason u} : covered c reason = .ok u ↔ c := by cases c <;> simp [covered]
@[simp] theorem found_ok {value reason} {a : α} : found value reason = .ok a ↔ value = some a := by
  cases value <;> simp [found]
@[simp] theorem pure_ok {a b : α} : (pure a : Verdict α) = .ok b ↔ a = b := by simp [pure, Except.pure]
@[simp] theorem throw_ok {e} {b : α} : (throw e : Verdict α) = .ok b ↔ False := by
  simp [throw, throwThe, MonadExceptOf.throw]
@[simp] theorem bind_ok {m : Verdict α} {f : α → Verdict β} {b} :
    m >>= f = .ok b ↔ ∃ a, m = .ok a ∧ f a = .ok b := by cases m <;> simp [bind, Except.bind]
@[simp] theorem map_ok {m : Verdict α} {f : α → β} {b} :
    f <$> m = .ok b ↔ ∃ a, m = .ok a ∧ f a = b := by cases m <;> simp [Functor.map, Except.map]

theorem mapM_ok {f : α → Verdict β} {list : List α} {results} (h : list.mapM f = .ok results) :
    ∀ b ∈ results, ∃ a ∈ list, f a = .ok b := by
  induction list generalizing results with
  | nil => simp_all
  | cons a rest ih =>
    simp only [List.mapM_cons, bind_ok, pure_ok] at h
    obtain ⟨b, first, more, others, rfl⟩ := h
    have := ih others; grind

/-- Opens up a successful check, and simplifies nothing else. -/
macro "unpack " "[" definitions:Lean.Parser.Tactic.simpLemma,* "]" " at " h:ident : tactic =>
  `(tactic| simp only [bind_ok, require_ok, covered_ok, found_ok, pure_ok, throw_ok, exists_const,
    decide_eq_true_eq, Bool.and_eq_true, $definitions,*] at $h:ident)

end Winproof
