#include <bit>

#include "play/batch_rules.hpp"

namespace winproof::play {
namespace {

class CircuitRules : public BatchRules {
 public:
  explicit CircuitRules(const Game& game) : machine_(game) {}

  std::vector<Assessment> assess(std::span<const Word> positions) const override {
    std::vector<Assessment> all;
    for (const Status& status : machine_.status(positions)) {
      Assessment& one = all.emplace_back(Assessment{status, std::nullopt});
      for (const Player player : both_players) {
        if (status.over && status.won[index_of(player)]) one.winner = player;
      }
    }
    return all;
  }

  std::vector<std::vector<Move>> legal(std::span<const Word> positions) const override {
    const std::vector<Word> masks = machine_.legal(positions);
    const std::size_t words = machine_.move_words();
    std::vector<std::vector<Move>> lists(masks.size() / words);
    std::vector<Move> moves;
    for (std::size_t row = 0; row < lists.size(); ++row) {
      moves.clear();
      for (std::size_t i = 0; i < words; ++i) {
        for (Word rest = masks[row * words + i]; rest != 0; rest &= rest - 1) {
          moves.push_back(static_cast<Move>(64 * i) + static_cast<Move>(std::countr_zero(rest)));
        }
      }
      lists[row] = moves;
    }
    return lists;
  }

  std::vector<Word> next(std::span<const Word> plays) const override {
    return machine_.next(plays);
  }

 private:
  Machine machine_;
};

}  // namespace

std::unique_ptr<BatchRules> circuit_rules(const Game& game) {
  return std::make_unique<CircuitRules>(game);
}

}  // namespace winproof::play
