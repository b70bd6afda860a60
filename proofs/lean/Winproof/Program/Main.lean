import Winproof.Check
import Winproof.Program.Pins
/-! `winproof-lean`: calls `check`, and prints the claim that it returns. -/
open Winproof

def say (label : String) (lines : List String) : IO Unit :=
  IO.print <| String.join <| lines.zipIdx.map fun (line, i) =>
    let margin := if i = 0 then label ++ ":" else ""
    margin.pushn ' ' (13 - margin.length) ++ line ++ "\n"

def decided {α : Type} : Verdict α → Run α
  | .ok a => pure a
  | .error (.rejected reason) => rejected reason
  | .error (.notCovered reason) => noVerdict s!"this checker does not cover {reason}"

def readBytes (path : String) : Run ByteArray := do
  let read : IO ByteArray := do (← IO.FS.Handle.mk (if path = "-" then "/dev/stdin" else path) .read).readBinToEnd
  match ← read.toBaseIO with
  | .ok bytes => pure bytes
  | .error _ => badInput s!"{printable path}: cannot be read"

/-- The game nearly always lies in the first block, which spares decompressing the file twice. -/
def sourceOf (file : ByteArray) : Verdict Source := do
  match Reader.source.on (← payload file (some 1)) with
  | .ok (source, _) => pure source
  | .error _ => pure (← Reader.source.on (← payload file)).1

abbrev Exported := IO.Ref (Std.HashMap Source (Except (UInt32 × String) RuleTerms))

def termsFor (exported : Exported) (o : Options) (path : String) (file : ByteArray) : Run (Option RuleTerms) := do
  let source ← decided (sourceOf file)
  if isBoardFamily source.family then return none
  if let some given := o.get "terms" then
    let some terms := RuleTerms.read? (← readBytes given) | badInput s!"{printable given} holds no rule terms"
    return some terms
  let result ← match (← exported.get)[source]? with
    | some result => pure result
    | none =>
      let isFile := (← (System.FilePath.metadata path).toBaseIO).toOption.any (·.type == .file) && path ≠ "-"
      if isFile then RuleTerms.export_ [(← IO.FS.realPath path).toString] else RuleTerms.export_ ["-"] file
  exported.modify (·.insert source result)
  match result with
  | .ok terms => pure (some terms)
  | .error (_, said) => noVerdict s!"`winproof terms` gave no rules for the certificate's game: {printable said}"

def report (claim : Claim) (terms : Option RuleTerms) (pinned : List String) : IO Unit := do
  let mut restsOn := ["- the definitions in Statement.lean, Lean's kernel and its compiler"]
  match claim.parts.head?.bind (·.topic?), terms with
  | some (.board b), _ => say "Game" [s!"{b.text}, as Statement.lean defines it"]
  | some (.heaps r), _ => say "Game" [r.text]
  | _, some terms =>
    say "Game" ["the game of the rule terms with this digest"]
    say "Terms" [s!"{terms.digest} (SHA-256 of the rule terms, without start or names)"]
    restsOn := restsOn ++ [s!"- the export of the terms, which says that they are: {printable terms.title}"]
  | _, _ => pure ()
  say "Statement" claim.lines
  if let some outcome := claim.outcome? then say "Outcome" [s!"{outcome.text} for the player to move"]
  say "Rests on" restsOn
  say "Pinned" (if pinned.isEmpty then ["nothing"] else pinned)

def checkFile (exported : Exported) (o : Options) (wanted : Option Wanted) (path : String) : Run Unit := do
  let file ← readBytes path
  let terms ← termsFor exported o path file
  let claim ← decided (check file (terms.map (·.model)))
  report claim terms (← pin claim wanted o)

/-- Returns the exit status. -/
def attempt (run : Run UInt32) : IO UInt32 := do
  let stop ← match ← run.run.toBaseIO with
    | .ok (.ok status) => return status
    | .ok (.error stop) => pure stop
    | .error error => pure ⟨3, toString error⟩
  say (match stop.status with | 1 => "Rejected" | 2 => "Error" | _ => "Unknown") [stop.message]
  pure stop.status

def main (words : List String) : IO UInt32 := do
  if words = ["--help"] then IO.println usage; return 0
  let status ← attempt do
    let o ← Options.parse words
    let wanted ← (o.get "game").mapM (Wanted.of · o)
    let exported : Exported ← IO.mkRef {}
    let statuses ← o.files.zipIdx.mapM fun (path, i) => do
      if i > 0 then IO.println ""
      say "Certificate" [printable path]
      attempt do checkFile exported o wanted path; pure 0
    -- A rejection says more than an unreadable file, and that more than no verdict.
    pure ((statuses.filter (· ≠ 0)).min?.getD 0)
  IO.println (if status = 0 then "s VERIFIED" else "s NOT VERIFIED")
  pure status
