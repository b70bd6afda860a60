#include "trusted/games/impartial/move_graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit graph_degree{"moves from one vertex", (1U << 15U) - 1};

const EdgeFormat& move_format() {
  static const EdgeFormat format{
      {"from to", "source target", "src dst"}, true, {"edges in a graph of moves", 1U << 23U}};
  return format;
}

// The edges from each vertex, each once, in the byte order of their targets' names.
struct SortedMoves {
  std::vector<std::uint32_t> by_name;
  std::vector<std::vector<EdgeList::Edge>> from;
};

SortedMoves sorted_moves(const EdgeList& list) {
  const std::size_t count = list.names.size();
  SortedMoves moves{std::vector<std::uint32_t>(count), {count, std::vector<EdgeList::Edge>()}};
  std::iota(moves.by_name.begin(), moves.by_name.end(), 0);
  std::ranges::sort(moves.by_name, {},
                    [&](std::uint32_t vertex) -> const std::string& { return list.names[vertex]; });
  std::vector<std::uint32_t> place(count);
  for (std::uint32_t i = 0; i < count; ++i) place[moves.by_name[i]] = i;
  for (const EdgeList::Edge& edge : list.edges) moves.from[edge.from].push_back(edge);
  for (std::vector<EdgeList::Edge>& edges : moves.from) {
    std::ranges::sort(edges, {}, [&](const auto& e) { return std::pair(place[e.to], e.line); });
    const auto same = [](const auto& a, const auto& b) { return a.to == b.to; };
    edges.erase(std::unique(edges.begin(), edges.end(), same), edges.end());
    graph_degree.check(edges.size());
  }
  return moves;
}

// In the order in which a depth-first walk finishes them.
std::vector<std::uint32_t> endings_first(const EdgeList& list, const SortedMoves& moves,
                                         const std::string& file) {
  enum class State : std::uint8_t { New, Open, Finished };
  std::vector<State> states(list.names.size(), State::New);
  std::vector<std::uint32_t> order;
  std::vector<std::pair<std::uint32_t, std::size_t>> path;
  const auto enter = [&](std::uint32_t vertex, std::size_t line) {
    if (states[vertex] == State::Finished) return;
    if (std::exchange(states[vertex], State::Open) == State::New) {
      path.emplace_back(vertex, 0);
      return;
    }
    std::string cycle;
    for (const auto& step : path) {
      if (!cycle.empty() || step.first == vertex) cycle += list.names[step.first] + " -> ";
    }
    fail_at(file, line,
            "play need not end: the moves have a cycle, " +
                printable(cycle + list.names[vertex], 4000));
  };
  for (const std::uint32_t root : moves.by_name) {
    for (enter(root, 0); !path.empty();) {
      auto& [vertex, next] = path.back();
      if (next < moves.from[vertex].size()) {
        const EdgeList::Edge& edge = moves.from[vertex][next++];
        enter(edge.to, edge.line);
        continue;
      }
      states[order.emplace_back(vertex)] = State::Finished;
      path.pop_back();
    }
  }
  return order;
}

}  // namespace

std::unique_ptr<Ruleset> load_move_graph(GameSource source) {
  EdgeList list = read_edge_list(source, move_format());
  return std::make_unique<MoveGraphRuleset>(std::move(source), std::move(list));
}

MoveGraphRuleset::MoveGraphRuleset(GameSource game_source, EdgeList list)
    : ImpartialRuleset(std::move(game_source)) {
  if (list.edges.empty()) fail_at(source().where(), 1, "the set of moves is empty");
  const SortedMoves moves = sorted_moves(list);
  std::vector<std::size_t> numbers(list.names.size());
  MoveLists targets;
  for (const std::uint32_t vertex : endings_first(list, moves, source().where())) {
    numbers[vertex] = targets.size();
    std::vector<std::size_t>& own = targets.emplace_back();
    for (const EdgeList::Edge& edge : moves.from[vertex]) own.push_back(numbers[edge.to]);
    std::vector<std::string> words = split_words(lower_case(list.names[vertex]), move_separators);
    if (words.size() > 1) phrases_.insert(std::move(words));
    names_.push_back(std::move(list.names[vertex]));
  }
  reading_ = std::move(list.reading);
  unused_ = std::move(list.unused);
  set_game(std::make_unique<GraphGame>(std::move(targets), numbers[list.edges[0].from], misere()));
}

// In full, so that two vertices never look the same.
std::string MoveGraphRuleset::vertex_name(std::size_t vertex) const {
  return vertex < names_.size() ? printable(names_[vertex], names_[vertex].size()) : "?";
}

std::string MoveGraphRuleset::name() const {
  return fmt::format("An impartial game of {} positions, from a file of moves{}", names_.size(),
                     reading_);
}

std::string MoveGraphRuleset::legend() const {
  return legend_of("the number of a vertex, as the specification assigns it");
}

std::string MoveGraphRuleset::own_move_name(const Position& position, Move move) const {
  const std::size_t vertex = model().vertex_of(position);
  const bool exists = vertex < names_.size() && move < model().targets(vertex).size();
  return exists ? vertex_name(model().targets(vertex)[move]) : "?";
}

std::vector<std::string> MoveGraphRuleset::split_moves(std::string_view moves) const {
  std::vector<std::string> names = Ruleset::split_moves(moves);
  if (std::ranges::count(moves, '"') >= 2 * std::ssize(names)) return names;
  for (std::size_t first = 0; first < names.size(); ++first) {
    std::vector<std::string> run;
    for (std::size_t last = first; last < names.size(); ++last) {
      run.push_back(lower_case(names[last]));
      const auto phrase = phrases_.lower_bound(run);
      if (phrase == phrases_.end() || std::ranges::mismatch(run, *phrase).in1 != run.end()) break;
      if (*phrase != run) continue;
      throw BadInput(fmt::format("{} might be one move or several: put each move in double quotes",
                                 in_quotes(fmt::to_string(fmt::join(run, " ")))));
    }
  }
  return names;
}

// An earlier release printed names in escaped form, so that is accepted too.
std::optional<Move> MoveGraphRuleset::find_move(const Position& position,
                                                std::string_view name) const {
  std::vector<std::string> names;
  for (const std::size_t target : model().targets(model().vertex_of(position))) {
    names.push_back(names_[target]);
  }
  if (const std::optional<std::size_t> found = find_name(names, name)) {
    // In other letter case it may be another vertex.
    if (names[*found] == name || std::ranges::count(names_, name) == 0) return *found;
  }
  for (Move move = 0; move < names.size(); ++move) {
    if (own_move_name(position, move) == name || ascii_escaped(names[move]) == name) return move;
  }
  return std::nullopt;
}

// The terms of a large graph are slow to evaluate.
Position MoveGraphRuleset::after(const Position& position, Move move) const {
  const GraphGame& graph = model();
  if (graph.spare_heap(position) != 0) return Ruleset::after(position, move);
  return ImpartialGame::with_turn(
      graph.position_of(graph.targets(graph.vertex_of(position)).at(move)),
      opponent(ImpartialGame::turn_of(position)));
}

std::string MoveGraphRuleset::own_position_text(const Position& position) const {
  return "the vertex '" + vertex_name(model().vertex_of(position)) + "'";
}

Position MoveGraphRuleset::set_up(Options& options) const {
  const std::optional<std::string> start = take_option(options, "start");
  if (!start) return game().rules().start;
  const auto found = std::ranges::find(names_, *start);
  if (found == names_.end()) {
    throw BadInput(printable(source().where()) + " has no vertex " + in_quotes(*start));
  }
  return model().position_of(static_cast<std::size_t>(found - names_.begin()));
}

}  // namespace winproof
