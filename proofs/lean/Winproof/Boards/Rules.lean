import Winproof.Boards.Graphs
import Winproof.Games.Rules
import Winproof.Games.Simulation
/-! A board's rule terms, and the proof that they describe the plain game of the statement. -/
namespace Winproof.Board
open Term

def bitsFor (n : Nat) : Nat := n.log2 + 1

def fieldB (n : Nat) : Variable := ⟨.text "B", n⟩
def fieldR (n : Nat) : Variable := ⟨.text "R", n⟩
def fieldTurn : Variable := ⟨.text "b", 1⟩
def moveVariable (n : Nat) : Variable := ⟨.text "m", bitsFor (n - 1)⟩
def freeTerm (n : Nat) : Term := complement n (union n (var (fieldB n)) (var (fieldR n)))
def isFree (n : Nat) (m : Term) : Term := (inter n (Term.singleton n m) (freeTerm n)).isZero.not

def model (b : Board) : Model :=
  let n := b.cells.length
  let B := var (fieldB n)
  let R := var (fieldR n)
  let turn := var fieldTurn
  let m := var (moveVariable n)
  let cell := Term.singleton n m
  let number := const (moveVariable n).width
  { fields := [fieldB n, fieldR n, fieldTurn]
    move := moveVariable n
    valid := (inter n B R).isZero
    firstToMove := turn
    over := (freeTerm n).isZero
    won := fun | .first => connected 0 B | .second => (connected 0 B).not
    legal := ((number (n - 1)).less m).not.and (isFree n m)
    next := [turn.ite (union n B cell) B n, turn.ite R (union n R cell) n, turn.not]
    graphs := [b.graph .first false, b.graph .second false, b.graph .second true]
    induction := some (freeTerm n, (List.range (n - 1)).foldr
      (fun i rest => (isFree n (number i)).ite (number i) rest (moveVariable n).width) (number (n - 1)))
    scores := []
    count := some n }

def stones (b : Board) (p : List Nat) : Stones :=
  ⟨b.set (p.getD 0 0), b.set (p.getD 1 0), if p.getD 2 0 = 1 then .first else .second⟩

def site (b : Board) (move : Nat) : Site := b.cells.getD move (0, 0)

def members (b : Board) (set : Nat) : List Site :=
  (b.cells.zipIdx.filter (set.testBit ·.2)).map (·.1)

variable {b : Board}

theorem mem_members {set} : (· ∈ b.members set) = b.set set := by
  funext s; simp [members, Board.set, List.mem_zipIdx_iff_getElem?]

theorem connected_eq (distinct : b.cells.Nodup) : b.model.Connected = b.world.connected := by
  funext graph set
  match graph with
  | 0 | 1 | 2 | _ + 3 => simp [Rules.Connected, model, world, connected_iff distinct]

theorem fits_iff {p} : Fits b.model.fields p ↔
    ∃ B R t, p = [B, R, t] ∧ B < 2 ^ b.cells.length ∧ R < 2 ^ b.cells.length ∧ t < 2 := by
  match p with
  | [] | [_] | [_, _] | _ :: _ :: _ :: _ :: _ => simp [model, Fits]
  | [B, R, t] => simp [model, Fits, fieldB, fieldR, fieldTurn, and_assoc]

theorem set_at (distinct : b.cells.Nodup) {set i} (small : i < b.cells.length) :
    b.set set b.cells[i] ↔ set.testBit i := by
  rw [set_iff distinct (by simp), distinct.idxOf_getElem]

theorem forall_cells {P : Site → Prop} : (∀ s, b.Cell s → P s) ↔ ∀ i (_ : i < b.cells.length), P b.cells[i] := by
  simp only [← mem_cells, List.forall_mem_iff_forall_getElem]

theorem set_cell {set s} (h : b.set set s) : b.Cell s :=
  h.elim fun _ h => mem_cells.1 (List.mem_of_getElem? h.1)

/-- The rules at one position and move, in terms of binary digits. -/
theorem model_at {B R t} (fitB : B < 2 ^ b.cells.length) (fitR : R < 2 ^ b.cells.length) (fitT : t < 2) :
    let n := b.cells.length
    let G := b.model.game
    (G.valid [B, R, t] ↔ ∀ i < n, ¬(B.testBit i ∧ R.testBit i)) ∧
    (G.over [B, R, t] ↔ ∀ i < n, B.testBit i ∨ R.testBit i) ∧
    G.turn [B, R, t] = (if t = 1 then .first else .second) ∧
    (G.won .first [B, R, t] ↔ b.model.Connected 0 B) ∧ (G.won .second [B, R, t] ↔ ¬b.model.Connected 0 B) ∧
    (∀ m, G.legal [B, R, t] m ↔ m < n ∧ ¬B.testBit m ∧ ¬R.testBit m) ∧
    ∀ m < n, G.next [B, R, t] m = if t = 1 then [B ||| 2 ^ m, R, 0] else [B, R ||| 2 ^ m, 1] := by
  intro n G
  have room : n - 1 < 2 ^ (moveVariable n).width := Nat.lt_log2_self
  let W : World := ⟨fun _ _ => False, b.model.Connected⟩
  let env (m) := assign (b.model.move :: b.model.fields) [m, B, R, t]
  have vB (m) : (var (fieldB n)).eval W (env m) = B := by
    simpa [env, model, assign, fieldB, moveVariable, n] using Nat.mod_eq_of_lt fitB
  have vR (m) : (var (fieldR n)).eval W (env m) = R := by
    simpa [env, model, assign, fieldB, fieldR, moveVariable, n] using Nat.mod_eq_of_lt fitR
  have vT (m) : (var fieldTurn).eval W (env m) = t := by
    simpa [env, model, assign, fieldB, fieldR, fieldTurn, moveVariable]
  have vM (m) (small : m < 2 ^ (moveVariable n).width) : (var (moveVariable n)).eval W (env m) = m := by
    simpa [env, model, assign, n] using Nat.mod_eq_of_lt small
  have fits : Fits b.model.fields [B, R, t] := fits_iff.2 ⟨_, _, _, rfl, fitB, fitR, fitT⟩
  refine ⟨(and_iff_right fits).trans ?_, ?_, ?_, ?_, ?_, fun m => ?_, fun m small => ?_⟩
  · show (inter n (var (fieldB n)) (var (fieldR n))).isZero.Holds W (env 0) ↔ _
    simp only [holds_isZero, eq_zero_iff_testBit, testBit_inter, vB, vR]; simp
  · show (freeTerm n).isZero.Holds W (env 0) ↔ _
    simp only [holds_isZero, eq_zero_iff_testBit, freeTerm, testBit_complement, testBit_union, vB, vR]
    grind [-Nat.testBit_eq_decide_div_mod_eq]
  · show (if (var fieldTurn).eval W (env 0) % 2 = 1 then Player.first else .second) = _
    rw [vT, Nat.mod_eq_of_lt fitT]
  · show (connected 0 (var (fieldB n))).Holds W (env 0) ↔ _
    rw [holds_connected, vB]
  · show (connected 0 (var (fieldB n))).not.Holds W (env 0) ↔ _
    rw [holds_not, holds_connected, vB]
  · show m < 2 ^ (moveVariable n).width ∧ (((const (moveVariable n).width (n - 1)).less
      (var (moveVariable n))).not.and (isFree n (var (moveVariable n)))).Holds W (env m) ↔ _
    by_cases small : m < 2 ^ (moveVariable n).width
    · simp only [holds_and, holds_not, holds_less, isFree, holds_isZero, eq_zero_iff_testBit, freeTerm,
        testBit_inter, testBit_singleton, testBit_complement, testBit_union, vB, vR, vM m small,
        eval_const, Nat.mod_eq_of_lt room]
      generalize 2 ^ (moveVariable n).width = bound at small
      clear vB vR vT vM fitB fitR room
      grind [-Nat.testBit_eq_decide_div_mod_eq]
    · exact ⟨fun h => (small h.1).elim, by omega⟩
  · have cell : 2 ^ m < 2 ^ n := Nat.pow_lt_pow_right (by omega) small
    have one : 1 < 2 ^ n := Nat.one_lt_two_pow (by omega)
    show [((var fieldTurn).ite (union n (var (fieldB n)) (Term.singleton n (var (moveVariable n)))) (var (fieldB n)) n).eval W (env m),
      ((var fieldTurn).ite (var (fieldR n)) (union n (var (fieldR n)) (Term.singleton n (var (moveVariable n)))) n).eval W (env m),
      (var fieldTurn).not.eval W (env m)] = _
    simp only [Term.ite, union, Term.singleton, Term.not, eval_make, Op.apply, List.map, vB, vR, vT,
      vM m (by omega), eval_const]
    have fitB : B < 2 ^ n := fitB
    have fitR : R < 2 ^ n := fitR
    obtain rfl | rfl : t = 0 ∨ t = 1 := by omega
    all_goals simp [Nat.or_mod_two_pow, Nat.mod_eq_of_lt cell, Nat.mod_eq_of_lt fitB, Nat.mod_eq_of_lt fitR]

theorem set_insert {set m} (small : m < b.cells.length) :
    b.set (set ||| 2 ^ m) = fun s => b.set set s ∨ s = b.site m := by
  funext s
  simp [Board.set, site, Nat.testBit_two_pow, and_or_left, exists_or, small, eq_comm (a := s)]

theorem simulation (distinct : b.cells.Nodup) :
    Simulation b.model.game b.game (Fits b.model.fields) b.stones b.site where
  valid p fits := by
    obtain ⟨B, R, t, rfl, x, y, z⟩ := fits_iff.1 fits
    rw [(model_at x y z).1]
    refine Iff.trans ?_ (⟨fun h s both => h s (set_cell both.1) both, fun h s _ => h s⟩ :
      (∀ s, b.Cell s → ¬(b.set B s ∧ b.set R s)) ↔ _)
    simp only [forall_cells, set_at distinct]
  over p fits := by
    obtain ⟨B, R, t, rfl, x, y, z⟩ := fits_iff.1 fits
    rw [(model_at x y z).2.1]
    show _ ↔ ∀ s, ¬(b.Cell s ∧ ¬b.set B s ∧ ¬b.set R s)
    simp only [not_and (a := b.Cell _), forall_cells, set_at distinct]
    grind [-Nat.testBit_eq_decide_div_mod_eq]
  turn p fits := by
    obtain ⟨B, R, t, rfl, x, y, z⟩ := fits_iff.1 fits
    exact (model_at x y z).2.2.1
  won p X fits := by
    obtain ⟨B, R, t, rfl, x, y, z⟩ := fits_iff.1 fits
    obtain ⟨-, -, -, first, second, -⟩ := model_at x y z
    rw [connected_eq distinct] at first second
    cases X; exact first; exact second
  legal p s fits := by
    obtain ⟨B, R, t, rfl, x, y, z⟩ := fits_iff.1 fits
    show b.Cell s ∧ ¬b.set B s ∧ ¬b.set R s ↔ _
    simp only [(model_at x y z).2.2.2.2.2.1, ← mem_cells, List.mem_iff_getElem]
    constructor
    · rintro ⟨⟨i, small, rfl⟩, free⟩
      exact ⟨i, ⟨small, by simpa only [set_at distinct] using free⟩, by simp [site, small]⟩
    · rintro ⟨i, ⟨small, free⟩, rfl⟩
      rw [show b.site i = b.cells[i] by simp [site, small]]
      exact ⟨⟨i, small, rfl⟩, by simpa only [set_at distinct] using free⟩
  next p m fits l := by
    obtain ⟨B, R, t, rfl, x, y, z⟩ := fits_iff.1 fits
    obtain ⟨-, -, -, -, -, legal, next⟩ := model_at x y z
    have small := ((legal m).1 l).1
    have cell := Nat.pow_lt_pow_right (a := 2) (by omega) small
    rw [next m small]
    by_cases first : t = 1 <;>
      simp [first, fits_iff, stones, game, set_insert small, and_assoc, x, y, Nat.or_lt_two_pow, cell]

theorem world_eq (distinct : b.cells.Nodup) : b.model.world = b.world := by
  rw [Rules.world, connected_eq distinct]
  show _ = World.mk b.world.wins b.world.connected
  congr
  funext X p
  refine propext ⟨fun h => ?_, ?_⟩
  · obtain ⟨B, R, t, rfl, x, y, z⟩ := fits_iff.1 h.valid.1
    exact ⟨B, R, t, rfl, x, y, z, ((simulation distinct).wins X h.valid.1).1 h⟩
  · rintro ⟨B, R, t, rfl, x, y, z, h⟩
    exact ((simulation distinct).wins X (fits_iff.2 ⟨B, R, t, rfl, x, y, z⟩)).2 h

end Winproof.Board
