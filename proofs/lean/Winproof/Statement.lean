/-!
# What `winproof-lean` proves

This file is all that a sceptic must read. It imports nothing, and proves nothing. It ends with
`Claim.Holds`, which says what each claim means, and `Handout`, the theorems for every board size.
`Winproof.lean` then proves

    theorem check_sound : check bytes rules = .ok claim → claim.Holds
-/
namespace Winproof

/-! ## Games -/

inductive Player | first | second
  deriving DecidableEq

def Player.other : Player → Player
  | .first => .second
  | .second => .first

structure Game (Position Move : Type) where
  valid : Position → Prop
  turn : Position → Player
  /-- A position that is over has no moves, and `won` counts only there. -/
  over : Position → Prop
  won : Player → Position → Prop
  legal : Position → Move → Prop
  next : Position → Move → Position

namespace Game
variable {Position Move : Type} (G : Game Position Move)

/-- `X` can force play, in finitely many moves through valid positions, to a `good` ending. -/
inductive Forces (X : Player) (good : Position → Prop) : Position → Prop
  | ending {p} : G.valid p → G.over p → good p → Forces X good p
  | ownTurn {p} (m) : G.valid p → ¬G.over p → G.turn p = X →
      G.legal p m → Forces X good (G.next p m) → Forces X good p
  | otherTurn {p} : G.valid p → ¬G.over p → G.turn p ≠ X → (∃ m, G.legal p m) →
      (∀ m, G.legal p m → Forces X good (G.next p m)) → Forces X good p

def Wins (X : Player) : Position → Prop := G.Forces X fun p => G.won X p ∧ ¬G.won X.other p

def AvoidsLoss (X : Player) : Position → Prop := G.Forces X fun p => ¬G.won X.other p

end Game

/-- For the player to move. -/
inductive Outcome | win | loss | draw
  deriving DecidableEq

/-- `p` has this outcome. If there is a list, it holds exactly the moves that win. -/
def Game.Solved {Position Move : Type} (G : Game Position Move) (p : Position) (outcome : Outcome)
    (winning : Option (List Move)) : Prop :=
  (match outcome with
    | .win => G.Wins (G.turn p) p
    | .loss => G.Wins (G.turn p).other p
    | .draw => G.AvoidsLoss .first p ∧ G.AvoidsLoss .second p) ∧
  ∀ moves, winning = some moves →
    ∀ m, m ∈ moves ↔ ¬G.over p ∧ G.legal p m ∧ G.Wins (G.turn p) (G.next p m)

/-- A chain of `step`s leads from `a` to `b`, and each member after `a` is `allowed`. -/
inductive Chain {α : Type} (step : α → α → Prop) (allowed : α → Prop) (a : α) : α → Prop
  | start : Chain step allowed a a
  | extend {b c} : Chain step allowed a b → step b c → allowed c → Chain step allowed a c

/-! ## Hex, Bridg-It and the square grid -/

inductive Board | hex (columns rows : Nat) | bridgit (order : Nat) | square (side : Nat)
  deriving DecidableEq

/-- A point `(x, y)`, counted from 0. It is (column, row), but (row, column) in Hex. -/
abbrev Site := Int × Int

/-- The first player tries to cross the board along `x`, and the second along `y`. -/
def Player.along : Player → Site → Int
  | .first, (x, _) => x
  | .second, (_, y) => y

/-- The sites that each player has claimed, and who is to move. -/
structure Stones where
  first : Site → Prop
  second : Site → Prop
  turn : Player

namespace Board

/-- The number of sites in a player's direction. -/
def length : Board → Player → Nat
  | hex _ rows, .first => rows
  | hex columns _, .second => columns
  | bridgit order, _ => 2 * order - 1
  | square side, _ => side

def OnGrid (b : Board) (s : Site) : Prop := ∀ X : Player, 0 ≤ X.along s ∧ X.along s < b.length X

/-- Bridg-It's dots are sites that a player owns from the start. For order 3, with `.` for a cell:

    . 1 . 1 .
    2 . 2 . 2
    . 1 . 1 .
    2 . 2 . 2
    . 1 . 1 .
-/
def Dot (b : Board) (X : Player) (s : Site) : Prop :=
  (∃ order, b = bridgit order) ∧ b.OnGrid s ∧ X.along s % 2 = 1 ∧ X.other.along s % 2 = 0

def Cell (b : Board) (s : Site) : Prop := b.OnGrid s ∧ ¬b.Dot .first s ∧ ¬b.Dot .second s

/-- The ways from a site to a neighbour, up to sign. `corners` adds the square grid's diagonals. -/
def steps : Board → (corners : Bool) → List Site
  | hex _ _, _ => [(1, 0), (0, 1), (1, -1)]
  | square _, true => [(1, 0), (0, 1), (1, -1), (1, 1)]
  | _, _ => [(1, 0), (0, 1)]

def Neighbours (b : Board) (corners : Bool) (s t : Site) : Prop :=
  (t.1 - s.1, t.2 - s.2) ∈ b.steps corners ∨ (s.1 - t.1, s.2 - t.2) ∈ b.steps corners

def Owns (b : Board) (X : Player) (stones : Site → Prop) (s : Site) : Prop :=
  b.Cell s ∧ stones s ∨ b.Dot X s

/-- A chain of neighbours, all among `stones` or `X`'s dots, joins `X`'s two sides. -/
def Crosses (b : Board) (X : Player) (stones : Site → Prop) (corners := false) : Prop :=
  ∃ s t, X.along s = 0 ∧ X.along t = b.length X - 1 ∧
    b.Owns X stones s ∧ Chain (b.Neighbours corners) (b.Owns X stones) s t

def Free (b : Board) (p : Stones) (s : Site) : Prop := b.Cell s ∧ ¬p.first s ∧ ¬p.second s

/-- The players claim free cells in turn until none is left. The first wins just if they cross. -/
def game (b : Board) : Game Stones Site where
  valid p := ∀ s, ¬(p.first s ∧ p.second s)
  turn p := p.turn
  over p := ∀ s, ¬b.Free p s
  won
    | .first, p => b.Crosses .first p.first
    | .second, p => ¬b.Crosses .first p.first
  legal := b.Free
  next p m := match p.turn with
    | .first => ⟨fun s => p.first s ∨ s = m, p.second, .second⟩
    | .second => ⟨p.first, fun s => p.second s ∨ s = m, .first⟩

end Board

def Stones.empty : Stones := ⟨fun _ => False, fun _ => False, .first⟩

/-- The handout's theorems, for one board. -/
structure Handout (b : Board) : Prop where
  /-- From every position, exactly one player wins. -/
  determinacy : ∀ p, b.game.valid p → (b.game.Wins .first p ↔ ¬b.game.Wins .second p)
  /-- Extra stones never hurt the first player. -/
  monotonicity : ∀ (p : Stones) (more : Site → Prop), (∀ s, p.first s → more s) →
    (∀ s, ¬(more s ∧ p.second s)) → b.game.Wins .first p → b.game.Wins .first { p with first := more }
  /-- On a full board, one of the players has crossed. -/
  noDraw : ∀ p, b.game.over p → b.Crosses .first p.first ∨ b.Crosses .second p.second
  /-- The first player wins from the empty board. -/
  firstPlayerWins : b.game.Wins .first .empty

/-! ## Terms

A term denotes a natural number below `2 ^ width`. A Boolean has width 1, and 1 is true. -/

/-- A witness is a variable that a step of a proof brings in. -/
inductive Name | text (name : String) | witness (step : Nat)
  deriving DecidableEq

structure Variable where
  name : Name
  width : Nat
  deriving DecidableEq

inductive Op
  | var (name : Name) | const (value : Nat)
  | not | and | or | xor | add | sub | mul | div | rem | shiftLeft | shiftRight | equal | less | ite
  | concat (lowWidth : Nat) | extract (lowest : Nat)
  | win (X : Player) | connected (graph : Nat)
  deriving DecidableEq

/-- `hash` speeds up the checker, and means nothing. -/
inductive Term | mk (op : Op) (width : Nat) (args : List Term) (hash : UInt64)

/-- What the operators `win` and `connected` speak of. -/
structure World where
  wins : Player → List Nat → Prop
  connected : (graph : Nat) → (set : Nat) → Prop

open Classical in
noncomputable def Op.apply (world : World) (env : Variable → Nat) (op : Op) (width : Nat)
    (args : List Nat) : Nat :=
  let a := args.getD 0 0
  let b := args.getD 1 0
  match op with
  | .var name => env ⟨name, width⟩
  | .const value => value
  | .not => a ^^^ (2 ^ width - 1)
  | .and => a &&& b
  | .or => a ||| b
  | .xor => a ^^^ b
  | .add => a + b
  | .sub => a + (2 ^ width - b)
  | .mul => a * b
  | .div => if b = 0 then 2 ^ width - 1 else a / b
  | .rem => a % b
  | .shiftLeft => a * 2 ^ b
  | .shiftRight => a / 2 ^ b
  | .equal => if a = b then 1 else 0
  | .less => if a < b then 1 else 0
  | .ite => if a % 2 = 1 then b else args.getD 2 0
  | .concat lowWidth => a * 2 ^ lowWidth + b
  | .extract lowest => a / 2 ^ lowest
  | .win X => if world.wins X args then 1 else 0
  | .connected graph => if world.connected graph a then 1 else 0

noncomputable def Term.eval (world : World) (env : Variable → Nat) : Term → Nat
  | ⟨op, width, args, _⟩ => op.apply world env width (args.map (eval world env)) % 2 ^ width

def Term.Holds (world : World) (env : Variable → Nat) (t : Term) : Prop := t.eval world env % 2 = 1

/-! ## Terms about a board

A number stands for a set of cells, and a position is the first player's set, the second player's
set, and 1 if the first player is to move. -/

/-- The sites of the grid, row by row. -/
def Board.sites (b : Board) : List Site :=
  let upTo (n : Nat) : List Int := (List.range n).map Int.ofNat
  match b with
  | .hex columns rows => (upTo rows).flatMap fun x => (upTo columns).map fun y => (x, y)
  | _ => (upTo (b.length .second)).flatMap fun y => (upTo (b.length .first)).map fun x => (x, y)

/-- The cells in reading order, which numbers them from 0. -/
def Board.cells : Board → List Site
  | b@(.bridgit _) => b.sites.filter fun (x, y) => (x + y) % 2 = 0
  | b => b.sites

/-- Cell `i` is in the set just if binary digit `i` of the number is 1. -/
def Board.set (b : Board) (number : Nat) (s : Site) : Prop :=
  ∃ i, b.cells[i]? = some s ∧ number.testBit i

def Board.world (b : Board) : World where
  wins X p := ∃ first second turn, p = [first, second, turn] ∧
    first < 2 ^ b.cells.length ∧ second < 2 ^ b.cells.length ∧ turn < 2 ∧
    b.game.Wins X ⟨b.set first, b.set second, if turn = 1 then .first else .second⟩
  connected
    | 0, set => b.Crosses .first (b.set set)
    | 1, set => b.Crosses .second (b.set set)
    | 2, set => b.Crosses .second (b.set set) (corners := true)
    | _, _ => False

/-! ## Any other game, given by terms -/

/-- The vertices below `cells` can be claimed. The rest are always owned, and the first two of
those are the ends. -/
structure Graph where
  cells : Nat
  vertices : Nat
  edges : List (Nat × Nat)
  deriving DecidableEq

def Graph.Edge (g : Graph) (u v : Nat) : Prop := (u, v) ∈ g.edges ∨ (v, u) ∈ g.edges

def Graph.Connected (g : Graph) (set : Nat) : Prop :=
  Chain g.Edge (fun v => set.testBit v ∨ g.cells ≤ v) g.cells (g.cells + 1)

/-- A position is a number for each field, and a move is a number. -/
structure Rules where
  fields : List Variable
  move : Variable
  valid : Term
  firstToMove : Term
  over : Term
  won : Player → Term
  legal : Term
  next : List Term
  graphs : List Graph

/-- The variables have the values, in order. Any other is 0. -/
def assign : List Variable → List Nat → Variable → Nat
  | v :: variables, n :: values, u => if u = v then n else assign variables values u
  | _, _, _ => 0

/-- There is a value for each variable, within its width. -/
def Fits : List Variable → List Nat → Prop
  | v :: variables, n :: values => n < 2 ^ v.width ∧ Fits variables values
  | variables, values => variables = [] ∧ values = []

namespace Rules

def Connected (r : Rules) (graph set : Nat) : Prop := ∃ g, r.graphs[graph]? = some g ∧ g.Connected set

/-- The value of a rule at a position and a move. Rules cannot speak of winning. -/
noncomputable def value (r : Rules) (rule : Term) (p : List Nat) (m := 0) : Nat :=
  rule.eval ⟨fun _ _ => False, r.Connected⟩ (assign (r.move :: r.fields) (m :: p))

noncomputable def game (r : Rules) : Game (List Nat) Nat where
  valid p := Fits r.fields p ∧ r.value r.valid p % 2 = 1
  turn p := if r.value r.firstToMove p % 2 = 1 then .first else .second
  over p := r.value r.over p % 2 = 1
  won X p := r.value (r.won X) p % 2 = 1
  legal p m := m < 2 ^ r.move.width ∧ r.value r.legal p m % 2 = 1
  next p m := r.next.map (r.value · p m)

def world (r : Rules) : World := ⟨r.game.Wins, r.Connected⟩

end Rules

/-! ## Heap games, over the natural numbers -/

/-- A move may remove from `least` to `most` tokens of one heap. As in an octal code, `digit` is the
sum of 1 if it may leave nothing, 2 if it may leave one heap, and 4 if it may leave two. -/
structure Take where
  least : Nat
  most : Nat
  digit : Nat
  deriving DecidableEq

structure HeapRules where
  takes : List Take
  /-- As in Grundy's game, the two parts of a split must differ. -/
  unequal : Bool
  deriving DecidableEq

/-- One move can turn the heap into these parts. -/
def HeapRules.Leaves (r : HeapRules) (heap : Nat) (parts : List Nat) : Prop :=
  ∃ take ∈ r.takes, ∃ taken, take.least ≤ taken ∧ taken ≤ take.most ∧ taken + parts.sum = heap ∧
    parts.length ≤ 2 ∧ take.digit.testBit parts.length ∧ 0 ∉ parts ∧ (r.unequal → parts.Nodup)

def HeapRules.Move (r : HeapRules) (heaps after : List Nat) : Prop :=
  ∃ left heap right parts,
    heaps = left ++ heap :: right ∧ r.Leaves heap parts ∧ after = left ++ parts ++ right

/-- Normal play: who cannot move has lost. A move is given by the heaps that it leaves. -/
def HeapRules.game (r : HeapRules) : Game (List Nat × Player) (List Nat) where
  valid _ := True
  turn p := p.2
  over p := ∀ after, ¬r.Move p.1 after
  won X p := X ≠ p.2
  legal p after := r.Move p.1 after
  next p after := (after, p.2.other)

def nimSum (values : List Nat) : Nat := values.foldr (· ^^^ ·) 0

/-- The values of the first heaps. With a period, the last `period` of them repeat for ever. -/
structure NimTable where
  values : Array Nat
  period : Option Nat

def NimTable.Covers (t : NimTable) (heap : Nat) : Prop := heap < t.values.size ∨ t.period.isSome

def NimTable.value (t : NimTable) (heap : Nat) : Nat :=
  let period := t.period.getD 0
  let start := t.values.size - period
  t.values.getD (if heap < start then heap else start + (heap - start) % period) 0

/-- Each heap's value is the least that none of its options has. And in any sum of such heaps, the
player to move loses if the nim sum of the values is 0, and otherwise wins. -/
def NimTable.Correct (t : NimTable) (r : HeapRules) : Prop :=
  (∀ heap, t.Covers heap →
    (∀ parts, r.Leaves heap parts → nimSum (parts.map t.value) ≠ t.value heap) ∧
    ∀ less < t.value heap, ∃ parts, r.Leaves heap parts ∧ nimSum (parts.map t.value) = less) ∧
  ∀ heaps X, (∀ heap ∈ heaps, t.Covers heap) →
    r.game.Wins (if nimSum (heaps.map t.value) = 0 then X.other else X) (heaps, X)

/-! ## Claims -/

inductive Claim
  | boardTheorem (b : Board) (statement : Term)
  | boardSolved (b : Board) (first second : List Site) (turn : Player) (outcome : Outcome)
      (winning : Option (List Site))
  | rulesTheorem (r : Rules) (statement : Term)
  | rulesSolved (r : Rules) (p : List Nat) (outcome : Outcome) (winning : Option (List Nat))
  | nimValues (r : HeapRules) (table : NimTable)
  | heapsSolved (r : HeapRules) (heaps : List Nat) (outcome : Outcome)
  | all (claims : List Claim)

def Claim.Holds : Claim → Prop
  | boardTheorem b statement => ∀ env, statement.Holds b.world env
  | boardSolved b first second turn outcome winning =>
    b.game.Solved ⟨(· ∈ first), (· ∈ second), turn⟩ outcome winning
  | rulesTheorem r statement => ∀ env, statement.Holds r.world env
  | rulesSolved r p outcome winning => r.game.Solved p outcome winning
  | nimValues r table => table.Correct r
  | heapsSolved r heaps outcome => ∀ X, r.game.Solved (heaps, X) outcome none
  | all claims => ∀ claim ∈ claims, claim.Holds

end Winproof
