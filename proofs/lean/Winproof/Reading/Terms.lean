import Winproof.Lemmas.Facts
import Winproof.Reading.Container
/-! Tables of terms, and the steps of a lemma. -/
namespace Winproof

def isPlainName (name : String) : Bool :=
  name.length ≤ 40 && name.toList.head?.any (·.isAlpha) &&
    name.toList.all fun c => c.isAlphanum || "_-.'".toList.contains c

def playerOf (number : Nat) : Verdict Player :=
  found [Player.first, .second][number]? "there is no third player"

/-- The term of an operator's number. `extra` is its extra item, unless that is a `name`. -/
def makeTerm (graphs : List Graph) (code width : Nat) (args : List Term) (extra : Nat) (name : String) :
    Verdict Term := do
  let binary : Option Op := [Op.and, .or, .xor, .add, .sub, .mul, .div, .rem][code - 4]?.filter fun _ => 4 ≤ code
  let op : Option Op := match code, args.map Term.width with
    -- `shareCommon'` merges strings only if their capacities are equal too, as those of copies are.
    | 0, [] => some (.var (.text (.ofList name.toList)))
    | 1, [] => some (.var (.witness extra))
    | 2, [] => some (.const extra)
    | 3, [a] => if a = width then some .not else none
    | 12, [a, _] => if a = width then some .shiftLeft else none
    | 13, [a, _] => if a = width then some .shiftRight else none
    | 14, [a, b] => if a = b ∧ width = 1 then some .equal else none
    | 15, [a, b] => if a = b ∧ width = 1 then some .less else none
    | 16, [1, a, b] => if a = width ∧ b = width then some .ite else none
    | 17, [a, b] => if a + b = width then some (.concat b) else none
    | 18, [a] => if extra + width ≤ a then some (.extract extra) else none
    | 19, _ => if width = 1 then (playerOf extra).toOption.map .win else none
    | 20, [a] => (graphs[extra]?.filter (·.cells = a ∧ width = 1)).map (.connected <| graphs.idxOf ·)
    | _, [a, b] => if a = width ∧ b = width then binary else none
    | _, _ => none
  pure (.make (← found (op.filter fun _ => 0 < width) "an operator's arguments have the wrong sorts") width args)

namespace Reader

def player : Reader Player := do playerOf (← number)

def reference (table : @& Array Term) : Reader Term := do
  pure table[table.size - 1 - (← below table.size "a term is used before it is made")]!

def table (graphs : List Graph) : Reader (Array Term) := do
  let mut table := #[]
  for _ in [:← number] do
    let code ← below 21 "unknown operator"
    let width ← below 65537 "a term is too wide"
    let args ← list (reference table)
    let name ← if code = 0 then text else pure ""
    require (code ≠ 0 || isPlainName name) "a variable's name is not a plain ASCII name"
    let extra ← if code = 2 then value width else if code = 1 ∨ code ≥ 18 then number else pure 0
    table := table.push (← makeTerm graphs code width args extra name)
  pure table

def step (version : Nat) (table : Array Term) : Reader Step := do
  let kind ← below (if version = 1 then 9 else 10) "unknown step"
  let index ← number
  match kind, ← list (reference table) with
  | 0, p => pure (.unfold (← playerOf index) p)
  | 1, args => pure (.try_ (← playerOf index) args.dropLast (← found args.getLast? "`try` needs a move"))
  | 2, values => pure (.induct values)
  | 3, values => pure (.use index values)
  | 4, terms => pure (.define terms)
  | 5, [set] => pure (.path index set)
  | 6, [set] => pure (.cut index set)
  | 7, [set, chosen] => pure (.byPath index set chosen)
  | 8, [set, side] => pure (.byCut index set side)
  | 9, p => do require (index < 4) "unknown aim"; pure (.solved ⟨index⟩ p)
  | _, _ => throw (.rejected "a step has the wrong number of arguments")

def lemma (version : Nat) (graphs : List Graph) : Reader Lemma := do
  let terms ← table graphs
  let variables ← list do
    match ← reference terms with
    | ⟨.var (.text name), width, _, _⟩ => pure (⟨.text name, width⟩ : Variable)
    | _ => throw (.rejected "a lemma must range over variables")
  let statement ← reference terms
  let measure ← if ← flag then some <$> reference terms else pure none
  pure ⟨variables, statement, measure, ← list (step version terms)⟩

end Reader
end Winproof
