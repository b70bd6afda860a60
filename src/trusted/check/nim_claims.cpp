#include "trusted/check/nim_claims.hpp"

#include <fmt/format.h>

#include <numeric>

#include "trusted/check/outcomes.hpp"
#include "trusted/games/impartial/move_graph.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/program.hpp"
#include "trusted/language/value.hpp"

namespace winproof {
namespace {

constexpr Limit listed_moves{"winning moves to list", 1U << 21U};

const HeapRuleset& heap_game_of(const Ruleset& ruleset) {
  require(as_heap_game(ruleset) != nullptr, "the game is not a heap game");
  return *as_heap_game(ruleset);
}

// Twenty a line. A long list is cut.
template <typename Item>
std::string rows_text(const std::vector<Item>& items) {
  constexpr std::size_t most = 2000;
  std::string text = items.empty() ? " none" : "";
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
    text += fmt::format("{} {}", i % 20 == 0 && items.size() > 20 ? "\n " : "", items[i]);
  }
  if (items.size() > most)
    text += fmt::format("\n  and {} more, which --json lists", items.size() - most);
  return text;
}

void state_nim_value(Finding& finding, Word value) {
  finding.details["nim_value"] = value;
  finding.statement += fmt::format("\nThe nim value is {}.", value);
}

void state_winning_moves(Finding& finding, const HeapRuleset& ruleset, const HeapFormula& formula,
                         const Heaps& heaps) {
  const std::vector<HeapMove> moves =
      formula.winning_moves(heaps, listed_moves.most / heaps.size() + 1);
  listed_moves.check(moves.size() * heaps.size());
  std::vector<std::string> names;
  std::vector<Move> numbers;
  for (const HeapMove& move : moves) {
    names.push_back(heaps_text(heaps_after(heaps, move)));
    if (ruleset.game().rules().move_count) numbers.push_back(ruleset.move_number(heaps, move));
  }
  if (ruleset.game().rules().move_count) finding.winning_moves = numbers;
  finding.statement +=
      "\nThe winning moves, as the heaps that they leave, are exactly:" + rows_text(names);
  finding.details["winning_moves"] = std::move(names);
}

std::optional<Finding> find_by_formula(const HeapRuleset& ruleset,
                                       std::span<const Theorem> theorems, const Position& position,
                                       bool all_moves) {
  Finding finding;
  const Heaps heaps = ruleset.heaps_of(position);
  const HeapOracle oracle(ruleset, theorems, finding.rests_on);
  const HeapFormula* formula = oracle.formula_for(heaps);
  if (formula == nullptr || ruleset.spare_heap(position) != 0) return std::nullopt;
  require(ruleset.game().holds(ruleset.game().rules().valid, position),
          "the position is not valid");
  const HeapVerdict verdict = oracle.verdict(heaps);
  const Player mover = ImpartialRuleset::turn_of(position);
  const Player winner = verdict.mover_wins ? mover : opponent(mover);
  finding.position = position;
  finding.outcome = verdict.mover_wins ? Outcome::Win : Outcome::Loss;
  finding.details["winner"] = std::string(winner == Player::First ? "first" : "second");
  finding.statement = fmt::format("From {}: {} has a winning strategy.",
                                  ruleset.position_text(position), ruleset.player_name(winner));
  // A small game's certificate holds the strategy too.
  is_forced(theorems, winner, Objective{}, position, finding.rests_on);
  if (all_moves) state_winning_moves(finding, ruleset, *formula, heaps);
  if (verdict.nim_value) state_nim_value(finding, *verdict.nim_value);
  return finding;
}

// The value is g if the mover loses beside a Nim heap of g.
void find_nim_value(Finding& finding, const ImpartialRuleset& ruleset,
                    std::span<const Theorem> theorems, const Position& position) {
  if (ruleset.spare_width() == 0 || ruleset.spare_heap(position) != 0) return;
  const Player waiting = opponent(ImpartialRuleset::turn_of(position));
  for (Word size = 0; size >> std::min<std::size_t>(ruleset.spare_width(), 15) == 0; ++size) {
    const Position beside = ruleset.with_spare_heap(position, size);
    if (!is_forced(theorems, waiting, Objective{}, beside, finding.rests_on)) continue;
    finding.rests_on.insert(Basis::SpragueGrundy);
    return state_nim_value(finding, size);
  }
}

Finding find_wythoff_values(const HeapOracle& oracle, Word largest, Finding finding) {
  std::vector<std::uint64_t> values;
  std::vector<std::string> lost;
  listed_heaps_limit.check((largest + 1) * (largest + 1));
  for (Heaps heaps{0, 0}; heaps[0] <= largest; ++heaps[0]) {
    for (heaps[1] = 0; heaps[1] <= largest; ++heaps[1]) {
      const HeapVerdict verdict = oracle.verdict(heaps);
      if (verdict.nim_value) values.push_back(*verdict.nim_value);
      if (!verdict.mover_wins) lost.push_back(heaps_text(heaps));
    }
  }
  finding.statement =
      fmt::format("With both heaps up to {}, the P-positions are:{}", largest, rows_text(lost));
  finding.details["p_positions"] = std::move(lost);
  if (values.empty()) return finding;
  finding.statement += fmt::format("\nThe nim values, row by row from 0,0 to {0},{0}, are:{1}",
                                   largest, rows_text(values));
  finding.details["values"] = std::move(values);
  return finding;
}

Finding find_values(const HeapRuleset& ruleset, std::span<const Theorem> theorems, Word largest) {
  listed_heaps_limit.check(largest);
  Finding finding;
  Bases rests_on;
  const HeapOracle oracle(ruleset, theorems, rests_on);
  if (ruleset.heap_rules().diagonal) {
    finding = find_wythoff_values(oracle, largest, finding);
    finding.rests_on = rests_on;
    return finding;
  }
  std::vector<std::uint64_t> values;
  std::vector<std::uint64_t> lost;
  values.reserve(largest + 1);
  lost.reserve(largest + 1);
  for (Heaps heap{0}; heap[0] <= largest; ++heap[0]) {
    const HeapVerdict verdict = oracle.verdict(heap);
    require(verdict.nim_value || ruleset.misere(), "the theorems do not give a heap's nim value");
    if (verdict.nim_value) values.push_back(*verdict.nim_value);
    if (!verdict.mover_wins) lost.push_back(heap[0]);
  }
  if (const auto period = oracle.table() != nullptr ? oracle.table()->period : std::nullopt) {
    finding.details["period"] = std::uint64_t{period->length};
    finding.details["preperiod"] = std::uint64_t{period->start};
    finding.statement = fmt::format(
        "For all heaps from {} on, the {} repeat with period {}. Both numbers are least.\n",
        period->start, ruleset.misere() ? "P/N labels" : "nim values", period->length);
  }
  if (!ruleset.misere()) {
    finding.statement +=
        fmt::format("The nim values of heaps 0 to {} are:{}\n", largest, rows_text(values));
    finding.details["values"] = std::move(values);
  }
  finding.statement +=
      fmt::format("Of heaps 0 to {}, the P-positions (lost for the player to move) are:{}", largest,
                  rows_text(lost));
  finding.details["p_positions"] = std::move(lost);
  finding.rests_on = rests_on;
  return finding;
}

Finding find_vertices(const Ruleset& ruleset, std::span<const Theorem> theorems) {
  const auto* graph = dynamic_cast<const MoveGraphRuleset*>(&ruleset);
  require(graph != nullptr, "the game is not a graph of moves");
  Finding finding;
  std::vector<std::string> lost;
  for (std::size_t vertex = 0; vertex < graph->vertices(); ++vertex) {
    const auto winner = proved_winner(theorems, graph->position_of(vertex), finding.rests_on);
    if (winner == Player::Second) lost.push_back(graph->vertex_name(vertex));
  }
  finding.statement =
      "The P-positions (lost for the player to move) are exactly:" + rows_text(lost);
  finding.details["p_positions"] = std::move(lost);
  return finding;
}

ClosedForm read_form(Decoder& in, const HeapRuleset& ruleset) {
  ClosedForm form;
  form.gives_nim_values = in.below(2, "unknown kind of closed form") == 1;
  form.heap_count = in.below(heap_count_limit.most + 1, "a closed form has too many heaps");
  require(form.heap_count > 0, "a closed form has no heaps");
  require(!form.gives_nim_values || !ruleset.misere(), "nim values need normal play");
  form.largest = in.number();
  form.expression = parse_expression(in.text(), form.heap_count);
  return form;
}

Finding find_form(HeapClaim claim, const ClosedForm& form, const HeapRuleset& ruleset,
                  std::span<const Theorem> theorems, const Budget& budget) {
  Finding finding;
  if (claim == HeapClaim::FormByInduction) {
    cite_formula(theorems, ruleset.game(), closed_form_statement(ruleset, form), finding.rests_on,
                 "no theorem states the closed form");
    if (form.gives_nim_values) finding.rests_on.insert(Basis::SpragueGrundy);
  } else {
    const HeapOracle oracle(ruleset, theorems, finding.rests_on);
    const auto wrong =
        least_disagreement(form, std::bind_front(&HeapOracle::verdict, &oracle), budget);
    require(!wrong, "the closed form is wrong at " + heaps_text(wrong.value_or(Heaps{})));
  }
  finding.statement = form.text();
  finding.details["heap_count"] = std::uint64_t{form.heap_count};
  finding.details["up_to"] = form.largest;
  return finding;
}

// Each row is a word for each heap, then one for the spare heap. Output bit 0 says that the form is
// defined there, and bit 1 that it calls the position lost.
Program form_program(const ClosedForm& form) {
  Terms terms;
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  Wires inputs;
  std::vector<Term> variables;
  for (std::size_t i = 0; i <= form.heap_count; ++i) {
    Wires wires(i < form.heap_count ? bits_for(form.largest) : 64);
    for (Wire& wire : wires) inputs.push_back(wire = circuit.input());
    inputs.resize(64 * (i + 1), Wire::False);
    blaster.bind(variables.emplace_back(terms.variable(std::to_string(i), wires.size())), wires);
  }
  const auto [defined, lost] =
      form.at(std::span(variables).first(form.heap_count), variables.back());
  const Wires outputs{blaster.blast(defined)[0], blaster.blast(lost)[0]};
  return {circuit, inputs, outputs};
}

// Counts through all lists of heaps. False after the last.
bool next_heaps(Heaps& heaps, Word largest) {
  for (std::size_t i = heaps.size(); i-- > 0; heaps[i] = 0) {
    if (heaps[i]++ < largest) return true;
  }
  return false;
}

}  // namespace

Theorem read_nim_values(Decoder& in, const Ruleset& ruleset, const Budget& budget) {
  NimEvidence evidence;
  evidence.heaps = in.number();
  evidence.space.mask = in.below<std::uint32_t>(std::uint64_t{1} << 32U, "a mask is too large");
  evidence.space.alternates = in.below(2, "a flag is neither 0 nor 1") == 1;
  evidence.space.rare_parity = in.below(2, "a flag is neither 0 nor 1") == 1;
  if (const std::size_t length = in.number()) evidence.period = {in.number(), length};
  return NimRule::prove(ruleset.game(), heap_game_of(ruleset).heap_rules(), evidence,
                        [&] { budget.poll(); });
}

Finding find_impartial_outcome(const ImpartialRuleset& ruleset, std::span<const Theorem> theorems,
                               const Position& position, bool all_moves) {
  if (const HeapRuleset* heap_game = as_heap_game(ruleset)) {
    if (auto found = find_by_formula(*heap_game, theorems, position, all_moves)) return *found;
  }
  Finding finding = all_moves ? find_winning_moves(ruleset, theorems, position)
                              : find_outcome(ruleset, theorems, position);
  find_nim_value(finding, ruleset, theorems, position);
  return finding;
}

Finding read_heap_claim(Decoder& in, const Ruleset& ruleset, std::span<const Theorem> theorems,
                        const Budget& budget) {
  const auto claim =
      in.below<HeapClaim>(1 + static_cast<unsigned>(HeapClaim::Vertices), "unknown kind of claim");
  if (claim == HeapClaim::Vertices) return find_vertices(ruleset, theorems);
  const HeapRuleset& game = heap_game_of(ruleset);
  if (claim == HeapClaim::Values) return find_values(game, theorems, in.number());
  try {
    return find_form(claim, read_form(in, game), game, theorems, budget);
  } catch (const BadInput& error) {
    throw Rejected(error.what());
  }
}

std::uint64_t form_positions(const ClosedForm& form) {
  const std::uint64_t cap = limits::table_entries.most;
  std::uint64_t count = 1;
  for (std::size_t i = 0; i < form.heap_count && count <= cap; ++i) {
    count *= std::min(form.largest, cap) + 1;
  }
  return count;
}

std::optional<Heaps> least_disagreement(const ClosedForm& form,
                                        const std::function<HeapVerdict(const Heaps&)>& verdict,
                                        const Budget& budget) {
  limits::table_entries.check(form_positions(form));
  const Program program = form_program(form);
  const auto total = [](const Heaps& list) {
    return std::accumulate(list.begin(), list.end(), Word{0});
  };
  std::optional<Heaps> least;
  Heaps heaps(form.heap_count);
  for (bool more = true; more; budget.poll()) {
    Heaps replay = heaps;
    std::vector<Word> rows;
    std::vector<Word> expected;
    for (; more && expected.size() < 4096; more = next_heaps(heaps, form.largest)) {
      const HeapVerdict truth = verdict(heaps);
      require(truth.nim_value || !form.gives_nim_values, "the theorems do not give a nim value");
      rows.insert(rows.end(), heaps.begin(), heaps.end());
      rows.push_back(truth.nim_value.value_or(0));
      expected.push_back(form.gives_nim_values || !truth.mover_wins ? 3 : 1);
    }
    const std::vector<Word> said = program.run(rows);
    for (std::size_t i = 0; i < expected.size(); ++i, next_heaps(replay, form.largest)) {
      if (said[i] != expected[i] && (!least || total(replay) < total(*least))) least = replay;
    }
  }
  return least;
}

}  // namespace winproof
