#include "trusted/kernel/impartial/graph_game.hpp"

#include <algorithm>
#include <utility>

#include "trusted/kernel/core/term_tools.hpp"

namespace winproof {
namespace {

std::size_t edge_count(const MoveLists& lists) {
  std::size_t count = 0;
  for (const auto& targets : lists) count += targets.size();
  return count;
}

std::size_t largest_degree(const MoveLists& lists) {
  std::size_t most = 0;
  for (const auto& targets : lists) most = std::max(most, targets.size());
  return most;
}

// entries[index], or 0 past their end. Each constant holds a block of them.
Term packed_look_up(Term index, const std::vector<std::size_t>& entries, std::size_t width) {
  constexpr std::size_t block_bits = 8;
  constexpr std::size_t block = std::size_t{1} << block_bits;
  Terms& terms = *index->store;
  std::vector<Term> blocks;
  for (std::size_t first = 0; first < entries.size(); first += block) {
    Bits bits(block * width);
    for (std::size_t i = 0; i < block && first + i < entries.size(); ++i) {
      for (std::size_t bit = 0; bit < width; ++bit) {
        bits.set(i * width + bit, (entries[first + i] >> bit & 1U) != 0);
      }
    }
    blocks.push_back(terms.constant(std::move(bits)));
  }
  const Term wide = zero_extend(index, index->width + block_bits);
  const Term chosen =
      look_up(extract(wide, block_bits, index->width), blocks, terms.number(block * width, 0));
  const Term place = zero_extend(extract(wide, 0, block_bits), 2 * block_bits);
  const Term shift = operation(Op::Multiply, {place, terms.number(place->width, width)});
  return extract(operation(Op::ShiftRight, {chosen, shift}), 0, width);
}

struct GraphTerms {
  Term degree;
  Term target;  // of a legal move
};

GraphTerms unpacked_terms(const MoveLists& lists, Term vertex, Term move) {
  Terms& terms = *vertex->store;
  const Term nowhere = terms.number(vertex->width, 0);
  std::vector<Term> degrees;
  std::vector<Term> successors;
  for (const auto& targets : lists) {
    std::vector<Term> row;
    row.reserve(targets.size());
    for (const std::size_t target : targets) row.push_back(terms.number(vertex->width, target));
    degrees.push_back(terms.number(move->width, row.size()));
    successors.push_back(look_up(move, row, nowhere));
  }
  return {look_up(vertex, degrees, terms.number(move->width, 0)),
          look_up(vertex, successors, nowhere)};
}

GraphTerms packed_terms(const MoveLists& lists, Term vertex, Term move) {
  std::vector<std::size_t> degrees;
  std::vector<std::size_t> firsts;
  std::vector<std::size_t> all;
  for (const auto& targets : lists) {
    degrees.push_back(targets.size());
    firsts.push_back(all.size());
    all.insert(all.end(), targets.begin(), targets.end());
  }
  const std::size_t width = bits_for(all.size());
  const Term edge =
      operation(Op::Add, {packed_look_up(vertex, firsts, width), zero_extend(move, width)});
  return {packed_look_up(vertex, degrees, move->width), packed_look_up(edge, all, vertex->width)};
}

GameRules graph_model(const MoveLists& lists, std::size_t start) {
  for (std::size_t vertex = 0; vertex < lists.size(); ++vertex) {
    for (const std::size_t target : lists[vertex]) {
      require(target < vertex, "a move of a graph does not lead to a lower vertex");
    }
  }
  GameRules rules;
  Terms& terms = *rules.terms;
  const std::size_t width = bits_for(lists.size());
  const Term vertex = rules.rank = rules.fields.emplace_back(terms.variable("v", width));
  const Term move = rules.move = terms.variable("m", bits_for(largest_degree(lists)));
  const auto [degree, target] = edge_count(lists) <= GraphGame::most_unpacked_edges
                                    ? unpacked_terms(lists, vertex, move)
                                    : packed_terms(lists, vertex, move);
  rules.some_move = terms.number(move->width, 0);
  rules.move_count = static_cast<Move>(largest_degree(lists));
  rules.start = Bits::of(width, start);
  rules.valid = less(vertex, terms.number(width, lists.size()));
  rules.over = is_zero(degree);
  rules.legal = less(move, degree);
  rules.next = {target};
  return rules;
}

}  // namespace

// No nim value exceeds the number of moves.
GraphGame::GraphGame(MoveLists targets, std::size_t start, bool misere)
    : ImpartialGame(graph_model(targets, start), bits_for(largest_degree(targets)), misere),
      targets_(std::move(targets)) {}

std::size_t GraphGame::edges() const { return edge_count(targets_); }

std::size_t GraphGame::vertex_of(const Position& position) const {
  return position.slice(0, bits_for(vertices())).low_word();
}

Position GraphGame::position_of(std::size_t vertex) const {
  return completed(Bits::of(bits_for(vertices()), vertex));
}

const GraphGame& graph_game_of(const Game& game) {
  const auto* graph = dynamic_cast<const GraphGame*>(&game);
  require(graph != nullptr, "the game is not a graph of moves");
  return *graph;
}

// g(v) = mex of g over v's targets. In misère play, v is N just if it has none, or one is P.
std::vector<std::uint32_t> graph_values(const GraphGame& game) {
  std::vector<std::uint32_t> values;
  for (std::size_t vertex = 0; vertex < game.vertices(); ++vertex) {
    const std::vector<std::size_t>& targets = game.targets(vertex);
    std::vector<bool> seen(targets.size() + 1);
    for (const std::size_t target : targets) {
      if (values[target] < seen.size()) seen[values[target]] = true;
    }
    std::uint32_t value = 0;
    while (seen[value]) ++value;
    values.push_back(game.misere() && (value > 0 || targets.empty()) ? 1 : value);
  }
  return values;
}

Theorem GraphRule::prove(const Game& game) {
  const GraphGame& graph = graph_game_of(game);
  return {game,
          GraphValues{std::make_shared<const std::vector<std::uint32_t>>(graph_values(graph))},
          {graph.misere() ? Basis::GraphLabels : Basis::SpragueGrundy}};
}

}  // namespace winproof
