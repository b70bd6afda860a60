import Winproof.Reading.Zstd.Block
/-! Zstandard frames, without dictionaries. -/
namespace Winproof.Zstd

/-- XXH64 of the bytes from `start` on, with the seed 0. -/
def xxh64 (data : ByteArray) (start : Nat) : UInt64 := Id.run do
  let p1 : UInt64 := 0x9e3779b185ebca87
  let p2 : UInt64 := 0xc2b2ae3d27d4eb4f
  let p3 : UInt64 := 0x165667b19e3779f9
  let p4 : UInt64 := 0x85ebca77c2b2ae63
  let p5 : UInt64 := 0x27d4eb2f165667c5
  let turn (x n : UInt64) : UInt64 := x <<< n ||| x >>> (64 - n)
  let mix (sofar word : UInt64) := turn (sofar + word * p2) 31 * p1
  let long (i : Nat) : UInt64 := wordAt data i ||| wordAt data (i + 4) <<< 32
  let size := data.size - start
  let lanes := [(0, p1 + p2), (8, p2), (16, 0), (24, 0 - p1)].map fun (offset, seed) =>
    (size / 32).fold (fun i _ lane => mix lane (long (start + 32 * i + offset))) seed
  let mut h := size.toUInt64 + if size < 32 then p5 else
    lanes.foldl (fun h lane => (h ^^^ mix 0 lane) * p1 + p4) (List.zipWith turn lanes [1, 7, 12, 18]).sum
  let mut i := data.size - size % 32
  while i + 8 ≤ data.size do h := turn (h ^^^ mix 0 (long i)) 27 * p1 + p4; i := i + 8
  if i + 4 ≤ data.size then h := turn (h ^^^ wordAt data i * p1) 23 * p2 + p3; i := i + 4
  for j in [i:data.size] do h := turn (h ^^^ byteAt data j * p5) 11 * p1
  h := (h ^^^ h >>> 33) * p2
  h := (h ^^^ h >>> 29) * p3
  return h ^^^ h >>> 32

/-- Returns the start of the first block, the size of the content if it is given, and whether a
checksum follows. -/
def readHeader (data : ByteArray) (start : Nat) : Verdict (Nat × Option Nat × Bool) := do
  let flags := numberAt data (start + 4) 1
  let single := flags.testBit 5
  let dictionaryAt := start + if single then 5 else 6
  let sizeAt := dictionaryAt + 2 ^ (flags % 4) / 2
  let sizeBytes := if flags < 64 then single.toNat else 2 ^ (flags / 64)
  let size := numberAt data sizeAt sizeBytes + if sizeBytes = 2 then 256 else 0
  let descriptor := numberAt data (start + 5) 1
  let window := if single then size else 2 ^ (7 + descriptor / 8) * (8 + descriptor % 8)
  require (numberAt data start 4 = 0xfd2fb528 && !flags.testBit 3 && window ≤ 2 ^ 27 &&
    numberAt data dictionaryAt (sizeAt - dictionaryAt) = 0) damaged
  pure (sizeAt + sizeBytes, if sizeBytes = 0 then none else some size, flags.testBit 2)

/-- The content of the frames from `start` to `stop`; or its beginning, once that has `enough` bytes. -/
def decompress (data : ByteArray) (start stop enough : Nat) : Verdict ByteArray := do
  let mut out := ByteArray.empty
  let mut place := start
  while place < stop do
    if numberAt data place 4 / 16 = 0x184d2a5 then
      place := place + 8 + numberAt data (place + 4) 4
      continue
    let (first, content, summed) ← readHeader data place
    let frame := out.size
    let mut history : History := {}
    let mut last := false
    place := first
    while !last do
      let header := numberAt data place 3
      let (kind, size, body) := (header / 2 % 4, header / 8, place + 3)
      last := header % 2 = 1
      place := body + if kind = 1 then 1 else size
      require (kind < 3 && size ≤ mostBlock && place ≤ stop) damaged
      if kind = 0 then out := data.copySlice body out out.size size false
      else if kind = 1 then out := out ++ ⟨.replicate size (byteAt data body).toUInt8⟩
      else (out, history) ← readBlock data body place frame history out
      if out.size ≥ enough then return out
    require (content.all (frame + · = out.size)) damaged
    if summed then
      require (wordAt data place = (xxh64 out frame).toUInt32.toUInt64) damaged
      place := place + 4
  require (place = stop) damaged
  pure out

end Winproof.Zstd
