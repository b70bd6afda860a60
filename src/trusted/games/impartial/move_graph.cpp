#include "trusted/games/impartial/move_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/language/value.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit graph_lines{"lines in a graph of moves", 1U << 18U};
constexpr Limit graph_degree{"moves from one vertex", (1U << 15U) - 1};

struct NamedMoves {
  std::map<std::string, std::map<std::string, std::size_t>> lines;  // of each edge, by its ends
  std::string first;
};

bool is_title_row(const std::vector<std::string>& words) {
  const std::set<std::string> titles{"from to", "source target", "src dst"};
  return words.size() == 2 && titles.contains(lower_case(words[0] + " " + words[1]));
}

NamedMoves read_named_moves(const GameSource& source) {
  NamedMoves moves;
  const std::string text = plain_text(source.text);
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    graph_lines.check(++number);
    std::vector<std::string> words = split_words(line.substr(0, line.find('#')), " \t,;\"");
    if (words.size() == 3 && words[1] == "->") words.erase(words.begin() + 1);
    if (words.empty() || (moves.lines.empty() && is_title_row(words))) continue;
    if (words.size() != 2) {
      fail_at(source.where(), number, "expected two vertices, `from to`, not " + in_quotes(line));
    }
    if (moves.lines.empty()) moves.first = words[0];
    moves.lines[words[0]].emplace(words[1], number);
    moves.lines[words[1]];
  }
  if (moves.lines.empty()) fail_at(source.where(), 1, "the set of moves is empty");
  return moves;
}

// In the order in which a depth-first walk finishes them.
std::vector<std::string> endings_first(const NamedMoves& moves, const std::string& file) {
  using Edge = std::map<std::string, std::size_t>::const_iterator;
  std::vector<std::string> order;
  std::map<std::string, bool> finished;
  std::vector<std::pair<std::string, Edge>> path;
  const auto enter = [&](const std::string& vertex, std::size_t line) {
    const auto [entry, fresh] = finished.emplace(vertex, false);
    if (fresh) path.emplace_back(vertex, moves.lines.at(vertex).begin());
    if (fresh || entry->second) return;
    std::string cycle;
    for (const auto& step : path) {
      if (!cycle.empty() || step.first == vertex) cycle += step.first + " -> ";
    }
    fail_at(file, line,
            "play need not end: the moves have a cycle, " + printable(cycle + vertex, 4000));
  };
  for (const auto& root : moves.lines) {
    for (enter(root.first, 0); !path.empty();) {
      auto& [vertex, edge] = path.back();
      if (edge != moves.lines.at(vertex).end()) {
        const auto& [target, line] = *edge++;
        enter(target, line);
        continue;
      }
      finished[order.emplace_back(vertex)] = true;
      path.pop_back();
    }
  }
  return order;
}

}  // namespace

MoveGraphRuleset::MoveGraphRuleset(GameSource game_source)
    : ImpartialRuleset(std::move(game_source)) {
  const NamedMoves moves = read_named_moves(source());
  names_ = endings_first(moves, source().where());
  std::map<std::string, std::size_t> numbers;
  for (const std::string& vertex : names_) {
    std::vector<std::size_t>& targets = targets_.emplace_back();
    for (const auto& edge : moves.lines.at(vertex)) targets.push_back(numbers.at(edge.first));
    graph_degree.check(targets.size());
    numbers.emplace(vertex, numbers.size());
  }
  width_ = bits_for(vertices());
  build_model(numbers.at(moves.first));
}

void MoveGraphRuleset::build_model(std::size_t start) {
  GameRules rules;
  Terms& terms = *rules.terms;
  std::size_t most = 0;
  for (const auto& targets : targets_) most = std::max(most, targets.size());
  const Term vertex = rules.rank = rules.fields.emplace_back(terms.variable("v", width_));
  const Term move = rules.move = terms.variable("m", bits_for(most));
  const Term nowhere = terms.number(width_, 0);
  std::vector<Term> degrees;
  std::vector<Term> successors;
  for (const auto& targets : targets_) {
    std::vector<Term> row;
    row.reserve(targets.size());
    for (const std::size_t target : targets) row.push_back(terms.number(width_, target));
    degrees.push_back(terms.number(move->width, row.size()));
    successors.push_back(look_up(move, row, nowhere));
  }
  rules.some_move = terms.number(move->width, 0);
  const Term degree = look_up(vertex, degrees, rules.some_move);
  rules.move_count = static_cast<Move>(most);
  rules.start = Bits::of(width_, start);
  rules.valid = less(vertex, terms.number(width_, vertices()));
  rules.over = is_zero(degree);
  rules.legal = less(move, degree);
  rules.next = {look_up(vertex, successors, nowhere)};
  set_impartial_rules(std::move(rules), move->width);
}

std::string MoveGraphRuleset::vertex_name(std::size_t vertex) const {
  return vertex < vertices() ? printable(names_[vertex]) : "?";
}

std::size_t MoveGraphRuleset::vertex_of(const Position& position) const {
  return position.slice(0, width_).low_word();
}

std::string MoveGraphRuleset::name() const {
  return fmt::format("An impartial game of {} positions, from a file of moves", vertices());
}

std::string MoveGraphRuleset::own_move_name(const Position& position, Move move) const {
  const std::size_t vertex = vertex_of(position);
  const bool exists = vertex < vertices() && move < targets(vertex).size();
  return exists ? vertex_name(targets(vertex)[move]) : "?";
}

std::optional<Move> MoveGraphRuleset::find_move(const Position& position,
                                                std::string_view name) const {
  const std::vector<std::size_t>& options = targets(vertex_of(position));
  std::optional<Move> in_other_case;
  for (Move move = 0; move < options.size(); ++move) {
    if (names_[options[move]] == name || vertex_name(options[move]) == name) return move;
    if (lower_case(names_[options[move]]) == lower_case(name)) in_other_case = move;
  }
  return in_other_case;
}

std::string MoveGraphRuleset::own_position_text(const Position& position) const {
  return "the vertex '" + vertex_name(vertex_of(position)) + "'";
}

Position MoveGraphRuleset::set_up(Options& options) const {
  const std::optional<std::string> start = take_option(options, "start");
  if (!start) return game().rules().start;
  const auto found = std::ranges::find(names_, *start);
  if (found == names_.end()) {
    throw BadInput(printable(source().where()) + " has no vertex " + in_quotes(*start));
  }
  return position_of(static_cast<std::size_t>(found - names_.begin()));
}

}  // namespace winproof
