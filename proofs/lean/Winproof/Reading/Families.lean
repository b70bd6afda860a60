import Winproof.Reading.Container
import Winproof.Statement
/-! The games that this checker builds from their names. -/
namespace Winproof

/-- The longest runs of characters that are no separators. -/
def splitAt (text : String) (isSeparator : Char → Bool) : List String :=
  ((text.toList.splitOnP isSeparator).filter (!·.isEmpty)).map String.ofList

def decimal? (text : String) : Option Nat :=
  if text.isEmpty || !text.toList.all (·.isDigit) then none
  else some (text.toList.foldl (fun n c => min (10 * n + (c.toNat - '0'.toNat)) (2 ^ 64)) 0)

def isBoardFamily (family : String) : Bool := ["hex", "bridgit", "square"].contains family

def Board.named? (family argument : String) : Option Board :=
  let size (most : Nat) (text : String) := (decimal? text).filter fun n => 1 ≤ n && n ≤ most
  match family, (argument.toLower.toList.splitOn 'x').map String.ofList with
  | "hex", [side] => (size 63 side).map fun n => .hex n n
  | "hex", [columns, rows] => do pure (.hex (← size 63 columns) (← size 63 rows))
  | "square", [side] => (size 63 side).map .square
  | "bridgit", [""] => some (.bridgit 4)
  | "bridgit", [order] => (size 32 order).map .bridgit
  | _, _ => none

def Source.board (s : Source) : Verdict Board := do
  require (s.file.isEmpty && s.options.isEmpty) "a board takes no file and no option"
  found (Board.named? s.family s.argument) "the board has no valid size"

def Source.isHeapGame (s : Source) : Bool := ["nim", "grundy", "wythoff", "subtract", "octal"].contains s.family

/-- For normal play, where a move touches one heap. The argument's syntax is taken leniently, since
the export of the game's terms has passed it, and the claim shows the result. -/
def Source.heapRules? (s : Source) : Option HeapRules :=
  if s.options.any (·.1 = "misere") then none else
  match s.family with
  | "nim" => some ⟨[⟨1, 2 ^ 64 - 1, 3⟩], false⟩
  | "grundy" => some ⟨[⟨0, 0, 4⟩], true⟩
  | "subtract" => do
    let takes ← (splitAt s.argument fun c => !c.isDigit && c ≠ '-').mapM fun range => do
      let ends ← (splitAt range (· = '-')).mapM decimal?
      pure (⟨← ends.head?, ← ends.getLast?, 3⟩ : Take)
    pure ⟨takes, false⟩
  | "octal" =>
    let code := if s.argument.startsWith "." then "0" ++ s.argument else s.argument
    let digits := (code.toList.filter (·.isDigit)).map (·.toNat - '0'.toNat)
    some ⟨(digits.zipIdx.filter (·.1 ≠ 0)).map fun (digit, k) => ⟨k, k, digit⟩, false⟩
  | _ => none

end Winproof
