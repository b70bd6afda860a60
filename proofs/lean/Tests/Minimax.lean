import Winproof.Boards.Rules
import Winproof.Games.Machine
/-! Tests the statement's boards against a minimax that shares no definition with them.
`search` is proved to imply `Wins` in the plain game, so it shows what the definitions say. -/
namespace Winproof.Tests

def search {r : Model} (machine : Machine r) (X : Player) (p : List Nat) : Nat → Bool
  | 0 => false
  | depth + 1 =>
    let status := machine.statusAt p
    let moves := machine.legalMoves p
    let wins (m : Nat) := (machine.play p m).any (search machine X · depth)
    status.valid && if status.over then (machine.endingAt p).won X && !(machine.endingAt p).won X.other
      else if status.turn = X then moves.any wins else !moves.isEmpty && moves.all wins

theorem search_wins {r : Model} {machine : Machine r} {X p depth} (h : search machine X p depth) :
    r.game.Wins X p := by
  induction depth generalizing p with
  | zero => contradiction
  | succ depth ih =>
    simp only [search, Bool.and_eq_true, Machine.statusAt_valid, Machine.statusAt_turn] at h
    obtain ⟨v, h⟩ := h
    split at h <;> rename_i o <;> rw [Machine.statusAt_over] at o
    · exact .ending v o (by simpa [← Bool.not_eq_true] using h)
    split at h <;> simp [Option.any_eq_true, and_assoc, List.eq_nil_iff_forall_not_mem] at h
    · exact h.elim fun m h => .ownTurn m v o ‹_› h.1 (ih h.2)
    · exact .otherTurn v o ‹_› h.1 fun m l => ih (h.2 m l).2

theorem search_means {b : Board} (distinct : b.cells.Nodup) {X p depth} (h : search (.of b.model) X p depth) :
    b.game.Wins X (b.stones p) :=
  ((Board.simulation distinct).wins X (search_wins h).valid.1).1 (search_wins h)

/-- A board drawn as a graph on its cells, numbered in reading order. -/
structure Drawing where
  (cells : Nat) (start goal : List Nat) (links : List (Nat × Nat))

def Drawing.crossed (d : Drawing) (mine : List Nat) : Bool :=
  let grow (reached : List Nat) := mine.filter fun c =>
    d.start.contains c || reached.any fun u => u = c || d.links.contains (u, c) || d.links.contains (c, u)
  (Nat.repeat grow d.cells []).any d.goal.contains

/-- Whether the first player wins. -/
def Drawing.minimax (d : Drawing) (mine free : List Nat) (myTurn : Bool) : Nat → Bool
  | 0 => d.crossed mine
  | left + 1 =>
    if myTurn then free.any fun c => d.minimax (c :: mine) (free.erase c) false left
    else free.all fun c => d.minimax mine (free.erase c) true left

/-- At every position, the search finds a win for minimax's winner and none for the other. -/
def agrees (b : Board) (d : Drawing) : Bool :=
  let machine := Machine.of b.model
  b.cells.Nodup && b.cells.length = d.cells && (List.range (3 ^ d.cells)).all fun code => [false, true].all fun turn =>
    let having (owner : Nat) := (List.range d.cells).filter (code / 3 ^ · % 3 = owner)
    let p := [((having 1).map (2 ^ ·)).sum, ((having 2).map (2 ^ ·)).sum, turn.toNat]
    let first := d.minimax (having 1) (having 0) turn (having 0).length
    search machine .first p (d.cells + 1) = first && search machine .second p (d.cells + 1) = !first

def hex2 : Drawing := ⟨4, [0, 1], [2, 3], [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)]⟩
def square2 : Drawing := ⟨4, [0, 2], [1, 3], [(0, 1), (2, 3), (0, 2), (1, 3)]⟩

#guard agrees (.hex 2 2) hex2
#guard agrees (.square 2) square2
#guard agrees (.hex 3 2) ⟨6, [0, 1, 2], [3, 4, 5], [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5), (1, 3), (2, 4)]⟩
#guard agrees (.hex 2 3) ⟨6, [0, 1], [4, 5], [(0, 1), (2, 3), (4, 5), (0, 2), (1, 3), (2, 4), (3, 5), (1, 2), (3, 4)]⟩
-- Two crossings are linked where they share a dot of the first player.
#guard agrees (.bridgit 2) ⟨5, [0, 3], [1, 4], [(0, 1), (0, 2), (1, 2), (3, 4), (2, 3), (2, 4)]⟩
-- The comparison can fail.
#guard !agrees (.hex 2 2) square2

end Winproof.Tests
