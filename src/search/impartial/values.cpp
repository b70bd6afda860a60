#include "search/impartial/values.hpp"

#include <fmt/format.h>

#include "trusted/check/nim_claims.hpp"
#include "trusted/games/impartial/move_graph.hpp"

namespace winproof {
namespace {

std::string claim_values(Word largest, CertificateWriter& writer) {
  Packer& out = writer.begin_claim(Record::ClaimHeaps);
  out.number(static_cast<std::uint64_t>(HeapClaim::Values));
  out.number(largest);
  return out.finish();
}

// The periodic values, by the residue of the heap.
std::vector<std::uint32_t> by_residue(const NimTable& table, Period period) {
  std::vector<std::uint32_t> values(period.length);
  for (std::size_t heap = period.start; heap < period.start + period.length; ++heap) {
    values[heap % period.length] = table.values[heap];
  }
  return values;
}

std::string is_a_zero(const std::string& index, std::span<const std::uint32_t> values) {
  std::vector<std::size_t> zeros;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == 0) zeros.push_back(i);
  }
  if (zeros.empty()) return "False";
  if (zeros.size() == 1) return fmt::format("{} == {}", index, zeros[0]);
  return fmt::format("{} in ({})", index, fmt::join(zeros, ", "));
}

}  // namespace

std::string certify_values(Word largest, const Budget& budget, CertificateWriter& writer) {
  const HeapRules& rules = dynamic_cast<const HeapRuleset&>(writer.ruleset()).heap_rules();
  const Heaps top(rules.diagonal ? 2 : 1, largest);
  HeapSolver solver(writer.ruleset(), {&top, 1}, budget);
  for (Word heap = 0; solver.labels() && heap <= largest; ++heap) solver.verdict({heap});
  solver.write(writer);
  return claim_values(largest, writer);
}

std::string certify_period(const FoundTable& found, Word largest, CertificateWriter& writer) {
  found.write(writer);
  return claim_values(largest, writer);
}

std::string certify_vertices(const Budget& budget, CertificateWriter& writer) {
  const auto& graph = dynamic_cast<const MoveGraphRuleset&>(writer.ruleset());
  Labeller labeller(graph, budget);
  for (std::size_t vertex = 0; vertex < graph.vertices(); ++vertex) {
    labeller.keep(graph.position_of(vertex));
  }
  labeller.write(writer);
  Packer& out = writer.begin_claim(Record::ClaimHeaps);
  out.number(static_cast<std::uint64_t>(HeapClaim::Vertices));
  return out.finish();
}

std::string nim_value_formula(const NimTable& table) {
  const Period period = table.period.value_or(Period{0, 1});
  const std::vector<std::uint32_t> cycle = by_residue(table, period);
  std::string text = fmt::format("h1 % {}", period.length);
  bool counts_up = true;
  for (std::size_t i = 0; i < cycle.size(); ++i) counts_up = counts_up && cycle[i] == i;
  if (!counts_up) text = fmt::format("[{}][{}]", fmt::join(cycle, ", "), text);
  if (period.start == 0) return text;
  return fmt::format("[{}][h1] if h1 < {} else {}",
                     fmt::join(std::span(table.values).first(period.start), ", "), period.start,
                     text);
}

std::string p_position_formula(const NimTable& table) {
  const Period period = table.period.value_or(Period{0, 1});
  std::string text = is_a_zero(fmt::format("h1 % {}", period.length), by_residue(table, period));
  if (period.start == 0) return text;
  return fmt::format("{} if h1 < {} else {}",
                     is_a_zero("h1", std::span(table.values).first(period.start)), period.start,
                     text);
}

}  // namespace winproof
