import Std.Data.HashMap
import Winproof.Terms.Basic
/-! Lists each distinct part of some terms once, so that a computation visits it once. -/
namespace Winproof

/-- A term, and the earlier lines that hold its arguments. -/
structure Line where
  term : Term
  args : List Nat

def Refers (lines : Array Line) (places : List Nat) (terms : List Term) : Prop :=
  places.map (lines[·]?.map (·.term)) = terms.map some

inductive Ordered : Array Line → Prop
  | empty : Ordered #[]
  | push {lines} (line : Line) : Ordered lines → Refers lines line.args line.term.args →
      Ordered (lines.push line)

/-- Looks up what was computed for the lines. -/
theorem Refers.map {β γ : Type} {lines places terms} (h : Refers lines places terms)
    {values : Array β} {abstract : β → γ} {spec : Term → γ} (default : β)
    (right : values.map abstract = lines.map (spec ·.term)) :
    (places.map (values.getD · default)).map abstract = terms.map spec := by
  induction places generalizing terms with
  | nil => cases terms <;> simp_all [Refers]
  | cons i places ih =>
    cases terms with
    | nil => simp [Refers] at h
    | cons t terms =>
      simp only [Refers, List.map_cons, List.cons.injEq] at h ⊢
      refine ⟨?_, ih h.2⟩
      have here := congrArg (·[i]?) right
      have := h.1
      simp only [Array.getElem?_map, Array.getD_eq_getD_getElem?] at here ⊢
      cases a : values[i]? <;> cases b : lines[i]? <;> simp_all

structure Walk where
  lines : Array Line := #[]
  seen : Std.HashMap Term Nat := {}

namespace Walk

mutual
def visit (s : Walk) (t : Term) : Nat × Walk :=
  match s.seen[t]?, t with
  | some i, _ => (i, s)
  | none, ⟨_, _, args, _⟩ =>
    match visitAll s args with
    | (places, ⟨lines, seen⟩) => (lines.size, ⟨lines.push ⟨t, places⟩, seen.insert t lines.size⟩)
def visitAll (s : Walk) : List Term → List Nat × Walk
  | [] => ([], s)
  | t :: rest =>
    let (i, s) := visit s t
    let (places, s) := visitAll s rest
    (i :: places, s)
end

def At (s : Walk) (i : Nat) (t : Term) : Prop := s.lines[i]?.map (·.term) = some t

def Sound (s : Walk) : Prop := Ordered s.lines ∧ ∀ t i, s.seen[t]? = some i → s.At i t

mutual
theorem visit_spec (s : Walk) (t : Term) (h : s.Sound) : (visit s t).2.Sound ∧
    (visit s t).2.At (visit s t).1 t ∧ ∀ i u, s.At i u → (visit s t).2.At i u :=
  match t with
  | ⟨op, width, args, hash⟩ => by
    unfold visit
    cases found : s.seen[Term.mk op width args hash]? with
    | some i => exact ⟨h, h.2 _ _ found, fun _ _ => id⟩
    | none =>
      have ⟨⟨ordered, seen⟩, refers, keeps⟩ := visitAll_spec s args h
      simp only [Sound, At] at *
      refine ⟨⟨.push _ ordered refers, ?_⟩, by simp, ?_⟩
      · intro t i; have := seen t i; grind
      · intro i u a; have := keeps i u a; grind
theorem visitAll_spec (s : Walk) (ts : List Term) (h : s.Sound) : (visitAll s ts).2.Sound ∧
    Refers (visitAll s ts).2.lines (visitAll s ts).1 ts ∧ ∀ i u, s.At i u → (visitAll s ts).2.At i u :=
  match ts with
  | [] => ⟨h, rfl, fun _ _ => id⟩
  | t :: rest => by
    have ⟨sound, here, keeps⟩ := visit_spec s t h
    have ⟨sound', refers, keeps'⟩ := visitAll_spec _ rest sound
    unfold visitAll
    refine ⟨sound', ?_, fun i u a => keeps' i u (keeps i u a)⟩
    simp only [Refers, List.map_cons, List.cons.injEq]
    exact ⟨keeps' _ _ here, refers⟩
end

end Walk

/-- The parts of the terms, as a depth-first walk finishes them. -/
structure Dag (terms : List Term) where
  lines : Array Line
  roots : List Nat
  ordered : Ordered lines
  refers : Refers lines roots terms

def Dag.of (terms : List Term) : Dag terms :=
  let result := Walk.visitAll {} (ShareCommon.shareCommon' terms)
  have spec := Walk.visitAll_spec {} terms ⟨.empty, by simp⟩
  ⟨result.2.lines, result.1, spec.1.1, spec.2.1⟩

variable {β γ : Type} [Inhabited β] {terms : List Term}

@[specialize] def foldLines (lines : Array Line) (f : Term → List β → β) : Array β :=
  lines.foldl (fun values line => values.push (f line.term (line.args.map (values.getD · default)))) #[]

/-- A value for each term, where `f` gives it from the values of the arguments. -/
@[specialize] def Dag.fold (d : Dag terms) (f : Term → List β → β) : List β :=
  let values := foldLines d.lines f
  d.roots.map (values.getD · default)

theorem Dag.fold_spec (d : Dag terms) {f : Term → List β → β} (abstract : β → γ) (spec : Term → γ)
    (step : ∀ t values, values.map abstract = t.args.map spec → abstract (f t values) = spec t) :
    (d.fold f).map abstract = terms.map spec := by
  refine d.refers.map _ ?_
  have ordered := d.ordered
  generalize d.lines = lines at ordered
  induction ordered with
  | empty => simp [foldLines]
  | push line _ refers ih =>
    rw [foldLines, Array.foldl_push, ← foldLines, Array.map_push, Array.map_push, ih,
      step _ _ (refers.map _ ih)]

end Winproof
