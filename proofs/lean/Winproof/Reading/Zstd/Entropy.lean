import Winproof.Reading.Bytes
/-! Zstandard's two entropy codes, FSE and Huffman, as RFC 8878 gives them.
A place in a bit stream counts bits from the start of the file. -/
namespace Winproof.Zstd

def damaged : String := "the certificate's compressed data is damaged"

/-- A stream is read backwards, from below the highest set bit of its last byte. -/
def streamEnd (data : ByteArray) (start stop : Nat) : Verdict Nat := do
  require (start < stop && byteAt data (stop - 1) != 0) damaged
  pure (8 * (stop - 1) + (byteAt data (stop - 1)).toNat.log2)

structure FseState where
  (symbol bits base : Nat)
  deriving Inhabited

structure Fse where
  accuracy : Nat := 0
  states : Array FseState := #[]

/-- A count is one more than the symbol's share, so 0 stands for "less than 1". -/
def Fse.ofCounts (accuracy : Nat) (counts : Array Nat) : Fse := Id.run do
  let size := 2 ^ accuracy
  let mut symbols := Array.replicate size 0
  let mut free := size
  for symbol in [:counts.size] do
    if counts[symbol]! = 0 then free := free - 1; symbols := symbols.set! free symbol
  let stride := size / 2 + size / 8 + 3
  let mut place := 0
  for symbol in [:counts.size] do
    for _ in [1:counts[symbol]!] do
      symbols := symbols.set! place symbol
      place := (place + stride) % size
      while place ≥ free do place := (place + stride) % size
  let mut next := counts.map fun count => max (count - 1) 1
  let mut states := #[]
  for symbol in symbols do
    let n := next[symbol]!
    next := next.set! symbol (n + 1)
    let bits := accuracy - n.log2
    states := states.push ⟨symbol, bits, (n.toUInt64 <<< bits.toUInt64).toNat - size⟩
  return ⟨accuracy, states⟩

/-- Returns the table, and the byte after its description. -/
def Fse.read (data : ByteArray) (start mostAccuracy mostSymbols : Nat) : Verdict (Fse × Nat) := do
  let accuracy := bitsAt data (8 * start) 4 + 5
  require (accuracy ≤ mostAccuracy) damaged
  let mut place := 8 * start + 4
  let mut left := 2 ^ accuracy
  let mut counts := #[]
  while left > 0 do
    let bits := (left + 1).log2 + 1
    let short := 2 ^ bits - 2 - left
    let mut count := bitsAt data place (bits - 1)
    if count < short then place := place + bits - 1
    else
      count := bitsAt data place bits
      if count ≥ 2 ^ (bits - 1) then count := count - short
      place := place + bits
    left := left - (if count = 0 then 1 else count - 1)
    counts := counts.push count
    let mut more := count == 1
    while more do
      let repeats := bitsAt data place 2
      place := place + 2
      counts := counts ++ Array.replicate repeats 1
      more := repeats == 3
    require (counts.size ≤ mostSymbols) damaged
  pure (.ofCounts accuracy counts, (place + 7) / 8)

/-- Indexed by the next `depth` bits. -/
structure Huffman where
  depth : Nat := 0
  symbols : ByteArray := .empty
  lengths : ByteArray := .empty

/-- Two FSE states take turns until the stream runs out. -/
def codedWeights (data : ByteArray) (start stop : Nat) : Verdict (Array Nat) := do
  let (table, first) ← Fse.read data start 6 256
  let mut place := (← streamEnd data first stop) - 2 * table.accuracy
  let mut now := bitsAt data (place + table.accuracy) table.accuracy
  let mut waiting := bitsAt data place table.accuracy
  let mut weights := #[]
  repeat
    let state := table.states[now]!
    weights := weights.push state.symbol
    require (weights.size < 255) damaged
    if place < 8 * first + state.bits then break
    place := place - state.bits
    (now, waiting) := (waiting, state.base + bitsAt data place state.bits)
  pure (weights.push table.states[waiting]!.symbol)

def Huffman.read (data : ByteArray) (start : Nat) : Verdict (Huffman × Nat) := do
  let header := numberAt data start 1
  let stop := start + 1 + if header < 128 then header else (header - 126) / 2
  let weights ← if header < 128 then codedWeights data (start + 1) stop else
    pure <| (Array.range (header - 127)).map fun i => bitsAt data (8 * (start + 1) + 4 * (i ^^^ 1)) 4
  let total := (weights.map (2 ^ · / 2)).sum
  let depth := total.log2 + 1
  let last := 2 ^ depth - total
  require (0 < total && depth ≤ 12 && last = 2 ^ last.log2) damaged
  let weights := weights.push (last.log2 + 1)
  let mut symbols := ByteArray.empty
  let mut lengths := ByteArray.empty
  for weight in [1:depth + 1] do
    for symbol in [:weights.size] do
      if weights[symbol]! = weight then
        for _ in [:2 ^ (weight - 1)] do
          symbols := symbols.push symbol.toUInt8
          lengths := lengths.push (depth + 1 - weight).toUInt8
  pure (⟨depth, symbols, lengths⟩, stop)

def Huffman.decode (code : @& Huffman) (data : @& ByteArray) (start : Nat) :
    (count place : Nat) → ByteArray → Verdict ByteArray
  | 0, place, out => do require (place = 8 * start) damaged; pure out
  | count + 1, place, out =>
    let i := (fewBits data (place - code.depth) code.depth).toNat
    code.decode data start count (place - (byteAt code.lengths i).toNat) (out.push (byteAt code.symbols i).toUInt8)

end Winproof.Zstd
