import Winproof.Reading.Zstd.Entropy
/-! A compressed block: literals, and then sequences that mix them with copies of earlier output. -/
namespace Winproof.Zstd

def mostBlock : Nat := 131072

/-- What a block hands on to the next. -/
structure History where
  huffman : Huffman := {}
  (literalLengths offsets matchLengths : Fse := {})
  recent : Nat × Nat × Nat := (1, 4, 8)

def readLiterals (data : ByteArray) (start : Nat) (old : Huffman) : Verdict (ByteArray × Huffman × Nat) := do
  let kind := bitsAt data (8 * start) 2
  let format := bitsAt data (8 * start + 2) 2
  if kind < 2 then
    let (size, first) := if format % 2 = 0 then (bitsAt data (8 * start + 3) 5, start + 1)
      else (bitsAt data (8 * start + 4) (8 + 4 * format), start + 2 + format / 2)
    return if kind = 0 then (data.extract first (first + size), old, first + size)
      else (⟨.replicate size (byteAt data first).toUInt8⟩, old, first + 1)
  let bits := max 10 (6 + 4 * format)
  let size := bitsAt data (8 * start + 4) bits
  let body := start + (4 + 2 * bits) / 8
  let stop := body + bitsAt data (8 * start + 4 + bits) bits
  let (code, first) ← if kind = 2 then Huffman.read data body else pure (old, body)
  require (code.depth > 0) damaged
  let stream (start stop count : Nat) (out : ByteArray) : Verdict ByteArray := do
    code.decode data start count (← streamEnd data start stop) out
  if format = 0 then return (← stream first stop size .empty, code, stop)
  let quarter := (size + 3) / 4
  let mut out := ByteArray.emptyWithCapacity size
  let mut next := first + 6
  for i in [:3] do
    let after := next + numberAt data (first + 2 * i) 2
    out ← stream next after quarter out
    next := after
  pure (← stream next stop (size - 3 * quarter) out, code, stop)

def literalBits : Array Nat := .replicate 16 0 ++ #[1, 1, 1, 1, 2, 2, 3, 3, 4] ++ .range' 6 11
def matchBits : Array Nat := .replicate 32 0 ++ #[1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5] ++ .range' 7 10

/-- Each code's lengths follow on from those of the one before. -/
def baselines (first : Nat) (bits : Array Nat) : Array Nat :=
  bits.foldl (fun all n => all.push (all.back! + 2 ^ n)) #[first]

def literalBase := baselines 0 literalBits
def matchBase := baselines 3 matchBits

/-- From runs of (how many symbols, their count). -/
def predefined (accuracy : Nat) (runs : List (Nat × Nat)) : Fse :=
  .ofCounts accuracy (runs.flatMap fun (n, count) => List.replicate n count).toArray

def usualLiterals := predefined 6 [(1, 5), (1, 4), (11, 3), (3, 2), (9, 3), (1, 4), (1, 3), (5, 2), (4, 0)]
def usualOffsets := predefined 5 [(6, 2), (3, 3), (15, 2), (5, 0)]
def usualMatches := predefined 6 [(1, 2), (1, 5), (1, 4), (6, 3), (37, 2), (7, 0)]

def readTable (data : ByteArray) (start mode accuracy symbols : Nat) (usual old : Fse) : Verdict (Fse × Nat) :=
  match mode with
  | 0 => pure (usual, start)
  | 1 => do
    require (numberAt data start 1 < symbols) damaged
    pure (⟨0, #[⟨numberAt data start 1, 0, 0⟩]⟩, start + 1)
  | 2 => Fse.read data start accuracy symbols
  | _ => do require (!old.states.isEmpty) damaged; pure (old, start)

/-- Byte by byte, since a match may overlap its own output. -/
def copyMatch (out : ByteArray) (source : Nat) : Nat → ByteArray
  | 0 => out
  | count + 1 => copyMatch (out.push (byteAt out source).toUInt8) (source + 1) count

structure Sequences where
  (data literals : ByteArray)
  history : History
  /-- Where the bit stream starts, where the frame's output starts, and how far the block's may go. -/
  (first frame limit : Nat)

def Sequences.run (s : @& Sequences) (out : ByteArray) (place used literalState offsetState matchState r1 r2 r3 : Nat) :
    Nat → Verdict (ByteArray × Nat × Nat × Nat)
  | 0 => do
    require (place = 8 * s.first) damaged
    pure (s.literals.copySlice used out out.size s.literals.size false, r1, r2, r3)
  | left + 1 => do
    let below (place count : Nat) := (fewBits s.data (place - count) count).toNat
    let l := s.history.literalLengths.states[literalState]!
    let o := s.history.offsets.states[offsetState]!
    let m := s.history.matchLengths.states[matchState]!
    let code := ((1 : UInt64) <<< o.symbol.toUInt64).toNat + below place o.symbol
    let place := place - o.symbol
    let length := matchBase[m.symbol]! + below place matchBits[m.symbol]!
    let place := place - matchBits[m.symbol]!
    let count := literalBase[l.symbol]! + below place literalBits[l.symbol]!
    let place := place - literalBits[l.symbol]!
    let recent := if code > 3 then 5 else if count = 0 then code + 1 else code
    let offset := match recent with | 1 => r1 | 2 => r2 | 3 => r3 | 4 => r1 - 1 | _ => code - 3
    require (used + count ≤ s.literals.size && 0 < offset && s.frame + offset ≤ out.size + count &&
      out.size + count + length ≤ s.limit) damaged
    let out := s.literals.copySlice used out out.size count false
    let out := copyMatch out (out.size - offset) length
    s.run out (if left = 0 then place else place - l.bits - m.bits - o.bits) (used + count)
      (l.base + below place l.bits) (o.base + below (place - l.bits - m.bits) o.bits)
      (m.base + below (place - l.bits) m.bits) offset (if recent = 1 then r2 else r1)
      (if recent ≤ 2 then r3 else r2) left

def readBlock (data : ByteArray) (start stop frame : Nat) (old : History) (out : ByteArray) :
    Verdict (ByteArray × History) := do
  let (literals, huffman, at') ← readLiterals data start old.huffman
  require (at' < stop && literals.size ≤ mostBlock) damaged
  let byte := numberAt data at' 1
  let (count, at') := if byte < 128 then (byte, at' + 1)
    else if byte < 255 then ((byte - 128) * 256 + numberAt data (at' + 1) 1, at' + 2)
    else (numberAt data (at' + 1) 2 + 0x7f00, at' + 3)
  if count = 0 then
    require (at' = stop) damaged
    return (out ++ literals, { old with huffman })
  let mode (shift : Nat) := bitsAt data (8 * at' + shift) 2
  let (literalLengths, next) ← readTable data (at' + 1) (mode 6) 9 36 usualLiterals old.literalLengths
  let (offsets, next) ← readTable data next (mode 4) 8 32 usualOffsets old.offsets
  let (matchLengths, first) ← readTable data next (mode 2) 9 53 usualMatches old.matchLengths
  let history := { old with huffman, literalLengths, offsets, matchLengths }
  let a := (← streamEnd data first stop) - literalLengths.accuracy
  let b := a - offsets.accuracy
  let c := b - matchLengths.accuracy
  let (r1, r2, r3) := old.recent
  let (out, recent) ← Sequences.run ⟨data, literals, history, first, frame, out.size + mostBlock⟩ out c 0
    (bitsAt data a literalLengths.accuracy) (bitsAt data b offsets.accuracy)
    (bitsAt data c matchLengths.accuracy) r1 r2 r3 count
  pure (out, { history with recent })

end Winproof.Zstd
