#include "emit/checked_result.hpp"

#include <chrono>

#include "describe/description.hpp"

namespace winproof {

CheckedResult check_result(std::string certificate, const Ruleset& game, const Budget& budget,
                           bool keep_evidence) {
  budget.progress("checking the certificate");
  const auto start = std::chrono::steady_clock::now();
  CheckOptions options;
  options.keep_evidence = keep_evidence;
  Checked checked = check_bytes(certificate, budget, options);
  pin_game(*checked.ruleset, game);
  // A heap game's model may have another size than the certificate's.
  const Ruleset* names = describe(game).heaps != nullptr ? checked.ruleset.get() : &game;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return {checked.finding, names, std::move(certificate), std::move(checked), taken.count()};
}

}  // namespace winproof
