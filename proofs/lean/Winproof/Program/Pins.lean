import Winproof.Claims.Heaps
import Winproof.Program.Wanted
/-! Compares the pins with the claim that was proved. A pin that cannot apply fails. -/
namespace Winproof

/-- The same terms, but for the names of the fields and the move. -/
def Rules.same (a b : Rules) : Bool :=
  let variables (r : Rules) := r.move :: r.fields
  let terms (r : Rules) := (Dag.of ([r.valid, r.firstToMove, r.over, r.won .first, r.won .second, r.legal] ++ r.next)).substitute
    true (variables r) ((variables a).map .var)
  let pair := ShareCommon.shareCommon' (terms a, terms b)
  (variables a).map (·.width) = (variables b).map (·.width) && a.graphs = b.graphs && pair.1 = pair.2

namespace Wanted

def hasRules (w : Wanted) : Topic → Bool
  | .board b => w.board = some b || w.board.isNone && b.model.same w.rules
  | .terms r => r.same w.rules
  | .heaps r => w.heaps.any (·.canonical = r.canonical)

def isPosition (w : Wanted) : Claim → Bool
  | .boardSolved b first second turn .. =>
    [first, second] = (w.position.take 2).map b.members && (w.position.getD 2 0 = 1) = (turn = .first)
  | .rulesSolved _ p .. => p = w.position
  | .heapsSolved _ heaps _ => (w.rules.heapsOf w.position).any (·.isPerm (heaps.filter (· ≠ 0)))
  | _ => false

end Wanted

def pinWinningMoves (claim : Option Claim) (wanted : Option Wanted) (text : String) : Run Unit := do
  let same ← match claim, wanted with
    | some (.boardSolved b _ _ _ _ (some winning)), _ => do
      pure (winning.isPerm ((← (splitMoves text).mapM b.cellNumber).map b.site).eraseDups)
    | some (.rulesSolved _ _ _ (some winning)), some w => do
      let moves ← (splitMoves text !w.isHeapGame).mapM fun name => do
        let named := (w.moveNames.filter (·.2 = name)).map (·.1)
        if named.isEmpty then noVerdict s!"{printable name} is not how `winproof terms` names a legal move"
        pure named
      pure (winning.isPerm moves.flatten.eraseDups)
    | some (.rulesSolved _ _ _ (some _)), none => noVerdict "--winning-moves needs --game, for the names of the moves"
    | _, _ => rejected "the certificate does not state the winning moves"
  unless same do rejected "the winning moves are not those of --winning-moves"

/-- With its variables numbered in the order in which they occur. -/
def Term.anonymous (t : Term) : List Term :=
  let dag := Dag.of [t]
  let variables := dag.lines.toList.filterMap fun
    | ⟨⟨.var name, width, _, _⟩, _⟩ => some (Variable.mk name width)
    | _ => none
  dag.substitute true variables (variables.zipIdx.map fun (v, i) => .var ⟨.witness i, v.width⟩)

def Claim.winner? : Claim → Option Player
  | .boardSolved _ _ _ turn .win _ => turn
  | .boardSolved _ _ _ turn .loss _ => turn.other
  | .rulesSolved r p outcome _ =>
    let first := (compile r.graphs r.fields [r.firstToMove]).run p = [1]
    if outcome = .draw then none else some (if first = (outcome = .win) then .first else .second)
  | _ => none

def pinStatement (claim : Claim) (w : Wanted) (script : Term) : Run Unit := do
  let same ← match claim, script.op with
    | .boardTheorem _ statement, _ | .rulesTheorem _ statement, _ =>
      pure (statement.anonymous.isEqv script.anonymous Term.same)
    | .boardSolved .., .win X | .rulesSolved .., .win X =>
      let closed := (withoutWin [] script.args).isEqv script.args Term.same
      let position := (compile w.rules.graphs [] script.args).run []
      pure (closed && Wanted.isPosition { w with position } claim && claim.winner? = some X)
    | _, _ => noVerdict "--statement here applies to a theorem, or says who wins a solved position"
  unless same do rejected "the certificate proves another statement than the pinned script's last"

/-- Returns what was pinned. -/
def pin (claim : Claim) (wanted : Option Wanted) (o : Options) : Run (List String) := do
  let mut pinned := []
  let solved := claim.parts.filter (·.outcome?.isSome)
  let mut chosen := if let [only] := solved then some only else none
  if let some w := wanted then
    -- Equal rules are one value, so the first part speaks for all.
    unless (claim.parts.head?.bind (·.topic?)).any w.hasRules do rejected "the rules are not those of --game"
    -- Heap games with other moves can have the same terms, as those stop at the largest heap.
    let isBounded := w.isHeapGame && (claim matches .rulesTheorem .. | .rulesSolved ..)
    pinned := [if isBounded then "the rule terms are those of --game, which stop at its heaps"
      else "the rules are those of --game"]
    -- Options such as --heaps shape the game of a theorem, and name no position in it.
    let shapes := (claim matches .rulesTheorem ..) && w.chosen ≠ "position"
    if (o.get "heap-count").isSome && !shapes then noVerdict "--heap-count here pins only a theorem"
    if w.chosen ≠ "nothing" && !shapes || chosen.isSome then
      chosen := solved.find? w.isPosition
      if claim matches .nimValues .. then noVerdict "a position as a pin of a list of nim values"
      if chosen.isNone then rejected "the certificate does not solve the pinned position"
      pinned := pinned ++ ["the position is that of --game, with its options"]
    if (o.get "statement").isSome then
      let some script := w.statement | noVerdict "`winproof terms` gave no statement"
      pinStatement claim w script
      pinned := pinned ++ ["the statement is that of --statement, as `winproof terms` expands it"]
  if let some expected := o.get "expect" then
    let some outcome := chosen.bind (·.outcome?) | rejected "--expect fails: the claim gives no one outcome"
    unless outcome.text = expected do rejected s!"--expect {expected} fails: the outcome is {outcome.text}"
    pinned := pinned ++ [s!"the outcome is {expected}"]
  if let some moves := o.get "winning-moves" then
    pinWinningMoves chosen wanted moves
    pinned := pinned ++ ["the winning moves are exactly those of --winning-moves"]
  pure pinned

end Winproof
