import Winproof.Zones.Safe
/-! The matroid of a graph whose edges are numbered, and the two strategies that it gives. -/
namespace Winproof
open Cells

abbrev Ends := Nat → Nat × Nat

/-- The edges in `S` join the two vertices. -/
inductive Linked (ends : Ends) (S : Cells) : Nat → Nat → Prop
  | refl (v) : Linked ends S v v
  | edge {c} : S c → Linked ends S (ends c).1 (ends c).2
  | symm {u v} : Linked ends S u v → Linked ends S v u
  | trans {u v w} : Linked ends S u v → Linked ends S v w → Linked ends S u w

def Spans (ends : Ends) (S : Cells) (e : Nat) : Prop := Linked ends S (ends e).1 (ends e).2

variable {ends : Ends} {S T K : Cells} {e f b u v : Nat}

theorem Linked.through (h : Linked ends S u v) (each : ∀ c, S c → Spans ends T c) : Linked ends T u v := by
  induction h with
  | refl => exact .refl _
  | edge m => exact each _ m
  | symm _ ih => exact ih.symm
  | trans _ _ a b => exact a.trans b

theorem Linked.mono (h : Linked ends S u v) (more : ∀ c, S c → T c) : Linked ends T u v :=
  h.through fun c m => .edge (more c m)

theorem linked_add : Linked ends (S.add f) u v ↔ Linked ends S u v ∨
    Linked ends S u (ends f).1 ∧ Linked ends S (ends f).2 v ∨ Linked ends S u (ends f).2 ∧ Linked ends S (ends f).1 v := by
  constructor
  · intro h
    induction h with
    | refl => exact .inl (.refl _)
    | edge m => exact m.elim (.inl <| .edge ·) fun e => e ▸ .inr (.inl ⟨.refl _, .refl _⟩)
    | symm _ ih =>
      rcases ih with h | ⟨a, b⟩ | ⟨a, b⟩
      · exact .inl h.symm
      · exact .inr (.inr ⟨b.symm, a.symm⟩)
      · exact .inr (.inl ⟨b.symm, a.symm⟩)
    | trans _ _ a b =>
      have := @Linked.trans ends S
      grind
  · have more {u v} (h : Linked ends S u v) : Linked ends (S.add f) u v := h.mono fun _ => .inl
    have own : Spans ends (S.add f) f := .edge (.inr rfl)
    rintro (h | ⟨a, b⟩ | ⟨a, b⟩)
    · exact more h
    · exact (more a).trans (own.trans (more b))
    · exact (more a).trans (own.symm.trans (more b))

theorem Spans.exchange (h : Spans ends (S.add f) e) (without : ¬Spans ends S e) : Spans ends (S.add e) f := by
  rcases linked_add.1 h with h | ⟨a, b⟩ | ⟨a, b⟩
  · exact (without h).elim
  · exact linked_add.2 (.inr (.inl ⟨a.symm, b.symm⟩))
  · exact linked_add.2 (.inr (.inr ⟨b, a⟩))

/-! ## Short -/

/-- With `A`, the set `S` spans the goal edge and all of `T`. -/
def Covers (ends : Ends) (goal : Nat) (A S T : Cells) : Prop :=
  ∀ c, T c ∨ c = goal → Spans ends (fun v => A v ∨ S v) c

/-- Cut has taken `b`, which is not in `T`. If that breaks `S`, an edge of `T` mends it. -/
theorem Covers.mend {goal} {A : Cells} (left : Covers ends goal A S T) (right : Covers ends goal A T S) :
    ∃ k, Covers ends goal (fun v => A v ∨ T v ∧ v = k) (S.remove b) (T.remove k) ∧
      Covers ends goal (fun v => A v ∨ T v ∧ v = k) (T.remove k) (S.remove b) := by
  let rest : Cells := fun v => A v ∨ S.remove b v
  obtain ⟨k, mended⟩ : ∃ k, S b → Spans ends (fun v => rest v ∨ T v ∧ v = k) b := by
    by_cases whole : S b → Spans ends rest b
    · exact ⟨0, fun m => (whole m).mono fun _ => .inl⟩
    have ⟨m, broken⟩ := Classical.not_imp.1 whole
    obtain ⟨k, member, crosses⟩ : ∃ k, T k ∧ ¬Spans ends rest k := Classical.byContradiction fun none =>
      broken <| (right b (.inl m)).through fun c m => m.elim (.edge <| .inl ·) (by grind)
    have : Spans ends (rest.add b) k := (left k (.inl member)).mono (by grind [add, remove])
    exact ⟨k, fun _ => (this.exchange crosses).mono (by grind [add])⟩
  refine ⟨k, fun c m => (left c (m.imp_left (·.1))).through fun d m => ?_,
    fun c m => (right c (m.imp_left (·.1))).mono (by grind [remove])⟩
  by_cases d = b ∧ S b
  next h => exact h.1 ▸ (mended h.2).mono (by grind)
  next => exact .edge (by grind [remove])

theorem Safe.twoTrees {goal : Cells → Prop} {cells n} {A Z : Cells} (mono : Monotone goal)
    (wins : ∀ Z : Cells, (∀ c, Z c → c < cells) → Spans ends Z cells → goal Z)
    (left : Covers ends cells A S T) (right : Covers ends cells A T S) (apart : ∀ c, ¬(S c ∧ T c))
    (zone : ∀ c, A c ∨ S c ∨ T c → Z c ∧ c < cells) : Safe goal n A Z := by
  have now {A S Z : Cells} (h : Spans ends (fun v => A v ∨ S v) cells) (zone : ∀ c, A c ∨ S c → Z c ∧ c < cells) :
      goal Z := mono _ _ (zone · · |>.1) (wins _ (zone · · |>.2) h)
  induction n generalizing A Z S T with
  | zero => exact now (left _ (.inr rfl)) (by grind)
  | succ n ih =>
    refine ⟨now (left _ (.inr rfl)) (by grind), fun b free => ?_⟩
    have answer {S T : Cells} (left : Covers ends cells A S T) (right : Covers ends cells A T S)
        (apart : ∀ c, ¬(S c ∧ T c)) (zone : ∀ c, A c ∨ S c ∨ T c → Z c ∧ c < cells) (spared : ¬T b) :
        ∃ k, Safe goal n (A.add k) (Z.remove b) :=
      have ⟨k, left, right⟩ := left.mend (b := b) right
      ⟨k, (ih (Z := Z.remove b) left right (by grind [remove]) (by grind [remove])).weaken mono (by grind [add]) fun _ => id⟩
    by_cases T b
    · exact answer right left (by grind) (by grind) (by grind)
    · exact answer left right apart zone ‹_›

/-! ## Cut -/

/-- With `K` contracted, the edges have no cycle. -/
def Forest (ends : Ends) (K : Cells) : List Nat → Prop
  | [] => True
  | e :: rest => ¬Spans ends K e ∧ Forest ends (K.add e) rest

variable {list : List Nat}

theorem Forest.through (h : Forest ends K list) (each : ∀ c, S c → Spans ends K c) : Forest ends S list := by
  induction list generalizing K S with
  | nil => trivial
  | cons e rest ih =>
    refine ⟨fun s => h.1 (s.through each), ih h.2 ?_⟩
    rintro c (m | rfl)
    · exact (each c m).mono fun _ => .inl
    · exact .edge (.inr rfl)

theorem Forest.swap (h : Forest ends ((K.add e).add f) list) : Forest ends ((K.add f).add e) list :=
  h.through fun _ m => .edge (by grind [add])

theorem Forest.pull (h : Forest ends K list) (member : b ∈ list) : Forest ends K (b :: list.erase b) := by
  induction list generalizing K with
  | nil => simp at member
  | cons e rest ih =>
    by_cases same : e = b
    · simpa [same] using h
    have ⟨apart, forest⟩ := ih h.2 (by grind)
    rw [List.erase_cons_tail (by simpa)]
    exact ⟨fun s => apart (s.mono fun _ => .inl), fun s => apart (s.exchange h.1), forest.swap⟩

/-- Contracting an edge closes at most one cycle. -/
theorem Forest.contract (h : Forest ends K list) : ∃ k, Forest ends (K.add b) (list.erase k) := by
  induction list generalizing K with
  | nil => exact ⟨0, trivial⟩
  | cons e rest ih =>
    by_cases closes : Spans ends (K.add b) e
    · refine ⟨e, ?_⟩
      rw [List.erase_cons_head]
      refine h.2.through ?_
      rintro c (m | rfl)
      · exact .edge (.inl m)
      · exact closes.exchange h.1
    obtain ⟨k, forest⟩ := ih h.2
    by_cases same : e = k
    · have absent : k ∉ rest := fun m => (h.2.pull m).1 (.edge (.inr same.symm))
      rw [List.erase_of_not_mem absent] at forest
      exact ⟨e, by rw [List.erase_cons_head]; exact forest.through fun _ m => .edge (by grind [add])⟩
    · exact ⟨k, by rw [List.erase_cons_tail (by simpa)]; exact ⟨closes, forest.swap⟩⟩

theorem Safe.twoForests {goal : Cells → Prop} {cells n} {A Z : Cells} {one two : List Nat}
    (wins : ∀ Z : Cells, ¬Spans ends (fun c => c < cells ∧ ¬Z c) cells → goal Z)
    (left : Forest ends K (cells :: one)) (right : Forest ends K (cells :: two)) (apart : ∀ c ∈ one, c ∉ two)
    (zone : ∀ c < cells, K c ∨ Z c ∧ (A c ∨ c ∈ one ∨ c ∈ two)) : Safe goal n A Z := by
  induction n generalizing A Z K one two with
  | zero => exact wins _ fun s => left.1 (s.mono (by grind))
  | succ n ih =>
    refine ⟨wins _ fun s => left.1 (s.mono (by grind)), fun b free => ?_⟩
    have answer {one two : List Nat} (left : Forest ends K (cells :: one)) (right : Forest ends K (cells :: two))
        (apart : ∀ c ∈ one, c ∉ two) (zone : ∀ c < cells, K c ∨ Z c ∧ (A c ∨ c ∈ one ∨ c ∈ two))
        (member : b ∈ one) : ∃ k, Safe goal n (A.add k) (Z.remove b) := by
      have ⟨loose, rest⟩ := left.2.pull member
      have ⟨k, other⟩ := right.2.contract (b := b)
      have stays : ¬Spans ends (K.add b) cells := fun s => loose (s.exchange left.1)
      refine ⟨k, ih ⟨stays, rest.swap⟩ ⟨stays, other.swap⟩
        (fun c m m' => apart c (List.mem_of_mem_erase m) (List.mem_of_mem_erase m')) fun c small => ?_⟩
      have := zone c small
      have := @List.mem_erase_of_ne _ _ _ c b one
      have := @List.mem_erase_of_ne _ _ _ c k two
      grind [add, remove]
    by_cases b ∈ one
    · exact answer left right apart zone ‹_›
    by_cases b ∈ two
    · exact answer right left (by grind) (by grind) ‹_›
    · exact ⟨0, ih left right apart (by grind [add, remove])⟩

end Winproof
