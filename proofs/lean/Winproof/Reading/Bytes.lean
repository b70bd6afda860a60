import Winproof.Verdict
/-! Numbers in arrays of bytes, lowest first.

Nothing in this folder is proved, or needs to be: the theorem is about the claim that comes out,
whatever the bytes were taken to say. -/
namespace Winproof

/-- 0 past the end. -/
@[inline] def byteAt (data : ByteArray) (i : Nat) : UInt64 :=
  if _ : i < data.size then data[i].toUInt64 else 0

@[inline] def wordAt (data : ByteArray) (i : Nat) : UInt64 :=
  byteAt data i ||| byteAt data (i + 1) <<< 8 ||| byteAt data (i + 2) <<< 16 ||| byteAt data (i + 3) <<< 24

/-- At most 32 bits, from bit `low` up. -/
@[inline] def fewBits (data : ByteArray) (low count : Nat) : UInt64 :=
  let i := low >>> 3
  let window : UInt64 := wordAt data i ||| byteAt data (i + 4) <<< 32
  UInt64.land (window >>> UInt64.ofNat (low &&& 7)) (((1 : UInt64) <<< UInt64.ofNat count) - 1)

def bitsAt (data : @& ByteArray) (low count : Nat) : Nat :=
  if count ≤ 32 then (fewBits data low count).toNat
  else if count ≤ 64 then (fewBits data low 32 ||| fewBits data (low + 32) (count - 32) <<< 32).toNat
  else bitsAt data low (count / 2) ||| bitsAt data (low + count / 2) (count - count / 2) <<< (count / 2)

def numberAt (data : ByteArray) (i bytes : Nat) : Nat := bitsAt data (8 * i) (8 * bytes)

/-- One character for each byte, so that any bytes can be a name. -/
def latin1 (bytes : ByteArray) : String := bytes.foldl (·.push <| .ofNat ·.toNat) ""

end Winproof
