// Draws positions like those in a proof, solves them, and keeps what the search met on the way.
#include "sample.hpp"
#include "search/connection/search.hpp"
#include "trusted/games/connection/board.hpp"

namespace winproof::connection::training {
namespace {

constexpr std::uint64_t nodes_to_choose = 8;
// Many short searches teach more than a few long ones, whose positions are all alike.
constexpr std::uint64_t nodes_to_solve = 1500;

class Episode {
 public:
  Episode(const Board& board, const Guide::Weights* weights, bool focused, Random& random)
      : random_(random),
        search_({{&board.graph(0), &board.graph(1)}, {ZoneGoal::Kind::Join, ZoneGoal::Kind::Join}},
                budget_),
        problem_{{Bits(board.cells()), Bits(board.cells())}, Player::First} {
    search_.shared().weights = weights;
    search_.shared().focused = focused;
    search_.shared().after_features = [this](const Node<Set>& node, const Features& features) {
      seen_.emplace_back(&node, Sample(features));
    };
  }

  // It starts from two stones, so that no opening of a benchmark is a sample. Returns its nodes.
  std::uint64_t run(std::vector<Sample>& samples) {
    const auto cells = static_cast<Move>(problem_.stones[0].width());
    const auto first = static_cast<Move>(random_() % cells);
    play(first);
    play(static_cast<Move>((first + 1 + random_() % (cells - 1)) % cells));
    for (auto moves = 1 + random_() % 9; moves > 0 && !solves(nodes_to_choose); --moves) play_on();
    solves(nodes_to_solve);
    for (auto& [node, sample] : seen_) {
      // Most nodes are settled at once and matter little, so only some of those are kept.
      if (!node->solved() || random_() % 5 >= node->work) continue;
      label(*node, sample);
      samples.push_back(std::move(sample));
    }
    return search_.statistics().nodes + 1;
  }

 private:
  void play(Move move) {
    problem_.stones[index_of(problem_.mover)].set(move);
    problem_.mover = opponent(problem_.mover);
  }

  bool solves(std::uint64_t nodes) {
    std::optional<Answer> answer;
    search_.solve({&problem_, 1}, {&answer, 1}, nodes);
    return answer.has_value();
  }

  // Most of a proof lies below the moves that are hardest to refute.
  void play_on() {
    const std::vector<Prospect> prospects = search_.prospects(problem_);
    if (prospects.empty()) return;
    std::vector<double> odds;
    odds.reserve(prospects.size());
    for (const Prospect& prospect : prospects) odds.push_back(prospect.to_lose / prospect.to_win);
    play(
        prospects[std::discrete_distribution<std::size_t>(odds.begin(), odds.end())(random_)].move);
  }

  void label(const Node<Set>& node, Sample& sample) {
    const auto& proof = search_.shared().knowledge.lines[node.proof];
    sample.won = proof.player == node.state.mover;
    sample.work = static_cast<float>(node.work);
    std::size_t row = 0;
    for (const Vertex cell : node.state.free) {
      if (sample.won && proof.owned.has(cell) && sample.rows[row].live) sample.best_row = row;
      ++row;
    }
  }

  Random& random_;
  const Budget budget_;
  Search<Set> search_;
  Problem problem_;
  std::vector<std::pair<const Node<Set>*, Sample>> seen_;
};

}  // namespace

void gather(const Guide::Weights* weights, bool focused, std::uint64_t nodes, Random& random,
            std::vector<Sample>& samples) {
  using Shape = Board::Shape;
  const std::array<std::pair<Board, std::uint64_t>, 3> percentages{
      {{Board(Shape::Hex, 8, 8), 82},
       {Board(Shape::Hex, 7, 7), 15},
       {Board(Shape::BridgIt, 9, 9), 3}}};
  for (const auto& [board, percentage] : percentages) {
    for (std::uint64_t spent = 0; 100 * spent < percentage * nodes;) {
      spent += Episode(board, weights, focused, random).run(samples);
    }
  }
}

}  // namespace winproof::connection::training
