#include "solve/trace.hpp"

#include "describe/description.hpp"
#include "search/impartial/rounds.hpp"

namespace winproof {

void trace_labelling(std::span<const Position> roots, const Tracing& tracing, const Budget& budget,
                     CertificateWriter& writer) {
  const ImpartialRuleset* game = describe(writer.ruleset()).impartial;
  if (game == nullptr) throw BadInput("a trace does not apply to " + writer.ruleset().title());
  const Rounds result = label_in_rounds(
      *game, roots, tracing.as_printed ? StepThree::AsPrinted : StepThree::Corrected, budget);
  for (const auto& [lost, won] : result.rounds) tracing.on_round(lost, won);
  if (tracing.as_printed) result.strategies.write(writer);
}

}  // namespace winproof
