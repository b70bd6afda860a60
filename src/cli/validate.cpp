#include "cli/validate.hpp"

#include <algorithm>

namespace winproof {
namespace {

Usage validate_usage() {
  return {.name = "validate",
          .operands = "GAME",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Judge someone else's claim: certify it, or show where it breaks",
          .example = "winproof validate hex:3 --winning-moves 'c1 a2 b2 c2 a3'",
          .options = claim_options() + certificate_options() + position_options()};
}

Answer run_validate(const Arguments& arguments, const Budget& budget) {
  return stated_claim(arguments).run(arguments.game(arguments.operands[0]), arguments, budget);
}

const Register<Command> validate_command{{validate_usage, run_validate}};

}  // namespace

OptionList claim_options() {
  OptionList claims;
  OptionList others;
  for (const ClaimKind& kind : registry<ClaimKind>()) {
    claims.push_back(kind.claim);
    for (const Option& option : kind.options) {
      if (std::ranges::count(others, option.name, &Option::name) == 0) others.push_back(option);
    }
  }
  std::ranges::sort(claims, {}, &Option::name);
  std::ranges::sort(others, {}, &Option::name);
  return claims + others;
}

bool has_claim(const Arguments& arguments) {
  return std::ranges::any_of(registry<ClaimKind>(),
                             [&](const ClaimKind& kind) { return arguments.has(kind.claim.name); });
}

const ClaimKind& stated_claim(const Arguments& arguments) {
  std::string names;
  for (const ClaimKind& kind : registry<ClaimKind>()) {
    names += " --" + kind.claim.name;
    if (!arguments.has(kind.claim.name)) continue;
    for (const Option& option : claim_options()) {
      if (!arguments.has(option.name) || option.name == kind.claim.name) continue;
      if (std::ranges::count(kind.options, option.name, &Option::name) > 0) continue;
      throw BadInput("--" + option.name + " does not go with --" + kind.claim.name);
    }
    return kind;
  }
  throw BadInput("a claim is needed: one of" + names);
}

}  // namespace winproof
