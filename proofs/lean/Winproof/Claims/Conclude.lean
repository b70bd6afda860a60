import Winproof.Claims.Example
import Winproof.Claims.Heaps
import Winproof.Claims.Positions
import Winproof.Claims.Subject
import Winproof.Heaps.Table
/-! Replays the records, and reads the claim off their theorems. -/
namespace Winproof

def Record.prove {r : Model} (machine : Machine r) (known : Theorems) : Record → Verdict Theorems
  | .lemma l proof => known.push <$> l.check r known proof
  | .strategy s nodes => known.push <$> s.check machine known nodes
  | .regions s proofs => s.check machine known proofs
  | .zones goal lines roots => known.push <$> goal.check machine known lines roots
  | .nimValues rules count period preperiod =>
    (known.push <| .table rules ·) <$> rules.check count period preperiod

theorem Record.prove_sound {r : Model} {machine : Machine r} {known result} {record : Record}
    (h : record.prove machine known = .ok result) (sorted : r.Sorted) (hold : known.Hold r.toRules) :
    result.Hold r.toRules := by
  cases record
  case regions => exact Regions.check_sound h sorted hold
  all_goals obtain ⟨t, proved, rfl⟩ := map_ok.1 h; refine hold.push ?_
  case lemma => obtain ⟨rfl, true⟩ := Lemma.check_sound proved sorted hold; exact true
  case strategy => exact Strategy.check_sound proved hold
  case zones => exact ZoneGoal.check_sound proved sorted hold
  case nimValues => exact HeapRules.check_sound proved

def proveAll {r : Model} (machine : Machine r) : List Record → Theorems → Verdict Theorems
  | [], known => pure known
  | record :: rest, known => do proveAll machine rest (← record.prove machine known)

theorem proveAll_sound {r : Model} {machine : Machine r} {records known result}
    (h : proveAll machine records known = .ok result) (sorted : r.Sorted) (hold : known.Hold r.toRules) :
    result.Hold r.toRules := by
  induction records generalizing known with
  | nil => exact pure_ok.1 h ▸ hold
  | cons record rest ih =>
    obtain ⟨_, proved, h⟩ := bind_ok.1 h
    exact ih h (Record.prove_sound proved sorted hold)

/-- A lemma with no variables whose statement is `Win(X, p)` states the outcome of `p`. -/
def groundWin? (r : Rules) (variables : List Variable) (statement : Term) : Option (Player × List Nat) :=
  match variables, statement with
  | [], ⟨.win X, 1, args, _⟩ => some (X, (compile r.graphs [] args).run [])
  | _, _ => none

namespace Subject
variable (s : Subject) (machine : Machine s.model) (known : Theorems)

/-- The position's fields are constants, which the rules' own evaluator finds. -/
def lastTheorem (exampleValues : Option (List Nat)) : Verdict Claim :=
  match known.back? with
  | some (.formula variables statement) => do
    require (exampleValues.all (machine.isExample variables statement))
      "the example does not meet the theorem's hypotheses"
    match variables, statement with
    | [], ⟨.win X, 1, args, _⟩ => do
      let p ← found (evaluate? s.model.graphs [] args) "a position depends on Win"
      pure (s.solved p (if (machine.statusAt p).turn = X then .win else .loss) none)
    | _, _ => pure (s.theorem_ statement)
  | _ => throw (.rejected "the last theorem is not a lemma")

end Subject
end Winproof
