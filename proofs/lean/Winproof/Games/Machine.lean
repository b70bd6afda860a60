import Winproof.Games.Rules
import Winproof.Terms.Specialise
import Winproof.Verdict
/-! The rules at concrete positions, compiled with each move as a constant. -/
namespace Winproof

/-- The rules' values at a position, with each of some moves in turn. -/
def Rules.compiled (r : Rules) (rules : List Term) (moves : List Nat) :
    Program <| Gives fun p => moves.flatMap fun m => rules.map (r.value · p m) :=
  let d := Dag.of rules
  (compile r.graphs r.fields (moves.flatMap (d.fix r.graphs r.move))).cast <| Gives.congr fun p => by
    simp only [List.map_flatMap, Dag.eval_fix]; rfl

structure Machine (r : Model) where
  status : Program <| Gives fun p => [r.value r.valid p, r.value r.over p, r.value r.firstToMove p]
  ending : Program <| Gives fun p =>
    r.value (r.won .first) p :: r.value (r.won .second) p :: r.scores.map (r.value · p)
  /-- Whether each number of the move's width is legal. -/
  legal : Thunk (Program <| Gives fun p => (List.range (2 ^ r.move.width)).map (r.value r.legal p ·))
  /-- For the moves from 0 up: whether it is legal, and the position after it. -/
  moves : Array ((m : Nat) × Thunk (Program <| Gives fun p => r.value r.legal p m :: r.game.next p m))

def Machine.of (r : Model) : Machine r where
  status := (r.compiled [r.valid, r.over, r.firstToMove] [0]).cast (by simp)
  ending := (r.compiled (r.won .first :: r.won .second :: r.scores) [0]).cast (by simp)
  legal := .mk fun _ => (r.compiled [r.legal] (.range (2 ^ r.move.width))).cast <| Gives.congr fun _ => by
    simp [List.map_eq_flatMap]
  moves := (Array.range (2 ^ min r.move.width 17)).map fun m =>
    ⟨m, .mk fun _ => (r.compiled (r.legal :: r.next) [m]).cast (by simp [Rules.game])⟩

structure Status where
  (valid over : Bool) (turn : Player)

structure Ending where
  (firstWon secondWon : Bool) (scores : List Nat)

def Ending.won (e : Ending) : Player → Bool
  | .first => e.firstWon
  | .second => e.secondWon

namespace Machine
variable {r : Model} (machine : Machine r)

def statusAt (p : List Nat) : Status :=
  match machine.status.run p with
  | [valid, over, first] =>
    ⟨fits r.fields p && valid % 2 == 1, over % 2 == 1, if first % 2 = 1 then .first else .second⟩
  | _ => ⟨false, false, .first⟩

def endingAt (p : List Nat) : Ending :=
  match machine.ending.run p with
  | first :: second :: scores => ⟨first % 2 == 1, second % 2 == 1, scores⟩
  | _ => ⟨false, false, []⟩

/-- The position after a move, if it is legal. -/
def play (p : List Nat) (m : Nat) : Option (List Nat) :=
  let result := match machine.moves[m]? with
    | some ⟨k, program⟩ =>
      if k = m then program.get.run p else (r.compiled (r.legal :: r.next) [m]).run p
    | none => (r.compiled (r.legal :: r.next) [m]).run p
  match result with
  | legal :: next => if m >>> r.move.width = 0 ∧ legal % 2 = 1 then some next else none
  | [] => none

def oddPlaces : @& List Nat → Nat → List Nat
  | [], _ => []
  | n :: rest, i => if n % 2 = 1 then i :: oddPlaces rest (i + 1) else oddPlaces rest (i + 1)

def legalMoves (p : List Nat) : List Nat := oddPlaces (machine.legal.get.run p) 0

variable {machine} {p : List Nat}

@[simp] theorem statusAt_valid : (machine.statusAt p).valid ↔ r.game.valid p := by
  simp [statusAt, Rules.game]
@[simp] theorem statusAt_over : (machine.statusAt p).over ↔ r.game.over p := by
  simp [statusAt, Rules.game]
@[simp] theorem statusAt_turn : (machine.statusAt p).turn = r.game.turn p := by
  simp [statusAt, Rules.game]
@[simp] theorem endingAt_won {X} : (machine.endingAt p).won X ↔ r.game.won X p := by
  cases X <;> simp [endingAt, Ending.won, Rules.game]

@[simp] theorem play_eq {m q} : machine.play p m = some q ↔ r.game.legal p m ∧ r.game.next p m = q := by
  have : machine.play p m =
      if m >>> r.move.width = 0 ∧ r.value r.legal p m % 2 = 1 then some (r.game.next p m) else none := by
    unfold play
    rcases machine.moves[m]? with _ | ⟨k, program⟩
    · simp [Rules.game]
    · by_cases h : k = m <;> simp [h, Rules.game]
  simp [this, Rules.game, Nat.shiftRight_eq_div_pow]

theorem mem_oddPlaces {values i m} :
    m ∈ oddPlaces values i ↔ ∃ k n, values[k]? = some n ∧ n % 2 = 1 ∧ m = i + k := by
  induction values generalizing i with
  | nil => simp [oddPlaces]
  | cons n rest ih =>
    rw [← Nat.or_exists_add_one]
    simp only [oddPlaces]; split <;> simp [Nat.add_assoc, Nat.add_comm 1, *]

@[simp] theorem mem_legalMoves {m} : m ∈ machine.legalMoves p ↔ r.game.legal p m := by
  simp only [legalMoves, mem_oddPlaces, Program.run_eq, Rules.game]
  constructor
  · grind
  · exact fun ⟨small, legal⟩ => ⟨m, _, by simp [small], legal, by simp⟩

end Machine

/-- Listing the legal moves compiles the rule once for each number of the move's width. -/
def Model.requireFewMoves (r : Model) : Verdict Unit :=
  covered (r.move.width ≤ 17 && (Dag.of [r.legal]).lines.size <<< r.move.width ≤ 1 <<< 27)
    "the game has too many moves to list"

end Winproof
