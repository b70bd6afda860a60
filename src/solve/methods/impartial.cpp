// Impartial games: heaps by their nim values, and anything else by labelling P and N positions.
#include <algorithm>

#include "describe/description.hpp"
#include "search/impartial/heap_solver.hpp"
#include "solve/methods/factories.hpp"
#include "trusted/games/impartial/move_graph.hpp"

namespace winproof {
namespace {

Player winner_of_turn(const Position& position, bool mover_wins) {
  const Player mover = ImpartialGame::turn_of(position);
  return mover_wins ? mover : opponent(mover);
}

// Each size of the spare heap multiplies the positions, which a dense graph cannot afford.
Word largest_spare_heap(const Description& game) {
  if (game.impartial->model().spare_width() == 0 || game.heaps != nullptr) return 0;
  const Word largest = (Word{1} << game.impartial->model().spare_width()) - 1;
  if (game.move_graph == nullptr) return largest;
  return std::min(largest, (Word{1} << 25U) / (game.move_graph->model().vertices() * largest));
}

class LabellingMethod final : public GameSolver {
 public:
  LabellingMethod(const ImpartialRuleset& game, const Budget& budget)
      : GameSolver(game, budget),
        game_(game),
        description_(describe(game)),
        labeller_(game, budget) {}

  std::optional<Player> winner(const Position& position) override {
    return winner_of_turn(position, labeller_.mover_wins(position));
  }

  std::optional<Move> best_move(const Position& position) override {
    const std::optional<Move> move = labeller_.winning_move(position);
    if (!move || game_.misere()) return move;
    for (const ImpartialOption& option : impartial_options(description_, position)) {
      budget().poll();
      if (impartial_options(description_, option.position).empty()) return option.move;
    }
    return move;
  }

  void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) override {
    for (const Position& root : roots) labeller_.keep(root);
    labeller_.write(writer);
  }

  // Also the nim value, where the model has a spare heap: the size beside which the mover loses.
  void prove_position(const Position& position, bool all_moves,
                      CertificateWriter& writer) override {
    labeller_.keep(position);
    const Player next_mover = opponent(ImpartialGame::turn_of(position));
    for (const ImpartialOption& option : impartial_options(description_, position)) {
      if (all_moves) labeller_.keep(ImpartialGame::with_turn(option.position, next_mover));
    }
    const Word largest = labeller_.mover_wins(position) ? largest_spare_heap(description_) : 0;
    for (Word size = 1; size <= largest; ++size) {
      const Position beside = game_.model().with_spare_heap(position, size);
      if (labeller_.mover_wins(beside)) continue;
      labeller_.keep(beside);
      break;
    }
    labeller_.write(writer);
  }

 private:
  const ImpartialRuleset& game_;
  Description description_;
  Labeller labeller_;
};

// A strategy on a large graph takes far longer to check than the values take to compute.
class GraphValuesMethod final : public GameSolver {
 public:
  static constexpr std::size_t least_edges = std::size_t{1} << 17U;

  GraphValuesMethod(const MoveGraphRuleset& game, const Budget& budget)
      : GameSolver(game, budget), graph_(game.model()), values_(graph_values(graph_)) {}

  std::optional<Player> winner(const Position& position) override {
    return winner_of_turn(position,
                          values_[graph_.vertex_of(position)] != graph_.spare_heap(position));
  }

  std::optional<Move> best_move(const Position& position) override {
    const std::vector<std::size_t>& targets = graph_.targets(graph_.vertex_of(position));
    std::optional<Move> best;
    for (Move move = 0; move < targets.size(); ++move) {
      if (values_[targets[move]] == 0 && (!best || graph_.targets(targets[move]).empty()))
        best = move;
    }
    return best;
  }

  void prove_outcomes(std::span<const Position> /*roots*/, CertificateWriter& writer) override {
    writer.computed(Computation::GraphLabels);
  }

  void prove_position(const Position& /*position*/, bool /*all_moves*/,
                      CertificateWriter& writer) override {
    prove_outcomes({}, writer);
  }

 private:
  const GraphGame& graph_;
  std::vector<std::uint32_t> values_;
};

bool has_move(const HeapRules& rules, const Heaps& heaps) {
  bool found = false;
  visit_moves(rules, heaps, [&](const HeapMove& /*move*/) {
    found = true;
    return Onward::Stop;
  });
  return found;
}

// The heaps after a move that leaves no move. The heaps must be within a table of values, which
// bounds how many tokens a move can take.
std::optional<Heaps> after_last_move(const HeapRules& rules, const Heaps& heaps) {
  // Only an empty heap, or two equal ones, can end Wythoff's game in one move.
  if (rules.diagonal) {
    const bool ends = heaps[0] == heaps[1] || heaps[0] == 0 || heaps[1] == 0;
    return ends ? std::optional(Heaps{0, 0}) : std::nullopt;
  }
  const auto is_live = [&](Word heap) { return has_move(rules, {heap}); };
  if (std::ranges::count_if(heaps, is_live) != 1) return std::nullopt;
  // Where heaps split, any larger one has a move.
  const Word largest_dead = rules.takes.back().least + 2;
  std::optional<Heaps> last;
  visit_moves(rules, heaps, [&](const HeapMove& move) {
    if (move.part > 0 && (heaps[move.heap] - move.take) / 2 > largest_dead) {
      return Onward::SkipLargerParts;
    }
    Heaps after = heaps_after(heaps, move);
    if (has_move(rules, after)) return Onward::Continue;
    last = std::move(after);
    return Onward::Stop;
  });
  return last;
}

class HeapMethod final : public GameSolver {
 public:
  HeapMethod(const HeapRuleset& game, const Budget& budget)
      : GameSolver(game, budget), game_(game) {}

  std::optional<Player> winner(const Position& position) override {
    return winners({&position, 1})[0];
  }

  std::vector<std::optional<Player>> winners(std::span<const Position> positions) override {
    HeapSolver& values = values_for(positions);
    if (values.labels()) return labelling().winners(positions);
    std::vector<std::optional<Player>> found;
    for (const Position& position : positions) {
      budget().poll();
      const bool mover_wins = values.verdict(game_.model().heaps_of(position)).mover_wins;
      found.emplace_back(winner_of_turn(position, mover_wins));
    }
    return found;
  }

  std::optional<Move> best_move(const Position& position) override {
    return labelling().best_move(position);
  }

  std::optional<std::string> best_move_name(const Position& position) override {
    if (is_labelled(position)) return labelling().best_move_name(position);
    const HeapRules& rules = game_.heap_rules();
    const Heaps heaps = game_.model().heaps_of(position);
    const std::optional<Heaps> after = values_for({&position, 1}).winning_move(heaps);
    if (!after) return std::nullopt;
    // In misère play the last move loses, and in Nim it is the only winning move.
    if (rules.misere || rules.is_nim()) return heaps_text(*after);
    return heaps_text(after_last_move(rules, heaps).value_or(*after));
  }

  void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) override {
    const HeapSolver& values = values_for(roots);
    if (values.labels()) return labelling().prove_outcomes(roots, writer);
    values.write(writer);
  }

  void prove_position(const Position& position, bool all_moves,
                      CertificateWriter& writer) override {
    if (!game_.has_heaps()) {
      throw BadInput(
          "give the position by --heaps, as in --heaps 3,4,5; `winproof values` lists "
          "single heaps");
    }
    const HeapSolver& values = values_for({&position, 1});
    if (!values.labels()) values.write(writer);
    if (is_labelled(position)) labelling().prove_position(position, all_moves, writer);
  }

 private:
  // Where it is cheap, the labelling goes in too: it is a strategy that can be drawn and exported.
  bool is_labelled(const Position& position) {
    return values_for({&position, 1}).labels() ||
           is_small_game(game_, game_.model().heaps_of(position));
  }

  // The values found so far serve until a larger heap comes.
  HeapSolver& values_for(std::span<const Position> positions) {
    std::vector<Heaps> rows;
    Word largest = 0;
    for (const Position& position : positions) {
      largest =
          std::max(largest, std::ranges::max(rows.emplace_back(game_.model().heaps_of(position))));
    }
    if (!values_ || largest > largest_) {
      values_.emplace(game_, rows, budget());
      largest_ = largest;
    }
    return *values_;
  }

  LabellingMethod& labelling() {
    if (!labelling_) labelling_.emplace(game_, budget());
    return *labelling_;
  }

  const HeapRuleset& game_;
  std::optional<HeapSolver> values_;
  Word largest_ = 0;
  std::optional<LabellingMethod> labelling_;
};

}  // namespace

std::unique_ptr<GameSolver> make_impartial_solver(const Ruleset& ruleset,
                                                  const SearchOptions& /*options*/,
                                                  const Budget& budget) {
  const Description game = describe(ruleset);
  if (game.heaps != nullptr) return std::make_unique<HeapMethod>(*game.heaps, budget);
  if (game.move_graph != nullptr &&
      game.move_graph->model().edges() > GraphValuesMethod::least_edges) {
    return std::make_unique<GraphValuesMethod>(*game.move_graph, budget);
  }
  return std::make_unique<LabellingMethod>(*game.impartial, budget);
}

}  // namespace winproof
