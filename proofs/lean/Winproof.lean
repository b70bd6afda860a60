import Winproof.Boards.Handout
import Winproof.Check
/-! The results. `Winproof/Statement.lean` defines every word in them but `check`. -/
namespace Winproof

/-- Whatever the bytes, and whatever rule terms come with them: a claim that `check` returns is true. -/
theorem check_sound (bytes : ByteArray) (terms : Option Model) (claim : Claim) :
    check bytes terms = .ok claim → claim.Holds := check_holds

theorem bridgit_handout (order : Nat) (positive : 0 < order) : Handout (.bridgit order) :=
  Board.handout rfl trivial fun _ => by simp only [Board.length]; omega

theorem hex_handout (side : Nat) (positive : 0 < side) : Handout (.hex side side) :=
  Board.handout rfl trivial fun X => by cases X <;> exact positive

/-- Hex has no draws on a board of any shape. -/
theorem hex_no_draw (columns rows : Nat) (positive : 0 < columns ∧ 0 < rows) (p : Stones) :
    (Board.hex columns rows).game.over p →
      (Board.hex columns rows).Crosses .first p.first ∨ (Board.hex columns rows).Crosses .second p.second :=
  Board.noDraw (b := .hex columns rows) trivial (fun X => by cases X <;> simp [Board.length, positive]) p

end Winproof
