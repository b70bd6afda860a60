import Winproof.Games.Forcing
/-! Links, as a game of survival. Breaker deletes a cell of the zone that is not protected, and Maker
protects one. Maker survives while the zone meets the goal: once every cell is claimed, Maker has
what is left of it. -/
namespace Winproof

abbrev Cells := Nat → Prop

def Cells.add (A : Cells) (c : Nat) : Cells := fun v => A v ∨ v = c
def Cells.remove (Z : Cells) (c : Nat) : Cells := fun v => Z v ∧ v ≠ c

def Monotone (goal : Cells → Prop) : Prop := ∀ S T : Cells, (∀ v, S v → T v) → goal S → goal T

def Safe (goal : Cells → Prop) : (rounds : Nat) → (A Z : Cells) → Prop
  | 0, _, Z => goal Z
  | n + 1, A, Z => goal Z ∧ ∀ b, ¬A b → ∃ k, Safe goal n (A.add k) (Z.remove b)

namespace Safe
open Cells
variable {goal goal' : Cells → Prop} {n : Nat} {A Z A' Z' : Cells}

theorem now (h : Safe goal n A Z) : goal Z := by cases n; exact h; exact h.1

theorem weaken (mono : Monotone goal) (h : Safe goal n A Z) (owned : ∀ v, A v → A' v)
    (zone : ∀ v, Z v → Z' v) : Safe goal n A' Z' := by
  induction n generalizing A Z A' Z' with
  | zero => exact mono _ _ zone h
  | succ n ih =>
    refine ⟨mono _ _ zone h.1, fun b free => ?_⟩
    obtain ⟨k, h⟩ := h.2 b (by grind)
    exact ⟨k, ih h (by grind [add]) (by grind [remove])⟩

theorem shorter (h : Safe goal (n + 1) A Z) : Safe goal n A Z := by
  induction n generalizing A Z with
  | zero => exact h.1
  | succ n ih => exact ⟨h.1, fun b free => (h.2 b free).imp fun _ => ih⟩

/-- A move outside the zone needs no answer. -/
theorem answer (mono : Monotone goal) (h : Safe goal (n + 1) A Z) (b) (free : ¬(A b ∧ Z b)) :
    ∃ k, Safe goal n (A.add k) (Z.remove b) := by
  by_cases A b
  · exact ⟨0, h.shorter.weaken mono (by grind [add]) (by grind [remove])⟩
  · exact h.2 b ‹_›

theorem path (mono : Monotone goal) {S : Cells} (h : goal S) (has : ∀ v, S v → A v ∧ Z v) :
    Safe goal n A Z := by
  induction n generalizing A Z with
  | zero => exact mono _ _ (by grind) h
  | succ n ih => exact ⟨mono _ _ (by grind) h, fun b _ => ⟨0, ih (by grind [add, remove])⟩⟩

/-- Maker answers each move in the zone where it was made. -/
theorem both {goal₁ goal₂} {Z₁ Z₂ : Cells} (mono₁ : Monotone goal₁) (mono₂ : Monotone goal₂)
    {kept : Cells} (combine : ∀ S : Cells, (∀ v, kept v → S v) → goal₁ S → goal₂ S → goal S)
    (h₁ : Safe goal₁ n A Z₁) (h₂ : Safe goal₂ n A Z₂) (apart : ∀ v, Z₁ v → Z₂ v → A v)
    (zone : ∀ v, Z₁ v ∨ Z₂ v → Z v) (has : ∀ v, kept v → A v ∧ Z v) : Safe goal n A Z := by
  induction n generalizing A Z Z₁ Z₂ with
  | zero => exact combine _ (by grind) (mono₁ _ _ (by grind) h₁) (mono₂ _ _ (by grind) h₂)
  | succ n ih =>
    refine ⟨combine _ (by grind) (mono₁ _ _ (by grind) h₁.1) (mono₂ _ _ (by grind) h₂.1), fun b free => ?_⟩
    by_cases Z₁ b
    · obtain ⟨k, h⟩ := h₁.2 b free
      exact ⟨k, ih h (h₂.shorter.weaken mono₂ (fun _ => .inl) fun _ => id) (by grind [add, remove])
        (by grind [remove]) (by grind [add, remove])⟩
    · obtain ⟨k, h⟩ := h₂.2 b free
      exact ⟨k, ih (h₁.shorter.weaken mono₁ (fun _ => .inl) fun _ => id) h (by grind [add, remove])
        (by grind [remove]) (by grind [add, remove])⟩

/-- Once Maker has `A`, the cell `d` makes no difference within `Z`. -/
def Dead (goal : Cells → Prop) (d : Nat) (A Z : Cells) : Prop :=
  ∀ S : Cells, (∀ v, A v → v ≠ d → S v) → (∀ v, S v → Z v) → goal S → goal (S.remove d)

/-- Maker plays as if owning the dead cell. -/
theorem dead (mono : Monotone goal) {d} {A₀ Z₀ : Cells} (dead : Dead goal d A₀ Z₀)
    (h : Safe goal n (A.add d) Z) (has : ∀ v, A₀ v → v ≠ d → A v ∧ Z v) (within : ∀ v, Z v → Z₀ v) :
    Safe goal n A (Z.remove d) := by
  induction n generalizing A Z with
  | zero => exact dead Z (by grind) within h
  | succ n ih =>
    refine ⟨dead Z (by grind) within h.1, fun b free => ?_⟩
    by_cases b = d
    · exact ⟨0, (ih h.shorter has within).weaken mono (fun _ => .inl) (by grind [remove])⟩
    · obtain ⟨k, h⟩ := h.2 b (by grind [add])
      exact ⟨k, (ih (A := A.add k) (h.weaken mono (by grind [add]) fun _ => id) (by grind [add, remove])
        (by grind [remove])).weaken mono (fun _ => id) (by grind [remove])⟩

/-- Each move of Breaker misses a premise, or is dead once Maker has its killer. -/
theorem branch (mono : Monotone goal) (now : goal Z) (owned : ∀ v, A v → Z v)
    (answers : ∀ b, ¬A b → ∃ k, (∀ n, Safe goal n (A.add k) (Z.remove b)) ∨
      Z k ∧ Dead goal b (A.add k) Z) : Safe goal n A Z := by
  induction n with
  | zero => exact now
  | succ n ih =>
    refine ⟨now, fun b free => (answers b free).imp fun k => ?_⟩
    rintro (h | ⟨inside, h⟩)
    · exact h n
    · exact dead mono h (ih.weaken mono (by grind [add]) fun _ => id) (by grind [add]) fun _ => id

/-- Maker answers either cell of the pair with the other. -/
theorem capture (mono : Monotone goal) {a b} {A₀ Z₀ : Cells} (deadA : Dead goal a (A₀.add b) Z₀)
    (deadB : Dead goal b (A₀.add a) Z₀) (h : Safe goal n ((A.add a).add b) Z)
    (has : ∀ v, A₀ v → A v ∧ Z v) (pair : Z a ∧ Z b) (within : ∀ v, Z v → Z₀ v) : Safe goal n A Z := by
  induction n generalizing A Z with
  | zero => exact h
  | succ n ih =>
    refine ⟨h.1, fun c free => ?_⟩
    by_cases first : c = a
    · exact ⟨b, first ▸ dead mono deadA (h.shorter.weaken mono (by grind [add]) fun _ => id)
        (by grind [add]) within⟩
    by_cases second : c = b
    · exact ⟨a, second ▸ dead mono deadB h.shorter (by grind [add]) within⟩
    obtain ⟨k, h⟩ := h.2 c (by grind [add])
    exact ⟨k, ih (h.weaken mono (by grind [add]) fun _ => id) (by grind [add, remove])
      (by grind [remove]) (by grind [remove])⟩

end Safe

/-- At `p`, the players claim one of `n` cells each in turn, and at the end the goal wins for `X`. -/
structure Claiming {P : Type} (G : Game P Nat) (X : Player) (n : Nat) (own other : P → Cells)
    (goal : Cells → Prop) (p : P) : Prop where
  disjoint : ∀ v, ¬(own p v ∧ other p v)
  over : G.over p ↔ ∀ v < n, own p v ∨ other p v
  wins : G.over p → goal (own p) → G.won X p ∧ ¬G.won X.other p
  legal : ¬G.over p → ∀ m, G.legal p m ↔ m < n ∧ ¬own p m ∧ ¬other p m
  next : ¬G.over p → ∀ m, G.legal p m → G.valid (G.next p m) ∧
    (G.turn (G.next p m) = X ↔ G.turn p ≠ X) ∧
    ∀ v < n, (own (G.next p m) v ↔ own p v ∨ G.turn p = X ∧ v = m) ∧
      (other (G.next p m) v ↔ other p v ∨ G.turn p ≠ X ∧ v = m)

theorem countP_lt {α : Type} {f g : α → Bool} {list : List α} {a} (less : ∀ x ∈ list, f x → g x)
    (member : a ∈ list) (lost : ¬f a ∧ g a) : list.countP f < list.countP g := by
  induction list with
  | nil => simp at member
  | cons x rest ih =>
    have := List.countP_mono_left (l := rest) (p := f) (q := g) (by grind)
    simp only [List.countP_cons]; grind

open Classical in
/-- The player takes the key, follows the link, and moves anywhere when it asks for nothing. -/
theorem Claiming.follow {P : Type} {G : Game P Nat} {X n own other goal}
    (claiming : ∀ p, G.valid p → Claiming G X n own other goal p) (mono : Monotone goal) {rounds p key}
    {A Z : Cells} (enough : (List.range n).countP (fun v => ¬own p v ∧ ¬other p v) ≤ rounds)
    (v : G.valid p) (safe : Safe goal rounds A Z) (zone : ∀ c, Z c → c < n ∧ ¬other p c)
    (owned : ∀ c, A c → Z c → own p c ∨ G.turn p = X ∧ c = key) : G.Wins X p := by
  induction rounds using Nat.strongRecOn generalizing p key A Z with
  | _ rounds ih =>
    have here := claiming p v
    by_cases o : G.over p
    · exact .ending v o (here.wins o (mono _ _ (by have := here.over.1 o; grind) safe.now))
    have legal := here.legal o
    obtain ⟨spare, free⟩ : ∃ m, G.legal p m := by have := here.over; grind
    have fewer (m) (l : G.legal p m) :
        (List.range n).countP (fun v => ¬own (G.next p m) v ∧ ¬other (G.next p m) v) < rounds := by
      have := (here.next o m l).2.2
      have := (legal m).1 l
      exact Nat.lt_of_lt_of_le (countP_lt (a := m) (by grind) (by grind) (by grind)) enough
    obtain ⟨rounds, rfl⟩ : ∃ k, rounds = k + 1 := ⟨rounds - 1, by have := fewer _ free; omega⟩
    by_cases t : G.turn p = X
    · obtain ⟨m, l, takes⟩ : ∃ m, G.legal p m ∧ (G.legal p key → m = key) := by
        by_cases h : G.legal p key
        · exact ⟨key, h, fun _ => rfl⟩
        · exact ⟨spare, free, (absurd · h)⟩
      have ⟨v', _, stones⟩ := here.next o m l
      have := legal key
      exact .ownTurn m v o t l (ih rounds (by omega) (key := 0) (Nat.le_of_lt_succ (fewer m l)) v'
        safe.shorter (by grind) (by grind))
    · refine .otherTurn v o t ⟨spare, free⟩ fun m l => ?_
      have ⟨v', _, stones⟩ := here.next o m l
      have := (legal m).1 l
      obtain ⟨k, safe⟩ := safe.answer mono m (by grind)
      exact ih rounds (by omega) (key := k) (Nat.le_of_lt_succ (fewer m l)) v' safe
        (by grind [Cells.remove]) (by grind [Cells.add, Cells.remove])

end Winproof
