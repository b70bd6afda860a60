import Winproof.Boards.Rules
import Winproof.Program.Options
import Winproof.Program.RuleTerms
/-! The game and the position that `--game` and its options name. -/
namespace Winproof

def splitMoves (text : String) (atCommas := true) : List String :=
  splitAt text fun c => c.isWhitespace || c = ';' || atCommas && c = ','

def Board.cellNumber (b : Board) (name : String) : Run Nat := do
  let some i := b.cells.findIdx? (b.cellName · = name.toLower) | badInput s!"{printable name} is no cell of {b.text}"
  pure i

/-- Stones, then `--moves`, then `--to-move`, then `--then`. -/
def Board.wantedPosition (b : Board) (o : Options) : Run (List Nat) := do
  for (name, _) in o.position do
    unless ["first", "second", "moves", "to-move", "then"].contains name do badInput s!"--{name} does not apply to a board"
  let cells (option : String) := (splitMoves ((o.get option).getD "")).mapM b.cellNumber
  let play (p : List Nat × List Nat × Bool) (cell : Nat) :=
    if p.2.2 then (cell :: p.1, p.2.1, false) else (p.1, cell :: p.2.1, true)
  let (first, second) := (← cells "first", ← cells "second")
  let (first, second, turn) := (← cells "moves").foldl play (first, second, first.length ≤ second.length)
  let turn ← match (o.get "to-move").map (·.toLower) with
    | none => pure turn
    | some "first" => pure true
    | some "second" => pure false
    | _ => badInput "--to-move takes first or second"
  let (first, second, turn) := (← cells "then").foldl play (first, second, turn)
  unless (first ++ second).Nodup do badInput "a cell is taken twice"
  pure [(first.map (2 ^ ·)).sum, (second.map (2 ^ ·)).sum, turn.toNat]

/-- Sorted, with ranges that touch made one. -/
def HeapRules.canonical (r : HeapRules) : HeapRules :=
  let merged := (r.takes.mergeSort (·.least ≤ ·.least)).foldl (init := []) fun
    | last :: rest, (t : Take) =>
      if t.digit = last.digit ∧ t.least ≤ last.most + 1 then { last with most := max last.most t.most } :: rest
      else t :: last :: rest
    | [], t => [t]
  { r with takes := merged }

structure Wanted where
  rules : Rules
  position : List Nat
  /-- As in `RuleTerms`. -/
  chosen : String
  isHeapGame : Bool := false
  board : Option Board := none
  heaps : Option HeapRules := none
  moveNames : List (Nat × String) := []
  statement : Option Term := none

/-- A board is built here. Any other game, and any script, is expanded by `winproof terms`. -/
def Wanted.of (game : String) (o : Options) : Run Wanted := do
  let family := ((game.splitOn ":").headD "").toLower
  let argument := ":".intercalate (game.splitOn ":").tail
  let exported : Run RuleTerms := do
    let options := (o.position ++ o.given.filter (·.1 = "statement")).flatMap fun (name, value) =>
      if name = "misere" then ["--misere"] else [s!"--{name}", value]
    match ← RuleTerms.export_ (game :: options) with
    | .error (status, said) => throw ⟨if status = 2 then 2 else 3, s!"`winproof terms` failed on the pins: {said}"⟩
    | .ok terms => pure terms
  if let some b := Board.named? family argument then
    let statement ← if (o.get "statement").isSome then (·.statement) <$> exported else pure none
    let chosen := if o.position.isEmpty then "nothing" else "position"
    return { rules := b.model.toRules, chosen, position := ← b.wantedPosition o, board := b, statement }
  let terms ← exported
  let some chosen := terms.chosen | badInput "--game takes a game, not a certificate"
  let source : Source := ⟨family, argument, "", o.position⟩
  pure {
    rules := terms.model.toRules, position := terms.position, moveNames := terms.moveNames
    statement := terms.statement, heaps := source.heapRules?, isHeapGame := source.isHeapGame, chosen }

end Winproof
