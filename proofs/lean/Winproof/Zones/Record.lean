import Winproof.Games.Machine
import Winproof.Lemmas.Facts
import Winproof.Zones.Lines
/-! Record `Z`: the side lemma that the game is one of claiming cells, and the roots. -/
namespace Winproof
open Term

structure ZoneRoot where
  position : List Nat
  line : Nat
  key : Option Nat

structure ZoneGoal where
  player : Player
  join : Bool
  graph : Nat
  ownField : Nat
  otherField : Nat

namespace ZoneGoal
variable (z : ZoneGoal)

def own (p : List Nat) : Nat := p.getD z.ownField 0
def other (p : List Nat) : Nat := p.getD z.otherField 0

def field (p : List Term) (i : Nat) : Term := p.getD i (const 0 0)

/-- `joined` is `Connected` of the player's cells, or of the others if the goal is to block. -/
def claimingTerm (r : Rules) (n : Nat) (joined : Term) : Term :=
  let p := r.here
  let q := r.after p (var r.move)
  let own := field p z.ownField
  let other := field p z.otherField
  let free := complement n (union n own other)
  let cell := Term.singleton n (var r.move)
  let turn := r.turnOf z.player p
  let over := r.at r.over p
  let legal := r.at r.legal p (var r.move)
  let wins := (r.at (r.won z.player) p).and (r.at (r.won z.player.other) p).not
  let claims := ((field q z.ownField).equal (turn.ite (union n own cell) own n)).and
    ((field q z.otherField).equal (turn.ite other (union n other cell) n))
  let alternates := (r.at r.valid q).and (turn.xor (r.turnOf z.player q))
  (r.at r.valid p).imp <| ((inter n own other).isZero.and (over.equal free.isZero)).and <|
    over.ite ((if z.join then joined else joined.not).imp wins)
      ((legal.equal (inter n cell free).isZero.not).and (legal.imp (claims.and alternates)))

def goalSet (r : Rules) (n : Nat) : Term :=
  if z.join then field r.here z.ownField else complement n (field r.here z.ownField)

/-- The position is valid, and the player may take the key. -/
def canStart {r : Model} (machine : Machine r) (n : Nat) (p : List Nat) (key : Option Nat) : Bool :=
  let status := machine.statusAt p
  status.valid && key.all fun key => status.turn = z.player && key < n && !(z.other p).testBit key

/-- The goal's graph, once the side lemma is proved. -/
def claimedGraph (r : Model) (known : Theorems) : Verdict Graph := do
  let n := (field r.here z.ownField).width
  let (g, joined) ← r.connectedTerm z.graph (z.goalSet r.toRules n)
  require (g.cells = n && n ≤ 2 ^ r.move.width && known.have? r.toRules (z.claimingTerm r.toRules n joined))
    "a strategy needs the theorem that the game is one of claiming cells"
  pure g

def rootHolds {r : Model} (machine : Machine r) (n : Nat) (links : Array Link) (root : ZoneRoot) : Bool :=
  let p := root.position
  let own := z.own p ||| (root.key.map bit).getD 0
  z.canStart machine n p root.key &&
    links[root.line]?.any fun l =>
      l.x = n && l.y = n + 1 && l.zone >>> n = 0 && minus l.owned own = 0 && l.zone &&& z.other p = 0

def check {r : Model} (machine : Machine r) (known : Theorems) (lines : List ZoneLine)
    (roots : List ZoneRoot) : Verdict Theorem := do
  let g ← z.claimedGraph r known
  covered (g.cells ≤ 8192) "a zone strategy has over 8,192 cells"
  let links ← found ((Adjacency.of g).concludeAll z.join lines (.emptyWithCapacity lines.length))
    "a zone line breaks its rule"
  require (roots.all (z.rootHolds machine g.cells links)) "a root of a zone strategy does not fit its link"
  pure (.forces z.player { aim := .win } (.ofList (roots.map (·.position))))

variable {z}

theorem eval_field {p i W env} : (field p i).eval W env = (p.map (eval W env)).getD i 0 := by
  cases h : p[i]? <;> simp [field, h]

theorem claimingTerm_sound {r : Rules} (sorted : r.Sorted) {g : Graph} {joined}
    (width : (field r.here z.ownField).width = g.cells) (moves : g.cells ≤ 2 ^ r.move.width)
    (means : ∀ env, joined.Holds r.world env ↔ g.Connected ((z.goalSet r g.cells).eval r.world env))
    (h : ∀ env, (z.claimingTerm r g.cells joined).Holds r.world env) (p) (v : r.game.valid p) :
    Claiming r.game z.player g.cells (cellsOf <| z.own ·) (cellsOf <| z.other ·)
      (g.Goal z.join g.cells (g.cells + 1)) p := by
  have at' (m) (small : m < 2 ^ r.move.width) := Rules.exists_env sorted v.1 small
  have overWidth (env t) (one : t.width = 1) := eval_eq_iff (W := r.world) (env := env) (b := t)
    (Rules.width_at (r := r) (p := r.here) (m := r.noMove) |>.trans sorted.2.2.2.2.1) one
  have legalWidth (env t) (one : t.width = 1) := eval_eq_iff (W := r.world) (env := env) (b := t)
    (Rules.width_at (r := r) (p := r.here) (m := var r.move) |>.trans sorted.2.2.2.2.2) one
  simp only [claimingTerm, holds_imp, holds_and, holds_ite, holds_equal, holds_xor, holds_not,
    overWidth _ (isZero _) rfl, legalWidth _ (Term.not _) rfl, holds_isZero, eq_zero_iff_testBit,
    Rules.holds_valid Rules.here_isPosition, Rules.holds_valid (Rules.after_isPosition sorted),
    Rules.holds_over, Rules.holds_won, Rules.holds_turnOf, Rules.holds_legal (m := var r.move) rfl,
    testBit_inter, testBit_complement, testBit_union, testBit_singleton, eval_field, Rules.eval_after] at h
  clear overWidth legalWidth
  obtain ⟨env, position, -⟩ := at' 0 (Nat.two_pow_pos _)
  have small : ∀ i, (z.own p).testBit i → i < g.cells := fun i => lt_of_testBit <| by
    rw [← width, own, ← position, ← eval_field]; exact eval_lt _
  have ⟨⟨disjoint, over⟩, wins, _⟩ := h env (position ▸ v)
  rw [position] at disjoint over wins
  simp only [own, other] at small ⊢
  refine ⟨?_, ?_, fun o goal => wins o ?_, fun o m => ?_, fun o m legal => ?_⟩
  · intro i; have := disjoint i; have := small i; clear h over wins; simp_all [cellsOf]
  · rw [over]; simp only [cellsOf]; clear h over wins; grind [-Nat.testBit_eq_decide_div_mod_eq]
  · have means := means env
    unfold Graph.Goal at goal
    unfold goalSet at means
    cases join : z.join <;>
      simp only [join, if_true, if_false, holds_not, Bool.false_eq_true] at means goal ⊢ <;> rw [means]
    rotate_left
    · rw [eval_field, position]
      exact Chain.mono goal (by rintro v (h | h); exact .inl h; right; omega)
    · refine mt (Chain.mono · ?_) goal
      simp only [testBit_complement, eval_field, position, cellsOf]
      clear h over wins; grind [-Nat.testBit_eq_decide_div_mod_eq]
  · by_cases fits : m < 2 ^ r.move.width
    · obtain ⟨env, rfl, rfl⟩ := at' m fits
      rw [((h env v).2.2 o).1]
      simp only [cellsOf]; clear h over wins; grind [-Nat.testBit_eq_decide_div_mod_eq]
    · exact ⟨fun l => (fits l.1).elim, by omega⟩
  · obtain ⟨env, rfl, rfl⟩ := at' m legal.1
    obtain ⟨⟨own, other⟩, valid, turn⟩ := ((h env v).2.2 o).2 legal
    clear h over wins
    refine ⟨valid, by grind, fun i cell => ?_⟩
    simp only [cellsOf, own, other, testBit_ite, testBit_union, testBit_singleton, eval_field,
      Rules.holds_turnOf]
    clear own other disjoint small
    grind [-Nat.testBit_eq_decide_div_mod_eq]

theorem claimedGraph_sound {r : Model} {known g} (h : z.claimedGraph r known = .ok g) (sorted : r.Sorted)
    (hold : known.Hold r.toRules) (p) (v : r.game.valid p) :
    Claiming r.game z.player g.cells (cellsOf <| z.own ·) (cellsOf <| z.other ·)
      (g.Goal z.join g.cells (g.cells + 1)) p := by
  unpack [claimedGraph] at h
  obtain ⟨⟨g, joined⟩, made, ⟨⟨width, moves⟩, proved⟩, rfl⟩ := h
  simp only at width proved
  rw [← width] at made moves proved
  exact claimingTerm_sound sorted width.symm moves (Rules.connectedTerm_spec made).2.2 (hold.have? proved) p v

theorem check_sound {r : Model} {machine : Machine r} {known lines roots t}
    (h : z.check machine known lines roots = .ok t) (sorted : r.Sorted) (hold : known.Hold r.toRules) :
    t.Holds r.toRules := by
  unpack [check, List.all_eq_true] at h
  obtain ⟨g, made, -, links, concluded, fit, rfl⟩ := h
  have claiming := claimedGraph_sound made sorted hold
  intro p listed
  obtain ⟨root, member, rfl⟩ : ∃ root ∈ roots, root.position = p := by simpa using listed
  have fit := fit root member
  simp only [rootHolds, canStart, Bool.and_eq_true, Option.any_eq_true, decide_eq_true_eq, Machine.statusAt_valid,
    Machine.statusAt_turn, Nat.shiftRight_eq_div_pow, Nat.div_eq_zero_iff_lt (Nat.two_pow_pos _)] at fit
  obtain ⟨⟨v, keyed⟩, l, is, ⟨⟨⟨x, y⟩, small⟩, owned⟩, clear⟩ := fit
  have link := Adjacency.concludeAll_sound concluded (by simp) l (Array.mem_of_getElem? is)
  rw [Link.Holds, x, y] at link
  rw [eq_zero_iff_testBit] at owned clear
  refine Claiming.follow claiming Graph.goal_monotone (key := root.key.getD 0) (Nat.le_refl _) v (link _)
    (fun c m => ⟨lt_of_testBit small m, fun o => clear c (by simpa using ⟨m, o⟩)⟩) fun c m _ => ?_
  have := owned c
  unfold cellsOf at m ⊢
  cases key : root.key <;> simp [key, m, Nat.testBit_two_pow] at this keyed ⊢ <;>
    grind [-Nat.testBit_eq_decide_div_mod_eq]

end ZoneGoal
end Winproof
