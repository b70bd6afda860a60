// Seeded random Shannon games, with loops and parallel edges, and positions in them.
#pragma once

#include <fmt/format.h>

#include "support/random.hpp"
#include "trusted/games/load.hpp"

namespace winproof::testing {

inline std::unique_ptr<Ruleset> random_shannon(Random& random, std::size_t edges) {
  const std::size_t vertices = 2 + random.below(2 + edges / 2);
  const auto vertex = [&] {
    const std::uint32_t number = random.below(vertices);
    return number < 2 ? std::string(1, "st"[number]) : fmt::format("x{}", number);
  };
  std::string text = fmt::format("s {}\n", vertex());
  text += fmt::format("{} t\n", vertex());
  for (std::size_t edge = 2; edge < edges; ++edge) {
    text += vertex() + " ";
    text += vertex() + "\n";
  }
  return load_ruleset({"shannon", "", text, {}, ""});
}

// About one cell in `sparseness` is each player's, and either may be to move.
inline Position random_stones(Random& random, const Game& game, std::size_t sparseness) {
  const std::size_t cells = game.move_count();
  Position position(game.position_width());
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const std::size_t owner = random.below(sparseness);
    if (owner < 2) position.set(owner * cells + cell);
  }
  position.set(2 * cells, random.one_in(2));
  return position;
}

}  // namespace winproof::testing
