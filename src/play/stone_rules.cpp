// Games in which move m puts the mover's stone on cell m. A position is the first player's cells,
// the second's, and a clock: whether the first is to move, or in a .pg game the time.
#include <algorithm>
#include <bit>

#include "describe/connection_goal.hpp"
#include "play/batch_rules.hpp"
#include "trusted/kernel/timed/positional.hpp"

namespace winproof::play {
namespace {

// `width` bits from bit `low` up, a word at a time.
Bits bit_range(std::span<const Word> row, std::size_t low, std::size_t width) {
  std::vector<Word> words(words_for(width));
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t at = low / 64 + i;
    words[i] = row[at] >> (low % 64);
    if (low % 64 != 0 && at + 1 < row.size()) words[i] |= row[at + 1] << (64 - low % 64);
  }
  if (width % 64 != 0) words.back() &= (Word{1} << (width % 64)) - 1;
  return {width, words};
}

class StoneRules : public BatchRules {
 public:
  explicit StoneRules(const Game& game)
      : cells_(game.move_count()),
        clock_width_(game.position_width() - 2 * cells_),
        words_(words_for(game.position_width())) {}

  std::vector<Assessment> assess(std::span<const Word> positions) const final {
    std::vector<Assessment> all;
    for (std::size_t at = 0; at < positions.size(); at += words_) {
      const std::span<const Word> row = positions.subspan(at, words_);
      Stones stones{{bit_range(row, 0, cells_), bit_range(row, cells_, cells_)}, clock(row)};
      std::size_t taken = 0;
      for (std::size_t i = 0; i < words_for(cells_); ++i) {
        const Word first = stones.of[0].words()[i];
        const Word second = stones.of[1].words()[i];
        stones.disjoint = stones.disjoint && (first & second) == 0;
        taken += static_cast<std::size_t>(std::popcount(first | second));
      }
      stones.full = taken == cells_;
      all.push_back(assess_stones(stones));
    }
    return all;
  }

  std::vector<std::vector<Move>> legal(std::span<const Word> positions) const final {
    std::vector<std::vector<Move>> lists;
    for (std::size_t at = 0; at < positions.size(); at += words_) {
      const std::span<const Word> row = positions.subspan(at, words_);
      const Bits* allowed = allowed_cells(clock(row));
      std::vector<Move>& moves = lists.emplace_back();
      for (Move cell = 0; cell < cells_; ++cell) {
        const bool free = !test_bit(row, cell) && !test_bit(row, cells_ + cell);
        if (free && (allowed == nullptr || (*allowed)[cell])) moves.push_back(cell);
      }
    }
    return lists;
  }

  std::vector<Word> next(std::span<const Word> plays) const final {
    std::vector<Word> children;
    for (std::size_t at = 0; at < plays.size(); at += words_ + 1) {
      const std::span<const Word> row = plays.subspan(at, words_);
      const std::size_t start = children.size();
      children.insert(children.end(), row.begin(), row.end());
      const auto flip = [&](std::size_t bit) { children[start + bit / 64] ^= Word{1} << bit % 64; };
      const Word now = clock(row);
      flip(index_of(mover(now)) * cells_ + plays[at + words_]);
      for (std::size_t i = 0; i < clock_width_; ++i) {
        if ((((now ^ (now + 1)) >> i) & 1U) != 0) flip(2 * cells_ + i);
      }
    }
    return children;
  }

 protected:
  struct Stones {
    std::array<Bits, 2> of;
    Word clock = 0;
    bool disjoint = true;
    bool full = false;
  };

  virtual Assessment assess_stones(const Stones& stones) const = 0;
  virtual Player mover(Word clock) const = 0;
  // Null for all of them.
  virtual const Bits* allowed_cells(Word /*clock*/) const { return nullptr; }

 private:
  Word clock(std::span<const Word> row) const {
    Word value = 0;
    for (std::size_t i = 0; i < clock_width_; ++i)
      value |= Word{test_bit(row, 2 * cells_ + i)} << i;
    return value;
  }

  std::size_t cells_;
  std::size_t clock_width_;
  std::size_t words_;
};

class ConnectionRules : public StoneRules {
 public:
  explicit ConnectionRules(const Ruleset& ruleset)
      : StoneRules(ruleset.game()), goals_{{{ruleset, Player::First}, {ruleset, Player::Second}}} {}

 private:
  Assessment assess_stones(const Stones& stones) const override {
    const bool joined = goals_[0].is_reached_by(stones.of[0]);
    Assessment result{{stones.disjoint, stones.full, mover(stones.clock), {joined, !joined}}, {}};
    if (joined) {
      result.winner = Player::First;
    } else if (stones.full || goals_[1].is_reached_by(stones.of[1])) {
      result.winner = Player::Second;
    }
    return result;
  }

  Player mover(Word clock) const override { return clock == 1 ? Player::First : Player::Second; }

  std::array<ConnectionGoal, 2> goals_;
};

class PositionalRules : public StoneRules {
 public:
  PositionalRules(const Game& rules, const PositionalGame& game) : StoneRules(rules), game_(game) {
    if (game.graph) paths_.emplace(*game.graph);
  }

 private:
  static bool owns_a_set(const Bits& stones, const std::vector<Bits>& sets) {
    const auto within = [](Word part, Word whole) { return (part & ~whole) == 0; };
    return std::ranges::any_of(sets, [&](const Bits& set) {
      return std::ranges::equal(set.words(), stones.words(), within);
    });
  }

  Assessment assess_stones(const Stones& stones) const override {
    const bool first =
        owns_a_set(stones.of[0], game_.sets[0]) || (paths_ && paths_->joins(stones.of[0]));
    const bool second = owns_a_set(stones.of[1], game_.sets[1]);
    bool can_begin = stones.clock > 0 || stones.full;
    for (std::size_t cell = 0; !can_begin && cell < game_.cells(); ++cell) {
      can_begin = game_.first_moves[cell] && !stones.of[0][cell] && !stones.of[1][cell];
    }
    const Status status{
        .valid = stones.disjoint && stones.clock <= game_.turns.size() && can_begin,
        .over = first || second || stones.full || stones.clock == game_.turns.size(),
        .mover = mover(stones.clock),
        .won = {first && !second, !first || second}};
    if (!status.over) return {status, std::nullopt};
    return {status, status.won[0] ? Player::First : Player::Second};
  }

  Player mover(Word clock) const override {
    return clock < game_.turns.size() ? game_.turns[clock] : Player::Second;
  }

  const Bits* allowed_cells(Word clock) const override {
    return clock == 0 ? &game_.first_moves : nullptr;
  }

  const PositionalGame& game_;
  std::optional<PathSearch> paths_;
};

}  // namespace

std::unique_ptr<BatchRules> stone_rules(const Description& game) {
  if (game.connection != nullptr) return std::make_unique<ConnectionRules>(game.ruleset);
  if (game.positional == nullptr) return nullptr;
  return std::make_unique<PositionalRules>(game.ruleset.game(), *game.positional);
}

}  // namespace winproof::play
