import Winproof.Zones.Joining
/-! The four rules that make links. -/
namespace Winproof

/-- Premises are the numbers of earlier lines, and `extra` is the line's own set of cells. -/
inductive ZoneLine
  | path (x y extra : Nat)
  | and (middle left right extra : Nat)
  | branch (keyed : List (Nat × Nat)) (kills : List (Nat × Nat)) (extra : Nat)
  | capture (a b premise extra : Nat)

structure Link where
  (x y owned zone : Nat)

/-- To join `x` and `y`, or else to hold cells without which they are not joined. -/
def Graph.Goal (g : Graph) (join : Bool) (x y : Nat) (S : Cells) : Prop :=
  if join then g.Joins S x y else ¬g.Joins (¬S ·) x y

theorem Graph.goal_monotone {g : Graph} {join x y} : Monotone (g.Goal join x y) := by
  intro S T more
  cases join
  · exact mt (Joins.mono · (by grind))
  · exact (Joins.mono · (by grind))

def Link.Holds (g : Graph) (join : Bool) (l : Link) : Prop :=
  ∀ n, Safe (g.Goal join l.x l.y) n (cellsOf l.owned) (cellsOf l.zone)

namespace Adjacency
variable {g : Graph} (table : Adjacency g) (join : Bool)

def path (x y extra : Nat) : Option Link :=
  let (x, y) := (min x y, max x y)
  if (if join then table.joinsAll extra x (bit y)
    else !(g.reach (fun v => !extra.testBit v || g.cells ≤ v || v = x || v = y) x).testBit y)
  then some ⟨x, y, extra, extra⟩ else none

def conjoin (cells middle : Nat) (a b : Link) (extra : Nat) : Option Link :=
  let far (l : Link) := if l.x = middle then l.y else l.x
  let owned := extra ||| a.owned ||| b.owned ||| (if middle < cells then bit middle else 0)
  if (a.x = middle ∨ a.y = middle) ∧ (b.x = middle ∨ b.y = middle) ∧ minus (a.zone &&& b.zone) owned = 0
  then some ⟨min (far a) (far b), max (far a) (far b), owned, owned ||| a.zone ||| b.zone⟩ else none

/-- Adds the premises to `sofar`. `spoils` is left with the cells that meet every one. -/
def gatherBranches (links : @& Array Link) (cells x y : Nat) :
    @& List (Nat × Nat) → (owned zone spoils : Nat) → Option (Nat × Nat × Nat)
  | [], owned, zone, spoils => some (owned, zone, spoils)
  | (premise, key) :: rest, owned, zone, spoils =>
    match links[premise]? with
    | some l =>
      if l.x = x ∧ l.y = y ∧ key < cells then
        gatherBranches links cells x y rest (owned ||| minus l.owned (bit key))
          (zone ||| l.zone ||| bit key) (spoils &&& (l.zone ||| bit key))
      else none
    | none => none

def branch (links : Array Link) (keyed kills : List (Nat × Nat)) (extra : Nat) : Option Link := do
  let (premise, key) ← keyed.head?
  let first ← links[premise]?
  let (owned, zone, spoils) ← gatherBranches links g.cells first.x first.y keyed extra 0 (first.zone ||| bit key)
  let zone := kills.foldl (fun zone kill => zone ||| bit kill.2) (zone ||| owned)
  if kills.foldl (fun left kill => minus left (bit kill.1)) (minus spoils owned) = 0 ∧
    kills.all fun kill => join && table.kills first.x first.y owned zone kill.1 kill.2
  then some ⟨first.x, first.y, owned, zone⟩ else none

def capture (a b : Nat) (l : Link) (extra : Nat) : Option Link :=
  let owned := extra ||| minus l.owned (bit a ||| bit b)
  let zone := owned ||| l.zone ||| bit a ||| bit b
  if table.kills l.x l.y owned zone a b ∧ table.kills l.x l.y owned zone b a
  then some ⟨l.x, l.y, owned, zone⟩ else none

def conclude (links : Array Link) : ZoneLine → Option Link
  | .path x y extra => table.path join x y extra
  | .and middle left right extra =>
    if join then do conjoin g.cells middle (← links[left]?) (← links[right]?) extra else none
  | .branch keyed kills extra => table.branch join links keyed kills extra
  | .capture a b premise extra => if join then do table.capture a b (← links[premise]?) extra else none

def concludeAll : List ZoneLine → Array Link → Option (Array Link)
  | [], links => some links
  | line :: rest, links =>
    match table.conclude join links line with
    | some link => concludeAll rest (links.push link)
    | none => none

variable {table join}

/-- Speaks of members in place of numbers, and leaves the rest to logic. -/
macro "members" : tactic => `(tactic| (
  simp only [cellsOf, Cells.add, Cells.remove, Nat.testBit_or, Nat.testBit_and, testBit_minus, bit_eq,
    Nat.testBit_two_pow, Bool.or_eq_true, Bool.and_eq_true, Bool.not_eq_true', decide_eq_true_eq,
    Bool.or_eq_false_iff, decide_eq_false_iff_not] at *
  grind [-Nat.testBit_eq_decide_div_mod_eq]))

theorem path_sound {x y extra l} (h : table.path join x y extra = some l) : l.Holds g join := by
  simp only [path, Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨h, rfl⟩ := h
  refine fun _ => Safe.path Graph.goal_monotone (S := cellsOf extra) ?_ (by simp)
  cases join
  · rw [if_neg Bool.false_ne_true, Bool.not_eq_true', ← Bool.not_eq_true, Graph.testBit_reach] at h
    exact mt (Chain.mono · (by simp [cellsOf, or_assoc])) h
  · exact joinsAll_sound h _ (by simp)

theorem conjoin_sound {middle a b extra l} (h : conjoin g.cells middle a b extra = some l)
    (ha : a.Holds g true) (hb : b.Holds g true) : l.Holds g true := by
  simp only [conjoin, Option.ite_none_right_eq_some, Option.some.injEq, eq_zero_iff_testBit] at h
  obtain ⟨⟨endA, endB, apart⟩, rfl⟩ := h
  have kept (v) : v = middle ∧ middle < g.cells → (if middle < g.cells then bit middle else 0).testBit v := by
    simp +contextual
  generalize (if middle < g.cells then bit middle else 0) = extra' at *
  refine fun n => Safe.both Graph.goal_monotone Graph.goal_monotone
    (kept := fun v => v = middle ∧ middle < g.cells) (fun S has ja jb => ?_)
    ((ha n).weaken Graph.goal_monotone (by members) fun _ => id)
    ((hb n).weaken Graph.goal_monotone (by members) fun _ => id) (by members) (by members) (by members)
  have toward (l : Link) (isEnd : l.x = middle ∨ l.y = middle) (h : g.Joins S l.x l.y) :
      g.Joins S (if l.x = middle then l.y else l.x) middle := by
    split
    next e => exact e ▸ h.symm
    next e => exact isEnd.resolve_left e ▸ h
  have joined := (toward a endA ja).trans (toward b endB jb).symm (by grind)
  have sort {u v} (h : g.Joins S u v) : g.Joins S (min u v) (max u v) := by
    rw [Nat.min_def, Nat.max_def]; split; exact h; exact h.symm
  exact sort joined

theorem gatherBranches_spec {links cells x y keyed owned zone spoils result}
    (h : gatherBranches links cells x y keyed owned zone spoils = some result) :
    (∀ v, owned.testBit v → result.1.testBit v) ∧ (∀ v, zone.testBit v → result.2.1.testBit v) ∧
    (∀ p ∈ keyed, ∃ l, links[p.1]? = some l ∧ l.x = x ∧ l.y = y ∧
      (∀ v, l.owned.testBit v → result.1.testBit v ∨ v = p.2) ∧ ∀ v, l.zone.testBit v → result.2.1.testBit v) ∧
    ∀ v, spoils.testBit v → ¬result.2.2.testBit v → ∃ p ∈ keyed, ∀ l, links[p.1]? = some l → ¬l.zone.testBit v := by
  fun_induction gatherBranches links cells x y keyed owned zone spoils with
  | case1 => cases h; simp +contextual
  | case2 premise key rest owned zone spoils l is same ih =>
    obtain ⟨a, b, c, d⟩ := ih h
    clear ih h
    refine ⟨fun v m => a v (by simp [m]), fun v m => b v (by simp [m]),
      List.forall_mem_cons.2 ⟨⟨l, is, same.1, same.2.1, fun v m => ?_, fun v m => b v (by simp [m])⟩, c⟩,
      fun v m gone => ?_⟩
    · exact Classical.or_iff_not_imp_right.2 fun e => a v (by simp [m, Ne.symm e])
    · by_cases inside : l.zone.testBit v
      · exact (d v (by simp [m, inside]) gone).imp fun _ h => ⟨by simp [h.1], h.2⟩
      · exact ⟨(premise, key), by simp, by simpa [is] using inside⟩
  | case3 | case4 => contradiction

theorem branch_sound {links keyed kills extra l} (h : table.branch join links keyed kills extra = some l)
    (hold : ∀ l ∈ links, l.Holds g join) : l.Holds g join := by
  simp only [branch, bind, Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Option.some.injEq,
    eq_zero_iff_testBit, List.all_eq_true, Bool.and_eq_true] at h
  obtain ⟨head, isHead, first, isFirst, ⟨owned, zone, spoils⟩, gathered, ⟨answered, killed⟩, rfl⟩ := h
  obtain ⟨-, -, premises, missed⟩ := gatherBranches_spec gathered
  have grown (kills : List (Nat × Nat)) (start v) :
      (kills.foldl (fun zone kill => zone ||| bit kill.2) start).testBit v ↔
        start.testBit v ∨ ∃ kill ∈ kills, kill.2 = v := by
    induction kills generalizing start with
    | nil => simp
    | cons _ _ ih => rw [List.foldl_cons, ih]; simp [Nat.testBit_two_pow, or_assoc, -Prod.exists]
  have shrunk (kills : List (Nat × Nat)) (start v) :
      (kills.foldl (fun left kill => minus left (bit kill.1)) start).testBit v ↔
        start.testBit v ∧ ∀ kill ∈ kills, kill.1 ≠ v := by
    induction kills generalizing start with
    | nil => simp
    | cons _ _ ih => rw [List.foldl_cons, ih]; simp [Nat.testBit_two_pow, and_assoc, -Prod.forall]
  have grown := grown kills (zone ||| owned)
  simp only [shrunk] at answered
  simp only at *
  generalize kills.foldl (fun zone kill => zone ||| bit kill.2) (zone ||| owned) = whole at *
  have fits (p) (m : p ∈ keyed) (n) (Z : Cells)
      (has : ∀ l, links[p.1]? = some l → ∀ v, l.zone.testBit v → whole.testBit v → Z v) :
      Safe (g.Goal join first.x first.y) n ((cellsOf owned).add p.2) Z := by
    obtain ⟨l, is, x, y, owns, within⟩ := premises p m
    exact x ▸ y ▸ (hold l (Array.mem_of_getElem? is) n).weaken Graph.goal_monotone owns
      fun v m => has l is v m (by simp [grown, within v m])
  have headed := List.mem_of_head? isHead
  refine fun n => Safe.branch Graph.goal_monotone (fits head headed 0 _ fun _ _ _ _ => id)
    (fun v m => (grown v).2 (by simp [show owned.testBit v from m])) fun b free => ?_
  by_cases spoiling : spoils.testBit b
  · obtain ⟨kill, m, rfl⟩ : ∃ kill ∈ kills, kill.1 = b := by
      simpa [spoiling, show ¬owned.testBit b from free, -Prod.forall, -Prod.exists] using answered b
    obtain ⟨rfl, dead⟩ := killed kill m
    exact ⟨kill.2, .inr ⟨(grown _).2 (.inr ⟨kill, m, rfl⟩), kills_sound dead⟩⟩
  · obtain ⟨p, m, misses⟩ : ∃ p ∈ keyed, ∀ l, links[p.1]? = some l → ¬l.zone.testBit b := by
      by_cases inside : first.zone.testBit b
      · exact missed b (by simp [inside]) spoiling
      · exact ⟨head, headed, by simpa [isFirst] using inside⟩
    exact ⟨p.2, .inl fun n => fits p m n _ fun l is v m w => ⟨w, fun e => misses l is (e ▸ m)⟩⟩

theorem capture_sound {a b p extra l} (h : table.capture a b p extra = some l) (hp : p.Holds g true) :
    l.Holds g true := by
  simp only [capture, Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨⟨first, second⟩, rfl⟩ := h
  refine fun n => Safe.capture Graph.goal_monotone (kills_sound first) (kills_sound second)
    ((hp n).weaken Graph.goal_monotone ?_ ?_) ?_ ?_ fun _ => id
  all_goals clear first second; members

theorem concludeAll_sound {lines links result} (h : table.concludeAll join lines links = some result)
    (hold : ∀ l ∈ links, l.Holds g join) : ∀ l ∈ result, l.Holds g join := by
  fun_induction concludeAll table join lines links with
  | case1 => cases h; exact hold
  | case3 => contradiction
  | case2 line rest links link is ih =>
    refine ih h fun l m => (Array.mem_push.1 m).elim (hold l) fun e => e ▸ ?_
    cases line <;>
      simp only [conclude, Option.ite_none_right_eq_some, bind, Option.bind_eq_some_iff] at is
    · exact path_sound is
    · obtain ⟨rfl, a, ha, b, hb, is⟩ := is
      exact conjoin_sound is (hold a (Array.mem_of_getElem? ha)) (hold b (Array.mem_of_getElem? hb))
    · exact branch_sound is hold
    · obtain ⟨rfl, a, ha, is⟩ := is
      exact capture_sound is (hold a (Array.mem_of_getElem? ha))

end Adjacency
end Winproof
