#include "prove/samples.hpp"

#include <algorithm>
#include <random>

namespace winproof {

std::vector<Word> sample_positions(const Game& game, const Machine& machine) {
  constexpr std::size_t plays = 16;
  constexpr std::size_t most_moves = 60;
  const std::size_t words = machine.position_words();
  std::mt19937_64 random;
  std::vector<Word> current;
  for (std::size_t i = 0; i < plays; ++i) {
    std::ranges::copy(game.rules().start.words(), std::back_inserter(current));
  }
  std::vector<Word> samples;
  for (std::size_t depth = 0; depth < most_moves; ++depth) {
    const std::vector<Status> statuses = machine.status(current);
    const std::vector<Word> legal = machine.legal(current);
    std::vector<Word> moves;
    for (std::size_t i = 0; i < statuses.size(); ++i) {
      std::vector<Move> choices;
      for (Move move = 0; move < game.move_count(); ++move) {
        if (test_bit(std::span(legal).subspan(i * machine.move_words()), move))
          choices.push_back(move);
      }
      if (!statuses[i].valid || statuses[i].over || choices.empty()) continue;
      const auto position = std::span(current).subspan(i * words, words);
      samples.insert(samples.end(), position.begin(), position.end());
      moves.insert(moves.end(), position.begin(), position.end());
      moves.push_back(choices[random() % choices.size()]);
    }
    current = machine.next(moves);
  }
  return samples;
}

std::optional<std::size_t> period_of(const Game& game, const std::vector<Term>& map,
                                     std::span<const Word> samples) {
  constexpr std::size_t longest_period = 24;
  const Program program = compile(game.rules().fields, map);
  std::vector<Word> images = program.run(samples);
  for (std::size_t period = 1; period <= longest_period; ++period) {
    if (std::ranges::equal(images, samples))
      return period > 1 ? std::optional(period) : std::nullopt;
    images = program.run(images);
  }
  return std::nullopt;
}

}  // namespace winproof
