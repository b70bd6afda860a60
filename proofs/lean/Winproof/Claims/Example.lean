import Winproof.Games.Machine
/-! The example of claim `t`. The specification rejects a wrong one, so this checker does too. No
claim rests on it, and nothing here is proved. -/
namespace Winproof
variable {r : Model}

/-- The state is the effort that is left. -/
def Machine.minimax (machine : Machine r) (X : Player) (p : List Nat) : Nat → StateT Nat Option Bool
  | 0 => failure
  | depth + 1 => do
    let status := machine.statusAt p
    guard status.valid
    if status.over then return (machine.endingAt p).won X
    let cost := 20 + r.count.getD 20000
    guard (cost ≤ (← get))
    modify (· - cost)
    let own : Bool := status.turn = X
    let children := (machine.legalMoves p).filterMap (machine.play p)
    guard (!children.isEmpty)
    for child in children do
      if (← machine.minimax X child depth) = own then return own
    return !own

def Machine.isExample (machine : Machine r) (variables : List Variable) (statement : Term) (values : List Nat) : Bool :=
  match statement with
  | ⟨.or, _, [⟨.not, _, [hypotheses], _⟩, _], _⟩ =>
    let evaluate := (Dag.of [hypotheses]).lines.foldlM (init := #[]) fun (done : Array Nat) ⟨t, places⟩ => do
      let args := places.map (done.getD · 0)
      let arg (i : Nat) := args.getD i 0
      done.push <$> match t.op with
        | .var name => pure (assign variables values ⟨name, t.width⟩)
        | .win X => Bool.toNat <$> machine.minimax X args 1001
        | op => pure (compute r.graphs op t.width (bit t.width - 1) (arg 0) (arg 1) (arg 2))
    (evaluate.run' 20000).any (·.back? = some 1)
  | _ => false

end Winproof
