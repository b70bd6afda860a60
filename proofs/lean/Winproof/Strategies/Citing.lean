import Winproof.Lemmas.Citation
import Winproof.Reading.Container
import Winproof.Strategies.Explicit
/-! Record `C`. The goals of each round follow from those of the next, and the last has none. -/
namespace Winproof

/-- The next round's goals, each once, in the order of their arrival. -/
structure Round where
  goals : Array Goal
  seen : Std.HashSet Goal
  listed : ∀ g ∈ seen, g ∈ goals

namespace Round

def empty (capacity : Nat) : Round := ⟨#[], .emptyWithCapacity capacity, by simp⟩

def add : Round → Goal → Round
  | ⟨goals, seen, listed⟩, g =>
    match is : seen.containsThenInsert g with
    | (old, seen') => ⟨if old then goals else goals.push g, seen', by
      obtain rfl : seen.contains g = old := by simpa using congrArg (·.1) is
      obtain rfl : seen.insert g = seen' := by simpa using congrArg (·.2) is
      intro u; have := listed u; split <;> simp_all <;> grind⟩

theorem mem_add {round : Round} {g u} : u ∈ (round.add g).goals ↔ u ∈ round.goals ∨ u = g := by
  obtain ⟨goals, seen, listed⟩ := round
  have := listed g
  simp only [add, Std.HashSet.containsThenInsert_fst]
  split <;> simp_all

theorem mem_addAll {round : Round} {gs : List Goal} {u} :
    u ∈ (gs.foldl add round).goals ↔ u ∈ round.goals ∨ u ∈ gs := by
  induction gs generalizing round <;> simp [mem_add, or_assoc, *]

end Round

inductive Reason | wait | rules | cite (index : Nat) (extra : List Nat) | play (move : Nat)

def Reader.reason (citations : @& Array Citation) : Reader Reason := do
  match ← below 2147483648 "a reason is too large" with
  | 0 => pure .wait
  | 1 => pure .rules
  | i + 2 =>
    match citations[i]? with
    | some c => .cite i <$> values c.extraWidths
    | none => pure (.play (i - citations.size))

namespace Citing
variable {r : Model} (machine : Machine r) (citations : Array Citation)

def subgoals (aim : AimNumber) (p : List Nat) (reason : Reason) : Option (List Goal) :=
  match reason with
  | .wait => some [aim.number :: p]
  | .rules =>
    let status := machine.statusAt p
    if !status.valid then none
    else if status.over then
      if Strategy.endsWell ⟨aim.player, { aim := aim.aim }⟩ machine p then some [] else none
    else if status.turn = aim.player then none
    else some ((machine.legalMoves p).filterMap fun m => (machine.play p m).map (aim.number :: ·))
  | .cite index extra =>
    if !(machine.statusAt p).valid then none else citations[index]?.bind fun c =>
      if c.conclusion.player = aim.player ∧ c.conclusion.aim.implies aim.aim then c.apply p extra else none
  | .play move =>
    let status := machine.statusAt p
    if !status.valid then none
    else if !status.over ∧ status.turn = aim.player then (machine.play p move).map ([aim.number :: ·]) else none

/-- Takes a reason for each goal from the data, and returns where they end. -/
def round (data : ByteArray) : List Goal → (place : Nat) → Round → Verdict (Round × Nat)
  | [], place, next => pure (next, place)
  | [] :: rest, place, next => round data rest place next
  | (aim :: p) :: rest, place, next => do
    let (reason, place) ← (Reader.reason citations).on data place
    let goals ← found (subgoals machine citations ⟨aim⟩ p reason) "a reason does not justify its goal"
    round data rest place (goals.foldl .add next)

/-- By aim, and otherwise in the same order. -/
def inTurn (goals : Array Goal) : List Goal :=
  ((Array.range 4).flatMap fun aim => goals.filter fun g => min (g.headD 0) 3 = aim).toList

/-- Every round takes a byte or more, so the size of the data is fuel enough. -/
def rounds (data : ByteArray) : (fuel : Nat) → Array Goal → (place : Nat) → Verdict Nat
  | 0, _, _ => throw Reader.endsEarly
  | fuel + 1, goals, place =>
    if goals.isEmpty then pure place else do
      let next := Round.empty (2 * goals.size)
      let (next, place) ← round machine citations data (inTurn goals) place next
      rounds data fuel next.goals place

def check (known : Theorems) (lemmas : List Nat) (roots : List (AimNumber × List (List Nat)))
    (data : ByteArray) (place : Nat) : Verdict (Theorems × Nat) := do
  r.requireFewMoves
  require (known.wellFormed r) "a strategy cites lemmas before the game is proved well formed"
  let citations ← lemmas.mapM (Citation.of r.toRules known[·]?)
  require (roots.all fun (_, list) => (Std.HashSet.ofList list).size = list.length) "a root is listed twice"
  let goals := roots.flatMap fun (aim, list) => list.map (aim.number :: ·)
  let place ← rounds machine citations.toArray data (data.size + 1) goals.toArray place
  let theorems := (roots.filter (!·.2.isEmpty)).map fun (aim, list) =>
    Theorem.forces aim.player { aim := aim.aim } (.ofList list)
  pure (known ++ theorems.toArray, place)

variable {machine citations}

section
variable (wf : r.game.WellFormed) (sound : ∀ c ∈ citations, c.Sound r.toRules)
include wf sound

theorem subgoals_sound {aim p reason goals} (h : subgoals machine citations aim p reason = some goals)
    (hold : ∀ g ∈ goals, g.Holds r.toRules) : aim.Reached r.toRules p := by
  cases reason
  case wait => cases h; exact hold (aim.number :: p) (by simp)
  all_goals
    simp only [subgoals, Option.ite_none_left_eq_some, Bool.not_eq_true', Bool.not_eq_false,
      Machine.statusAt_valid, Machine.statusAt_turn] at h
    obtain ⟨v, h⟩ := h
  case rules =>
    split at h <;> rename_i o <;> rw [Machine.statusAt_over] at o <;> split at h <;> cases h
    · exact Strategy.endsWell_sound (s := ⟨aim.player, { aim := aim.aim }⟩) v ‹_› ‹_›
    · exact .otherTurn v ‹_› ‹_› (wf.canMove p v ‹_›) fun m l =>
        hold (aim.number :: _) (List.mem_filterMap.2 ⟨m, by simpa, by simpa⟩)
  case cite index extra =>
    simp only [Option.bind_eq_some_iff, Option.ite_none_right_eq_some] at h
    obtain ⟨c, is, ⟨player, weaker⟩, h⟩ := h
    have := Game.Achieves.weaken (sound c (Array.mem_of_getElem? is) p extra goals h v hold) weaker
    rwa [player] at this
  case play move =>
    simp only [Option.ite_none_right_eq_some, Option.map_eq_some_iff, Machine.play_eq, ← Bool.not_eq_true,
      Machine.statusAt_over] at h
    obtain ⟨⟨o, t⟩, _, ⟨l, rfl⟩, rfl⟩ := h
    exact .ownTurn move v o t l (hold (aim.number :: _) (by simp))

theorem round_sound {data goals place next result} (h : round machine citations data goals place next = .ok result)
    (hold : ∀ g ∈ result.1.goals, g.Holds r.toRules) :
    (∀ g ∈ next.goals, g.Holds r.toRules) ∧ ∀ g ∈ goals, g.Holds r.toRules := by
  induction goals generalizing place next with
  | nil => obtain rfl := pure_ok.1 h; exact ⟨hold, by simp⟩
  | cons g rest ih =>
    rw [List.forall_mem_cons]
    cases g with
    | nil => exact ⟨(ih h).1, trivial, (ih h).2⟩
    | cons aim p =>
      unpack [round] at h
      obtain ⟨_, -, goals, justified, h⟩ := h
      have ⟨later, others⟩ := ih h
      simp only [Round.mem_addAll] at later
      exact ⟨fun g m => later g (.inl m), subgoals_sound wf sound justified fun g m => later g (.inr m), others⟩

theorem rounds_sound {data fuel goals place result} (h : rounds machine citations data fuel goals place = .ok result) :
    ∀ g ∈ goals, g.Holds r.toRules := by
  induction fuel generalizing goals place with
  | zero => simp [rounds] at h
  | succ fuel ih =>
    rw [rounds] at h
    split at h
    · simp_all
    unpack [] at h
    obtain ⟨next, checked, h⟩ := h
    intro g m
    refine (round_sound wf sound checked (ih h)).2 g (Array.mem_toList_iff.2 ?_)
    exact Array.mem_flatMap.2 ⟨min (g.headD 0) 3, Array.mem_range.2 (by omega), Array.mem_filter.2 ⟨m, by simp⟩⟩

end

theorem check_sound {known lemmas roots data place result}
    (h : check machine known lemmas roots data place = .ok result) (sorted : r.Sorted)
    (hold : known.Hold r.toRules) : result.1.Hold r.toRules := by
  unpack [check] at h
  obtain ⟨-, -, wf, citations, made, -, _, closed, rfl⟩ := h
  have wf := hold.wellFormed sorted wf
  have sound : ∀ c ∈ citations.toArray, c.Sound r.toRules := fun c m =>
    have ⟨_, _, is⟩ := mapM_ok made c (List.mem_toArray.1 m)
    Citation.of_sound is wf fun t is => hold t (Array.mem_of_getElem? is)
  intro t member
  refine (Array.mem_append.1 member).elim (hold t) fun m => ?_
  obtain ⟨⟨aim, list⟩, root, rfl⟩ := List.mem_map.1 (List.mem_toArray.1 m)
  exact fun p m => rounds_sound wf sound closed (aim.number :: p)
    (List.mem_toArray.2 <| List.mem_flatMap.2 ⟨_, (List.mem_filter.1 root).1, by simpa using m⟩)

end Citing
end Winproof
