import Winproof.Theorems
/-! An aim's term says what a strategy proves, in a game that is well formed. -/
namespace Winproof
open Term

/-- A player, plus 2 if a draw suffices. -/
structure AimNumber where
  number : Nat

namespace AimNumber
variable (a : AimNumber)

@[inline] def player : Player := if a.number % 2 = 0 then .first else .second
@[inline] def aim : Aim := if a.number < 2 then .win else .notLose

def term (p : List Term) : Term := if a.number < 2 then win a.player p else (win a.player.other p).not

def Reached (r : Rules) : List Nat → Prop := r.game.Achieves a.player a.aim

variable {a} {r : Rules} {env : Env} {p : List Term}

theorem term_holds (h : a.Reached r (p.map (eval r.world env))) : (a.term p).Holds r.world env := by
  unfold Reached aim at h
  unfold term
  split at h
  · rw [if_pos ‹_›]; exact holds_win.2 h
  · rw [if_neg ‹_›, holds_not, holds_win]
    exact fun (wins : r.game.Wins _ _) => wins.excludes (by rw [Player.other_other]; exact h)

theorem reached (wf : r.game.WellFormed) (v : r.game.valid (p.map (eval r.world env)))
    (h : (a.term p).Holds r.world env) : a.Reached r (p.map (eval r.world env)) := by
  unfold Reached aim
  unfold term at h
  split at h
  · rw [if_pos ‹_›]; exact holds_win.1 h
  · rw [if_neg ‹_›]; exact wf.determined v fun wins => holds_not.1 h (holds_win.2 wins)

end AimNumber
end Winproof
