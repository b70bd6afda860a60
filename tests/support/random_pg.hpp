// Small random games in the .pg format.
#pragma once

#include <array>
#include <string>

#include "support/random.hpp"
#include "trusted/games/load.hpp"

namespace winproof::testing {

inline std::unique_ptr<Ruleset> pg_game(const std::string& text) {
  return load_ruleset({"pg", "", text, {}, "test.pg"});
}

// Games on seven live cells, after `padding` idle ones that make the kernel use wider sets.
class RandomPg {
 public:
  RandomPg(Random& random, std::size_t padding) : random_(random) {
    for (std::size_t i = 0; i < padding; ++i) idle_ += " p" + std::to_string(i);
    for (std::size_t part = 0; part < parts_.size(); ++part) change(part);
  }

  void change(std::size_t part) {
    parts_.at(part) = part == 0 ? times() : part == 1 ? goal() : part == 2 ? white_goal() : start();
  }

  std::string text() const {
    return "#positions\n" + idle_ + " a b c d e f g\n#whiteinitials\n" + idle_ + "\n" + parts_[0] +
           parts_[1] + parts_[2] + parts_[3];
  }

 private:
  std::string cells(std::size_t count, std::size_t among = 7) {
    std::string line;
    for (; count > 0; --count) line += {static_cast<char>('a' + random_.below(among)), ' '};
    return line + "\n";
  }

  std::string sets(std::size_t count) {
    return count == 0 ? "" : sets(count - 1).append(cells(2 + random_.below(3)));
  }

  std::string times() {
    const bool alternate = random_.one_in(2);
    std::string all;
    std::string black;
    for (std::size_t t = random_.below(2), end = 3 + random_.below(7); t < end; ++t) {
      all += " t" + std::to_string(t);
      if (alternate ? t % 2 == 0 : random_.one_in(2)) black += " t" + std::to_string(t);
    }
    return "#times" + all + "\n#blackturns" + black + "\n";
  }

  std::string goal() {
    if (random_.one_in(2)) return "#blackwins\n" + sets(3 + random_.below(7));
    std::string text = "#source s\n#target t\n#edges\n";
    for (const char* end : {"s ", "s ", "t ", "t "}) text += end + cells(1);
    for (std::size_t left = 5 + random_.below(8); left > 0; --left) text += cells(2);
    return text;
  }

  std::string white_goal() {
    return random_.one_in(2) ? "" : "#whitewins\n" + sets(random_.below(7));
  }

  std::string start() {
    std::string text = random_.one_in(3) ? "#firstmoves\n" + cells(1 + random_.below(2), 5) : "";
    if (random_.one_in(2)) text += "#blackinitials g\n";
    return random_.one_in(4) ? text + "#whiteinitials f\n" : text;
  }

  Random& random_;
  std::string idle_;
  std::array<std::string, 4> parts_;
};

}  // namespace winproof::testing
