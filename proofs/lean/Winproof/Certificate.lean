import Winproof.Strategies.Citing
import Winproof.Strategies.Regions
import Winproof.Trees.Record
/-! A certificate once it has been read, and before any of it is believed. -/
namespace Winproof

inductive Record
  | lemma (l : Lemma) (proof : Refutation)
  | strategy (s : Strategy) (nodes : List (List Nat × Nat))
  /-- Its reasons follow it in the file, and only checking shows where they end. -/
  | citing (lemmas : List Nat) (roots : List (AimNumber × List (List Nat)))
  | regions (s : Regions) (proofs : List Refutation)
  | zones (goal : ZoneGoal) (lines : List ZoneLine) (roots : List ZoneRoot)
  | trees (goal : ZoneGoal) (roots : List TreeRoot)
  | nimValues (rules : HeapRules) (count period preperiod : Nat)

structure Row where
  /-- The heaps in a heap game, and otherwise the position. -/
  place : List Nat
  outcome : Outcome
  nimValue : Option Nat

/-- The claim that the certificate asks for. -/
inductive Request
  | theorem (exampleValues : Option (List Nat))
  | position (p : List Nat) (allMoves : Bool)
  | heapsUpTo (largest : Nat)
  | rows (rows : List Row)

end Winproof
