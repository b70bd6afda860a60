import Winproof.Statement
/-! Making and comparing terms, in the notation of the specification. -/
namespace Winproof

abbrev Env := Variable → Nat

namespace Term

@[inline] def op : Term → Op | ⟨op, _, _, _⟩ => op
@[inline] def width : Term → Nat | ⟨_, width, _, _⟩ => width
@[inline] def args : Term → List Term | ⟨_, _, args, _⟩ => args

instance : Hashable Term := ⟨fun ⟨_, _, _, hash⟩ => hash⟩
instance : Inhabited Term := ⟨⟨.const 0, 0, [], 0⟩⟩

theorem induction {motive : Term → Prop}
    (step : ∀ op width args hash, (∀ a ∈ args, motive a) → motive ⟨op, width, args, hash⟩) :
    ∀ t, motive t
  | ⟨op, width, args, hash⟩ => step op width args hash fun a _ => induction step a

/- Terms share their parts, and may be exponentially large as trees. So comparison stops at equal
addresses, and callers first merge equal parts with `shareCommon'`, which is the identity. -/
mutual
def decEq (a b : Term) : Decidable (a = b) :=
  withPtrEqDecEq a b fun _ => match a, b with
    | ⟨op, width, args, hash⟩, ⟨op', width', args', hash'⟩ =>
      if h : hash = hash' ∧ width = width' ∧ op = op' then
        match decEqList args args' with
        | isTrue e => isTrue (by simp [h, e])
        | isFalse e => isFalse (by simp [e])
      else isFalse (by grind)
def decEqList : (a b : List Term) → Decidable (a = b)
  | [], [] => isTrue rfl
  | [], _ :: _ | _ :: _, [] => isFalse (by simp)
  | a :: as, b :: bs =>
    match decEq a b with
    | isFalse e => isFalse (by simp [e])
    | isTrue e => match decEqList as bs with
      | isTrue es => isTrue (by simp [e, es])
      | isFalse es => isFalse (by simp [es])
end

instance : DecidableEq Term := decEq

/-- Equality of terms that were built apart. -/
def same (a b : Term) : Bool :=
  hash a == hash b && (let pair := ShareCommon.shareCommon' (a, b); pair.1 == pair.2)

@[simp] theorem same_iff {a b : Term} : same a b ↔ a = b := by
  simp [same, ShareCommon.shareCommon']; grind

def hashOp : Op → UInt64
  | .var (.text name) => hash name
  | .var (.witness step) => mixHash 1 (hash step)
  | .const value => mixHash (hash value) (hash (value % 1000000007))
  | .extract lowest => mixHash 2 (hash lowest)
  | .win X => mixHash 3 (hash X.ctorIdx)
  | .connected graph => mixHash 4 (hash graph)
  | op => mixHash 5 (hash op.ctorIdx)

def make (op : Op) (width : Nat) (args : List Term) : Term :=
  ⟨op, width, args, args.foldl (fun h a => mixHash h (hash a)) (mixHash (hashOp op) (hash width))⟩

def var (v : Variable) : Term := make (.var v.name) v.width []
def const (width value : Nat) : Term := make (.const value) width []
def not (a : Term) : Term := make .not 1 [a]
def and (a b : Term) : Term := make .and 1 [a, b]
def or (a b : Term) : Term := make .or 1 [a, b]
def xor (a b : Term) : Term := make .xor 1 [a, b]
def imp (a b : Term) : Term := a.not.or b
def equal (a b : Term) : Term := make .equal 1 [a, b]
def less (a b : Term) : Term := make .less 1 [a, b]
def ite (test a b : Term) (width := 1) : Term := make .ite width [test, a, b]
def digit (a : Term) (i : Nat) : Term := make (.extract i) 1 [a]
def win (X : Player) (p : List Term) : Term := make (.win X) 1 p
def connected (graph : Nat) (set : Term) : Term := make (.connected graph) 1 [set]
def complement (width : Nat) (a : Term) : Term := make .not width [a]
def inter (width : Nat) (a b : Term) : Term := make .and width [a, b]
def union (width : Nat) (a b : Term) : Term := make .or width [a, b]
def singleton (width : Nat) (i : Term) : Term := make .shiftLeft width [const width 1, i]
def isZero (a : Term) : Term := a.equal (const a.width 0)

def balanced (join : Term → Term → Term) (empty : Term) (terms : List Term) : Term :=
  if _ : terms.length ≤ 1 then terms.headD empty else
    join (balanced join empty (terms.take (terms.length / 2)))
      (balanced join empty (terms.drop (terms.length / 2)))
termination_by terms.length
decreasing_by all_goals simp; omega

def all : List Term → Term := balanced and (const 1 1)
def any : List Term → Term := balanced or (const 1 0)

variable {W : World} {env : Env} {a b c : Term}

@[simp] theorem width_make {op width args} : (make op width args).width = width := rfl
@[simp] theorem width_var {v} : (var v).width = v.width := rfl
@[simp] theorem width_const {width value} : (const width value).width = width := rfl

theorem eval_eq (t : Term) :
    t.eval W env = t.op.apply W env t.width (t.args.map (eval W env)) % 2 ^ t.width := by
  cases t; rw [eval]; rfl

theorem eval_make {op width args} :
    (make op width args).eval W env = op.apply W env width (args.map (eval W env)) % 2 ^ width :=
  eval_eq _

theorem eval_lt (t : Term) : t.eval W env < 2 ^ t.width := by
  rw [eval_eq]; exact Nat.mod_lt _ (Nat.two_pow_pos _)

@[simp] theorem eval_var {v} : (var v).eval W env = env v % 2 ^ v.width := eval_make
@[simp] theorem eval_const {w n} : (const w n).eval W env = n % 2 ^ w := eval_make

theorem holds_iff_testBit : a.Holds W env ↔ (a.eval W env).testBit 0 := by simp [Holds]

@[simp] theorem holds_const {n} : (const 1 n).Holds W env ↔ n % 2 = 1 := by simp [Holds]
@[simp] theorem holds_not : a.not.Holds W env ↔ ¬a.Holds W env := by
  simp [Holds, not, eval_make, Op.apply]
@[simp] theorem holds_and : (a.and b).Holds W env ↔ a.Holds W env ∧ b.Holds W env := by
  simp [Holds, and, eval_make, Op.apply]
@[simp] theorem holds_or : (a.or b).Holds W env ↔ a.Holds W env ∨ b.Holds W env := by
  simp [Holds, or, eval_make, Op.apply]
@[simp] theorem holds_xor : (a.xor b).Holds W env ↔ ¬(a.Holds W env ↔ b.Holds W env) := by
  simp [Holds, xor, eval_make, Op.apply]
@[simp] theorem holds_imp : (a.imp b).Holds W env ↔ (a.Holds W env → b.Holds W env) := by
  simp [imp]; grind
@[simp] theorem holds_equal : (a.equal b).Holds W env ↔ a.eval W env = b.eval W env := by
  simp [Holds, equal, eval_make, Op.apply]; grind
@[simp] theorem holds_less : (a.less b).Holds W env ↔ a.eval W env < b.eval W env := by
  simp [Holds, less, eval_make, Op.apply]; grind
@[simp] theorem holds_ite : (a.ite b c).Holds W env ↔
    (a.Holds W env → b.Holds W env) ∧ (¬a.Holds W env → c.Holds W env) := by
  simp [Holds, ite, eval_make, Op.apply]; grind
@[simp] theorem holds_digit {i} : (a.digit i).Holds W env ↔ (a.eval W env).testBit i := by
  simp [Holds, digit, eval_make, Op.apply, Nat.testBit_eq_decide_div_mod_eq]
@[simp] theorem holds_win {X p} : (win X p).Holds W env ↔ W.wins X (p.map (eval W env)) := by
  simp [Holds, win, eval_make, Op.apply]; grind
@[simp] theorem holds_connected {g} :
    (connected g a).Holds W env ↔ W.connected g (a.eval W env) := by
  simp [Holds, connected, eval_make, Op.apply]; grind
@[simp] theorem holds_isZero : a.isZero.Holds W env ↔ a.eval W env = 0 := by simp [isZero]

theorem eval_eq_iff (ha : a.width = 1) (hb : b.width = 1) :
    a.eval W env = b.eval W env ↔ (a.Holds W env ↔ b.Holds W env) := by
  have := eval_lt (W := W) (env := env) a
  have := eval_lt (W := W) (env := env) b
  simp only [Holds, ha, hb] at *; omega

@[simp] theorem holds_all {ts} : (all ts).Holds W env ↔ ∀ t ∈ ts, t.Holds W env := by
  unfold all
  fun_induction balanced and (const 1 1) ts with
  | case1 ts h => match ts, h with | [], _ | [_], _ => simp
  | case2 ts _ left right =>
    rw [holds_and, left, right, ← List.forall_mem_append, List.take_append_drop]

@[simp] theorem holds_any {ts} : (any ts).Holds W env ↔ ∃ t ∈ ts, t.Holds W env := by
  unfold any
  fun_induction balanced or (const 1 0) ts with
  | case1 ts h => match ts, h with | [], _ | [_], _ => simp
  | case2 ts _ left right =>
    rw [holds_or, left, right]
    conv => rhs; rw [← List.take_append_drop (ts.length / 2) ts]
    simp only [List.mem_append, or_and_right, exists_or]

/-! Terms as sets of cells. -/

@[simp] theorem testBit_complement {w i} : ((complement w a).eval W env).testBit i =
    (decide (i < w) && !(a.eval W env).testBit i) := by
  simp [complement, eval_make, Op.apply]; grind
@[simp] theorem testBit_inter {w i} : ((inter w a b).eval W env).testBit i =
    (decide (i < w) && ((a.eval W env).testBit i && (b.eval W env).testBit i)) := by
  simp [inter, eval_make, Op.apply]
@[simp] theorem testBit_union {w i} : ((union w a b).eval W env).testBit i =
    (decide (i < w) && ((a.eval W env).testBit i || (b.eval W env).testBit i)) := by
  simp [union, eval_make, Op.apply]
@[simp] theorem testBit_singleton {w i} : ((singleton w a).eval W env).testBit i =
    (decide (i < w) && decide (a.eval W env = i)) := by
  simp [singleton, eval_make, Op.apply, Nat.testBit_two_pow]
theorem testBit_ite {w i} : ((a.ite b c w).eval W env).testBit i ↔
    i < w ∧ (a.Holds W env → (b.eval W env).testBit i) ∧ (¬a.Holds W env → (c.eval W env).testBit i) := by
  simp [Holds, ite, eval_make, Op.apply]; grind

end Term

theorem eq_zero_iff_testBit {n : Nat} : n = 0 ↔ ∀ i, ¬n.testBit i :=
  ⟨by simp +contextual, fun h => Nat.eq_of_testBit_eq fun i => by simpa using h i⟩

theorem lt_of_testBit {n w i : Nat} (small : n < 2 ^ w) (h : n.testBit i) : i < w := by
  have := Nat.ge_two_pow_of_testBit h
  exact (Nat.pow_lt_pow_iff_right (by omega)).1 (Nat.lt_of_le_of_lt this small)

end Winproof
