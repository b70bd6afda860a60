import Winproof.Games.Parity
/-! Why a board of triangles cannot be drawn. Sites are blue or red, and some are reached. A door is
a step between reached sites of different colours. If being reached spreads within a colour, each
triangle has no door or two, so the frame of a rectangle cannot have exactly one. -/
namespace Winproof.Doors
variable (blue reached : Nat → Nat → Bool)

def door (x y x' y' : Nat) : Bool := reached x y && reached x' y' && (blue x y ^^ blue x' y')

def Spreads (x y x' y' : Nat) : Prop := blue x y = blue x' y' → reached x y = reached x' y'

variable {blue reached}

theorem triangle {x y x' y' x'' y''} (a : Spreads blue reached x y x' y')
    (b : Spreads blue reached x y x'' y'') (c : Spreads blue reached x' y' x'' y'') :
    door blue reached x' y' x'' y'' = (door blue reached x y x' y' ^^ door blue reached x y x'' y'') := by
  revert a b c
  unfold Spreads door
  generalize blue x y = p, blue x' y' = q, blue x'' y'' = r, reached x y = u, reached x' y' = v,
    reached x'' y'' = w
  revert p q r u v w; decide

/-- The sites run from `(0, 0)` to `(width, height)`. -/
theorem frame {width height : Nat}
    (across : ∀ x < width, ∀ y ≤ height, Spreads blue reached x y (x + 1) y)
    (down : ∀ x ≤ width, ∀ y < height, Spreads blue reached x y x (y + 1))
    (diagonal : ∀ x < width, ∀ y < height, Spreads blue reached (x + 1) y x (y + 1))
    (sides : ∀ y < height, ¬door blue reached 0 y 0 (y + 1) ∧ ¬door blue reached width y width (y + 1)) :
    parity (fun x => door blue reached x height (x + 1) height) width =
      parity (fun x => door blue reached x 0 (x + 1) 0) width := by
  have strip (y) (row : y < height) (n) (short : n ≤ width) :
      (parity (fun x => door blue reached x (y + 1) (x + 1) (y + 1)) n ^^
        parity (fun x => door blue reached x y (x + 1) y) n) = door blue reached n y n (y + 1) := by
    induction n with
    | zero => simpa [parity] using (sides y row).1
    | succ n ih =>
      have upper := triangle (across n short y (by omega)) (down n (by omega) y row) (diagonal n short y row)
      have lower := triangle (diagonal n short y row) (down (n + 1) short y row) (across n short (y + 1) row)
      simp only [parity]
      rw [lower, upper, ← ih (by omega)]
      generalize parity _ n = p, parity _ n = q, door blue reached n y (n + 1) y = r,
        door blue reached (n + 1) y (n + 1) (y + 1) = s
      revert p q r s; decide
  suffices ∀ y ≤ height, parity (fun x => door blue reached x y (x + 1) y) width =
    parity (fun x => door blue reached x 0 (x + 1) 0) width from this _ (Nat.le_refl _)
  intro y row
  induction y with
  | zero => rfl
  | succ y ih =>
    rw [← ih (by omega)]
    simpa [(sides y row).2] using strip y row width (Nat.le_refl _)

end Winproof.Doors
