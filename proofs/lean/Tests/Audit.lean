import Lean
import Winproof
import Winproof.Program.Main
import Tests.Examples
import Tests.Minimax
/-! `#audit` fails unless the project stays inside Lean's logic: no axioms but the usual three, no
code that runs in place of what was proved, and no library but `Init` and `Std`. -/
open Lean

namespace Audit

def axioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def isOurs (module : Name) : Bool := module.getRoot ∈ [`Winproof, `Tests] && module ≠ `Tests.Audit

def faults (name : Name) (info : ConstantInfo) : CoreM (List String) := do
  let env ← getEnv
  -- The compiler runs a recursive definition as it is written, under this name.
  let compiled := (Compiler.isUnsafeRecName? name).any fun source =>
    env.contains source && (env.find? source).any (·.isDefinition) && (declRangeExt.find? env name).isNone
  let foreign := (← collectAxioms name).toList.filter (· ∉ axioms)
  let tests := [(info.isUnsafe && !compiled, "is unsafe"),
    (info matches .opaqueInfo _ || info.isPartial && !compiled, "is partial or opaque"),
    ((Compiler.getImplementedBy? env name).isSome, "is implemented_by other code"),
    (isExtern env name, "is extern"),
    ((getExportNameFor? env name).isSome, "is exported under a symbol of its own"),
    (hasInitAttr env name || isIOUnitInitFn env name, "runs at start-up")]
  pure ((tests.filter (·.1)).map (·.2) ++ foreign.map (s!"rests on the axiom {·}"))

elab "#audit" : command => Elab.Command.liftCoreM do
  let env ← getEnv
  let mut names := env.constants.map₂.toList.map (·.1)
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless isOurs module do continue
    names := data.constNames.toList ++ names
    for used in data.imports do
      let allowed := if module = `Winproof.Statement then used.module = `Init else
        used.module.getRoot ∈ [`Init, `Std] || isOurs used.module
      unless allowed do logError m!"{module} imports {used.module}"
  for name in names do
    for fault in ← faults name (← getConstInfo name) do logError m!"{name} {fault}"
  logInfo m!"audited {names.length} declarations"

end Audit

/-! The results must still say this. -/
open Winproof

example : ∀ bytes terms claim, Winproof.check bytes terms = .ok claim → claim.Holds := check_sound
example : ∀ order, 0 < order → Handout (.bridgit order) := bridgit_handout
example : ∀ side, 0 < side → Handout (.hex side side) := hex_handout
