// Reads the forms of a rules file into the kernel's model of a game.
#pragma once

#include <functional>
#include <span>

#include "trusted/kernel/core/game.hpp"
#include "trusted/language/scope.hpp"

namespace winproof {

// Handles a form that is no rule, such as one that names things. False if it does not know it.
using OtherForm = std::function<bool(const Sexpr& form, Scope& scope)>;

// Fills in `rules`, whose store `scope` must use. Definitions that come before (position ...) go
// into `scope`, for proof scripts to share; later ones can see the fields, and go into `inner`,
// which must be a scope inside it.
void read_rules(std::span<const Sexpr> forms, const std::string& file, Scope& scope, Scope& inner,
                GameRules& rules, const OtherForm& other_form = {});

// The position whose fields have these constant values. Throws BadExpression or Rejected.
Position constant_position(const GameRules& rules, const Values& values);

// The lowest-numbered legal move, as a term: GameRules::some_move for any game of few moves.
Term first_legal_move(const GameRules& rules);

}  // namespace winproof
