import Winproof.Reading.Zstd.Frames
/-! The file around a certificate, and the items of its payload. -/
namespace Winproof

def headerBytes : Nat := 23

def formatVersion (file : ByteArray) : Verdict Nat := do
  let header := latin1 (file.extract 0 headerBytes)
  require (header.startsWith "winproof-certificate ") "this is not a winproof certificate"
  found ([1, 2].find? (header = s!"winproof-certificate {·}\n")) "the format version is neither 1 nor 2"

/-- The payload; or its beginning, once that has `enough` bytes. -/
def payload (file : ByteArray) (enough : Option Nat := none) : Verdict ByteArray := do
  let _ ← formatVersion file
  let stop := file.size - 8
  let sum := file.foldl (fun (h : UInt64) byte => (h ^^^ byte.toUInt64) * 0x100000001b3) 0xcbf29ce484222325 0 stop
  require (headerBytes ≤ stop && sum.toNat = numberAt file stop 8)
    "the certificate is damaged or truncated: its checksum is wrong"
  let limit := 2 ^ 26 + 200 * file.size
  let content ← Zstd.decompress file headerBytes stop (min (enough.getD limit) limit)
  covered (content.size < limit) "the certificate is too large after decompression"
  pure content

abbrev Reader := ReaderT ByteArray (EStateM Failure Nat)

namespace Reader

@[always_inline] instance : MonadLift Verdict Reader :=
  ⟨fun verdict _ place => match verdict with | .ok a => .ok a place | .error e => .error e place⟩

def endsEarly : Failure := .rejected "the certificate ends too early"

/-- Passes over some bytes, and returns where they start. -/
@[inline] def skip (count : Nat) : Reader Nat := fun data place =>
  if place + count ≤ data.size then .ok place (place + count) else .error endsEarly place

@[inline] def byte : Reader Nat := do pure (byteAt (← read) (← skip 1)).toNat

def longNumber (data : @& ByteArray) (place : Nat) (sofar shift : UInt64) : Nat → EStateM.Result Failure Nat Nat
  | 0 => .error (.rejected "a number is too large") place
  | left + 1 =>
    let byte := byteAt data place
    let sofar := sofar ||| UInt64.land byte 127 <<< shift
    if place ≥ data.size then .error endsEarly place
    else if byte < 128 && (left > 0 || byte < 2) then .ok sofar.toNat (place + 1)
    else longNumber data (place + 1) sofar (shift + 7) left

@[inline] def number : Reader Nat := fun data place => longNumber data place 0 0 10

@[inline] def below (bound : Nat) (reason : String) : Reader Nat := do
  let n ← number
  require (n < bound) reason
  pure n

def flag : Reader Bool := do pure ((← below 2 "a flag is neither 0 nor 1") = 1)

def text : Reader String := do
  let size ← number
  let start ← skip size
  pure (latin1 ((← read).extract start (start + size)))

/-- Each item takes a byte or more, so a false count soon meets the end. -/
@[specialize] def times {α : Type} (item : Reader α) (count : Nat) (sofar : List α := []) : Reader (List α) :=
  match count with
  | 0 => pure sofar.reverse
  | count + 1 => do times item count ((← item) :: sofar)

@[inline] def list {α : Type} (item : Reader α) : Reader (List α) := do times item (← number)

def fieldsAt (data : @& ByteArray) (low : Nat) : @& List Nat → List Nat
  | [] => []
  | width :: rest => bitsAt data low width :: fieldsAt data (low + width) rest

/-- One value that holds fields of these widths, the first lowest. -/
def values (widths : List Nat) : Reader (List Nat) := do
  let total := widths.sum
  let start ← skip ((total + 7) / 8)
  require (bitsAt (← read) (8 * start + total) ((8 - total % 8) % 8) = 0) "a value does not fit its width"
  pure (fieldsAt (← read) (8 * start) widths)

def value (width : Nat) : Reader Nat := do pure ((← values [width]).headD 0)

def on {α : Type} (reader : Reader α) (data : ByteArray) (place := 0) : Verdict (α × Nat) :=
  match reader data place with
  | .ok a place => .ok (a, place)
  | .error e _ => .error e

end Reader

/-- The game, as a certificate names it. -/
structure Source where
  (family argument file : String)
  options : List (String × String)
  deriving BEq, Hashable

def Reader.source : Reader Source := do
  pure ⟨← text, ← text, ← text, ← times (do pure (← text, ← text)) (← options)⟩
where
  options : Reader Nat := do
    let count ← number
    covered (count ≤ 64) "over 64 options"
    pure count

end Winproof
