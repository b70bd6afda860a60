import Winproof.Lemmas.Aims
import Winproof.Lemmas.Connectivity
import Winproof.Terms.Specialise
/-! The fact that each step of a lemma's proof supplies, and why it is true. -/
namespace Winproof
open Term

inductive Step
  | unfold (X : Player) (p : List Term)
  | try_ (X : Player) (p : List Term) (m : Term)
  | induct (values : List Term)
  | use (number : Nat) (values : List Term)
  | define (terms : List Term)
  | path (graph : Nat) (set : Term)
  | cut (graph : Nat) (set : Term)
  | byPath (graph : Nat) (set chosen : Term)
  | byCut (graph : Nat) (set side : Term)
  | solved (aim : AimNumber) (p : List Term)

structure Lemma where
  variables : List Variable
  statement : Term
  measure : Option Term
  steps : List Step

namespace Step

def args : Step → List Term
  | unfold _ ts | induct ts | use _ ts | define ts | solved _ ts => ts
  | try_ _ p m => p ++ [m]
  | path _ set | cut _ set => [set]
  | byPath _ set t | byCut _ set t => [set, t]

def needsWellFormed : Step → Bool
  | unfold .. | try_ .. | solved .. => true
  | _ => false

/-- 0 for a step that supplies no witness. -/
def witnessWidth (r : Rules) : Step → Nat
  | unfold .. => r.move.width
  | path graph _ => (r.graphs[graph]?.map (·.pathWidth)).getD 0
  | cut graph _ => (r.graphs[graph]?.map (·.vertices)).getD 0
  | _ => 0

/-- What is asked of the witness `x`, given the values of the step's arguments. -/
def Wants (r : Rules) (values : List Nat) (x : Nat) : Step → Prop
  | unfold X _ =>
    r.game.legal values x ∧ (r.game.Wins X values ↔ r.game.Wins X (r.game.next values x))
  | path graph _ => ∃ g, r.graphs[graph]? = some g ∧ g.IsPath (values.getD 0 0) x (g.cells + 1)
  | cut graph _ => ∃ g, r.graphs[graph]? = some g ∧ g.IsCut (values.getD 0 0) x
  | _ => True

/-- The witness is as good as any. -/
def Served (r : Rules) (env : Env) (step : Step) (witness : Nat) : Prop :=
  let values := step.args.map (eval r.world env)
  ∀ x < 2 ^ step.witnessWidth r, step.Wants r values x → step.Wants r values witness

end Step

/-- Equal graphs give one term, so the term names the first of them. -/
def Rules.connectedTerm (r : Rules) (graph : Nat) (set : Term) : Verdict (Graph × Term) := do
  let g ← found r.graphs[graph]? "a step names a graph that the game lacks"
  require (g.Bounded && set.width = g.cells) "a set of cells has the wrong width"
  pure (g, connected (r.graphs.idxOf g) set)

theorem Rules.connectedTerm_spec {r : Rules} {graph set g t} (h : r.connectedTerm graph set = .ok (g, t)) :
    r.graphs[graph]? = some g ∧ g.Bounded ∧
      ∀ env, t.Holds r.world env ↔ g.Connected (set.eval r.world env) := by
  unpack [connectedTerm, Prod.mk.injEq] at h
  obtain ⟨g, is, ⟨bounded, -⟩, rfl, rfl⟩ := h
  have : r.graphs[r.graphs.idxOf g]? = some g := by
    have small := List.idxOf_lt_length_of_mem (List.mem_of_getElem? is)
    rw [List.getElem?_eq_getElem small, List.getElem_idxOf]
  exact ⟨is, bounded, by simp [world, Connected, this]⟩

def requireValues (variables : List Variable) (values : List Term) : Verdict Unit :=
  require (values.map Term.width = variables.map (·.width)) "a step's arguments have the wrong sorts"

def Step.fact (r : Rules) (known : Theorems) (l : Lemma) (w : Term) : Step → Verdict (Option Term)
  | unfold X p => do
    requireValues r.fields p
    let wins := win X p
    pure <| (r.at r.valid p).imp <| (r.at r.over p).ite (wins.equal (r.at (r.won X) p)) <|
      (r.at r.legal p w).and (wins.equal (win X (r.after p w)))
  | try_ X p m => do
    requireValues r.fields p
    require (m.width = r.move.width) "a move has the wrong width"
    let before := win X p
    let after := win X (r.after p m)
    pure <| (((r.at r.valid p).and (r.at r.over p).not).and (r.at r.legal p m)).imp <|
      (r.turnOf X p).ite (after.imp before) (before.imp after)
  | induct values => do
    requireValues l.variables values
    let measure ← found l.measure "`induct` needs a measure"
    pure <| ((measure.substitute true l.variables values).less measure).imp
      (l.statement.substitute true l.variables values)
  | use number values =>
    match known[number]? with
    | some (.formula variables statement) => do
      requireValues variables values
      pure (statement.substitute true variables values)
    | _ => throw (.rejected "`use` does not name an earlier lemma")
  | define _ => pure none
  | path graph set => do
    let (g, joined) ← r.connectedTerm graph set
    pure (joined.imp (g.pathTerm set w))
  | cut graph set => do
    let (g, joined) ← r.connectedTerm graph set
    pure (joined.not.imp (g.cutTerm set w))
  | byPath graph set chosen => do
    let (g, joined) ← r.connectedTerm graph set
    require (chosen.width = g.pathWidth) "a path needs one bit for each edge"
    pure ((g.pathTerm set chosen).imp joined)
  | byCut graph set side => do
    let (g, joined) ← r.connectedTerm graph set
    require (side.width = g.vertices) "a cut needs one bit for each vertex"
    pure ((g.cutTerm set side).imp joined.not)
  | solved aim p => do
    requireValues r.fields p
    require (p.all (·.constant?.isSome) && known.forces aim.player { aim := aim.aim } (p.map (·.constant?.getD 0)))
      "`solved` names a position that no strategy has solved"
    pure (aim.term p)

/-- The statement holds wherever the measure is smaller than at `env`. -/
def Lemma.HoldsBelow (l : Lemma) (W : World) (env : Env) : Prop :=
  ∀ measure, l.measure = some measure →
    ∀ other, measure.eval W other < measure.eval W env → l.statement.Holds W other

theorem Step.fact_holds {r : Rules} {known : Theorems} {l : Lemma} {w t env} {step : Step}
    (h : step.fact r known l w = .ok (some t)) (sorted : r.Sorted) (hold : known.Hold r)
    (wf : step.needsWellFormed → r.game.WellFormed) (below : l.HoldsBelow r.world env)
    (width : w.width = step.witnessWidth r) (served : step.Served r env (w.eval r.world env)) :
    t.Holds r.world env := by
  cases step with
  | unfold X p =>
    unpack [fact, requireValues, Option.some.injEq] at h
    obtain ⟨position, rfl⟩ := h
    have wf := wf rfl
    simp only [holds_imp, holds_ite, holds_and, holds_equal, Rules.holds_valid position,
      Rules.holds_over, Rules.holds_legal width]
    rw [eval_eq_iff rfl (Rules.width_at.trans (Rules.width_won sorted X)), eval_eq_iff rfl rfl]
    simp only [holds_win, Rules.holds_won, Rules.eval_after, Rules.world_wins]
    refine fun v => ⟨fun o => ?_, fun o => ?_⟩
    · exact (Game.forces_over v o).trans ⟨(·.1), fun won => ⟨won, wf.oneWinner _ _ v o won⟩⟩
    · obtain ⟨m, best⟩ := wf.bestMove X v o
      exact served m best.1.1 best
  | try_ X p m =>
    unpack [fact, requireValues, Option.some.injEq] at h
    obtain ⟨position, move, rfl⟩ := h
    simp only [holds_imp, holds_ite, holds_and, holds_not, holds_win, Rules.holds_valid position,
      Rules.holds_over, Rules.holds_legal move, Rules.holds_turnOf, Rules.eval_after]
    exact fun ⟨⟨v, o⟩, legal⟩ => ⟨fun t => .ownTurn _ v o t legal,
      fun t wins => (Game.forces_other v o t ⟨_, legal⟩).1 wins _ legal⟩
  | induct values =>
    unpack [fact, Option.some.injEq] at h
    obtain ⟨-, -, measure, is, rfl⟩ := h
    rw [holds_imp, holds_less, Holds, eval_substitute, eval_substitute]
    exact below measure is _
  | use number values =>
    simp only [fact] at h
    split at h <;> unpack [Option.some.injEq] at h
    obtain ⟨-, -, rfl⟩ := h
    rw [Holds, eval_substitute]
    have used := hold _ (Array.mem_of_getElem? (i := number) (by assumption))
    exact used _
  | define => simp [fact] at h
  | path graph set =>
    unpack [fact, Option.some.injEq] at h
    obtain ⟨⟨g, joined⟩, h, rfl⟩ := h
    obtain ⟨is, -, means⟩ := Rules.connectedTerm_spec h
    simp only [holds_imp, means, Graph.holds_pathTerm]
    intro connected
    obtain ⟨x, small, path⟩ := Graph.exists_path connected
    simpa [Wants, is, args] using served x (by simpa [witnessWidth, is]) ⟨g, is, path⟩
  | cut graph set =>
    unpack [fact, Option.some.injEq] at h
    obtain ⟨⟨g, joined⟩, h, rfl⟩ := h
    obtain ⟨is, bounded, means⟩ := Rules.connectedTerm_spec h
    simp only [holds_imp, holds_not, means, Graph.holds_cutTerm]
    intro apart
    obtain ⟨x, small, cut⟩ := Graph.exists_cut bounded apart
    simpa [Wants, is, args] using served x (by simpa [witnessWidth, is]) ⟨g, is, cut⟩
  | byPath graph set chosen =>
    unpack [fact, Option.some.injEq] at h
    obtain ⟨⟨g, joined⟩, h, -, rfl⟩ := h
    obtain ⟨-, bounded, means⟩ := Rules.connectedTerm_spec h
    simp only [holds_imp, means, Graph.holds_pathTerm]
    exact (·.joins bounded)
  | byCut graph set side =>
    unpack [fact, Option.some.injEq] at h
    obtain ⟨⟨g, joined⟩, h, -, rfl⟩ := h
    obtain ⟨-, -, means⟩ := Rules.connectedTerm_spec h
    simp only [holds_imp, holds_not, means, Graph.holds_cutTerm]
    exact (·.separates)
  | solved aim p =>
    unpack [fact, Option.some.injEq] at h
    obtain ⟨-, -, ⟨constants, forced⟩, rfl⟩ := h
    exact AimNumber.term_holds (eval_constants constants ▸ hold.forces forced)

end Winproof
