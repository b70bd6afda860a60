import Winproof.Games.Machine
import Winproof.Theorems
/-! Record `S`. Every move that a node allows leads to something already proved. -/
namespace Winproof

structure Strategy where
  player : Player
  objective : Objective

namespace Strategy
variable {r : Model} (s : Strategy) (machine : Machine r) (known : Theorems)

def endsWell (p : List Nat) : Bool :=
  let e := machine.endingAt p
  let score (X : Player) := e.scores.getD X.ctorIdx 0
  let aim : Aim := if e.won s.player.other then .finish else if e.won s.player then .win else .notLose
  !(e.firstWon && e.secondWon) &&
    Objective.implies ⟨aim, score s.player, score s.player.other⟩ s.objective

def meets (p : List Nat) : Bool :=
  let status := machine.statusAt p
  status.valid && status.over && s.endsWell machine p

def proved (earlier : Std.HashSet (List Nat)) (p : List Nat) : Bool :=
  earlier.contains p || s.meets machine p || known.forces s.player s.objective p

/-- `proved` says which positions a move may lead to. -/
@[inline] def holdsAt (proved : List Nat → Bool) (p : List Nat) (move : Nat) : Bool :=
  let status := machine.statusAt p
  status.valid &&
    if status.over then s.endsWell machine p
    else if status.turn = s.player then (machine.play p move).any proved
    else
      let moves := machine.legalMoves p
      !moves.isEmpty && moves.all fun m => (machine.play p m).any proved

def follow : List (List Nat × Nat) → Std.HashSet (List Nat) → Verdict (Std.HashSet (List Nat))
  | [], earlier => pure earlier
  | (p, move) :: rest, earlier => do
    require (s.holdsAt machine (s.proved machine known earlier) p move)
      "a node of a strategy is invalid, ends badly, or has a move that leaves the strategy"
    let (repeated, earlier) := earlier.containsThenInsert p
    require (!repeated) "a strategy lists a position twice"
    follow rest earlier

def check (nodes : List (List Nat × Nat)) : Verdict Theorem := do
  r.requireFewMoves
  pure (.forces s.player s.objective (← s.follow machine known nodes (.emptyWithCapacity nodes.length)))

variable {s machine known} {p : List Nat}

abbrev Succeeds (s : Strategy) (r : Model) : List Nat → Prop := r.game.Achieves s.player s.objective.aim

theorem endsWell_sound (v : r.game.valid p) (o : r.game.over p) (h : s.endsWell machine p) :
    s.Succeeds r p := by
  simp only [endsWell, Objective.implies, Bool.and_eq_true] at h
  refine Game.Achieves.weaken (.ending v o ?_) h.2.1.1
  clear h
  repeat' split
  all_goals simp_all [Aim.Good]

theorem proved_sound (hold : known.Hold r.toRules) {earlier : Std.HashSet _}
    (right : ∀ q ∈ earlier, s.Succeeds r q) (h : s.proved machine known earlier p) : s.Succeeds r p := by
  simp [proved, meets] at h
  rcases h with (h | ⟨⟨v, o⟩, h⟩) | h
  · exact right p h
  · exact endsWell_sound v o h
  · exact hold.forces h

theorem holdsAt_sound {proved : List Nat → Bool} {move} (right : ∀ q, proved q → s.Succeeds r q)
    (h : s.holdsAt machine proved p move) : s.Succeeds r p := by
  simp only [holdsAt, Bool.and_eq_true, Machine.statusAt_valid, Machine.statusAt_turn] at h
  obtain ⟨v, h⟩ := h
  split at h <;> rename_i o <;> rw [Machine.statusAt_over] at o
  · exact endsWell_sound v o h
  split at h
  · simp [Option.any_eq_true, and_assoc] at h
    exact .ownTurn move v ‹_› ‹_› h.1 (right _ h.2)
  · simp [Option.any_eq_true, and_assoc, List.eq_nil_iff_forall_not_mem] at h
    exact .otherTurn v ‹_› ‹_› h.1 fun m l => right _ (h.2 m l).2

theorem check_sound {nodes t} (h : s.check machine known nodes = .ok t) (hold : known.Hold r.toRules) :
    t.Holds r.toRules := by
  unpack [check] at h
  obtain ⟨-, -, result, h, rfl⟩ := h
  have right : ∀ q ∈ (.emptyWithCapacity nodes.length : Std.HashSet _), s.Succeeds r q := by simp
  generalize (.emptyWithCapacity nodes.length : Std.HashSet (List Nat)) = earlier at h right
  induction nodes generalizing earlier with
  | nil => unpack [follow] at h; exact h ▸ right
  | cons node rest ih =>
    unpack [follow] at h
    refine ih _ h.2.2 ?_
    simp only [Std.HashSet.containsThenInsert_snd, Std.HashSet.mem_insert, beq_iff_eq]
    rintro q (rfl | m)
    · exact holdsAt_sound (fun _ => proved_sound hold right) h.1
    · exact right q m

end Strategy
end Winproof
