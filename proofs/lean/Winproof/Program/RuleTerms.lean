import Winproof.Program.Sha256
import Winproof.Reading.Families
import Winproof.Reading.Terms
/-! What `winproof terms` prints: a game's rule terms, and then notes that are no part of them. -/
namespace Winproof

structure RuleTerms where
  model : Model
  digest : String
  title : String
  /-- The position that the game's options chose, and the names of its legal moves. -/
  position : List Nat
  moveNames : List (Nat × String)
  /-- What the options chose: `nothing`, the `start` or a `position`. A certificate has no such note. -/
  chosen : Option String
  /-- That of a script, if one was named. -/
  statement : Option Term

def hexadecimal? (text : String) : Option Nat := do
  guard (text.startsWith "0x")
  (text.toList.drop 2).foldlM (init := 0) fun n c => (16 * n + ·) <$> "0123456789abcdef".toList.idxOf? c

def pairUp : List Nat → List (Nat × Nat)
  | u :: v :: rest => (u, v) :: pairUp rest
  | _ => []

namespace RuleTerms

def graph? (words : List String) : Option Graph := do
  let cells :: vertices :: ends ← words.mapM decimal? | none
  pure ⟨cells, vertices, pairUp ends⟩

def term? (graphs : List Graph) (table : Array Term) (words : List String) : Option Term := do
  let [code, width, count] ← (words.take 3).mapM decimal? | none
  let args ← ((words.drop 3).take count).mapM fun word => do table[← decimal? word]?
  let last := words.getLastD ""
  let extra ← if code = 2 then hexadecimal? last else if code = 0 then some 0 else decimal? last
  (makeTerm graphs code width args extra last).toOption

def table? (graphs : List Graph) (lines : List (List String)) : Option (Array Term) :=
  lines.foldlM (fun table words => table.push <$> term? graphs table words) #[]

def model? (lines : List (List String)) : Option Model := do
  let all (key : String) := lines.filterMap fun words => if words.head? = some key then some words.tail else none
  let graphs ← (all "graph").mapM graph?
  let table ← table? graphs (all "term")
  let numbers (key : String) : Option (List Nat) := do (← (all key).head?).mapM decimal?
  let terms (key : String) := do (← numbers key).mapM (table[·]?)
  let one (key : String) := do (← terms key).head?
  let variable? : Term → Option Variable | ⟨.var name, width, _, _⟩ => some ⟨name, width⟩ | _ => none
  let [won0, won1] ← terms "won" | none
  pure {
    fields := ← (← terms "fields").mapM variable?, move := ← variable? (← one "move")
    valid := ← one "valid", firstToMove := ← one "first-to-move", over := ← one "over"
    won := fun | .first => won0 | .second => won1
    legal := ← one "legal", next := ← terms "next", graphs
    induction := match ← terms "rank" with | [rank, someMove] => some (rank, someMove) | _ => none
    scores := ← terms "scores", count := (← numbers "count").head? }

def read? (bytes : ByteArray) : Option RuleTerms := do
  let lines := (latin1 bytes).splitOn "\n"
  let (body, notes) := lines.span (· ≠ "end")
  guard (body.head? = some "winproof-terms 1" && !notes.isEmpty)
  let noted (key : String) := (notes.map (·.splitOn " ")).filterMap fun words =>
    if words.head? = some key then some words.tail else none
  let phrase (words : List String) :=
    (String.fromUTF8? ⟨((" ".intercalate words).toList.map (·.toUInt8)).toArray⟩).getD ""
  let model ← model? (body.map (·.splitOn " "))
  pure {
    model, statement := (← table? model.graphs (noted "statement")).back?
    digest := Sha256.digest (bytes.extract 0 ((body.map (·.length + 1)).sum + "end\n".length))
    chosen := (noted "chosen").head?.map phrase
    title := phrase ((noted "title").headD [])
    position := ← ((noted "position").headD []).mapM hexadecimal?
    moveNames := ← (noted "name").mapM fun words => do pure (← decimal? (← words.head?), phrase words.tail) }

/-- `$WINPROOF`, or else the program beside this one, or else the one on the `PATH`. -/
def exporter : IO String := do
  if let some path ← IO.getEnv "WINPROOF" then return path
  let sibling := (← IO.appDir) / "winproof"
  pure (if ← sibling.pathExists then sibling.toString else "winproof")

/-- Runs `winproof terms`. A failure has its exit status and what it said. -/
def export_ (arguments : List String) (input : ByteArray := .empty) : IO (Except (UInt32 × String) RuleTerms) := do
  (← IO.getStdout).flush
  let child ← IO.Process.spawn
    { cmd := ← exporter, args := ("terms" :: arguments).toArray, stdin := .piped, stdout := .piped, stderr := .piped }
  let (stdin, child) ← child.takeStdin
  try stdin.write input; stdin.flush catch _ => pure ()  -- its exit status says why it stopped reading
  let errors ← IO.asTask child.stderr.readBinToEnd .dedicated
  let output ← child.stdout.readBinToEnd
  let status ← child.wait
  match status, read? output with
  | 0, some terms => pure (.ok terms)
  | _, _ =>
    let said := (String.fromUTF8? (output.extract 0 1000 ++ (← IO.ofExcept errors.get))).getD ""
    pure (.error (status, " ".intercalate (splitAt said (·.isWhitespace))))

end RuleTerms
end Winproof
