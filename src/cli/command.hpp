// Commands, and what they share. Each file registers its own, so no list has to be kept.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sat/query.hpp"
#include "trusted/check/answer.hpp"
#include "trusted/check/arguments.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/games/load.hpp"

namespace winproof {

// In no particular order, and complete only once main() has begun.
template <typename Entry>
std::vector<Entry>& registry() {
  static std::vector<Entry> entries;
  return entries;
}

// At file scope:  const Register<Command> solve_command{{...}};
template <typename Entry>
struct Register {
  explicit Register(Entry entry) { registry<Entry>().push_back(std::move(entry)); }
};

struct Command {
  Usage (*usage)();
  Answer (*run)(const Arguments& arguments, const Budget& budget);
};

// Throws BadInput, with the nearest name.
const Command& find_command(const std::string& name);

// --cert and --expect, which certify() obeys.
const OptionList& certificate_options();
// --solver
const OptionList& solver_options();
// Throws BadInput for --solver z3 with --cert.
Solver chosen_solver(const Arguments& arguments);

// Runs the checker on a certificate, pinned to `game`, and reports only what the checker found.
// Then writes --cert, and applies --expect.
Answer certify(const std::string& certificate, const LoadedGame& game, const Arguments& arguments,
               const Budget& budget);

// The same for a certificate that the checker has accepted already, with this finding.
Answer certificate_answer(const Ruleset& ruleset, const Finding& finding,
                          const std::string& certificate, const Arguments& arguments,
                          const Budget& budget);

// For a result that only Z3 or a bare search vouches for. `voucher` names it. Applies --expect.
Answer uncertified_answer(const Ruleset& ruleset, const Finding& finding,
                          const std::string& voucher, const Arguments& arguments);

}  // namespace winproof
