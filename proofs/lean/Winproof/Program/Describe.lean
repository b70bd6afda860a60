import Winproof.Terms.Dag
/-! A claim in words. Each line is written from the claim that `check` returned, and from nothing else. -/
namespace Winproof

/-- Names from a file may hold anything. -/
def printable (text : String) : String :=
  String.join <| text.toList.map fun c =>
    if ' ' ≤ c ∧ c ≤ '~' then c.toString else s!"\\x{String.ofList (Nat.toDigits 16 c.toNat)};"

def Player.text : Player → String
  | .first => "first"
  | .second => "second"

def Outcome.text : Outcome → String
  | .win => "win"
  | .loss => "loss"
  | .draw => "draw"

def Name.show : Name → String
  | .text name => printable name
  | .witness step => s!"#{step}"

def Board.text : Board → String
  | .hex columns rows => if columns = rows then s!"hex:{rows}" else s!"hex:{columns}x{rows}"
  | .bridgit order => s!"bridgit:{order}"
  | .square side => s!"square:{side}"

def Board.cellName (b : Board) (s : Site) : String :=
  let (column, row) := if b matches .hex .. then s.swap else s
  let letter (i : Int) := (Char.ofNat ('a'.toNat + i.toNat)).toString
  (if column < 26 then "" else letter (column / 26 - 1)) ++ letter (column % 26) ++ toString (row + 1)

def HeapRules.text (r : HeapRules) : String :=
  let take (t : Take) :=
    let leaves := ["nothing", "one heap", if r.unequal then "two unequal heaps" else "two heaps"].zipIdx
    s!"take {t.least}{if t.most = t.least then "" else s!" to {t.most}"} and leave " ++
      " or ".intercalate ((leaves.filter (t.digit.testBit ·.2)).map (·.1))
  "heaps in normal play, where a move may " ++ "; or ".intercalate (r.takes.map take)

def Op.text (width : Nat) (args : List String) (op : Op) : String :=
  let between (sign : String) := s!"({s!" {sign} ".intercalate args})"
  let wrapped (sign : String) := s!"({between sign} mod 2^{width})"
  let call (name : String) := s!"{name}({", ".intercalate args})"
  match op with
  | .var name => s!"{name.show}:{width}"
  | .const value => toString (value % 2 ^ width)
  | .not => call (if width = 1 then "not" else s!"not{width}")
  | .and => between "and"
  | .or => between "or"
  | .xor => between "xor"
  | .add => wrapped "+"
  | .sub => wrapped "-"
  | .mul => wrapped "*"
  | .div => call s!"div{width}"
  | .rem => between "rem"
  | .shiftLeft => wrapped "<<"
  | .shiftRight => between ">>"
  | .equal => between "="
  | .less => between "<"
  | .ite => call "ite"
  | .concat low => between s!"* 2^{low} +"
  | .extract lowest => s!"{args.headD ""}[{lowest}{if width = 1 then "" else s!"; {width}"}]"
  | .win X => call s!"{X.text}Wins"
  | .connected graph => call s!"connected{graph}"

/-- A part that is long or repeated gets a name, which a later line defines. -/
def Term.lines (t : Term) : List String := Id.run do
  let dag := Dag.of [t]
  let uses := dag.lines.foldl (fun uses line => line.args.foldl (·.modify · (· + 1)) uses)
    (Array.replicate dag.lines.size 0)
  let mut texts : Array String := #[]
  let mut named : Array String := #[]
  for line in dag.lines do
    let text := line.term.op.text line.term.width (line.args.map (texts[·]!))
    if text.length > (match uses[texts.size]! with | 0 => text.length | 1 => 70 | _ => 24) then
      named := named.push s!"${named.size + 1} = {text}"
      texts := texts.push s!"${named.size}"
    else texts := texts.push text
  return ("  " ++ texts.back!) :: (if named.isEmpty then [] else "where" :: named.toList.map ("  " ++ ·))

def listed (words : List String) : String := if words.isEmpty then "none" else " ".intercalate words

def Outcome.sentence : Outcome → String
  | .win => "the player to move can force a win"
  | .loss => "the opponent of the player to move can force a win"
  | .draw => "each player can avoid a loss"

def Claim.lines : Claim → List String
  | .boardTheorem _ statement | .rulesTheorem _ statement =>
    "For all values of the variables, where x:w is a number of w bits:" :: statement.lines
  | .boardSolved b first second turn outcome winning =>
    [s!"The first player's stones: {listed (first.map b.cellName)}. The second player's: {listed (second.map b.cellName)}.",
      s!"The {turn.text} player is to move, and {outcome.sentence}."] ++
      winning.toList.map fun moves => s!"Exactly these moves win: {listed (moves.map b.cellName)}."
  | .rulesSolved r p outcome winning =>
    s!"From {", ".intercalate (List.zipWith (s!"{·.name.show} = {·}") r.fields p)}, {outcome.sentence}." ::
      winning.toList.map fun moves => s!"Exactly the moves with these numbers win: {listed (moves.map toString)}."
  | .nimValues _ table =>
    [s!"The heaps from 0 to {table.values.size - 1} have the nim values {listed (table.values.toList.map toString)}."] ++
      table.period.toList.map (s!"The last {·} of these repeat for ever.") ++
      ["In a sum of such heaps, the player to move loses just if the XOR of their values is 0."]
  | .heapsSolved _ heaps outcome => [s!"From the heaps {listed (heaps.map toString)}, {outcome.sentence}."]
  | .all claims => claims.flatMap lines

/-- What a claim is about. -/
inductive Topic | board (b : Board) | terms (r : Rules) | heaps (r : HeapRules)

def Claim.parts : Claim → List Claim
  | .all claims => claims
  | claim => [claim]

def Claim.topic? : Claim → Option Topic
  | .boardTheorem b _ | .boardSolved b .. => some (.board b)
  | .rulesTheorem r _ | .rulesSolved r .. => some (.terms r)
  | .nimValues r _ | .heapsSolved r .. => some (.heaps r)
  | .all _ => none

def Claim.outcome? : Claim → Option Outcome
  | .boardSolved _ _ _ _ outcome _ | .rulesSolved _ _ outcome _ | .heapsSolved _ _ outcome => some outcome
  | _ => none

end Winproof
