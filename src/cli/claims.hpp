// The options that state a claim, for `validate` and `encode`.
#pragma once

#include "cli/command.hpp"
#include "validate/form_claim.hpp"

namespace winproof {

// Those of every kind of claim.
OptionList claim_options();

// The option that states the claim, if there is one. Throws BadInput if there are two, or options
// that do not go with it.
std::optional<std::string> stated_claim(const Arguments& arguments);

// For the claims --p-positions and --nim-values.
FormClaim stated_form(const LoadedGame& game, const Arguments& arguments);

}  // namespace winproof
