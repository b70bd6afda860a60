/-! SHA-256, as FIPS 180-4 gives it. -/
namespace Winproof.Sha256

/-- The first 32 binary places of a root of `n`. -/
def rootDigits (degree n : Nat) : UInt32 :=
  .ofNat <| (List.range 40).foldr (init := 0) fun i root =>
    if (root + 2 ^ i) ^ degree ≤ n * 2 ^ (32 * degree) then root + 2 ^ i else root

def primes : Array Nat := (Array.range' 2 310).filter fun n => (List.range' 2 (n - 2)).all (n % · ≠ 0)
def constants : Array UInt32 := primes.map (rootDigits 3)

@[inline] def turn (x n : UInt32) : UInt32 := x >>> n ||| x <<< (32 - n)

def rounds (words : @& Array UInt32) (a b c d e f g h : UInt32) : Nat → Array UInt32
  | 0 => #[a, b, c, d, e, f, g, h]
  | left + 1 =>
    let t := h + (turn e 6 ^^^ turn e 11 ^^^ turn e 25) + (e &&& f ^^^ ~~~e &&& g) +
      constants[63 - left]! + words[63 - left]!
    let u := (turn a 2 ^^^ turn a 13 ^^^ turn a 22) + (a &&& b ^^^ a &&& c ^^^ b &&& c)
    rounds words (t + u) a b c (d + t) e f g left

def block (data : ByteArray) (start : Nat) (s : Array UInt32) : Array UInt32 :=
  let words := Nat.fold 64 (init := Array.emptyWithCapacity 64) fun i _ (w : Array UInt32) => w.push <|
    if i < 16 then Nat.fold 4 (fun j _ (word : UInt32) => word <<< 8 ||| data[start + 4 * i + j]!.toUInt32) 0 else
      let (x, y) := (w[i - 15]!, w[i - 2]!)
      w[i - 16]! + (turn x 7 ^^^ turn x 18 ^^^ x >>> 3) + w[i - 7]! + (turn y 17 ^^^ turn y 19 ^^^ y >>> 10)
  s.zipWith (· + ·) (rounds words s[0]! s[1]! s[2]! s[3]! s[4]! s[5]! s[6]! s[7]! 64)

def digest (message : ByteArray) : String :=
  let length := (Array.range 8).map fun i => UInt8.ofNat ((8 * message.size) >>> (56 - 8 * i))
  let data := message.push 128 ++ ⟨.replicate ((119 - message.size % 64) % 64) 0 ++ length⟩
  let words := (data.size / 64).fold (fun i _ => block data (64 * i)) ((primes.take 8).map (rootDigits 2))
  String.join (words.toList.map (·.toBitVec.toHex))

end Winproof.Sha256
