import Winproof.Games.Machine
import Winproof.Lemmas.Lemma
/-! Record `R`. The player keeps play inside the regions, and play is finite. -/
namespace Winproof
open Term

structure Region where
  /-- For each field: its width, a mask, and the value that the masked field must have. -/
  pattern : List (Nat × Nat × Nat)
  key : Nat
  exits : List Nat

namespace Region

def inside (j : Region) (p : List Term) : Term :=
  all (List.zipWith (fun (w, mask, value) t => (inter w t (const w mask)).equal (const w value)) j.pattern p)

def contains (j : Region) (p : List Nat) : Bool :=
  (List.zipWith (fun (w, mask, value) n => (n &&& mask % 2 ^ w) % 2 ^ w == value % 2 ^ w) j.pattern p).all id

theorem holds_inside {j : Region} {p W env} :
    (j.inside p).Holds W env ↔ j.contains (p.map (eval W env)) := by
  simp only [inside, contains, holds_all]
  generalize j.pattern = pattern
  induction pattern generalizing p <;> cases p <;> try (simp; done)
  next ih _ _ =>
    simp only [List.zipWith_cons_cons, List.forall_mem_cons, List.map_cons, List.all_cons, Bool.and_eq_true]
    exact and_congr (by simp [inter, eval_make, Op.apply]) ih

end Region

structure Regions where
  player : Player
  drawSuffices : Bool
  batch : Nat
  regions : Array Region
  root : List Nat
  steps : List Step

namespace Regions
variable (s : Regions)

def aim : Aim := if s.drawSuffices then .notLose else .win

def exit (j : Region) (p : List Term) : Term := any ((j.exits.filterMap (s.regions[·]?)).map (·.inside p))

def closed (r : Rules) (batch : List Region) : Term :=
  let p := r.here
  let over := r.at r.over p
  let good := if s.drawSuffices then (r.at (r.won s.player.other) p).not else r.at (r.won s.player) p
  let turn := r.turnOf s.player p
  let legal := r.at r.legal p (var r.move)
  let next := r.after p (var r.move)
  (r.at r.valid p).imp <| all <| batch.map fun j =>
    let key := const r.move.width j.key
    (j.inside p).imp <| over.ite good <|
      ((turn.and (r.at r.legal p key)).and (s.exit j (r.after p key))).or (legal.imp (s.exit j next))

def proveBatches (r : Model) : List Refutation → List Region → Theorems → Verdict Theorems
  | [], left, known => do require left.isEmpty "a batch of regions has no refutation"; pure known
  | proof :: proofs, left, known => do
    let l : Lemma := ⟨r.fields ++ [r.move], s.closed r.toRules (left.take s.batch), none, s.steps⟩
    proveBatches r proofs (left.drop s.batch) (known.push (← l.check r known proof))

def check {r : Model} (machine : Machine r) (known : Theorems) (proofs : List Refutation) :
    Verdict Theorems := do
  require (s.regions.all fun j => j.key >>> r.move.width = 0 && j.exits.all (· < s.regions.size))
    "a region has a key or an exit that does not exist"
  let known ← s.proveBatches r proofs s.regions.toList known
  require (known.wellFormed r) "regions are used before the game is proved well formed"
  require ((machine.statusAt s.root).valid && s.regions.back?.any (·.contains s.root))
    "the root is not a valid position of the last region"
  pure (known.push (.forces s.player { aim := s.aim } {s.root}))

def Covers (p : List Nat) : Prop := ∃ j ∈ s.regions, j.contains p

/-- What the lemma of its batch says of a region. -/
def Closed (r : Rules) (j : Region) : Prop :=
  ∀ p, r.game.valid p → j.contains p →
    (r.game.over p → if s.drawSuffices then ¬r.game.won s.player.other p else r.game.won s.player p) ∧
    ∀ m, ¬r.game.over p → r.game.legal p m → s.Covers (r.game.next p m) ∨
      r.game.turn p = s.player ∧ ∃ key, r.game.legal p key ∧ s.Covers (r.game.next p key)

variable {s}

theorem exit_covers {j p W env} (h : (s.exit j p).Holds W env) : s.Covers (p.map (eval W env)) := by
  obtain ⟨_, listed, h⟩ := holds_any.1 h
  obtain ⟨k, m, rfl⟩ := List.mem_map.1 listed
  obtain ⟨_, -, is⟩ := List.mem_filterMap.1 m
  exact ⟨k, Array.mem_of_getElem? is, Region.holds_inside.1 h⟩

theorem closed_sound {r : Rules} (sorted : r.Sorted) {batch}
    (h : ∀ env, (s.closed r batch).Holds r.world env) : ∀ j ∈ batch, s.Closed r j := by
  intro j member p v inside
  have at' (m) (small : m < 2 ^ r.move.width) := Rules.exists_env sorted v.1 small
  simp only [closed, holds_imp, holds_all, List.forall_mem_map, holds_ite, holds_or, holds_and,
    Rules.holds_valid Rules.here_isPosition, Region.holds_inside, Rules.holds_over, Rules.holds_turnOf,
    Rules.holds_legal (m := var r.move) rfl, Rules.holds_legal (m := const r.move.width _) rfl] at h
  constructor
  · obtain ⟨env, rfl, -⟩ := at' 0 (Nat.two_pow_pos _)
    intro o
    have := (h env v j member inside).1 o
    split at this <;> simp_all only [holds_not, Rules.holds_won, if_true, if_false, not_false_eq_true,
      Bool.false_eq_true]
  · intro m o legal
    obtain ⟨env, rfl, rfl⟩ := at' m legal.1
    rcases (h env v j member inside).2 o with ⟨⟨turn, key⟩, exit⟩ | any
    · exact .inr ⟨turn, _, key, Rules.eval_after ▸ exit_covers exit⟩
    · exact .inl (Rules.eval_after ▸ exit_covers (any legal))

theorem proveBatches_sound {r : Model} (sorted : r.Sorted) {proofs left known result}
    (h : s.proveBatches r proofs left known = .ok result) (hold : known.Hold r.toRules) :
    result.Hold r.toRules ∧ ∀ j ∈ left, s.Closed r.toRules j := by
  induction proofs generalizing left known with
  | nil => simp [proveBatches] at h; simp_all
  | cons proof proofs ih =>
    unpack [proveBatches] at h
    obtain ⟨t, proved, h⟩ := h
    obtain ⟨rfl, true⟩ := Lemma.check_sound proved sorted hold
    have ⟨hold, rest⟩ := ih h (hold.push true)
    rw [← List.take_append_drop s.batch left, List.forall_mem_append]
    exact ⟨hold, closed_sound sorted true, rest⟩

theorem check_sound {r : Model} {machine : Machine r} {known proofs result}
    (h : s.check machine known proofs = .ok result) (sorted : r.Sorted) (hold : known.Hold r.toRules) :
    result.Hold r.toRules := by
  unpack [check, Machine.statusAt_valid, Option.any_eq_true] at h
  obtain ⟨-, known', proved, wf, ⟨valid, last, is, inside⟩, rfl⟩ := h
  obtain ⟨hold, closed⟩ := proveBatches_sound sorted proved hold
  have wf := hold.wellFormed sorted wf
  refine hold.push fun p m => ?_
  obtain rfl : s.root = p := by simpa using m
  refine wf.induction (motive := fun p => s.Covers p → r.game.Achieves s.player s.aim p) ?_ _ valid
    ⟨last, Array.mem_of_back? is, inside⟩
  intro p v ih ⟨j, member, inside⟩
  have ⟨ends, moves⟩ := closed j (Array.mem_toList_iff.2 member) p v inside
  by_cases o : r.game.over p
  · have := ends o
    have := wf.oneWinner p s.player v o
    exact .ending v o (by unfold aim; split <;> simp_all [Aim.Good])
  by_cases t : r.game.turn p = s.player
  · obtain ⟨m, l⟩ := wf.canMove p v o
    rcases moves m o l with covers | ⟨-, m, l, covers⟩ <;>
      exact .ownTurn m v o t l ((ih m o l).2 covers)
  · exact .otherTurn v o t (wf.canMove p v o) fun m l =>
      (ih m o l).2 ((moves m o l).resolve_right (t ·.1))

end Regions
end Winproof
